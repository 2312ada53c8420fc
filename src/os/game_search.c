// Searches folders of programs, and reads Steam's list of its libraries.
#include "os/game_search.h"

#include <glib.h>
#include <string.h>

#include "base/sort.h"
#include "os/file.h"
#include "os/path.h"

static int compare_highest_first(const void *first, const void *second) {
    return os_path_compare_naturally(*(char *const *)second, *(char *const *)first);
}

void game_search_in_folder(StringList *folders, const char *parent, const char *name) {
    StringList entries = os_folder_list(parent);
    stable_sort(entries.items, entries.count, sizeof *entries.items, compare_highest_first);
    EACH (entry, entries) {
        if (g_ascii_strncasecmp(*entry, name, strlen(name)) == 0)
            PUSH(*folders, os_path_join(parent, *entry));
    }
    string_list_free(&entries);
}

static void search_library(StringList *folders, const char *library, const char *name) {
    char *games_folder = os_path_join(library, "steamapps/common");
    game_search_in_folder(folders, games_folder, name);
    free(games_folder);
}

// The list has a line such as "path" "D:\\Games" for each library, the first one included.
void game_search_in_steam(StringList *folders, const char *steam_folder, const char *name) {
    char *list_path = os_path_join(steam_folder, "steamapps/libraryfolders.vdf");
    char *list = os_file_read_text(list_path);
    GRegex *pattern = g_regex_new("\"path\"\\s+\"((?:[^\"\\\\]|\\\\.)+)\"", G_REGEX_RAW, 0, NULL);
    GMatchInfo *match;
    g_regex_match(pattern, list ? list : "", 0, &match);
    if (!g_match_info_matches(match))
        search_library(folders, steam_folder, name);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        char *escaped = g_match_info_fetch(match, 1);
        char *library = g_strcompress(escaped);
        search_library(folders, library, name);
        g_free(library);
        g_free(escaped);
    }
    g_match_info_free(match);
    g_regex_unref(pattern);
    free(list);
    free(list_path);
}
