// The POSIX functions that the tests call and MinGW lacks, for test programs that run under Wine.
#pragma once

#include <process.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/types.h>
#include <time.h>
#include <unistd.h>

// ---- These work, most of them through Linux's shell.

#define mkdir(path, mode) mkdir(path)
#define rename(from, to) (os_file_replace(from, to) ? 0 : -1)
#define realpath(path, unused) os_path_real(path)
#define lstat stat
#define S_ISLNK(mode) false
#define putc_unlocked putc
#define pid_t int // as on Linux
int setenv(const char *name, const char *value, int replaces);
int unsetenv(const char *name);
int symlink(const char *target, const char *path);
int link(const char *existing_path, const char *path);
int mkfifo(const char *path, int mode);
char *strsep(char **rest, const char *separators);

// A process is one of program_start's, and the signals' numbers are Linux's.
enum { SIGHUP = 1, SIGKILL = 9, SIGSTOP = 19, SIGXFSZ = 25, WNOHANG = 1 };
int kill(pid_t process, int signal_number);
pid_t waitpid(pid_t process, int *status, int options); // only to ask whether it still runs

// ---- These fail the case, which wine/skips.txt must therefore list.

struct rlimit {
    unsigned long long rlim_cur, rlim_max;
};
struct rusage {
    long ru_maxrss;
};
enum { RLIMIT_CORE, RLIMIT_FSIZE };
pid_t fork(void);
int pipe(int ends[2]);
int getrlimit(int resource, struct rlimit *limit);
int setrlimit(int resource, const struct rlimit *limit);
pid_t wait4(pid_t process, int *status, int options, struct rusage *usage);
