// A player's camera, in first or third person: the feel kit's rig, run again on recorded inputs.
#include "camera/driven.h"

#include <string.h>

#include "camera/rig_run.h"
#include "camera/steady.h"
#include "take/props.h"

typedef struct {
    RigRun *run;
    double fov; // NAN for the rig's own
} Driven;

bool driven_rig(const Crew *crew, double time, RetakeRig *rig) {
    const RecordedCamera *camera = &crew->recorded;
    bool is_declared = camera->rig >= 0;
    Prop prop;
    for (Cursor cursor = rt_cursor(camera->declaration); rt_props_next(&cursor, &prop);)
        is_declared |=
            strncmp(prop.key, "rig.", 4) == 0 && strncmp(prop.key, "rig.inputs.", 11) != 0;
    *rig = rt_recorded_rig(camera);
    rt_retune_rig(crew->scene->take, camera, time, rig);
    *rig = rig_with_shot(crew->clip, *rig);
    return is_declared || camera_is_driven(crew->settings.type);
}

static View driven_view(void *self, Cue cue) {
    const Driven *driven = self;
    View view = rig_run_view(driven->run, cue.moment);
    view.fov_degrees = given_or(driven->fov, view.fov_degrees);
    return view;
}

// The recorded rig is the subject's if that is where it starts.
static bool has_own_rig(const Crew *crew) {
    Take *take = crew->scene->take;
    if (!crew_has_rig_ticks(crew))
        return false;
    Rows rows = rt_take_rows(take, crew->recorded.rig, rt_take_start(take), rt_take_start(take));
    Vec3 followed = vec_load(rows.first + RIG_SUBJECT);
    return vec_distance(followed, mark_exactly(crew->subject, moment_at(rows.first[ROW_TIME]))) <
           mark_size(crew->subject);
}

static Driven *driven_create(Crew *crew, bool has_ticks) {
    RecordedCamera *camera = &crew->recorded;
    for (RigInput input = 0; input < RIG_INPUTS; input++) {
        if (camera->rig >= 0 && !has_ticks) // they are another's
            camera->rig_inputs[input] = -1;
    }
    Driven *driven = POOL_NEW(&crew->pool, 1, Driven);
    *driven = (Driven){.run = rig_run_get(crew, has_ticks), .fov = crew->settings.fov};
    return driven;
}

void driven_rerun_game(Crew *crew, Operator *hands) {
    *hands = (Operator){driven_create(crew, true), driven_view};
}

bool driven_set_up(Crew *crew, Operator *hands) {
    if (!(crew->focus = crew_subject(crew)))
        return false;
    bool has_ticks = has_own_rig(crew);
    crew_watch(crew, crew->subject);
    if (has_ticks)
        spell_watch_track(&crew->spell, crew->recorded.unshaken);
    *hands = (Operator){driven_create(crew, has_ticks), driven_view};
    steady_wrap(crew, hands);
    return true;
}
