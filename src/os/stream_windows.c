// Open files, on Windows.
#include "os/common_windows.h"

#include <aclapi.h>
#include <errno.h>

#include "os/file.h"

FILE *os_stream_open(const char *path, OsOpenMode mode) {
    static const struct {
        DWORD access, disposition;
        const char *letters;
    } modes[] = {
        [OS_OPEN_READ] = {GENERIC_READ, OPEN_EXISTING, "rb"},
        [OS_OPEN_WRITE] = {GENERIC_WRITE, CREATE_ALWAYS, "wb"},
        [OS_OPEN_CREATE_NEW] = {GENERIC_WRITE, CREATE_NEW, "wb"},
        [OS_OPEN_UPDATE] = {GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING, "r+b"},
        [OS_OPEN_APPEND] = {GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS, "a+b"},
    };
    HANDLE handle = windows_open(path, modes[mode].access | FILE_READ_ATTRIBUTES,
                                 modes[mode].disposition, FILE_ATTRIBUTE_NORMAL);
    return windows_stream_of_handle(handle, modes[mode].letters);
}

FILE *os_stream_open_temporary(void) {
    char *path;
    FILE *stream = windows_create_temporary_file(&path);
    free(path);
    return stream;
}

FILE *os_stream_duplicate(FILE *stream) {
    HANDLE process = GetCurrentProcess(), duplicate;
    if (!DuplicateHandle(process, windows_handle_of_stream(stream), process, &duplicate, 0, FALSE,
                         DUPLICATE_SAME_ACCESS)) {
        windows_fail_with_errno();
        return NULL;
    }
    return windows_stream_of_handle(duplicate, "rb");
}

bool os_stream_seek(FILE *stream, int64_t offset, int origin) {
    return fseeko64(stream, offset, origin) == 0;
}

int64_t os_stream_tell(FILE *stream) {
    return ftello64(stream);
}

// One of `read_data` and `written_data` is NULL.
static bool transfer_in_blocks(HANDLE handle, uint64_t offset, char *read_data,
                               const char *written_data, size_t size) {
    const size_t max_block_size = 1 << 30;
    for (size_t done = 0; done < size; done += max_block_size) {
        const DWORD wanted = (DWORD)(size - done < max_block_size ? size - done : max_block_size);
        OVERLAPPED place = {.Offset = (DWORD)(offset + done),
                            .OffsetHigh = (DWORD)((offset + done) >> 32)};
        DWORD count = 0;
        const bool is_done = read_data
                                 ? ReadFile(handle, read_data + done, wanted, &count, &place)
                                 : WriteFile(handle, written_data + done, wanted, &count, &place);
        if (!is_done && GetLastError() != ERROR_HANDLE_EOF)
            return windows_fail_with_errno();
        if (count != wanted)
            return false;
    }
    return true;
}

// Windows moves the file's position even in a transfer at an offset, so it is put back.
static bool transfer_at(FILE *stream, uint64_t offset, void *read_data, const void *written_data,
                        size_t size) {
    static SRWLOCK lock = SRWLOCK_INIT;
    HANDLE handle = windows_handle_of_stream(stream);
    errno = 0;
    AcquireSRWLockExclusive(&lock);
    LARGE_INTEGER position = {0};
    SetFilePointerEx(handle, position, &position, FILE_CURRENT);
    const bool is_whole = transfer_in_blocks(handle, offset, read_data, written_data, size);
    SetFilePointerEx(handle, position, NULL, FILE_BEGIN);
    ReleaseSRWLockExclusive(&lock);
    return is_whole;
}

bool os_stream_read_at(FILE *stream, uint64_t offset, void *data, size_t size) {
    return transfer_at(stream, offset, data, NULL, size);
}

bool os_stream_write_at(FILE *stream, uint64_t offset, const void *data, size_t size) {
    return transfer_at(stream, offset, NULL, data, size);
}

size_t os_stream_read_line(FILE *stream, char *line, size_t capacity) {
    size_t length = 0;
    for (int byte = 0; length < capacity && byte != '\n' && (byte = _getc_nolock(stream)) != EOF;)
        line[length++] = (char)byte;
    return length;
}

// An allocation that is smaller than the file would cut it. Not every file system takes one.
bool os_stream_reserve(FILE *stream, uint64_t size) {
    OsFileInfo info;
    if (!os_stream_info(stream, &info))
        return false;
    FILE_ALLOCATION_INFO allocation = {.AllocationSize.QuadPart = (LONGLONG)size};
    if (size <= info.size ||
        SetFileInformationByHandle(windows_handle_of_stream(stream), FileAllocationInfo,
                                   &allocation, sizeof allocation))
        return true;
    windows_fail_with_errno();
    return errno != ENOSPC;
}

bool os_stream_truncate(FILE *stream, uint64_t size) {
    FILE_END_OF_FILE_INFO end = {.EndOfFile.QuadPart = (LONGLONG)size};
    return fflush(stream) == 0 &&
           (SetFileInformationByHandle(windows_handle_of_stream(stream), FileEndOfFileInfo, &end,
                                       sizeof end) ||
            windows_fail_with_errno());
}

bool os_stream_sync(FILE *stream) {
    return fflush(stream) == 0 && !ferror(stream) &&
           (FlushFileBuffers(windows_handle_of_stream(stream)) || windows_fail_with_errno());
}

static void set_protected_permissions(FILE *stream, PACL permissions) {
    HANDLE handle = ReOpenFile(windows_handle_of_stream(stream), READ_CONTROL | WRITE_DAC,
                               FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, 0);
    if (handle == INVALID_HANDLE_VALUE)
        return;
    SetSecurityInfo(handle, SE_FILE_OBJECT,
                    DACL_SECURITY_INFORMATION | PROTECTED_DACL_SECURITY_INFORMATION, NULL, NULL,
                    permissions, NULL);
    CloseHandle(handle);
}

// A new file inherits its folder's permissions. They are replaced if the source's are its own.
void os_stream_copy_permissions(FILE *stream, const char *source_path) {
    HANDLE source = windows_open(source_path, READ_CONTROL, OPEN_EXISTING, 0);
    if (!source)
        return;
    PACL permissions;
    PSECURITY_DESCRIPTOR descriptor;
    if (GetSecurityInfo(source, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL, &permissions,
                        NULL, &descriptor) == ERROR_SUCCESS) {
        SECURITY_DESCRIPTOR_CONTROL control = 0;
        GetSecurityDescriptorControl(descriptor, &control, &(DWORD){0});
        if (control & SE_DACL_PROTECTED)
            set_protected_permissions(stream, permissions);
        LocalFree(descriptor);
    }
    CloseHandle(source);
}
