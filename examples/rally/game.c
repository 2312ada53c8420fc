// Two cars, their bots, and everything that the rally records. It shows parents, spin, glass, and
// a game's own camera built from the feel kit.
#include "../common/landscape.h"
#include "rally.h"

typedef struct {
    RetakeId id, wheels[4], wing, dust[2];
    double lane, top_speed; // of its bot
    GameVector at, velocity;
    double yaw, yaw_rate, pitch, roll, steer, rolled;
    bool flying, crashed, dusty;
} Car;

typedef struct {
    RetakeRecorder *recorder;
    double time;
    Car cars[2]; // the player's, and a rival
    RetakeId crates[9];
    Debris debris;
    RetakeShake shake;
    RetakeTrauma trauma;
    RetakeFollowState follow;
    double camera_yaw, fov;
} Game;

typedef struct {
    double steer, throttle; // each from -1 to 1
} Controls;

// Aims at the road ahead. It never looks out for the barrier.
static Controls bot_drive(const Car *car, double time) {
    double z = car->at.z + 16, lane = car->lane + 0.6 * retake_noise(3, 0.4 * time + car->lane);
    double error = retake_wrap(
        yaw_of_direction(vector_between(car->at, (GameVector){road_x(z) + lane, 0, z})) - car->yaw);
    double wanted = car->at.z > FINISH_Z ? 0 : car->top_speed;
    return (Controls){
        floor(clamp_between(error / 18, -1, 1) * 128) / 128,
        floor(clamp_between((wanted - vector_length(car->velocity)) / 3, -1, 1) * 128) / 128};
}

static void happen(Game *game, const Car *car, const char *event, double trauma) {
    retake_record_event(game->recorder, event, car->id, 0, NULL);
    if (car == game->cars && trauma > 0) {
        game->trauma = retake_trauma_add(game->trauma, game->shake.decay, game->time, trauma);
        retake_record_trauma(game->recorder, NULL, trauma);
    }
}

// Degrees by which the ground rises in a direction.
static double slope(GameVector at, GameVector direction) {
    GameVector a = vector_add(at, direction), b = vector_add(at, vector_scale(direction, -1));
    return retake_atan2(ground_height(a.x, a.z) - ground_height(b.x, b.z), 2);
}

// Loose tyres: the car turns first, and its path catches up.
static void grip(Car *car, Controls controls) {
    GameVector ahead = direction_of_yaw(car->yaw), left = direction_of_yaw(car->yaw + 90);
    double speed = vector_dot(car->velocity, ahead), slide = vector_dot(car->velocity, left);
    car->yaw_rate = retake_damp(car->yaw_rate, 2.6 * speed * car->steer, 0.08, TICK_SECONDS);
    speed = fmax(speed + 11 * controls.throttle * TICK_SECONDS, 0);
    slide = retake_damp(slide, 0, 0.13, TICK_SECONDS);
    car->velocity = raised_by(vector_add(vector_scale(ahead, speed), vector_scale(left, slide)),
                              car->velocity.y);
    car->pitch = retake_damp(car->pitch, -slope(car->at, ahead) - 1.5 * controls.throttle, 0.03,
                             TICK_SECONDS);
    car->roll = retake_damp(car->roll, slope(car->at, left) - 0.7 * slide, 0.05, TICK_SECONDS);
}

static void step_car(Game *game, Car *car, Controls controls) {
    car->steer = retake_damp(car->steer, controls.steer, 0.05, TICK_SECONDS);
    if (car->flying)
        car->pitch = retake_damp(
            car->pitch,
            -0.6 * retake_atan2(car->velocity.y, vector_length(horizontal_part(car->velocity))),
            0.2, TICK_SECONDS);
    else
        grip(car, controls);
    car->yaw += car->yaw_rate * TICK_SECONDS;
    car->velocity.y -= 15 * TICK_SECONDS;
    double before = car->at.y;
    car->at = vector_add(car->at, vector_scale(car->velocity, TICK_SECONDS));
    double ground = ground_height(car->at.x, car->at.z);
    if (!car->flying && car->at.y > ground + 0.15) {
        car->flying = true;
        car->yaw_rate *= 0.2;
        happen(game, car, "jump", 0);
    } else if (car->at.y <= ground) {
        if (car->flying) {
            happen(game, car, "landing", clamp_between(-car->velocity.y / 11, 0.2, 0.8));
            debris_spawn(&game->debris, game->recorder, (RetakeEntity){"clod", .model = "clod.glb"},
                         8, car->at,
                         raised_by(vector_scale(horizontal_part(car->velocity), 0.7), 3.5), 3, 0.7);
        }
        car->velocity.y = car->flying ? 0 : (ground - before) / TICK_SECONDS;
        car->flying = false;
        car->at.y = ground;
    }
}

static GameVector crate_place(int number) {
    int row = number < 4 ? 0 : number < 7 ? 1 : 2, first = row == 0 ? 0 : row == 1 ? 4 : 7;
    double x = road_x(BARRIER_Z) + 0.6 + 1.05 * (number - first + row / 2.0);
    return (GameVector){x, ground_height(x, BARRIER_Z) + 0.5 + row, BARRIER_Z};
}

static void meet_barrier(Game *game, Car *car) {
    if (car->crashed ||
        horizontal_distance(vector_add(car->at, vector_scale(direction_of_yaw(car->yaw), 1.6)),
                            crate_place(5)) > 1.9)
        return;
    car->crashed = true;
    for (int i = 0; i < COUNT(game->crates); i++) {
        GameVector thrown = raised_by(
            vector_scale(horizontal_part(car->velocity), random_between(60, i, 0.5, 0.9)), 6);
        retake_record_gone(game->recorder, game->crates[i]);
        debris_spawn(&game->debris, game->recorder,
                     (RetakeEntity){"wreckage", .model = i % 3 ? "plank.glb" : "crate.glb"},
                     i % 3 ? 3 : 1, crate_place(i), thrown, 4.5, 2.6);
    }
    retake_record_gone(game->recorder, car->wing);
    debris_spawn(&game->debris, game->recorder, (RetakeEntity){"lost wing", .model = "wing.glb"}, 1,
                 raised_by(car->at, 1.5), raised_by(vector_scale(car->velocity, 0.6), 7), 1, 3);
    car->velocity = vector_scale(car->velocity, 0.7);
    car->yaw_rate = 140;
    happen(game, car, "crash", 1);
}

static void record_car(RetakeRecorder *recorder, Car *car) {
    record_transform(recorder, car->id, car->at, retake_rotation(car->yaw, car->pitch, car->roll));
    // Two rotations cannot say how many turns lie between them. The spin does.
    double spin = round_to_float(vector_dot(car->velocity, direction_of_yaw(car->yaw)) /
                                 WHEEL_RADIUS * 57.29577951308232);
    car->rolled = retake_wrap(car->rolled + spin * TICK_SECONDS);
    for (int i = 0; i < 4; i++) {
        double steer = i < 2 ? 24 * car->steer : 0;
        record_transform(recorder, car->wheels[i],
                         (GameVector){i % 2 ? -1.02 : 1.02, WHEEL_RADIUS, i < 2 ? 1.25 : -1.2},
                         retake_rotation(steer, car->rolled, 0));
        retake_record_spin(recorder, car->wheels[i], (GameVector){spin, 0, 0});
    }
    // An effect is given off while its entity exists.
    bool dusty = !car->flying && vector_length(car->velocity) > 8;
    for (int i = 0; i < 2 && dusty != car->dusty; i++) {
        if (dusty)
            record_transform(recorder, car->dust[i], (GameVector){i ? -1.02 : 1.02, 0.15, -1.8},
                             NO_ROTATION);
        else
            retake_record_gone(recorder, car->dust[i]);
    }
    car->dusty = dusty;
}

static void step_camera(Game *game) {
    const Car *car = game->cars;
    const RetakeFollow follow = {0.02, 0.12, 0.05, 1.2};
    game->follow = retake_follow_step(&follow, game->follow, car->at, car->flying, TICK_SECONDS);
    if (vector_length(car->velocity) > 2)
        game->camera_yaw = damp_yaw(game->camera_yaw, yaw_of_direction(car->velocity), 0.15);
    game->fov = retake_damp(game->fov, 44 + 0.45 * vector_length(car->velocity), 0.3, TICK_SECONDS);
    RetakeView view = retake_orbit_view((RetakeOrbit){game->camera_yaw, 9, 6.2, 0, 70},
                                        raised_by(game->follow.position, 1.5), game->fov);
    retake_record_camera(game->recorder, NULL, view, 0);
    double trauma = retake_trauma_at(game->trauma, game->shake.decay, game->time);
    retake_record_camera(game->recorder, NULL,
                         retake_shake_apply(&game->shake, trauma, game->time, view), RETAKE_SHAKEN);
}

static Car add_car(RetakeRecorder *recorder, RetakeEntity body, double z, double lane,
                   double top_speed) {
    Car car = {retake_declare_entity(recorder, &body), .lane = lane, .top_speed = top_speed};
    car.at = (GameVector){road_x(z) + lane, ground_height(road_x(z) + lane, z), z};
    car.yaw = yaw_of_direction((GameVector){road_x(z + 1) - road_x(z), 0, 1});
    car.velocity = vector_scale(direction_of_yaw(car.yaw), 14);
    for (int i = 0; i < 4; i++)
        car.wheels[i] = retake_declare_entity(
            recorder, &(RetakeEntity){"wheel", .model = "wheel.glb", .parent = car.id});
    car.wing = retake_declare_entity(
        recorder, &(RetakeEntity){"wing", .model = "wing.glb", .parent = car.id});
    RetakeEntity dust = {"dust", .parent = car.id,
                         .effect = {RETAKE_EFFECT_SMOKE, "#e8c8a0", 0.45, 0.5}};
    for (int i = 0; i < 2; i++)
        car.dust[i] = retake_declare_entity(recorder, &dust);
    record_transform(recorder, car.wing, (GameVector){0, 1.42, -1.75}, NO_ROTATION);
    return car;
}

int main(int argc, char **argv) {
    Game game = {.debris = {ground_height}, .shake = retake_shake_default(23), .fov = 50};
    game.shake.frequency = 10;
    RetakeRecording recording =
        afternoon_recording(argc > 1 ? argv[1] : "rally.take", &game.shake, "car");
    RetakeRecorder *recorder = game.recorder = retake_open(&recording);
    declare_art(recorder);
    game.cars[0] = add_car(recorder, (RetakeEntity){"car", .model = "car.glb"}, 0, 2, 28);
    game.cars[1] =
        add_car(recorder, (RetakeEntity){"rival", .model = "rival.glb", .interest = {6, 25, 0.7}},
                12, -2.6, 26);
    for (int i = 0; i < COUNT(game.crates); i++) {
        game.crates[i] =
            retake_declare_entity(recorder, &(RetakeEntity){"crate", .model = "crate.glb"});
        record_transform(recorder, game.crates[i], crate_place(i), NO_ROTATION);
    }
    game.follow = retake_follow_start(game.cars[0].at);
    game.camera_yaw = game.cars[0].yaw;
    retake_record_focus(recorder, NULL, game.cars[0].id, 0);
    for (int tick = 0; tick <= 18 * TICK_RATE; tick++) {
        game.time = tick / (double)TICK_RATE;
        retake_tick(recorder, game.time);
        for (Car *car = game.cars; car < game.cars + COUNT(game.cars); car++) {
            Controls controls = bot_drive(car, game.time);
            if (car == game.cars) {
                retake_record_input(recorder, "steer", -controls.steer);
                retake_record_input(recorder, "throttle", controls.throttle);
            }
            step_car(&game, car, controls);
            meet_barrier(&game, car);
            record_car(recorder, car);
        }
        debris_step(&game.debris, recorder);
        step_camera(&game);
    }
    return finish_recording(recorder);
}
