// Finds a game's folders, and indexes the archives in them by the game's rules of precedence.
#include "import/quake3/game_files.h"

#include <glib.h>
#include <string.h>

#include "base/names.h"
#include "base/sort.h"
#include "import/game_folders.h"
#include "import/zip_archive.h"
#include "io/read.h"
#include "os/data_folders.h"
#include "os/environment.h"

enum { MAX_FILE_MIB = 128 };
// A collector of maps has more archives than a process may keep open.
enum { MAX_OPEN_ARCHIVES = 32 };

typedef struct {
    char *path;
    ZipArchive *zip; // NULL while it is closed
} Pk3Archive;

typedef struct {
    char *name; // normalised
    size_t archive, entry;
} Pk3Entry;

struct QuakeFiles {
    StringList roots; // folders that may hold the games' and the mods' folders, strongest first
    StringList archive_folders; // of the game that is open, strongest first
    bool is_openarena;
    ARRAY(Pk3Archive) archives;
    size_t open_count;
    ARRAY(Pk3Entry) entries; // only the strongest of each name
    NameMap entry_indices;
    Report *report;
};

char *quake_normalise_name(const char *name) {
    char *result = rt_copy_text(name + strspn(name, "/\\"));
    for (char *at = result; *at; at++)
        *at = (char)(*at == '\\' ? '/' : g_ascii_tolower(*at));
    return result;
}

// ---- Archives

static void close_archives(QuakeFiles *files) {
    EACH (archive, files->archives) {
        zip_archive_destroy(archive->zip);
        archive->zip = NULL;
    }
    files->open_count = 0;
}

// NULL, after a warning, if it cannot be read.
static ZipArchive *open_archive(QuakeFiles *files, size_t index) {
    Pk3Archive *archive = &files->archives.items[index];
    if (archive->zip)
        return archive->zip;
    if (files->open_count == MAX_OPEN_ARCHIVES)
        close_archives(files);
    FILE *stream = io_open_input(archive->path, files->report);
    archive->zip =
        stream ? zip_archive_adopt_stream(stream, io_file_size(archive->path), files->report)
               : NULL;
    if (archive->zip)
        files->open_count++;
    else
        rt_warn(files->report, "%s is left out: %s", archive->path, files->report->message);
    return archive->zip;
}

static void adopt_archive(QuakeFiles *files, char *path) {
    const size_t index = files->archives.count;
    PUSH(files->archives, (Pk3Archive){0});
    files->archives.items[index].path = path;
    const ZipArchive *zip = open_archive(files, index);
    for (size_t entry = 0; zip && entry < zip_archive_entry_count(zip); entry++) {
        const char *stored_name = zip_archive_entry_name(zip, entry);
        if (!stored_name || quake_files_contain(files, stored_name))
            continue;
        char *name = quake_normalise_name(stored_name);
        rt_name_map_set(&files->entry_indices, name, (int)files->entries.count);
        PUSH(files->entries, (Pk3Entry){.name = name, .archive = index, .entry = entry});
    }
}

// The game compares names in upper case, which puts "_" after the letters.
static int compare_last_first(const void *first, const void *second) {
    const char *a = *(char *const *)first, *b = *(char *const *)second;
    while (*a && g_ascii_toupper(*a) == g_ascii_toupper(*b)) {
        a++;
        b++;
    }
    return g_ascii_toupper(*b) - g_ascii_toupper(*a);
}

static bool list_has_file(const StringList *paths, const char *path) {
    EACH (other, *paths) {
        if (os_is_same_file(*other, path))
            return true;
    }
    return false;
}

static void add_archives_in(QuakeFiles *files, const char *folder) {
    if (list_has_file(&files->archive_folders, folder))
        return;
    const size_t earlier_count = files->archives.count;
    StringList names = os_folder_list(folder);
    stable_sort(names.items, names.count, sizeof *names.items, compare_last_first);
    EACH (name, names) {
        if (**name != '.' && os_path_has_extension(*name, ".pk3"))
            adopt_archive(files, os_path_join(folder, *name));
    }
    string_list_free(&names);
    if (files->archives.count > earlier_count)
        PUSH(files->archive_folders, rt_copy_text(folder));
}

static void add_game_folder(QuakeFiles *files, const char *name) {
    if (!os_path_is_plain_name(name))
        return;
    EACH (root, files->roots) {
        StringList entries = os_folder_list(*root);
        EACH (entry, entries) {
            char *folder = os_path_join(*root, *entry);
            if (g_ascii_strcasecmp(*entry, name) == 0)
                add_archives_in(files, folder);
            free(folder);
        }
        string_list_free(&entries);
    }
}

static void forget_archives(QuakeFiles *files) {
    close_archives(files);
    EACH (archive, files->archives)
        free(archive->path);
    EACH (entry, files->entries)
        free(entry->name);
    files->archives.count = 0;
    files->entries.count = 0;
    rt_name_map_free(&files->entry_indices);
    string_list_free(&files->archive_folders);
}

// Having the map counts for more than having the game's own art.
enum { MAP_SCORE = 2, ART_SCORE = 1, BEST_GAME_SCORE = MAP_SCORE + ART_SCORE };

// Returns the game's score. A user's folder may hold archives itself, such as a map that came with
// the demo.
static int index_game(QuakeFiles *files, const QuakeFileSearch *search, bool is_openarena) {
    forget_archives(files);
    files->is_openarena = is_openarena;
    for (const char *const *folder = search->user_folders; folder && *folder; folder++)
        add_archives_in(files, *folder);
    if (!g_str_has_prefix(search->mod, "base"))
        add_game_folder(files, search->mod);
    add_game_folder(files, is_openarena ? "baseoa" : "baseq3");
    return MAP_SCORE * quake_files_contain(files, search->map_path) +
           ART_SCORE * quake_files_contain(files, "models/players/sarge/lower.md3");
}

// ---- The search

static void add_usual_roots(QuakeFiles *files) {
    static const char *const home_folders[] = {".openarena", ".q3a", ".local/share/Quake3"};
    static const char *const programs[][2] = {{"openarena", "ws.openarena.OpenArena"},
                                              {"quake3", "org.ioquake3.ioquake3"},
                                              {"Quake 3", NULL},
                                              {"Quake III", NULL},
                                              {"ioquake3", NULL}};
    const char *home = os_home_folder();
    for (size_t i = 0; home && *home && i < COUNT_OF(home_folders); i++)
        PUSH(files->roots, os_path_join(home, home_folders[i]));
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        StringList folders = os_program_data_folders(
            programs[i][0], programs[i][1] ? programs[i][1] : programs[i][0]);
        EACH (folder, folders) {
            if (os_is_folder(*folder))
                PUSH(files->roots, rt_copy_text(*folder));
        }
        string_list_free(&folders);
    }
}

// The game keeps a demo in ROOT/MOD/demos.
static void add_root_above_demo(QuakeFiles *files, const char *demo_path) {
    char *path = os_path_normalize(demo_path);
    char *folder = os_path_folder(path);
    char *root = os_path_join(folder, "../..");
    if (g_ascii_strcasecmp(os_path_base_name(folder), "demos") == 0)
        PUSH(files->roots, os_path_normalize(root));
    free(root);
    free(folder);
    free(path);
}

static void warn_of_unused_folders(const QuakeFiles *files, const QuakeFileSearch *search) {
    for (const char *const *folder = search->user_folders; folder && *folder; folder++) {
        bool is_used = false;
        EACH (used, files->archive_folders) {
            char *parent = os_path_join(*used, "..");
            is_used |= os_is_same_file(*used, *folder) || os_is_same_file(parent, *folder);
            free(parent);
        }
        if (!is_used && quake_files_contain(files, search->map_path))
            rt_warn(files->report, "%s: %s has no .pk3 file for this demo, in itself or in %s",
                    game_folder_option(GAME_QUAKE3), *folder,
                    files->is_openarena ? "baseoa" : "baseq3");
    }
}

QuakeFiles *quake_files_open(const QuakeFileSearch *search, Report *report) {
    QuakeFiles *files = rt_alloc(1, sizeof *files);
    files->report = report;
    for (const char *const *folder = search->user_folders; folder && *folder; folder++) {
        if (!os_is_folder(*folder)) {
            rt_fail(report, "%s: %s is not a folder", game_folder_option(GAME_QUAKE3), *folder);
            quake_files_destroy(files);
            return NULL;
        }
        PUSH(files->roots, rt_copy_text(*folder));
    }
    add_root_above_demo(files, search->demo_path);
    add_usual_roots(files);
    const int preferred_score = index_game(files, search, search->prefers_openarena);
    if (preferred_score < BEST_GAME_SCORE &&
        index_game(files, search, !search->prefers_openarena) <= preferred_score)
        index_game(files, search, search->prefers_openarena);
    warn_of_unused_folders(files, search);
    return files;
}

void quake_files_destroy(QuakeFiles *files) {
    if (!files)
        return;
    forget_archives(files);
    free(files->archives.items);
    free(files->entries.items);
    string_list_free(&files->roots);
    free(files);
}

bool quake_files_are_empty(const QuakeFiles *files) {
    return files->entries.count == 0;
}

bool quake_files_are_openarena(const QuakeFiles *files) {
    return files->is_openarena;
}

char *quake_files_describe_search(const QuakeFiles *files) {
    GString *text = g_string_new("");
    EACH (root, files->roots)
        g_string_append_printf(text, "%s%s", text->len ? ", " : "", *root);
    char *result = rt_copy_text(text->len ? text->str : "no folder, since no game is installed");
    g_string_free(text, TRUE);
    return result;
}

// ---- Files

static const Pk3Entry *find_entry(const QuakeFiles *files, const char *name) {
    char *key = quake_normalise_name(name);
    const int index = rt_name_map_find(&files->entry_indices, key);
    free(key);
    return index < 0 ? NULL : &files->entries.items[index];
}

bool quake_files_contain(const QuakeFiles *files, const char *name) {
    return find_entry(files, name) != NULL;
}

bool quake_files_read(QuakeFiles *files, const char *name, Bytes *content) {
    const Pk3Entry *entry = find_entry(files, name);
    const ZipArchive *zip = entry ? open_archive(files, entry->archive) : NULL;
    if (!zip)
        return false;
    if (zip_archive_read_entry(zip, entry->entry, MAX_FILE_MIB, content, files->report))
        return true;
    rt_warn(files->report, "%s in %s: %s", name, files->archives.items[entry->archive].path,
            files->report->message);
    return false;
}

StringList quake_files_list(const QuakeFiles *files, const char *prefix, const char *suffix) {
    StringList names = {0};
    EACH (entry, files->entries) {
        if (g_str_has_prefix(entry->name, prefix) && g_str_has_suffix(entry->name, suffix))
            PUSH(names, rt_copy_text(entry->name));
    }
    return names;
}
