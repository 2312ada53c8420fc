// Two cars, their bots, and everything that the rally records. It shows parents, spin, effects,
// loops of sound, transparency, and a game's own camera that is built from the feel kit.
#include "../common/landscape.h"
#include "../common/sounds.h"
#include "rally.h"

enum { GAME_SECONDS = 18 };
enum { BOT_SEED = 3, SHAKE_SEED = 23, WRECKAGE_SEED = 60 };
enum { WHEEL_COUNT = 4, DUST_EMITTER_COUNT = 2, CRATE_COUNT = 9, MIDDLE_CRATE = 5 };

// Lengths are in metres, times in seconds, and angles in degrees.
static const double GRAVITY = 15;
static const double ACCELERATION = 11;
static const double HALF_TRACK_WIDTH = 1.02; // from the middle of a car to a wheel
static const double MAX_STEERING_DEGREES = 24;
static const double DEGREES_PER_RADIAN = 57.29577951308232;

// How a bot drives.
typedef struct {
    double lane; // to the left of the middle of the road
    double top_speed;
} Driver;

typedef struct {
    RetakeId id;
    RetakeId wheels[WHEEL_COUNT]; // the front pair and then the rear, each left and then right
    RetakeId wing;
    RetakeId dust_emitters[DUST_EMITTER_COUNT];
    Driver driver;
    GameVector position, velocity;
    double yaw, pitch, roll;
    double yaw_rate;    // in degrees a second
    double steering;    // from -1 to 1; more is to the left
    double wheel_angle; // about the axle
    bool is_airborne, has_crashed, is_raising_dust;
} Car;

typedef struct {
    RetakeRecorder *recorder;
    double time;
    Car player, rival;
    RetakeId crates[CRATE_COUNT];
    Debris debris;

    RetakeShake shake;
    RetakeTrauma trauma;
    RetakeFollowState follow;
    double camera_yaw, fov_degrees;
} RallyGame;

// Each control is from -1 to 1. Positive steering turns left, and a negative throttle brakes.
typedef struct {
    double steering, throttle;
} Controls;

// ---- Driving

static double to_stick_axis(double value) {
    return floor(clamp_between(value, -1, 1) * STICK_STEPS) / STICK_STEPS;
}

// The bot aims at the road ahead, and never looks out for the barrier.
static Controls bot_drive(const Car *car, double time) {
    const Driver *driver = &car->driver;
    const double goal_z = car->position.z + 16;
    const double lane = driver->lane + 0.6 * retake_noise(BOT_SEED, 0.4 * time + driver->lane);
    const GameVector goal = {road_x(goal_z) + lane, 0, goal_z};
    const double error_degrees = retake_wrap(yaw_towards(car->position, goal) - car->yaw);
    const double goal_speed = car->position.z > FINISH_Z ? 0 : driver->top_speed;
    return (Controls){
        .steering = to_stick_axis(error_degrees / 18),
        .throttle = to_stick_axis((goal_speed - vector_length(car->velocity)) / 3),
    };
}

// `trauma`, from 0 to 1, is how hard the event shakes the camera. Only the player's car does that.
static void emit_event(RallyGame *game, const Car *car, const char *name, double trauma) {
    retake_record_event(game->recorder, name, car->id, 0, NULL);
    if (car == &game->player && trauma > 0) {
        game->trauma = retake_trauma_add(game->trauma, game->shake.decay, game->time, trauma);
        retake_record_trauma(game->recorder, NULL, trauma);
    }
}

// How steeply the ground rises along a unit direction, from 1 m behind a position to 1 m ahead.
static double slope_degrees(GameVector position, GameVector direction) {
    const GameVector ahead = vector_add(position, direction);
    const GameVector behind = vector_add_scaled(position, direction, -1);
    return retake_atan2(ground_height(ahead.x, ahead.z) - ground_height(behind.x, behind.z), 2);
}

// The tyres have little grip: the car turns first, and its path catches up.
static void drive_on_ground(Car *car, double throttle) {
    const GameVector forward = direction_of_yaw(car->yaw);
    const GameVector left = direction_of_yaw(car->yaw + 90);
    double forward_speed = vector_dot(car->velocity, forward);
    car->yaw_rate = damp(car->yaw_rate, 2.6 * forward_speed * car->steering, 0.08);
    forward_speed = fmax(forward_speed + ACCELERATION * throttle * TICK_SECONDS, 0);
    const double slide_speed = damp(vector_dot(car->velocity, left), 0, 0.13);
    const GameVector ground_velocity =
        vector_add(vector_scale(forward, forward_speed), vector_scale(left, slide_speed));
    car->velocity = raised_by(ground_velocity, car->velocity.y);
    car->pitch = damp(car->pitch, -slope_degrees(car->position, forward) - 1.5 * throttle, 0.03);
    car->roll = damp(car->roll, slope_degrees(car->position, left) - 0.7 * slide_speed, 0.05);
}

// In the air, the car's nose partly follows its flight.
static void fly(Car *car) {
    const double climb_degrees = retake_atan2(car->velocity.y, horizontal_length(car->velocity));
    car->pitch = damp(car->pitch, -0.6 * climb_degrees, 0.2);
}

static void land(RallyGame *game, Car *car) {
    emit_event(game, car, "landing", clamp_between(-car->velocity.y / 11, 0.2, 0.8));
    play_sound(game->recorder, "thud.wav", car->id, 0.9, 0.8);
    const DebrisBurst clods = {
        .entity = {.name = "clod", .model = "clod.glb"},
        .count = 8,
        .position = car->position,
        .velocity = raised_by(vector_scale(horizontal_part(car->velocity), 0.7), 3.5),
        .velocity_spread = 3,
        .lifetime_seconds = 0.7,
    };
    debris_spawn(&game->debris, game->recorder, &clods);
    car->velocity.y = 0;
    car->is_airborne = false;
}

static void move_car(RallyGame *game, Car *car, Controls controls) {
    car->steering = damp(car->steering, controls.steering, 0.05);
    if (car->is_airborne)
        fly(car);
    else
        drive_on_ground(car, controls.throttle);
    car->yaw += car->yaw_rate * TICK_SECONDS;
    car->velocity.y -= GRAVITY * TICK_SECONDS;
    const double previous_y = car->position.y;
    car->position = vector_add_scaled(car->position, car->velocity, TICK_SECONDS);

    const double ground_y = ground_height(car->position.x, car->position.z);
    if (!car->is_airborne && car->position.y > ground_y + 0.15) {
        car->is_airborne = true;
        car->yaw_rate *= 0.2;
        emit_event(game, car, "jump", 0);
    } else if (car->position.y <= ground_y) {
        if (car->is_airborne)
            land(game, car);
        else // it climbs with the ground, so that a ramp launches it
            car->velocity.y = (ground_y - previous_y) / TICK_SECONDS;
        car->position.y = ground_y;
    }
}

// ---- The barrier

// The crates are stacked in rows of four, three and two.
static GameVector crate_position(int index) {
    int row = 0;
    int column = index;
    for (int row_length = 4; column >= row_length; row_length--) {
        column -= row_length;
        row++;
    }
    const double x = road_x(BARRIER_Z) + 0.6 + 1.05 * (column + row / 2.0);
    return vec3(x, ground_height(x, BARRIER_Z) + 0.5 + row, BARRIER_Z);
}

static bool touches_barrier(const Car *car) {
    const GameVector nose = vector_add_scaled(car->position, direction_of_yaw(car->yaw), 1.6);
    return horizontal_distance(nose, crate_position(MIDDLE_CRATE)) <= 1.9;
}

// Every third crate flies off whole, and the others break into planks.
static void smash_crate(RallyGame *game, const Car *car, int index) {
    const bool breaks = index % 3 != 0;
    const double speed_fraction = random_between(WRECKAGE_SEED, index, 0.5, 0.9);
    const DebrisBurst wreckage = {
        .entity = {.name = "wreckage", .model = breaks ? "plank.glb" : "crate.glb"},
        .count = breaks ? 3 : 1,
        .position = crate_position(index),
        .velocity = raised_by(vector_scale(horizontal_part(car->velocity), speed_fraction), 6),
        .velocity_spread = 4.5,
        .lifetime_seconds = 2.6,
    };
    retake_record_gone(game->recorder, game->crates[index]);
    debris_spawn(&game->debris, game->recorder, &wreckage);
}

static void crash(RallyGame *game, Car *car) {
    car->has_crashed = true;
    for (int i = 0; i < CRATE_COUNT; i++)
        smash_crate(game, car, i);
    // An entity's parent never changes, so the wing that comes off is a new entity.
    const DebrisBurst lost_wing = {
        .entity = {.name = "lost wing", .model = "wing.glb"},
        .count = 1,
        .position = raised_by(car->position, 1.5),
        .velocity = raised_by(vector_scale(car->velocity, 0.6), 7),
        .velocity_spread = 1,
        .lifetime_seconds = 3,
    };
    retake_record_gone(game->recorder, car->wing);
    debris_spawn(&game->debris, game->recorder, &lost_wing);
    car->velocity = vector_scale(car->velocity, 0.7);
    car->yaw_rate = 140;
    emit_event(game, car, "crash", 1);
    play_sound(game->recorder, "splinter.wav", car->id, 1, 1);
}

// ---- Recording

// The X, in a car's own space, of a wheel or a dust emitter.
static double side_x(int index) {
    return index % 2 ? -HALF_TRACK_WIDTH : HALF_TRACK_WIDTH;
}

// The car is each wheel's parent, so these poses are relative to the car.
static void step_wheels(RetakeRecorder *recorder, Car *car) {
    const double forward_speed = vector_dot(car->velocity, direction_of_yaw(car->yaw));
    const double degrees_per_second =
        round_to_float(forward_speed / WHEEL_RADIUS * DEGREES_PER_RADIAN);
    car->wheel_angle = retake_wrap(car->wheel_angle + degrees_per_second * TICK_SECONDS);
    for (int i = 0; i < WHEEL_COUNT; i++) {
        const bool is_front = i < 2;
        const GameVector position = {side_x(i), WHEEL_RADIUS,
                                     is_front ? FRONT_AXLE_Z : REAR_AXLE_Z};
        const double yaw = is_front ? MAX_STEERING_DEGREES * car->steering : 0;
        record_transform(recorder, car->wheels[i], position,
                         retake_rotation(yaw, car->wheel_angle, 0));
        // Two rotations cannot say how many turns lie between them, but the spin does.
        retake_record_spin(recorder, car->wheels[i], vec3(degrees_per_second, 0, 0));
    }
}

// An entity gives off its effect while it exists, so the emitters come and go.
static void step_dust(RetakeRecorder *recorder, Car *car) {
    const bool raises_dust = !car->is_airborne && vector_length(car->velocity) > 8;
    if (raises_dust == car->is_raising_dust)
        return;
    car->is_raising_dust = raises_dust;
    for (int i = 0; i < DUST_EMITTER_COUNT; i++) {
        if (raises_dust)
            record_transform(recorder, car->dust_emitters[i], vec3(side_x(i), 0.15, -1.8),
                             NO_ROTATION);
        else
            retake_record_gone(recorder, car->dust_emitters[i]);
    }
}

// Rounded, so that a loop changes less often and takes less room.
static double to_hundredths(double value) {
    return floor(100 * value) / 100;
}

// The engine climbs through its gears, and races in the air. Each loop needs a name of its own.
static void step_loops(RetakeRecorder *recorder, const Car *car, double throttle) {
    const double speed = horizontal_length(car->velocity);
    const double gears = speed / 10;
    const double pitch =
        0.7 + 0.012 * speed + 0.6 * (gears - floor(gears)) + 0.3 * car->is_airborne;
    char name[32];
    snprintf(name, sizeof name, "engine %u", (unsigned)car->id);
    const RetakeSound engine = {.file = "engine.wav", .entity = car->id, .distance = 6};
    retake_record_loop(recorder, name, &engine, to_hundredths(0.24 + 0.08 * throttle),
                       to_hundredths(pitch));
    snprintf(name, sizeof name, "tyres %u", (unsigned)car->id);
    const RetakeSound tyres = {.file = "gravel.wav", .entity = car->id};
    if (car->is_airborne)
        retake_stop_loop(recorder, name);
    else
        retake_record_loop(recorder, name, &tyres, to_hundredths(speed / 140), 1);
}

static void step_car(RallyGame *game, Car *car, Controls controls) {
    move_car(game, car, controls);
    if (!car->has_crashed && touches_barrier(car))
        crash(game, car);
    record_transform(game->recorder, car->id, car->position,
                     retake_rotation(car->yaw, car->pitch, car->roll));
    step_wheels(game->recorder, car);
    step_dust(game->recorder, car);
    step_loops(game->recorder, car, controls.throttle);
}

// A chase camera that swings behind the car's path, and whose lens widens with speed.
static void step_camera(RallyGame *game) {
    const Car *car = &game->player;
    const double speed = vector_length(car->velocity);
    const RetakeFollow follow = {
        .half_life = 0.02, .up_half_life = 0.12, .down_half_life = 0.05, .jump_height = 1.2};
    game->follow =
        retake_follow_step(&follow, game->follow, car->position, car->is_airborne, TICK_SECONDS);
    if (speed > 2)
        game->camera_yaw = damp_yaw(game->camera_yaw, yaw_of_direction(car->velocity), 0.15);
    game->fov_degrees = damp(game->fov_degrees, 44 + 0.45 * speed, 0.3);

    const RetakeOrbit orbit = {.yaw = game->camera_yaw, .elevation = 9, .distance = 6.2};
    const RetakeView view =
        retake_orbit_view(orbit, raised_by(game->follow.position, 1.5), game->fov_degrees);
    const double trauma = retake_trauma_at(game->trauma, game->shake.decay, game->time);
    const RetakeView shaken_view = retake_shake_apply(&game->shake, trauma, game->time, view);
    retake_record_camera(game->recorder, NULL, view, 0);
    retake_record_camera(game->recorder, NULL, shaken_view, RETAKE_SHAKEN);
}

// Declares a car and its parts. It starts in its lane, already moving.
static Car spawn_car(RetakeRecorder *recorder, const RetakeEntity *body, Driver driver, double z) {
    const double x = road_x(z) + driver.lane;
    const double yaw = yaw_of_direction(vec3(road_x(z + 1) - road_x(z), 0, 1));
    Car car = {
        .id = retake_declare_entity(recorder, body),
        .driver = driver,
        .position = {x, ground_height(x, z), z},
        .velocity = vector_scale(direction_of_yaw(yaw), 14),
        .yaw = yaw,
    };
    const RetakeEntity wheel = {.name = "wheel", .model = "wheel.glb", .parent = car.id};
    for (int i = 0; i < WHEEL_COUNT; i++)
        car.wheels[i] = retake_declare_entity(recorder, &wheel);
    const RetakeEntity wing = {.name = "wing", .model = "wing.glb", .parent = car.id};
    car.wing = retake_declare_entity(recorder, &wing);
    const RetakeEntity dust_emitter = {
        .name = "dust",
        .parent = car.id,
        .effect = {.kind = RETAKE_EFFECT_SMOKE, .color = "#e8c8a0", .size = 0.45, .seconds = 0.5},
    };
    for (int i = 0; i < DUST_EMITTER_COUNT; i++)
        car.dust_emitters[i] = retake_declare_entity(recorder, &dust_emitter);
    // The wing never moves on the car, so one pose is enough.
    record_transform(recorder, car.wing, vec3(0, 1.42, -1.75), NO_ROTATION);
    return car;
}

static void spawn_entities(RallyGame *game) {
    RetakeRecorder *recorder = game->recorder;
    const RetakeEntity player = {.name = "car", .model = "car.glb"};
    game->player = spawn_car(recorder, &player, (Driver){.lane = 2, .top_speed = 28}, 0);
    const RetakeEntity rival = {
        .name = "rival",
        .model = "rival.glb",
        .interest = {.inner = 6, .outer = 25, .importance = 0.7},
    };
    game->rival = spawn_car(recorder, &rival, (Driver){.lane = -2.6, .top_speed = 26}, 12);
    const RetakeEntity crate = {.name = "crate", .model = "crate.glb"};
    for (int i = 0; i < CRATE_COUNT; i++) {
        game->crates[i] = retake_declare_entity(recorder, &crate);
        record_transform(recorder, game->crates[i], crate_position(i), NO_ROTATION);
    }
}

int main(int argc, char **argv) {
    RallyGame game = {
        .debris = {.ground_height = ground_height},
        .shake = retake_shake_default(SHAKE_SEED),
        .fov_degrees = 50,
    };
    game.shake.frequency = 10;

    const char *path = argc > 1 ? argv[1] : "rally.take";
    const RetakeRecording recording = afternoon_recording(path, &game.shake, "car");
    game.recorder = retake_open(&recording);
    declare_art(game.recorder);
    declare_sounds(game.recorder,
                   (const char *[]){"engine.wav", "gravel.wav", "thud.wav", "splinter.wav", NULL});
    start_wind(game.recorder);
    spawn_entities(&game);
    game.follow = retake_follow_start(game.player.position);
    game.camera_yaw = game.player.yaw;
    retake_record_focus(game.recorder, NULL, game.player.id, 0);

    for (int tick = 0; tick <= GAME_SECONDS * TICK_RATE; tick++) {
        game.time = tick / (double)TICK_RATE;
        retake_tick(game.recorder, game.time);
        const Controls controls = bot_drive(&game.player, game.time);
        // A stick is positive to the right.
        retake_record_input(game.recorder, "steer", -controls.steering);
        retake_record_input(game.recorder, "throttle", controls.throttle);
        step_car(&game, &game.player, controls);
        step_car(&game, &game.rival, bot_drive(&game.rival, game.time));
        debris_step(&game.debris, game.recorder);
        step_camera(&game);
    }
    return finish_recording(game.recorder);
}
