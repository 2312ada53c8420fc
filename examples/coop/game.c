// Four players, their bots, and everything that the run records. It shows labels, inputs for
// several players, entities that go, and a shared camera that only Retake shakes.
#include "../common/characters.h"
#include "../common/landscape.h"
#include "../common/sounds.h"
#include "coop.h"

enum { GAME_SECONDS = 23, SHAKE_SEED = 37, GEMS_PER_TRAIL = 5 };

// Lengths are in metres, and speeds in metres a second.
static const double GRAVITY = 20;
static const double RUN_SPEED = 6.8, JUMP_SPEED = 7;
static const double PICKUP_RADIUS = 1.3, GOAL_RADIUS = 3.4;
static const double CAMERA_FOCUS_HEIGHT = 1.4, CAMERA_FOV_DEGREES = 50;

typedef struct {
    int index;
    RetakeId id;
    RetakeId gems[GEMS_PER_TRAIL];
    int collected_gem_count;
    GameVector position, velocity;
    double yaw;
    bool is_airborne;
    RetakeAnimation animation;
} Player;

typedef struct {
    RetakeRecorder *recorder;
    double time;
    double win_time; // when the last player reached the goal; 0 until then
    Player players[PLAYER_COUNT];
    RetakeId beacon;
    Debris debris;
    RetakeFollowState camera_focus;
    double camera_distance;
} CoopGame;

typedef struct {
    RetakeVec2 move; // along the world's X and Z
    bool jump;
} PlayerInput;

static GameVector goal_position(void) {
    return vec3(0, ground_height(0, GOAL_Z), GOAL_Z);
}

// ---- The players

// A bot follows its trail, and then takes its place in an arc before the beacon.
static GameVector bot_destination(const Player *player) {
    if (player->position.z < GOAL_Z - 7)
        return trail_point(player->index, player->position.z + 3);
    return vector_add_scaled(goal_position(), direction_of_yaw(105 + 50 * player->index), 2.6);
}

static bool is_just_before_log(const Player *player) {
    for (int i = 0; i < LOGS_PER_TRAIL; i++) {
        const double take_off_z = fallen_log_z(player->index, i) - 2;
        if (fabs(take_off_z - player->position.z) < 0.2)
            return true;
    }
    return false;
}

static PlayerInput bot_play(const Player *player, double time) {
    const GameVector destination = bot_destination(player);
    const double effort = 0.9 + 0.1 * retake_noise((uint32_t)player->index, 0.5 * time + 0.5);
    const double distance = horizontal_distance(player->position, destination);
    const GameVector move = vector_scale(horizontal_direction(player->position, destination),
                                         effort * smooth_ramp(distance, 0.1, 1.2));
    return (PlayerInput){
        .move = {round_to_stick_step(move.x), round_to_stick_step(move.z)},
        .jump = is_just_before_log(player),
    };
}

// The players' inputs are named "p1.jump", "p2.jump" and so on.
static void record_player_input(RetakeRecorder *recorder, const Player *player,
                                const char *input_name, double level) {
    char name[32];
    snprintf(name, sizeof name, "p%d.%s", player->index + 1, input_name);
    retake_record_input(recorder, name, level);
}

// The players also push each other apart when they come close.
static GameVector desired_velocity(const CoopGame *game, const Player *player, RetakeVec2 move) {
    GameVector velocity = {RUN_SPEED * move.x, 0, RUN_SPEED * move.y};
    for (int i = 0; i < PLAYER_COUNT; i++) {
        const GameVector other = game->players[i].position;
        const double push = 4 * smooth_ramp(horizontal_distance(other, player->position), 1.2, 0.5);
        velocity = vector_add_scaled(velocity, horizontal_direction(other, player->position), push);
    }
    return velocity;
}

static void move_player(CoopGame *game, Player *player, PlayerInput input) {
    if (input.jump && !player->is_airborne) {
        player->velocity.y = JUMP_SPEED;
        player->is_airborne = true;
        retake_record_event(game->recorder, "jump", player->id, 0, NULL);
        play_sound(game->recorder, "whoosh.wav", player->id, 0.4, 1 + 0.1 * player->index);
    }
    const GameVector goal_velocity = desired_velocity(game, player, input.move);
    player->velocity.x = damp(player->velocity.x, goal_velocity.x, 0.1);
    player->velocity.z = damp(player->velocity.z, goal_velocity.z, 0.1);
    player->velocity.y -= GRAVITY * TICK_SECONDS;
    player->position = vector_add_scaled(player->position, player->velocity, TICK_SECONDS);
    const double ground_y = ground_height(player->position.x, player->position.z);
    // A player who has not jumped sticks to the ground, downhill too.
    if (!player->is_airborne || player->position.y <= ground_y) {
        player->position.y = ground_y;
        player->velocity.y = 0;
        player->is_airborne = false;
    }
}

// A player who is not running turns to face the beacon.
static void animate_player(const CoopGame *game, Player *player) {
    const double speed = horizontal_length(player->velocity);
    const bool is_running = speed > 1.5;
    const double goal_yaw = is_running ? yaw_of_direction(player->velocity)
                                       : yaw_towards(player->position, goal_position());
    player->yaw = damp_yaw(player->yaw, goal_yaw, 0.06);
    const char *clip = "idle";
    if (player->is_airborne)
        clip = "jump";
    else if (is_running)
        clip = "run";
    else if (game->win_time > 0)
        clip = "cheer";
    const bool plays_once = false;
    const double clip_speed = is_running ? speed / 6 : 1;
    advance_animation(&player->animation, clip, plays_once, clip_speed);
}

static void step_player(CoopGame *game, Player *player) {
    RetakeRecorder *recorder = game->recorder;
    const PlayerInput input = bot_play(player, game->time);
    // The camera looks along +Z, so a stick's right is the world's -X.
    record_player_input(recorder, player, "move_x", -input.move.x);
    record_player_input(recorder, player, "move_y", input.move.y);
    record_player_input(recorder, player, "jump", input.jump);
    move_player(game, player, input);
    animate_player(game, player);
    record_transform(recorder, player->id, player->position, rotation_of_yaw(player->yaw));
    retake_record_animation(recorder, player->id, &player->animation);
}

// ---- The gems and the beacon

static GameVector gem_position(const Player *player, int gem_index) {
    return raised_by(trail_point(player->index, 24 + 16 * gem_index), 1);
}

static void collect_next_gem(CoopGame *game, Player *player) {
    const int gem_index = player->collected_gem_count++;
    const GameVector position = gem_position(player, gem_index);
    const DebrisBurst glints = {
        .entity = {.name = "glint",
                   .effect = {.kind = RETAKE_EFFECT_SPARKS, .color = "#ffd860", .size = 0.5}},
        .count = 4,
        .position = position,
        .velocity = {0, 4, 3},
        .velocity_spread = 2.5,
        .lifetime_seconds = 0.45,
    };
    debris_spawn(&game->debris, game->recorder, &glints);
    retake_record_event(game->recorder, "pickup", player->id, player->collected_gem_count,
                        &position);
    play_sound(game->recorder, "chime.wav", player->id, 0.4, 1 + 0.125 * gem_index);
    retake_record_gone(game->recorder, player->gems[gem_index]);
}

static void step_gems(CoopGame *game, Player *player) {
    const int next_gem = player->collected_gem_count;
    if (next_gem < GEMS_PER_TRAIL &&
        horizontal_distance(player->position, gem_position(player, next_gem)) < PICKUP_RADIUS)
        collect_next_gem(game, player);
    for (int i = player->collected_gem_count; i < GEMS_PER_TRAIL; i++)
        record_transform(game->recorder, player->gems[i], gem_position(player, i),
                         rotation_of_yaw(120 * game->time));
}

static bool have_all_arrived(const CoopGame *game) {
    for (int i = 0; i < PLAYER_COUNT; i++) {
        if (horizontal_distance(game->players[i].position, goal_position()) >= GOAL_RADIUS)
            return false;
    }
    return true;
}

static void win(CoopGame *game) {
    game->win_time = game->time;
    const DebrisBurst prizes = {
        .entity = {.name = "prize", .model = "gem.glb"},
        .count = 14,
        .position = raised_by(goal_position(), 2.4),
        .velocity = {0, 7, 0},
        .velocity_spread = 3.5,
        .lifetime_seconds = 1.6,
    };
    debris_spawn(&game->debris, game->recorder, &prizes);
    retake_record_event(game->recorder, "goal", game->beacon, 0, NULL);
    play_sound(game->recorder, "chime.wav", game->beacon, 0.9, 0.5);
    // Retake can shake a film from this trauma, though the game never shakes its own camera.
    retake_record_trauma(game->recorder, NULL, 0.7);
}

// On a win, the beacon rises, grows and spins.
static void step_beacon(CoopGame *game) {
    if (game->win_time == 0 && have_all_arrived(game))
        win(game);
    const double rise = game->win_time > 0 ? smooth_ramp(game->time - game->win_time, 0, 0.8) : 0;
    const double scale = 1.6 + rise;
    record_transform(game->recorder, game->beacon, raised_by(goal_position(), 1.9 + rise),
                     rotation_of_yaw(60 * game->time + 540 * rise));
    retake_record_scale(game->recorder, game->beacon, vec3(scale, scale, scale));
}

// ---- The camera and the main loop

// One view for all the players, which pulls back and up as they spread out.
static void step_camera(CoopGame *game) {
    GameVector centre = ZERO_VECTOR;
    for (int i = 0; i < PLAYER_COUNT; i++)
        centre = vector_add_scaled(centre, game->players[i].position, 1.0 / PLAYER_COUNT);
    double spread = 0;
    for (int i = 0; i < PLAYER_COUNT; i++)
        spread = fmax(spread, horizontal_distance(centre, game->players[i].position));

    const RetakeFollow follow = {.half_life = 0.12, .up_half_life = 0.5, .down_half_life = 0.5};
    const bool is_airborne = false;
    game->camera_focus =
        retake_follow_step(&follow, game->camera_focus, raised_by(centre, CAMERA_FOCUS_HEIGHT),
                           is_airborne, TICK_SECONDS);
    game->camera_distance = damp(game->camera_distance, 4.5 + 1.75 * spread, 0.25);
    const RetakeOrbit orbit = {.elevation = 8 + 0.9 * game->camera_distance,
                               .distance = game->camera_distance};
    const RetakeView view =
        retake_orbit_view(orbit, game->camera_focus.position, CAMERA_FOV_DEGREES);
    retake_record_camera(game->recorder, NULL, view, 0);
}

// Declares a player, and the gems on that player's trail.
static Player spawn_player(RetakeRecorder *recorder, int index) {
    static const char *const names[PLAYER_COUNT] = {"p1", "p2", "p3", "p4"};
    static const char *const labels[PLAYER_COUNT] = {"Coral", "Gold", "Teal", "Violet"};
    const RetakeEntity entity = {
        .name = names[index], .label = labels[index], .model = player_models[index]};
    Player player = {
        .index = index,
        .id = retake_declare_entity(recorder, &entity),
        .position = trail_point(index, index % 2),
    };
    const RetakeEntity gem = {.name = "gem", .model = "gem.glb"};
    for (int i = 0; i < GEMS_PER_TRAIL; i++)
        player.gems[i] = retake_declare_entity(recorder, &gem);
    return player;
}

int main(int argc, char **argv) {
    const char *path = argc > 1 ? argv[1] : "coop.take";
    const RetakeShake shake = retake_shake_default(SHAKE_SEED);
    const RetakeRecording recording = afternoon_recording(path, &shake, "p1");
    CoopGame game = {
        .recorder = retake_open(&recording),
        .debris = {.ground_height = ground_height},
        .camera_focus = retake_follow_start(vec3(0, ground_height(0, 0) + CAMERA_FOCUS_HEIGHT, 0)),
        .camera_distance = 7.5,
    };
    declare_art(game.recorder);
    declare_sounds(game.recorder, (const char *[]){"whoosh.wav", "chime.wav", "hum.wav", NULL});
    start_wind(game.recorder);
    for (int i = 0; i < PLAYER_COUNT; i++)
        game.players[i] = spawn_player(game.recorder, i);
    const RetakeEntity beacon = {
        .name = "beacon",
        .model = "gem.glb",
        .interest = {.inner = 4, .outer = 20, .importance = 1},
    };
    game.beacon = retake_declare_entity(game.recorder, &beacon);
    const RetakeSound hum = {.file = "hum.wav", .entity = game.beacon, .max_distance = 40};
    retake_record_loop(game.recorder, "beacon", &hum, 0.15, 0.5);

    for (int tick = 0; tick <= GAME_SECONDS * TICK_RATE; tick++) {
        game.time = tick / (double)TICK_RATE;
        retake_tick(game.recorder, game.time);
        for (int i = 0; i < PLAYER_COUNT; i++) {
            step_player(&game, &game.players[i]);
            step_gems(&game, &game.players[i]);
        }
        step_beacon(&game);
        debris_step(&game.debris, game.recorder);
        step_camera(&game);
    }
    return finish_recording(game.recorder);
}
