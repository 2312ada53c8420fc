// Where installers and Steam put programs on Windows, and where those keep their users' data.
#include "os/common_windows.h"

#include "os/data_folders.h"
#include "os/environment.h"
#include "os/game_search.h"
#include "os/path.h"

static void add_steam_folders(StringList *folders, const char *name) {
    wchar_t wide[MAX_PATH];
    DWORD size = sizeof wide;
    if (RegGetValueW(HKEY_CURRENT_USER, L"Software\\Valve\\Steam", L"SteamPath", RRF_RT_REG_SZ,
                     NULL, wide, &size) != ERROR_SUCCESS)
        return;
    char *steam_folder = windows_utf8_text(wide);
    game_search_in_steam(folders, steam_folder, name);
    free(steam_folder);
}

StringList os_program_data_folders(const char *name, const char *application_id) {
    (void)application_id;
    static const struct {
        const char *variable, *subfolder;
    } places[] = {{"APPDATA", ""},
                  {"LOCALAPPDATA", ""},
                  {"LOCALAPPDATA", "Programs"},
                  {"ProgramFiles", ""},
                  {"ProgramFiles(x86)", ""}};
    StringList folders = {0};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *base = os_environment_get(places[i].variable);
        if (!base || !*base)
            continue;
        char *parent = os_path_join(base, places[i].subfolder);
        game_search_in_folder(&folders, parent, name);
        free(parent);
    }
    add_steam_folders(&folders, name);
    return folders;
}
