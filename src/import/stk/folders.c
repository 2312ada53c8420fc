// Searches for SuperTuxKart's data in the order that docs/supertuxkart.md gives.
#include "import/stk/folders.h"

#include <string.h>

#include "base/sort.h"
#include "import/game_folders.h"
#include "os/data_folders.h"
#include "os/environment.h"
#include "os/file.h"
#include "os/path.h"

typedef enum {
    FOLDER_TRUSTED, // the user named it, or the game installs itself there
    FOLDER_GUESSED  // it is merely near the replay
} FolderTrust;

// A NULL `subfolder` gives a copy of `folder`.
static char *join_optional(const char *folder, const char *subfolder) {
    return subfolder ? os_path_join(folder, subfolder) : rt_copy_text(folder);
}

// A guessed folder may be the user's home, so only the game's own subfolders of it are allowed.
// Links below it are not followed, since they may have come with the replay.
static void allow_game_subfolders(PathSet *allowed_paths, const char *folder,
                                  const char *subfolder) {
    static const char *const names[] = {"tracks", "karts", "library", "textures", "models", "gfx"};
    char *real_folder = os_path_real(folder);
    if (!real_folder)
        return;
    char *root = join_optional(real_folder, subfolder);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        PUSH(*allowed_paths, os_path_join(root, names[i]));
    free(root);
    free(real_folder);
}

static void add_root_once(StkFolders *folders, const char *path) {
    EACH (root, folders->roots) {
        if (os_is_same_file(*root, path))
            return;
    }
    PUSH(folders->roots, rt_copy_text(path));
}

// Adds whichever exist of the folder itself, its "data" and its "addons". The game's zip for
// Windows has the data a level deeper.
static void add_roots(StkFolders *folders, const char *folder, FolderTrust trust) {
    static const char *const subfolders[] = {NULL, "data", "addons", "stk-code/data"};
    for (size_t i = 0; i < COUNT_OF(subfolders); i++) {
        char *path = join_optional(folder, subfolders[i]);
        if (os_is_folder(path)) {
            if (trust == FOLDER_TRUSTED)
                path_set_add(&folders->allowed_paths, path);
            else
                allow_game_subfolders(&folders->allowed_paths, folder, subfolders[i]);
            add_root_once(folders, path);
        }
        free(path);
    }
}

// The game keeps replays in a folder that is beside its tracks, or beside the user's add-ons.
static void add_roots_near_replay(StkFolders *folders, const char *replay_path) {
    char *replay_folder = os_path_folder(replay_path);
    char *parent_folder = os_path_join(replay_folder, "..");
    add_roots(folders, parent_folder, FOLDER_GUESSED);
    free(parent_folder);
    free(replay_folder);
}

bool stk_folders_find(StkFolders *folders, const char *const *user_folders, const char *replay_path,
                      Report *report) {
    *folders = (StkFolders){0};
    path_set_add_folder_of(&folders->allowed_paths, replay_path);
    for (size_t i = 0; user_folders && user_folders[i]; i++) {
        if (!os_is_folder(user_folders[i])) {
            stk_folders_free(folders);
            return rt_fail(report, "%s: %s is not a folder", game_folder_option(GAME_SUPERTUXKART),
                           user_folders[i]);
        }
        add_roots(folders, user_folders[i], FOLDER_TRUSTED);
    }
    const char *data_folder = os_environment_get("SUPERTUXKART_DATADIR");
    if (data_folder && *data_folder)
        add_roots(folders, data_folder, FOLDER_TRUSTED);
    add_roots_near_replay(folders, replay_path);
    StringList usual_folders =
        os_program_data_folders("supertuxkart", "net.supertuxkart.SuperTuxKart");
    EACH (folder, usual_folders)
        add_roots(folders, *folder, FOLDER_TRUSTED);
    string_list_free(&usual_folders);
    return true;
}

void stk_folders_free(StkFolders *folders) {
    string_list_free(&folders->roots);
    path_set_free(&folders->allowed_paths);
}

char *stk_find_in_folder(const char *folder, const char *name) {
    if (!os_path_is_plain_name(name))
        return NULL;
    char *path = os_path_join(folder, name);
    if (os_is_file(path) || os_is_folder(path))
        return path;
    free(path);
    return NULL;
}

char *stk_find_in_roots(const StkFolders *folders, const char *subfolder, const char *name) {
    static const char addon_prefix[] = "addon_"; // replays put this before an add-on's folder name
    bool is_addon = strncmp(name, addon_prefix, strlen(addon_prefix)) == 0;
    EACH (root, folders->roots) {
        char *folder = os_path_join(*root, subfolder);
        char *path = stk_find_in_folder(folder, name);
        if (!path && is_addon)
            path = stk_find_in_folder(folder, name + strlen(addon_prefix));
        free(folder);
        if (path)
            return path;
    }
    return NULL;
}

static int compare_names(const void *first, const void *second) {
    return strcmp(*(char *const *)first, *(char *const *)second);
}

StringList stk_list_in_roots(const StkFolders *folders, const char *subfolder) {
    StringList found = {0};
    EACH (root, folders->roots) {
        char *folder = os_path_join(*root, subfolder);
        StringList names = os_folder_list(folder);
        EACH (name, names) {
            char *path = os_path_join(folder, *name);
            if (os_is_folder(path))
                PUSH(found, rt_copy_text(*name));
            free(path);
        }
        string_list_free(&names);
        free(folder);
    }
    stable_sort(found.items, found.count, sizeof *found.items, compare_names);
    return found;
}
