// Feeds the rig recorded or generated ticks, and keeps its recent views for interpolation.
#include "camera/rig_simulation.h"

#include <assert.h>
#include <string.h>

#include "base/search.h"
#include "camera/heading.h"
#include "camera/lag_limit.h"
#include "take/decode.h"
#include "take/rows.h"

// The default rig is made for a subject of this height and diagonal, in metres.
static const double DEFAULT_RIG_SUBJECT_HEIGHT = 1.8, DEFAULT_RIG_SUBJECT_SIZE = 2;
// With no look inputs, a third-person view turns after the subject with this lag and extra pitch.
static const double AUTO_LOOK_HALF_LIFE = 0.12, AUTO_LOOK_PITCH_DEGREES = -12;
static const double MIN_TICKS_PER_SECOND = 10, MAX_TICKS_PER_SECOND = 240;
// Views are kept from this long before the time that is asked for.
static const double KEPT_VIEW_SECONDS = 4;

enum {
    TICKS_PER_CHECKPOINT = 512,
    INTERPOLATION_ROWS = 2, // that are needed on each side of a time
};

// All that one tick passes on to the next.
typedef struct {
    size_t tick_count;
    double last_tick_time;
    RetakeRig base_rig; // before the shot's changes
    RetakeRig rig;      // after them
    double tuning_time; // of the game's latest change to the rig's settings, or NAN
    RetakeRigState rig_state;
    bool is_finished;
} RigCheckpoint;

typedef struct {
    double time;
    RetakeRigInput input;
} RigTick;

struct RigSimulation {
    const Clip *clip; // the first that needed the simulation
    Take *take;
    RecordedCamera recorded;
    CameraType type;
    bool uses_recorded_ticks;

    // These are only for generated ticks.
    TrackedPoint *subject; // the stored views are relative to its feet
    Heading *heading;      // of the subject
    bool has_look_inputs;
    bool limits_lag; // at high speed, since the shot does not set the lag
    Pool pool;
    Segment segment; // finds the subject's teleports

    RigCheckpoint current;
    ARRAY(RigCheckpoint) checkpoints; // one before every TICKS_PER_CHECKPOINT ticks
    DoubleArray view_rows;            // as in a camera's track, for the ticks just before `current`
};

static Vec3 feet_position(const TrackedPoint *subject, SampleTime world_time) {
    return vec_sub(tracked_point_unsmoothed_position(subject, world_time),
                   (Vec3){0, subject->extent.y / 2, 0});
}

// Sets the direction of view, and cancels the tick's own turning.
static void override_look(RetakeRigState *state, RetakeRigInput *input, double yaw_degrees,
                          double pitch_degrees) {
    state->yaw = yaw_degrees;
    state->pitch = pitch_degrees;
    input->mouse = (RetakeVec2){0};
    input->stick = (RetakeVec2){0};
    input->turn = (RetakeVec2){0};
}

// ---- Recorded ticks

static void apply_recorded_tuning(RigSimulation *simulation, double time) {
    RigCheckpoint *current = &simulation->current;
    const double *row =
        rt_sample_latest_row(simulation->take, simulation->recorded.tuning_track, time);
    if (!row || row[ROW_TIME] == current->tuning_time)
        return;
    current->tuning_time = row[ROW_TIME];
    rt_rig_load_settings(row, &current->base_rig);
    current->rig = settings_apply_rig(&simulation->clip->settings, current->base_rig);
}

// Returns false after the last tick.
static bool read_next_tick(RigSimulation *simulation, RigTick *tick) {
    Take *take = simulation->take;
    RigCheckpoint *current = &simulation->current;
    const RecordedCamera *recorded = &simulation->recorded;
    const double search_time = fmax(current->last_tick_time, rt_take_start(take));
    const RowSpan rows = rt_take_rows(take, recorded->rig_track, search_time, search_time);
    const size_t next = rt_rows_count_until(rows, current->last_tick_time);
    if (next == rows.count)
        return false;

    const double *row = rows_at(rows, next);
    const bool is_first = current->tick_count == 0;
    tick->time = row[ROW_TIME];
    tick->input =
        rt_recorded_rig_input(take, recorded, row, is_first ? tick->time : current->last_tick_time);
    if (tick->input.cut || is_first) {
        const RetakeRigState recorded_state = rt_rig_load_state(row);
        override_look(&current->rig_state, &tick->input, recorded_state.yaw, recorded_state.pitch);
    }
    // The game also records the rig's state after a pause, which is not a cut.
    const double *view_row = rt_sample_latest_row(take, recorded->unshaken_track, tick->time);
    if (view_row && !(row_flags(view_row) & ROW_FLAG_TELEPORT))
        tick->input.cut = false;
    apply_recorded_tuning(simulation, tick->time);
    return true;
}

// ---- Generated ticks

// Turns the view with the subject. With look inputs this is only for cuts, and takes the recorded
// camera's direction if there is one.
static void look_automatically(RigSimulation *simulation, RigTick *tick) {
    const bool is_first_person = simulation->type == CAMERA_FIRST_PERSON;
    const int view_track = simulation->recorded.unshaken_track;
    segment_seek(&simulation->segment, tick->time);
    Vec3 forward = heading_direction(simulation->heading, tick->time);
    if (simulation->has_look_inputs && view_track >= 0) {
        const View view =
            rt_sample_camera(simulation->take, view_track, sample_time_at(tick->time));
        forward = quat_rotate(view.rotation, (Vec3){0, 0, -1});
    }
    const double yaw_degrees = retake_atan2(forward.x, forward.z);
    double pitch_degrees = retake_atan2(forward.y, hypot(forward.x, forward.z));
    if (!simulation->has_look_inputs && !is_first_person)
        pitch_degrees += AUTO_LOOK_PITCH_DEGREES;
    const double weight = tick->input.cut || is_first_person
                              ? 1
                              : retake_half_life_weight(AUTO_LOOK_HALF_LIFE, tick->input.seconds);
    RetakeRigState *state = &simulation->current.rig_state;
    override_look(state, &tick->input, state->yaw + retake_wrap(yaw_degrees - state->yaw) * weight,
                  state->pitch + (pitch_degrees - state->pitch) * weight);
}

// Returns false after the last tick.
static bool generate_next_tick(RigSimulation *simulation, RigTick *tick) {
    Take *take = simulation->take;
    const RigCheckpoint *current = &simulation->current;
    if (current->last_tick_time >= rt_take_end(take))
        return false;

    const bool is_first = current->tick_count == 0;
    const double ticks_per_second =
        clamp(simulation->recorded.shake.tick_rate, MIN_TICKS_PER_SECOND, MAX_TICKS_PER_SECOND);
    tick->time = fmin(rt_take_start(take) + (double)current->tick_count / ticks_per_second,
                      rt_take_end(take));
    const double previous_time = is_first ? tick->time : current->last_tick_time;
    double row[RIG_ROW_WIDTH] = {
        [ROW_TIME] = tick->time, [RIG_SECONDS] = tick->time - previous_time};
    vec_store(feet_position(simulation->subject, sample_time_at(tick->time)), row + RIG_SUBJECT);
    tick->input = rt_recorded_rig_input(take, &simulation->recorded, row, previous_time);
    segment_seek(&simulation->segment, previous_time);
    tick->input.cut = is_first || segment_clamp(&simulation->segment, tick->time) < tick->time;
    tick->input.locked = false;
    if (!simulation->has_look_inputs || tick->input.cut)
        look_automatically(simulation, tick);
    return true;
}

// The part of the rig's lag that is to be taken away. The default lag suits running and jumping,
// but would lose the subject at high speed, or in a long climb or fall.
static Vec3 excess_lag(const RigSimulation *simulation, const RetakeRigInput *input,
                       Vec3 previous_subject) {
    const Vec3 lag = simulation->current.rig_state.lag;
    const double half_life = simulation->current.rig.follow.half_life;
    const double size = tracked_point_size(simulation->subject);
    Vec3 kept = lag;
    if (simulation->limits_lag && !input->cut) {
        const double measured_speed =
            vec_distance(input->subject, previous_subject) / input->seconds;
        // After a sudden stop, the lag that remains implies the speed before the stop.
        const double implied_speed = hypot(lag.x, lag.z) * log(2) / half_life;
        const double excess = lag_excess(fmax(measured_speed, implied_speed), half_life, 2 * size);
        kept = vec_scale(lag, lag_kept_fraction(excess));
    }
    kept.y = kept.y < 0 ? soft_limit(kept.y, size / 16, size / 8)
                        : soft_limit(kept.y, size / 2, 0.75 * size);
    return vec_sub(lag, kept);
}

// ---- Stepping and seeking

static RowSpan stored_views(const RigSimulation *simulation) {
    const size_t width = rt_track_layout(KIND_CAMERA)->width;
    return (RowSpan){.first = simulation->view_rows.items,
                     .count = simulation->view_rows.count / width,
                     .width = width};
}

static void store_view(RigSimulation *simulation, const RigTick *tick, View view) {
    double *row = rt_rows_add(&simulation->view_rows, KIND_CAMERA, tick->time,
                              tick->input.cut ? ROW_FLAG_TELEPORT : 0);
    if (!row)
        rt_out_of_memory();
    vec_store(view.position, row + POSE_POSITION);
    quat_store(view.rotation, row + POSE_ROTATION);
    row[CAMERA_FOV] = view.fov_degrees;
}

static void step(RigSimulation *simulation) {
    RigCheckpoint *current = &simulation->current;
    RigTick tick;
    const bool has_tick = simulation->uses_recorded_ticks ? read_next_tick(simulation, &tick)
                                                          : generate_next_tick(simulation, &tick);
    if (!has_tick) {
        current->is_finished = true;
        return;
    }
    if (simulation->type != CAMERA_GAME)
        tick.input.first_person = simulation->type == CAMERA_FIRST_PERSON;
    const int stance = simulation->clip->settings.camera.stance;
    if (stance != STANCE_RECORDED)
        tick.input.stance = (RetakeStanceName)(stance - 1); // the setting holds the name plus one

    RetakeRigState *state = &current->rig_state;
    const Vec3 previous_subject = vec_add(state->follow.position, state->lag);
    View view = retake_rig_step(&current->rig, state, &tick.input);
    if (!simulation->uses_recorded_ticks) {
        const Vec3 excess = excess_lag(simulation, &tick.input, previous_subject);
        // `first_person` eases from 0 to 1, and only the third-person view is corrected.
        view.position = vec_add(view.position, vec_scale(excess, 1 - state->first_person));
        view.position = vec_sub(view.position, tick.input.subject);
    }
    store_view(simulation, &tick, view);

    current->last_tick_time = tick.time;
    current->tick_count++;
    if (current->tick_count == simulation->checkpoints.count * TICKS_PER_CHECKPOINT)
        PUSH(simulation->checkpoints, *current);
}

// The latest checkpoint that leaves enough ticks to interpolate at `time`, or else the first.
static const RigCheckpoint *checkpoint_before(const RigSimulation *simulation, double time) {
    const RigCheckpoint *checkpoints = simulation->checkpoints.items;
    const size_t index = keys_last_at_or_before(
        SORTED_KEYS(checkpoints, simulation->checkpoints.count, last_tick_time), time);
    return &checkpoints[index > 0 ? index - 1 : 0];
}

// Goes back if the stored views start too late, and skips ahead if a checkpoint allows it.
static void seek(RigSimulation *simulation, double time) {
    const RigCheckpoint *checkpoint = checkpoint_before(simulation, time);
    const RowSpan views = stored_views(simulation);
    const bool views_start_early_enough = views.count == simulation->current.tick_count ||
                                          rt_rows_count_until(views, time) >= INTERPOLATION_ROWS;
    if (views_start_early_enough && checkpoint->tick_count <= simulation->current.tick_count)
        return;
    simulation->current = *checkpoint;
    simulation->view_rows.count = 0;
}

static void drop_old_views(RigSimulation *simulation) {
    DoubleArray *numbers = &simulation->view_rows;
    const size_t kept_count = INTERPOLATION_ROWS * stored_views(simulation).width;
    memmove(numbers->items, numbers->items + numbers->count - kept_count,
            kept_count * sizeof(double));
    numbers->count = kept_count;
}

static bool has_enough_views_after(RowSpan views, double time) {
    return views.count >= INTERPOLATION_ROWS &&
           rows_at(views, views.count - INTERPOLATION_ROWS)[ROW_TIME] > time;
}

View rig_simulation_view(RigSimulation *simulation, SampleTime world_time) {
    const double earliest = fmin(world_time.time, world_time.anchor);
    const double latest = fmax(world_time.time, world_time.anchor) + SAMPLE_TIME_TOLERANCE;
    seek(simulation, earliest);
    while (!simulation->current.is_finished &&
           !has_enough_views_after(stored_views(simulation), latest)) {
        if (simulation->current.last_tick_time < earliest - KEPT_VIEW_SECONDS &&
            stored_views(simulation).count > TICKS_PER_CHECKPOINT)
            drop_old_views(simulation);
        step(simulation);
    }
    View view = rt_rows_sample_camera(stored_views(simulation), world_time);
    if (!simulation->uses_recorded_ticks)
        view.position = vec_add(view.position, feet_position(simulation->subject, world_time));
    return view;
}

// ---- Setting up

static RetakeRig default_rig_scaled_to(const TrackedPoint *subject) {
    RetakeRig rig = retake_rig_default();
    const double horizontal = tracked_point_size(subject) / DEFAULT_RIG_SUBJECT_SIZE;
    const double vertical = subject->extent.y / DEFAULT_RIG_SUBJECT_HEIGHT;
    const Vec3 scale = {horizontal, vertical, horizontal};
    for (int i = 0; i < RETAKE_STANCE_COUNT; i++) {
        RetakeStance *stance = &rig.stances[i];
        stance->offset = vec_mul_components(stance->offset, scale);
        stance->eye = vec_mul_components(stance->eye, scale);
        stance->neck *= vertical;
        stance->length_a *= horizontal;
        stance->length_b *= horizontal;
    }
    return rig;
}

static void prepare_generated_ticks(RigSimulation *simulation, const CameraContext *context) {
    const int body = context->subject->body;
    for (RigInputId input = 0; input <= RIG_STICK_Y; input++) // the look inputs come first
        simulation->has_look_inputs |= simulation->recorded.rig_input_tracks[input] >= 0;
    simulation->subject = tracked_point_create(&simulation->pool, &simulation->segment,
                                               context->scene, body, NO_SMOOTHING);
    segment_watch_body(&simulation->segment, context->scene, body);
    const HeadingParams params = {.subject = simulation->subject,
                                  .kind = HEADING_FACING,
                                  .front_rotation = context_front_rotation(context, body)};
    simulation->heading = heading_create(&simulation->pool, &simulation->segment, params);
    simulation->current.base_rig = default_rig_scaled_to(simulation->subject);
}

static void rig_simulation_init(RigSimulation *simulation, const CameraContext *context,
                                bool uses_recorded_ticks) {
    const Settings *settings = &context->clip->settings;
    *simulation = (RigSimulation){
        .clip = context->clip,
        .take = context->scene->take,
        .recorded = context->recorded,
        .type = context->settings.type,
        .uses_recorded_ticks = uses_recorded_ticks,
        .segment = {.take = context->scene->take},
        .current = {.last_tick_time = -INFINITY,
                    .base_rig = retake_rig_default(),
                    .tuning_time = NAN},
    };
    if (!uses_recorded_ticks)
        prepare_generated_ticks(simulation, context);
    RigCheckpoint *current = &simulation->current;
    if (uses_recorded_ticks || simulation->recorded.rig_track < 0)
        rt_properties_apply(simulation->recorded.declaration, rt_rig_settings, &current->base_rig);
    current->rig = settings_apply_rig(settings, current->base_rig);
    simulation->limits_lag = current->rig.follow.half_life > 0 &&
                             !settings_is_given(settings, "camera.rig.follow.half_life");
    PUSH(simulation->checkpoints, *current);
}

static void rig_simulation_free(void *result) {
    RigSimulation *simulation = result;
    pool_free(&simulation->pool);
    segment_free(&simulation->segment);
    free(simulation->checkpoints.items);
    free(simulation->view_rows.items);
}

RigSimulation *rig_simulation_for_camera(const CameraContext *context, bool uses_recorded_ticks) {
    assert(uses_recorded_ticks || context->subject);
    const CachedResultType type = {.size = sizeof(RigSimulation), .release = rig_simulation_free};
    const int body = uses_recorded_ticks ? -1 : context->subject->body;
    bool is_new;
    RigSimulation *simulation =
        clip_cached_result(context->clip, type, &is_new, SETTING_FLAG_RIG_INPUT, "rig %d %d %d",
                           context->settings.type, body, context->recorded.rig_track);
    if (is_new)
        rig_simulation_init(simulation, context, uses_recorded_ticks);
    return simulation;
}
