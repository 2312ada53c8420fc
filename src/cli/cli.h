// What every command is given and gives back.
#pragma once

#include "base/memory.h"
#include "take/take.h"

typedef enum { STATUS_OK, STATUS_FAILED, STATUS_USAGE, STATUS_CHECK_FAILED } ExitStatus;

// An option that sets one key of the shot.
typedef struct {
    const char *option_name;
    char *key, *value;
} SettingOverride;

typedef ARRAY(char *) ArgumentList; // a NULL follows the last, if there are any

typedef struct {
    ArgumentList inputs, presets, stk_folders, versus_changes, limits, encoder_options;
    ARRAY(SettingOverride) overrides;
    char *output_path, *shot_path, *frame_range, *device, *ui_scale, *table_name,
        *saved_mapping_path, *sheet_path, *depth_path, *part;
    bool prints_json, is_quiet, uses_director, is_resumable, is_dry_run, removes_paths;
} Arguments;

// Groups of options.
enum {
    OPTIONS_OUTPUT = 1,
    OPTIONS_OUTPUT_REQUIRED = 2,
    OPTIONS_SHOT = 4,
    OPTIONS_JSON = 8,
    OPTIONS_REPLAY = 16,
    OPTIONS_DEVICE = 32,
    OPTIONS_FRAME_RANGE = 64,
    OPTIONS_PROGRESS = 128,
    OPTIONS_WINDOW = 256,
    OPTIONS_VERSUS = 512,
    OPTIONS_REVIEW = 1024,
    OPTIONS_SAVE_MAPPING = 2048,
    OPTIONS_DIRECTOR = 4096,
    OPTIONS_EXPORT = 8192,
    OPTIONS_JOIN = 16384,
    OPTIONS_ALLOW = 32768
};

typedef struct {
    const char *name, *usage, *summary; // with no summary, it is only for Retake's own use
    unsigned option_groups;
    const char *output_extension; // that the output must have, if there is only one
    // Leaves the cause in `report` unless it returns STATUS_OK.
    ExitStatus (*run)(const Arguments *arguments, Report *report);
} Command;

extern const Command export_command, import_command, info_command, dump_command, camera_command,
    verify_command, presets_command, settings_command, schema_command, devices_command,
    play_command, preview_worker_command, review_command, direct_command, join_command,
    allow_command;

// `argv[0]` is the command's name. Prints the help and sets `helped` if that was asked for.
bool arguments_parse(Arguments *arguments, const Command *command, int argc, const char **argv,
                     bool *helped, Report *report);
void arguments_free(Arguments *arguments);

// Until it is called for more, a signal says that it stopped the program, and a write that cannot
// be made is an error.
void os_interrupt_init(void);
// From now on Ctrl-C and SIGTERM only ask to stop, so that a half-written file can be removed.
void os_interrupt_defer(void);
bool os_interrupt_is_pending(void *unused);
// What that signal means to people, or NULL if none was caught.
const char *os_interrupt_cause(void);
// Ends the process by the signal that was caught, if one was, so that scripts stop too.
void os_interrupt_exit_if_pending(void);
