// The rules of the duel, and everything that it records. It shows the rig, lock-on, animation
// clips, points of interest, and the two cameras that `retake verify` compares.
#include "arena.h"
#include "common/nature.h"
#include "common/people.h"

static double flat_ground(double x, double z) {
    return (void)x, (void)z, 0;
}

// The game and the recorder hear of the same trauma at the same time, so their shakes agree.
static void happen(Game *game, const char *event, RetakeId who, double trauma) {
    retake_record_event(game->recorder, event, who, 0, NULL);
    if (trauma > 0) {
        game->trauma = retake_trauma_add(game->trauma, game->shake.decay, game->time, trauma);
        retake_record_trauma(game->recorder, NULL, trauma);
    }
}

static void sparks(Game *game, Vec at, const char *color) {
    RetakeEntity spark = {"spark", .shape = RETAKE_SHAPE_BOX, .size = {0.14, 0.14, 0.14},
                          .color = color, .glow = 5};
    debris_burst(&game->debris, game->recorder, spark, 7, at, (Vec){0, 4, 0}, 3.5, 0.55);
}

static void begin(Fighter *fighter, Action action) {
    fighter->action = action;
    fighter->action_ticks = 0;
}

static void hurt_boss(Game *game, Vec at, double damage) {
    game->boss.health -= damage;
    sparks(game, at, "#ffd860");
    happen(game, "hit", game->boss.id, 0.25 + 0.2 * damage);
    if (game->boss.health <= 0) {
        begin(&game->boss, FALLEN);
        happen(game, "kill", game->boss.id, 0.4);
    }
}

static void hurt_hero(Game *game, Vec from) {
    Fighter *hero = &game->hero;
    if (hero->at.y > 0.3 || hero->action == ROLLING || hero->action == HURT)
        return;
    begin(hero, HURT);
    hero->velocity = above(times(unit(level(towards(from, hero->at))), 8), 4);
    sparks(game, above(hero->at, 1), "#ff6048");
    happen(game, "hit", hero->id, 0.75);
}

static void act(Game *game, Pad pad, Vec wish) {
    Fighter *hero = &game->hero;
    if (pad.jump) {
        hero->velocity.y = 7.5;
        happen(game, "jump", hero->id, 0);
    } else if (pad.dodge) {
        begin(hero, ROLLING);
        hero->velocity = times(unit(wish), 9);
        happen(game, "dodge", hero->id, 0);
    } else if (pad.attack && pad.aim) {
        game->bolts++;
        game->bolt_at = add(above(hero->at, 1.3), facing(hero->yaw));
        game->bolt_velocity = above(times(facing(hero->yaw), 26), 2.5);
        happen(game, "shot", hero->id, 0.2);
    } else if (pad.attack) {
        begin(hero, SLASHING);
    }
}

static void step_hero(Game *game, Pad pad) {
    static const char *const clips[] = {[SLASHING] = "slash", [ROLLING] = "roll", [HURT] = "hurt"};
    Fighter *hero = &game->hero, *boss = &game->boss;
    RetakeQuat view = retake_rig_view(&game->rig, &game->camera).rotation;
    Vec wish = retake_camera_relative(view, retake_dead_zone(pad.move, 0.15));
    if (hero->action == FREE && hero->at.y == 0)
        act(game, pad, wish);
    Vec goal = times(wish, hero->action != FREE ? 0 : pad.crouch ? 2.2 : 5.5);
    double grip = hero->action == ROLLING || hero->at.y > 0 ? 0.6 : 0.06;
    hero->velocity =
        (Vec){retake_damp(hero->velocity.x, goal.x, grip, STEP), hero->velocity.y - 20 * STEP,
              retake_damp(hero->velocity.z, goal.z, grip, STEP)};
    hero->at = add(hero->at, times(hero->velocity, STEP));
    if (hero->at.y <= 0) {
        if (hero->velocity.y < -6)
            happen(game, "landing", hero->id, 0.25);
        hero->at.y = hero->velocity.y = 0;
    }
    double speed = length(level(hero->velocity));
    double heading = pad.aim                             ? game->camera.yaw
                     : hero->action == SLASHING          ? yaw_of(towards(hero->at, boss->at))
                     : speed > 1 && hero->action != HURT ? yaw_of(hero->velocity)
                                                         : hero->yaw;
    hero->yaw = turn_towards(hero->yaw, heading, 0.04);
    if (hero->action == SLASHING && hero->action_ticks == 15 &&
        distance(hero->at, boss->at) < 2.8 && boss->health > 0)
        hurt_boss(game, add(above(hero->at, 1.3), times(facing(hero->yaw), 1.3)), 1);
    if (hero->action != FREE && ++hero->action_ticks > 34)
        begin(hero, FREE);
    const char *moving = pad.crouch          ? "crouch"
                         : speed > 1         ? "run"
                         : boss->health <= 0 ? "cheer"
                                             : "idle";
    animate(&hero->animation,
            hero->action != FREE ? clips[hero->action]
            : hero->at.y > 0     ? "jump"
            : pad.aim            ? "aim"
                                 : moving,
            hero->action != FREE, 1);
}

static void step_boss(Game *game) {
    Fighter *boss = &game->boss;
    bool chasing = boss->action == FREE && game->bolts > 0;
    boss->action_ticks++;
    if (chasing) {
        boss->yaw = turn_towards(boss->yaw, yaw_of(towards(boss->at, game->hero.at)), 0.15);
        double room = distance(boss->at, game->hero.at);
        boss->at = add(boss->at, times(facing(boss->yaw), 2.2 * ramp(room, 2.2, 3) * STEP));
        if (room < 6.5 && boss->action_ticks > 60)
            begin(boss, SLAMMING);
    } else if (boss->action == SLAMMING && boss->action_ticks == 54) {
        game->slams++;
        game->wave_centre = add(boss->at, times(facing(boss->yaw), 1.8));
        game->wave_radius = 0.8;
        debris_burst(&game->debris, game->recorder, (RetakeEntity){"rubble", .model = "rubble.glb"},
                     9, above(game->wave_centre, 0.2), (Vec){0, 6, 0}, 3.5, 1.3);
        happen(game, "slam", boss->id, 0.6);
    } else if (boss->action == SLAMMING && boss->action_ticks == 90) {
        begin(boss, FREE);
    } else if (boss->action == FALLEN && boss->action_ticks == 62) {
        happen(game, "landing", boss->id, 0.9);
    }
    animate(&boss->animation,
            boss->action == SLAMMING ? "slam"
            : boss->action == FALLEN ? "fall"
            : chasing                ? "crouch"
                                     : "idle",
            boss->action != FREE, 1);
}

static void step_missiles(Game *game) {
    if (game->wave_radius > 0) {
        double radius = game->wave_radius += 9 * STEP;
        record_transform(game->recorder, game->wave, game->wave_centre, UPRIGHT);
        retake_record_scale(game->recorder, game->wave,
                            (Vec){radius, 1 - ramp(radius, 5, 9), radius});
        if (fabs(distance(game->wave_centre, game->hero.at) - radius) < 0.3)
            hurt_hero(game, game->wave_centre);
        if (radius > 9) {
            game->wave_radius = 0;
            retake_record_gone(game->recorder, game->wave);
        }
    }
    if (length(game->bolt_velocity) > 0) {
        game->bolt_at = add(game->bolt_at, times(game->bolt_velocity, STEP));
        record_transform(game->recorder, game->bolt, game->bolt_at, UPRIGHT);
        bool hits = distance(game->bolt_at, game->boss.at) < 1.1;
        if (hits)
            hurt_boss(game, game->bolt_at, 0.5);
        if (hits || length(game->bolt_at) > 30) {
            game->bolt_velocity = (Vec){0};
            retake_record_gone(game->recorder, game->bolt);
        }
    }
}

static void step_fixtures(Game *game) {
    for (Fixture *chest = game->chests; chest < game->chests + COUNT(game->chests); chest++) {
        if (chest->sprung == 0 && distance(chest->at, game->hero.at) < 1.5) {
            chest->sprung = game->time;
            sparks(game, above(chest->at, 0.7), "#ffd860");
            happen(game, "loot", chest->id, 0);
        }
        double open = chest->sprung > 0 ? ramp(game->time - chest->sprung, 0, 0.35) : 0;
        record_transform(game->recorder, chest->moving, (Vec){0, 0.5, -0.35},
                         retake_rotation(0, -105 * open, 0));
    }
    for (Fixture *trap = game->traps; trap < game->traps + COUNT(game->traps); trap++) {
        if (trap->sprung == 0 && distance(trap->at, game->hero.at) < 1) {
            trap->sprung = game->time;
            happen(game, "trap", trap->id, 0.2);
            hurt_hero(game, trap->at);
        }
        double since = trap->sprung > 0 ? game->time - trap->sprung : 0;
        record_transform(game->recorder, trap->moving,
                         (Vec){0, 0.5 * (ramp(since, 0, 0.1) - ramp(since, 1.5, 2) - 1), 0},
                         UPRIGHT);
    }
}

static void step_camera(Game *game, Pad pad) {
    RetakeRigInput input = {.seconds = STEP,
                            .subject = game->hero.at,
                            .target = above(game->boss.at, 1.9),
                            .mouse = pad.mouse,
                            .stick = pad.look,
                            .stance = pad.aim      ? RETAKE_SHOULDER
                                      : pad.crouch ? RETAKE_CROUCH
                                                   : RETAKE_STAND,
                            .airborne = game->hero.at.y > 0,
                            .locked = pad.lock};
    RetakeView view = retake_rig_step(&game->rig, &game->camera, &input);
    double trauma = retake_trauma_at(game->trauma, game->shake.decay, game->time);
    view =
        retake_shake_apply(&game->shake, trauma, game->time, view); // a game would draw with this
    retake_record_rig(game->recorder, NULL, &game->rig, &game->camera, &input);
    retake_record_camera(game->recorder, NULL, view, RETAKE_SHAKEN);
    retake_record_focus(game->recorder, NULL, game->hero.id, pad.lock ? game->boss.id : 0);
}

static Fixture add_fixture(RetakeRecorder *recorder, RetakeEntity thing, RetakeEntity moving,
                           Vec at) {
    moving.parent = retake_declare_entity(recorder, &thing);
    record_transform(recorder, moving.parent, at, retake_rotation(yaw_of(times(at, -1)), 0, 0));
    return (Fixture){moving.parent, retake_declare_entity(recorder, &moving), at};
}

static void set_up(Game *game) {
    RetakeRecorder *recorder = game->recorder;
    declare_art(recorder);
    retake_declare_camera(recorder, &(RetakeCamera){.rig = &game->rig});
    game->hero.id = retake_declare_entity(recorder, &(RetakeEntity){"hero", .model = "hero.glb"});
    game->boss.id = retake_declare_entity(
        recorder, &(RetakeEntity){"boss", .model = "golem.glb", .interest = {5, 14, 1}});
    retake_record_scale(recorder, game->boss.id, (Vec){2.3, 2.3, 2.3});
    game->wave = retake_declare_entity(recorder, &(RetakeEntity){"shockwave", .model = "wave.glb"});
    game->bolt = retake_declare_entity(
        recorder, &(RetakeEntity){"bolt", .shape = RETAKE_SHAPE_SPHERE, .size = {0.4, 0.4, 0.4},
                                  .color = "#50d8ff", .glow = 5, .light = {"#50d8ff", 4, 7},
                                  .effect = {RETAKE_EFFECT_TRAIL, "#50d8ff", 0.2, 0.25}});
    const Vec chests[] = {{-8, 0, -3}, {8.5, 0, 5}},
              traps[] = {{-3.6, 0, -8.4}, {6, 0, -6}, {-7, 0, 6}};
    for (int i = 0; i < COUNT(chests); i++)
        game->chests[i] = add_fixture(
            recorder, (RetakeEntity){"chest", .model = "chest.glb", .interest = {2, 7, 0.6}},
            (RetakeEntity){"lid", .model = "lid.glb"}, chests[i]);
    for (int i = 0; i < COUNT(traps); i++)
        game->traps[i] = add_fixture(
            recorder, (RetakeEntity){"trap", .model = "trap.glb", .interest = {1.5, 5, 0.4}},
            (RetakeEntity){"spikes", .model = "spikes.glb"}, traps[i]);
}

static void record_pad(RetakeRecorder *recorder, Pad pad) {
    retake_record_input(recorder, "move_x", pad.move.x);
    retake_record_input(recorder, "move_y", pad.move.y);
    retake_record_input(recorder, "jump", pad.jump);
    retake_record_input(recorder, "dodge", pad.dodge);
    retake_record_input(recorder, "attack", pad.attack);
}

int main(int argc, char **argv) {
    Game game = {.hero = {.at = {0.5, 0, -13.5}},
                 .boss = {.at = {1, 0, 5}, .yaw = 180, .health = 7},
                 .debris = {flat_ground},
                 .rig = retake_rig_default(),
                 .camera = {.pitch = -8},
                 .shake = retake_shake_default(11)};
    game.rig.lock_offset = (Vec){-1.3, 2.3, 0};
    RetakeRecording recording = afternoon(argc > 1 ? argv[1] : "arena.take", &game.shake, "hero");
    game.recorder = retake_open(&recording);
    set_up(&game);
    for (int tick = 0; tick <= 22 * TICK_RATE; tick++) {
        game.time = tick / (double)TICK_RATE;
        retake_tick(game.recorder, game.time);
        Pad pad = bot_play(&game);
        record_pad(game.recorder, pad);
        step_hero(&game, pad);
        step_boss(&game);
        step_missiles(&game);
        step_fixtures(&game);
        debris_step(&game.debris, game.recorder);
        for (int i = 0; i < 2; i++) {
            const Fighter *fighter = i ? &game.boss : &game.hero;
            record_transform(game.recorder, fighter->id, fighter->at,
                             retake_rotation(fighter->yaw, 0, 0));
            retake_record_animation(game.recorder, fighter->id, &fighter->animation);
        }
        step_camera(&game, pad);
    }
    return finish(game.recorder);
}
