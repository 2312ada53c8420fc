#include <errno.h>
#include <string.h>

#include "cli/cli.h"
#include "io/input_files.h"

static const Command *const commands[] = {
    &export_command,   &play_command,   &direct_command,  &join_command,
    &review_command,   &camera_command, &import_command,  &info_command,
    &dump_command,     &verify_command, &allow_command,   &presets_command,
    &settings_command, &schema_command, &devices_command, &preview_worker_command};

static void print_usage(FILE *stream) {
    fputs("Retake re-shoots recorded gameplay.\n\n", stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (commands[i]->summary)
            fprintf(stream, "  retake %-9s%-26s%s\n", commands[i]->name, commands[i]->usage,
                    commands[i]->summary);
    }
    fputs("\nA REPLAY is a take, a log, a table of positions, a Tacview flight, a glTF scene,\n"
          "a SuperTuxKart replay, or a shot file that names one.\n"
          "`retake COMMAND --help` lists a command's options.\n",
          stream);
}

static void print_note(void *arguments, NoteKind kind, const char *text) {
    if (kind == NOTE_WARNING || !((const Arguments *)arguments)->is_quiet)
        fprintf(stderr, "retake: %s%s\n", kind == NOTE_WARNING ? "warning: " : "", text);
}

// The editor and its workers are not one job: they outlive what they read, and handle signals.
static ExitStatus run_command(const Command *command, const Arguments *arguments, Report *report) {
    if (!command->summary || command->option_groups & OPTIONS_WINDOW)
        return command->run(arguments, report);
    os_interrupt_init();
    InputFiles inputs = {0};
    input_files_set_current(&inputs);
    const ExitStatus status = command->run(arguments, report);
    input_files_set_current(NULL);
    input_files_free(&inputs);
    return status;
}

static ExitStatus dispatch(int argc, const char **argv, Arguments *arguments, Report *report) {
    if (strcmp(argv[0], "--help") == 0 || strcmp(argv[0], "-h") == 0 ||
        strcmp(argv[0], "help") == 0) {
        print_usage(stdout);
        return STATUS_OK;
    }
    if (strcmp(argv[0], "--version") == 0) {
        puts("retake " RETAKE_VERSION);
        return STATUS_OK;
    }
    NameSuggestions nearest = {.query = argv[0]};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        bool helped = false;
        if (commands[i]->summary)
            rt_suggestions_offer(&nearest, commands[i]->name);
        if (strcmp(argv[0], commands[i]->name) != 0)
            continue;
        if (!arguments_parse(arguments, commands[i], argc, argv, &helped, report))
            return STATUS_USAGE;
        return helped ? STATUS_OK : run_command(commands[i], arguments, report);
    }
    rt_fail(report, "unknown command \"%s\"; the nearest is \"%s\", and --help lists them all",
            argv[0], nearest.best);
    return STATUS_USAGE;
}

int main(int argc, const char **argv) {
    if (argc < 2) {
        print_usage(stderr);
        return STATUS_USAGE;
    }
    Arguments arguments = {0};
    Report report = {.listener = print_note, .user = &arguments};
    ExitStatus status = dispatch(argc - 1, argv + 1, &arguments, &report);
    if (status == STATUS_OK && (fflush(stdout) != 0 || ferror(stdout))) {
        rt_fail(&report, "cannot write to standard output: %s", strerror(errno));
        status = STATUS_FAILED;
    }
    if (status != STATUS_OK && os_interrupt_cause())
        fprintf(stderr, "retake: interrupted: %s; no file is left half written\n",
                os_interrupt_cause());
    else if (status != STATUS_OK)
        fprintf(stderr, "retake: %s\n", report.message);
    arguments_free(&arguments);
    os_interrupt_exit_if_pending();
    return (int)status;
}
