#include "measure/trace_builder.h"

#include <string.h>

#include "measure/look_response.h"
#include "measure/motion.h"
#include "measure/unintended_motion.h"

bool trace_builder_init(TraceBuilder *tracer, const PreparedShot *shoot,
                        const PreparedShot *timed_by, bool has_camera, Report *report) {
    const Timeline *timeline = &shoot->timeline;
    const ReviewSettings *settings = &timeline->clips.items[0].settings.review;
    *tracer = (TraceBuilder){
        shoot, {timed_by}, has_camera, rt_alloc(timeline->clips.count, sizeof(LookInputReader))};
    tracer->trace = (Trace){.settings = *settings,
                            .aspect = (double)timeline->output.picture_size.width /
                                      timeline->output.picture_size.height,
                            .features = HAS_REAL_TIME | (has_camera ? HAS_CAMERA : 0) |
                                        (isnan(settings->mouse_dpi) ? 0 : HAS_DPI),
                            .degrees_per_count = NAN};
    double seconds = timeline_film_time(timeline, timeline->frame_count - 1);
    if (seconds > 24 * 3600) // every tick is held in memory
        return rt_fail(report,
                       "%g s is too long to review; the limit is a day, so choose a part "
                       "with --from and --to",
                       seconds);
    for (size_t i = 0; i < timeline->clips.count; i++) {
        if (!looks_find(&tracer->look_readers[i], shoot->clips[i].camera, report))
            return false;
        tracer->trace.features |= looks_have(&tracer->look_readers[i]);
    }
    return true;
}

void trace_builder_free(TraceBuilder *tracer) {
    free(tracer->look_readers);
    free(tracer->trace.ticks.items);
    *tracer = (TraceBuilder){0};
}

// A blend carries the camera over, but only if the world goes on from where it was.
static bool is_cut(const TraceBuilder *tracer, const Tick *last) {
    const TickIterator *ticker = &tracer->iterator;
    const PreparedClip *setup = &tracer->shot->clips[ticker->clip_index];
    const Clip *clip = &tracer->shot->timeline.clips.items[ticker->clip_index];
    if (ticker->count > 1)
        return camera_cuts_between(setup->camera, last->world_time, ticker->instant.moment.time);
    return !setup->blend || clip[-1].replay != clip->replay ||
           clip[-1].time_map.to != clip->time_map.from;
}

// A game's shake need not be the one that Retake runs on its trauma. Until the shot asks for that
// one, the game's is measured.
static void take_games_shake(const Camera *camera, Tick *tick) {
    Take *take = camera_clip(camera)->replay->take;
    if (camera_type(camera) != CAMERA_GAME || camera_recording(camera)->unshaken_track < 0 ||
        json_object_get(camera_clip(camera)->merged_json, "shake"))
        return;
    const double *row =
        rt_sample_latest_row(take, camera_recording(camera)->shaken_track, tick->world_time);
    if (row && fabs(row[ROW_TIME] - tick->world_time) <= SAMPLE_TIME_TOLERANCE)
        tick->shaken_view =
            camera_apply_recorded_shake(camera, tick->world_time, tick->unshaken_view);
}

static void read_view(Trace *trace, const Camera *camera, Tick *tick) {
    float *values = tick->values;
    Vec3 ahead = quat_rotate(tick->unshaken_view.rotation, (Vec3){0, 0, -1});
    values[CHANNEL_YAW] = (float)(atan2(ahead.x, ahead.z) / RADIANS_PER_DEGREE);
    values[CHANNEL_PITCH] = (float)(atan2(ahead.y, hypot(ahead.x, ahead.z)) / RADIANS_PER_DEGREE);
    values[CHANNEL_FOV] = tick->ortho_depth > 0 ? NAN : (float)tick->shaken_view.fov_degrees;
    tick->is_shake_baked_in =
        camera_type(camera) == CAMERA_GAME && camera_recording(camera)->unshaken_track < 0;
    if (tick->is_shake_baked_in)
        return;
    double angle = vec_length(view_turn_degrees(tick->unshaken_view, tick->shaken_view));
    values[CHANNEL_SHAKE_ANGLE] = angle > 1e-9 ? (float)angle : 0;
    values[CHANNEL_SHAKE_OFFSET] =
        (float)vec_distance(tick->unshaken_view.position, tick->shaken_view.position);
    trace->features |=
        HAS_UNSHAKEN_VIEW |
        (values[CHANNEL_SHAKE_ANGLE] + values[CHANNEL_SHAKE_OFFSET] > 0 ? HAS_SHAKE : 0);
}

static void store_visibility(Visibility seen, const Lens *lens, bool has_solids, float *values) {
    values[FRAMING_COVERAGE] = (float)seen.coverage;
    values[FRAMING_DISTANCE] = (float)vec_distance(seen.centre, lens->to_world.origin);
    values[FRAMING_OFF_SCREEN] = seen.is_off_screen;
    values[FRAMING_HIDDEN] = has_solids ? (float)seen.is_hidden : NAN;
    if (!ndc_is_on_screen(seen.centre_ndc))
        return;
    values[FRAMING_X] = (float)(1 + seen.centre_ndc.x) / 2;
    values[FRAMING_Y] = (float)(1 - seen.centre_ndc.y) / 2;
    values[FRAMING_THIRDS] = (float)distance_from_thirds(seen.centre_ndc);
}

static void watch(ObservedBody *watched, const Replay *reel, int body) {
    if (watched->replay != reel || watched->body != body)
        *watched = observed_body(reel, body);
}

static void read_bodies(TraceBuilder *tracer, const PreparedClip *setup, Optics optics,
                        Tick *tick) {
    const Camera *camera = setup->camera;
    const Replay *reel = camera_clip(camera)->replay;
    Trace *trace = &tracer->trace;
    ImageSize picture = tracer->shot->timeline.output.picture_size;
    Lens lens = lens_from_view(tick->shaken_view, optics, picture);
    watch(&tracer->subject, reel,
          camera_subject(setup->camera, tracer->iterator.instant, setup->subject_body));
    watch(&tracer->target, reel, camera_lock_on_target(setup->camera, tick->world_time));
    bool has_solids = collision_has_obstacles(reel->solids, tracer->subject.body);
    Visibility subject =
        visibility_measure(&tracer->subject, &lens, sample_time_at(tick->world_time));
    Visibility target =
        visibility_measure(&tracer->target, &lens, sample_time_at(tick->world_time));
    if (subject.exists) {
        trace->features |= HAS_SUBJECT;
        tick->subject_name = reel->scene->bodies.items[tracer->subject.body].name;
        tick->subject_position = subject.centre;
    }
    if (subject.exists && !subject.holds_camera) {
        trace->features |= HAS_OUTSIDE_VIEW;
        tick->reference_depth = fmax(vec_distance(subject.centre, tick->unshaken_view.position),
                                     tracer->subject.size / 2);
        store_visibility(subject, &lens, has_solids, tick->values + CHANNEL_SUBJECT);
    }
    if (target.exists) {
        Lens steady = lens_from_view(tick->unshaken_view, optics, picture);
        trace->features |= HAS_TARGET;
        tick->target_name = reel->scene->bodies.items[tracer->target.body].name;
        tick->target_ndc = project_to_ndc(&steady, target.centre);
        store_visibility(target, &lens, has_solids, tick->values + CHANNEL_TARGET);
    }
    if (has_solids) {
        trace->features |= HAS_SOLIDS;
        tick->values[CHANNEL_IN_GEOMETRY] = is_in_geometry(
            &tracer->subject, tick->subject_position, tick->shaken_view.position, tick->world_time);
    }
}

static void read_camera(TraceBuilder *tracer, const PreparedClip *setup, Tick *tick) {
    const Camera *camera = setup->camera;
    double trauma = camera_trauma(setup->camera, tick->world_time);
    if (tracer->has_camera) {
        CameraState framing = prepared_clip_evaluate(setup, tracer->iterator.instant);
        trauma = framing.trauma;
        tick->unshaken_view = framing.unshaken_view;
        tick->shaken_view = framing.view;
        tick->ortho_depth = framing.optics.ortho_blend == 1 ? framing.optics.ortho_depth : 0;
        tick->is_between_keys =
            camera_type(camera) == CAMERA_GAME &&
            (tracer->iterator.track < 0 ||
             (tracer->iterator.track != camera_recording(camera)->unshaken_track &&
              tracer->iterator.track != camera_recording(camera)->shaken_track));
        take_games_shake(camera, tick);
        read_view(&tracer->trace, camera, tick);
        read_bodies(tracer, setup, framing.optics, tick);
        tick->reference_depth = tick->ortho_depth > 0 ? tick->ortho_depth : tick->reference_depth;
    }
    // A camera that is known not to shake has no trauma, whether or not it could have had some.
    if (camera_recording(camera)->trauma_track >= 0 ||
        setting_list_count(camera_clip(camera)->settings.shake.added_trauma) ||
        (tracer->has_camera &&
         (camera_type(camera) != CAMERA_GAME || camera_recording(camera)->shaken_track < 0))) {
        tracer->trace.features |= HAS_TRAUMA;
        tick->values[CHANNEL_TRAUMA] = (float)trauma;
    }
}

bool trace_builder_step(TraceBuilder *tracer) {
    TickIterator *ticker = &tracer->iterator;
    Trace *trace = &tracer->trace;
    if (!tick_iterator_next(ticker))
        return false;
    Tick tick = {ticker->instant.film_time,
                 ticker->instant.moment.time,
                 0,
                 ticker->clip_index,
                 true,
                 .subject_position = {NAN},
                 .reference_depth = trace->settings.default_depth,
                 .target_ndc = {NAN, NAN}};
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        tick.values[channel] = NAN;
    double since = tick.world_time - ticker->usual;
    if (trace->ticks.count) {
        Tick *last = &trace->ticks.items[trace->ticks.count - 1];
        last->duration = tick.film_time - last->film_time;
        tick.is_cut = last->duration <= 0 || is_cut(tracer, last);
        since = tick.is_cut && ticker->count == 1 ? since : last->world_time;
    } else {
        trace->tick_seconds = ticker->usual;
    }
    tick.values[CHANNEL_TICK_INTERVAL] = (float)ticker->interval;
    trace->features = (trace->features | (ticker->track >= 0 ? HAS_TICKS : 0)) &
                      ~(ticker->is_real_time ? 0U : HAS_REAL_TIME);
    LookInputReader *looks = &tracer->look_readers[ticker->clip_index];
    looks_read(looks, since, ticker->is_real_time ? 0 : ticker->usual, &tick);
    if (!camera_type_is_player_view(camera_type(looks->camera)))
        memset(tick.look_inputs, 0, sizeof tick.look_inputs);
    trace->degrees_per_count = number_or(looks->degrees_per_count, trace->degrees_per_count);
    read_camera(tracer, &tracer->shot->clips[ticker->clip_index], &tick);
    PUSH(trace->ticks, tick);
    return true;
}

Trace trace_builder_take_trace(TraceBuilder *tracer) {
    Trace trace = tracer->trace;
    tracer->trace = (Trace){0};
    if (tracer->has_camera) {
        motion_measure(&trace);
        look_response_measure(&trace);
        jumps_measure(&trace);
        jitter_measure(&trace);
    }
    return trace;
}
