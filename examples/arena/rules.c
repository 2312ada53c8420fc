// The rules of the duel. They show how to record poses, animation clips, events and trauma. Trauma,
// from 0 to 1, is what makes the camera shake.
#include "../common/characters.h"
#include "../common/sounds.h"
#include "arena.h"

// Lengths are in metres, and speeds in metres a second.
static const double GRAVITY = 20;
static const double RUN_SPEED = 5.5, CROUCH_SPEED = 2.2, ROLL_SPEED = 9, JUMP_SPEED = 7.5;
static const double STICK_DEAD_ZONE = 0.15;
static const double WEAPON_HEIGHT = 1.3, SLASH_RANGE = 2.8;
static const double BOSS_SPEED = 2.2, BOSS_RADIUS = 1.1, SLAM_RANGE = 6.5;
static const double SHOCKWAVE_SPEED = 9, SHOCKWAVE_MAX_RADIUS = 9, FLAME_MAX_RADIUS = 6.5;
static const double BOLT_SPEED = 26, BOLT_MAX_DISTANCE = 30;
static const double CHEST_TRIGGER_RADIUS = 1.5, TRAP_TRIGGER_RADIUS = 1;

// Ticks since an action began.
enum {
    SLASH_IMPACT_TICK = 15,
    HERO_ACTION_TICKS = 34,
    BOSS_REST_TICKS = 60,
    SLAM_TICKS = 90,
    FALL_IMPACT_TICK = 62,
};

static const char *const action_clips[] = {
    [ACTION_SLASH] = "slash", [ACTION_ROLL] = "roll", [ACTION_STAGGER] = "hurt",
    [ACTION_SLAM] = "slam",   [ACTION_FALL] = "fall",
};

// The game and the recorder get the same trauma at the same time, so that their shakes agree.
static void emit_event(ArenaGame *game, const char *name, RetakeId entity, double trauma) {
    retake_record_event(game->recorder, name, entity, 0, NULL);
    if (trauma > 0) {
        game->trauma = retake_trauma_add(game->trauma, game->shake.decay, game->time, trauma);
        retake_record_trauma(game->recorder, NULL, trauma);
    }
}

static void spawn_sparks(ArenaGame *game, GameVector position, const char *color) {
    const DebrisBurst sparks = {
        .entity = {.name = "sparks",
                   .effect = {.kind = RETAKE_EFFECT_SPARKS,
                              .color = color,
                              .size = 0.45,
                              .seconds = 0.4}},
        .count = 5,
        .position = position,
        .velocity = {0, 2, 0},
        .velocity_spread = 4,
        .lifetime_seconds = 0.3,
    };
    debris_spawn(&game->debris, game->recorder, &sparks);
}

static void start_action(Fighter *fighter, FighterAction action) {
    fighter->action = action;
    fighter->action_ticks = 0;
}

// An action has its own clip, which plays once. With no action, `looping_clip` plays.
static void animate(Fighter *fighter, const char *looping_clip) {
    const bool plays_once = fighter->action != ACTION_NONE;
    const char *clip = plays_once ? action_clips[fighter->action] : looping_clip;
    const double speed = 1;
    advance_animation(&fighter->animation, clip, plays_once, speed);
}

static void hurt_boss(ArenaGame *game, GameVector hit_point, double damage) {
    game->boss.health -= damage;
    spawn_sparks(game, hit_point, "#ffd860");
    emit_event(game, "hit", game->boss.id, 0.25 + 0.2 * damage);
    play_sound(game->recorder, "clang.wav", game->boss.id, 0.8, 1.1 - 0.12 * damage);
    if (game->boss.health <= 0) {
        start_action(&game->boss, ACTION_FALL);
        emit_event(game, "kill", game->boss.id, 0.4);
        play_sound(game->recorder, "splinter.wav", game->boss.id, 0.7, 0.6);
    }
}

// Knocks the hero away from `source`, unless the hero is jumping, rolling or staggering already.
static void hurt_hero(ArenaGame *game, GameVector source) {
    Fighter *hero = &game->hero;
    if (hero->position.y > 0.3 || hero->action == ACTION_ROLL || hero->action == ACTION_STAGGER)
        return;
    start_action(hero, ACTION_STAGGER);
    hero->velocity = raised_by(vector_scale(horizontal_direction(source, hero->position), 8), 4);
    spawn_sparks(game, raised_by(hero->position, 1), "#ff6048");
    emit_event(game, "hit", hero->id, 0.75);
    play_sound(game->recorder, "thud.wav", hero->id, 0.9, 1);
}

// ---- The hero

static void fire_bolt(ArenaGame *game) {
    const Fighter *hero = &game->hero;
    const GameVector forward = direction_of_yaw(hero->yaw);
    game->shot_count++;
    game->bolt.position = vector_add(raised_by(hero->position, WEAPON_HEIGHT), forward);
    game->bolt.velocity = raised_by(vector_scale(forward, BOLT_SPEED), 2.5);
    game->bolt.is_flying = true;
    emit_event(game, "shot", hero->id, 0.2);
    play_sound(game->recorder, "zap.wav", hero->id, 0.4, 1);
}

static void handle_buttons(ArenaGame *game, const ArenaInput *input, GameVector move_direction) {
    Fighter *hero = &game->hero;
    if (input->jump) {
        hero->velocity.y = JUMP_SPEED;
        emit_event(game, "jump", hero->id, 0);
        play_sound(game->recorder, "whoosh.wav", hero->id, 0.3, 1.2);
    } else if (input->dodge) {
        start_action(hero, ACTION_ROLL);
        hero->velocity = vector_scale(vector_normalize(move_direction), ROLL_SPEED);
        emit_event(game, "dodge", hero->id, 0);
        play_sound(game->recorder, "whoosh.wav", hero->id, 0.4, 0.8);
    } else if (input->attack && input->aim) {
        fire_bolt(game);
    } else if (input->attack) {
        start_action(hero, ACTION_SLASH);
        play_sound(game->recorder, "whoosh.wav", hero->id, 0.45, 1.5);
    }
}

static void move_hero(ArenaGame *game, const ArenaInput *input, GameVector move_direction) {
    Fighter *hero = &game->hero;
    double top_speed = input->crouch ? CROUCH_SPEED : RUN_SPEED;
    if (hero->action != ACTION_NONE)
        top_speed = 0;
    const GameVector goal_velocity = vector_scale(move_direction, top_speed);
    const bool keeps_momentum = hero->action == ACTION_ROLL || hero->position.y > 0;
    const double half_life = keeps_momentum ? 0.6 : 0.06;
    hero->velocity.x = damp(hero->velocity.x, goal_velocity.x, half_life);
    hero->velocity.z = damp(hero->velocity.z, goal_velocity.z, half_life);
    hero->velocity.y -= GRAVITY * TICK_SECONDS;
    hero->position = vector_add_scaled(hero->position, hero->velocity, TICK_SECONDS);
    if (hero->position.y <= 0) {
        if (hero->velocity.y < -6) {
            emit_event(game, "landing", hero->id, 0.25);
            play_sound(game->recorder, "thud.wav", hero->id, 0.4, 1.2);
        }
        hero->position.y = 0;
        hero->velocity.y = 0;
    }
}

static bool is_moving(const Fighter *fighter) {
    return horizontal_length(fighter->velocity) > 1;
}

static double hero_goal_yaw(const ArenaGame *game, const ArenaInput *input) {
    const Fighter *hero = &game->hero;
    if (input->aim)
        return game->camera.yaw;
    if (hero->action == ACTION_SLASH)
        return yaw_towards(hero->position, game->boss.position);
    if (is_moving(hero) && hero->action != ACTION_STAGGER)
        return yaw_of_direction(hero->velocity);
    return hero->yaw;
}

static void step_hero_action(ArenaGame *game) {
    Fighter *hero = &game->hero;
    const Fighter *boss = &game->boss;
    const bool is_striking =
        hero->action == ACTION_SLASH && hero->action_ticks == SLASH_IMPACT_TICK;
    if (is_striking && boss->health > 0 &&
        horizontal_distance(hero->position, boss->position) < SLASH_RANGE) {
        const GameVector sword_tip = vector_add_scaled(raised_by(hero->position, WEAPON_HEIGHT),
                                                       direction_of_yaw(hero->yaw), 1.3);
        hurt_boss(game, sword_tip, 1);
    }
    hero->action_ticks++;
    if (hero->action_ticks > HERO_ACTION_TICKS)
        start_action(hero, ACTION_NONE);
}

static const char *hero_looping_clip(const ArenaGame *game, const ArenaInput *input) {
    if (game->hero.position.y > 0)
        return "jump";
    if (input->aim)
        return "aim";
    if (input->crouch)
        return "crouch";
    if (is_moving(&game->hero))
        return "run";
    return game->boss.health <= 0 ? "cheer" : "idle";
}

static void step_hero(ArenaGame *game, const ArenaInput *input) {
    Fighter *hero = &game->hero;
    // The stick's directions are the camera's.
    const RetakeQuat camera_rotation = retake_rig_view(&game->rig, &game->camera).rotation;
    const GameVector move_direction = retake_camera_relative(
        camera_rotation, retake_dead_zone(input->move_stick, STICK_DEAD_ZONE));
    if (hero->action == ACTION_NONE && hero->position.y == 0)
        handle_buttons(game, input, move_direction);
    move_hero(game, input, move_direction);
    hero->yaw = damp_yaw(hero->yaw, hero_goal_yaw(game, input), 0.04);
    if (hero->action != ACTION_NONE)
        step_hero_action(game);
    animate(hero, hero_looping_clip(game, input));
}

// ---- The boss

static void chase_hero(ArenaGame *game) {
    Fighter *boss = &game->boss;
    boss->yaw = damp_yaw(boss->yaw, yaw_towards(boss->position, game->hero.position), 0.15);
    const double distance = horizontal_distance(boss->position, game->hero.position);
    const double speed = BOSS_SPEED * smooth_ramp(distance, 2.2, 3);
    boss->position =
        vector_add_scaled(boss->position, direction_of_yaw(boss->yaw), speed * TICK_SECONDS);
    if (distance < SLAM_RANGE && boss->action_ticks > BOSS_REST_TICKS)
        start_action(boss, ACTION_SLAM);
}

static void slam_ground(ArenaGame *game) {
    const Fighter *boss = &game->boss;
    game->slam_count++;
    game->shockwave.centre = vector_add_scaled(boss->position, direction_of_yaw(boss->yaw), 1.8);
    game->shockwave.radius = 0.8;
    const DebrisBurst rubble = {
        .entity = {.name = "rubble",
                   .model = "rubble.glb",
                   .effect = {.kind = RETAKE_EFFECT_SMOKE,
                              .color = "#d8b488",
                              .size = 0.22,
                              .seconds = 0.6}},
        .count = 9,
        .position = raised_by(game->shockwave.centre, 0.2),
        .velocity = {0, 6, 0},
        .velocity_spread = 3.5,
        .lifetime_seconds = 1.3,
    };
    debris_spawn(&game->debris, game->recorder, &rubble);
    emit_event(game, "slam", boss->id, 0.6);
    play_sound(game->recorder, "slam.wav", boss->id, 0.9, 1);
}

// The boss stands still until the hero's first shot.
static void step_boss(ArenaGame *game) {
    Fighter *boss = &game->boss;
    const bool is_chasing = boss->action == ACTION_NONE && game->shot_count > 0;
    boss->action_ticks++;
    if (is_chasing)
        chase_hero(game);
    else if (boss->action == ACTION_SLAM && boss->action_ticks == SLAM_IMPACT_TICK)
        slam_ground(game);
    else if (boss->action == ACTION_SLAM && boss->action_ticks == SLAM_TICKS)
        start_action(boss, ACTION_NONE);
    if (boss->action == ACTION_FALL && boss->action_ticks == FALL_IMPACT_TICK) {
        emit_event(game, "landing", boss->id, 0.9);
        play_sound(game->recorder, "slam.wav", boss->id, 1, 0.75);
    }
    // The clip "crouch" is a slow, bent walk.
    animate(boss, is_chasing ? "crouch" : "idle");
}

// ---- Projectiles and props

// A flame goes along its -Z, so each is pitched to rise, and to lean back from its way.
static void step_flames(RetakeRecorder *recorder, const Shockwave *shockwave) {
    for (int i = 0; i < SHOCKWAVE_FLAME_COUNT; i++) {
        const double yaw = 360.0 * i / SHOCKWAVE_FLAME_COUNT;
        const GameVector position =
            vector_add_scaled(shockwave->centre, direction_of_yaw(yaw), shockwave->radius);
        if (shockwave->radius < FLAME_MAX_RADIUS)
            record_transform(recorder, shockwave->flames[i], raised_by(position, 0.15),
                             retake_rotation(yaw, 42, 0));
        else
            retake_record_gone(recorder, shockwave->flames[i]);
    }
}

static void step_shockwave(ArenaGame *game) {
    Shockwave *shockwave = &game->shockwave;
    shockwave->radius += SHOCKWAVE_SPEED * TICK_SECONDS;
    const double radius = shockwave->radius;
    const double strength = round_to_float(1 - smooth_ramp(radius, 5, SHOCKWAVE_MAX_RADIUS));
    record_transform(game->recorder, shockwave->id, shockwave->centre, NO_ROTATION);
    retake_record_scale(game->recorder, shockwave->id, vec3(radius, 1, radius));
    retake_record_opacity(game->recorder, shockwave->id, strength);
    step_flames(game->recorder, shockwave);
    if (fabs(horizontal_distance(shockwave->centre, game->hero.position) - radius) < 0.3)
        hurt_hero(game, shockwave->centre);
    if (radius > SHOCKWAVE_MAX_RADIUS) {
        shockwave->radius = 0;
        retake_record_gone(game->recorder, shockwave->id); // its next pose brings it back
    }
}

static void step_bolt(ArenaGame *game) {
    Bolt *bolt = &game->bolt;
    bolt->position = vector_add_scaled(bolt->position, bolt->velocity, TICK_SECONDS);
    record_transform(game->recorder, bolt->id, bolt->position, NO_ROTATION);
    const bool hits_boss = horizontal_distance(bolt->position, game->boss.position) < BOSS_RADIUS;
    if (hits_boss)
        hurt_boss(game, bolt->position, 0.5);
    if (hits_boss || vector_length(bolt->position) > BOLT_MAX_DISTANCE) {
        bolt->is_flying = false;
        retake_record_gone(game->recorder, bolt->id);
    }
}

// Returns whether the hero triggers the prop on this tick. That happens only once.
static bool try_trigger(const ArenaGame *game, ArenaProp *prop, double radius) {
    if (prop->trigger_time > 0 ||
        horizontal_distance(prop->position, game->hero.position) >= radius)
        return false;
    prop->trigger_time = game->time;
    return true;
}

static double seconds_since_trigger(const ArenaGame *game, const ArenaProp *prop) {
    return prop->trigger_time > 0 ? game->time - prop->trigger_time : 0;
}

// A moving part has a parent, so its pose is relative to the prop.
static void step_chest(ArenaGame *game, ArenaProp *chest) {
    if (try_trigger(game, chest, CHEST_TRIGGER_RADIUS)) {
        spawn_sparks(game, raised_by(chest->position, 0.7), "#ffd860");
        emit_event(game, "loot", chest->id, 0);
        play_sound(game->recorder, "chime.wav", chest->id, 0.4, 1);
    }
    const GameVector hinge = {0, 0.5, -0.35};
    const double lid_pitch = -105 * smooth_ramp(seconds_since_trigger(game, chest), 0, 0.35);
    record_transform(game->recorder, chest->moving_part, hinge, retake_rotation(0, lid_pitch, 0));
}

static void step_trap(ArenaGame *game, ArenaProp *trap) {
    if (try_trigger(game, trap, TRAP_TRIGGER_RADIUS)) {
        emit_event(game, "trap", trap->id, 0.2);
        play_sound(game->recorder, "clang.wav", trap->id, 0.4, 1.6);
        hurt_hero(game, trap->position);
    }
    const double seconds = seconds_since_trigger(game, trap);
    const double extension = smooth_ramp(seconds, 0, 0.1) - smooth_ramp(seconds, 1.5, 2);
    record_transform(game->recorder, trap->moving_part, vec3(0, 0.5 * (extension - 1), 0),
                     NO_ROTATION);
}

static void record_fighter(RetakeRecorder *recorder, const Fighter *fighter) {
    record_transform(recorder, fighter->id, fighter->position, rotation_of_yaw(fighter->yaw));
    retake_record_animation(recorder, fighter->id, &fighter->animation);
}

void step_world(ArenaGame *game, const ArenaInput *input) {
    step_hero(game, input);
    step_boss(game);
    if (game->shockwave.radius > 0)
        step_shockwave(game);
    if (game->bolt.is_flying)
        step_bolt(game);
    for (int i = 0; i < CHEST_COUNT; i++)
        step_chest(game, &game->chests[i]);
    for (int i = 0; i < TRAP_COUNT; i++)
        step_trap(game, &game->traps[i]);
    debris_step(&game->debris, game->recorder);
    record_fighter(game->recorder, &game->hero);
    record_fighter(game->recorder, &game->boss);
}
