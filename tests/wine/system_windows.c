// The part of support.h that depends on the system, for test programs that run under Wine.
//
// The tests' lines of shell run in Linux's shell, where `run` has put a script in the place of
// each Windows program. Wine can start a Linux program but not wait for it, so each line leaves
// its status in a file.
#include "../support.h"

#include <fcntl.h>
#include <glib.h>
#include <process.h>

#include "os/clock.h"
#include "os/environment.h"
#include "os/program.h"

#define WRAPPER_FOLDER BUILD_ROOT "/wine"

static const double POLL_SECONDS = 0.002;
// A shell's status for a signal, and the low byte of Windows' status for Ctrl-C.
enum { SIGNAL_STATUS_BASE = 128, CONTROL_C_STATUS = 0x3A };

static void skip_case(void **state) {
    (void)state;
    skip();
}

void prepare_cases(struct CMUnitTest *cases, size_t count) {
    _fmode = _O_BINARY;
    setvbuf(stdout, NULL, _IONBF, 0);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    char *list = os_file_read_text(SOURCE_ROOT "/tests/wine/skips.txt");
    for (size_t i = 0; list && i < count; i++) {
        char *line = rt_format("\n%s\n", cases[i].name);
        if (strstr(list, line))
            cases[i].test_func = skip_case;
        free(line);
    }
    free(list);
}

bool remove_tree(const char *folder) {
    return run_shell("rm -rf '%s'", folder) == 0;
}

// ---- The shell

static void append_export(GString *script, const char *name, const char *value) {
    char *quoted = g_shell_quote(value);
    g_string_append_printf(script, "export %s=%s\n", name, quoted);
    g_free(quoted);
}

// The shell has this program's working folder, and the variables that tests set.
static GString *begin_script(void) {
    GString *script = g_string_new(NULL);
    char *folder = os_path_normalize(".");
    append_export(script, "PWD", folder + strlen("Z:"));
    free(folder);
    g_string_append(script, "cd \"$PWD\"\n");
    char **names = g_listenv();
    for (char **name = names; *name; name++) {
        if (g_regex_match_simple("^(RETAKE|XDG_CONFIG|MESA|force_gl)_", *name, 0, 0))
            append_export(script, *name, os_environment_get(*name));
    }
    g_strfreev(names);
    append_export(script, "SOURCE", SOURCE_ROOT);
    append_export(script, "BUILD", WRAPPER_FOLDER);
    return script;
}

// The path of one of a job's files, valid until the next call.
static const char *job_file(pid_t job, const char *extension) {
    static char path[256];
    snprintf(path, sizeof path, WRAPPER_FOLDER "/jobs/%ld-%d.%s", os_program_id(), (int)job,
             extension);
    return path;
}

// Frees the script, and returns the job's number.
static pid_t start_job(GString *script, const char *last_lines) {
    static pid_t job;
    job++;
    char *text = rt_format("JOB='%s'\n(\n%s%s\n)\necho $? >\"${JOB}new\"\n"
                           "mv \"${JOB}new\" \"${JOB}status\"\n",
                           job_file(job, ""), script->str, last_lines);
    g_string_free(script, true);
    const char *path = job_file(job, "sh");
    FILE *file = fopen(path, "w");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
    free(text);
    fflush(NULL);
    _spawnl(_P_NOWAIT, "Z:\\bin\\sh", "sh", path, NULL);
    return job;
}

static int wait_for_job(pid_t job) {
    char *text;
    while (!(text = os_file_read_text(job_file(job, "status"))))
        os_sleep(POLL_SECONDS);
    const int status = (int)strtol(text, NULL, 10);
    free(text);
    static const char *const extensions[] = {"status", "sh", "pid"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        os_remove(job_file(job, extensions[i]));
    return status;
}

int run_shell(const char *format, ...) {
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    GString *script = begin_script();
    g_string_append(script, "[ \"$PWD\" = / ] || ln -sf \"$BUILD/retake\" retake\n"
                            "export RETAKE=./retake\n");
    return wait_for_job(start_job(script, line));
}

// ---- Running Retake

pid_t program_start(const char *format, ...) {
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    write_text("stderr", "%s", "");
    write_text("stdout", "%s", "");
    GString *script = begin_script();
    g_string_append(script, "env");
    bool has_program = false;
    for (char *word = strtok(line, " "); word || !has_program; word = strtok(NULL, " ")) {
        if (!has_program && !(word && strchr(word, '='))) {
            g_string_append(script, " \"$BUILD/retake\"");
            has_program = true;
        }
        char *quoted = word ? g_shell_quote(word) : g_strdup("");
        g_string_append_printf(script, " %s", quoted);
        g_free(quoted);
    }
    return start_job(script, " >stdout 2>stderr &\necho $! >\"${JOB}pid\"\nwait $! 2>/dev/null");
}

int program_wait(pid_t process) {
    const int status = wait_for_job(process);
    if (status == CONTROL_C_STATUS)
        return -SIGINT;
    return status > SIGNAL_STATUS_BASE ? SIGNAL_STATUS_BASE - status : status;
}

// Wine turns SIGINT into Ctrl-C.
int kill(pid_t process, int signal_number) {
    char *pid_path = rt_copy_text(job_file(process, "pid"));
    const int status = run_shell("kill -%d $(cat '%s'); rm retake", signal_number, pid_path);
    free(pid_path);
    return status;
}

pid_t waitpid(pid_t process, int *status, int options) {
    CHECK(!status && options == WNOHANG);
    return os_exists(job_file(process, "status")) ? process : 0;
}
