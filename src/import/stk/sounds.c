// Stores the game's sound files in the take, and plays them as the game does.
#include "import/stk/sounds.h"

#include <string.h>

#include "io/read.h"
#include "take/sound_format.h"

// The game's mix is loud, since its sounds are heard from a few metres at the least.
static const double MASTER_GAIN = 0.6;
static const double MIN_ROLLOFF = 0.005;

static bool read_sound(const StkSounds *sounds, const char *path, Bytes *content) {
    if (!allowed_paths_check(&sounds->folders->allowed_paths, NULL, path, sounds->report) ||
        !io_read_file(path, content, sounds->report))
        return false;
    return rt_sound_file_extension(rt_bytes_cursor(content)) ||
           rt_fail(sounds->report, "%s is not a sound", path);
}

static void warn_of_missing_sound(const StkSounds *sounds, const char *name) {
    char *sfx_list = stk_find_in_roots(sounds->folders, "sfx", "sfx.xml");
    if (sfx_list)
        rt_warn(sounds->report, "the sound %s is missing, and is left out", name);
    free(sfx_list);
}

// `folder` may be NULL. Returns the asset, or -1. A failure is remembered as an interned name, so
// that it is warned of once.
static int get_asset(const StkSounds *sounds, const char *folder, const char *name) {
    TakeBuilder *take = sounds->take;
    int asset = rt_name_map_find(&take->items_by_name[KIND_ASSET], name);
    if (asset >= 0 || !is_valid_name(name) ||
        rt_name_map_find(&take->items_by_name[KIND_INTERNED_NAME], name) >= 0)
        return asset;
    char *path = folder ? stk_find_in_folder(folder, name) : NULL;
    if (!path)
        path = stk_find_in_roots(sounds->folders, "sfx", name);
    Bytes content = {0};
    if (path && read_sound(sounds, path, &content)) {
        asset = take_builder_find_or_add(take, KIND_ASSET, name);
        take->items.items[asset].content = content;
    } else {
        if (path)
            rt_warn(sounds->report, "%s; that sound is left out", sounds->report->message);
        else
            warn_of_missing_sound(sounds, name);
        take_builder_find_or_add(take, KIND_INTERNED_NAME, name);
        rt_bytes_free(&content);
    }
    free(path);
    return asset;
}

// Its asset is -1 on failure. Far away, the game's law and Retake's give the same gain.
static BuilderSound convert_sound(const StkSounds *sounds, const char *folder, StkSound sound) {
    return (BuilderSound){.asset = get_asset(sounds, folder, sound.file_name),
                          .gain = MASTER_GAIN * clamp(sound.volume, 0.01, 10),
                          .distance = 1 / clamp(sound.rolloff, MIN_ROLLOFF, 10)};
}

void stk_add_one_shot(const StkSounds *sounds, double time, StkSound sound, int entity) {
    BuilderSound converted = convert_sound(sounds, NULL, sound);
    converted.entity = entity;
    if (converted.asset >= 0)
        take_builder_add_one_shot(sounds->take, time, converted);
}

// ---- Karts

KartEngine stk_read_engine(const XmlElement *kart_xml) {
    KartEngine engine = {.is_small =
                             xml_text_equals(xml_child(kart_xml, "sounds"), "engine", "small"),
                         .top_speed_factor = 1};
    if (xml_text_equals(kart_xml, "type", "light"))
        engine.top_speed_factor = 0.95;
    else if (xml_text_equals(kart_xml, "type", "heavy"))
        engine.top_speed_factor = 1.05;
    return engine;
}

// It climbs through three gears on the way to the top speed.
static double engine_pitch(double fraction_of_top_speed) {
    const double fraction =
        fraction_of_top_speed > 1 ? 2 - 1 / fraction_of_top_speed : fraction_of_top_speed;
    const double within_gear = fraction >= 1 ? 1 : fmod(3 * fraction, 1);
    return 0.6 + 0.315 * fraction + 0.35 * within_gear;
}

static int add_loop_track(TakeBuilder *take, const StkKart *kart, const char *suffix) {
    char *name = rt_format("%s-%s", kart->name, suffix);
    const int track = take_builder_find_or_add(take, KIND_SOUND_LOOP, name);
    free(name);
    return track;
}

static void add_engine(const StkSounds *sounds, const StkKart *kart, int entity, KartEngine engine,
                       int difficulty) {
    static const double top_speeds[] = {15, 20, 23, 25};
    static const double IDLE_PITCH = 0.6, AIRBORNE_LOSS_PER_SECOND = 0.1;
    BuilderSound sound = convert_sound(sounds, NULL,
                                       engine.is_small ? (StkSound){"engine_small.ogg", 0.4, 0.2}
                                                       : (StkSound){"engine_large.ogg", 0.5, 0.2});
    if (sound.asset < 0)
        return;
    sound.entity = entity;
    const int track = add_loop_track(sounds->take, kart, "engine");
    double time = kart->states.items[0].time;
    take_builder_start_loop(sounds->take, track, time, sound);
    double pitch = IDLE_PITCH;
    EACH (state, kart->states) {
        if (state->is_jumping)
            pitch -=
                (pitch - IDLE_PITCH) * fmin(AIRBORNE_LOSS_PER_SECOND * (state->time - time), 1);
        else
            pitch = engine_pitch(fabs(state->speed) /
                                 (top_speeds[difficulty] * engine.top_speed_factor));
        time = state->time;
        row_set_number(take_builder_open_row(sounds->take, track, time, 0), SOUND_PITCH,
                       round_to_decimals(pitch, 1e3));
    }
}

static bool burns_nitro(const KartState *state) {
    return state->burns_nitro;
}

typedef struct {
    const char *name;
    StkSound sound;
    bool (*is_playing)(const KartState *state);
} KartLoop;

static void add_kart_loop(const StkSounds *sounds, const StkKart *kart, int entity, KartLoop loop) {
    bool was_playing = false;
    EACH (state, kart->states) {
        if (loop.is_playing(state) == was_playing)
            continue;
        was_playing = !was_playing;
        BuilderSound sound = convert_sound(sounds, NULL, loop.sound);
        if (sound.asset < 0)
            return;
        sound.entity = entity;
        const int track = add_loop_track(sounds->take, kart, loop.name);
        if (was_playing)
            take_builder_start_loop(sounds->take, track, state->time, sound);
        else
            take_builder_open_row(sounds->take, track, state->time, ROW_FLAG_GONE);
    }
}

void stk_add_kart_loops(const StkSounds *sounds, const StkKart *kart, int entity, KartEngine engine,
                        int difficulty) {
    add_engine(sounds, kart, entity, engine, difficulty);
    add_kart_loop(sounds, kart, entity, (KartLoop){"skid", {"skid.ogg", 1, 0.5}, kart_is_skidding});
    add_kart_loop(sounds, kart, entity, (KartLoop){"nitro", {"nitro.ogg", 0.8, 0.15}, burns_nitro});
}

// ---- Tracks

static double race_start_time(const StkRace *race) {
    return race->karts.items[0].states.items[0].time;
}

static void start_track_loop(const StkSounds *sounds, const StkRace *race, BuilderSound sound) {
    TakeBuilder *take = sounds->take;
    const int track =
        take_builder_add_unique(take, KIND_SOUND_LOOP, take_builder_item_name(take, sound.asset));
    take_builder_start_loop(take, track, race_start_time(race), sound);
}

// It plays each time that the first kart comes within `distance` of it.
static void play_when_near(const StkSounds *sounds, const StkKart *kart, BuilderSound sound,
                           double distance) {
    bool was_near = false;
    EACH (state, kart->states) {
        const bool is_near =
            vec_distance(stk_convert_vector(state->position), *sound.position) < distance;
        if (is_near && !was_near)
            take_builder_add_one_shot(sounds->take, state->time, sound);
        was_near = is_near;
    }
}

void stk_add_sound_emitter(const StkSounds *sounds, const StkRace *race, const char *folder,
                           const XmlElement *emitter, Vec3 position) {
    const StkSound described = {.file_name = xml_text(emitter, "sound", ""),
                                .volume = xml_number(emitter, "volume", 1),
                                .rolloff = xml_number(emitter, "rolloff", 0.5)};
    BuilderSound sound = convert_sound(sounds, folder, described);
    if (sound.asset < 0 || !(vec_length(position) < MAX_STORED_VALUE))
        return;
    sound.position = &position;
    sound.max_distance = clamp(xml_number(emitter, "max_dist", 390), 1, 1e6);
    if (xml_text_equals(emitter, "play-when-near", "true") ||
        xml_text_equals(emitter, "play-when-near", "y"))
        play_when_near(sounds, &race->karts.items[0], sound, xml_number(emitter, "distance", 1));
    else
        start_track_loop(sounds, race, sound);
}

void stk_add_race_sounds(const StkSounds *sounds, const StkRace *race) {
    stk_add_one_shot(sounds, race_start_time(race), (StkSound){"start_race.ogg", 0.6, 1},
                     HEADER_ITEM);
    const char *weather =
        rt_properties_get_text(take_builder_props(sounds->take, HEADER_ITEM), "weather.kind");
    if (!weather || strcmp(weather, "rain") != 0)
        return;
    const BuilderSound rain = convert_sound(sounds, NULL, (StkSound){"rain.ogg", 0.5, 1});
    if (rain.asset >= 0)
        start_track_loop(sounds, race, rain);
}
