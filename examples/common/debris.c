#include "debris.h"

static Vec random_vector(uint32_t seed, int number, double size) {
    return (Vec){dice(seed, number, -size, size), dice(seed + 1, number, -size, size),
                 dice(seed + 2, number, -size, size)};
}

void debris_burst(Debris *debris, RetakeRecorder *recorder, RetakeEntity look, int count, Vec at,
                  Vec velocity, double scatter, double life) {
    for (int i = 0; i < count; i++) {
        int number = debris->count++;
        Bit *bit = &debris->bits[number % COUNT(debris->bits)];
        if (bit->life > 0)
            retake_record_gone(recorder, bit->id);
        // The recorder gives a name that is taken a number.
        *bit = (Bit){retake_declare_entity(recorder, &look), at,
                     add(velocity, random_vector(20, number, scatter)),
                     .spin = random_vector(30, number, 500),
                     .life = life * dice(40, number, 0.8, 1.2)};
    }
}

void debris_step(Debris *debris, RetakeRecorder *recorder) {
    for (Bit *bit = debris->bits; bit < debris->bits + COUNT(debris->bits); bit++) {
        if (bit->life <= 0)
            continue;
        bit->life -= STEP;
        bit->velocity.y -= 16 * STEP;
        bit->at = add(bit->at, times(bit->velocity, STEP));
        bit->angles = add(bit->angles, times(bit->spin, STEP));
        double floor = debris->ground(bit->at.x, bit->at.z) + 0.1;
        if (bit->at.y < floor) {
            bit->at.y = floor;
            bit->velocity = above(times(level(bit->velocity), 0.65), -0.4 * bit->velocity.y);
            bit->spin = times(bit->spin, 0.6);
        }
        double size = single(ramp(bit->life, 0, 0.25));
        record_transform(recorder, bit->id, bit->at,
                         retake_rotation(bit->angles.x, bit->angles.y, bit->angles.z));
        retake_record_scale(recorder, bit->id, (Vec){size, size, size});
        if (bit->life <= 0)
            retake_record_gone(recorder, bit->id);
    }
}
