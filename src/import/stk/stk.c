// Imports a SuperTuxKart race, with the track and the karts from the user's installation.
#include "import/stk/stk.h"

#include <glib.h>
#include <string.h>

#include "base/encoding.h"
#include "import/importer.h"
#include "os/path.h"

bool stk_recognise(const char *start, size_t size) {
    static const char first_key[] = "version:";
    (void)size;
    const char *text = rt_skip_bom(start);
    text += strspn(text, " \t\r\n");
    return g_ascii_strncasecmp(text, first_key, strlen(first_key)) == 0;
}

// The game records no shake, so this one is Retake's: slow and slight enough for a chase camera.
static void write_header(Bytes *header, const char *level_name, const char *subject_name) {
    rt_properties_put_text(header, "level", level_name);
    rt_properties_put_text(header, "subject", subject_name);
    rt_properties_put_text(header, "credit", "SuperTuxKart and its artists (GPL and CC BY-SA)");
    rt_properties_put_number(header, "tick_rate", 120);
    rt_properties_put_number(header, "shake.decay", 1.1);
    rt_properties_put_number(header, "shake.frequency", 9);
    rt_properties_put_vector(header, "shake.max_angle", (Vec3){2.5, 3, 4});
}

// Each kart after the first is a recording of its own, with the same names for its camera and its
// inputs, and is merged in as a ghost.
static bool add_ghost_kart(TakeBuilder *take, const StkKart *kart, const KartOptions *options) {
    TakeBuilder ghost;
    take_builder_init(&ghost);
    int entity = stk_add_kart(&ghost, kart, options);
    stk_add_inputs_and_events(&ghost, kart, entity, options);
    bool ok = take_builder_add_ghost(take, &ghost, options->report);
    take_builder_free(&ghost);
    return ok;
}

static bool add_karts(TakeBuilder *take, const StkRace *race, const char *level_name,
                      const KartOptions *options) {
    const StkKart *first_kart = &race->karts.items[0];
    int entity = stk_add_kart(take, first_kart, options);
    stk_add_inputs_and_events(take, first_kart, entity, options);
    write_header(take_builder_props(take, HEADER_ITEM), level_name, take->items.items[entity].name);
    for (size_t i = 1; i < race->karts.count; i++) {
        if (!add_ghost_kart(take, &race->karts.items[i], options))
            return false;
    }
    return true;
}

static bool add_race(TakeBuilder *take, const ImportSource *source, const StkRace *race,
                     Report *report) {
    StkFolders folders;
    const char *const *user_folders = source->options->game_folders.by_game[GAME_SUPERTUXKART];
    if (!stk_folders_find(&folders, user_folders, source->path, report))
        return false;
    char *level_name = rt_format("%s.glb", race->track_name);
    // A ghost needs no track of its own if an earlier source has brought one.
    bool has_track =
        source->loaded_level || stk_add_track(take, &folders, race, level_name, report);
    const KartOptions options = {.folders = &folders,
                                 .is_night =
                                     has_track && stk_track_is_at_night(&folders, race, report),
                                 .difficulty = race->difficulty,
                                 .models = source->options->mapping.models,
                                 .report = report};
    bool ok = has_track && add_karts(take, race, level_name, &options);
    if (!ok)
        rt_fail_in(report, "%s", source->path);
    free(level_name);
    stk_folders_free(&folders);
    return ok;
}

bool stk_import(const ImportSource *source, TakeBuilder *take, Report *report) {
    StkRace race;
    if (!stk_race_read(source->path, &race, report))
        return false;
    bool ok = add_race(take, source, &race, report);
    stk_race_free(&race);
    return ok;
}

StringList import_game_model_names(const char *replay_path, const ImportOptions *options) {
    StkFolders folders;
    if (!os_path_has_extension(replay_path, ".replay") ||
        !stk_folders_find(&folders, options->game_folders.by_game[GAME_SUPERTUXKART], replay_path,
                          &(Report){0}))
        return (StringList){0};
    StringList names = stk_list_in_roots(&folders, "karts");
    stk_folders_free(&folders);
    return names;
}
