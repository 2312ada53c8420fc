// The camera that the game recorded or, if the shot changes its rig, would have recorded.
#include "camera/rig_camera.h"
#include "camera/view_smoothing.h"

static int track_of(const CameraContext *crew) {
    return crew->recorded.unshaken_track >= 0 ? crew->recorded.unshaken_track
                                              : crew->recorded.shaken_track;
}

static View game_view(void *self, CameraTime cue) {
    const CameraContext *crew = self;
    View view = rt_sample_camera(crew->scene->take, track_of(crew), cue.moment);
    view.fov_degrees = number_or(crew->settings.fov_degrees, view.fov_degrees);
    return view;
}

bool game_set_up(CameraContext *crew, CameraController *hands) {
    if (track_of(crew) < 0)
        return rt_fail(crew->report,
                       "the replay holds no game camera; use a follow or fixed camera");
    bool reruns = rt_json_get_path(crew->clip->merged_json, "camera.rig");
    if (reruns && !crew_has_rig_ticks(crew))
        return rt_fail(crew->report,
                       "rig: the game recorded none to run again; for Retake's own, set "
                       "camera.type to third_person or first_person");
    int body = crew_named_subject(crew);
    if (body >= 0)
        crew->focus = mark_of_body(&crew->pool, &crew->spell, crew->scene, body, 0);
    spell_watch_track(&crew->spell, track_of(crew));
    *hands = (CameraController){crew, game_view};
    if (reruns)
        driven_rerun_game(crew, hands);
    steady_wrap(crew, hands);
    return true;
}
