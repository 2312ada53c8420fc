// A player's camera, in first or third person: the feel kit's rig, run again on recorded inputs.
#include "camera/rig_camera.h"

#include <string.h>

#include "camera/rig_simulation.h"
#include "camera/view_smoothing.h"
#include "take/properties.h"

typedef struct {
    RigSimulation *run;
    double fov; // NAN for the rig's own
} Driven;

bool driven_rig(const CameraContext *crew, double time, RetakeRig *rig) {
    const RecordedCamera *camera = &crew->recorded;
    bool is_declared = camera->rig_track >= 0;
    Property prop;
    for (ByteCursor cursor = rt_bytes_cursor(camera->declaration);
         rt_properties_next(&cursor, &prop);)
        is_declared |=
            strncmp(prop.key, "rig.", 4) == 0 && strncmp(prop.key, "rig.inputs.", 11) != 0;
    *rig = rt_recorded_rig(camera);
    rt_recorded_rig_apply_tuning(crew->scene->take, camera, time, rig);
    *rig = rig_with_shot(crew->clip, *rig);
    return is_declared || camera_type_uses_rig(crew->settings.type);
}

static View driven_view(void *self, CameraTime cue) {
    const Driven *driven = self;
    View view = rig_run_view(driven->run, cue.moment);
    view.fov_degrees = number_or(driven->fov, view.fov_degrees);
    return view;
}

// The recorded rig is the subject's if that is where it starts.
static bool has_own_rig(const CameraContext *crew) {
    Take *take = crew->scene->take;
    if (!crew_has_rig_ticks(crew))
        return false;
    RowSpan rows =
        rt_take_rows(take, crew->recorded.rig_track, rt_take_start(take), rt_take_start(take));
    Vec3 followed = vec_load(rows.first + RIG_SUBJECT);
    return vec_distance(followed,
                        mark_exactly(crew->subject, sample_time_at(rows.first[ROW_TIME]))) <
           mark_size(crew->subject);
}

static Driven *driven_create(CameraContext *crew, bool has_ticks) {
    RecordedCamera *camera = &crew->recorded;
    for (RigInputId input = 0; input < RIG_INPUT_COUNT; input++) {
        if (camera->rig_track >= 0 && !has_ticks) // they are another's
            camera->rig_input_tracks[input] = -1;
    }
    Driven *driven = POOL_NEW(&crew->pool, 1, Driven);
    *driven = (Driven){.run = rig_run_get(crew, has_ticks), .fov = crew->settings.fov_degrees};
    return driven;
}

void driven_rerun_game(CameraContext *crew, CameraController *hands) {
    *hands = (CameraController){driven_create(crew, true), driven_view};
}

bool driven_set_up(CameraContext *crew, CameraController *hands) {
    if (!(crew->focus = crew_subject(crew)))
        return false;
    bool has_ticks = has_own_rig(crew);
    crew_watch(crew, crew->subject);
    if (has_ticks)
        spell_watch_track(&crew->spell, crew->recorded.unshaken_track);
    *hands = (CameraController){driven_create(crew, has_ticks), driven_view};
    steady_wrap(crew, hands);
    return true;
}
