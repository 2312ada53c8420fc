// A player's camera, in first or third person: the feel kit's rig, run again on recorded inputs.
//
// Each tick follows from the one before, so the run starts with the replay and is kept.
#include "camera/driven.h"

#include <string.h>

#include "camera/steady.h"
#include "take/members.h"
#include "take/props.h"
#include "take/rows.h"

static const double USUAL_HEIGHT = 1.8, USUAL_SIZE = 2;        // that the default rig is made for
static const double TURN_HALF_LIFE = 0.12, LOOKING_DOWN = -12; // with no inputs to look by

typedef struct {
    Crew *crew;
    bool has_ticks; // the recorded rig's; otherwise they are made up, and the views are from the
                    // feet
    bool has_looks;
    RetakeRig recorded, rig; // before and after what the shot changes
    double tuned;            // the time of the game's latest change to it
    RetakeRigState state;
    Spell ticking;   // finds the subject's teleports
    double previous; // the time of the latest tick
    bool is_over;
    Numbers views; // rows of a camera's track
} Driven;

static Vec3 feet_at(const Mark *subject, Moment moment) {
    return vec_sub(mark_exactly(subject, moment), (Vec3){0, subject->extent.y / 2, 0});
}

static RetakeRig rig_to_fit(const Mark *subject) {
    RetakeRig rig = retake_rig_default();
    double across = mark_size(subject) / USUAL_SIZE;
    Vec3 scale = {across, subject->extent.y / USUAL_HEIGHT, across};
    for (RetakeStance *stance = rig.stances; stance < rig.stances + RETAKE_STANCE_COUNT; stance++) {
        stance->offset = vec_times(stance->offset, scale);
        stance->eye = vec_times(stance->eye, scale);
        stance->neck *= scale.y;
        stance->length_a *= across;
        stance->length_b *= across;
    }
    return rig;
}

static RetakeRig with_shot(const Crew *crew, RetakeRig recorded) {
    Settings settings = {.camera.rig = recorded};
    rt_schema_read(settings_table, crew->clip->json, &settings, &(Report){0});
    return settings.camera.rig;
}

bool driven_rig(const Crew *crew, double time, RetakeRig *rig) {
    const RecordedCamera *camera = &crew->recorded;
    bool is_declared = camera->rig >= 0;
    Prop prop;
    for (Cursor cursor = rt_cursor(camera->declaration); rt_props_next(&cursor, &prop);)
        is_declared |=
            strncmp(prop.key, "rig.", 4) == 0 && strncmp(prop.key, "rig.inputs.", 11) != 0;
    *rig = rt_recorded_rig(camera);
    rt_retune_rig(crew->scene->take, camera, time, rig);
    *rig = with_shot(crew, *rig);
    return is_declared || camera_is_driven(crew->settings.type);
}

static void look_from(Driven *driven, double yaw, double pitch, RetakeRigInput *input) {
    driven->state.yaw = yaw;
    driven->state.pitch = pitch;
    input->mouse = input->stick = input->turn = (RetakeVec2){0};
}

static bool next_recorded_tick(Driven *driven, double *time, RetakeRigInput *input) {
    Take *take = driven->crew->scene->take;
    const RecordedCamera *camera = &driven->crew->recorded;
    double after = fmax(driven->previous, rt_take_start(take));
    Rows rows = rt_take_rows(take, camera->rig, after, after);
    size_t next = rt_rows_until(rows, driven->previous);
    if (next == rows.count)
        return false;
    const double *row = rows_at(rows, next);
    *time = row[ROW_TIME];
    bool is_first = !driven->views.count;
    *input = rt_recorded_rig_input(take, camera, row, is_first ? *time : driven->previous);
    if (input->cut || is_first) {
        RetakeRigState given = rt_rig_load_state(row);
        look_from(driven, given.yaw, given.pitch, input);
    }
    // The state is also given after a pause, which is no cut.
    const double *view = rt_sample_latest(take, camera->unshaken, *time);
    input->cut = input->cut && (!view || row_flags(view) & FLAG_TELEPORT);
    const double *tuning = rt_sample_latest(take, camera->tuning, *time);
    if (tuning && tuning[ROW_TIME] != driven->tuned) {
        driven->tuned = tuning[ROW_TIME];
        rt_rig_load_settings(tuning, &driven->recorded);
        driven->rig = with_shot(driven->crew, driven->recorded);
    }
    return true;
}

// Where there is nothing to look by, or nothing yet, the view goes with the subject's own.
static void choose_look(Driven *driven, double time, RetakeRigInput *input) {
    const Crew *crew = driven->crew;
    bool is_first_person = crew->settings.type == CAMERA_FIRST_PERSON;
    if (driven->has_looks && !input->cut)
        return;
    Vec3 ahead = mark_place(crew->subject, moment_at(time)).world.z;
    if (driven->has_looks && crew->recorded.unshaken >= 0)
        ahead = quat_rotate(
            rt_sample_camera(crew->scene->take, crew->recorded.unshaken, moment_at(time)).rotation,
            (Vec3){0, 0, -1});
    double yaw = retake_atan2(ahead.x, ahead.z),
           pitch = retake_atan2(ahead.y, hypot(ahead.x, ahead.z));
    if (!driven->has_looks && !is_first_person)
        pitch += LOOKING_DOWN;
    double weight =
        input->cut || is_first_person ? 1 : retake_half_life_weight(TURN_HALF_LIFE, input->seconds);
    const RetakeRigState *state = &driven->state;
    look_from(driven, state->yaw + retake_wrap(yaw - state->yaw) * weight,
              state->pitch + (pitch - state->pitch) * weight, input);
}

static bool next_made_tick(Driven *driven, double *time, RetakeRigInput *input) {
    const Crew *crew = driven->crew;
    Take *take = crew->scene->take;
    if (driven->previous >= rt_take_end(take))
        return false;
    size_t ticks = driven->views.count / rt_layout(KIND_CAMERA)->width;
    double rate = clamp(crew->recorded.shake.tick_rate, 10, 240);
    *time = fmin(rt_take_start(take) + (double)ticks / rate, rt_take_end(take));
    double previous = ticks ? driven->previous : *time,
           row[RIG_WIDTH] = {*time, [RIG_SECONDS] = *time - previous};
    vec_store(feet_at(crew->subject, moment_at(*time)), row + RIG_SUBJECT);
    *input = rt_recorded_rig_input(take, &crew->recorded, row, previous);
    spell_enter(&driven->ticking, previous);
    input->cut = !ticks || spell_time(&driven->ticking, *time) < *time;
    input->locked = false;
    choose_look(driven, *time, input);
    return true;
}

static void step(Driven *driven) {
    const CameraSettings *settings = &driven->crew->settings;
    double time;
    RetakeRigInput input;
    driven->is_over =
        !(driven->has_ticks ? next_recorded_tick : next_made_tick)(driven, &time, &input);
    if (driven->is_over)
        return;
    if (settings->type != CAMERA_GAME)
        input.first_person = settings->type == CAMERA_FIRST_PERSON;
    if (settings->stance != STANCE_RECORDED)
        input.stance = (RetakeStanceName)(settings->stance - 1);
    View view = retake_rig_step(&driven->rig, &driven->state, &input);
    // The default rig's lag suits jumps, but would lose the subject in a long fall.
    if (!driven->has_ticks && driven->state.lag.y < 0) {
        double most = mark_size(driven->crew->subject) / 8;
        view.position.y += (1 - driven->state.first_person) *
                           (driven->state.lag.y - soft_limit(driven->state.lag.y, most / 2, most));
    }
    double *row = rt_rows_open(&driven->views, KIND_CAMERA, time, input.cut ? FLAG_TELEPORT : 0);
    if (!row)
        rt_out_of_memory();
    vec_store(driven->has_ticks ? view.position : vec_sub(view.position, input.subject),
              row + POSE_POS);
    quat_store(view.rotation, row + POSE_ROT);
    row[CAMERA_FOV] = given_or(settings->fov, view.fov_degrees);
    driven->previous = time;
}

static View driven_view(void *self, Cue cue) {
    Driven *driven = self;
    size_t width = rt_layout(KIND_CAMERA)->width;
    double latest = fmax(cue.moment.time, cue.moment.anchor) + SAMPLE_SLACK;
    // A curve needs two ticks beyond its time.
    while (!driven->is_over && (driven->views.count < 2 * width ||
                                driven->views.items[driven->views.count - 2 * width] <= latest))
        step(driven);
    View view =
        rt_rows_camera((Rows){driven->views.items, driven->views.count / width, width}, cue.moment);
    if (!driven->has_ticks)
        view.position = vec_add(view.position, feet_at(driven->crew->subject, cue.moment));
    return view;
}

static void driven_free(void *self) {
    Driven *driven = self;
    free(driven->views.items);
    spell_free(&driven->ticking);
}

// The recorded rig is the subject's if that is where it starts.
static bool has_own_rig(const Crew *crew) {
    Take *take = crew->scene->take;
    if (!crew_has_rig_ticks(crew))
        return false;
    Rows rows = rt_take_rows(take, crew->recorded.rig, rt_take_start(take), rt_take_start(take));
    Vec3 followed = vec_load(rows.first + RIG_SUBJECT);
    return vec_distance(followed, mark_exactly(crew->subject, moment_at(rows.first[ROW_TIME]))) <
           mark_size(crew->subject);
}

static Driven *driven_create(Crew *crew, bool has_ticks) {
    RecordedCamera *camera = &crew->recorded;
    Driven *driven = POOL_NEW(&crew->pool, 1, Driven);
    *driven = (Driven){crew, has_ticks, .tuned = NAN, .ticking = {crew->scene->take},
                       .previous = -INFINITY};
    for (RigInput input = 0; input < RIG_INPUTS; input++) {
        if (camera->rig >= 0 && !driven->has_ticks) // they are another's
            camera->rig_inputs[input] = -1;
        driven->has_looks |= input <= RIG_STICK_Y && camera->rig_inputs[input] >= 0;
    }
    driven->recorded = driven->has_ticks ? retake_rig_default() : rig_to_fit(crew->subject);
    if (driven->has_ticks || camera->rig < 0)
        rt_members_get(camera->declaration, rt_rig_members, &driven->recorded);
    driven->rig = with_shot(crew, driven->recorded);
    pool_on_free(&crew->pool, driven, driven_free);
    return driven;
}

void driven_rerun_game(Crew *crew, Operator *hands) {
    *hands = (Operator){driven_create(crew, true), driven_view};
}

bool driven_set_up(Crew *crew, Operator *hands) {
    if (!(crew->focus = crew_subject(crew)))
        return false;
    Driven *driven = driven_create(crew, has_own_rig(crew));
    crew_watch(crew, crew->subject);
    if (driven->has_ticks)
        spell_watch_track(&crew->spell, crew->recorded.unshaken);
    spell_watch_body(&driven->ticking, crew->scene, crew->subject->body);
    *hands = (Operator){driven, driven_view};
    steady_wrap(crew, hands);
    return true;
}
