// The program's entry point: finds the command, runs it, and prints its notes and errors.
#include <errno.h>
#include <string.h>

#include "base/names.h"
#include "cli/cli.h"
#include "import/format_summary.h"
#include "io/input_files.h"
#include "os/fonts.h"
#include "os/interrupt.h"
#include "os/program.h"

// In the order of the help.
static const Command *const commands[] = {
    &export_command,        &play_command,          &direct_command, &beats_command,
    &join_command,          &review_command,        &camera_command, &import_command,
    &info_command,          &dump_command,          &verify_command, &allow_command,
    &presets_command,       &settings_command,      &schema_command, &devices_command,
    &render_worker_command, &export_worker_command,
};

static void print_usage(FILE *stream) {
    fputs("Retake re-shoots recorded gameplay.\n\n", stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (!command_is_internal(commands[i]))
            fprintf(stream, "  retake %-9s%-26s%s\n", commands[i]->name, commands[i]->usage,
                    commands[i]->summary);
    }
    fputs("\nA REPLAY is " IMPORT_FORMAT_SUMMARY ", or a shot file that names one.\n"
          "`retake COMMAND --help` lists a command's options.\n",
          stream);
}

void print_note_to_stdout(void *unused, NoteKind kind, const char *text) {
    (void)unused;
    (void)kind;
    puts(text);
}

static void print_note_to_stderr(void *user, NoteKind kind, const char *text) {
    const Arguments *arguments = user;
    if (kind == NOTE_WARNING)
        fprintf(stderr, "retake: warning: %s\n", text);
    else if (!arguments->is_quiet)
        fprintf(stderr, "retake: %s\n", text);
}

static const Command *find_command(const char *name, Report *report) {
    NameSuggestions suggestions = {.query = name};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(name, commands[i]->name) == 0)
            return commands[i];
        if (!command_is_internal(commands[i]))
            rt_suggestions_offer(&suggestions, commands[i]->name);
    }
    rt_fail(report, "unknown command \"%s\"; the nearest is \"%s\", and --help lists them all",
            name, suggestions.best);
    return NULL;
}

static ExitStatus run_command(const Command *command, const Arguments *arguments, Report *report) {
    // The editor and a render worker are not a single job. The editor may replace a file that it
    // has read, and neither has anything to clean up after an interrupt.
    if (command == &play_command || command == &render_worker_command)
        return command->run(arguments, report);
    os_interrupt_init();
    InputFiles input_files = {0};
    input_files_set_current(&input_files);
    const ExitStatus status = command->run(arguments, report);
    input_files_set_current(NULL);
    input_files_free(&input_files);
    return status;
}

// `argv[0]` is the command's name. The caller frees `arguments`.
static ExitStatus run_command_line(int argc, const char **argv, Arguments *arguments,
                                   Report *report) {
    const char *name = argv[0];
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_usage(stdout);
        return STATUS_OK;
    }
    if (strcmp(name, "--version") == 0) {
        puts("retake " RETAKE_VERSION);
        return STATUS_OK;
    }
    const Command *command = find_command(name, report);
    bool has_printed_help = false;
    if (!command || !arguments_parse(arguments, command, argc, argv, &has_printed_help, report))
        return STATUS_USAGE;
    return has_printed_help ? STATUS_OK : run_command(command, arguments, report);
}

static void print_failure(const Report *report) {
    if (os_interrupt_cause())
        fprintf(stderr, "retake: interrupted: %s; no file is left half written\n",
                os_interrupt_cause());
    else
        fprintf(stderr, "retake: %s\n", report->message);
}

int main(int argc, const char **argv) {
    argv = os_program_start(&argc, argv);
    os_use_bundled_fonts();
    if (argc < 2) {
        print_usage(stderr);
        return STATUS_USAGE;
    }
    Arguments arguments = {0};
    Report report = {.listener = print_note_to_stderr, .user = &arguments};
    ExitStatus status = run_command_line(argc - 1, argv + 1, &arguments, &report);
    if (status == STATUS_OK && (fflush(stdout) != 0 || ferror(stdout))) {
        rt_fail(&report, "cannot write to standard output: %s", strerror(errno));
        status = STATUS_FAILED;
    }
    if (status != STATUS_OK)
        print_failure(&report);
    arguments_free(&arguments);
    os_interrupt_exit_if_pending();
    return (int)status;
}
