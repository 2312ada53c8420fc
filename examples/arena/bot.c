// Plays the duel with a pad and a mouse: loots a chest, sneaks up, shoots, locks on and fights.
#include "arena.h"

enum { SEED = 5 };

// A stick reports whole steps, and a thumb is never quite still.
static double thumb(const Game *game, uint32_t axis, double wish) {
    double tremor = 0.05 * retake_noise(SEED + axis, 2 * game->time);
    return floor(limit(wish + tremor, -1, 1) * 128 + 0.5) / 128;
}

static RetakeVec2 stick_towards(const Game *game, Vec direction) {
    Vec ahead = facing(game->camera.yaw), right = facing(game->camera.yaw - 90);
    direction = unit(level(direction));
    return (RetakeVec2){thumb(game, 0, dot(direction, right)),
                        thumb(game, 1, dot(direction, ahead))};
}

// Degrees that the camera must turn to the right to face a point.
static double turn_to(const Game *game, Vec point) {
    return retake_wrap(game->camera.yaw - yaw_of(towards(game->hero.at, point)));
}

static Pad walk_to(const Game *game, Vec goal, Vec watched) {
    Pad pad = {stick_towards(game, towards(game->hero.at, goal)),
               {thumb(game, 2, limit(turn_to(game, watched) / 50, -0.7, 0.7)),
                thumb(game, 3, (-9 - game->camera.pitch) / 25)}};
    for (int i = 0; i < COUNT(game->traps); i++) {
        Vec soon = add(game->hero.at, times(game->hero.velocity, 0.3));
        pad.jump |= distance(soon, game->traps[i].at) < 0.6;
    }
    return pad;
}

static Pad shoot(const Game *game) {
    double turn = turn_to(game, game->boss.at), wobble = 2 * retake_noise(SEED, 3 * game->time);
    return (Pad){.mouse = {floor(limit(3 * turn, -40, 40) + wobble),
                           floor(2 * (game->camera.pitch - 2) + wobble)},
                 .aim = true,
                 .attack = fabs(turn) < 2 && game->camera.length_a < 1.9 &&
                           (int)(game->time * TICK_RATE + 0.5) % 45 == 0};
}

static Pad fight(const Game *game) {
    const Fighter *hero = &game->hero, *boss = &game->boss;
    Vec to_boss = unit(level(towards(hero->at, boss->at)));
    // It circles on the side that keeps it near the middle of the arena.
    Vec round =
        facing(yaw_of(to_boss) + (dot(boss->at, facing(yaw_of(to_boss) + 90)) > 2 ? -90 : 90));
    double room = distance(hero->at, boss->at);
    Pad pad = {stick_towards(game, add(to_boss, times(round, 0.6))), .lock = true};
    if (boss->action == SLAMMING && boss->action_ticks < 54) {
        pad.move = stick_towards(game, add(round, times(to_boss, room < 4 ? -0.7 : 0.3)));
        pad.dodge = room < 3.2 && boss->action_ticks > 10;
    } else if (game->wave_radius > 0 && game->wave_radius < distance(hero->at, game->wave_centre)) {
        bool sees_it = dice(SEED, game->slams, 0, 1) < 0.6;
        pad.jump = sees_it && distance(hero->at, game->wave_centre) - game->wave_radius < 2.6;
    } else if (room < 2.5) {
        pad.move = (RetakeVec2){0};
        pad.attack = true;
    }
    return pad;
}

Pad bot_play(const Game *game) {
    const Fixture *chest = &game->chests[0];
    if (chest->sprung == 0)
        return walk_to(game, chest->at, add(times(chest->at, 0.5), times(game->boss.at, 0.5)));
    if (game->time < chest->sprung + 1.8) {
        Pad pad = walk_to(game, (Vec){-2, 0, -4}, game->boss.at);
        pad.crouch = true;
        return pad;
    }
    if (game->bolts < 2 || (length(game->bolt_velocity) > 0))
        return shoot(game);
    if (game->boss.health > 0)
        return fight(game);
    // It watches the boss fall, and then looks round.
    return (Pad){.lock = game->boss.action_ticks < 80,
                 .look = {thumb(game, 2, 0.4), thumb(game, 3, (-12 - game->camera.pitch) / 25)}};
}
