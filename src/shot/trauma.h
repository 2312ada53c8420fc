// Trauma is the level, from 0 to 1, that drives camera shake. Hits raise it, and it falls by
// `decay` each second. A shot may add hits or change the decay, so the levels are worked out again
// here.
#pragma once

#include "shot/timeline.h"
#include "take/recorded_camera.h"

// The trauma just after each hit, in time order. Release it with free(history.items).
typedef ARRAY(Trauma) TraumaHistory;

// The recorded camera's shake, with whatever the settings replace or scale.
Shake shake_with_settings(const RecordedCamera *camera, const ShakeSettings *settings);
// The camera's own hits, with its own decay.
TraumaHistory trauma_history_recorded(Take *take, const RecordedCamera *camera);
// The history that `settings` give. They must be the clip's own, except that `uses_recorded_trauma`
// may differ. The timeline owns the history, and clips with the same settings share it. NULL on
// failure.
const TraumaHistory *trauma_history_for_clip(const Clip *clip, const RecordedCamera *camera,
                                             const ShakeSettings *settings, Report *report);
double trauma_history_level_at(const TraumaHistory *history, double decay, double time);
// The time, from `start` to `end`, of the hit that leaves most trauma; NAN if there is none.
double trauma_history_peak_time(const TraumaHistory *history, double start, double end);
