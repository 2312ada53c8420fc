// The command line's options, declared once for parsing and for --help.
#pragma once

#include "cli/cli.h"

typedef enum {
    // These store into the arguments, at the option's offset.
    DO_FLAG,
    DO_WORD,
    DO_WORDS,
    // These set its key: to JSON or text, to true, to text, and to a list.
    DO_SET,
    DO_ON,
    DO_TEXT,
    DO_LIST,
    // And these are each one option's.
    DO_HELP,
    DO_PROGRESS,
    DO_COLUMN,
    DO_MODEL,
    DO_NO_SHAKE,
    DO_SHEET,
    DO_STYLE,
    DO_ENCODER_OPTION,
    DO_ALLOW,
    DO_CONFINE
} OptionAction;

struct CommandOption {
    const char *name;
    char letter;
    unsigned group; // 0 for every command
    OptionAction action;
    const char *value; // what the help calls it; NULL if it takes none
    const char *key;   // the setting that it is short for. With no value, DO_SET sets that to false
    const char *help;
    size_t offset;
};

extern const struct CommandOption command_options[];
extern const size_t command_option_count;
