#include "camera/rig_simulation.h"

#include <string.h>

#include "base/json.h"
#include "camera/heading.h"
#include "camera/lag_limit.h"
#include "take/declarations.h"
#include "take/decode.h"
#include "take/rows.h"

static const double USUAL_HEIGHT = 1.8, USUAL_SIZE = 2;        // that the default rig is made for
static const double TURN_HALF_LIFE = 0.12, LOOKING_DOWN = -12; // with no inputs to look by
static const double LOOK_BACK = 4; // seconds of views to keep before the time that is asked for
enum { CHECKPOINT_TICKS = 512 };
enum { CURVE_ROWS = 2 }; // that a curve needs on each side of its time

// All that one tick hands on to the next.
typedef struct {
    size_t ticks;
    double previous;         // the time of the latest tick
    RetakeRig recorded, rig; // before and after what the shot changes
    double tuned;            // the time of the game's latest change to it
    RetakeRigState state;
    bool is_over;
} Progress;

struct RigSimulation {
    const Clip *clip; // the first that needed it
    Take *take;
    RecordedCamera camera;
    CameraType type;
    bool has_ticks, has_looks;
    TrackedPoint *subject; // NULL if it has ticks. Otherwise the views are relative to its feet
    Heading *heading;      // of the subject
    bool limits_lag;       // at speed, since the shot leaves it open
    Pool pool;
    Segment spell; // finds the subject's teleports
    Progress now;
    ARRAY(Progress) checkpoints; // before each CHECKPOINT_TICKS ticks
    DoubleArray views;           // rows of a camera's track, for the ticks just before `now`
};

static Vec3 feet_at(const TrackedPoint *subject, SampleTime moment) {
    return vec_sub(mark_exactly(subject, moment), (Vec3){0, subject->extent.y / 2, 0});
}

static RetakeRig rig_to_fit(const TrackedPoint *subject) {
    RetakeRig rig = retake_rig_default();
    double across = mark_size(subject) / USUAL_SIZE;
    Vec3 scale = {across, subject->extent.y / USUAL_HEIGHT, across};
    for (RetakeStance *stance = rig.stances; stance < rig.stances + RETAKE_STANCE_COUNT; stance++) {
        stance->offset = vec_mul_components(stance->offset, scale);
        stance->eye = vec_mul_components(stance->eye, scale);
        stance->neck *= scale.y;
        stance->length_a *= across;
        stance->length_b *= across;
    }
    return rig;
}

RetakeRig rig_with_shot(const Clip *clip, RetakeRig recorded) {
    Settings settings = {.camera.rig = recorded};
    settings_read_validated_json(shot_settings, clip->merged_json, &settings, &(Report){0});
    return settings.camera.rig;
}

static void look_from(RigSimulation *run, double yaw, double pitch, RetakeRigInput *input) {
    run->now.state.yaw = yaw;
    run->now.state.pitch = pitch;
    input->mouse = input->stick = input->turn = (RetakeVec2){0};
}

static bool next_recorded_tick(RigSimulation *run, double *time, RetakeRigInput *input) {
    Take *take = run->take;
    Progress *now = &run->now;
    const RecordedCamera *camera = &run->camera;
    double after = fmax(now->previous, rt_take_start(take));
    RowSpan rows = rt_take_rows(take, camera->rig_track, after, after);
    size_t next = rt_rows_count_until(rows, now->previous);
    if (next == rows.count)
        return false;
    const double *row = rows_at(rows, next);
    *time = row[ROW_TIME];
    *input = rt_recorded_rig_input(take, camera, row, now->ticks ? now->previous : *time);
    if (input->cut || !now->ticks) {
        RetakeRigState given = rt_rig_load_state(row);
        look_from(run, given.yaw, given.pitch, input);
    }
    // The state is also given after a pause, which is no cut.
    const double *view = rt_sample_latest_row(take, camera->unshaken_track, *time);
    input->cut = input->cut && (!view || row_flags(view) & ROW_FLAG_TELEPORT);
    const double *tuning = rt_sample_latest_row(take, camera->tuning_track, *time);
    if (tuning && tuning[ROW_TIME] != now->tuned) {
        now->tuned = tuning[ROW_TIME];
        rt_rig_load_settings(tuning, &now->recorded);
        now->rig = rig_with_shot(run->clip, now->recorded);
    }
    return true;
}

// Where there is nothing to look by, or nothing yet, the view goes with the subject's own.
static void choose_look(RigSimulation *run, double time, RetakeRigInput *input) {
    bool is_first_person = run->type == CAMERA_FIRST_PERSON;
    if (run->has_looks && !input->cut)
        return;
    spell_enter(&run->spell, time);
    Vec3 ahead = heading_at(run->heading, time);
    if (run->has_looks && run->camera.unshaken_track >= 0)
        ahead = quat_rotate(
            rt_sample_camera(run->take, run->camera.unshaken_track, sample_time_at(time)).rotation,
            (Vec3){0, 0, -1});
    double yaw = retake_atan2(ahead.x, ahead.z),
           pitch = retake_atan2(ahead.y, hypot(ahead.x, ahead.z));
    if (!run->has_looks && !is_first_person)
        pitch += LOOKING_DOWN;
    double weight =
        input->cut || is_first_person ? 1 : retake_half_life_weight(TURN_HALF_LIFE, input->seconds);
    const RetakeRigState *state = &run->now.state;
    look_from(run, state->yaw + retake_wrap(yaw - state->yaw) * weight,
              state->pitch + (pitch - state->pitch) * weight, input);
}

static bool next_made_tick(RigSimulation *run, double *time, RetakeRigInput *input) {
    Take *take = run->take;
    const Progress *now = &run->now;
    if (now->previous >= rt_take_end(take))
        return false;
    double rate = clamp(run->camera.shake.tick_rate, 10, 240);
    *time = fmin(rt_take_start(take) + (double)now->ticks / rate, rt_take_end(take));
    double previous = now->ticks ? now->previous : *time,
           row[RIG_ROW_WIDTH] = {*time, [RIG_SECONDS] = *time - previous};
    vec_store(feet_at(run->subject, sample_time_at(*time)), row + RIG_SUBJECT);
    *input = rt_recorded_rig_input(take, &run->camera, row, previous);
    spell_enter(&run->spell, previous);
    input->cut = !now->ticks || spell_time(&run->spell, *time) < *time;
    input->locked = false;
    choose_look(run, *time, input);
    return true;
}

// The default rig's lag suits running and jumping, but would lose the subject at speed, or in a
// long climb or fall.
static Vec3 unwanted_lag(const RigSimulation *run, const RetakeRigInput *input, Vec3 last_subject) {
    const Progress *now = &run->now;
    Vec3 kept = now->state.lag;
    double size = mark_size(run->subject);
    if (run->limits_lag && !input->cut) {
        double speed = vec_distance(input->subject, last_subject) / input->seconds;
        // After a sudden stop, the lag that is left tells of the speed before it.
        speed = fmax(speed, hypot(kept.x, kept.z) * log(2) / now->rig.follow.half_life);
        kept = vec_scale(kept, lag_kept(lag_excess(speed, now->rig.follow.half_life, 2 * size)));
    }
    kept.y = kept.y < 0 ? soft_limit(kept.y, size / 16, size / 8)
                        : soft_limit(kept.y, size / 2, 0.75 * size);
    return vec_sub(now->state.lag, kept);
}

static void step(RigSimulation *run) {
    Progress *now = &run->now;
    double time;
    RetakeRigInput input;
    now->is_over = !(run->has_ticks ? next_recorded_tick : next_made_tick)(run, &time, &input);
    if (now->is_over)
        return;
    if (run->type != CAMERA_GAME)
        input.first_person = run->type == CAMERA_FIRST_PERSON;
    int stance = run->clip->settings.camera.stance;
    if (stance != STANCE_RECORDED)
        input.stance = (RetakeStanceName)(stance - 1);
    Vec3 last_subject = vec_add(now->state.follow.position, now->state.lag);
    View view = retake_rig_step(&now->rig, &now->state, &input);
    if (!run->has_ticks)
        view.position = vec_add(view.position, vec_scale(unwanted_lag(run, &input, last_subject),
                                                         1 - now->state.first_person));
    double *row = rt_rows_add(&run->views, KIND_CAMERA, time, input.cut ? ROW_FLAG_TELEPORT : 0);
    if (!row)
        rt_out_of_memory();
    vec_store(run->has_ticks ? view.position : vec_sub(view.position, input.subject),
              row + POSE_POSITION);
    quat_store(view.rotation, row + POSE_ROTATION);
    row[CAMERA_FOV] = view.fov_degrees;
    now->previous = time;
    now->ticks++;
    if (now->ticks == run->checkpoints.count * CHECKPOINT_TICKS)
        PUSH(run->checkpoints, *now);
}

static RowSpan views_of(const RigSimulation *run) {
    size_t width = rt_track_layout(KIND_CAMERA)->width;
    return (RowSpan){.first = run->views.items, .count = run->views.count / width, .width = width};
}

// The latest from which there are enough ticks for a curve at `time`, or else the first.
static const Progress *checkpoint_before(const RigSimulation *run, double time) {
    size_t low = 0, high = run->checkpoints.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (run->checkpoints.items[middle].previous <= time)
            low = middle;
        else
            high = middle;
    }
    return &run->checkpoints.items[low > 0 ? low - 1 : 0];
}

// Goes back if the views start too late, and skips ahead if a checkpoint allows it.
static void seek(RigSimulation *run, double time) {
    const Progress *checkpoint = checkpoint_before(run, time);
    RowSpan views = views_of(run);
    bool starts_in_time =
        views.count == run->now.ticks || rt_rows_count_until(views, time) >= CURVE_ROWS;
    if (starts_in_time && checkpoint->ticks <= run->now.ticks)
        return;
    run->now = *checkpoint;
    run->views.count = 0;
}

static void drop_old_views(RigSimulation *run) {
    size_t kept = CURVE_ROWS * views_of(run).width;
    memmove(run->views.items, run->views.items + run->views.count - kept, kept * sizeof(double));
    run->views.count = kept;
}

static bool reaches_past(RowSpan views, double time) {
    return views.count >= CURVE_ROWS && rows_at(views, views.count - CURVE_ROWS)[ROW_TIME] > time;
}

View rig_run_view(RigSimulation *run, SampleTime moment) {
    double earliest = fmin(moment.time, moment.anchor);
    double latest = fmax(moment.time, moment.anchor) + SAMPLE_TIME_TOLERANCE;
    seek(run, earliest);
    while (!run->now.is_over && !reaches_past(views_of(run), latest)) {
        if (run->now.previous < earliest - LOOK_BACK && views_of(run).count > CHECKPOINT_TICKS)
            drop_old_views(run);
        step(run);
    }
    View view = rt_rows_sample_camera(views_of(run), moment);
    if (!run->has_ticks)
        view.position = vec_add(view.position, feet_at(run->subject, moment));
    return view;
}

static void release_run(void *value) {
    RigSimulation *run = value;
    pool_free(&run->pool);
    spell_free(&run->spell);
    free(run->checkpoints.items);
    free(run->views.items);
}

static void start_run(RigSimulation *run, const CameraContext *crew, bool has_ticks) {
    Take *take = crew->scene->take;
    *run = (RigSimulation){
        .clip = crew->clip,
        .take = take,
        .camera = crew->recorded,
        .type = crew->settings.type,
        .has_ticks = has_ticks,
        .spell = {.take = take},
        .now = {.previous = -INFINITY, .recorded = retake_rig_default(), .tuned = NAN}};
    for (RigInputId input = 0; input <= RIG_STICK_Y; input++)
        run->has_looks |= run->camera.rig_input_tracks[input] >= 0;
    if (!has_ticks) {
        run->subject = mark_of_body(&run->pool, &run->spell, crew->scene, crew->subject->body, 0);
        spell_watch_body(&run->spell, crew->scene, run->subject->body);
        Quat front = crew_front(crew, run->subject);
        run->heading = heading_create(
            &run->pool, &run->spell,
            (HeadingPlan){.subject = run->subject, .kind = HEADING_FACING, .front = front});
        run->now.recorded = rig_to_fit(run->subject);
    }
    if (has_ticks || run->camera.rig_track < 0)
        rt_properties_apply(run->camera.declaration, rt_rig_settings, &run->now.recorded);
    run->now.rig = rig_with_shot(run->clip, run->now.recorded);
    run->limits_lag = run->now.rig.follow.half_life > 0 &&
                      !rt_json_get_path(run->clip->merged_json, "camera.rig.follow.half_life");
    PUSH(run->checkpoints, run->now);
}

RigSimulation *rig_run_get(const CameraContext *crew, bool has_ticks) {
    static const char *const paths[] = {"camera.rig", "camera.stance", NULL};
    char *key = clip_cache_key(crew->clip, paths, "rig %d %d %d", crew->settings.type,
                               has_ticks ? -1 : crew->subject->body, crew->recorded.rig_track);
    bool is_new;
    RigSimulation *run =
        result_cache_get(crew->clip->result_cache, key,
                         (CachedResultType){sizeof(RigSimulation), release_run}, &is_new);
    if (is_new)
        start_run(run, crew, has_ticks);
    return run;
}
