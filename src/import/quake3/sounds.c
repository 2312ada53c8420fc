// Adds the game's own sounds: those of events, of weapons that hum, and of the map's speakers.
#include "import/quake3/sounds.h"

#include <glib.h>

#include "import/quake3/character.h"
#include "import/quake3/item_table.h"
#include "import/quake3/tracks.h"
#include "take/sound_format.h"

// In the game, loudness falls linearly to nothing. Retake's falls with distance, and is nearest to
// that with these.
static const double FULL_GAIN_METRES = 6, SILENT_METRES = 1330 / QUAKE_UNITS_PER_METRE;
// The game plays a sound at half of its level.
static const double SOUND_GAIN_FACTOR = 0.5, SPEAKER_GAIN_FACTOR = 0.3;

static int find_sound(QuakeImport *import, const char *name) {
    static const char *const extensions[] = {".wav", ".ogg"};
    char *stem = quake_name_stem(name);
    int asset = NO_ITEM;
    for (size_t i = 0; asset == NO_ITEM && i < COUNT_OF(extensions); i++) {
        char *path = rt_format("%s%s", stem, extensions[i]);
        if (!quake_find_asset(import, path, &asset)) {
            Bytes file = {0};
            const bool is_sound = quake_files_read(import->art.files, path, &file) &&
                                  rt_sound_file_extension(rt_bytes_cursor(&file));
            asset = quake_add_file_asset(import, path,
                                         is_sound ? rt_bytes_cursor(&file) : (ByteCursor){0});
            rt_bytes_free(&file);
        }
        free(path);
    }
    free(stem);
    return asset;
}

static int require_sound(QuakeImport *import, const char *name) {
    const int asset = *name ? find_sound(import, name) : NO_ITEM;
    if (*name && asset == NO_ITEM)
        quake_art_note_missing(&import->art, name);
    return asset;
}

// A name that starts with * is the client's own, or else the default model's.
static int find_player_sound(QuakeImport *import, const char *name, int client, int snapshot) {
    if (*name != '*')
        return require_sound(import, name);
    const Character *character =
        client < QUAKE_MAX_CLIENTS ? character_of_client(import, client, snapshot) : NULL;
    const char *const folders[] = {character ? character->model_name : DEFAULT_PLAYER_MODEL,
                                   DEFAULT_PLAYER_MODEL};
    int asset = NO_ITEM;
    for (size_t i = 0; asset == NO_ITEM && i < COUNT_OF(folders); i++) {
        char *path = rt_format("sound/player/%s/%s", folders[i], name + 1);
        asset = find_sound(import, path);
        free(path);
    }
    return asset;
}

static BuilderSound placed_sound(int asset, int entity, const Vec3 *position) {
    return (BuilderSound){.asset = asset,
                          .entity = entity,
                          .position = position,
                          .gain = SOUND_GAIN_FACTOR,
                          .distance = FULL_GAIN_METRES,
                          .max_distance = SILENT_METRES};
}

// ---- Loops

static void add_loop(QuakeImport *import, const char *name, BuilderSound sound, double start_time,
                     double end_time) {
    if (sound.asset == NO_ITEM || end_time <= start_time)
        return;
    const int track = take_builder_find_or_add(import->take, KIND_SOUND_LOOP, name);
    const double *last = take_builder_last_row(import->take, track);
    if (last && last[ROW_TIME] > start_time)
        return;
    take_builder_start_loop(import->take, track, start_time, sound);
    take_builder_open_row(import->take, track,
                          clamp(end_time, start_time, import->segment.end_time), ROW_FLAG_GONE);
}

void quake_add_weapon_loop(QuakeImport *import, int entity, const char *name, double start_time,
                           double end_time) {
    if (!name || entity == NO_ITEM)
        return;
    char *path = rt_format("sound/weapons/%s", name);
    add_loop(import, take_builder_item_name(import->take, entity),
             placed_sound(require_sound(import, path), entity, NULL), start_time, end_time);
    free(path);
}

static void add_firing_loops(QuakeImport *import, int client) {
    const int last_snapshot = demo_last_snapshot(import->segment.demo);
    const char *playing = NULL;
    int start = 0;
    for (int snapshot = 0; snapshot <= last_snapshot; snapshot++) {
        const QuakeEntityState *state =
            snapshot < last_snapshot ? quake_living_player(import, client, snapshot) : NULL;
        const char *loop = state && state->flags & QUAKE_FLAG_FIRING
                               ? quake_weapon(state->weapon)->firing_loop
                               : NULL;
        if (loop == playing)
            continue;
        quake_add_weapon_loop(import, quake_player_entity(import, client, start), playing,
                              quake_time(import, start), quake_time(import, snapshot));
        playing = loop;
        start = snapshot;
    }
}

// A speaker is taken to play throughout, since it is sent only while it is in view.
static void add_speaker(QuakeImport *import, int number) {
    const DemoSegment *demo = import->segment.demo;
    EACH (sample, demo->entities[number]) {
        if (sample->state.type != QUAKE_TYPE_SPEAKER || !sample->state.loop_sound)
            continue;
        const Vec3 position = quake_convert_position(quake_origin(&sample->state));
        BuilderSound sound = placed_sound(
            require_sound(import, demo_config_at(demo, CONFIG_SOUNDS + sample->state.loop_sound,
                                                 sample->first)),
            NO_ITEM, &position);
        sound.gain = SPEAKER_GAIN_FACTOR;
        char name[32];
        snprintf(name, sizeof name, "speaker %d", number);
        add_loop(import, name, sound, demo->start_time, INFINITY);
        return;
    }
}

// ---- Events

static char *footstep_name(QuakeImport *import, const DemoEvent *event) {
    enum { VARIANT_COUNT = 4 };
    const char *kind = event->kind == QUAKE_EVENT_METAL_FOOTSTEP ? "clank" : "splash";
    if (event->kind == QUAKE_EVENT_FOOTSTEP) {
        const Character *character =
            event->state.client < QUAKE_MAX_CLIENTS
                ? character_of_client(import, event->state.client, event->snapshot)
                : NULL;
        kind = character ? character->animation_set.footsteps : "step";
    }
    return rt_format("sound/player/footsteps/%s%d.wav", kind,
                     1 + (event->snapshot + event->entity) % VARIANT_COUNT);
}

static char *weapon_sound_name(const char *name) {
    return name ? rt_format("sound/weapons/%s", name) : NULL;
}

// The lightning gun fires twenty times a second, and is heard to start only once.
static bool is_continued_fire(const QuakeImport *import, const DemoEvent *event) {
    const QuakeEntityState *before =
        quake_living_player(import, event->entity, event->snapshot - 1);
    return event->state.weapon == WEAPON_LIGHTNING && before && before->flags & QUAKE_FLAG_FIRING;
}

// For free(); NULL if the event is silent.
static char *event_sound_name(QuakeImport *import, const DemoEvent *event) {
    static const char *const fixed_names[] = {
        [QUAKE_EVENT_SHORT_FALL] = "sound/player/land1.wav",
        [QUAKE_EVENT_MEDIUM_FALL] = "*pain100_1.wav",
        [QUAKE_EVENT_FAR_FALL] = "*fall1.wav",
        [QUAKE_EVENT_JUMP_PAD] = "sound/world/jumppad.wav",
        [QUAKE_EVENT_JUMP] = "*jump1.wav",
        [QUAKE_EVENT_ENTER_WATER] = "sound/player/watr_in.wav",
        [QUAKE_EVENT_LEAVE_WATER] = "sound/player/watr_out.wav",
        [QUAKE_EVENT_DIVE] = "sound/player/watr_un.wav",
        [QUAKE_EVENT_SURFACE] = "*gasp.wav",
        [QUAKE_EVENT_CHANGE_WEAPON] = "sound/weapons/change.wav",
        [QUAKE_EVENT_ITEM_RESPAWN] = "sound/items/respawn1.wav",
        [QUAKE_EVENT_TELEPORT_IN] = "sound/world/telein.wav",
        [QUAKE_EVENT_TELEPORT_OUT] = "sound/world/teleout.wav",
        [QUAKE_EVENT_GRENADE_BOUNCE] = "sound/weapons/grenade/hgrenb1a.wav",
        [QUAKE_EVENT_BULLET_MISS] = "sound/weapons/machinegun/ric1.wav",
        [QUAKE_EVENT_FIRST_DEATH] = "*death1.wav",
        "*death2.wav",
        "*death3.wav",
        [QUAKE_EVENT_QUAD] = "sound/items/damage3.wav",
        [QUAKE_EVENT_BATTLE_SUIT] = "sound/items/protect3.wav",
        [QUAKE_EVENT_REGENERATION] = "sound/items/regen.wav",
        [QUAKE_EVENT_GIB] = "sound/player/gibsplt1.wav",
        [QUAKE_EVENT_TAUNT] = "*taunt.wav"};
    const QuakeWeapon *weapon = quake_weapon(event->state.weapon);
    const QuakeItem *item = quake_item(event->parameter);
    if (event->kind <= QUAKE_EVENT_SWIM)
        return footstep_name(import, event);
    switch (event->kind) {
    case QUAKE_EVENT_FIRE:
        return is_continued_fire(import, event) ? NULL : weapon_sound_name(weapon->fire_sound);
    case QUAKE_EVENT_MISSILE_HIT:
    case QUAKE_EVENT_MISSILE_MISS:
    case QUAKE_EVENT_MISSILE_MISS_METAL:
        return weapon_sound_name(weapon->impact_sound);
    case QUAKE_EVENT_RAIL:
        return weapon_sound_name(quake_weapon(WEAPON_RAIL)->impact_sound);
    case QUAKE_EVENT_PICKUP:
        return item && item->pickup_sound ? rt_copy_text(item->pickup_sound) : NULL;
    case QUAKE_EVENT_PAIN:
        return rt_format("*pain%d_1.wav", MIN(event->parameter / 25 + 1, 4) * 25);
    case QUAKE_EVENT_SOUND:
    case QUAKE_EVENT_GLOBAL_SOUND:
        return rt_copy_text(demo_config_at(import->segment.demo, CONFIG_SOUNDS + event->parameter,
                                           event->snapshot));
    default:
        return event->kind < COUNT_OF(fixed_names) && fixed_names[event->kind]
                   ? rt_copy_text(fixed_names[event->kind])
                   : NULL;
    }
}

static void add_event_sound(QuakeImport *import, const DemoEvent *event,
                            double pain_times[QUAKE_MAX_CLIENTS]) {
    const double min_pain_interval = 0.5;
    const double time = quake_event_details(import, event)->time;
    if (event->kind == QUAKE_EVENT_PAIN && event->entity < QUAKE_MAX_CLIENTS) {
        if (pain_times[event->entity] > 0 && time < pain_times[event->entity] + min_pain_interval)
            return;
        pain_times[event->entity] = time;
    }
    char *name = event_sound_name(import, event);
    const int asset =
        name ? find_player_sound(import, name, event->entity, event->snapshot) : NO_ITEM;
    free(name);
    if (asset == NO_ITEM)
        return;
    const Vec3 position = quake_convert_position(
        quake_trajectory_at(&event->state.position,
                            import->segment.demo->snapshots.items[event->snapshot].server_time));
    const int entity = quake_living_player(import, event->entity, event->snapshot)
                           ? quake_player_entity(import, event->entity, event->snapshot)
                           : NO_ITEM;
    const bool is_global = event->kind == QUAKE_EVENT_GLOBAL_SOUND;
    take_builder_add_one_shot(
        import->take, time,
        placed_sound(asset, is_global ? NO_ITEM : entity, is_global ? NULL : &position));
}

// The watched player hears each of its own hits.
static void add_hit_beeps(QuakeImport *import) {
    for (int snapshot = 1; snapshot <= demo_last_snapshot(import->segment.demo); snapshot++) {
        const QuakePlayerState *before = quake_watched(import, snapshot - 1),
                               *player = quake_watched(import, snapshot);
        if (before->client != player->client ||
            player->persistent[PERSISTENT_HITS] <= before->persistent[PERSISTENT_HITS])
            continue;
        const int asset = require_sound(import, "sound/feedback/hit.wav");
        if (asset != NO_ITEM)
            take_builder_add_one_shot(
                import->take, quake_time(import, snapshot),
                placed_sound(asset, quake_player_entity(import, player->client, snapshot), NULL));
    }
}

void quake_add_sounds(QuakeImport *import) {
    double pain_times[QUAKE_MAX_CLIENTS] = {0};
    EACH (event, import->segment.demo->events)
        add_event_sound(import, event, pain_times);
    add_hit_beeps(import);
    for (int number = 0; number < QUAKE_MAX_ENTITIES; number++) {
        if (number >= QUAKE_MAX_CLIENTS)
            add_speaker(import, number);
        else if (import->segment.roster[number].count)
            add_firing_loops(import, number);
    }
}
