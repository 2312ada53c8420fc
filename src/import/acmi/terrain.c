// A flight has no terrain, so it gets flat land or sea, and airfields where aircraft stood.
#include "import/acmi/acmi.h"

static const double GEAR = 1.9; // an aircraft's height above what it stands on
static const double FIELD_RADIUS = 2500;

static bool has_ships(const AcmiFlight *flight) {
    EACH (craft, flight->crafts) {
        if (craft->cast == CAST_SHIP)
            return true;
    }
    return false;
}

void flight_find_ground(AcmiFlight *flight) {
    double lowest = INFINITY;
    bool is_touched = false;
    EACH (craft, flight->crafts) {
        for (size_t at = 0; craft_is_crewed(craft) && at < craft->path.count; at += PATH_WIDTH) {
            lowest = fmin(lowest, craft->path.items[at + PATH_PLACE + 1] -
                                      (craft->cast == CAST_AIRCRAFT ? GEAR : 0));
            is_touched |=
                craft->cast == CAST_GROUND ||
                (craft->path.count > PATH_WIDTH && vec_length(craft_velocity_at(craft, at)) < 2);
        }
    }
    flight->lowest = has_ships(flight) || lowest == INFINITY ? -0.05
                     : is_touched                            ? lowest - 0.05
                                                             : fmin(lowest, 0);
}

static bool is_on_ship(const AcmiFlight *flight, double time, Vec3 place) {
    EACH (craft, flight->crafts) {
        Vec3 ship;
        if (craft->cast == CAST_SHIP && craft_place_at(craft, time, &ship) &&
            vec_distance(ship, place) < 250)
            return true;
    }
    return false;
}

typedef ARRAY(Vec3) Fields;

// Each field is as low as the lowest thing that stands on it.
static void note_field(Fields *fields, Vec3 place) {
    EACH (field, *fields) {
        if (hypot(field->x - place.x, field->z - place.z) < FIELD_RADIUS) {
            field->y = fmin(field->y, place.y);
            return;
        }
    }
    PUSH(*fields, place);
}

// An aircraft that starts or ends at a crawl is parked. A hovering helicopter is not told apart, so
// only one that stays put counts.
static Fields find_fields(const AcmiFlight *flight) {
    Fields fields = {0};
    EACH (craft, flight->crafts) {
        for (int end = 0; craft->cast == CAST_AIRCRAFT && craft->path.count > PATH_WIDTH && end < 2;
             end++) {
            size_t at = end ? craft->path.count - PATH_WIDTH : 0;
            Vec3 place = vec_sub(vec_load(craft->path.items + at + PATH_PLACE), (Vec3){0, GEAR, 0}),
                 velocity = craft_velocity_at(craft, at);
            if (vec_length(velocity) < 1 && fabs(velocity.y) < 0.02 &&
                !is_on_ship(flight, craft->path.items[at], place))
                note_field(&fields, place);
        }
    }
    return fields;
}

void flight_add_ground(const AcmiFlight *flight, TakeBuilder *draft) {
    static const double LEAST_RISE = 1;
    Bytes *header = take_builder_props(draft, HEADER_ITEM);
    rt_properties_put_choice(header, "ground", rt_ground_names,
                             has_ships(flight) ? GROUND_SEA : GROUND_LAND);
    rt_properties_put_number(header, "ground_height", round(flight->lowest * 1e3) / 1e3);
    Fields fields = find_fields(flight);
    EACH (field, fields) {
        double rise = field->y - flight->lowest;
        if (rise < LEAST_RISE)
            continue;
        int entity = take_builder_add_unique(draft, KIND_ENTITY, "airfield");
        Bytes *props = take_builder_props(draft, entity);
        rt_properties_put_text(props, "shape", "cylinder");
        rt_properties_put_text(props, "color", "#66744e");
        rt_properties_put_vector(props, "size", (Vec3){2 * FIELD_RADIUS, rise, 2 * FIELD_RADIUS});
        row_set_vector(take_builder_open_row(draft, entity, 0, 0), POSE_POSITION,
                       vec_sub(*field, (Vec3){0, rise / 2, 0}));
    }
    free(fields.items);
}
