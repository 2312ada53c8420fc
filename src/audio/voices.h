// A voice is one playing of a sound, on the world's clock: a one-shot, or a loop from its start to
// its stop.
#pragma once

#include "base/geometry.h"
#include "dsp/sound_buffer.h"
#include "shot/replay_cache.h"

// A loop's values from a time on. They glide there from those of the key before.
typedef struct {
    double time;
    double sound_seconds; // that have been played by then
    float glide_seconds;
    float gain, pitch;
    Vec3 position;
} VoiceKey;

typedef struct {
    SoundBuffer *buffer;
    double start_time;
    double end_time;               // after which it cannot be heard; may be infinite
    bool is_spatial;               // it has a body or a position
    int body;                      // or LEVEL_BODY
    double distance, max_distance; // the second may be infinite
    VoiceKey first_key;
    ARRAY(VoiceKey) later_keys; // only a loop has any
    double latest_end_time;     // of this voice and those before it in its list
} Voice;

typedef ARRAY(Voice) VoiceList;

// A one-shot's end, which allows for the Doppler effect.
double voice_one_shot_end(const Voice *voice);
// Adds a key no earlier than the last. Only its time, gain, pitch and position need be set.
void voice_add_key(Voice *voice, VoiceKey key);
// The key that a voice would have at any world time, before its start too.
VoiceKey voice_evaluate(const Voice *voice, double time);

// The voices must be in the order of their starts.
void voice_list_finish(VoiceList *voices);
void voice_list_free(VoiceList *voices);

typedef struct {
    const Voice *first, *end;
} VoiceSpan;

// All the voices that play at any time in the range, along with some that have ended.
VoiceSpan voice_list_find(const VoiceList *voices, TimeRange range);
