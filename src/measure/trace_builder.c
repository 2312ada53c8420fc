#include "measure/trace_builder.h"

#include <assert.h>
#include <string.h>

#include "measure/look_response.h"
#include "measure/motion.h"
#include "measure/unintended_motion.h"
#include "take/sample.h"

static const double MAX_REVIEW_SECONDS = 24 * 3600; // since every tick is held in memory
static const double MIN_SHAKE_DEGREES = 1e-9;       // a smaller angle is rounding error

bool trace_builder_init(TraceBuilder *builder, const PreparedShot *shot,
                        const PreparedShot *timing_shot, bool has_camera, Report *report) {
    const Timeline *timeline = &shot->timeline;
    assert(timing_shot->timeline.clips.count == timeline->clips.count);
    *builder = (TraceBuilder){0};
    const double seconds = timeline_film_time(timeline, timeline->frame_count - 1);
    if (seconds > MAX_REVIEW_SECONDS)
        return rt_fail(report,
                       "%g s is too long to review; the limit is a day, so choose a part "
                       "with --from and --to",
                       seconds);

    const ImageSize picture = timeline->output.picture_size;
    *builder = (TraceBuilder){
        .shot = shot,
        .iterator = {.shot = timing_shot},
        .has_camera = has_camera,
        .look_readers = rt_alloc(timeline->clips.count, sizeof(LookInputReader)),
        .trace = {.settings = timeline->clips.items[0].settings.review,
                  .aspect = (double)picture.width / picture.height,
                  .features = HAS_REAL_TIME, // until a tick shows otherwise
                  .degrees_per_count = NAN},
    };
    Trace *trace = &builder->trace;
    if (has_camera)
        trace->features |= HAS_CAMERA;
    if (!isnan(trace->settings.mouse_dpi))
        trace->features |= HAS_DPI;
    for (size_t i = 0; i < timeline->clips.count; i++) {
        if (!look_reader_init(&builder->look_readers[i], shot->clips[i].camera, report)) {
            trace_builder_free(builder);
            return false;
        }
        trace->features |= look_reader_features(&builder->look_readers[i]);
    }
    return true;
}

void trace_builder_free(TraceBuilder *builder) {
    free(builder->look_readers);
    trace_free(&builder->trace);
    *builder = (TraceBuilder){0};
}

// ---- The view

// A game's own shake need not be the one that Retake runs on its trauma. Unless the shot has
// settings for Retake's, the game's is measured, on the ticks for which it was recorded.
static void use_recorded_shake(const Camera *camera, Tick *tick) {
    const Clip *clip = camera_clip(camera);
    const RecordedCamera *recorded = camera_recording(camera);
    if (camera_type(camera) != CAMERA_GAME || recorded->unshaken_track < 0 ||
        settings_is_given(&clip->settings, "shake"))
        return;
    const double *row =
        rt_sample_latest_row(clip->replay->take, recorded->shaken_track, tick->world_time);
    if (row && fabs(row[ROW_TIME] - tick->world_time) <= SAMPLE_TIME_TOLERANCE)
        tick->shaken_view =
            camera_apply_recorded_shake(camera, tick->world_time, tick->unshaken_view);
}

// Whether the ticks are other than the recorded camera's samples, which then are only keyframes.
static bool is_camera_interpolated(const Camera *camera, int tick_track) {
    if (camera_type(camera) != CAMERA_GAME)
        return false;
    const RecordedCamera *recorded = camera_recording(camera);
    return tick_track < 0 ||
           (tick_track != recorded->unshaken_track && tick_track != recorded->shaken_track);
}

static void measure_view_angles(Tick *tick) {
    const Vec3 forward = quat_rotate(tick->unshaken_view.rotation, (Vec3){0, 0, -1});
    const double yaw = atan2(forward.x, forward.z);
    const double pitch = atan2(forward.y, hypot(forward.x, forward.z));
    tick->values[CHANNEL_YAW] = (float)(yaw / RADIANS_PER_DEGREE);
    tick->values[CHANNEL_PITCH] = (float)(pitch / RADIANS_PER_DEGREE);
    tick->values[CHANNEL_FOV] = tick->ortho_depth > 0 ? NAN : (float)tick->shaken_view.fov_degrees;
}

static void measure_shake(Trace *trace, Tick *tick) {
    float *values = tick->values;
    const double degrees = vec_length(view_turn_degrees(tick->unshaken_view, tick->shaken_view));
    values[CHANNEL_SHAKE_ANGLE] = degrees > MIN_SHAKE_DEGREES ? (float)degrees : 0;
    values[CHANNEL_SHAKE_OFFSET] =
        (float)vec_distance(tick->unshaken_view.position, tick->shaken_view.position);
    trace->features |= HAS_UNSHAKEN_VIEW;
    if (values[CHANNEL_SHAKE_ANGLE] + values[CHANNEL_SHAKE_OFFSET] > 0)
        trace->features |= HAS_SHAKE;
}

// ---- The subject and the target

// `framing` points at the tick's CHANNEL_SUBJECT or CHANNEL_TARGET.
static void store_framing(Visibility visibility, const Lens *lens, bool has_solids,
                          float *framing) {
    framing[FRAMING_COVERAGE] = (float)visibility.coverage;
    framing[FRAMING_DISTANCE] = (float)vec_distance(visibility.centre, lens->to_world.origin);
    framing[FRAMING_OFF_SCREEN] = visibility.is_off_screen;
    framing[FRAMING_HIDDEN] = has_solids ? (float)visibility.is_hidden : NAN;
    if (!ndc_is_on_screen(visibility.centre_ndc))
        return;
    framing[FRAMING_X] = (float)(1 + visibility.centre_ndc.x) / 2;
    framing[FRAMING_Y] = (float)(1 - visibility.centre_ndc.y) / 2;
    framing[FRAMING_THIRDS] = (float)distance_from_thirds(visibility.centre_ndc);
}

// Finds the body's bounds only when the body changes.
static void set_observed_body(ObservedBody *observed, const Replay *replay, int body) {
    if (observed->replay != replay || observed->body != body)
        *observed = observed_body(replay, body);
}

static void measure_framing(TraceBuilder *builder, const PreparedClip *clip, Optics optics,
                            Tick *tick) {
    const Replay *replay = camera_clip(clip->camera)->replay;
    Trace *trace = &builder->trace;
    set_observed_body(&builder->subject, replay,
                      camera_subject(clip->camera, builder->iterator.instant, clip->subject_body));
    set_observed_body(&builder->target, replay,
                      camera_lock_on_target(clip->camera, tick->world_time));
    const bool has_solids = collision_has_obstacles(replay->collision_world, builder->subject.body);
    const ImageSize picture = builder->shot->timeline.output.picture_size;
    const Lens lens = lens_from_view(tick->shaken_view, optics, picture);
    const SampleTime when = sample_time_at(tick->world_time);

    const Visibility subject = visibility_measure(&builder->subject, &lens, when);
    if (subject.exists) {
        trace->features |= HAS_SUBJECT;
        tick->subject_name = replay->scene->bodies.items[builder->subject.body].name;
        tick->subject_position = subject.centre;
    }
    if (subject.exists && !subject.holds_camera) {
        trace->features |= HAS_OUTSIDE_VIEW;
        tick->reference_depth = fmax(vec_distance(subject.centre, tick->unshaken_view.position),
                                     builder->subject.size / 2);
        store_framing(subject, &lens, has_solids, tick->values + CHANNEL_SUBJECT);
    }
    const Visibility target = visibility_measure(&builder->target, &lens, when);
    if (target.exists) {
        const Lens unshaken_lens = lens_from_view(tick->unshaken_view, optics, picture);
        trace->features |= HAS_TARGET;
        tick->target_name = replay->scene->bodies.items[builder->target.body].name;
        tick->target_ndc = project_to_ndc(&unshaken_lens, target.centre);
        store_framing(target, &lens, has_solids, tick->values + CHANNEL_TARGET);
    }
    if (has_solids) {
        trace->features |= HAS_SOLIDS;
        tick->values[CHANNEL_IN_GEOMETRY] =
            is_in_geometry(&builder->subject, tick->subject_position, tick->shaken_view.position,
                           tick->world_time);
    }
}

// ---- One tick

// The trauma is known if it was recorded or added. It is also known, to be 0, for a camera that
// cannot have been shaken by the game.
static bool is_trauma_known(const TraceBuilder *builder, const Camera *camera) {
    const RecordedCamera *recorded = camera_recording(camera);
    if (recorded->trauma_track >= 0 ||
        setting_list_count(camera_clip(camera)->settings.shake.added_trauma) > 0)
        return true;
    return builder->has_camera &&
           (camera_type(camera) != CAMERA_GAME || recorded->shaken_track < 0);
}

static void measure_camera(TraceBuilder *builder, const PreparedClip *clip, Tick *tick) {
    const Camera *camera = clip->camera;
    double trauma = camera_trauma(clip->camera, tick->world_time);
    if (builder->has_camera) {
        const CameraState state = prepared_clip_evaluate(clip, builder->iterator.instant);
        trauma = state.trauma;
        tick->unshaken_view = state.unshaken_view;
        tick->shaken_view = state.view;
        tick->ortho_depth = state.optics.ortho_blend == 1 ? state.optics.ortho_depth : 0;
        tick->is_between_keys = is_camera_interpolated(camera, builder->iterator.tick_track);
        tick->is_shake_baked_in =
            camera_type(camera) == CAMERA_GAME && camera_recording(camera)->unshaken_track < 0;
        use_recorded_shake(camera, tick);
        measure_view_angles(tick);
        if (!tick->is_shake_baked_in)
            measure_shake(&builder->trace, tick);
        measure_framing(builder, clip, state.optics, tick);
        if (tick->ortho_depth > 0)
            tick->reference_depth = tick->ortho_depth;
    }
    if (is_trauma_known(builder, camera)) {
        builder->trace.features |= HAS_TRAUMA;
        tick->values[CHANNEL_TRAUMA] = (float)trauma;
    }
}

// Whether the camera cuts between `previous` and the iterator's tick. A blend between two clips is
// no cut, but only if the world carries on from where it was.
static bool is_cut_after(const TraceBuilder *builder, const Tick *previous) {
    const TickIterator *iterator = &builder->iterator;
    const PreparedClip *prepared = &builder->shot->clips[iterator->clip_index];
    if (iterator->ticks_in_clip > 1)
        return camera_cuts_between(prepared->camera, previous->world_time,
                                   iterator->instant.world_time.time);
    assert(iterator->clip_index > 0);
    const Clip *clip = &builder->shot->timeline.clips.items[iterator->clip_index];
    return !prepared->blend || clip[-1].replay != clip->replay ||
           clip[-1].time_map.to != clip->time_map.from;
}

// A tick at the iterator's instant, with nothing measured yet.
static Tick empty_tick(const TraceBuilder *builder) {
    const TickIterator *iterator = &builder->iterator;
    Tick tick = {.film_time = iterator->instant.film_time,
                 .world_time = iterator->instant.world_time.time,
                 .clip_index = iterator->clip_index,
                 .is_cut = true,
                 .subject_position = {.x = NAN},
                 .reference_depth = builder->trace.settings.default_depth,
                 .target_ndc = {NAN, NAN}};
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        tick.values[channel] = NAN;
    return tick;
}

// `previous` is NULL for the first tick.
static void measure_look_input(TraceBuilder *builder, const Tick *previous, Tick *tick) {
    const TickIterator *iterator = &builder->iterator;
    LookInputReader *reader = &builder->look_readers[iterator->clip_index];
    const bool starts_afresh = !previous || (tick->is_cut && iterator->ticks_in_clip == 1);
    const double previous_time =
        starts_afresh ? tick->world_time - iterator->usual_interval : previous->world_time;
    const double spread_seconds = iterator->is_real_time ? 0 : iterator->usual_interval;
    look_reader_read(reader, previous_time, spread_seconds, tick);
    tick->is_turn_players_own = camera_is_recorded_first_person(reader->camera) &&
                                !(look_reader_features(reader) & HAS_LOOK_INPUT);
    // Input cannot explain the motion of a camera that the player does not drive.
    if (!camera_type_is_player_view(camera_type(reader->camera)))
        memset(tick->look_inputs, 0, sizeof tick->look_inputs);
    if (!isnan(reader->degrees_per_count))
        builder->trace.degrees_per_count = reader->degrees_per_count;
}

bool trace_builder_step(TraceBuilder *builder) {
    TickIterator *iterator = &builder->iterator;
    Trace *trace = &builder->trace;
    if (!tick_iterator_next(iterator))
        return false;
    Tick tick = empty_tick(builder);
    Tick *previous = trace->ticks.count > 0 ? &trace->ticks.items[trace->ticks.count - 1] : NULL;
    if (previous) {
        previous->duration = tick.film_time - previous->film_time;
        tick.is_cut = previous->duration <= 0 || is_cut_after(builder, previous);
    } else {
        trace->tick_seconds = iterator->usual_interval;
    }
    tick.values[CHANNEL_TICK_INTERVAL] = (float)iterator->sample_interval;
    if (iterator->tick_track >= 0)
        trace->features |= HAS_TICKS;
    if (!iterator->is_real_time)
        trace->features &= ~(unsigned)HAS_REAL_TIME;
    measure_look_input(builder, previous, &tick);
    measure_camera(builder, &builder->shot->clips[iterator->clip_index], &tick);
    PUSH(trace->ticks, tick);
    return true;
}

Trace trace_builder_finish(TraceBuilder *builder) {
    Trace trace = builder->trace;
    builder->trace = (Trace){0};
    if (builder->has_camera) {
        motion_measure(&trace);
        look_response_measure(&trace);
        jumps_measure(&trace);
        jitter_measure(&trace);
    }
    return trace;
}
