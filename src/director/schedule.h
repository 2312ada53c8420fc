// Plans the times of the film's clips, before they have cameras.
#pragma once

#include "director/highlights.h"

typedef struct {
    TimeRange range;
    double duration_seconds;    // film time; NAN to play in real time
    const Highlight *highlight; // the most important one in the range, or NULL
    ClimaxEffect climax_effect; // CLIMAX_EFFECT_NONE unless this clip has the climax
    TimedItem climax_item;      // for the clip's list of that effect
    bool is_repeat;             // it shows part of the clip before it again, slowly
} PlannedClip;

typedef struct {
    ARRAY(PlannedClip) clips;
    double length_seconds; // of the film: that of the settings, or else one that suits the replay
} Schedule;

// The highlights must outlive the schedule. Release it with free(schedule.clips.items).
Schedule schedule_plan(const SubjectMotion *motion, const Highlights *highlights,
                       const DirectorSettings *settings);
