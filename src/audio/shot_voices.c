// Decodes the files of `sound.events`, and starts a voice at each of their times in a replay.
#include "audio/shot_voices.h"

#include "audio/gain.h"

static const double MAX_SOUND_SECONDS = 60, MAX_TOTAL_SECONDS = 600;

static void release_buffer(void *buffer) {
    sound_buffer_free(buffer);
}

// NULL on failure.
static SoundBuffer *get_buffer(const Clip *clip, const char *path, Report *report) {
    if (!path) {
        rt_fail(report, "it needs a \"file\"");
        return NULL;
    }
    const CachedResultType type = {.size = sizeof(SoundBuffer), .release = release_buffer};
    SoundBuffer *buffer = result_cache_lookup_file(clip->file_cache, "sound", path, type);
    if (buffer->channel_count)
        return buffer;
    AudioDecoder *decoder = audio_decoder_open(path, report);
    if (!decoder)
        return NULL;
    const SoundBufferOptions options = {.keeps_stereo = true, .max_seconds = MAX_SOUND_SECONDS};
    if (sound_buffer_adopt_decoder(buffer, decoder, options, report))
        return buffer;
    rt_fail_in(report, "%s", path);
    return NULL;
}

// `buffers` gets one for each of the list's items.
static bool load_buffers(const Clip *clip, SettingList list, SoundBuffer **buffers,
                         Report *report) {
    double total_seconds = 0;
    for (size_t i = 0; i < setting_list_count(list); i++) {
        TimedItem item = {0};
        setting_list_read_item(list, i, &item);
        buffers[i] = get_buffer(clip, item.file, report);
        if (!buffers[i])
            return rt_fail_in(report, "sound.events[%zu]", i);
        total_seconds += sound_buffer_seconds(buffers[i]);
        if (total_seconds > MAX_TOTAL_SECONDS)
            return rt_fail(report, "sound.events: the files last at most ten minutes together");
    }
    return true;
}

static bool add_voices(const Clip *clip, VoiceList *voices, Report *report) {
    const SettingList list = clip->settings.sound.events;
    const TimedItemOptions options = {
        .key = "sound.events", .is_from_other_replay = clip_inherits_across_replays(clip, "sound")};
    SoundBuffer **buffers = rt_alloc(setting_list_count(list), sizeof(SoundBuffer *));
    TimedItems items = {0};
    const bool is_valid =
        load_buffers(clip, list, buffers, report) &&
        event_index_resolve_items(&clip->replay->events, list, options, &items, report);
    for (size_t i = 0; is_valid && i < items.count; i++) {
        const TimedItem *item = &items.items[i];
        Voice voice = {.buffer = buffers[item->list_index],
                       .start_time = item->at.seconds,
                       .first_key = {.time = item->at.seconds,
                                     .gain = (float)gain_from_decibels(item->gain_db),
                                     .pitch = 1}};
        voice.end_time = voice_one_shot_end(&voice);
        PUSH(*voices, voice);
    }
    voice_list_finish(voices);
    free(items.items);
    free(buffers);
    return is_valid;
}

typedef struct {
    bool is_loaded;
    VoiceList voices;
} ShotVoices;

static void release_voices(void *result) {
    voice_list_free(&((ShotVoices *)result)->voices);
}

const VoiceList *shot_voices_get(const Clip *clip, Report *report) {
    const CachedResultType type = {.size = sizeof(ShotVoices), .release = release_voices};
    ShotVoices *result = clip_cached_result(clip, type, NULL, 0, "shot voices %d",
                                            clip_inherits_across_replays(clip, "sound"));
    result->is_loaded = result->is_loaded || add_voices(clip, &result->voices, report);
    return result->is_loaded ? &result->voices : NULL;
}
