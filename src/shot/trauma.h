// Trauma as a shot changes it: the recording's hits and its own, summed again with its own decay.
#pragma once

#include "shot/timeline.h"
#include "take/recorded_camera.h"

typedef ARRAY(Trauma) TraumaHistory; // the trauma just after each, in time order

// The recorded camera's shake, with whatever the settings replace or scale.
Shake shake_with_settings(const RecordedCamera *recorded, const ShakeSettings *settings);
// Reads all of the camera's trauma, unless the settings leave that out. Free them even on failure.
bool trauma_history_build(TraumaHistory *hits, EventIndex *events, const RecordedCamera *recorded,
                          const ShakeSettings *settings, bool is_borrowed, Report *report);
// The same, listed once for all clips that agree. `settings` are the clip's, but for `recorded`.
// NULL on failure.
const TraumaHistory *trauma_history_for_clip(const Clip *clip, const RecordedCamera *recorded,
                                             const ShakeSettings *settings, Report *report);
double trauma_history_level_at(const TraumaHistory *hits, double decay, double time);
// The time, from `low` to `high`, of the hit that leaves most trauma; NAN if there is none.
double trauma_history_peak_time(const TraumaHistory *hits, double low, double high);
