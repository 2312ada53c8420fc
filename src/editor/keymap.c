// Looks shortcuts up, and reads and writes the user's file of them.
#include "editor/keymap.h"

#include "base/text.h"
#include "editor/actions.h"
#include "io/json_file.h"
#include "io/output.h"
#include "os/environment.h"
#include "os/file.h"
#include "os/path.h"

static char *create_file_path(void) {
    return os_path_join(os_settings_folder(), "retake/keys.json");
}

void keymap_load(Keymap *keymap, Report *report) {
    char *path = create_file_path();
    keymap_free(keymap);
    if (os_is_file(path)) {
        keymap->bindings = json_file_load(path, report);
        keymap->is_file_unreadable = !keymap->bindings;
        if (!keymap->bindings)
            rt_warn(report, "%s; the default keys are used", report->message);
    }
    free(path);
}

void keymap_free(Keymap *keymap) {
    json_decref(keymap->bindings);
    *keymap = (Keymap){0};
}

// NULL unless the user has rebound the action.
static const char *bound_shortcut(const Keymap *keymap, ActionId id) {
    return json_string_value(json_object_get(keymap->bindings, action_table[id].label));
}

static bool find_binding(const Keymap *keymap, const char *shortcut, ActionId *id) {
    for (*id = 0; *id < ACTION_COUNT; (*id)++) {
        if (*shortcut && g_strcmp0(bound_shortcut(keymap, *id), shortcut) == 0)
            return true;
    }
    return false;
}

bool keymap_find(const Keymap *keymap, const char *shortcut, ActionId *id) {
    if (find_binding(keymap, shortcut, id))
        return true;
    for (*id = 0; *id < ACTION_COUNT; (*id)++) {
        for (size_t i = 0; i < MAX_ACTION_SHORTCUTS; i++) {
            if (g_strcmp0(action_table[*id].shortcuts[i], shortcut) == 0)
                return !bound_shortcut(keymap, *id);
        }
    }
    return false;
}

const char *keymap_shortcut(const Keymap *keymap, ActionId id) {
    if (bound_shortcut(keymap, id))
        return bound_shortcut(keymap, id);
    const char *const *shortcuts = action_table[id].shortcuts;
    for (size_t i = 0; i < MAX_ACTION_SHORTCUTS && shortcuts[i]; i++) {
        ActionId other_id;
        if (!find_binding(keymap, shortcuts[i], &other_id))
            return shortcuts[i];
    }
    return "";
}

char *keymap_expand(const Keymap *keymap, const char *text) {
    GString *expanded = g_string_new(text);
    for (ActionId id = 0; id < ACTION_COUNT; id++) {
        const char *shortcut = keymap_shortcut(keymap, id);
        char *placeholder = rt_format("{%s}", action_table[id].label);
        g_string_replace(expanded, placeholder, *shortcut ? shortcut : action_table[id].label, 0);
        free(placeholder);
    }
    return rt_adopt_string(expanded);
}

static bool write_file(Keymap *keymap, Report *report) {
    char *path = create_file_path(), *folder = os_path_folder(path);
    os_folder_create_private(folder); // or else opening fails, and says why
    OutputFile output;
    bool is_written = output_open(&output, path, report);
    if (is_written) {
        output.keeps_backup = keymap->is_file_unreadable;
        rt_json_write(output.stream, keymap->bindings);
        is_written = output_close(&output, true, report);
    }
    keymap->is_file_unreadable &= !is_written;
    free(folder);
    free(path);
    return is_written;
}

bool keymap_bind(Keymap *keymap, ActionId id, const char *shortcut, Report *report) {
    if (!keymap->bindings)
        keymap->bindings = json_object();
    ActionId other_id;
    if (find_binding(keymap, shortcut, &other_id))
        json_object_set_new(keymap->bindings, action_table[other_id].label, json_string(""));
    json_object_set_new(keymap->bindings, action_table[id].label, json_string(shortcut));
    return write_file(keymap, report);
}

bool keymap_reset(Keymap *keymap, Report *report) {
    json_decref(keymap->bindings);
    keymap->bindings = json_object();
    return write_file(keymap, report);
}
