// What the files that draw the inspector's rows share.
#pragma once

#include "editor/panels/panels.h"

enum { LABEL_WIDTH = 126, SUGGESTIONS_WIDTH = 29, BROWSE_BUTTON_WIDTH = 62 };

// One row of the inspector: a setting of the shot, or of an item in one of its lists.
typedef struct {
    SettingsTarget target;
    const Setting *setting;
    const Setting *list; // NULL unless the setting is an item's
    size_t list_index;
    json_t *value;    // the value in force, or NULL
    bool is_explicit; // the target sets it, and does not inherit it or use the default
} SettingRow;

// setting_controls.c

// Changes the setting to `value`, or removes it with NULL, and shows any failure.
void setting_row_adopt_value(SettingRow *row, json_t *value);

// The clip whose replay the row's names are in.
static inline const Clip *setting_row_clip(const SettingRow *row) {
    return row->target.clip ? row->target.clip : editor_clip(row->target.editor);
}

// setting_choosers.c

// How wide the button is that goes after the setting's field, with its gap; or 0 if it has none.
double setting_chooser_width(const Setting *setting);
// That button lists values that could be typed, or browses for a file.
void setting_chooser_draw(SettingRow *row);
// Writes what holds while the setting is left out.
void setting_row_format_hint(const SettingRow *row, char *text, size_t size);
