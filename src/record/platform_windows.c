#include "record/platform.h"

#ifdef _WIN32
#include <errno.h>
#include <io.h>
#include <process.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

struct PlatformThread {
    SRWLOCK lock;
    CONDITION_VARIABLE signal;
    HANDLE thread;
    void (*run)(void *user);
    void *user;
};

PlatformThread *rt_thread_create(void) {
    PlatformThread *worker = malloc(sizeof *worker);
    if (worker)
        *worker = (PlatformThread){SRWLOCK_INIT, CONDITION_VARIABLE_INIT};
    return worker;
}

static unsigned __stdcall enter(void *worker) {
    ((PlatformThread *)worker)->run(((PlatformThread *)worker)->user);
    return 0;
}

bool rt_thread_start(PlatformThread *worker, void (*run)(void *user), void *user) {
    worker->run = run;
    worker->user = user;
    worker->thread = (HANDLE)_beginthreadex(NULL, 0, enter, worker, 0, NULL);
    return worker->thread != NULL;
}

void rt_thread_destroy(PlatformThread *worker) {
    if (worker && worker->thread) {
        WaitForSingleObject(worker->thread, INFINITE);
        CloseHandle(worker->thread);
    }
    free(worker);
}

void rt_thread_lock(PlatformThread *worker) {
    AcquireSRWLockExclusive(&worker->lock);
}

void rt_thread_unlock(PlatformThread *worker) {
    ReleaseSRWLockExclusive(&worker->lock);
}

void rt_thread_wait(PlatformThread *worker) {
    SleepConditionVariableSRW(&worker->signal, &worker->lock, 50, 0);
}

void rt_thread_wake(PlatformThread *worker) {
    WakeAllConditionVariable(&worker->signal);
}

double rt_steady_seconds(void) {
    return (double)GetTickCount64() / 1000;
}

enum { LONGEST_PATH = 4096 };

// A path that does not fit becomes one that no call accepts.
static const wchar_t *widen(const char *path, wchar_t wide[LONGEST_PATH]) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, LONGEST_PATH) ? wide
                                                                                            : L"?";
}

// Windows itself refuses to replace a file that is open.
bool rt_file_is_at_path(FILE *file, const char *path) {
    (void)file;
    (void)path;
    return false;
}

PathState rt_path_state(const char *path) {
    wchar_t wide[LONGEST_PATH];
    WIN32_FILE_ATTRIBUTE_DATA status;
    if (!GetFileAttributesExW(widen(path, wide), GetFileExInfoStandard, &status) ||
        status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)
        return PATH_HOLDS_NO_DATA;
    // A link has no size of its own. It is set aside itself, and its target stays as it is.
    if (!status.nFileSizeLow && !status.nFileSizeHigh &&
        !(status.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return PATH_HOLDS_NO_DATA;
    return status.dwFileAttributes & FILE_ATTRIBUTE_READONLY ? PATH_IS_READ_ONLY : PATH_IS_WRITABLE;
}

char *rt_file_resolve(const char *path) {
    return _strdup(path);
}

bool rt_file_rename_to_new(const char *from, const char *to) {
    wchar_t wide_from[LONGEST_PATH], wide_to[LONGEST_PATH];
    if (MoveFileExW(widen(from, wide_from), widen(to, wide_to), 0))
        return true;
    const DWORD error = GetLastError();
    errno = error == ERROR_ALREADY_EXISTS || error == ERROR_FILE_EXISTS ? EEXIST : EACCES;
    return false;
}

FILE *rt_file_open(const char *path, bool for_writing) {
    wchar_t wide[LONGEST_PATH];
    return _wfopen(widen(path, wide), for_writing ? L"wb" : L"rb");
}

bool rt_file_sync(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

bool rt_file_replace(const char *from, const char *to) {
    wchar_t wide_from[LONGEST_PATH], wide_to[LONGEST_PATH];
    if (MoveFileExW(widen(from, wide_from), widen(to, wide_to), MOVEFILE_REPLACE_EXISTING))
        return true;
    errno = EACCES; // both are in one folder, so the old file is protected or in use
    return false;
}

void rt_file_remove(const char *path) {
    wchar_t wide[LONGEST_PATH];
    _wremove(widen(path, wide));
}
#endif
