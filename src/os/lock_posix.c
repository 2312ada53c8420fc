// Locks on files, by flock.
#include "os/posix.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/lock.h"

struct OsLock {
    int descriptor;
};

static bool try_lock(int descriptor) {
    return flock(descriptor, LOCK_EX | LOCK_NB) == 0;
}

OsLock *os_lock_create(const char *path) {
    const int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0)
        return NULL;
    if (!try_lock(descriptor)) {
        close(descriptor);
        return NULL;
    }
    OsLock *lock = rt_alloc(1, sizeof *lock);
    lock->descriptor = descriptor;
    return lock;
}

void os_lock_destroy(OsLock *lock) {
    if (!lock)
        return;
    close(lock->descriptor);
    free(lock);
}

bool os_lock_new_file(FILE *stream) {
    if (!try_lock(fileno(stream)) && errno == EWOULDBLOCK)
        return false;
    struct stat status;
    const bool was_removed = fstat(fileno(stream), &status) == 0 && status.st_nlink == 0;
    return !was_removed;
}

void os_remove_if_unlocked(const char *path) {
    // O_NONBLOCK keeps a pipe or a device of that name from stalling the call.
    const int descriptor = open(path, O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return;
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && try_lock(descriptor))
        remove(path);
    close(descriptor);
}
