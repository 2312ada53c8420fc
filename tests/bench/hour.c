// Records an hour to review: a player who runs about among walls, looks round, locks on, is hit,
// and suffers a fault every few seconds. Usage: hour TAKE MOVERS
#include <retake/retake.h>

#include "bench_support.h"

enum { TICK_RATE = 60, WALL_COUNT = 40, MAX_MOVERS = 1000 };

static Vec3 wander(uint32_t seed, double time) {
    return (Vec3){60 * retake_noise(seed, time / 20), 0,
                  60 * retake_noise(seed + 1, time / 20 + 0.5)};
}

// Engines keep transforms in floats.
static void record_position(RetakeRecorder *recorder, RetakeId id, Vec3 at) {
    float rounded[3];
    vec_to_floats((Vec3){at.x, at.y + 0.9, at.z}, rounded);
    retake_record_pose(recorder, id, vec_from_floats(rounded), QUAT_IDENTITY);
}

int main(int argc, char **argv) {
    static RetakeId movers[MAX_MOVERS];
    int mover_count = argc == 3 ? (int)clamp(strtod(argv[2], NULL), 2, MAX_MOVERS) : 0;
    if (!mover_count)
        return 2;
    RetakeRig rig = retake_rig_default();
    RetakeRigState state = {0};
    RetakeRecorder *recorder = retake_open(&(RetakeRecording){.path = argv[1]});
    retake_declare_camera(recorder, &(RetakeCamera){.rig = &rig});
    retake_tick(recorder, 0);
    record_position(recorder,
                    retake_declare_entity(recorder, &(RetakeEntity){.name = "floor",
                                                                    .shape = RETAKE_SHAPE_PLANE,
                                                                    .size = {200, 0, 200},
                                                                    .color = "#6fa04a"}),
                    (Vec3){0, -0.9, 0});
    for (uint32_t i = 0; i < WALL_COUNT; i++)
        record_position(recorder,
                        retake_declare_entity(recorder, &(RetakeEntity){.name = "wall",
                                                                        .shape = RETAKE_SHAPE_BOX,
                                                                        .size = {6, 6, 1}}),
                        (Vec3){50 * retake_random(1, i), 2, 50 * retake_random(2, i)});
    for (int i = 0; i < mover_count; i++)
        movers[i] = retake_declare_entity(recorder, &(RetakeEntity){.name = "runner",
                                                                    .shape = RETAKE_SHAPE_CAPSULE,
                                                                    .size = {0.8, 1.8, 0.8},
                                                                    .color = "#e0a030"});
    for (int tick = 0; tick <= 3600 * TICK_RATE; tick++) {
        double time = tick / (double)TICK_RATE;
        if (tick % 4000 > 3990) // a hitch
            continue;
        retake_tick(recorder, time);
        for (int i = 0; i < mover_count; i++)
            record_position(recorder, movers[i], wander(2 * (uint32_t)i, time));
        RetakeRigInput input = {.seconds = 1.0 / TICK_RATE,
                                .subject = wander(0, time),
                                .target = wander(2, time),
                                .mouse = {round(40 * retake_noise(7, time)),
                                          round(6 * retake_noise(8, time) + state.pitch / 10)},
                                .stick = {retake_noise(9, time / 2), 0},
                                .locked = tick % 900 > 600};
        retake_rig_step(&rig, &state, &input);
        retake_record_rig(recorder, NULL, &rig, &state, &input);
        retake_record_focus(recorder, NULL, movers[0], input.locked ? movers[1] : 0);
        if (tick % 50 == 0 || tick % 5000 < 60)
            retake_record_trauma(recorder, NULL, 0.6);
    }
    char error[256];
    if (retake_close(recorder, error, sizeof error) == RETAKE_OK)
        return 0;
    fprintf(stderr, "%s\n", error);
    return 1;
}
