// Reads a take's rows of sound into voices, and decodes each asset once for each way it is played.
#include "audio/recorded_voices.h"

static const double DEFAULT_DISTANCE_METRES = 5;
static const double MAX_SOUND_SECONDS = 300, MAX_TOTAL_SECONDS = 3600;

typedef struct {
    RecordedVoices voices;
    ARRAY(SoundBuffer *) buffers;
} VoiceStore;

typedef struct {
    const Replay *replay;
    VoiceStore *store;
    Report *report;
    NameMap buffer_indices; // by asset and way of playing
    bool *is_broken;        // for each definition that is an asset
    size_t *playing_loops;  // for each definition that is a loop: its voice, counted from 1; or 0
    double decoded_seconds;
} VoiceLoader;

bool replay_has_sound(const Replay *replay) {
    EACH (definition, rt_take_catalog(replay->take)->definitions) {
        if (kind_is_sound(definition->kind) && definition->row_count > 0)
            return true;
    }
    return false;
}

// The take itself warns of an asset that it has lost.
static bool decode_asset(VoiceLoader *loader, const char *name, SoundBufferOptions options,
                         SoundBuffer *buffer) {
    Bytes content = {0};
    Report failure = {0};
    if (rt_take_read_asset(loader->replay->take, name, &content)) {
        AudioDecoder *decoder = audio_decoder_open_asset(rt_bytes_cursor(&content), name, &failure);
        if (decoder && loader->decoded_seconds > MAX_TOTAL_SECONDS) {
            audio_decoder_destroy(decoder);
            rt_fail(&failure, "%s: the replay has over %g s of different sounds", name,
                    MAX_TOTAL_SECONDS);
        } else if (decoder && !sound_buffer_adopt_decoder(buffer, decoder, options, &failure)) {
            rt_fail_in(&failure, "%s", name);
        }
    }
    if (*failure.message)
        rt_warn(loader->report, "%s; that sound is left out", failure.message);
    rt_bytes_free(&content);
    loader->decoded_seconds += sound_buffer_seconds(buffer);
    return buffer->channel_count > 0;
}

// NULL if the row has no sound that can be played.
static SoundBuffer *get_buffer(VoiceLoader *loader, double asset, bool is_loop, bool is_spatial) {
    const Definition *definition = rt_take_definition(loader->replay->take, KIND_ASSET, asset);
    if (!definition || loader->is_broken[(size_t)asset])
        return NULL;
    char key[32];
    snprintf(key, sizeof key, "%zu %d%d", (size_t)asset, is_loop, is_spatial);
    const int index = rt_name_map_find(&loader->buffer_indices, key);
    if (index >= 0)
        return loader->store->buffers.items[index];
    SoundBuffer *buffer = rt_alloc(1, sizeof *buffer);
    rt_name_map_set(&loader->buffer_indices, key, (int)loader->store->buffers.count);
    PUSH(loader->store->buffers, buffer);
    const SoundBufferOptions options = {
        .is_loop = is_loop, .keeps_stereo = !is_spatial, .max_seconds = MAX_SOUND_SECONDS};
    loader->is_broken[(size_t)asset] = !decode_asset(loader, definition->name, options, buffer);
    return loader->is_broken[(size_t)asset] ? NULL : buffer;
}

// A damaged take may hold anything, so the values are clamped to their ranges.
static double read_number(const double *row, const char *key) {
    const Setting *value = rt_settings_find(rt_track_layout(KIND_ONE_SHOT)->values, key);
    return clamp(row[rt_track_value_column(value)], value->min, value->max);
}

static Voice read_voice(VoiceLoader *loader, const double *row, bool is_loop) {
    const bool has_entity =
        rt_take_definition(loader->replay->take, KIND_ENTITY, row[SOUND_ENTITY]);
    const bool has_position = row[SOUND_POSITION] != NO_POSITION;
    return (Voice){
        .buffer = get_buffer(loader, row[SOUND_ASSET], is_loop, has_entity || has_position),
        .start_time = row[ROW_TIME],
        .end_time = INFINITY,
        .is_spatial = has_entity || has_position,
        .body = has_entity ? MAX(loader->replay->scene->body_of_track[(size_t)row[SOUND_ENTITY]],
                                 LEVEL_BODY)
                           : LEVEL_BODY,
        .distance = row[SOUND_DISTANCE] > 0 ? row[SOUND_DISTANCE] : DEFAULT_DISTANCE_METRES,
        .max_distance = row[SOUND_MAX_DISTANCE] > 0 ? row[SOUND_MAX_DISTANCE] : INFINITY,
        .first_key = {.time = row[ROW_TIME],
                      .gain = (float)read_number(row, "gain"),
                      .pitch = (float)read_number(row, "pitch"),
                      .position = has_position ? vec_load(row + SOUND_POSITION) : (Vec3){0}},
    };
}

static void add_one_shot(void *user, int track, const double *row) {
    (void)track;
    VoiceLoader *loader = user;
    Voice voice = read_voice(loader, row, false);
    if (!voice.buffer)
        return;
    voice.end_time = voice_one_shot_end(&voice);
    PUSH(loader->store->voices.one_shots, voice);
}

// Whether a loop plays on through a row, with only its gain, pitch or position changed.
static bool continues_loop(const Voice *playing, const Voice *next) {
    return playing->buffer == next->buffer && playing->body == next->body &&
           playing->distance == next->distance && playing->max_distance == next->max_distance;
}

static void add_loop_row(void *user, int track, const double *row) {
    VoiceLoader *loader = user;
    VoiceList *loops = &loader->store->voices.loops;
    size_t *number = &loader->playing_loops[track];
    const Voice voice = row_flags(row) & ROW_FLAG_GONE ? (Voice){0} : read_voice(loader, row, true);
    if (*number && continues_loop(&loops->items[*number - 1], &voice)) {
        voice_add_key(&loops->items[*number - 1], voice.first_key);
        return;
    }
    if (*number)
        loops->items[*number - 1].end_time = row[ROW_TIME];
    if (voice.buffer)
        PUSH(*loops, voice);
    *number = voice.buffer ? loops->count : 0;
}

static void release_store(void *result) {
    VoiceStore *store = result;
    voice_list_free(&store->voices.one_shots);
    voice_list_free(&store->voices.loops);
    EACH (buffer, store->buffers) {
        sound_buffer_free(*buffer);
        free(*buffer);
    }
    free(store->buffers.items);
}

const RecordedVoices *recorded_voices_get(const Replay *replay, Report *report) {
    const CachedResultType type = {.size = sizeof(VoiceStore), .release = release_store};
    bool is_new;
    VoiceStore *store = result_cache_lookup(replay->result_cache, "voices", type, &is_new);
    if (!is_new || !replay_has_sound(replay))
        return &store->voices;
    const size_t definition_count = rt_take_catalog(replay->take)->definitions.count;
    VoiceLoader loader = {.replay = replay,
                          .store = store,
                          .report = report,
                          .is_broken = rt_alloc(definition_count, sizeof(bool)),
                          .playing_loops = rt_alloc(definition_count, sizeof(size_t))};
    rt_take_visit_kind(replay->take, KIND_ONE_SHOT, add_one_shot, &loader);
    rt_take_visit_kind(replay->take, KIND_SOUND_LOOP, add_loop_row, &loader);
    voice_list_finish(&store->voices.one_shots);
    voice_list_finish(&store->voices.loops);
    rt_name_map_free(&loader.buffer_indices);
    free(loader.is_broken);
    free(loader.playing_loops);
    return &store->voices;
}
