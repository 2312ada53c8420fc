#include "measure/tracer.h"

#include <string.h>

#include "camera/shaker.h"
#include "measure/motion.h"
#include "measure/response.h"
#include "measure/roughness.h"

bool tracer_start(Tracer *tracer, const Shoot *shoot, const Shoot *timed_by, bool has_camera,
                  Report *report) {
    const Timeline *timeline = &shoot->timeline;
    const ReviewSettings *settings = &timeline->clips.items[0].settings.review;
    *tracer =
        (Tracer){shoot, {timed_by}, has_camera, rt_alloc(timeline->clips.count, sizeof(Looks))};
    tracer->trace = (Trace){
        .settings = *settings,
        .aspect = (double)timeline->output.picture.width / timeline->output.picture.height,
        .has = HAS_REAL_TIME | (has_camera ? HAS_CAMERA : 0) | (isnan(settings->dpi) ? 0 : HAS_DPI),
        .degrees_per_count = NAN};
    double seconds = timeline_film_time(timeline, timeline->frame_count - 1);
    if (seconds > 24 * 3600) // every tick is held in memory
        return rt_fail(report,
                       "%g s is too long to review; the limit is a day, so choose a part "
                       "with --from and --to",
                       seconds);
    for (size_t i = 0; i < timeline->clips.count; i++) {
        if (!looks_find(&tracer->looks[i], camera_crew(shoot->setups[i].camera), report))
            return false;
        tracer->trace.has |= looks_have(&tracer->looks[i]);
    }
    return true;
}

void tracer_free(Tracer *tracer) {
    free(tracer->looks);
    free(tracer->trace.ticks.items);
    *tracer = (Tracer){0};
}

// A blend carries the camera over, but only if the world goes on from where it was.
static bool is_cut(const Tracer *tracer, const Tick *last) {
    const Ticker *ticker = &tracer->ticker;
    const Setup *setup = &tracer->shoot->setups[ticker->clip];
    const Clip *clip = &tracer->shoot->timeline.clips.items[ticker->clip];
    if (ticker->count > 1)
        return camera_cuts(setup->camera, last->world_time, ticker->timing.moment.time);
    return !setup->blend || clip[-1].reel != clip->reel || clip[-1].pace.to != clip->pace.from;
}

// A game's shake need not be the one that Retake runs on its trauma. Until the shot asks for that
// one, the game's is measured.
static void take_games_shake(const Crew *crew, Tick *tick) {
    Take *take = crew->scene->take;
    if (crew->settings.type != CAMERA_GAME || crew->recorded.unshaken < 0 ||
        json_object_get(crew->clip->json, "shake"))
        return;
    const double *row = rt_sample_latest(take, crew->recorded.shaken, tick->world_time);
    if (row && fabs(row[ROW_TIME] - tick->world_time) <= SAMPLE_SLACK)
        tick->shaken =
            shaken_as_recorded(take, &crew->recorded, tick->world_time, 1, tick->unshaken);
}

static void read_view(Trace *trace, const Crew *crew, Tick *tick) {
    float *values = tick->values;
    Vec3 ahead = quat_rotate(tick->unshaken.rotation, (Vec3){0, 0, -1});
    values[CHANNEL_YAW] = (float)(atan2(ahead.x, ahead.z) / RADIANS_PER_DEGREE);
    values[CHANNEL_PITCH] = (float)(atan2(ahead.y, hypot(ahead.x, ahead.z)) / RADIANS_PER_DEGREE);
    values[CHANNEL_FOV] = tick->flat_depth > 0 ? NAN : (float)tick->shaken.fov_degrees;
    tick->has_shake_in = crew->settings.type == CAMERA_GAME && crew->recorded.unshaken < 0;
    if (tick->has_shake_in)
        return;
    double angle = vec_length(turn_between(tick->unshaken, tick->shaken));
    values[CHANNEL_SHAKE_ANGLE] = angle > 1e-9 ? (float)angle : 0;
    values[CHANNEL_SHAKE_OFFSET] =
        (float)vec_distance(tick->unshaken.position, tick->shaken.position);
    trace->has |= HAS_UNSHAKEN |
                  (values[CHANNEL_SHAKE_ANGLE] + values[CHANNEL_SHAKE_OFFSET] > 0 ? HAS_SHAKE : 0);
}

static void store_visibility(Visibility seen, const Lens *lens, bool has_solids, float *values) {
    values[SEEN_COVERAGE] = (float)seen.coverage;
    values[SEEN_DISTANCE] = (float)vec_distance(seen.centre, lens->to_world.origin);
    values[SEEN_OFF_SCREEN] = seen.is_off_screen;
    values[SEEN_HIDDEN] = has_solids ? (float)seen.is_hidden : NAN;
    if (!spot_is_on_screen(seen.spot))
        return;
    values[SEEN_X] = (float)(1 + seen.spot.x) / 2;
    values[SEEN_Y] = (float)(1 - seen.spot.y) / 2;
    values[SEEN_THIRDS] = (float)distance_from_thirds(seen.spot);
}

static void watch(Watched *watched, const Reel *reel, int body) {
    if (watched->reel != reel || watched->body != body)
        *watched = watched_body(reel, body);
}

static void read_bodies(Tracer *tracer, const Setup *setup, Optics optics, Tick *tick) {
    const Crew *crew = camera_crew(setup->camera);
    const Reel *reel = crew->clip->reel;
    Trace *trace = &tracer->trace;
    Size picture = tracer->shoot->timeline.output.picture;
    Lens lens = lens_for(tick->shaken, optics, picture);
    watch(&tracer->subject, reel,
          camera_subject(setup->camera, tracer->ticker.timing, setup->subject));
    watch(&tracer->target, reel, camera_target(setup->camera, tick->world_time));
    bool has_solids = solids_exist(reel->solids, tracer->subject.body);
    Visibility subject = visibility_of(&tracer->subject, &lens, moment_at(tick->world_time));
    Visibility target = visibility_of(&tracer->target, &lens, moment_at(tick->world_time));
    if (subject.exists) {
        trace->has |= HAS_SUBJECT;
        tick->subject = reel->scene->bodies.items[tracer->subject.body].name;
        tick->subject_place = subject.centre;
    }
    if (subject.exists && !subject.is_worn) {
        trace->has |= HAS_OUTSIDE_VIEW;
        tick->depth =
            fmax(vec_distance(subject.centre, tick->unshaken.position), tracer->subject.size / 2);
        store_visibility(subject, &lens, has_solids, tick->values + CHANNEL_SUBJECT);
    }
    if (target.exists) {
        Lens steady = lens_for(tick->unshaken, optics, picture);
        trace->has |= HAS_TARGET;
        tick->target = reel->scene->bodies.items[tracer->target.body].name;
        tick->target_spot = spot_seen(&steady, target.centre);
        store_visibility(target, &lens, has_solids, tick->values + CHANNEL_TARGET);
    }
    if (has_solids) {
        trace->has |= HAS_SOLIDS;
        tick->values[CHANNEL_IN_GEOMETRY] = is_in_geometry(&tracer->subject, tick->subject_place,
                                                           tick->shaken.position, tick->world_time);
    }
}

static void read_camera(Tracer *tracer, const Setup *setup, Tick *tick) {
    const Crew *crew = camera_crew(setup->camera);
    double trauma = camera_trauma(setup->camera, tick->world_time);
    if (tracer->has_camera) {
        Framing framing = setup_framing(setup, tracer->ticker.timing);
        trauma = framing.trauma;
        tick->unshaken = framing.unshaken;
        tick->shaken = framing.view;
        tick->flat_depth = framing.optics.flatness == 1 ? framing.optics.flat_depth : 0;
        tick->is_between_keys =
            crew->settings.type == CAMERA_GAME &&
            (tracer->ticker.track < 0 || (tracer->ticker.track != crew->recorded.unshaken &&
                                          tracer->ticker.track != crew->recorded.shaken));
        take_games_shake(crew, tick);
        read_view(&tracer->trace, crew, tick);
        read_bodies(tracer, setup, framing.optics, tick);
        tick->depth = tick->flat_depth > 0 ? tick->flat_depth : tick->depth;
    }
    // A camera that is known not to shake has no trauma, whether or not it could have had some.
    if (crew->recorded.trauma >= 0 || rt_list_size(crew->clip->settings.shake.trauma) ||
        (tracer->has_camera && (crew->settings.type != CAMERA_GAME || crew->recorded.shaken < 0))) {
        tracer->trace.has |= HAS_TRAUMA;
        tick->values[CHANNEL_TRAUMA] = (float)trauma;
    }
}

bool tracer_step(Tracer *tracer) {
    Ticker *ticker = &tracer->ticker;
    Trace *trace = &tracer->trace;
    if (!ticker_next(ticker))
        return false;
    Tick tick = {ticker->timing.film_time,
                 ticker->timing.moment.time,
                 0,
                 ticker->clip,
                 true,
                 .subject_place = {NAN},
                 .depth = trace->settings.depth,
                 .target_spot = {NAN, NAN}};
    for (int channel = 0; channel < CHANNELS; channel++)
        tick.values[channel] = NAN;
    double since = tick.world_time - ticker->usual;
    if (trace->ticks.count) {
        Tick *last = &trace->ticks.items[trace->ticks.count - 1];
        last->seconds = tick.film_time - last->film_time;
        tick.is_cut = last->seconds <= 0 || is_cut(tracer, last);
        since = tick.is_cut && ticker->count == 1 ? since : last->world_time;
    } else {
        trace->usual = ticker->usual;
    }
    tick.values[CHANNEL_TICK_INTERVAL] = (float)ticker->interval;
    trace->has = (trace->has | (ticker->track >= 0 ? HAS_TICKS : 0)) &
                 ~(ticker->is_real_time ? 0U : HAS_REAL_TIME);
    Looks *looks = &tracer->looks[ticker->clip];
    looks_read(looks, since, ticker->is_real_time ? 0 : ticker->usual, &tick);
    if (!camera_is_players(looks->crew->settings.type))
        memset(tick.looks, 0, sizeof tick.looks);
    trace->degrees_per_count = given_or(looks->degrees_per_count, trace->degrees_per_count);
    read_camera(tracer, &tracer->shoot->setups[ticker->clip], &tick);
    PUSH(trace->ticks, tick);
    return true;
}

Trace tracer_finish(Tracer *tracer) {
    Trace trace = tracer->trace;
    tracer->trace = (Trace){0};
    if (tracer->has_camera) {
        motion_measure(&trace);
        response_measure(&trace);
        jumps_measure(&trace);
        jitter_measure(&trace);
    }
    return trace;
}
