#include "camera/context.h"

#include "shot/subject.h"

static TrackedPoint *mark_body(CameraContext *crew, int body) {
    return mark_of_body(&crew->pool, &crew->spell, crew->scene, body,
                        crew->settings.smoothing_seconds);
}

int crew_named_subject(const CameraContext *crew) {
    return subject_find_body(crew->scene, crew->settings.subject);
}

int crew_recorded_focus(const CameraContext *crew, int column, double world_time) {
    const double *row =
        rt_sample_latest_row(crew->scene->take, crew->recorded.focus_track, world_time);
    return row && rt_take_definition(crew->scene->take, KIND_ENTITY, row[column])
               ? crew->scene->body_of_track[(int)row[column]]
               : -1;
}

bool crew_is_flat(const CameraContext *crew, Vec3 *arm) {
    Take *take = crew->scene->take;
    const int track = crew->recorded.unshaken_track >= 0 ? crew->recorded.unshaken_track
                                                         : crew->recorded.shaken_track;
    const SampleTime start = sample_time_at(rt_take_start(take));
    if (track < 0 || !(rt_sample_ortho_height(take, track, start) > 0))
        return false;
    *arm =
        quat_rotate(quat_normalize(rt_sample_camera(take, track, start).rotation), (Vec3){0, 0, 1});
    return true;
}

bool crew_has_rig_ticks(const CameraContext *crew) {
    Take *take = crew->scene->take;
    double start = rt_take_start(take);
    return crew->recorded.rig_track >= 0 &&
           rt_take_rows(take, crew->recorded.rig_track, start, start).count > 0;
}

TrackedPoint *crew_subject(CameraContext *crew) {
    if (crew->subject)
        return crew->subject;
    const Scene *scene = crew->scene;
    int named = crew_named_subject(crew),
        body = named >= 0 ? named : subject_most_active_body(crew->clip);
    if (body < 0) {
        rt_fail(crew->report,
                "the replay has no entity to aim at; use a fixed camera with pos and rot");
        return NULL;
    }
    const char *name = scene->bodies.items[body].name;
    crew->has_chosen = !crew->settings.subject;
    if (crew->announces && crew->has_chosen)
        rt_note(crew->report, "following \"%s\", %s", name,
                named >= 0 ? "the recording's subject" : "the entity that moves most");
    if (crew->settings.type != CAMERA_GAME)
        crew->recorded = rt_recorded_camera(scene->take, rt_entity_camera_name(scene->take, name));
    return crew->subject = mark_body(crew, body);
}

TrackedPoint *crew_entity(CameraContext *crew, const char *name, const char *key) {
    int body = scene_find_body(crew->scene, name, crew->report);
    if (body >= 0)
        return mark_body(crew, body);
    rt_fail_in(crew->report, "%s", key);
    return NULL;
}

TrackedPoint *crew_aim(CameraContext *crew, EntityOrPoint aim, const char *key) {
    return !aim.is_set  ? crew_subject(crew)
           : aim.entity ? crew_entity(crew, aim.entity, key)
                        : mark_of_place(&crew->pool, &crew->spell, aim.point);
}

Quat crew_front(const CameraContext *crew, const TrackedPoint *mark) {
    const Clip *clip = crew->clip;
    ForwardAxis front = subject_forward_axis(clip, mark->body);
    if (front.name &&
        result_cache_is_first_use(clip->result_cache,
                                  clip_cache_key(clip, NULL, "told front %d", mark->body)))
        rt_note(crew->report, "\"%s\" travels along its own %s, so that is taken as its front",
                crew->scene->bodies.items[mark->body].name, front.name);
    return front.rotation;
}

TrackedPoint *crew_watch(CameraContext *crew, TrackedPoint *mark) {
    if (!mark || mark->body < 0)
        return mark;
    spell_watch_body(&crew->spell, crew->scene, mark->body);
    double appears = subject_lifetime(crew->clip, mark->body).start;
    if (isfinite(appears) && appears > rt_take_start(crew->scene->take))
        spell_add_cut(&crew->spell, appears);
    return mark;
}

Vec3 crew_arm(const CameraContext *crew, double sizes) {
    const CameraSettings *settings = &crew->settings;
    const double rise = 0.25;
    double distance = number_or(settings->distance, sizes * mark_size(crew->focus));
    if (!isnan(settings->coverage)) {
        double length = mark_half_height(crew->focus, settings->coverage, crew->aspect) /
                        fov_tangents(crew->fov, crew->aspect).y;
        distance = isnan(settings->height)
                       ? length / hypot(1, rise)
                       : sqrt(fmax(length * length - settings->height * settings->height,
                                   length * length / 100));
    }
    double height = number_or(settings->height, rise * distance);
    return (Vec3){0, height,
                  -fmax(distance, 1e-4 * fabs(height))}; // from overhead, too, it has a heading
}

CameraTime crew_cue_at_world(CameraContext *crew, double time) {
    return (CameraTime){0, sample_time_at(spell_time(&crew->spell, time))};
}

// A camera that is blended out of goes on filming, in the next clip's world.
static double world_time_at(const Clip *clip, double seconds) {
    bool is_handed_on = seconds > clip->time_map.length_seconds && clip->blends_into_next &&
                        clip[1].replay == clip->replay;
    return is_handed_on ? clip_world_time(clip + 1, seconds - clip->time_map.length_seconds)
                        : clip_world_time(clip, seconds);
}

CameraTime crew_cue_at_film(CameraContext *crew, double seconds) {
    return (CameraTime){seconds,
                        crew_cue_at_world(crew, world_time_at(crew->clip, seconds)).moment};
}

CameraTime crew_visit(CameraContext *crew, double seconds) {
    spell_enter(&crew->spell, world_time_at(crew->clip, seconds));
    return crew_cue_at_film(crew, seconds);
}
