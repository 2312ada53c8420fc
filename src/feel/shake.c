// Camera shake from trauma and noise. docs/shake.md specifies it.
//
// Trauma is a level from 0 to 1, which hits raise and which falls by `decay` each second.
#include "feel/strict_float.h"

#include "feel/shake.h"

#include "feel/portable_math.h"

// Yaw, pitch and roll, and then the three offsets, each have a channel of noise.
enum { FIRST_ANGLE_CHANNEL = 0, FIRST_OFFSET_CHANNEL = 3 };

Shake retake_shake_default(uint32_t seed) {
    return (Shake){.seed = seed,
                   .decay = 1,
                   .exponent = 2,
                   .frequency = 15,
                   .tick_rate = 60,
                   .max_angle = {3, 3, 5}};
}

double retake_trauma_at(Trauma trauma, double decay, double time) {
    return trauma.level > 0 ? clamp(trauma.level - decay * (time - trauma.time), 0, 1) : 0;
}

Trauma retake_trauma_add(Trauma trauma, double decay, double time, double amount) {
    const double level = clamp(retake_trauma_at(trauma, decay, time) + amount, 0, 1);
    return (Trauma){.time = time, .level = level};
}

// From -1 to 1.
static double channel_noise(const Shake *shake, uint32_t channel, double time) {
    const uint32_t seed = shake->seed + channel;
    if (shake->noise == RETAKE_NOISE_PERLIN) {
        // Gradient noise is zero at whole numbers. These phases keep the channels from all being
        // zero at once.
        static const double phases[] = {0.125, 0.4375, 0.75, 0.3125, 0.625, 0.9375};
        return retake_noise(seed, shake->frequency * time + phases[channel]);
    }
    const double value = retake_random(seed, floor(shake->tick_rate * time + 0.5));
    if (shake->noise == RETAKE_NOISE_RANDOM)
        return value;
    return value < 0 ? -1 : 1;
}

static Vec3 noise_vector(const Shake *shake, uint32_t first_channel, Vec3 amplitude,
                         double strength, double time) {
    return (Vec3){amplitude.x * strength * channel_noise(shake, first_channel, time),
                  amplitude.y * strength * channel_noise(shake, first_channel + 1, time),
                  amplitude.z * strength * channel_noise(shake, first_channel + 2, time)};
}

View retake_shake_apply(const Shake *shake, double trauma, double time, View view) {
    if (trauma <= 0)
        return view;
    const double strength = rt_power(trauma, shake->exponent);
    const Vec3 angles = noise_vector(shake, FIRST_ANGLE_CHANNEL, shake->max_angle, strength, time);
    const Vec3 offset =
        noise_vector(shake, FIRST_OFFSET_CHANNEL, shake->max_offset, strength, time);
    view.position = vec_add(view.position, quat_rotate(view.rotation, offset));
    view.rotation = quat_mul(view.rotation, retake_rotation(angles.x, angles.y, angles.z));
    return view;
}
