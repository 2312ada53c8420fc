// The feel kit's portable maths, noise and shake.
#include "support.h"

#include <retake/feel.h>

#include "feel/portable_math.h"
#include "feel/shake.h"

static const View AT_REST = {.rotation = {0, 0, 0, 1}, .fov_degrees = 45};

TEST(portable_maths_agrees_with_libm) {
    for (int i = -2000; i <= 2000; i++) {
        double degrees = i * 0.37;
        double x = (i + 2001) / 4001.0;
        long double radians = degrees * 3.14159265358979323846264338L / 180;
        CHECK_NEAR(retake_sin(degrees), (double)sinl(radians), 4e-16);
        CHECK_NEAR(retake_cos(degrees), (double)cosl(radians), 4e-16);
        CHECK_NEAR(rt_exp2(i / 77.0) / exp2(i / 77.0), 1, 1e-15);
        CHECK_NEAR(rt_log2(x), log2(x), 4e-15);
        CHECK_NEAR(rt_power(x, 2.5), pow(x, 2.5), 2e-15);
    }
    CHECK(retake_sin(90) == 1 && retake_sin(180) == 0 && retake_cos(-180) == -1);
    CHECK_NEAR(rt_power(0.9, 3), 0.729, 2e-16);
}

// The values come from a separate implementation, in Python, of what docs/shake.md says.
TEST(the_documented_vectors_hold_to_the_bit) {
    CHECK(retake_random(0, 0) == 0.7032252072822303);
    CHECK(retake_random(7, 1) == -0.8352612832095474);
    CHECK(retake_random(7, -1) == 0.9595682376530021);
    CHECK(retake_random(4294967295U, 123456789) == -0.9066576829645783);
    CHECK(retake_noise(7, 0.5) == 0.8253859458491206);
    CHECK(retake_noise(7, -2.25) == 0.5295067598835885);
    CHECK(retake_sin(1) == 0.01745240643728351);
    CHECK(retake_cos(100) == -0.17364817766693036);
    Shake shake = retake_shake_default(0);
    shake.seed = 7;
    shake.max_offset = (Vec3){0.1, 0.2, 0.3};
    double trauma = retake_trauma_at(retake_trauma_add((Trauma){0}, 1, 1, 0.6), 1, 1.25);
    View view = retake_shake_apply(&shake, trauma, 1.25, AT_REST);
    CHECK_VEC(view.position, -0.00038348432322204024, -0.009215327913200396, 0.008519921120418725,
              0);
    Quat expected = {-5.6929210843911235e-05, 0.00044333757637514073, -0.001403186780123148,
                     0.9999989156382714};
    assert_memory_equal(&view.rotation, &expected, sizeof expected);
}

TEST(gradient_noise_is_bounded_smooth_and_zero_at_whole_numbers) {
    double min = 0, max = 0;
    double sum = 0;
    for (int i = 0; i < 200000; i++) {
        double x = i / 100.0;
        double value = retake_noise(3, x);
        min = fmin(min, value);
        max = fmax(max, value);
        sum += value;
        CHECK(i % 100 || value == 0);
        CHECK(fabs(retake_noise(3, x + 1e-4) - value) < 3e-4);
    }
    CHECK(min >= -1 && min < -0.9 && max <= 1 && max > 0.9);
    CHECK_NEAR(sum / 200000, 0, 0.02);
}

TEST(trauma_adds_caps_and_falls_linearly) {
    Trauma trauma = retake_trauma_add((Trauma){0}, 0.5, -3, 0.6);
    CHECK_NEAR(retake_trauma_at(trauma, 0.5, -2), 0.1, 1e-15);
    CHECK(retake_trauma_at(trauma, 0.5, 0) == 0);
    trauma = retake_trauma_add(trauma, 0.5, -2.6, 0.9);
    CHECK(retake_trauma_at(trauma, 0.5, -2.6) == 1);
    CHECK_NEAR(retake_trauma_at(trauma, 0.5, -1.6), 0.5, 1e-15);
}

TEST(strength_is_the_maximum_times_a_power_of_trauma) {
    Shake shake = {
        .noise = RETAKE_NOISE_SIGN, .exponent = 3, .tick_rate = 60, .max_angle = {10, 0, 0}};
    int left_turn_count = 0;
    for (int tick = 0; tick < 600; tick++) {
        View view = retake_shake_apply(&shake, 0.9, tick / 60.0, AT_REST);
        CHECK_NEAR(degrees_between(view.rotation, AT_REST.rotation), 7.29, 1e-12);
        CHECK(view.rotation.x == 0 && view.rotation.z == 0 && vec_length(view.position) == 0);
        CHECK(retake_shake_apply(&shake, 0.9, (tick + 0.3) / 60, AT_REST).rotation.y ==
              view.rotation.y);
        left_turn_count += view.rotation.y > 0;
    }
    CHECK_NEAR(left_turn_count, 300, 45);
}

TEST(the_channels_are_never_all_zero_at_once) {
    Shake shake = retake_shake_default(0);
    for (int tick = 0; tick < 240; tick++) {
        Quat shaken = retake_shake_apply(&shake, 1, tick / 240.0, AT_REST).rotation;
        CHECK(degrees_between(shaken, AT_REST.rotation) > 0.01);
    }
}

TEST(the_feel_kit_gives_the_golden_hash) {
    CHECK(run_shell("\"$BUILD/tests/golden\"") == 0);
}

RUN_TESTS(CASE(the_feel_kit_gives_the_golden_hash), CASE(portable_maths_agrees_with_libm),
          CASE(the_documented_vectors_hold_to_the_bit),
          CASE(gradient_noise_is_bounded_smooth_and_zero_at_whole_numbers),
          CASE(trauma_adds_caps_and_falls_linearly),
          CASE(strength_is_the_maximum_times_a_power_of_trauma),
          CASE(the_channels_are_never_all_zero_at_once))
