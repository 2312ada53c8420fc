// The camera that the game recorded or, if the shot changes its rig, would have recorded.
#include "camera/driven.h"
#include "camera/steady.h"

static int track_of(const Crew *crew) {
    return crew->recorded.unshaken >= 0 ? crew->recorded.unshaken : crew->recorded.shaken;
}

static View game_view(void *self, Cue cue) {
    const Crew *crew = self;
    View view = rt_sample_camera(crew->scene->take, track_of(crew), cue.moment);
    view.fov_degrees = given_or(crew->settings.fov, view.fov_degrees);
    return view;
}

bool game_set_up(Crew *crew, Operator *hands) {
    if (track_of(crew) < 0)
        return rt_fail(crew->report,
                       "the replay holds no game camera; use a follow or fixed camera");
    bool reruns = rt_json_get_path(crew->clip->json, "camera.rig");
    if (reruns && !crew_has_rig_ticks(crew))
        return rt_fail(crew->report,
                       "rig: the game recorded none to run again; for Retake's own, set "
                       "camera.type to third_person or first_person");
    int body = crew_named_subject(crew);
    if (body >= 0)
        crew->focus = mark_of_body(&crew->pool, &crew->spell, crew->scene, body, 0);
    spell_watch_track(&crew->spell, track_of(crew));
    *hands = (Operator){crew, game_view};
    if (reruns)
        driven_rerun_game(crew, hands);
    steady_wrap(crew, hands);
    return true;
}
