// The editor without its window, for tests.
#pragma once

#include "editor/actions.h"
#include "views.h"

// Writes "a.jsonl": for ten seconds the hero runs along +Z at 2 m/s, past a boss at (3, 0, 10)
// who is hit at 4 s and at 7 s.
void write_duel_log(void);
// Opens a replay or a shot, as the Open dialog does. Unsaved work is kept in the working folder.
void open_editor(Editor *editor, const char *path);
// Keys are named as in the table of actions, with spaces between.
void press_keys(Editor *editor, const char *keys);

// The shot's value at a path such as "clips" must be this JSON, with ' for ". "null" is no value.
#define CHECK_SHOT(editor, path, expected) check_shot(editor, path, expected, __LINE__)
void check_shot(const Editor *editor, const char *path, const char *expected, int line);
