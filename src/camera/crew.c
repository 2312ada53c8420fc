#include "camera/crew.h"

#include "shot/subject.h"

static Mark *mark_body(Crew *crew, int body) {
    return mark_of_body(&crew->pool, &crew->spell, crew->scene, body, crew->settings.smoothing);
}

int crew_named_subject(const Crew *crew) {
    return subject_named(crew->scene, crew->settings.subject);
}

int crew_recorded_focus(const Crew *crew, int column, double world_time) {
    const double *row = rt_sample_latest(crew->scene->take, crew->recorded.focus, world_time);
    return row && rt_take_referent(crew->scene->take, KIND_ENTITY, row[column])
               ? crew->scene->body_of_track[(int)row[column]]
               : -1;
}

bool crew_is_flat(const Crew *crew, Vec3 *arm) {
    Take *take = crew->scene->take;
    const int track =
        crew->recorded.unshaken >= 0 ? crew->recorded.unshaken : crew->recorded.shaken;
    const Moment start = moment_at(rt_take_start(take));
    if (track < 0 || !(rt_sample_ortho_height(take, track, start) > 0))
        return false;
    *arm = quat_rotate(quat_unit(rt_sample_camera(take, track, start).rotation), (Vec3){0, 0, 1});
    return true;
}

bool crew_has_rig_ticks(const Crew *crew) {
    Take *take = crew->scene->take;
    double start = rt_take_start(take);
    return crew->recorded.rig >= 0 &&
           rt_take_rows(take, crew->recorded.rig, start, start).count > 0;
}

Mark *crew_subject(Crew *crew) {
    if (crew->subject)
        return crew->subject;
    const Scene *scene = crew->scene;
    int named = crew_named_subject(crew), body = named >= 0 ? named : subject_busiest(crew->clip);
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
        crew->recorded = rt_recorded_camera(scene->take, rt_camera_of(scene->take, name));
    return crew->subject = mark_body(crew, body);
}

Mark *crew_entity(Crew *crew, const char *name, const char *key) {
    int body = scene_find(crew->scene, name, crew->report);
    if (body >= 0)
        return mark_body(crew, body);
    rt_fail_in(crew->report, "%s", key);
    return NULL;
}

Mark *crew_aim(Crew *crew, Aim aim, const char *key) {
    return !aim.given   ? crew_subject(crew)
           : aim.entity ? crew_entity(crew, aim.entity, key)
                        : mark_of_place(&crew->pool, &crew->spell, aim.point);
}

Quat crew_front(const Crew *crew, const Mark *mark) {
    const Clip *clip = crew->clip;
    Front front = subject_front(clip, mark->body);
    if (front.axis && memo_is_first(clip->memo, clip_key(clip, NULL, "told front %d", mark->body)))
        rt_note(crew->report, "\"%s\" travels along its own %s, so that is taken as its front",
                crew->scene->bodies.items[mark->body].name, front.axis);
    return front.turn;
}

Mark *crew_watch(Crew *crew, Mark *mark) {
    if (!mark || mark->body < 0)
        return mark;
    spell_watch_body(&crew->spell, crew->scene, mark->body);
    double appears = subject_life(crew->clip, mark->body).start;
    if (isfinite(appears) && appears > rt_take_start(crew->scene->take))
        spell_add_cut(&crew->spell, appears);
    return mark;
}

Vec3 crew_arm(const Crew *crew, double sizes) {
    const CameraSettings *settings = &crew->settings;
    const double rise = 0.25;
    double distance = given_or(settings->distance, sizes * mark_size(crew->focus));
    if (!isnan(settings->coverage)) {
        double length = mark_half_height(crew->focus, settings->coverage, crew->aspect) /
                        gate_of(crew->fov, crew->aspect).y;
        distance = isnan(settings->height)
                       ? length / hypot(1, rise)
                       : sqrt(fmax(length * length - settings->height * settings->height,
                                   length * length / 100));
    }
    double height = given_or(settings->height, rise * distance);
    return (Vec3){0, height,
                  -fmax(distance, 1e-4 * fabs(height))}; // from overhead, too, it has a heading
}

Cue crew_cue_at_world(Crew *crew, double time) {
    return (Cue){0, moment_at(spell_time(&crew->spell, time))};
}

// A camera that is blended out of goes on filming, in the next clip's world.
static double world_time_at(const Clip *clip, double seconds) {
    bool is_handed_on =
        seconds > clip->pace.length && clip->blends_out && clip[1].reel == clip->reel;
    return is_handed_on ? clip_world_time(clip + 1, seconds - clip->pace.length)
                        : clip_world_time(clip, seconds);
}

Cue crew_cue_at_film(Crew *crew, double seconds) {
    return (Cue){seconds, crew_cue_at_world(crew, world_time_at(crew->clip, seconds)).moment};
}

Cue crew_visit(Crew *crew, double seconds) {
    spell_enter(&crew->spell, world_time_at(crew->clip, seconds));
    return crew_cue_at_film(crew, seconds);
}
