// Hashes every bit that the feel kit gives for a long run of inputs. The hash must be the same for
// every compiler, optimisation level and processor; tools/check-portable tries several.
#include <inttypes.h>
#include <retake/rig.h>
#include <stdio.h>
#include <string.h>

static const uint64_t GOLDEN_HASH = 0x5772cd98ded3c25f;

// The hash is FNV-1a.
static const uint64_t FNV_PRIME = 0x100000001b3;
static uint64_t hash = 0xcbf29ce484222325;

// Takes each double's bytes from the lowest up, whatever the processor's byte order.
static void hash_doubles(const void *doubles, size_t size) {
    for (size_t offset = 0; offset < size; offset += sizeof(double)) {
        uint64_t bits;
        memcpy(&bits, (const char *)doubles + offset, sizeof bits);
        for (size_t byte = 0; byte < sizeof bits; byte++)
            hash = (hash ^ (bits >> 8 * byte & 0xff)) * FNV_PRIME;
    }
}

// `value` is a struct or an array that holds only doubles.
#define HASH(value) hash_doubles(&(value), sizeof(value))

static RetakeVec3 wandering_point(uint32_t seed, double time) {
    return (RetakeVec3){9 * retake_noise(seed, time), 2 * retake_noise(seed + 1, time),
                        9 * retake_noise(seed + 2, time)};
}

// Covers the functions that neither the rig nor the shake calls.
static void hash_other_functions(RetakeView view, RetakeRigInput input, double time) {
    RetakeVec3 a = input.subject, b = input.target;
    RetakeOrbit orbit = {
        .yaw = time * 70, .elevation = 30, .distance = 5, .min_elevation = 10, .max_elevation = 70};
    orbit = retake_orbit_turn(orbit, a.x, 9 * a.z);
    const RetakeView views[] = {retake_orbit_view(orbit, a, 50),
                                retake_lock_on(a, b, (RetakeVec3){3, 4, 0}, 14, 50)};
    const RetakeQuat rotations[] = {
        retake_damp_rotation(view.rotation, retake_look(b), 0.2, input.seconds)};
    const RetakeVec3 points[] = {retake_hermite(a, b, b, a, 0.37),
                                 retake_camera_relative(view.rotation, input.stick)};
    const RetakeInterest interest = {.inner = 1, .outer = 8, .importance = 0.7};
    const RetakeMouse mouse = {
        .rule = RETAKE_MOUSE_EXPONENTIAL, .degrees_per_count = 0.01, .setting = time};
    const double numbers[] = {retake_interest_weight(interest, a.x + 4),
                              retake_cm_per_360(mouse, 800),
                              retake_zoom_factor(RETAKE_ZOOM_TANGENT, 110, view.fov_degrees)};
    HASH(views);
    HASH(rotations);
    HASH(points);
    HASH(numbers);
}

int main(void) {
    RetakeRig rig = retake_rig_default();
    RetakeRigState state = {0};
    RetakeShake shake = retake_shake_default(7);
    RetakeTrauma trauma = {0};
    shake.max_offset = (RetakeVec3){0.1, 0.2, 0.3};
    for (int tick = 0; tick < 6000; tick++) {
        double time = tick / 60.0;
        RetakeRigInput input = {
            .seconds = 1 / 60.0,
            .subject = wandering_point(1, time / 3),
            .target = wandering_point(4, time / 5),
            .mouse = {(int)(30 * retake_noise(7, time)), (int)(9 * retake_noise(8, time))},
            .stick = {retake_noise(9, time), retake_noise(10, time)},
            .peek = retake_noise(11, time),
            .stance = (RetakeStanceName)(tick / 37 % RETAKE_STANCE_COUNT),
            .first_person = tick / 311 % 2,
            .airborne = tick / 50 % 2,
            .locked = tick / 427 % 2,
            .holding_breath = tick / 91 % 2};
        if (tick % 45 == 0)
            trauma = retake_trauma_add(trauma, shake.decay, time, 0.7);
        shake.noise = (RetakeNoise)(tick / 500 % 3);
        shake.exponent = tick % 2 ? 2 : 2.5;
        RetakeView view = retake_rig_step(&rig, &state, &input);
        view = retake_shake_apply(&shake, retake_trauma_at(trauma, shake.decay, time), time, view);
        HASH(view);
        hash_other_functions(view, input, time);
    }
    printf("%016" PRIx64 "\n", hash);
    return hash != GOLDEN_HASH;
}
