// The editor without its window, for tests.
#pragma once

#include "editor/actions.h"
#include "views.h"

// Writes "a.jsonl": for ten seconds the hero runs along +Z at 2 m/s, past a boss at (3, 0, 10)
// who is hit at 4 s and at 7 s.
void write_duel_log(void);
// Opens a replay or a shot, as the Open dialog does. Autosaves go to the working folder.
void open_editor(Editor *editor, const char *path);
// Runs the action of each shortcut. They are spelt as in the table of actions, with spaces between.
void press_keys(Editor *editor, const char *shortcuts);

// The shot's value at a key such as "clips" must be this JSON, written with ' for ". If the key
// must be absent, expect "null".
#define CHECK_SHOT(editor, key, expected) check_shot(editor, key, expected, __LINE__)
void check_shot(const Editor *editor, const char *key, const char *expected, int line);
