// The functions of posix_windows.h, but for the two on processes, which are in system_windows.c.
#include "../support.h"

#include "os/environment.h"
#include "os/resources.h"

int setenv(const char *name, const char *value, int replaces) {
    (replaces ? os_environment_set : os_environment_set_default)(name, value);
    return 0;
}

int unsetenv(const char *name) {
    os_environment_unset(name);
    return 0;
}

// The shell gets the paths in variables, which need no quoting. Wine's drive Z is Linux's root.
static int run_with_paths(const char *command, const char *first, const char *second) {
    setenv("RETAKE_FIRST", first + (strncmp(first, "Z:", 2) == 0 ? 2 : 0), true);
    setenv("RETAKE_SECOND", second, true);
    return run_shell("%s \"$RETAKE_FIRST\" \"$RETAKE_SECOND\"", command);
}

int symlink(const char *target, const char *path) {
    return run_with_paths("ln -s", target, path);
}

int link(const char *existing_path, const char *path) {
    return run_with_paths("ln", existing_path, path);
}

int mkfifo(const char *path, int mode) {
    return run_shell("mkfifo -m %o '%s'", mode, path);
}

char *strsep(char **rest, const char *separators) {
    char *field = *rest;
    *rest = field ? strpbrk(field, separators) : NULL;
    if (*rest)
        *(*rest)++ = '\0';
    return field;
}

static int fail_as_absent(const char *function) {
    fail_msg("Windows has no %s", function);
    return -1;
}

pid_t fork(void) {
    return fail_as_absent(__func__);
}

int pipe(int ends[2]) {
    (void)ends;
    return fail_as_absent(__func__);
}

int getrlimit(int resource, struct rlimit *limit) {
    *limit = (struct rlimit){0};
    return setrlimit(resource, limit);
}

int setrlimit(int resource, const struct rlimit *limit) {
    (void)resource;
    (void)limit;
    return fail_as_absent("limits on resources");
}

pid_t wait4(pid_t process, int *status, int options, struct rusage *usage) {
    waitpid(process, status, options);
    *usage = (struct rusage){0};
    return fail_as_absent(__func__);
}

OsResources os_resources_under(const char *root) {
    (void)root;
    fail_as_absent("control groups");
    return (OsResources){0};
}
