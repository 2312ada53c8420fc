// Simulating and recording debris. It shows entities that come and go.
#include "debris.h"

// A random vector uses its seed and the next two.
enum { VELOCITY_SEED = 20, SPIN_SEED = 30, LIFETIME_SEED = 40 };

static const double GRAVITY = 16;
static const double MAX_SPIN_DEGREES_PER_SECOND = 500;
static const double PIECE_RADIUS = 0.1;
static const double SHRINK_SECONDS = 0.25;

static GameVector random_vector(uint32_t seed, int index, double max) {
    return vec3(random_between(seed, index, -max, max), random_between(seed + 1, index, -max, max),
                random_between(seed + 2, index, -max, max));
}

void debris_spawn(Debris *debris, RetakeRecorder *recorder, const DebrisBurst *burst) {
    for (int i = 0; i < burst->count; i++) {
        const int index = debris->spawn_count++;
        DebrisPiece *piece = &debris->pieces[index % MAX_DEBRIS_PIECES];
        if (piece->seconds_left > 0)
            retake_record_gone(recorder, piece->id);
        const GameVector spread = random_vector(VELOCITY_SEED, index, burst->velocity_spread);
        *piece = (DebrisPiece){
            // Every piece asks for the same name, and the recorder adds a number to it.
            .id = retake_declare_entity(recorder, &burst->entity),
            .position = burst->position,
            .velocity = vector_add(burst->velocity, spread),
            .angular_velocity = random_vector(SPIN_SEED, index, MAX_SPIN_DEGREES_PER_SECOND),
            .seconds_left =
                burst->lifetime_seconds * random_between(LIFETIME_SEED, index, 0.8, 1.2),
        };
    }
}

static void move_piece(const Debris *debris, DebrisPiece *piece) {
    piece->velocity.y -= GRAVITY * TICK_SECONDS;
    piece->position = vector_add_scaled(piece->position, piece->velocity, TICK_SECONDS);
    piece->angles = vector_add_scaled(piece->angles, piece->angular_velocity, TICK_SECONDS);
    const double min_height =
        debris->ground_height(piece->position.x, piece->position.z) + PIECE_RADIUS;
    if (piece->position.y < min_height) {
        // A bounce keeps only part of each motion.
        piece->position.y = min_height;
        piece->velocity = raised_by(vector_scale(horizontal_part(piece->velocity), 0.65),
                                    -0.4 * piece->velocity.y);
        piece->angular_velocity = vector_scale(piece->angular_velocity, 0.6);
    }
}

static void record_piece(RetakeRecorder *recorder, const DebrisPiece *piece) {
    const double scale = round_to_float(smooth_ramp(piece->seconds_left, 0, SHRINK_SECONDS));
    record_transform(recorder, piece->id, piece->position,
                     retake_rotation(piece->angles.x, piece->angles.y, piece->angles.z));
    retake_record_scale(recorder, piece->id, vec3(scale, scale, scale));
    if (piece->seconds_left <= 0)
        retake_record_gone(recorder, piece->id);
}

void debris_step(Debris *debris, RetakeRecorder *recorder) {
    for (int i = 0; i < MAX_DEBRIS_PIECES; i++) {
        DebrisPiece *piece = &debris->pieces[i];
        if (piece->seconds_left <= 0)
            continue;
        piece->seconds_left -= TICK_SECONDS;
        move_piece(debris, piece);
        record_piece(recorder, piece);
    }
}
