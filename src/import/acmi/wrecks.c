// Many loggers remove an aircraft the moment that it is destroyed. This lets a burning wreck fall
// on.
#include "import/acmi/flight.h"
#include "import/appearance.h"

static const double GRAVITY = 9.80665;
static const double TERMINAL_SPEED = 105; // metres a second
static const double STEP_SECONDS = 0.1, MAX_FALL_SECONDS = 120;

// It tumbles faster as it slows down.
static void add_fall(const AcmiFlight *flight, const AcmiObject *object, int entity,
                     TakeBuilder *builder) {
    const double side = object->id % 2 ? 1 : -1;
    const Vec3 full_spin = {0.5, 0.35 * side, 1.9 * side}; // radians a second, about its own axes
    const double end_time = fmin(flight->end_time, object->removal_time + MAX_FALL_SECONDS);
    Vec3 position = path_row_position(object_last_row(object));
    object_position_at(object, object->removal_time, &position);
    Vec3 velocity = object_velocity(object, object_row_count(object) - 1);
    Quat rotation = quat_load(object_last_row(object) + PATH_ROTATION);
    double time = object->removal_time;
    for (int step = 1; time < end_time && position.y > flight->ground_height; step++) {
        flight_add_pose(builder, entity, time, 0, position, rotation);
        const double seconds = fmin(object->removal_time + step * STEP_SECONDS, end_time) - time;
        const double drag = GRAVITY * vec_length(velocity) / (TERMINAL_SPEED * TERMINAL_SPEED);
        position = vec_add(position, vec_scale(velocity, seconds));
        velocity = vec_scale(velocity, 1 / (1 + drag * seconds));
        velocity.y -= GRAVITY * seconds;
        const double turn = seconds * -expm1(-step * STEP_SECONDS);
        rotation = quat_normalize(
            quat_mul(rotation, rt_quat_from_rotation_vector(vec_scale(full_spin, turn))));
        time += seconds;
    }
    flight_add_pose(builder, entity, time, time < flight->end_time ? ROW_FLAG_GONE : 0, position,
                    rotation);
}

void flight_add_wrecks(const AcmiFlight *flight, TakeBuilder *builder) {
    EACH (index, flight->wrecks) {
        const AcmiObject *object = &flight->objects.items[*index];
        char *name = rt_format("%s wreck", take_builder_item_name(builder, object->entity));
        const int entity = take_builder_add_unique(builder, KIND_ENTITY, name);
        free(name);
        StandInChoice choice = object_stand_in_choice(object);
        choice.is_burnt = true;
        appearance_set_stand_in(builder, entity, choice);
        rt_properties_put_text(take_builder_props(builder, entity), "type", WRECK_TYPE);
        add_fall(flight, object, entity, builder);
        flight_add_fire(builder, entity, CATEGORY_AIRCRAFT, object->removal_time);
    }
}
