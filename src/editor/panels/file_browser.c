// Choosing a file: the list of a folder, and a field in which a name or a path can be typed.
#include <glib.h>
#include <string.h>

#include "base/sort.h"
#include "editor/panels/panels.h"
#include "os/file.h"
#include "os/path.h"

static int compare_entries(const void *first, const void *second) {
    const FileBrowserEntry *a = first, *b = second;
    if (a->is_folder != b->is_folder)
        return a->is_folder ? -1 : 1;
    return g_ascii_strcasecmp(a->name, b->name);
}

static void clear_entries(FileBrowser *browser) {
    EACH (entry, browser->entries)
        free(entry->name);
    browser->entries.count = 0;
}

static void add_entry(FileBrowser *browser, const char *name, bool is_folder) {
    PUSH(browser->entries, (FileBrowserEntry){.name = rt_format("%s%s", name, is_folder ? "/" : ""),
                                              .is_folder = is_folder});
}

// There is nothing above a root, so there the other drives are listed instead.
static void add_parent_or_drives(FileBrowser *browser) {
    if (*os_path_base_name(browser->folder)) {
        add_entry(browser, "..", true);
        return;
    }
    StringList drives = os_drive_list();
    EACH (drive, drives)
        add_entry(browser, *drive, true);
    string_list_free(&drives);
}

// A folder that cannot be found gives the root. Hidden files are left out.
static void list_folder(FileBrowser *browser, const char *path) {
    char *real_path = os_path_real(path);
    free(browser->folder);
    browser->folder = real_path ? real_path : rt_copy_text(OS_PATH_ROOT);
    clear_entries(browser);
    add_parent_or_drives(browser);
    StringList names = os_folder_list(browser->folder);
    EACH (name, names) {
        char *entry_path = os_path_join(browser->folder, *name);
        if (!os_path_has_hidden_part(entry_path, os_path_base_name(entry_path)))
            add_entry(browser, *name, os_is_folder(entry_path));
        free(entry_path);
    }
    string_list_free(&names);
    stable_sort(browser->entries.items, browser->entries.count, sizeof *browser->entries.items,
                compare_entries);
    browser->should_focus_name = true;
}

static void set_typed_name(FileBrowser *browser, const char *name) {
    g_strlcpy(browser->typed_name, name, sizeof browser->typed_name);
}

void file_browser_start(FileBrowser *browser, const char *path) {
    set_typed_name(browser, os_path_base_name(path));
    char *folder = os_path_folder(path);
    list_folder(browser, folder);
    free(folder);
}

// Returns the path that a name stands for in the browser's folder, for free().
static char *resolve_name(const FileBrowser *browser, const char *name) {
    char *expanded_name = os_path_expand_home(name);
    if (os_path_is_absolute(expanded_name))
        return expanded_name;
    char *path = os_path_join(browser->folder, expanded_name);
    free(expanded_name);
    return path;
}

char *file_browser_path(const FileBrowser *browser) {
    return resolve_name(browser, browser->typed_name);
}

static bool enter_if_folder(FileBrowser *browser, const char *name) {
    char *path = resolve_name(browser, name);
    const bool is_folder = os_is_folder(path);
    if (is_folder)
        list_folder(browser, path);
    free(path);
    return is_folder;
}

bool file_browser_enter_typed_folder(FileBrowser *browser) {
    if (!enter_if_folder(browser, browser->typed_name))
        return false;
    set_typed_name(browser, "");
    return true;
}

// Returns the entry that was clicked, or NULL.
static const FileBrowserEntry *draw_entries(const FileBrowser *browser,
                                            const char *const *extensions, double height) {
    const FileBrowserEntry *clicked_entry = NULL;
    ui_push_id(browser->folder); // so that each folder's list starts at its top
    ui_list_begin(height);
    EACH (entry, browser->entries) {
        const bool is_listed =
            entry->is_folder || !extensions || has_any_extension(entry->name, extensions);
        if (is_listed && ui_selectable(entry->name, strcmp(entry->name, browser->typed_name) == 0))
            clicked_entry = entry;
    }
    ui_list_end();
    ui_pop_id();
    return clicked_entry;
}

bool file_browser_draw(FileBrowser *browser, const char *const *extensions, double list_height) {
    const bool takes_focus = browser->should_focus_name;
    browser->should_focus_name = false;
    ui_paragraph(UI_COLOR_DIM_TEXT, browser->folder);
    const FileBrowserEntry *clicked_entry = draw_entries(browser, extensions, list_height);
    const bool was_file_clicked = clicked_entry && !clicked_entry->is_folder;
    if (was_file_clicked)
        set_typed_name(browser, clicked_entry->name);
    else if (clicked_entry)
        enter_if_folder(browser, clicked_entry->name);
    ui_set_next_width(UI_FILL_WIDTH);
    ui_live_text_field(browser->typed_name, sizeof browser->typed_name, "A name, or a path",
                       takes_focus);
    browser->is_name_focused = ui_is_last_control_active();
    return was_file_clicked && ui_was_double_clicked();
}

void file_browser_free(FileBrowser *browser) {
    clear_entries(browser);
    free(browser->entries.items);
    free(browser->folder);
    *browser = (FileBrowser){0};
}
