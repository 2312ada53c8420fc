// Infers what happened in a fight from the objects' paths, since most loggers write no events for
// it. Distances are in metres, and speeds in metres a second. A loss is the destruction of a
// crewed object. Trauma, from 0 to 1, drives the shake of an object's camera.
#include <string.h>

#include "import/acmi/flight.h"

static const double GRAVITY = 9.80665;

// How the launch and the hit of one category of projectile are found, and what they cause.
typedef struct {
    const char *launch_event;   // NULL if objects of the category are not launched
    double max_launch_distance; // from the shooter, when it is first seen
    double launch_trauma;       // for the shooter
    double max_hit_distance;    // from the target, when it ends; 0 if it never hits
    double hit_trauma;          // for the target
    double explosion_size;      // 0 if it has no warhead
} ProjectileRule;

static const ProjectileRule projectile_rules[CATEGORY_COUNT] = {
    [CATEGORY_MISSILE] = {.launch_event = "launch",
                          .max_launch_distance = 200,
                          .launch_trauma = 0.3,
                          .max_hit_distance = 50,
                          .hit_trauma = 0.9,
                          .explosion_size = 14},
    [CATEGORY_BOMB] = {.launch_event = "release",
                       .max_launch_distance = 100,
                       .launch_trauma = 0.15,
                       .max_hit_distance = 60,
                       .hit_trauma = 0.9,
                       .explosion_size = 22},
    [CATEGORY_SHELL] = {.launch_event = "guns",
                        .max_launch_distance = 300,
                        .launch_trauma = 0.04,
                        .max_hit_distance = 15,
                        .hit_trauma = 0.3},
    [CATEGORY_FLARE] = {.launch_event = "flare", .max_launch_distance = 100},
    [CATEGORY_PARACHUTE] = {.launch_event = "ejection",
                            .max_launch_distance = 400,
                            .launch_trauma = 0.5},
};

static const double MIN_EXPLOSION_SIZE = 2, RECORDED_EXPLOSION_SIZE = 18;
static const double LOSS_EXPLOSION_SIZE = 24, SHIP_LOSS_EXPLOSION_SIZE = 50;
static const double LOSS_TRAUMA = 1, LANDING_TRAUMA = 0.4;
static const double MIN_FLYING_SPEED = 25;
// The longest time from a hit or an ejection to the loss that it causes.
static const double MAX_FALL_SECONDS = 120;

// What has happened to one object.
typedef struct {
    // Each of these is -INFINITY until there is such a time.
    double last_launch_times[CATEGORY_COUNT];
    double last_hit_time;
    double last_warhead_hit_time;

    double recorded_loss_time; // of the file's own Destroyed event, or NAN
    bool has_left_area;
} CombatHistory;

typedef struct {
    AcmiFlight *flight;
    ARRAY(int) crewed_objects; // indices
    CombatHistory *histories;  // one for each object
} Combat;

static Vec3 final_velocity(const AcmiObject *object) {
    return object_velocity(object, object_row_count(object) - 1);
}

static Vec3 velocity_at(const AcmiObject *object, double time) {
    const double seconds = 0.1;
    Vec3 before, now;
    if (!object_position_at(object, time - seconds, &before) ||
        !object_position_at(object, time, &now))
        return (Vec3){0};
    return vec_scale(vec_sub(now, before), 1 / seconds);
}

// Adds the event with a copy of `name`, and no later than the end of the flight.
static void add_named_event(AcmiFlight *flight, const char *name, AcmiEvent event) {
    event.name = rt_copy_text(name);
    event.time = fmin(event.time, flight->end_time);
    PUSH(flight->events, event);
}

// A burst becomes one event, with the trauma of each of its rounds. `*previous_time` is the time of
// the round before, and is updated.
static void add_burst_event(AcmiFlight *flight, const char *name, AcmiEvent event,
                            double *previous_time) {
    static const double MAX_SECONDS_BETWEEN_ROUNDS = 1;
    event.is_trauma_only = fabs(event.time - *previous_time) < MAX_SECONDS_BETWEEN_ROUNDS;
    *previous_time = event.time;
    add_named_event(flight, name, event);
}

// ---- Launches and hits

// Where a possible shooter is when the projectile first appears. A parachute may first be seen some
// seconds after the aircraft was removed.
static bool position_at_launch(const AcmiObject *shooter, const AcmiObject *projectile,
                               Vec3 *position) {
    static const double MAX_EJECTION_SECONDS = 5;
    const double launch_time = object_row(projectile, 0)[PATH_TIME];
    const double delay = launch_time - shooter->removal_time;
    if (projectile->category != CATEGORY_PARACHUTE || !(delay > 0 && delay < MAX_EJECTION_SECONDS))
        return object_position_at(shooter, launch_time, position);
    *position = vec_add(path_row_position(object_last_row(shooter)),
                        vec_scale(final_velocity(shooter), delay));
    return true;
}

// The projectile's parent, or else the nearest crewed object within range, or else -1.
static int find_shooter(const Combat *combat, const AcmiObject *projectile) {
    const AcmiObject *objects = combat->flight->objects.items;
    if (projectile->parent >= 0 && category_is_crewed(objects[projectile->parent].category))
        return projectile->parent;
    const Vec3 launch_position = path_row_position(object_row(projectile, 0));
    int shooter = -1;
    double min_distance = projectile_rules[projectile->category].max_launch_distance;
    EACH (candidate, combat->crewed_objects) {
        Vec3 position;
        if (!position_at_launch(&objects[*candidate], projectile, &position))
            continue;
        const double distance = vec_distance(position, launch_position);
        if (distance < min_distance) {
            shooter = *candidate;
            min_distance = distance;
        }
    }
    return shooter;
}

typedef struct {
    int target; // an object's index, or -1 if none is near enough to be hit
    double time, distance;
    Vec3 position; // of the projectile
} ClosestApproach;

// The nearest that a projectile comes to any crewed object but its shooter, between its last sample
// and its removal.
static ClosestApproach closest_approach(const Combat *combat, const AcmiObject *projectile,
                                        int shooter) {
    static const double MIN_SECONDS = 0.05, MAX_SECONDS = 1;
    static const double SHIP_SIZE_RATIO = 3; // a ship is hit from this many times as far away
    const double from = object_last_row(projectile)[PATH_TIME];
    const double to = clamp(projectile->removal_time, from + MIN_SECONDS, from + MAX_SECONDS);
    const Vec3 start = path_row_position(object_last_row(projectile));
    Vec3 end = start;
    object_position_at(projectile, to, &end);
    ClosestApproach best = {.target = -1,
                            .time = from,
                            .distance = projectile_rules[projectile->category].max_hit_distance,
                            .position = start};
    EACH (candidate, combat->crewed_objects) {
        const AcmiObject *target = &combat->flight->objects.items[*candidate];
        Vec3 target_start;
        Vec3 target_end;
        if (*candidate == shooter || !object_position_at(target, from, &target_start) ||
            !object_position_at(target, to, &target_end))
            continue;
        const Vec3 offset = vec_sub(start, target_start);
        const Vec3 motion = vec_sub(vec_sub(end, target_end), offset); // relative to the target
        const double fraction =
            clamp(-vec_dot(offset, motion) / fmax(vec_dot(motion, motion), 1e-9), 0, 1);
        double distance = vec_length(vec_add(offset, vec_scale(motion, fraction)));
        if (target->category == CATEGORY_SHIP)
            distance /= SHIP_SIZE_RATIO;
        if (distance < best.distance)
            best = (ClosestApproach){.target = *candidate,
                                     .time = from + fraction * (to - from),
                                     .distance = distance,
                                     .position = vec_lerp(start, end, fraction)};
    }
    return best;
}

static void infer_impact(Combat *combat, const AcmiObject *projectile, int shooter) {
    AcmiFlight *flight = combat->flight;
    const ProjectileRule *rule = &projectile_rules[projectile->category];
    ClosestApproach approach = closest_approach(combat, projectile, shooter);
    const bool hits_target = approach.target >= 0;
    if (hits_target) {
        CombatHistory *history = &combat->histories[approach.target];
        approach.time = fmin(approach.time, flight->objects.items[approach.target].removal_time);
        const AcmiEvent hit = {
            .time = approach.time, .object = approach.target, .trauma = rule->hit_trauma};
        add_burst_event(flight, "hit", hit, &history->last_hit_time);
        if (rule->explosion_size > 0)
            history->last_warhead_hit_time = approach.time;
    }
    const bool hits_ground =
        projectile->category == CATEGORY_BOMB && projectile->removal_time < flight->end_time;
    if (hits_target || hits_ground)
        PUSH(flight->explosions,
             (AcmiExplosion){.time = approach.time,
                             .size = fmax(rule->explosion_size, MIN_EXPLOSION_SIZE),
                             .position = approach.position,
                             .velocity = hits_target
                                             ? velocity_at(&flight->objects.items[approach.target],
                                                           approach.time)
                                             : (Vec3){0}});
}

static void infer_launch_and_impact(Combat *combat, const AcmiObject *projectile) {
    AcmiFlight *flight = combat->flight;
    const ProjectileRule *rule = &projectile_rules[projectile->category];
    const int shooter = find_shooter(combat, projectile);
    if (shooter >= 0) {
        const double time =
            fmin(object_row(projectile, 0)[PATH_TIME], flight->objects.items[shooter].removal_time);
        const AcmiEvent launch = {.time = time, .object = shooter, .trauma = rule->launch_trauma};
        add_burst_event(flight, rule->launch_event, launch,
                        &combat->histories[shooter].last_launch_times[projectile->category]);
    }
    const bool has_ended = projectile->removal_time < INFINITY && !projectile->outlasts_run;
    if (rule->max_hit_distance > 0 && has_ended)
        infer_impact(combat, projectile, shooter);
}

// ---- Losses

// Whether the object is removed together with another, which is beside it and moves differently.
static bool ends_in_collision(const Combat *combat, const AcmiObject *object) {
    static const double MAX_SECONDS_APART = 0.2, MAX_DISTANCE = 30, MIN_RELATIVE_SPEED = 30;
    const Vec3 velocity = final_velocity(object);
    EACH (candidate, combat->crewed_objects) {
        const AcmiObject *other = &combat->flight->objects.items[*candidate];
        Vec3 position;
        Vec3 other_position;
        if (fabs(other->removal_time - object->removal_time) < MAX_SECONDS_APART &&
            object_position_at(object, object->removal_time, &position) &&
            object_position_at(other, object->removal_time, &other_position) &&
            vec_distance(position, other_position) < MAX_DISTANCE &&
            vec_distance(velocity, final_velocity(other)) > MIN_RELATIVE_SPEED)
            return true;
    }
    return false;
}

static bool ends_in_dive(const AcmiFlight *flight, const AcmiObject *object) {
    static const double MAX_HEIGHT = 300, MIN_SINK_RATE = 25;
    return object_last_row(object)[PATH_Y] < flight->ground_height + MAX_HEIGHT &&
           final_velocity(object).y < -MIN_SINK_RATE;
}

// The time of the latest hit or ejection, or -INFINITY.
static double last_damage_time(const CombatHistory *history) {
    return fmax(history->last_hit_time, history->last_launch_times[CATEGORY_PARACHUTE]);
}

// A removal alone may be a player who quits. A loss also needs a hit, an ejection, a collision or a
// dive into the ground.
static bool is_removal_a_loss(const Combat *combat, int index) {
    const AcmiFlight *flight = combat->flight;
    const AcmiObject *object = &flight->objects.items[index];
    const CombatHistory *history = &combat->histories[index];
    if (history->has_left_area || object->outlasts_run || object->removal_time >= flight->end_time)
        return false;
    return ends_in_dive(flight, object) ||
           object->removal_time - last_damage_time(history) < MAX_FALL_SECONDS ||
           ends_in_collision(combat, object);
}

static double fire_start_time(const CombatHistory *history, double loss_time) {
    if (loss_time - history->last_warhead_hit_time < MAX_FALL_SECONDS)
        return fmin(loss_time, history->last_warhead_hit_time);
    if (loss_time - last_damage_time(history) < MAX_FALL_SECONDS)
        return fmin(loss_time, last_damage_time(history));
    return loss_time;
}

static void infer_loss(Combat *combat, int index) {
    AcmiFlight *flight = combat->flight;
    const AcmiObject *object = &flight->objects.items[index];
    const CombatHistory *history = &combat->histories[index];
    AcmiExplosion explosion = {
        .time = history->recorded_loss_time,
        .size = object->category == CATEGORY_SHIP ? SHIP_LOSS_EXPLOSION_SIZE : LOSS_EXPLOSION_SIZE,
        .position = path_row_position(object_last_row(object)),
    };
    if (!isnan(history->recorded_loss_time)) {
        object_position_at(object, explosion.time, &explosion.position);
    } else if (is_removal_a_loss(combat, index)) {
        explosion.time = object->removal_time;
        const AcmiEvent loss = {.time = explosion.time, .object = index, .trauma = LOSS_TRAUMA};
        add_named_event(flight, "destroyed", loss);
    } else {
        return;
    }
    const bool is_in_air = object->category == CATEGORY_AIRCRAFT && !ends_in_dive(flight, object) &&
                           vec_length(final_velocity(object)) > MIN_FLYING_SPEED;
    if (is_in_air)
        explosion.velocity = velocity_at(object, explosion.time);
    if (is_in_air && object->removal_time < flight->end_time)
        PUSH(flight->wrecks, index);
    PUSH(flight->explosions, explosion);
    const double start_time = fire_start_time(history, explosion.time);
    if (start_time < fmin(object->removal_time, flight->end_time))
        PUSH(flight->fires, (AcmiFire){.object = index, .start_time = start_time});
}

// ---- G-loads

// The g-load, from the rows half a second or more to each side. It is 1 where it cannot be told.
static double load_factor_at(const AcmiObject *object, const double *row) {
    static const double MIN_SECONDS = 0.5, MAX_PLAUSIBLE_LOAD = 20;
    const double *first_row = object_row(object, 0);
    const double *last_row = object_last_row(object);
    const double *before = row;
    while (before > first_row && row[PATH_TIME] - before[PATH_TIME] < MIN_SECONDS)
        before -= PATH_WIDTH;
    const double *after = row;
    while (after < last_row && after[PATH_TIME] - row[PATH_TIME] < MIN_SECONDS)
        after += PATH_WIDTH;
    const double seconds_before = row[PATH_TIME] - before[PATH_TIME];
    const double seconds_after = after[PATH_TIME] - row[PATH_TIME];
    if (seconds_before < MIN_SECONDS || seconds_after < MIN_SECONDS)
        return 1;
    const Vec3 position = path_row_position(row);
    const Vec3 velocity_before =
        vec_scale(vec_sub(position, path_row_position(before)), 1 / seconds_before);
    const Vec3 velocity_after =
        vec_scale(vec_sub(path_row_position(after), position), 1 / seconds_after);
    const Vec3 acceleration_in_g = vec_scale(vec_sub(velocity_after, velocity_before),
                                             2 / (seconds_before + seconds_after) / GRAVITY);
    const double load = vec_length(vec_add(acceleration_in_g, (Vec3){0, 1, 0}));
    return load > MAX_PLAUSIBLE_LOAD ? 1 : load;
}

// Shakes an aircraft in hard turns. Trauma decays by 1 a second, so this keeps adding enough to
// hold it at a level that grows with the g-load.
static void add_load_trauma(AcmiFlight *flight, int index) {
    static const double MIN_LOAD = 3, FULL_LOAD = 9, FULL_TRAUMA = 0.6;
    static const double STEP_SECONDS = 0.1, MAX_SECONDS_PER_ROW = 5;
    const AcmiObject *object = &flight->objects.items[index];
    double level = 0;
    double level_time = -INFINITY;
    for (size_t i = 0; i + 1 < object_row_count(object); i++) {
        const double *row = object_row(object, i);
        const double strength = (load_factor_at(object, row) - MIN_LOAD) / (FULL_LOAD - MIN_LOAD);
        const double target_level = FULL_TRAUMA * fmin(strength, 1);
        if (!(target_level > 0))
            continue;
        const double start_time = fmax(row[PATH_TIME], level_time + STEP_SECONDS);
        const double seconds =
            fmin(object_row(object, i + 1)[PATH_TIME] - start_time, MAX_SECONDS_PER_ROW);
        for (int step = 0; step * STEP_SECONDS < seconds; step++) {
            const double time = start_time + step * STEP_SECONDS;
            level = fmax(level - (time - level_time), 0);
            level_time = time;
            if (target_level > level)
                PUSH(flight->events, (AcmiEvent){.time = time,
                                                 .object = index,
                                                 .trauma = target_level - level,
                                                 .is_trauma_only = true});
            level = fmax(level, target_level);
        }
    }
}

// ---- The whole fight

static void combat_init(Combat *combat, AcmiFlight *flight) {
    *combat = (Combat){.flight = flight,
                       .histories = rt_alloc(flight->objects.count, sizeof(CombatHistory))};
    for (size_t i = 0; i < flight->objects.count; i++) {
        CombatHistory *history = &combat->histories[i];
        *history = (CombatHistory){.last_hit_time = -INFINITY,
                                   .last_warhead_hit_time = -INFINITY,
                                   .recorded_loss_time = NAN};
        for (size_t category = 0; category < CATEGORY_COUNT; category++)
            history->last_launch_times[category] = -INFINITY;
        if (category_is_crewed(flight->objects.items[i].category))
            PUSH(combat->crewed_objects, (int)i);
    }
}

static void combat_free(Combat *combat) {
    free(combat->crewed_objects.items);
    free(combat->histories);
}

// Notes the file's own events in the histories, and gives those events their trauma.
static void apply_recorded_events(Combat *combat) {
    EACH (event, combat->flight->events) {
        if (event->object < 0)
            continue;
        CombatHistory *history = &combat->histories[event->object];
        if (strcmp(event->name, "left_area") == 0) {
            history->has_left_area = true;
        } else if (strcmp(event->name, "disabled") == 0) { // its later removal is then a loss
            history->last_hit_time = event->time;
        } else if (strcmp(event->name, "landed") == 0) {
            event->trauma = LANDING_TRAUMA;
        } else if (strcmp(event->name, "destroyed") == 0 && isnan(history->recorded_loss_time)) {
            history->recorded_loss_time = event->time;
            event->trauma = LOSS_TRAUMA;
        }
    }
}

void flight_infer_combat(AcmiFlight *flight) {
    Combat combat;
    combat_init(&combat, flight);
    apply_recorded_events(&combat);
    EACH (object, flight->objects) {
        if (projectile_rules[object->category].launch_event)
            infer_launch_and_impact(&combat, object);
        if (object->category == CATEGORY_EXPLOSION) {
            const double *row = object_row(object, 0);
            PUSH(flight->explosions, (AcmiExplosion){.time = row[PATH_TIME],
                                                     .size = RECORDED_EXPLOSION_SIZE,
                                                     .position = path_row_position(row)});
        }
    }
    EACH (index, combat.crewed_objects) {
        infer_loss(&combat, *index);
        if (flight->objects.items[*index].category == CATEGORY_AIRCRAFT)
            add_load_trauma(flight, *index);
    }
    combat_free(&combat);
}
