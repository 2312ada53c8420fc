// Reads the changes from one state of an entity, or of the player, to the next.
#include "import/quake3/delta.h"

#include <math.h>
#include <string.h>

// A member of a state, which is an int32_t or a float.
typedef struct {
    size_t offset;
    int bit_count; // negative if the value is signed
} StateField;

enum { FLOAT_FIELD = 0 };
// A whole float has this many bits, and is stored plus half of their range.
enum { WHOLE_FLOAT_BITS = 13, ARRAY_MASK_BITS = 16 };
// No level is nearly this large. A mod may leave any bits in a field that it does not use.
static const float MAX_FLOAT_VALUE = 1e7F;

#define ENTITY_FIELD(member, bit_count)                                                            \
    { offsetof(QuakeEntityState, member), bit_count }
#define PLAYER_FIELD(member, bit_count)                                                            \
    { offsetof(QuakePlayerState, member), bit_count }

// Both tables are in the order of the stream.
static const StateField entity_fields[] = {ENTITY_FIELD(position.start_time, 32),
                                           ENTITY_FIELD(position.base[0], FLOAT_FIELD),
                                           ENTITY_FIELD(position.base[1], FLOAT_FIELD),
                                           ENTITY_FIELD(position.delta[0], FLOAT_FIELD),
                                           ENTITY_FIELD(position.delta[1], FLOAT_FIELD),
                                           ENTITY_FIELD(position.base[2], FLOAT_FIELD),
                                           ENTITY_FIELD(rotation.base[1], FLOAT_FIELD),
                                           ENTITY_FIELD(position.delta[2], FLOAT_FIELD),
                                           ENTITY_FIELD(rotation.base[0], FLOAT_FIELD),
                                           ENTITY_FIELD(event, 10),
                                           ENTITY_FIELD(second_angles[1], FLOAT_FIELD),
                                           ENTITY_FIELD(type, 8),
                                           ENTITY_FIELD(torso_animation, 8),
                                           ENTITY_FIELD(event_parameter, 8),
                                           ENTITY_FIELD(legs_animation, 8),
                                           ENTITY_FIELD(ground_entity, 10),
                                           ENTITY_FIELD(position.type, 8),
                                           ENTITY_FIELD(flags, 19),
                                           ENTITY_FIELD(other_entity, 10),
                                           ENTITY_FIELD(weapon, 8),
                                           ENTITY_FIELD(client, 8),
                                           ENTITY_FIELD(angles[1], FLOAT_FIELD),
                                           ENTITY_FIELD(position.duration, 32),
                                           ENTITY_FIELD(rotation.type, 8),
                                           ENTITY_FIELD(origin[0], FLOAT_FIELD),
                                           ENTITY_FIELD(origin[1], FLOAT_FIELD),
                                           ENTITY_FIELD(origin[2], FLOAT_FIELD),
                                           ENTITY_FIELD(solid, 24),
                                           ENTITY_FIELD(powerups, 16),
                                           ENTITY_FIELD(model, 8),
                                           ENTITY_FIELD(second_other_entity, 10),
                                           ENTITY_FIELD(loop_sound, 8),
                                           ENTITY_FIELD(generic, 8),
                                           ENTITY_FIELD(second_origin[2], FLOAT_FIELD),
                                           ENTITY_FIELD(second_origin[0], FLOAT_FIELD),
                                           ENTITY_FIELD(second_origin[1], FLOAT_FIELD),
                                           ENTITY_FIELD(second_model, 8),
                                           ENTITY_FIELD(angles[0], FLOAT_FIELD),
                                           ENTITY_FIELD(time, 32),
                                           ENTITY_FIELD(rotation.start_time, 32),
                                           ENTITY_FIELD(rotation.duration, 32),
                                           ENTITY_FIELD(rotation.base[2], FLOAT_FIELD),
                                           ENTITY_FIELD(rotation.delta[0], FLOAT_FIELD),
                                           ENTITY_FIELD(rotation.delta[1], FLOAT_FIELD),
                                           ENTITY_FIELD(rotation.delta[2], FLOAT_FIELD),
                                           ENTITY_FIELD(second_time, 32),
                                           ENTITY_FIELD(angles[2], FLOAT_FIELD),
                                           ENTITY_FIELD(second_angles[0], FLOAT_FIELD),
                                           ENTITY_FIELD(second_angles[2], FLOAT_FIELD),
                                           ENTITY_FIELD(constant_light, 32),
                                           ENTITY_FIELD(frame, 16)};

static const StateField player_fields[] = {PLAYER_FIELD(command_time, 32),
                                           PLAYER_FIELD(origin[0], FLOAT_FIELD),
                                           PLAYER_FIELD(origin[1], FLOAT_FIELD),
                                           PLAYER_FIELD(bob_cycle, 8),
                                           PLAYER_FIELD(velocity[0], FLOAT_FIELD),
                                           PLAYER_FIELD(velocity[1], FLOAT_FIELD),
                                           PLAYER_FIELD(view_angles[1], FLOAT_FIELD),
                                           PLAYER_FIELD(view_angles[0], FLOAT_FIELD),
                                           PLAYER_FIELD(weapon_time, -16),
                                           PLAYER_FIELD(origin[2], FLOAT_FIELD),
                                           PLAYER_FIELD(velocity[2], FLOAT_FIELD),
                                           PLAYER_FIELD(legs_timer, 8),
                                           PLAYER_FIELD(move_time, -16),
                                           PLAYER_FIELD(event_sequence, 16),
                                           PLAYER_FIELD(torso_animation, 8),
                                           PLAYER_FIELD(movement_direction, 4),
                                           PLAYER_FIELD(events[0], 8),
                                           PLAYER_FIELD(legs_animation, 8),
                                           PLAYER_FIELD(events[1], 8),
                                           PLAYER_FIELD(move_flags, 16),
                                           PLAYER_FIELD(ground_entity, 10),
                                           PLAYER_FIELD(weapon_state, 4),
                                           PLAYER_FIELD(flags, 16),
                                           PLAYER_FIELD(external_event, 10),
                                           PLAYER_FIELD(gravity, 16),
                                           PLAYER_FIELD(speed, 16),
                                           PLAYER_FIELD(delta_angles[1], 16),
                                           PLAYER_FIELD(external_event_parameter, 8),
                                           PLAYER_FIELD(view_height, -8),
                                           PLAYER_FIELD(damage_event, 8),
                                           PLAYER_FIELD(damage_yaw, 8),
                                           PLAYER_FIELD(damage_pitch, 8),
                                           PLAYER_FIELD(damage_count, 8),
                                           PLAYER_FIELD(generic, 8),
                                           PLAYER_FIELD(move_type, 8),
                                           PLAYER_FIELD(delta_angles[0], 16),
                                           PLAYER_FIELD(delta_angles[2], 16),
                                           PLAYER_FIELD(torso_timer, 12),
                                           PLAYER_FIELD(event_parameters[0], 8),
                                           PLAYER_FIELD(event_parameters[1], 8),
                                           PLAYER_FIELD(client, 8),
                                           PLAYER_FIELD(weapon, 5),
                                           PLAYER_FIELD(view_angles[2], FLOAT_FIELD),
                                           PLAYER_FIELD(grapple_point[0], FLOAT_FIELD),
                                           PLAYER_FIELD(grapple_point[1], FLOAT_FIELD),
                                           PLAYER_FIELD(grapple_point[2], FLOAT_FIELD),
                                           PLAYER_FIELD(jump_pad_entity, 10),
                                           PLAYER_FIELD(loop_sound, 16)};

static float read_float(BitReader *reader) {
    if (!bit_reader_read(reader, 1))
        return (float)bit_reader_read(reader, WHOLE_FLOAT_BITS) - (1 << (WHOLE_FLOAT_BITS - 1));
    const uint32_t bits = bit_reader_read(reader, 32);
    float value;
    memcpy(&value, &bits, sizeof value);
    return fabsf(value) <= MAX_FLOAT_VALUE ? value : 0;
}

static void read_field(BitReader *reader, StateField field, void *state) {
    char *member = (char *)state + field.offset;
    if (field.bit_count == FLOAT_FIELD) {
        const float value = read_float(reader);
        memcpy(member, &value, sizeof value);
        return;
    }
    const int32_t value = field.bit_count < 0 ? bit_reader_read_signed(reader, -field.bit_count)
                                              : (int32_t)bit_reader_read(reader, field.bit_count);
    memcpy(member, &value, sizeof value);
}

// How many of a table's first fields may have changed.
static size_t read_field_count(BitReader *reader, size_t table_size) {
    const size_t count = bit_reader_read(reader, 8);
    reader->has_failed |= count > table_size;
    return reader->has_failed ? 0 : count;
}

bool delta_read_entity(BitReader *reader, QuakeEntityState *state) {
    const bool is_removed = bit_reader_read(reader, 1);
    if (is_removed || !bit_reader_read(reader, 1))
        return !is_removed;
    const size_t count = read_field_count(reader, COUNT_OF(entity_fields));
    for (size_t i = 0; i < count; i++) {
        if (!bit_reader_read(reader, 1))
            continue;
        const bool is_zero = !bit_reader_read(reader, 1);
        if (is_zero)
            memset((char *)state + entity_fields[i].offset, 0, sizeof(int32_t));
        else
            read_field(reader, entity_fields[i], state);
    }
    return true;
}

static void read_array(BitReader *reader, int32_t values[ARRAY_MASK_BITS], int bit_count) {
    if (!bit_reader_read(reader, 1))
        return;
    const uint32_t mask = bit_reader_read(reader, ARRAY_MASK_BITS);
    for (int i = 0; i < ARRAY_MASK_BITS; i++) {
        if (mask >> i & 1)
            values[i] = bit_reader_read_signed(reader, bit_count);
    }
}

void delta_read_player(BitReader *reader, QuakePlayerState *state) {
    const size_t count = read_field_count(reader, COUNT_OF(player_fields));
    for (size_t i = 0; i < count; i++) {
        if (bit_reader_read(reader, 1))
            read_field(reader, player_fields[i], state);
    }
    const bool has_arrays = bit_reader_read(reader, 1);
    if (!has_arrays)
        return;
    read_array(reader, state->stats, 16);
    read_array(reader, state->persistent, 16);
    read_array(reader, state->ammo, 16);
    read_array(reader, state->powerups, 32);
}
