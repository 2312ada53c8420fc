// Decides whether a player's camera can repeat the recorded rig, and makes its controller.
#include "camera/rig_camera.h"

#include <assert.h>

#include "camera/rig_simulation.h"
#include "camera/view_smoothing.h"
#include "take/decode.h"

typedef struct {
    RigSimulation *simulation;
    double fov_degrees; // NAN for the rig's own
} RigCamera;

bool rig_camera_settings_at(const CameraContext *context, double world_time, RetakeRig *rig) {
    const RecordedCamera *recorded = &context->recorded;
    *rig = rt_recorded_rig(recorded);
    rt_recorded_rig_apply_tuning(context->scene->take, recorded, world_time, rig);
    *rig = settings_apply_rig(&context->clip->settings, *rig);
    return recorded->rig_track >= 0 || camera_type_uses_rig(context->settings.type) ||
           rt_properties_have_any(recorded->declaration, rt_rig_settings);
}

static View evaluate(void *state, CameraTime time) {
    const RigCamera *camera = state;
    View view = rig_simulation_view(camera->simulation, time.world);
    view.fov_degrees = number_or(camera->fov_degrees, view.fov_degrees);
    return view;
}

CameraController rig_camera_controller(CameraContext *context, bool uses_recorded_ticks) {
    assert(!uses_recorded_ticks || context_has_rig_ticks(context));
    RecordedCamera *recorded = &context->recorded;
    // A recorded rig that is not repeated followed another entity, so its inputs do not apply.
    if (recorded->rig_track >= 0 && !uses_recorded_ticks) {
        for (RigInputId input = 0; input < RIG_INPUT_COUNT; input++)
            recorded->rig_input_tracks[input] = -1;
    }
    RigCamera *camera = POOL_NEW(&context->pool, 1, RigCamera);
    *camera = (RigCamera){.simulation = rig_simulation_for_camera(context, uses_recorded_ticks),
                          .fov_degrees = context->settings.fov_degrees};
    return (CameraController){.state = camera, .evaluate = evaluate};
}

// The recorded rig counts as the subject's if its first tick follows a point near the subject.
static bool recorded_rig_follows_subject(const CameraContext *context) {
    if (!context_has_rig_ticks(context))
        return false;
    Take *take = context->scene->take;
    const double start = rt_take_start(take);
    const double *first_tick = rt_take_rows(take, context->recorded.rig_track, start, start).first;
    const Vec3 subject_position =
        tracked_point_unsmoothed_position(context->subject, sample_time_at(first_tick[ROW_TIME]));
    return vec_distance(vec_load(first_tick + RIG_SUBJECT), subject_position) <
           tracked_point_size(context->subject);
}

bool rig_camera_init(CameraController *controller, CameraContext *context) {
    if (!context_focus_on_subject(context))
        return false;
    const bool uses_recorded_ticks = recorded_rig_follows_subject(context);
    if (uses_recorded_ticks)
        segment_watch_track(&context->segment, context->recorded.unshaken_track);
    *controller = rig_camera_controller(context, uses_recorded_ticks);
    view_smoothing_wrap(controller, context);
    return true;
}
