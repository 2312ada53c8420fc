// The data folders of the XDG specification, of distributions' packages, of Flatpak, Snap and
// Steam.
#include "os/data_folders.h"

#include "os/environment.h"
#include "os/game_search.h"
#include "os/path.h"

StringList os_program_data_folders(const char *name, const char *application_id) {
    StringList folders = {0};
    const char *data_home = os_environment_get("XDG_DATA_HOME");
    if (data_home && *data_home)
        PUSH(folders, rt_format("%s/%s", data_home, name));
    const char *home = os_home_folder();
    if (home && *home) {
        PUSH(folders, rt_format("%s/.local/share/%s", home, name));
        PUSH(folders, rt_format("%s/.var/app/%s/data/%s", home, application_id, name));
        PUSH(folders, rt_format("%s/snap/%s/current/.local/share/%s", home, name, name));
        char *steam_folder = os_path_join(home, ".steam/steam");
        game_search_in_steam(&folders, steam_folder, name);
        free(steam_folder);
    }
    PUSH(folders, rt_format("/usr/share/games/%s", name));
    PUSH(folders, rt_format("/usr/share/%s", name));
    PUSH(folders, rt_format("/usr/local/share/%s", name));
    PUSH(folders,
         rt_format("/var/lib/flatpak/app/%s/current/active/files/share/%s", application_id, name));
    return folders;
}
