// What the dialogs share. Each function that draws a dialog begins it, and dialog_draw ends it.
#pragma once

#include "editor/panels/panels.h"

enum { FILE_DIALOG_WIDTH = 620 };

typedef enum { ANSWER_NONE, ANSWER_ACCEPT, ANSWER_OTHER, ANSWER_CANCEL } DialogAnswer;

// The labels of a dialog's buttons. A button that it lacks is NULL.
typedef struct {
    const char *accept, *other, *cancel;
} DialogButtons;

// Enter presses the accepting button, and Escape the cancelling one.
DialogAnswer dialog_draw_buttons(const DialogState *state, DialogButtons buttons);
void dialog_draw_error(const Editor *editor);

// Starts the browser beside the shot file, or else in the working folder.
void dialog_start_browser(DialogState *state, const Editor *editor, const char *name);
// Suggests the name of the shot or the replay, with `suffix` in place of its extension.
void dialog_suggest_name(DialogState *state, const Editor *editor, const char *suffix);
// The browser's path, with `default_extension` added if it has none. For free().
char *dialog_output_path(const DialogState *state, const char *default_extension);

// A file that a dialog is about to write.
typedef struct {
    const char *path;
    bool replaces_other_files; // whose names are made from the path
    DialogButtons buttons;
    bool was_double_clicked;   // which accepts it, as the button does
    const char *document_path; // a file that may be replaced without a warning; or NULL
} OutputChoice;

// Draws the buttons, and returns the one by which to write now, or ANSWER_NONE. Replacing a file
// takes a second press.
DialogAnswer dialog_confirm_output(DialogState *state, Editor *editor, OutputChoice choice);

// export_dialog.c
void export_dialog_prepare(DialogState *state, const Editor *editor);
void export_dialog_draw(DialogState *state, Editor *editor);
