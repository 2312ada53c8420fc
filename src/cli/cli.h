// What every command is given and gives back.
#pragma once

#include "base/memory.h"
#include "take/take.h"

typedef enum { STATUS_DONE, STATUS_FAILED, STATUS_USAGE, STATUS_CHECK_FAILED } Status;

// An option that sets one key of the shot.
typedef struct {
    const char *option;
    char *key, *value;
} Override;

typedef ARRAY(char *) Texts; // a NULL follows the last, if there are any

typedef struct {
    Texts inputs, presets, stk_folders, versus, limits, encoder_options;
    ARRAY(Override) overrides;
    char *output, *shot, *frames, *device, *scale, *table, *saved_mapping, *sheet, *depth, *part;
    bool json, quiet, is_automatic, resumes, is_dry, removes;
} Arguments;

// Groups of options.
enum {
    TAKES_OUTPUT = 1,
    NEEDS_OUTPUT = 2,
    TAKES_SHOT = 4,
    TAKES_JSON = 8,
    TAKES_REPLAY = 16,
    DRAWS = 32,
    TAKES_FRAMES = 64,
    TAKES_PROGRESS = 128,
    OPENS_WINDOW = 256,
    TAKES_VERSUS = 512,
    REVIEWS = 1024,
    SAVES_MAPPING = 2048,
    DIRECTS = 4096,
    EXPORTS = 8192,
    TAKES_PARTS = 16384,
    ALLOWS = 32768
};

typedef struct {
    const char *name, *usage, *summary; // with no summary, it is only for Retake's own use
    unsigned options;
    const char *extension; // that the output must have, if there is only one
    // Leaves the cause in `report` unless it returns STATUS_DONE.
    Status (*run)(const Arguments *arguments, Report *report);
} Command;

extern const Command export_command, import_command, info_command, dump_command, camera_command,
    verify_command, presets_command, settings_command, schema_command, devices_command,
    play_command, projector_command, review_command, direct_command, join_command, allow_command;

// `argv[0]` is the command's name. Prints the help and sets `helped` if that was asked for.
bool arguments_parse(Arguments *arguments, const Command *command, int argc, const char **argv,
                     bool *helped, Report *report);
void arguments_free(Arguments *arguments);

// Until it is called for more, a signal says that it stopped the program, and a write that cannot
// be made is an error.
void interrupt_prepare(void);
// From now on Ctrl-C and SIGTERM only ask to stop, so that a half-written file can be removed.
void interrupt_catch(void);
bool interrupt_wanted(void *unused);
// What that signal means to people, or NULL if none was caught.
const char *interrupt_cause(void);
// Ends the process by the signal that was caught, if one was, so that scripts stop too.
void interrupt_obey(void);
