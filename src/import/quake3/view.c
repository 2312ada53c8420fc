// Adds the camera `game`: the watched player's view, the same with its bob and kicks as the shaken
// camera, and the gun in it.
#include "import/quake3/figure.h"
#include "import/quake3/tracks.h"

// The game's default is 90 degrees across, which is this high in a picture of 16:9.
static const double FOV_DEGREES = 58.71550708558255;
// A dead player is seen from this far behind.
static const double DEATH_DISTANCE = 100, DEATH_PITCH_DEGREES = 15, DEATH_FOCUS_HEIGHT = 8;

// An offset that rises linearly and then falls. All zeroes has ended.
typedef struct {
    double start_time;
    Vec3 size;
} ViewImpulse;

static Vec3 impulse_at(ViewImpulse impulse, double time, double rise_seconds, double fall_seconds) {
    const double age = time - impulse.start_time;
    return vec_scale(impulse.size, age < rise_seconds
                                       ? age / rise_seconds
                                       : fmax(1 - (age - rise_seconds) / fall_seconds, 0));
}

typedef struct {
    ViewImpulse kick, landing, crouch; // the first is of angles, and the others of position
    PartPlayback torso;
    MuzzleFlashes flashes; // its parent is the gun
} ViewState;

typedef struct {
    Vec3 eye, angles;
} QuakeView;

static bool is_alive(const QuakeImport *import, int snapshot) {
    return quake_living_player(import, quake_watched(import, snapshot)->client, snapshot) != NULL;
}

static bool is_dead(const QuakePlayerState *player) {
    return player->stats[STAT_HEALTH] <= 0 && player->move_type != MOVE_SPECTATOR &&
           player->move_type < MOVE_INTERMISSION;
}

static bool is_cut(const QuakeImport *import, int snapshot) {
    if (snapshot == 0 || import->segment.demo->snapshots.items[snapshot].follows_restart)
        return true;
    const QuakePlayerState *before = quake_watched(import, snapshot - 1),
                           *player = quake_watched(import, snapshot);
    return before->client != player->client ||
           (before->flags ^ player->flags) & QUAKE_FLAG_TELEPORT ||
           is_dead(before) != is_dead(player) ||
           is_alive(import, snapshot - 1) != is_alive(import, snapshot) ||
           (before->move_type >= MOVE_INTERMISSION) != (player->move_type >= MOVE_INTERMISSION);
}

static QuakeView steady_view(const QuakeImport *import, int snapshot) {
    const QuakePlayerState *player = quake_watched(import, snapshot);
    if (!is_dead(player))
        return (QuakeView){.eye = quake_eye(import, player->client, snapshot),
                           .angles = quake_vector(player->view_angles)};
    const Vec3 angles = {DEATH_PITCH_DEGREES, player->stats[STAT_DEAD_YAW], 0};
    const Vec3 focus = vec_add(quake_vector(player->origin), (Vec3){0, 0, DEATH_FOCUS_HEIGHT});
    const Vec3 reached =
        quake_trace(import, focus,
                    vec_add(focus, vec_scale(quake_forward(angles), -DEATH_DISTANCE)))
            .end;
    return (QuakeView){.eye = vec_lerp(focus, reached, 0.9), .angles = angles};
}

// ---- Bob and kicks

static Vec3 damage_kick(const QuakePlayerState *player) {
    const double degrees =
        clamp(player->damage_count * fmin(1, 40.0 / fmax(player->stats[STAT_HEALTH], 1)), 5, 10);
    const bool has_no_direction =
        player->damage_pitch == UINT8_MAX && player->damage_yaw == UINT8_MAX;
    if (has_no_direction)
        return (Vec3){-degrees, 0, 0};
    const Vec3 view = quake_vector(player->view_angles);
    const Vec3 to_attacker =
        vec_scale(quake_forward(vec_scale((Vec3){player->damage_pitch, player->damage_yaw, 0},
                                          360.0 / UINT8_MAX)),
                  -1);
    return (Vec3){-degrees * vec_dot(to_attacker, quake_forward(view)), 0,
                  degrees * vec_dot(to_attacker, quake_left(view))};
}

static void start_impulses(const QuakeImport *import, ViewState *state, int snapshot) {
    const double landing_units =
        8; // for a short fall. The longer ones have two and three times that
    const QuakePlayerState *before = quake_watched(import, snapshot - 1),
                           *player = quake_watched(import, snapshot);
    const double time = quake_time(import, snapshot);
    if (player->damage_event != before->damage_event && player->damage_count)
        state->kick = (ViewImpulse){time, damage_kick(player)};
    if (player->view_height != before->view_height)
        state->crouch = (ViewImpulse){time, {0, 0, before->view_height - player->view_height}};
    const DemoEventRange events = demo_events_at(import->segment.demo, snapshot);
    EACH (event, events) {
        if (event->entity == player->client && event->kind >= QUAKE_EVENT_SHORT_FALL &&
            event->kind <= QUAKE_EVENT_FAR_FALL)
            state->landing = (ViewImpulse){
                time, {0, 0, -landing_units * (event->kind - QUAKE_EVENT_SHORT_FALL + 1)}};
    }
}

typedef struct {
    double speed;  // horizontal
    double height; // from 0 to 1, through each step
    double side;   // 1 or -1, for each foot
} Stride;

static Stride stride_of(const QuakePlayerState *player) {
    return (Stride){.speed = hypotf(player->velocity[0], player->velocity[1]),
                    .height = fabs(sin(PI * (player->bob_cycle & 127) / 127)),
                    .side = player->bob_cycle & 128 ? -1 : 1};
}

static QuakeView shake_view(QuakeView view, const ViewState *state, const QuakePlayerState *player,
                            double time) {
    const Stride stride = stride_of(player);
    const Vec3 velocity = quake_vector(player->velocity);
    const double bob = 0.002 * stride.height * fmax(stride.speed, 200) *
                       (player->move_flags & MOVE_FLAG_CROUCHED ? 3 : 1);
    const Vec3 lean = {0.002 * vec_dot(velocity, quake_forward(view.angles)) + bob, 0,
                       -0.005 * vec_dot(velocity, quake_left(view.angles)) + stride.side * bob};
    view.angles = vec_add(view.angles, vec_add(lean, impulse_at(state->kick, time, 0.1, 0.4)));
    view.eye = vec_add(view.eye, vec_add(impulse_at(state->landing, time, 0.15, 0.3),
                                         impulse_at(state->crouch, time, 0, 0.1)));
    view.eye.z += fmin(0.005 * stride.height * stride.speed, 6);
    return view;
}

static void add_camera_row(QuakeImport *import, DefinitionKind kind, double time, unsigned flags,
                           QuakeView view) {
    double *row = take_builder_open_row(
        import->take, take_builder_find_or_add(import->take, kind, MAIN_CAMERA_NAME), time, flags);
    row_set_vector(row, POSE_POSITION, quake_convert_position(view.eye));
    row_set_rotation(
        row, quat_mul(quake_convert_rotation(quake_rotation(view.angles)), QUAKE_HALF_TURN));
    row_set_number(row, CAMERA_FOV, FOV_DEGREES);
}

// ---- The gun

// The hand's frames follow the torso's. They start after the one frame in which an animation is
// blended in.
static double hand_frame(PartPlayback torso) {
    const int animation = animation_number(torso.value);
    if (animation == TORSO_ATTACK || animation == TORSO_MELEE_ATTACK)
        return fmin(15 * torso.seconds, 6);
    if (animation == TORSO_DROP)
        return 6 + clamp(20 * torso.seconds - 1, 0, 4);
    return animation == TORSO_RAISE ? 10 + fmin(20 * torso.seconds, 4) : 0;
}

// Relative to the eye, in Retake's axes and units.
static Transform gun_pose(QuakeImport *import, const ViewState *state, int snapshot) {
    const QuakePlayerState *player = quake_watched(import, snapshot);
    const Md3 *hand = quake_weapon_model(import, player->weapon, "_hand");
    if (!hand)
        hand = quake_weapon_model(import, WEAPON_SHOTGUN, "_hand");
    const double frame = hand_frame(state->torso);
    const Transform tag =
        transform_interpolate(md3_tag(hand, "tag_weapon", (int)floor(frame)),
                              md3_tag(hand, "tag_weapon", (int)ceil(frame)), frame - floor(frame));
    const Stride stride = stride_of(player);
    const double drift = 0.01 * (stride.speed + 40) *
                         sin(import->segment.demo->snapshots.items[snapshot].server_time / 1000.0);
    const Vec3 swing = vec_scale((Vec3){0.005, 0.01 * stride.side, 0.005 * stride.side},
                                 stride.speed * stride.height);
    const Quat sway =
        quake_convert_rotation(quake_rotation(vec_add(swing, vec_scale(UNIT_SCALE, drift))));
    return (Transform){.position = quat_rotate(sway, tag.position),
                       .rotation = quat_mul(sway, tag.rotation),
                       .scale = UNIT_SCALE};
}

Transform quake_view_model_pose(Transform pose) {
    const double scale = 0.25;
    return (Transform){.position = quat_rotate(QUAKE_HALF_TURN, vec_scale(pose.position, scale)),
                       .rotation = quat_mul(QUAKE_HALF_TURN, pose.rotation),
                       .scale = vec_scale(pose.scale, scale)};
}

static void add_gun_frame(QuakeImport *import, ViewState *state, int snapshot, unsigned flags) {
    const QuakePlayerState *player = quake_watched(import, snapshot);
    const QuakeEntityState *body = quake_living_player(import, player->client, snapshot);
    const double time = quake_time(import, snapshot);
    const int gun = state->flashes.parent;
    const int model =
        body ? quake_weapon_asset(import, player->weapon, quake_shell_of(body->powerups)) : NO_ITEM;
    if (model == NO_ITEM) {
        quake_end_entity(import, gun, time);
        return;
    }
    if (flags || state->torso.value != player->torso_animation)
        state->torso = (PartPlayback){.value = player->torso_animation};
    else
        state->torso.seconds += time - quake_time(import, snapshot - 1);
    const Transform pose = gun_pose(import, state, snapshot);
    quake_add_pose(import, gun, time, flags, quake_view_model_pose(pose));
    quake_set_appearance(import, gun, time, APPEARANCE_MODEL, model);
    muzzle_flashes_add(import, &state->flashes, player->client, snapshot);
    const Vec3 muzzle =
        md3_tag(quake_weapon_model(import, player->weapon, ""), "tag_flash", 0).position;
    import->segment.view_muzzles[snapshot] =
        quake_position_from_metres(vec_add(pose.position, quat_rotate(pose.rotation, muzzle)));
}

// ---- The whole view

void quake_add_view(QuakeImport *import) {
    const DemoSegment *demo = import->segment.demo;
    ViewState state = {.flashes.parent = quake_add_entity(import, "view-weapon", NO_ITEM, NO_ITEM)};
    rt_properties_put_boolean(take_builder_props(import->take, state.flashes.parent), "view_model",
                              true);
    import->segment.view_muzzles = rt_alloc(demo->snapshots.count, sizeof(Vec3));
    for (int snapshot = 0; snapshot <= demo_last_snapshot(demo); snapshot++) {
        const QuakePlayerState *player = quake_watched(import, snapshot);
        const double time = quake_time(import, snapshot);
        const unsigned flags = is_cut(import, snapshot) ? ROW_FLAG_TELEPORT : 0;
        if (flags)
            state = (ViewState){.flashes = state.flashes};
        else
            start_impulses(import, &state, snapshot);
        const QuakeView view = steady_view(import, snapshot);
        add_camera_row(import, KIND_CAMERA, time, flags, view);
        add_camera_row(import, KIND_SHAKEN_CAMERA, time, flags,
                       is_alive(import, snapshot) ? shake_view(view, &state, player, time) : view);
        add_gun_frame(import, &state, snapshot, flags);
        take_builder_set_value(import->take, "health", time, fmax(player->stats[STAT_HEALTH], 0));
        take_builder_set_value(import->take, "armor", time, player->stats[STAT_ARMOR]);
        take_builder_set_value(import->take, "score", time, player->persistent[PERSISTENT_SCORE]);
    }
    quake_end_entity(import, state.flashes.parent, INFINITY);
}
