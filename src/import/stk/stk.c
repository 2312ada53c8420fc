// A SuperTuxKart race, with the track and karts from the user's installation.
#include "import/stk/stk.h"

#include <string.h>
#include <strings.h>

#include "import/importer.h"
#include "io/read.h"

bool stk_recognise(const char *start, size_t size) {
    (void)size;
    start = rt_skip_bom(start);
    return strncasecmp(start + strspn(start, " \t\r\n"), "version:", 8) == 0;
}

// The game records no shake, so this one is Retake's: slow and slight enough for a chase camera.
static void describe_race(Bytes *header, const char *level, const char *subject) {
    rt_properties_put_text(header, "level", level);
    rt_properties_put_text(header, "subject", subject);
    rt_properties_put_text(header, "credit", "SuperTuxKart and its artists (GPL and CC BY-SA)");
    rt_properties_put_number(header, "tick_rate", 120);
    rt_properties_put_number(header, "shake.decay", 1.1);
    rt_properties_put_number(header, "shake.frequency", 9);
    rt_properties_put_vector(header, "shake.max_angle", (Vec3){2.5, 3, 4});
}

static bool add_race(const ImportSource *source, const StkRace *race, const StkFolders *folders,
                     TakeBuilder *draft, Report *report) {
    char *level = rt_format("%s.glb", race->track);
    bool added = source->loaded_level || stk_add_track(draft, folders, race, level, report);
    bool is_night = added && stk_is_night(folders, race, report);
    for (size_t i = 0; added && i < race->karts.count; i++) {
        // Each kart is a recording of its own, with the same names for its camera and inputs.
        TakeBuilder ghost = take_builder_create();
        TakeBuilder *own = i == 0 ? draft : &ghost;
        int entity = stk_add_kart(own, folders, &race->karts.items[i], is_night, report);
        stk_add_driving(own, &race->karts.items[i], entity);
        if (i == 0)
            describe_race(take_builder_props(draft, HEADER_ITEM), level,
                          draft->items.items[entity].name);
        else
            added = take_builder_add_ghost(draft, &ghost, report);
        take_builder_free(&ghost);
    }
    free(level);
    return added;
}

bool stk_import(const ImportSource *source, TakeBuilder *draft, Report *report) {
    StkRace race;
    StkFolders folders = {0};
    bool imported =
        stk_race_read(source->path, &race, report) &&
        stk_folders_find(&folders, source->options->stk_folders, source->path, report) &&
        (add_race(source, &race, &folders, draft, report) ||
         rt_fail_in(report, "%s", source->path));
    stk_race_free(&race);
    stk_folders_free(&folders);
    return imported;
}
