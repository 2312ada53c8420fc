#include "feel/strict_float.h"

#include "feel/shake.h"

#include "feel/portable_math.h"

Shake retake_shake_default(uint32_t seed) {
    return (Shake){
        seed, .decay = 1, .exponent = 2, .frequency = 15, .tick_rate = 60, .max_angle = {3, 3, 5}};
}

double retake_trauma_at(Trauma trauma, double decay, double time) {
    return trauma.level > 0 ? clamp(trauma.level - decay * (time - trauma.time), 0, 1) : 0;
}

Trauma retake_trauma_add(Trauma trauma, double decay, double time, double amount) {
    return (Trauma){time, clamp(retake_trauma_at(trauma, decay, time) + amount, 0, 1)};
}

static double channel_noise(const Shake *shake, uint32_t channel, double time) {
    uint32_t seed = shake->seed + channel;
    if (shake->noise == RETAKE_NOISE_PERLIN) {
        // Gradient noise rests at whole numbers. These phases keep the channels from resting
        // together.
        static const double phases[] = {0.125, 0.4375, 0.75, 0.3125, 0.625, 0.9375};
        return retake_noise(seed, shake->frequency * time + phases[channel]);
    }
    double value = retake_random(seed, floor(shake->tick_rate * time + 0.5));
    return shake->noise == RETAKE_NOISE_RANDOM ? value : value < 0 ? -1 : 1;
}

static Vec3 three_channels(const Shake *shake, uint32_t first, Vec3 limit, double strength,
                           double time) {
    return (Vec3){limit.x * strength * channel_noise(shake, first, time),
                  limit.y * strength * channel_noise(shake, first + 1, time),
                  limit.z * strength * channel_noise(shake, first + 2, time)};
}

View retake_shake_apply(const Shake *shake, double trauma, double time, View view) {
    if (trauma <= 0)
        return view;
    double strength = rt_power(trauma, shake->exponent);
    Vec3 angle = three_channels(shake, 0, shake->max_angle, strength, time);
    Vec3 offset = three_channels(shake, 3, shake->max_offset, strength, time);
    view.position = vec_add(view.position, quat_rotate(view.rotation, offset));
    view.rotation = quat_mul(view.rotation, retake_rotation(angle.x, angle.y, angle.z));
    return view;
}
