#include "import/stk/folders.h"

#include <string.h>

#include "io/read.h"

#define ABOVE "/.."

// A folder that is only guessed at may be the user's home, so just the game's part of it counts.
// Nor are links in it followed, since they may have come with the replay.
static void add_game_places(PathSet *places, const char *base, const char *inside) {
    static const char *const parts[] = {"tracks", "karts", "library", "textures", "models"};
    char *above = rt_format("%s" ABOVE, base), *real = realpath(above, NULL);
    for (size_t i = 0; real && i < COUNT_OF(parts); i++)
        PUSH(*places, rt_format("%s%s/%s", real[1] ? real : "", inside, parts[i]));
    free(real);
    free(above);
}

static void consider(StkFolders *folders, const char *base, const char *rest) {
    bool is_guess = strcmp(rest, ABOVE) == 0;
    static const char *const inside[] = {"", "/data", "/addons"};
    for (size_t i = 0; base && *base && i < COUNT_OF(inside); i++) {
        char *path = rt_format("%s%s%s", base, rest, inside[i]);
        bool wanted = os_is_folder(path);
        if (wanted && is_guess)
            add_game_places(&folders->places, base, inside[i]);
        else if (wanted)
            path_set_add(&folders->places, path);
        EACH (known, folders->roots)
            wanted = wanted && !os_is_same_file(*known, path);
        if (wanted)
            PUSH(folders->roots, path);
        else
            free(path);
    }
}

bool stk_folders_find(StkFolders *folders, const char *const *given, const char *replay_path,
                      Report *report) {
    static const char *const in_home[] = {
        "/.local/share/supertuxkart",
        "/.var/app/net.supertuxkart.SuperTuxKart/data/supertuxkart",
        "/snap/supertuxkart/current/.local/share/supertuxkart",
    };
    static const char *const prefixes[] = {
        "/usr/share/games",
        "/usr/share",
        "/usr/local/share",
        "/var/lib/flatpak/app/net.supertuxkart.SuperTuxKart/current/active/files/share",
    };
    path_set_add_folder_of(&folders->places, replay_path);
    for (; given && *given; given++) {
        if (!os_is_folder(*given))
            return rt_fail(report, "--stk-data: %s is not a folder", *given);
        consider(folders, *given, "");
    }
    consider(folders, getenv("SUPERTUXKART_DATADIR"), "");
    // The game keeps replays in a folder beside its data, or beside the user's add-ons.
    char *replay_folder = os_path_folder(replay_path);
    consider(folders, replay_folder, ABOVE);
    free(replay_folder);
    consider(folders, getenv("XDG_DATA_HOME"), "/supertuxkart");
    for (size_t i = 0; i < COUNT_OF(in_home); i++)
        consider(folders, getenv("HOME"), in_home[i]);
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        consider(folders, prefixes[i], "/supertuxkart");
    return true;
}

void stk_folders_free(StkFolders *folders) {
    EACH (folder, folders->roots)
        free(*folder);
    free(folders->roots.items);
    path_set_free(&folders->places);
}

char *stk_locate_in(const char *folder, const char *name) {
    if (!*name || strchr(name, '/') || strcmp(name, "..") == 0)
        return NULL;
    char *path = rt_format("%s/%s", folder, name);
    if (os_is_file(path) || os_is_folder(path))
        return path;
    free(path);
    return NULL;
}

char *stk_locate(const StkFolders *folders, const char *inside, const char *name) {
    static const char prefix[] = "addon_"; // replays put this before an add-on's folder name
    bool is_addon = strncmp(name, prefix, strlen(prefix)) == 0;
    char *path = NULL;
    for (size_t i = 0; !path && i < folders->roots.count; i++) {
        char *folder = rt_format("%s/%s", folders->roots.items[i], inside);
        path = stk_locate_in(folder, name);
        if (!path && is_addon)
            path = stk_locate_in(folder, name + strlen(prefix));
        free(folder);
    }
    return path;
}
