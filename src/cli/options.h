// The command line's options, declared once for parsing and for --help.
#pragma once

#include "cli/cli.h"

typedef enum {
    // These store into the member of Arguments at the option's `offset`.
    OPTION_STORE_TRUE,
    OPTION_STORE_TEXT,
    OPTION_APPEND_TEXT,
    // These override the option's `setting_key`.
    OPTION_SET_VALUE, // to JSON, or else to plain text
    OPTION_SET_TEXT,  // to text, even if it looks like JSON
    OPTION_SET_LIST,  // to a list of names with commas between, or to "all" or "none"
    OPTION_SET_TRUE,
    OPTION_SET_FALSE,
    // Each of these handles the one option that it is named after.
    OPTION_ALLOW,
    OPTION_COLUMN,
    OPTION_CONFINE,
    OPTION_ENCODER_OPTION,
    OPTION_HELP,
    OPTION_MODEL,
    OPTION_NO_SHAKE,
    OPTION_PROGRESS,
    OPTION_SET,
    OPTION_SHEET,
    OPTION_STYLE,
} OptionAction;

enum { OPTIONS_OF_EVERY_COMMAND = 0 };

typedef struct {
    const char *name;
    unsigned group;         // one of the OPTIONS_ constants
    const char *value_name; // as the help shows it; NULL if the option takes no value
    const char *help;
    OptionAction action;
    size_t offset;
    const char *setting_key;
    char short_name; // or 0
} CommandOption;

extern const CommandOption command_options[];
extern const size_t command_option_count;
