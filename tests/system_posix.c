// The part of support.h that depends on the system, for POSIX. wine/system_windows.c is the other.
#include "support.h"

#include <ftw.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_COMMAND_SIZE = 2048 };

void prepare_cases(struct CMUnitTest *cases, size_t count) {
    (void)cases;
    (void)count;
}

static int remove_entry(const char *path, const struct stat *status, int kind,
                        struct FTW *position) {
    (void)status;
    (void)kind;
    (void)position;
    return remove(path);
}

bool remove_tree(const char *folder) {
    enum { MAX_OPEN_FOLDERS = 16 };
    return nftw(folder, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0;
}

static _Noreturn void exec_retake(char *line) {
    enum { MAX_WORDS = 64, STATUS_CANNOT_RUN = 127 };
    char *words[MAX_WORDS] = {RETAKE_PROGRAM};
    size_t count = 1;
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " ")) {
        if (count == 1 && strchr(word, '='))
            putenv(word);
        else
            words[count++] = word;
    }
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    if (freopen("stdout", "w", stdout) && freopen("stderr", "w", stderr))
        execv(words[0], words);
    _exit(STATUS_CANNOT_RUN);
}

pid_t program_start(const char *format, ...) {
    static char line[MAX_COMMAND_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    write_text("stdout", "%s", "");
    write_text("stderr", "%s", "");
    fflush(NULL);
    pid_t process = fork();
    CHECK(process >= 0);
    if (process == 0)
        exec_retake(line);
    return process;
}

int program_wait(pid_t process) {
    int status;
    CHECK(waitpid(process, &status, 0) == process);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

int run_shell(const char *format, ...) {
    char line[MAX_COMMAND_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    unlink("retake"); // a link spares every line from quoting the program's path
    CHECK(symlink(RETAKE_PROGRAM, "retake") == 0 && setenv("RETAKE", "./retake", 1) == 0 &&
          setenv("SOURCE", SOURCE_ROOT, 1) == 0 && setenv("BUILD", BUILD_ROOT, 1) == 0);
    fflush(NULL);
    return system(line); // NOLINT(cert-env33-c): the tests' own commands
}
