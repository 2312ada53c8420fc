// The kinds of replay that can be imported, in words for the program's help.
#pragma once

// Completes the sentence "A REPLAY is ...". The line break suits that place in the help.
#define IMPORT_FORMAT_SUMMARY                                                                      \
    "a take, a log, a table of positions, a Tacview flight, a glTF scene,\n"                       \
    "a SuperTuxKart replay"
