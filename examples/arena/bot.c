// A bot that plays the duel with a gamepad and a mouse. It loots a chest, sneaks up, shoots, locks
// on and fights.
#include "arena.h"

enum { BOT_SEED = 5 };

typedef enum { AXIS_MOVE_X, AXIS_MOVE_Y, AXIS_LOOK_X, AXIS_LOOK_Y } StickAxis;

// What a stick's axis reports when it is held at `tilt` by a thumb, which is never quite still.
static double held_axis(const ArenaGame *game, StickAxis axis, double tilt) {
    const double tremor = 0.05 * retake_noise(BOT_SEED + axis, 2 * game->time);
    return round_to_stick_step(clamp_between(tilt + tremor, -1, 1));
}

// The tilt of the movement stick that takes the hero in a direction of the world.
static RetakeVec2 move_stick_towards(const ArenaGame *game, GameVector direction) {
    const GameVector forward = direction_of_yaw(game->camera.yaw);
    const GameVector right = direction_of_yaw(game->camera.yaw - 90);
    const GameVector unit_direction = vector_normalize(horizontal_part(direction));
    return vec2(held_axis(game, AXIS_MOVE_X, vector_dot(unit_direction, right)),
                held_axis(game, AXIS_MOVE_Y, vector_dot(unit_direction, forward)));
}

// A look stick that turns right by `turn_tilt`, and eases the camera's pitch to `goal_pitch`.
static RetakeVec2 look_stick(const ArenaGame *game, double turn_tilt, double goal_pitch) {
    return vec2(held_axis(game, AXIS_LOOK_X, turn_tilt),
                held_axis(game, AXIS_LOOK_Y, (goal_pitch - game->camera.pitch) / 25));
}

// How many degrees the camera must turn to the right to face a point.
static double degrees_right_to(const ArenaGame *game, GameVector point) {
    return retake_wrap(game->camera.yaw - yaw_towards(game->hero.position, point));
}

static bool is_about_to_hit_trap(const ArenaGame *game) {
    const double look_ahead_seconds = 0.3;
    const GameVector predicted_position =
        vector_add_scaled(game->hero.position, game->hero.velocity, look_ahead_seconds);
    for (int i = 0; i < TRAP_COUNT; i++) {
        if (horizontal_distance(predicted_position, game->traps[i].position) < 0.6)
            return true;
    }
    return false;
}

static ArenaInput walk_to(const ArenaGame *game, GameVector goal, GameVector watched_point) {
    const double turn_tilt = clamp_between(degrees_right_to(game, watched_point) / 50, -0.7, 0.7);
    return (ArenaInput){
        .move_stick = move_stick_towards(game, vector_between(game->hero.position, goal)),
        .look_stick = look_stick(game, turn_tilt, -9),
        .jump = is_about_to_hit_trap(game),
    };
}

// Aims with the mouse, and fires once the camera has zoomed in and is on target.
static ArenaInput shoot(const ArenaGame *game) {
    enum { TICKS_BETWEEN_SHOTS = 45 };
    const double error_degrees = degrees_right_to(game, game->boss.position);
    const double tremor = 2 * retake_noise(BOT_SEED, 3 * game->time);
    // length_a is the length of the camera's arm, which eases to 1.8 m while the hero aims.
    const bool is_zoomed_in = game->camera.length_a < 1.9;
    const int tick = (int)floor(game->time * TICK_RATE + 0.5);
    return (ArenaInput){
        .mouse_counts = {floor(clamp_between(3 * error_degrees, -40, 40) + tremor),
                         floor(2 * (game->camera.pitch - 2) + tremor)},
        .aim = true,
        .attack = fabs(error_degrees) < 2 && is_zoomed_in && tick % TICKS_BETWEEN_SHOTS == 0,
    };
}

// The way round the boss that keeps the hero near the middle of the arena.
static GameVector circling_direction(const Fighter *boss, GameVector to_boss) {
    const double yaw = yaw_of_direction(to_boss);
    const GameVector left = direction_of_yaw(yaw + 90);
    return vector_dot(boss->position, left) > 2 ? direction_of_yaw(yaw - 90) : left;
}

static ArenaInput fight(const ArenaGame *game) {
    const Fighter *hero = &game->hero;
    const Fighter *boss = &game->boss;
    const Shockwave *shockwave = &game->shockwave;
    const GameVector to_boss = horizontal_direction(hero->position, boss->position);
    const GameVector sideways = circling_direction(boss, to_boss);
    const double boss_distance = horizontal_distance(hero->position, boss->position);
    const double shockwave_gap =
        horizontal_distance(hero->position, shockwave->centre) - shockwave->radius;
    ArenaInput input = {
        .move_stick = move_stick_towards(game, vector_add_scaled(to_boss, sideways, 0.6)),
        .lock_on = true,
    };
    if (boss->action == ACTION_SLAM && boss->action_ticks < SLAM_IMPACT_TICK) {
        const double approach = boss_distance < 4 ? -0.7 : 0.3;
        input.move_stick = move_stick_towards(game, vector_add_scaled(sideways, to_boss, approach));
        input.dodge = boss_distance < 3.2 && boss->action_ticks > 10;
    } else if (shockwave->radius > 0 && shockwave_gap > 0) {
        const bool notices_shockwave = random_between(BOT_SEED, game->slam_count, 0, 1) < 0.6;
        input.jump = notices_shockwave && shockwave_gap < 2.6;
    } else if (boss_distance < 2.5) {
        input.move_stick = vec2(0, 0);
        input.attack = true;
    }
    return input;
}

ArenaInput bot_play(const ArenaGame *game) {
    const Fighter *boss = &game->boss;
    const ArenaProp *chest = &game->chests[0];
    if (chest->trigger_time == 0) {
        const GameVector midpoint = vector_scale(vector_add(chest->position, boss->position), 0.5);
        return walk_to(game, chest->position, midpoint);
    }
    const double sneak_seconds = 1.8;
    if (game->time < chest->trigger_time + sneak_seconds) {
        ArenaInput input = walk_to(game, vec3(-2, 0, -4), boss->position);
        input.crouch = true;
        return input;
    }
    if (game->shot_count < 2 || game->bolt.is_flying)
        return shoot(game);
    if (boss->health > 0)
        return fight(game);
    // The bot watches the boss fall, and then looks round.
    return (ArenaInput){.lock_on = boss->action_ticks < 80,
                        .look_stick = look_stick(game, 0.4, -12)};
}
