// Plays the duel with a pad and a mouse: loots a chest, sneaks up, shoots, locks on and fights.
#include "arena.h"

enum { SEED = 5 };

// A stick reports whole steps, and a thumb is never quite still.
static double thumb(const ArenaGame *game, uint32_t axis, double wish) {
    double tremor = 0.05 * retake_noise(SEED + axis, 2 * game->time);
    return floor(clamp_between(wish + tremor, -1, 1) * 128 + 0.5) / 128;
}

static RetakeVec2 stick_towards(const ArenaGame *game, GameVector direction) {
    GameVector ahead = direction_of_yaw(game->camera.yaw),
               right = direction_of_yaw(game->camera.yaw - 90);
    direction = vector_normalize(horizontal_part(direction));
    return (RetakeVec2){thumb(game, 0, vector_dot(direction, right)),
                        thumb(game, 1, vector_dot(direction, ahead))};
}

// Degrees that the camera must turn to the right to face a point.
static double turn_to(const ArenaGame *game, GameVector point) {
    return retake_wrap(game->camera.yaw -
                       yaw_of_direction(vector_between(game->hero.position, point)));
}

static ArenaInput walk_to(const ArenaGame *game, GameVector goal, GameVector watched) {
    ArenaInput pad = {stick_towards(game, vector_between(game->hero.position, goal)),
                      {thumb(game, 2, clamp_between(turn_to(game, watched) / 50, -0.7, 0.7)),
                       thumb(game, 3, (-9 - game->camera.pitch) / 25)}};
    for (int i = 0; i < COUNT(game->traps); i++) {
        GameVector soon = vector_add(game->hero.position, vector_scale(game->hero.velocity, 0.3));
        pad.jump |= horizontal_distance(soon, game->traps[i].position) < 0.6;
    }
    return pad;
}

static ArenaInput shoot(const ArenaGame *game) {
    double turn = turn_to(game, game->boss.position),
           wobble = 2 * retake_noise(SEED, 3 * game->time);
    return (ArenaInput){.mouse = {floor(clamp_between(3 * turn, -40, 40) + wobble),
                                  floor(2 * (game->camera.pitch - 2) + wobble)},
                        .aim = true,
                        .attack = fabs(turn) < 2 && game->camera.length_a < 1.9 &&
                                  (int)(game->time * TICK_RATE + 0.5) % 45 == 0};
}

static ArenaInput fight(const ArenaGame *game) {
    const Fighter *hero = &game->hero, *boss = &game->boss;
    GameVector to_boss =
        vector_normalize(horizontal_part(vector_between(hero->position, boss->position)));
    // It circles on the side that keeps it near the middle of the arena.
    GameVector round = direction_of_yaw(
        yaw_of_direction(to_boss) +
        (vector_dot(boss->position, direction_of_yaw(yaw_of_direction(to_boss) + 90)) > 2 ? -90
                                                                                          : 90));
    double room = horizontal_distance(hero->position, boss->position);
    ArenaInput pad = {stick_towards(game, vector_add(to_boss, vector_scale(round, 0.6))),
                      .lock = true};
    if (boss->action == ACTION_SLAM && boss->action_ticks < 54) {
        pad.move =
            stick_towards(game, vector_add(round, vector_scale(to_boss, room < 4 ? -0.7 : 0.3)));
        pad.dodge = room < 3.2 && boss->action_ticks > 10;
    } else if (game->wave_radius > 0 &&
               game->wave_radius < horizontal_distance(hero->position, game->wave_centre)) {
        bool sees_it = random_between(SEED, game->slam_count, 0, 1) < 0.6;
        pad.jump = sees_it &&
                   horizontal_distance(hero->position, game->wave_centre) - game->wave_radius < 2.6;
    } else if (room < 2.5) {
        pad.move = (RetakeVec2){0};
        pad.attack = true;
    }
    return pad;
}

ArenaInput bot_play(const ArenaGame *game) {
    const ArenaProp *chest = &game->chests[0];
    if (chest->trigger_time == 0)
        return walk_to(
            game, chest->position,
            vector_add(vector_scale(chest->position, 0.5), vector_scale(game->boss.position, 0.5)));
    if (game->time < chest->trigger_time + 1.8) {
        ArenaInput pad = walk_to(game, (GameVector){-2, 0, -4}, game->boss.position);
        pad.crouch = true;
        return pad;
    }
    if (game->bolt_count < 2 || (vector_length(game->bolt_velocity) > 0))
        return shoot(game);
    if (game->boss.health > 0)
        return fight(game);
    // It watches the boss fall, and then looks round.
    return (ArenaInput){
        .lock = game->boss.action_ticks < 80,
        .look = {thumb(game, 2, 0.4), thumb(game, 3, (-12 - game->camera.pitch) / 25)}};
}
