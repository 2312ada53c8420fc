// Integrates a voice's pitch, and finds the voices that play at a time.
#include "audio/voices.h"

#include "base/search.h"

// A change takes this long, or until the next change. So values that are recorded on each tick are
// interpolated, and one that is recorded after a long hold does not creep up on its time.
static const double GLIDE_SECONDS = 0.05;
// A sound that moves away lasts longer.
static const double MAX_DOPPLER_STRETCH = 3;

double voice_one_shot_end(const Voice *voice) {
    const double seconds = sound_buffer_seconds(voice->buffer) / voice->first_key.pitch;
    return voice->start_time + (voice->is_spatial ? MAX_DOPPLER_STRETCH : 1) * seconds +
           GLIDE_SECONDS;
}

static VoiceKey evaluate_key(const VoiceKey *key, const VoiceKey *before, double time) {
    const double elapsed = time - key->time;
    const double gliding = clamp(elapsed, 0, key->glide_seconds);
    const double weight =
        elapsed >= key->glide_seconds ? 1 : gliding / fmax(key->glide_seconds, 1e-9);
    const double pitch = before->pitch + (key->pitch - before->pitch) * weight;
    return (VoiceKey){
        .time = time,
        .sound_seconds = key->sound_seconds + gliding * (before->pitch + pitch) / 2 +
                         (elapsed - gliding) * key->pitch,
        .gain = (float)(before->gain + (key->gain - before->gain) * weight),
        .pitch = (float)pitch,
        .position = vec_lerp(before->position, key->position, weight),
    };
}

VoiceKey voice_evaluate(const Voice *voice, double time) {
    const VoiceKey *keys = voice->later_keys.items;
    const size_t past_count =
        keys_upper_bound(SORTED_KEYS(keys, voice->later_keys.count, time), time);
    const VoiceKey *key = past_count > 0 ? &keys[past_count - 1] : &voice->first_key;
    return evaluate_key(key, past_count > 1 ? key - 1 : &voice->first_key, time);
}

void voice_add_key(Voice *voice, VoiceKey key) {
    if (voice->later_keys.count) {
        VoiceKey *last = &voice->later_keys.items[voice->later_keys.count - 1];
        last->glide_seconds = fminf(last->glide_seconds, (float)(key.time - last->time));
    }
    key.sound_seconds = voice_evaluate(voice, key.time).sound_seconds;
    key.glide_seconds = (float)GLIDE_SECONDS;
    PUSH(voice->later_keys, key);
}

void voice_list_finish(VoiceList *voices) {
    double latest_end_time = -INFINITY;
    EACH (voice, *voices) {
        latest_end_time = fmax(latest_end_time, voice->end_time);
        voice->latest_end_time = latest_end_time;
    }
}

void voice_list_free(VoiceList *voices) {
    EACH (voice, *voices)
        free(voice->later_keys.items);
    free(voices->items);
    *voices = (VoiceList){0};
}

VoiceSpan voice_list_find(const VoiceList *voices, TimeRange range) {
    if (!voices->count)
        return (VoiceSpan){0};
    const size_t first =
        keys_lower_bound(SORTED_KEYS(voices->items, voices->count, latest_end_time), range.start);
    const size_t end =
        keys_upper_bound(SORTED_KEYS(voices->items, voices->count, start_time), range.end);
    return (VoiceSpan){.first = voices->items + first, .end = voices->items + MAX(first, end)};
}
