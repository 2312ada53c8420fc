// Files and folders by their paths, on Windows. Streams are in stream_windows.c.
#include "os/common_windows.h"

#include <errno.h>
#include <string.h>

#include "os/file.h"
#include "os/path.h"

// ---- Asking about a path

// The flag that lets a folder be opened.
static const DWORD FILE_OR_FOLDER = FILE_FLAG_BACKUP_SEMANTICS;

// Some network drives number no files, and there the real path has to serve.
static uint64_t hash_real_path(HANDLE handle) {
    wchar_t *path = rt_alloc(WINDOWS_MAX_PATH_LENGTH, sizeof *path);
    GetFinalPathNameByHandleW(handle, path, WINDOWS_MAX_PATH_LENGTH, VOLUME_NAME_NT);
    uint64_t hash = UINT64_C(0xcbf29ce484222325); // FNV-1a
    for (const wchar_t *character = CharUpperW(path); *character; character++)
        hash = (hash ^ *character) * UINT64_C(0x100000001b3);
    free(path);
    return hash;
}

static uint64_t join_halves(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static bool read_info(HANDLE handle, OsFileInfo *info) {
    const int64_t ticks_per_second = 10000000, seconds_from_1601_to_1970 = 11644473600;
    *info = (OsFileInfo){0};
    if (GetFileType(handle) != FILE_TYPE_DISK) {
        info->kind = OS_FILE_SPECIAL;
        return true;
    }
    BY_HANDLE_FILE_INFORMATION file;
    if (!GetFileInformationByHandle(handle, &file))
        return windows_fail_with_errno();
    const uint64_t index = join_halves(file.nFileIndexHigh, file.nFileIndexLow);
    const int64_t ticks = (int64_t)join_halves(file.ftLastWriteTime.dwHighDateTime,
                                               file.ftLastWriteTime.dwLowDateTime);
    *info = (OsFileInfo){
        .kind = file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FILE_FOLDER : OS_FILE_REGULAR,
        .id = {.volume = file.dwVolumeSerialNumber,
               .index = index == 0 || index == UINT64_MAX ? hash_real_path(handle) : index},
        .size = join_halves(file.nFileSizeHigh, file.nFileSizeLow),
        .hard_link_count = file.nNumberOfLinks,
        .modified_seconds = ticks / ticks_per_second - seconds_from_1601_to_1970,
        .modified_nanoseconds = (int32_t)(ticks % ticks_per_second * 100),
    };
    return true;
}

static bool is_device(const char *path) {
    wchar_t *extended = windows_extended_path(path);
    const bool result = extended && windows_is_device_path(extended);
    free(extended);
    return result;
}

bool os_file_info(const char *path, OsFileInfo *info) {
    *info = (OsFileInfo){0};
    if (is_device(path)) { // opening one may wait, or act on it
        info->kind = OS_FILE_SPECIAL;
        return true;
    }
    HANDLE handle = windows_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_OR_FOLDER);
    if (!handle)
        return false;
    const bool is_read = read_info(handle, info);
    CloseHandle(handle);
    return is_read;
}

bool os_stream_info(FILE *stream, OsFileInfo *info) {
    return read_info(windows_handle_of_stream(stream), info);
}

const char *os_error_text(int error) {
    if (error == EBUSY)
        return "another program has it open";
    if (error == EILSEQ)
        return "Windows allows none of : * ? \" < > | in a name";
    return strerror(error);
}

// Of a link itself. 0 if there is no such file.
static DWORD attributes_of(const char *path) {
    wchar_t *extended = windows_extended_path(path);
    const DWORD attributes = extended ? GetFileAttributesW(extended) : INVALID_FILE_ATTRIBUTES;
    free(extended);
    return attributes == INVALID_FILE_ATTRIBUTES ? 0 : attributes;
}

// A junction counts. A file that is kept in the cloud is a reparse point too, and is no link.
bool os_is_link(const char *path) {
    if (!(attributes_of(path) & FILE_ATTRIBUTE_REPARSE_POINT))
        return false;
    HANDLE handle = windows_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING,
                                 FILE_OR_FOLDER | FILE_FLAG_OPEN_REPARSE_POINT);
    if (!handle)
        return false;
    FILE_ATTRIBUTE_TAG_INFO tag = {0};
    GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &tag, sizeof tag);
    CloseHandle(handle);
    return IsReparseTagNameSurrogate(tag.ReparseTag);
}

char *os_link_target(const char *path) {
    return os_is_link(path) ? os_path_real(path) : NULL;
}

// Virus scanners and indexers open files for a moment. Call this after a failure, with the number
// of attempts so far: it waits, and says whether to try again.
static bool wait_if_busy(int attempt_count) {
    enum { MAX_ATTEMPTS = 20, MILLISECONDS_BETWEEN_ATTEMPTS = 50 };
    if (errno != EBUSY || attempt_count == MAX_ATTEMPTS)
        return false;
    Sleep(MILLISECONDS_BETWEEN_ATTEMPTS);
    return true;
}

// Replacing a file takes the right to remove it, which a program that has it open may withhold.
bool os_is_writable(const char *path) {
    const DWORD access = os_is_folder(path) ? FILE_ADD_FILE : FILE_WRITE_DATA | DELETE;
    for (int attempt = 1;; attempt++) {
        HANDLE handle = windows_open(path, access, OPEN_EXISTING, FILE_OR_FOLDER);
        if (handle)
            return CloseHandle(handle);
        if (!wait_if_busy(attempt))
            return false;
    }
}

bool os_is_marked_read_only(const char *path) {
    return attributes_of(path) & FILE_ATTRIBUTE_READONLY;
}

bool os_is_marked_hidden(const char *path) {
    return attributes_of(path) & FILE_ATTRIBUTE_HIDDEN;
}

// ---- Whole files

// Unlike MoveFileEx, this replaces a file that is open, if its readers allow that. Only NTFS can.
static bool rename_as_posix_does(const char *from, const wchar_t *extended_to) {
    // FileRenameInfoEx and its flags, which MinGW's headers lack.
    enum { RENAME_INFO_EX = 22, REPLACE_IF_EXISTS = 1, POSIX_SEMANTICS = 2 };
    const DWORD flags = REPLACE_IF_EXISTS | POSIX_SEMANTICS;
    HANDLE handle = windows_open(from, DELETE, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT);
    if (!handle)
        return false;
    const size_t name_size = wcslen(extended_to) * sizeof(wchar_t);
    const size_t size = sizeof(FILE_RENAME_INFO) + name_size;
    FILE_RENAME_INFO *rename = rt_alloc(size, 1);
    memcpy(rename, &flags, sizeof flags); // they take the place of the first member
    rename->FileNameLength = (DWORD)name_size;
    memcpy((char *)rename + offsetof(FILE_RENAME_INFO, FileName), extended_to, name_size);
    const bool is_renamed = SetFileInformationByHandle(
        handle, (FILE_INFO_BY_HANDLE_CLASS)RENAME_INFO_EX, rename, (DWORD)size);
    free(rename);
    CloseHandle(handle);
    return is_renamed;
}

static bool try_replace(const char *from, const char *to) {
    wchar_t *extended_from = windows_extended_path(from);
    wchar_t *extended_to = windows_extended_path(to);
    const bool is_replaced = extended_from && extended_to &&
                             (rename_as_posix_does(from, extended_to) ||
                              MoveFileExW(extended_from, extended_to, MOVEFILE_REPLACE_EXISTING) ||
                              windows_fail_with_errno());
    free(extended_from);
    free(extended_to);
    return is_replaced;
}

bool os_file_replace(const char *from, const char *to) {
    // MoveFileEx says that access is denied to a target that is open.
    const bool may_be_open = os_is_file(to) && !os_is_marked_read_only(to);
    for (int attempt = 1; !try_replace(from, to); attempt++) {
        if (errno == EACCES && may_be_open)
            errno = EBUSY;
        if (!wait_if_busy(attempt))
            return false;
    }
    return true;
}

static bool call_with_path(BOOL(WINAPI *function)(LPCWSTR), const char *path) {
    wchar_t *extended = windows_extended_path(path);
    const bool has_succeeded = extended && (function(extended) || windows_fail_with_errno());
    free(extended);
    return has_succeeded;
}

bool os_remove(const char *path) {
    const bool is_folder = attributes_of(path) & FILE_ATTRIBUTE_DIRECTORY;
    return call_with_path(is_folder ? RemoveDirectoryW : DeleteFileW, path);
}

// ---- Folders

StringList os_folder_list(const char *path) {
    StringList names = {0};
    char *pattern = os_path_join(path, "*");
    wchar_t *extended = windows_extended_path(pattern);
    free(pattern);
    WIN32_FIND_DATAW entry;
    HANDLE search = extended ? FindFirstFileW(extended, &entry) : INVALID_HANDLE_VALUE;
    free(extended);
    if (search == INVALID_HANDLE_VALUE)
        return names;
    do {
        if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0)
            PUSH(names, windows_utf8_text(entry.cFileName));
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return names;
}

static BOOL WINAPI create_folder(LPCWSTR path) {
    return CreateDirectoryW(path, NULL);
}

bool os_folder_create(const char *path) {
    return call_with_path(create_folder, path);
}

// Such folders are in the user's profile, whose permissions they inherit.
bool os_folder_create_private(const char *path) {
    if (os_is_folder(path))
        return true;
    char *parent = os_path_folder(path);
    const bool has_parent = strcmp(parent, path) != 0 && os_folder_create_private(parent);
    free(parent);
    return has_parent && (os_folder_create(path) || os_is_folder(path));
}

bool os_folder_remove_if_empty(const char *path) {
    return !os_is_link(path) && call_with_path(RemoveDirectoryW, path);
}

StringList os_drive_list(void) {
    StringList drives = {0};
    const DWORD present = GetLogicalDrives();
    for (int letter = 'A'; letter <= 'Z'; letter++) {
        if (present >> (letter - 'A') & 1)
            PUSH(drives, rt_format("%c:", letter));
    }
    return drives;
}
