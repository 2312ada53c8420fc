// The running program, its console and its user, on Windows.
#include "os/common_windows.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

#include "base/memory.h"
#include "os/environment.h"
#include "os/path.h"
#include "os/program.h"

static UINT earlier_code_page;

static void restore_code_page(void) {
    SetConsoleOutputCP(earlier_code_page);
}

// Ctrl-C can end the program without its exit handlers. This runs if no other handler takes it.
static BOOL WINAPI restore_code_page_on_interrupt(DWORD event) {
    (void)event;
    restore_code_page();
    return FALSE;
}

// Output is the same bytes as on any other system: UTF-8, with no carriage returns.
static void set_up_standard_streams(void) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    earlier_code_page = GetConsoleOutputCP();
    if (earlier_code_page && SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_code_page);
        SetConsoleCtrlHandler(restore_code_page_on_interrupt, TRUE);
    }
}

const char **os_program_start(int *argument_count, const char **arguments) {
    (void)arguments; // they are in the system's code page, which may lack some of their letters
    // A script must not wait for someone to close a dialog, as after a worker's crash.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    set_up_standard_streams();
    wchar_t **wide_arguments = CommandLineToArgvW(GetCommandLineW(), argument_count);
    if (!wide_arguments)
        rt_out_of_memory();
    const char **utf8_arguments = rt_alloc((size_t)*argument_count + 1, sizeof *utf8_arguments);
    for (int i = 0; i < *argument_count; i++)
        utf8_arguments[i] = windows_utf8_text(wide_arguments[i]);
    LocalFree(wide_arguments);
    return utf8_arguments;
}

char *os_executable_path(void) {
    wchar_t *wide = rt_alloc(WINDOWS_MAX_PATH_LENGTH, sizeof *wide);
    GetModuleFileNameW(NULL, wide, WINDOWS_MAX_PATH_LENGTH);
    char *path = windows_utf8_text(wide);
    char *real_path = os_path_real(path);
    // Some RAM disks and shared folders cannot give real paths.
    if (!real_path)
        real_path = os_path_normalize(path);
    free(path);
    free(wide);
    return real_path;
}

long os_program_id(void) {
    return (long)GetCurrentProcessId();
}

bool os_stderr_is_terminal(void) {
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &(DWORD){0});
}

const char *os_home_folder(void) {
    return os_environment_get("USERPROFILE");
}
