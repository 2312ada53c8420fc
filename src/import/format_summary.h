// The kinds of replay that can be imported, in words for the program's help and the editor.
#pragma once

// The games whose own replays Retake reads, as one item in a list of formats.
#define IMPORT_GAME_REPLAYS "a SuperTuxKart replay or a Quake III demo"

// Completes the sentence "A REPLAY is ...". The line break suits that place in the help.
#define IMPORT_FORMAT_SUMMARY                                                                      \
    "a take, a log, a table of positions, a Tacview flight, a glTF scene,\n" IMPORT_GAME_REPLAYS
