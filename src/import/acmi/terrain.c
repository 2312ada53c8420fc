// A flight has no terrain, so it gets the default stage's, which fits itself to the paths. This
// finds the level of its sea.
#include "import/acmi/flight.h"

static bool has_ships(const AcmiFlight *flight) {
    EACH (object, flight->objects) {
        if (object->category == CATEGORY_SHIP)
            return true;
    }
    return false;
}

// The sea is at zero, unless something would then drive or fly under it.
void flight_find_ground_height(AcmiFlight *flight) {
    static const double SEA_CLEARANCE = 0.05,
                        LAND_CLEARANCE = 4; // metres below what floats, or rolls
    flight->ground_height = has_ships(flight) ? -SEA_CLEARANCE : 0;
    if (has_ships(flight))
        return;
    EACH (object, flight->objects) {
        for (size_t i = 0; category_is_crewed(object->category) && i < object_row_count(object);
             i++)
            flight->ground_height =
                fmin(flight->ground_height, object_row(object, i)[PATH_Y] - LAND_CLEARANCE);
    }
}

void flight_add_terrain(const AcmiFlight *flight, TakeBuilder *builder) {
    Bytes *header = take_builder_props(builder, HEADER_ITEM);
    rt_properties_put_choice(header, "ground", rt_ground_names, GROUND_TERRAIN);
    rt_properties_put_number(header, "ground_height",
                             round_to_decimals(flight->ground_height, 1e3));
}
