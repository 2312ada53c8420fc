// The commands of the `retake` program, and the parsed command line that each one is given.
#pragma once

#include "base/json.h"
#include "base/memory.h"
#include "import/import.h"

// The program's exit status. docs/commands.md says when each applies.
typedef enum {
    STATUS_OK = 0,
    STATUS_FAILED = 1,
    STATUS_USAGE = 2,
    STATUS_CHECK_FAILED = 3,
} ExitStatus;

// A setting of the shot, from --set or from an option that is short for it.
typedef struct {
    const char *option_name; // without its dashes, for messages
    char *key;
    char *value; // JSON, or else plain text
} SettingOverride;

// It owns its items. If there are any, an uncounted NULL follows the last.
typedef ARRAY(char *) ArgumentList;

static inline const char *const *argument_list_items(const ArgumentList *list) {
    return (const char *const *)list->items;
}

// A parsed command line. Text is NULL for an option that was not given.
typedef struct {
    ArgumentList inputs; // the arguments that are not options
    ArgumentList presets;
    ArgumentList versus_changes; // of --vs: presets or settings that make a second film to compare
    ArgumentList limits;         // of --limit: bounds on a review's figures
    ArgumentList encoder_options;
    ArgumentList game_folders[GAME_COUNT];
    bool needs_no_level; // as the command has it
    ARRAY(SettingOverride) overrides;
    char *output_path, *shot_path, *sheet_path, *depth_path, *saved_mapping_path;
    char *frame_range, *part, *job_count, *device, *ui_scale, *table_name, *bpm; // not yet checked
    char *listed_events;
    bool prints_json, is_quiet, uses_director, is_resumable, is_dry_run, removes_paths;
    bool tests_device;
    // A trusted shot with absolute paths, in place of a shot file. It is borrowed, and only the
    // editor's export worker sets it.
    json_t *shot_json;
} Arguments;

// The groups of options and operands that a command can accept, as bits.
enum {
    OPTIONS_OUTPUT = 1 << 0,
    OPTIONS_OUTPUT_REQUIRED = 1 << 1,
    OPTIONS_SHOT = 1 << 2,
    OPTIONS_JSON = 1 << 3,
    OPTIONS_REPLAY = 1 << 4,
    OPTIONS_DEVICE = 1 << 5,
    OPTIONS_FRAME_RANGE = 1 << 6,
    OPTIONS_PROGRESS = 1 << 7,
    OPTIONS_WINDOW = 1 << 8,
    OPTIONS_VERSUS = 1 << 9,
    OPTIONS_REVIEW = 1 << 10,
    OPTIONS_SAVE_MAPPING = 1 << 11,
    OPTIONS_DIRECTOR = 1 << 12,
    OPTIONS_EXPORT = 1 << 13,
    OPTIONS_JOIN = 1 << 14,
    OPTIONS_ALLOW = 1 << 15,
    OPTIONS_DEVICE_TEST = 1 << 16,
    OPTIONS_BEATS = 1 << 17,
    OPTIONS_INFO = 1 << 18,
};

typedef struct {
    const char *name;
    const char *usage;   // what follows the name in the help
    const char *summary; // NULL for an internal command, which the help leaves out
    unsigned option_groups;
    const char *output_extension; // that the output must have; NULL if there is a choice
    bool needs_no_level;          // it can do its job without a game's level
    // Leaves the cause in `report` unless it returns STATUS_OK.
    ExitStatus (*run)(const Arguments *arguments, Report *report);
} Command;

static inline bool command_is_internal(const Command *command) {
    return command->summary == NULL;
}

extern const Command allow_command;
extern const Command beats_command;
extern const Command camera_command;
extern const Command devices_command;
extern const Command direct_command;
extern const Command dump_command;
extern const Command export_command;
extern const Command export_worker_command;
extern const Command import_command;
extern const Command info_command;
extern const Command join_command;
extern const Command play_command;
extern const Command presets_command;
extern const Command render_worker_command;
extern const Command review_command;
extern const Command schema_command;
extern const Command settings_command;
extern const Command verify_command;

// `argv[0]` is the command's name. If the command line asks for help, this prints it and sets
// `has_printed_help`, and the command should not run.
bool arguments_parse(Arguments *arguments, const Command *command, int argc, const char **argv,
                     bool *has_printed_help, Report *report);
void arguments_free(Arguments *arguments);
// The result borrows from `arguments`.
ImportOptions arguments_import_options(const Arguments *arguments);

// Prints a line of a command's results on standard output. Control characters are replaced, since
// the line may hold names from a file.
#define print_result_line(...) rt_note(&(Report){.listener = print_note_to_stdout}, __VA_ARGS__)
// A Report's listener that prints each note as a line on standard output.
void print_note_to_stdout(void *unused, NoteKind kind, const char *text);
