// Choosing a file: a folder's list, and a name that can be typed, with or without a folder.
#include <dirent.h>
#include <string.h>
#include <strings.h>

#include "base/word_list.h"
#include "editor/panels/panels.h"
#include "io/read.h"

static bool is_folder_name(const char *name) {
    return name[strlen(name) - 1] == '/';
}

static int folders_first(const void *first, const void *second) {
    const char *a = *(char *const *)first, *b = *(char *const *)second;
    return is_folder_name(a) != is_folder_name(b) ? is_folder_name(b) - is_folder_name(a)
                                                  : strcasecmp(a, b);
}

static char *path_in(const Browser *browser, const char *name) {
    const char *home = getenv("HOME");
    if (home && name[0] == '~' && (!name[1] || name[1] == '/'))
        return rt_format("%s%s", home, name + 1);
    return *name == '/' ? rt_copy_text(name)
                        : rt_format("%s%s%s", browser->folder, browser->folder[1] ? "/" : "", name);
}

static void list_folder(Browser *browser, const char *path) {
    char *real = realpath(path, NULL);
    free(browser->folder);
    browser->folder = real ? real : rt_copy_text("/");
    string_list_free(&browser->entries);
    DIR *folder = opendir(browser->folder);
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        char *whole = rt_format("%s/%s", browser->folder, entry->d_name);
        if (entry->d_name[0] != '.')
            PUSH(browser->entries,
                 rt_format("%s%s", entry->d_name, os_is_folder(whole) ? "/" : ""));
        free(whole);
    }
    if (folder)
        closedir(folder);
    PUSH(browser->entries, rt_copy_text("../"));
    qsort(browser->entries.items, browser->entries.count, sizeof(char *), folders_first);
    browser->is_new = true;
}

void browser_start(Browser *browser, const char *path) {
    char *folder = os_path_folder(path);
    snprintf(browser->name, sizeof browser->name, "%s", os_path_base_name(path));
    list_folder(browser, folder);
    free(folder);
}

char *browser_path(const Browser *browser) {
    return path_in(browser, browser->name);
}

static bool enter(Browser *browser, const char *name) {
    char *path = path_in(browser, name);
    bool is_folder = os_is_folder(path);
    if (is_folder)
        list_folder(browser, path);
    free(path);
    return is_folder;
}

bool browser_enter(Browser *browser) {
    bool entered = enter(browser, browser->name);
    if (entered)
        *browser->name = '\0';
    return entered;
}

bool browser_draw(Browser *browser, const char *extensions, double height) {
    bool takes_focus = browser->is_new, is_chosen = false;
    browser->is_new = false;
    ui_paragraph(INK_DIM, browser->folder);
    ui_push(browser->folder);
    ui_list_begin(height);
    const char *entering = NULL;
    EACH (entry, browser->entries) {
        bool is_folder = is_folder_name(*entry);
        if ((extensions && !is_folder && rt_word_list_find(extensions, strrchr(*entry, '.')) < 0) ||
            !ui_choice(*entry, strcmp(*entry, browser->name) == 0))
            continue;
        if (is_folder)
            entering = *entry;
        else
            snprintf(browser->name, sizeof browser->name, "%s", *entry);
        is_chosen = !is_folder && ui_was_double_clicked();
    }
    ui_list_end();
    ui_pop();
    if (entering)
        enter(browser, entering);
    ui_next_width(-0.01);
    ui_text_live(browser->name, sizeof browser->name, "A name, or a path", takes_focus);
    browser->has_focus = ui_last_is_held();
    return is_chosen;
}

void browser_free(Browser *browser) {
    string_list_free(&browser->entries);
    free(browser->folder);
}
