// Locks on files, by LockFileEx.
#include "os/common_windows.h"

#include "base/memory.h"
#include "os/file.h"
#include "os/lock.h"

struct OsLock {
    HANDLE handle;
};

// Nobody else can read or write bytes that are locked, so this locks one far past any file's end.
static bool try_lock(HANDLE handle) {
    OVERLAPPED place = {.OffsetHigh = 1 << 30};
    return LockFileEx(handle, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place);
}

OsLock *os_lock_create(const char *path) {
    HANDLE handle = windows_open(path, GENERIC_WRITE, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL);
    if (!handle)
        return NULL;
    if (!try_lock(handle)) {
        CloseHandle(handle);
        return NULL;
    }
    OsLock *lock = rt_alloc(1, sizeof *lock);
    lock->handle = handle;
    return lock;
}

void os_lock_destroy(OsLock *lock) {
    if (lock)
        CloseHandle(lock->handle);
    free(lock);
}

bool os_lock_new_file(FILE *stream) {
    HANDLE handle = windows_handle_of_stream(stream);
    if (!try_lock(handle) && GetLastError() == ERROR_LOCK_VIOLATION)
        return false;
    FILE_STANDARD_INFO status = {0};
    GetFileInformationByHandleEx(handle, FileStandardInfo, &status, sizeof status);
    return !status.DeletePending;
}

void os_remove_if_unlocked(const char *path) {
    if (os_is_link(path) || !os_is_file(path))
        return;
    HANDLE handle = windows_open(path, GENERIC_WRITE, OPEN_EXISTING, 0);
    if (!handle)
        return;
    if (try_lock(handle))
        os_remove(path);
    CloseHandle(handle);
}
