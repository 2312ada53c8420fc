// Text, errors, paths and handles, in the forms that Windows takes.
#include "os/common_windows.h"

#include <bcrypt.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <io.h>
#include <string.h>

#include "base/memory.h"

wchar_t *windows_wide_text(const char *text) {
    const int length = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = rt_alloc((size_t)length + 1, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, length);
    return wide;
}

char *windows_utf8_text(const wchar_t *text) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *utf8 = rt_alloc((size_t)size + 1, 1);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, utf8, size, NULL, NULL);
    return utf8;
}

bool windows_has_prefix(const wchar_t *text, const wchar_t *prefix) {
    return wcsncmp(text, prefix, wcslen(prefix)) == 0;
}

// EBUSY and EILSEQ get their own messages, in os_error_text.
static int errno_of(DWORD error) {
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_NOT_READY:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_DELETE_PENDING:
        return ENOENT;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_ACCESS_DENIED:
    case ERROR_PRIVILEGE_NOT_HELD:
    case ERROR_LOGON_FAILURE:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return EBUSY;
    case ERROR_INVALID_NAME:
        return EILSEQ;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_DIR_NOT_EMPTY:
        return ENOTEMPTY;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
    case ERROR_COMMITMENT_LIMIT:
        return ENOMEM;
    case ERROR_TOO_MANY_OPEN_FILES:
        return EMFILE;
    default:
        return EIO;
    }
}

bool windows_fail_with_errno(void) {
    errno = errno_of(GetLastError());
    return false;
}

// ---- Paths

bool windows_is_device_path(const wchar_t *extended_path) {
    return windows_has_prefix(extended_path, L"\\\\.\\");
}

static wchar_t *concatenate(const wchar_t *first, const wchar_t *second) {
    const size_t first_length = wcslen(first), second_length = wcslen(second);
    wchar_t *both = rt_alloc(first_length + second_length + 1, sizeof *both);
    wmemcpy(both, first, first_length);
    wmemcpy(both + first_length, second, second_length);
    return both;
}

// Applies the working folder, "." and "..", and drops the dots and spaces that end a name.
static wchar_t *full_path(const char *path) {
    wchar_t *wide = windows_wide_text(path);
    const DWORD capacity = GetFullPathNameW(wide, 0, NULL, NULL);
    wchar_t *full = capacity ? rt_alloc(capacity, sizeof *full) : NULL;
    if (full)
        GetFullPathNameW(wide, capacity, full, NULL);
    free(wide);
    return full;
}

// Only a drive has a colon. After a name, one selects a stream, and "folder::$INDEX_ALLOCATION" is
// another name for a folder.
static bool has_alternate_data_stream(const wchar_t *extended_path) {
    const size_t drive_end = wcslen(WINDOWS_EXTENDED_PREFIX "C:");
    return wcslen(extended_path) > drive_end && wcschr(extended_path + drive_end, L':');
}

wchar_t *windows_extended_path(const char *path) {
    wchar_t *full = full_path(path);
    if (!full) {
        errno = ENOENT;
        return NULL;
    }
    wchar_t *extended;
    if (windows_has_prefix(full, WINDOWS_EXTENDED_PREFIX) || windows_is_device_path(full))
        extended = concatenate(L"", full);
    else if (windows_has_prefix(full, L"\\\\"))
        extended = concatenate(WINDOWS_EXTENDED_SHARE_PREFIX, full + 2);
    else
        extended = concatenate(WINDOWS_EXTENDED_PREFIX, full);
    free(full);
    if (!has_alternate_data_stream(extended))
        return extended;
    free(extended);
    errno = EILSEQ;
    return NULL;
}

// ---- Handles

HANDLE windows_open(const char *path, DWORD access, DWORD disposition, DWORD flags) {
    wchar_t *extended = windows_extended_path(path);
    if (!extended)
        return NULL;
    HANDLE handle =
        CreateFileW(extended, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                    disposition, flags, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        windows_fail_with_errno();
        handle = NULL;
    }
    free(extended);
    return handle;
}

FILE *windows_stream_of_handle(HANDLE handle, const char *mode) {
    if (!handle)
        return NULL;
    const int flags = _O_BINARY | _O_NOINHERIT | (mode[0] == 'a' ? _O_APPEND : 0);
    const int descriptor = _open_osfhandle((intptr_t)handle, flags);
    if (descriptor < 0) {
        CloseHandle(handle);
        return NULL;
    }
    FILE *stream = _fdopen(descriptor, mode);
    if (!stream)
        _close(descriptor);
    return stream;
}

HANDLE windows_handle_of_stream(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

char *windows_unique_name(void) {
    uint64_t random = 0;
    BCryptGenRandom(NULL, (PUCHAR)&random, sizeof random, BCRYPT_USE_SYSTEM_PREFERRED_RNG);
    return rt_format("retake-%lx-%016" PRIx64, GetCurrentProcessId(), random);
}

FILE *windows_create_temporary_file(char **path) {
    wchar_t wide_folder[MAX_PATH + 1] = L"";
    GetTempPathW(COUNT_OF(wide_folder), wide_folder); // it ends with a separator
    char *folder = windows_utf8_text(wide_folder);
    char *name = windows_unique_name();
    *path = rt_format("%s%s", folder, name);
    free(name);
    free(folder);
    HANDLE handle = windows_open(*path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW,
                                 FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
    return windows_stream_of_handle(handle, "r+b");
}
