// A flight has no terrain, so this gives it flat land or sea, and airfields where aircraft parked.
// Lengths are in metres, and speeds in metres a second.
#include "import/acmi/flight.h"

static const double GEAR_HEIGHT = 1.9; // of an aircraft's origin above what it stands on
static const double AIRFIELD_RADIUS = 2500;

static bool has_ships(const AcmiFlight *flight) {
    EACH (object, flight->objects) {
        if (object->category == CATEGORY_SHIP)
            return true;
    }
    return false;
}

void flight_find_ground_height(AcmiFlight *flight) {
    static const double CLEARANCE = 0.05; // of the ground below what stands or floats on it
    static const double MAX_STANDING_SPEED = 2;
    double lowest = INFINITY;
    bool is_ground_touched = false;
    EACH (object, flight->objects) {
        if (!category_is_crewed(object->category))
            continue;
        const double origin_height = object->category == CATEGORY_AIRCRAFT ? GEAR_HEIGHT : 0;
        const size_t row_count = object_row_count(object);
        for (size_t i = 0; i < row_count; i++) {
            lowest = fmin(lowest, object_row(object, i)[PATH_Y] - origin_height);
            is_ground_touched |=
                object->category == CATEGORY_GROUND ||
                (row_count > 1 && vec_length(object_velocity(object, i)) < MAX_STANDING_SPEED);
        }
    }
    if (has_ships(flight) || lowest == INFINITY)
        flight->ground_height = -CLEARANCE;
    else if (is_ground_touched)
        flight->ground_height = lowest - CLEARANCE;
    else
        flight->ground_height = fmin(lowest, 0);
}

// ---- Airfields

typedef ARRAY(Vec3) Airfields; // the centre of each one's surface

static bool is_on_ship(const AcmiFlight *flight, double time, Vec3 position) {
    static const double MAX_DISTANCE = 250;
    EACH (object, flight->objects) {
        Vec3 ship_position;
        if (object->category == CATEGORY_SHIP && object_position_at(object, time, &ship_position) &&
            vec_distance(ship_position, position) < MAX_DISTANCE)
            return true;
    }
    return false;
}

// An airfield is as low as the lowest aircraft that stands on it.
static void add_parking_spot(Airfields *airfields, Vec3 spot) {
    EACH (airfield, *airfields) {
        if (hypot(airfield->x - spot.x, airfield->z - spot.z) < AIRFIELD_RADIUS) {
            airfield->y = fmin(airfield->y, spot.y);
            return;
        }
    }
    PUSH(*airfields, spot);
}

// A hovering helicopter looks the same as a parked one, so only an aircraft that keeps its height
// counts.
static void add_if_parked(Airfields *airfields, const AcmiFlight *flight,
                          const AcmiObject *aircraft, size_t row_index) {
    static const double MAX_SPEED = 1, MAX_VERTICAL_SPEED = 0.02;
    const double *row = object_row(aircraft, row_index);
    const Vec3 spot = vec_sub(path_row_position(row), (Vec3){0, GEAR_HEIGHT, 0});
    const Vec3 velocity = object_velocity(aircraft, row_index);
    if (vec_length(velocity) < MAX_SPEED && fabs(velocity.y) < MAX_VERTICAL_SPEED &&
        !is_on_ship(flight, row[PATH_TIME], spot))
        add_parking_spot(airfields, spot);
}

// An aircraft may be parked at its start, and at its end.
static Airfields find_airfields(const AcmiFlight *flight) {
    Airfields airfields = {0};
    EACH (object, flight->objects) {
        const size_t row_count = object_row_count(object);
        if (object->category == CATEGORY_AIRCRAFT && row_count > 1) {
            add_if_parked(&airfields, flight, object, 0);
            add_if_parked(&airfields, flight, object, row_count - 1);
        }
    }
    return airfields;
}

// An airfield is a cylinder that rises `height` from the ground.
static void add_airfield(TakeBuilder *builder, Vec3 surface_centre, double height) {
    const int entity = take_builder_add_unique(builder, KIND_ENTITY, "airfield");
    Bytes *props = take_builder_props(builder, entity);
    rt_properties_put_text(props, "shape", rt_shape_names[SHAPE_CYLINDER]);
    rt_properties_put_text(props, "color", "#66744e");
    rt_properties_put_vector(props, "size",
                             (Vec3){2 * AIRFIELD_RADIUS, height, 2 * AIRFIELD_RADIUS});
    row_set_vector(take_builder_open_row(builder, entity, 0, 0), POSE_POSITION,
                   vec_sub(surface_centre, (Vec3){0, height / 2, 0}));
}

void flight_add_terrain(const AcmiFlight *flight, TakeBuilder *builder) {
    static const double MIN_AIRFIELD_HEIGHT = 1;
    Bytes *header = take_builder_props(builder, HEADER_ITEM);
    rt_properties_put_choice(header, "ground", rt_ground_names,
                             has_ships(flight) ? GROUND_SEA : GROUND_LAND);
    rt_properties_put_number(header, "ground_height", round(flight->ground_height * 1e3) / 1e3);
    Airfields airfields = find_airfields(flight);
    EACH (airfield, airfields) {
        const double height = airfield->y - flight->ground_height;
        if (height >= MIN_AIRFIELD_HEIGHT)
            add_airfield(builder, *airfield, height);
    }
    free(airfields.items);
}
