// Trauma as a shot changes it: the recording's hits and the shot's, summed again with its decay.
#pragma once

#include "shot/timeline.h"
#include "take/recorded_camera.h"

// The trauma just after each hit, in time order. Release it with free(history.items).
typedef ARRAY(Trauma) TraumaHistory;

// The recorded camera's shake, with whatever the settings replace or scale.
Shake shake_with_settings(const RecordedCamera *camera, const ShakeSettings *settings);
// The camera's own hits, with its own decay.
TraumaHistory trauma_history_recorded(Take *take, const RecordedCamera *camera);
// The history that `settings` give, which are the clip's apart from `uses_recorded_trauma`. The
// timeline owns it, and clips with the same settings share it. NULL on failure.
const TraumaHistory *trauma_history_for_clip(const Clip *clip, const RecordedCamera *camera,
                                             const ShakeSettings *settings, Report *report);
double trauma_history_level_at(const TraumaHistory *history, double decay, double time);
// The time, from `start` to `end`, of the hit that leaves most trauma; NAN if there is none.
double trauma_history_peak_time(const TraumaHistory *history, double start, double end);
