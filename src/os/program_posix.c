// The running program and its user, on POSIX systems.
#include "os/posix.h"

#include <unistd.h>

#include "os/environment.h"
#include "os/path.h"
#include "os/program.h"

const char **os_program_start(int *argument_count, const char **arguments) {
    (void)argument_count;
    return arguments;
}

char *os_executable_path(void) {
    return os_path_real("/proc/self/exe");
}

long os_program_id(void) {
    return (long)getpid();
}

bool os_stderr_is_terminal(void) {
    return isatty(STDERR_FILENO);
}

const char *os_home_folder(void) {
    return os_environment_get("HOME");
}
