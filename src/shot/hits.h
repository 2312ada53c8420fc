// Trauma as a shot changes it: the recording's hits and its own, summed again with its own decay.
#pragma once

#include "shot/timeline.h"
#include "take/cameras.h"

typedef ARRAY(Trauma) Hits; // the trauma just after each, in time order

// The recorded camera's shake, with whatever the settings replace or scale.
Shake shake_retuned(const RecordedCamera *recorded, const ShakeSettings *settings);
// Reads all of the camera's trauma, unless the settings leave that out. Free them even on failure.
bool hits_list(Hits *hits, Events *events, const RecordedCamera *recorded,
               const ShakeSettings *settings, bool is_borrowed, Report *report);
// The same, listed once for all clips that agree. `settings` are the clip's, but for `recorded`.
// NULL on failure.
const Hits *hits_of_clip(const Clip *clip, const RecordedCamera *recorded,
                         const ShakeSettings *settings, Report *report);
double hits_trauma(const Hits *hits, double decay, double time);
// The time, from `low` to `high`, of the hit that leaves most trauma; NAN if there is none.
double hits_strongest(const Hits *hits, double low, double high);
