#include "editor/tuning.h"

#include "camera/rig_camera.h"
#include "editor/edit/edits.h"
#include "shot/trauma.h"

typedef struct {
    TuningSliders knobs;
    const char *group;
    unsigned camera; // the tag of its type
} Board;

static void add_part(Board *board, const char *label, const char *path, int part, double low,
                     double high, double value, Vec3 vector) {
    unsigned types = shot_setting_find(path)->camera_types;
    if (!types || types & board->camera)
        PUSH(board->knobs, (TuningSlider){board->group, label, path, part, fmin(low, value),
                                          fmax(high, value), value, vector});
}

static void add(Board *board, const char *label, const char *path, double low, double high,
                double value) {
    add_part(board, label, path, -1, low, high, value, (Vec3){0});
}

static void add_shake(Board *board, const CameraContext *crew) {
    ShakeSettings settings = crew->clip->settings.shake;
    board->group = "Shake";
    add(board, "Scale", "shake.scale", 0, 3, settings.scale);
    settings.scale = 1;
    Shake shake = shake_with_settings(&crew->recorded, &settings);
    add(board, "Frequency", "shake.frequency", 1, 40, shake.frequency);
    add(board, "Decay", "shake.decay", 0.1, 4, shake.decay);
    add(board, "Exponent", "shake.exponent", 1, 4, shake.exponent);
    add_part(board, "Yaw", "shake.max_angle", 0, 0, 15, shake.max_angle.x, shake.max_angle);
    add_part(board, "Pitch", "shake.max_angle", 1, 0, 15, shake.max_angle.y, shake.max_angle);
    add_part(board, "Roll", "shake.max_angle", 2, 0, 15, shake.max_angle.z, shake.max_angle);
    add(board, "Hand-held", "shake.handheld.amount", 0, 3, settings.handheld.amount);
}

static void add_following(Board *board, const CameraContext *crew) {
    const CameraSettings *settings = &crew->settings;
    double size = mark_size(crew->focus);
    board->group = settings->type == CAMERA_LOCK_ON ? "Lock-on" : "Follow";
    add(board, "Half-life", "camera.half_life", 0, 0.6, crew->half_life);
    add(board, "Turn half-life", "camera.turn_half_life", 0, 1, settings->turn_half_life);
    add(board, "Distance", "camera.distance", size / 4, 6 * size, -crew->arm.z);
    add(board, "Height", "camera.height", 0, 4 * size, crew->arm.y);
    add(board, "Field of view", "camera.fov", 20, 110, crew->fov);
    add(board, "Dead zone", "camera.dead_zone", 0, 0.6, settings->dead_zone);
    add(board, "Lead", "camera.lead", 0, 0.4, settings->lead);
    add(board, "Switch time", "camera.target_blend", 0, 2, settings->target_blend_seconds);
}

// Without the game's ticks, the rig is fitted to its subject, and has no lock-on.
static void add_rig(Board *board, const CameraContext *crew) {
    RetakeRig rig;
    driven_rig(crew, crew->clip->time_map.from, &rig);
    const RetakeStance *stand = &rig.stances[RETAKE_STAND];
    board->group = "Rig";
    add(board, "Half-life", "camera.rig.follow.half_life", 0, 0.6, rig.follow.half_life);
    add(board, "Rising", "camera.rig.follow.up_half_life", 0, 0.6, rig.follow.up_half_life);
    add(board, "Falling", "camera.rig.follow.down_half_life", 0, 0.6, rig.follow.down_half_life);
    add(board, "Field of view", "camera.rig.stand.fov", 20, 110, stand->fov_degrees);
    if (crew_has_rig_ticks(crew)) {
        add(board, "Arm", "camera.rig.stand.length_a", 0.5, 12, stand->length_a);
        add(board, "Lock half-life", "camera.rig.lock.half_life", 0, 0.6, rig.lock_half_life);
    }
    board->group = "Sensitivity";
    if (crew->recorded.rig_input_tracks[RIG_LOOK_X] >= 0)
        add(board, "Mouse", "camera.rig.mouse.degrees_per_count", 0.002, 0.2,
            rig.mouse.degrees_per_count);
    if (crew->recorded.rig_input_tracks[RIG_STICK_X] >= 0) {
        add(board, "Stick's speed", "camera.rig.stick.yaw_speed", 30, 540, rig.stick_speed.x);
        add(board, "Dead zone", "camera.rig.stick.dead_zone", 0, 0.5, rig.stick_dead_zone);
    }
}

TuningSliders knobs_of(const ShotSnapshot *cut, size_t clip) {
    const CameraContext *crew = camera_crew(cut->shoot.clips[clip].camera);
    CameraType type = crew->settings.type;
    Board board = {.camera = 1U << type};
    if (type == CAMERA_FOLLOW || type == CAMERA_ORBIT || type == CAMERA_LOCK_ON)
        add_following(&board, crew);
    add_shake(&board, crew);
    if (camera_type_uses_rig(type) || (type == CAMERA_GAME && crew_has_rig_ticks(crew)))
        add_rig(&board, crew);
    return board.knobs;
}

bool knob_turn(Document *document, const Clip *clip, const TuningSlider *knob, double value) {
    double parts[3];
    vec_store(knob->vector, parts);
    if (knob->part >= 0)
        parts[knob->part] = value;
    return edit_set(document, clip, knob->path,
                    knob->part < 0 ? json_real(value) : rt_json_number_array(parts, 3));
}
