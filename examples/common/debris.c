#include "debris.h"

static GameVector random_vector(uint32_t seed, int number, double size) {
    return (GameVector){random_between(seed, number, -size, size),
                        random_between(seed + 1, number, -size, size),
                        random_between(seed + 2, number, -size, size)};
}

void debris_spawn(Debris *debris, RetakeRecorder *recorder, RetakeEntity entity, int count,
                  GameVector position, GameVector velocity, double scatter,
                  double lifetime_seconds) {
    for (int i = 0; i < count; i++) {
        int number = debris->spawn_count++;
        DebrisPiece *bit = &debris->pieces[number % COUNT(debris->pieces)];
        if (bit->seconds_left > 0)
            retake_record_gone(recorder, bit->id);
        // The recorder gives a name that is taken a number.
        *bit =
            (DebrisPiece){retake_declare_entity(recorder, &entity), position,
                          vector_add(velocity, random_vector(20, number, scatter)),
                          .spin = random_vector(30, number, 500),
                          .seconds_left = lifetime_seconds * random_between(40, number, 0.8, 1.2)};
    }
}

void debris_step(Debris *debris, RetakeRecorder *recorder) {
    for (DebrisPiece *bit = debris->pieces; bit < debris->pieces + COUNT(debris->pieces); bit++) {
        if (bit->seconds_left <= 0)
            continue;
        bit->seconds_left -= TICK_SECONDS;
        bit->velocity.y -= 16 * TICK_SECONDS;
        bit->position = vector_add(bit->position, vector_scale(bit->velocity, TICK_SECONDS));
        bit->angles = vector_add(bit->angles, vector_scale(bit->spin, TICK_SECONDS));
        double floor = debris->ground_height(bit->position.x, bit->position.z) + 0.1;
        if (bit->position.y < floor) {
            bit->position.y = floor;
            bit->velocity = raised_by(vector_scale(horizontal_part(bit->velocity), 0.65),
                                      -0.4 * bit->velocity.y);
            bit->spin = vector_scale(bit->spin, 0.6);
        }
        double size = round_to_float(smooth_ramp(bit->seconds_left, 0, 0.25));
        record_transform(recorder, bit->id, bit->position,
                         retake_rotation(bit->angles.x, bit->angles.y, bit->angles.z));
        retake_record_scale(recorder, bit->id, (GameVector){size, size, size});
        if (bit->seconds_left <= 0)
            retake_record_gone(recorder, bit->id);
    }
}
