// The rules of the duel, and everything that it records. It shows the rig, lock-on, animation
// clips, points of interest, and the two cameras that `retake verify` compares.
#include "../common/characters.h"
#include "../common/landscape.h"
#include "arena.h"

static double flat_ground(double x, double z) {
    return (void)x, (void)z, 0;
}

// The game and the recorder hear of the same trauma at the same time, so their shakes agree.
static void happen(ArenaGame *game, const char *event, RetakeId who, double trauma) {
    retake_record_event(game->recorder, event, who, 0, NULL);
    if (trauma > 0) {
        game->trauma = retake_trauma_add(game->trauma, game->shake.decay, game->time, trauma);
        retake_record_trauma(game->recorder, NULL, trauma);
    }
}

static void sparks(ArenaGame *game, GameVector at, const char *color) {
    RetakeEntity spark = {"spark", .shape = RETAKE_SHAPE_BOX, .size = {0.14, 0.14, 0.14},
                          .color = color, .glow = 5};
    debris_spawn(&game->debris, game->recorder, spark, 7, at, (GameVector){0, 4, 0}, 3.5, 0.55);
}

static void begin(Fighter *fighter, FighterAction action) {
    fighter->action = action;
    fighter->action_ticks = 0;
}

static void hurt_boss(ArenaGame *game, GameVector at, double damage) {
    game->boss.health -= damage;
    sparks(game, at, "#ffd860");
    happen(game, "hit", game->boss.id, 0.25 + 0.2 * damage);
    if (game->boss.health <= 0) {
        begin(&game->boss, ACTION_FALL);
        happen(game, "kill", game->boss.id, 0.4);
    }
}

static void hurt_hero(ArenaGame *game, GameVector from) {
    Fighter *hero = &game->hero;
    if (hero->position.y > 0.3 || hero->action == ACTION_ROLL || hero->action == ACTION_STAGGER)
        return;
    begin(hero, ACTION_STAGGER);
    hero->velocity = raised_by(
        vector_scale(vector_normalize(horizontal_part(vector_between(from, hero->position))), 8),
        4);
    sparks(game, raised_by(hero->position, 1), "#ff6048");
    happen(game, "hit", hero->id, 0.75);
}

static void act(ArenaGame *game, ArenaInput pad, GameVector wish) {
    Fighter *hero = &game->hero;
    if (pad.jump) {
        hero->velocity.y = 7.5;
        happen(game, "jump", hero->id, 0);
    } else if (pad.dodge) {
        begin(hero, ACTION_ROLL);
        hero->velocity = vector_scale(vector_normalize(wish), 9);
        happen(game, "dodge", hero->id, 0);
    } else if (pad.attack && pad.aim) {
        game->bolt_count++;
        game->bolt_position =
            vector_add(raised_by(hero->position, 1.3), direction_of_yaw(hero->yaw));
        game->bolt_velocity = raised_by(vector_scale(direction_of_yaw(hero->yaw), 26), 2.5);
        happen(game, "shot", hero->id, 0.2);
    } else if (pad.attack) {
        begin(hero, ACTION_SLASH);
    }
}

static void step_hero(ArenaGame *game, ArenaInput pad) {
    static const char *const clips[] = {
        [ACTION_SLASH] = "slash", [ACTION_ROLL] = "roll", [ACTION_STAGGER] = "hurt"};
    Fighter *hero = &game->hero, *boss = &game->boss;
    RetakeQuat view = retake_rig_view(&game->rig, &game->camera).rotation;
    GameVector wish = retake_camera_relative(view, retake_dead_zone(pad.move, 0.15));
    if (hero->action == ACTION_NONE && hero->position.y == 0)
        act(game, pad, wish);
    GameVector goal = vector_scale(wish, hero->action != ACTION_NONE ? 0 : pad.crouch ? 2.2 : 5.5);
    double grip = hero->action == ACTION_ROLL || hero->position.y > 0 ? 0.6 : 0.06;
    hero->velocity = (GameVector){retake_damp(hero->velocity.x, goal.x, grip, TICK_SECONDS),
                                  hero->velocity.y - 20 * TICK_SECONDS,
                                  retake_damp(hero->velocity.z, goal.z, grip, TICK_SECONDS)};
    hero->position = vector_add(hero->position, vector_scale(hero->velocity, TICK_SECONDS));
    if (hero->position.y <= 0) {
        if (hero->velocity.y < -6)
            happen(game, "landing", hero->id, 0.25);
        hero->position.y = hero->velocity.y = 0;
    }
    double speed = vector_length(horizontal_part(hero->velocity));
    double heading = pad.aim ? game->camera.yaw
                     : hero->action == ACTION_SLASH
                         ? yaw_of_direction(vector_between(hero->position, boss->position))
                     : speed > 1 && hero->action != ACTION_STAGGER
                         ? yaw_of_direction(hero->velocity)
                         : hero->yaw;
    hero->yaw = damp_yaw(hero->yaw, heading, 0.04);
    if (hero->action == ACTION_SLASH && hero->action_ticks == 15 &&
        horizontal_distance(hero->position, boss->position) < 2.8 && boss->health > 0)
        hurt_boss(game,
                  vector_add(raised_by(hero->position, 1.3),
                             vector_scale(direction_of_yaw(hero->yaw), 1.3)),
                  1);
    if (hero->action != ACTION_NONE && ++hero->action_ticks > 34)
        begin(hero, ACTION_NONE);
    const char *moving = pad.crouch          ? "crouch"
                         : speed > 1         ? "run"
                         : boss->health <= 0 ? "cheer"
                                             : "idle";
    advance_animation(&hero->animation,
                      hero->action != ACTION_NONE ? clips[hero->action]
                      : hero->position.y > 0      ? "jump"
                      : pad.aim                   ? "aim"
                                                  : moving,
                      hero->action != ACTION_NONE, 1);
}

static void step_boss(ArenaGame *game) {
    Fighter *boss = &game->boss;
    bool chasing = boss->action == ACTION_NONE && game->bolt_count > 0;
    boss->action_ticks++;
    if (chasing) {
        boss->yaw = damp_yaw(
            boss->yaw, yaw_of_direction(vector_between(boss->position, game->hero.position)), 0.15);
        double room = horizontal_distance(boss->position, game->hero.position);
        boss->position = vector_add(boss->position,
                                    vector_scale(direction_of_yaw(boss->yaw),
                                                 2.2 * smooth_ramp(room, 2.2, 3) * TICK_SECONDS));
        if (room < 6.5 && boss->action_ticks > 60)
            begin(boss, ACTION_SLAM);
    } else if (boss->action == ACTION_SLAM && boss->action_ticks == 54) {
        game->slam_count++;
        game->wave_centre =
            vector_add(boss->position, vector_scale(direction_of_yaw(boss->yaw), 1.8));
        game->wave_radius = 0.8;
        debris_spawn(&game->debris, game->recorder, (RetakeEntity){"rubble", .model = "rubble.glb"},
                     9, raised_by(game->wave_centre, 0.2), (GameVector){0, 6, 0}, 3.5, 1.3);
        happen(game, "slam", boss->id, 0.6);
    } else if (boss->action == ACTION_SLAM && boss->action_ticks == 90) {
        begin(boss, ACTION_NONE);
    } else if (boss->action == ACTION_FALL && boss->action_ticks == 62) {
        happen(game, "landing", boss->id, 0.9);
    }
    advance_animation(&boss->animation,
                      boss->action == ACTION_SLAM   ? "slam"
                      : boss->action == ACTION_FALL ? "fall"
                      : chasing                     ? "crouch"
                                                    : "idle",
                      boss->action != ACTION_NONE, 1);
}

static void step_missiles(ArenaGame *game) {
    if (game->wave_radius > 0) {
        double radius = game->wave_radius += 9 * TICK_SECONDS;
        record_transform(game->recorder, game->wave, game->wave_centre, NO_ROTATION);
        retake_record_scale(game->recorder, game->wave,
                            (GameVector){radius, 1 - smooth_ramp(radius, 5, 9), radius});
        if (fabs(horizontal_distance(game->wave_centre, game->hero.position) - radius) < 0.3)
            hurt_hero(game, game->wave_centre);
        if (radius > 9) {
            game->wave_radius = 0;
            retake_record_gone(game->recorder, game->wave);
        }
    }
    if (vector_length(game->bolt_velocity) > 0) {
        game->bolt_position =
            vector_add(game->bolt_position, vector_scale(game->bolt_velocity, TICK_SECONDS));
        record_transform(game->recorder, game->bolt, game->bolt_position, NO_ROTATION);
        bool hits = horizontal_distance(game->bolt_position, game->boss.position) < 1.1;
        if (hits)
            hurt_boss(game, game->bolt_position, 0.5);
        if (hits || vector_length(game->bolt_position) > 30) {
            game->bolt_velocity = (GameVector){0};
            retake_record_gone(game->recorder, game->bolt);
        }
    }
}

static void step_fixtures(ArenaGame *game) {
    for (ArenaProp *chest = game->chests; chest < game->chests + COUNT(game->chests); chest++) {
        if (chest->trigger_time == 0 &&
            horizontal_distance(chest->position, game->hero.position) < 1.5) {
            chest->trigger_time = game->time;
            sparks(game, raised_by(chest->position, 0.7), "#ffd860");
            happen(game, "loot", chest->id, 0);
        }
        double open =
            chest->trigger_time > 0 ? smooth_ramp(game->time - chest->trigger_time, 0, 0.35) : 0;
        record_transform(game->recorder, chest->moving_part, (GameVector){0, 0.5, -0.35},
                         retake_rotation(0, -105 * open, 0));
    }
    for (ArenaProp *trap = game->traps; trap < game->traps + COUNT(game->traps); trap++) {
        if (trap->trigger_time == 0 &&
            horizontal_distance(trap->position, game->hero.position) < 1) {
            trap->trigger_time = game->time;
            happen(game, "trap", trap->id, 0.2);
            hurt_hero(game, trap->position);
        }
        double since = trap->trigger_time > 0 ? game->time - trap->trigger_time : 0;
        record_transform(
            game->recorder, trap->moving_part,
            (GameVector){0, 0.5 * (smooth_ramp(since, 0, 0.1) - smooth_ramp(since, 1.5, 2) - 1), 0},
            NO_ROTATION);
    }
}

static void step_camera(ArenaGame *game, ArenaInput pad) {
    RetakeRigInput input = {.seconds = TICK_SECONDS,
                            .subject = game->hero.position,
                            .target = raised_by(game->boss.position, 1.9),
                            .mouse = pad.mouse,
                            .stick = pad.look,
                            .stance = pad.aim      ? RETAKE_SHOULDER
                                      : pad.crouch ? RETAKE_CROUCH
                                                   : RETAKE_STAND,
                            .airborne = game->hero.position.y > 0,
                            .locked = pad.lock};
    RetakeView view = retake_rig_step(&game->rig, &game->camera, &input);
    double trauma = retake_trauma_at(game->trauma, game->shake.decay, game->time);
    view =
        retake_shake_apply(&game->shake, trauma, game->time, view); // a game would draw with this
    retake_record_rig(game->recorder, NULL, &game->rig, &game->camera, &input);
    retake_record_camera(game->recorder, NULL, view, RETAKE_SHAKEN);
    retake_record_focus(game->recorder, NULL, game->hero.id, pad.lock ? game->boss.id : 0);
}

static ArenaProp add_fixture(RetakeRecorder *recorder, RetakeEntity thing, RetakeEntity moving,
                             GameVector at) {
    moving.parent = retake_declare_entity(recorder, &thing);
    record_transform(recorder, moving.parent, at,
                     retake_rotation(yaw_of_direction(vector_scale(at, -1)), 0, 0));
    return (ArenaProp){moving.parent, retake_declare_entity(recorder, &moving), at};
}

static void set_up(ArenaGame *game) {
    RetakeRecorder *recorder = game->recorder;
    declare_art(recorder);
    retake_declare_camera(recorder, &(RetakeCamera){.rig = &game->rig});
    game->hero.id = retake_declare_entity(recorder, &(RetakeEntity){"hero", .model = "hero.glb"});
    game->boss.id = retake_declare_entity(
        recorder, &(RetakeEntity){"boss", .model = "golem.glb", .interest = {5, 14, 1}});
    retake_record_scale(recorder, game->boss.id, (GameVector){2.3, 2.3, 2.3});
    game->wave = retake_declare_entity(recorder, &(RetakeEntity){"shockwave", .model = "wave.glb"});
    game->bolt = retake_declare_entity(
        recorder, &(RetakeEntity){"bolt", .shape = RETAKE_SHAPE_SPHERE, .size = {0.4, 0.4, 0.4},
                                  .color = "#50d8ff", .glow = 5, .light = {"#50d8ff", 4, 7},
                                  .effect = {RETAKE_EFFECT_TRAIL, "#50d8ff", 0.2, 0.25}});
    const GameVector chests[] = {{-8, 0, -3}, {8.5, 0, 5}},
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

static void record_pad(RetakeRecorder *recorder, ArenaInput pad) {
    retake_record_input(recorder, "move_x", pad.move.x);
    retake_record_input(recorder, "move_y", pad.move.y);
    retake_record_input(recorder, "jump", pad.jump);
    retake_record_input(recorder, "dodge", pad.dodge);
    retake_record_input(recorder, "attack", pad.attack);
}

int main(int argc, char **argv) {
    ArenaGame game = {.hero = {.position = {0.5, 0, -13.5}},
                      .boss = {.position = {1, 0, 5}, .yaw = 180, .health = 7},
                      .debris = {flat_ground},
                      .rig = retake_rig_default(),
                      .camera = {.pitch = -8},
                      .shake = retake_shake_default(11)};
    game.rig.lock_offset = (GameVector){-1.3, 2.3, 0};
    RetakeRecording recording =
        afternoon_recording(argc > 1 ? argv[1] : "arena.take", &game.shake, "hero");
    game.recorder = retake_open(&recording);
    set_up(&game);
    for (int tick = 0; tick <= 22 * TICK_RATE; tick++) {
        game.time = tick / (double)TICK_RATE;
        retake_tick(game.recorder, game.time);
        ArenaInput pad = bot_play(&game);
        record_pad(game.recorder, pad);
        step_hero(&game, pad);
        step_boss(&game);
        step_missiles(&game);
        step_fixtures(&game);
        debris_step(&game.debris, game.recorder);
        for (int i = 0; i < 2; i++) {
            const Fighter *fighter = i ? &game.boss : &game.hero;
            record_transform(game.recorder, fighter->id, fighter->position,
                             retake_rotation(fighter->yaw, 0, 0));
            retake_record_animation(game.recorder, fighter->id, &fighter->animation);
        }
        step_camera(&game, pad);
    }
    return finish_recording(game.recorder);
}
