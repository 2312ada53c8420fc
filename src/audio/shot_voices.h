// The sounds that a shot adds with `sound.events`, as voices that are heard everywhere.
#pragma once

#include "audio/voices.h"
#include "shot/timeline.h"

// The voices for a clip, which the timeline owns and shares between clips. NULL on failure.
const VoiceList *shot_voices_get(const Clip *clip, Report *report);
