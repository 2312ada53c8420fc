// The sounds that a replay recorded, as voices.
#pragma once

#include "audio/voices.h"

typedef struct {
    VoiceList one_shots, loops;
} RecordedVoices;

// Whether the take has any sound, without reading it.
bool replay_has_sound(const Replay *replay);
// The first call decodes the sounds, and warns of each that cannot be played. The replay owns the
// result.
const RecordedVoices *recorded_voices_get(const Replay *replay, Report *report);
