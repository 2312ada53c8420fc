#include "import/stk/folders.h"

#include <string.h>

#include "base/file.h"

static void consider(StkFolders *folders, const char *base, const char *rest) {
    static const char *const inside[] = {"", "/data", "/addons"};
    for (size_t i = 0; base && *base && i < COUNT_OF(inside); i++) {
        char *path = rt_format("%s%s%s", base, rest, inside[i]);
        bool wanted = rt_is_folder(path);
        EACH (known, *folders)
            wanted = wanted && !rt_same_file(*known, path);
        if (wanted)
            PUSH(*folders, path);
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
    for (; given && *given; given++) {
        if (!rt_is_folder(*given))
            return rt_fail(report, "--stk-data: %s is not a folder", *given);
        consider(folders, *given, "");
    }
    consider(folders, getenv("SUPERTUXKART_DATADIR"), "");
    // The game keeps replays in a folder beside its data, or beside the user's add-ons.
    char *replay_folder = rt_folder_of(replay_path);
    consider(folders, replay_folder, "/..");
    free(replay_folder);
    consider(folders, getenv("XDG_DATA_HOME"), "/supertuxkart");
    for (size_t i = 0; i < COUNT_OF(in_home); i++)
        consider(folders, getenv("HOME"), in_home[i]);
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        consider(folders, prefixes[i], "/supertuxkart");
    return true;
}

void stk_folders_free(StkFolders *folders) {
    EACH (folder, *folders)
        free(*folder);
    free(folders->items);
}

char *stk_locate_in(const char *folder, const char *name) {
    if (!*name || strchr(name, '/') || strcmp(name, "..") == 0)
        return NULL;
    char *path = rt_format("%s/%s", folder, name);
    if (rt_is_file(path) || rt_is_folder(path))
        return path;
    free(path);
    return NULL;
}

char *stk_locate(const StkFolders *folders, const char *inside, const char *name) {
    static const char prefix[] = "addon_"; // replays put this before an add-on's folder name
    bool is_addon = strncmp(name, prefix, strlen(prefix)) == 0;
    char *path = NULL;
    for (size_t i = 0; !path && i < folders->count; i++) {
        char *folder = rt_format("%s/%s", folders->items[i], inside);
        path = stk_locate_in(folder, name);
        if (!path && is_addon)
            path = stk_locate_in(folder, name + strlen(prefix));
        free(folder);
    }
    return path;
}
