// record/platform.h for Windows.
#include "record/platform.h"

#ifdef _WIN32
#include <errno.h>
#include <io.h>
#include <process.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

struct PlatformThread {
    SRWLOCK lock;
    CONDITION_VARIABLE condition;
    HANDLE handle; // NULL unless it has started
    void (*function)(void *user);
    void *user;
};

PlatformThread *rt_thread_create(void) {
    PlatformThread *thread = malloc(sizeof *thread);
    if (thread)
        *thread = (PlatformThread){.lock = SRWLOCK_INIT, .condition = CONDITION_VARIABLE_INIT};
    return thread;
}

static unsigned __stdcall run_function(void *argument) {
    const PlatformThread *thread = argument;
    thread->function(thread->user);
    return 0;
}

bool rt_thread_start(PlatformThread *thread, void (*function)(void *user), void *user) {
    thread->function = function;
    thread->user = user;
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, run_function, thread, 0, NULL);
    return thread->handle != NULL;
}

void rt_thread_destroy(PlatformThread *thread) {
    if (thread && thread->handle) {
        WaitForSingleObject(thread->handle, INFINITE);
        CloseHandle(thread->handle);
    }
    free(thread);
}

void rt_thread_lock(PlatformThread *thread) {
    AcquireSRWLockExclusive(&thread->lock);
}

void rt_thread_unlock(PlatformThread *thread) {
    ReleaseSRWLockExclusive(&thread->lock);
}

void rt_thread_wait(PlatformThread *thread) {
    SleepConditionVariableSRW(&thread->condition, &thread->lock, THREAD_MAX_WAIT_MILLISECONDS, 0);
}

void rt_thread_wake(PlatformThread *thread) {
    WakeAllConditionVariable(&thread->condition);
}

double rt_steady_seconds(void) {
    return (double)GetTickCount64() / 1000;
}

enum { MAX_WIDE_PATH_LENGTH = 4096 };

// Converts UTF-8 to UTF-16, in the extended form if the path is too long for the plain one. A path
// that is invalid, or too long even so, becomes one that no call accepts.
static const wchar_t *to_wide_path(const char *path, wchar_t wide[MAX_WIDE_PATH_LENGTH]) {
    static const wchar_t drive_prefix[] = L"\\\\?\\", share_prefix[] = L"\\\\?\\UNC";
    enum { PREFIX_ROOM = 8 };
    wchar_t given[MAX_WIDE_PATH_LENGTH];
    wchar_t *full = wide + PREFIX_ROOM;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, MAX_WIDE_PATH_LENGTH))
        return L"?";
    const DWORD length = GetFullPathNameW(given, MAX_WIDE_PATH_LENGTH - PREFIX_ROOM, full, NULL);
    if (length == 0 || length >= MAX_WIDE_PATH_LENGTH - PREFIX_ROOM)
        return L"?";
    if (length < MAX_PATH || wcsncmp(full, drive_prefix, wcslen(drive_prefix)) == 0)
        return full;
    const bool is_on_share = full[0] == L'\\'; // whose first backslash the prefix replaces
    const wchar_t *prefix = is_on_share ? share_prefix : drive_prefix;
    return wmemcpy(full + is_on_share - wcslen(prefix), prefix, wcslen(prefix));
}

// A virus scanner opens each new file for a moment, which keeps it from being renamed.
static bool move_file(const char *from, const char *to, DWORD flags) {
    enum { MAX_ATTEMPTS = 20, MILLISECONDS_BETWEEN_ATTEMPTS = 50 };
    wchar_t wide_from[MAX_WIDE_PATH_LENGTH], wide_to[MAX_WIDE_PATH_LENGTH];
    for (int attempt = 1;; attempt++) {
        if (MoveFileExW(to_wide_path(from, wide_from), to_wide_path(to, wide_to), flags))
            return true;
        const DWORD error = GetLastError();
        if (error != ERROR_SHARING_VIOLATION || attempt == MAX_ATTEMPTS) {
            // Both are in one folder, so any other failure means that one is protected or in use.
            errno = error == ERROR_ALREADY_EXISTS || error == ERROR_FILE_EXISTS ? EEXIST : EACCES;
            return false;
        }
        Sleep(MILLISECONDS_BETWEEN_ATTEMPTS);
    }
}

bool rt_file_is_at_path(FILE *file, const char *path) {
    wchar_t wide[MAX_WIDE_PATH_LENGTH];
    HANDLE other = CreateFileW(to_wide_path(path, wide), 0, 0, NULL, OPEN_EXISTING, 0, NULL);
    if (other == INVALID_HANDLE_VALUE)
        return false;
    BY_HANDLE_FILE_INFORMATION a, b;
    // A network drive may give every file the index 0.
    const bool is_same = GetFileInformationByHandle((HANDLE)_get_osfhandle(_fileno(file)), &a) &&
                         GetFileInformationByHandle(other, &b) &&
                         (a.nFileIndexLow || a.nFileIndexHigh) &&
                         a.dwVolumeSerialNumber == b.dwVolumeSerialNumber &&
                         a.nFileIndexLow == b.nFileIndexLow && a.nFileIndexHigh == b.nFileIndexHigh;
    CloseHandle(other);
    return is_same;
}

PathState rt_path_state(const char *path) {
    wchar_t wide[MAX_WIDE_PATH_LENGTH];
    WIN32_FILE_ATTRIBUTE_DATA status;
    if (!GetFileAttributesExW(to_wide_path(path, wide), GetFileExInfoStandard, &status) ||
        status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)
        return PATH_HOLDS_NO_DATA;
    // A link has no size of its own. The link is what gets renamed, and its target stays as it is.
    if (!status.nFileSizeLow && !status.nFileSizeHigh &&
        !(status.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return PATH_HOLDS_NO_DATA;
    return status.dwFileAttributes & FILE_ATTRIBUTE_READONLY ? PATH_IS_READ_ONLY : PATH_IS_WRITABLE;
}

char *rt_file_resolve(const char *path) {
    return _strdup(path);
}

bool rt_file_rename_to_new(const char *from, const char *to) {
    return move_file(from, to, 0);
}

// The letter "N" keeps the file from any program that the game starts.
FILE *rt_file_open_for_reading(const char *path) {
    wchar_t wide[MAX_WIDE_PATH_LENGTH];
    return _wfopen(to_wide_path(path, wide), L"rbN");
}

FILE *rt_file_open_for_writing(const char *path) {
    wchar_t wide[MAX_WIDE_PATH_LENGTH];
    return _wfopen(to_wide_path(path, wide), L"wbN");
}

bool rt_file_sync(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

bool rt_file_replace(const char *from, const char *to) {
    return move_file(from, to, MOVEFILE_REPLACE_EXISTING);
}

void rt_file_remove(const char *path) {
    wchar_t wide[MAX_WIDE_PATH_LENGTH];
    _wremove(to_wide_path(path, wide));
}
#endif
