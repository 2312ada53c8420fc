// Handles a table of longitudes and latitudes. Its samples are held in memory, and rewritten in
// Retake's axes. A fix is a position from a GPS receiver.
#include <assert.h>
#include <glib.h>

#include "import/conventions.h"
#include "import/geo.h"
#include "import/path_repair.h"
#include "import/table/table.h"

// The position of a sample that is not yet projected.
enum { SAMPLE_LONGITUDE = SAMPLE_POSITION, SAMPLE_LATITUDE, SAMPLE_ALTITUDE };

// ---- Hemispheres

// Whether the column has some of `names`, and no other text in any row that has the coordinate.
static bool is_hemisphere_column(const Table *table, const TableColumn *column,
                                 const TableColumn *coordinate, WordList names) {
    bool has_name = false;
    EACH (row, table->first_data_rows) {
        const char *text = row_cell(row, column->cell);
        if (is_any_word(names, text))
            has_name = true;
        else if (*text && !isnan(cell_number_or_nan(row_cell(row, coordinate->cell))))
            return false;
    }
    return has_name;
}

// The nearest such column to the coordinate, or NULL.
static const TableColumn *find_hemisphere_column(const Table *table, const TableColumn *coordinate,
                                                 WordList names) {
    const TableColumn *nearest = NULL;
    EACH (column, table->columns) {
        if (is_hemisphere_column(table, column, coordinate, names) &&
            (!nearest || llabs(column - coordinate) <= llabs(nearest - coordinate)))
            nearest = column;
    }
    return nearest;
}

// Negates a column such as "Longitude (°W)" or "lat_south", but not "Longitude (E/W)" or
// "LatitudeDegrees".
static void negate_if_title_names(TableColumn *column, const char *hemisphere) {
    char *pattern =
        rt_format("((°|\\xb0|deg(rees)?[ _]|[(\\[]) ?%c|%s)[)\\]]?$", *hemisphere, hemisphere);
    if (g_regex_match_simple(pattern, column->title, G_REGEX_RAW | G_REGEX_CASELESS, 0))
        column->scale = -fabs(column->scale);
    free(pattern);
}

void table_find_hemispheres(Table *table) {
    TableColumn *latitude = table->groups.items[0].columns[ROLE_LATITUDE];
    TableColumn *longitude = table->groups.items[0].columns[ROLE_LONGITUDE];
    negate_if_title_names(latitude, "south");
    negate_if_title_names(longitude, "west");
    const TableColumn *north_south = find_hemisphere_column(
        table, latitude, WORDS("N", "S", "n", "s", "North", "South", "north", "south"));
    const TableColumn *east_west = find_hemisphere_column(
        table, longitude, WORDS("E", "W", "e", "w", "East", "West", "east", "west"));
    if (north_south && east_west) { // one alone is a flag or a compass
        latitude->hemisphere = north_south;
        longitude->hemisphere = east_west;
    }
}

// ---- Missing fixes

static bool goes_far_from_zero(const Spool *samples) {
    static const double MIN_DEGREES = 1;
    for (size_t i = 0; i < samples->count; i++) {
        const double *sample = samples->buffer.items + i * samples->width;
        if (hypot(sample[SAMPLE_LONGITUDE], sample[SAMPLE_LATITUDE]) > MIN_DEGREES)
            return true;
    }
    return false;
}

// A GPS receiver writes zeroes while it has no fix. Those are a real position only for an entity
// that stays near them anyway.
void table_drop_null_fixes(Table *table) {
    EACH (entity, table->entities) {
        Spool *samples = entity->samples;
        spool_load_all(samples);
        if (!goes_far_from_zero(samples))
            continue;
        size_t kept_count = 0;
        for (size_t i = 0; i < samples->count; i++) {
            const double *sample = samples->buffer.items + i * samples->width;
            if (sample[SAMPLE_LONGITUDE] == 0 && sample[SAMPLE_LATITUDE] == 0) {
                table_add_fault(table, FAULT_NO_GPS_FIX,
                                "a row has no fix, as its longitude and latitude are 0");
                continue;
            }
            memmove(samples->buffer.items + kept_count * samples->width, sample,
                    samples->width * sizeof *sample);
            kept_count++;
        }
        samples->count = kept_count;
        samples->buffer.count = kept_count * samples->width;
    }
}

// ---- Projection

static double to_degrees(GeoUnit unit, double value) {
    if (unit == GEO_DDMM)
        return trunc(value / 100) + fmod(value, 100) / 60;
    static const double degrees_per_unit[] = {[GEO_AUTO] = 1,
                                              [GEO_DEG] = 1,
                                              [GEO_RAD] = 1 / RADIANS_PER_DEGREE,
                                              [GEO_E7] = 1e-7,
                                              [GEO_SEMICIRCLES] = 180 / 2147483648.0};
    return value * degrees_per_unit[unit];
}

static bool fail_on_degrees(const Table *table, GeoPoint point) {
    const bool is_latitude = fabs(point.latitude) > 90;
    const double value = is_latitude ? point.latitude : point.longitude;
    const bool may_be_scaled_integer = fabs(value) > 1e5;
    const bool may_be_swapped = is_latitude && fabs(value) <= 180 && fabs(point.longitude) <= 90;
    const bool may_be_ddmm = is_latitude && fabs(value) <= 9000 && fabs(fmod(value, 100)) < 60;
    const char *advice =
        "if the columns are a game's own, name them with --column x=NAME --column z=NAME";
    if (may_be_scaled_integer)
        advice = "if it is ten-millionths of one, give --geo-unit e7; if it is from a FIT file, "
                 "--geo-unit semicircles";
    else if (may_be_swapped)
        advice =
            "if the two are swapped, name them with --column latitude=NAME --column longitude=NAME";
    else if (may_be_ddmm)
        advice = "if it is degrees and minutes, as in NMEA, give --geo-unit ddmm";
    return rt_fail(table->report, "a %s is %.10g, which is not degrees; %s",
                   is_latitude ? "latitude" : "longitude", value, advice);
}

// If the origin's longitude is NAN, the entity's first sample becomes the origin.
static bool project_entity(const Table *table, TableEntity *entity, GeoPoint *origin) {
    const GeoUnit unit = table->mapping.geo_unit;
    const double metres_per_unit = length_unit_metres(table->mapping.length_unit);
    Spool *samples = entity->samples;
    assert(!samples->extents.count); // table_drop_null_fixes has loaded them all
    for (size_t i = 0; i < samples->count; i++) {
        double *sample = samples->buffer.items + i * samples->width;
        sample[SAMPLE_TIME] = table_seconds(table, sample[SAMPLE_TIME]);
    }
    path_join_split_fixes(&samples->buffer, samples->width);
    entity->north_degrees = rt_alloc(samples->count, sizeof *entity->north_degrees);
    for (size_t i = 0; i < samples->count; i++) {
        double *sample = samples->buffer.items + i * samples->width;
        const GeoPoint point = {.longitude = to_degrees(unit, sample[SAMPLE_LONGITUDE]),
                                .latitude = to_degrees(unit, sample[SAMPLE_LATITUDE])};
        if (fabs(point.latitude) > 90 || fabs(point.longitude) > 360)
            return fail_on_degrees(table, point);
        if (isnan(origin->longitude))
            *origin = point;
        const GeoProjection projected =
            geo_project(*origin, point, sample[SAMPLE_ALTITUDE] * metres_per_unit);
        vec_store(projected.position, sample + SAMPLE_POSITION);
        entity->north_degrees[i] = (float)projected.north_degrees;
    }
    path_smooth_height_steps(&samples->buffer, samples->width, metres_per_unit);
    path_interpolate_stale_positions(&samples->buffer, samples->width);
    return true;
}

bool table_project_samples(Table *table) {
    GeoPoint origin = {.longitude = NAN};
    EACH (entity, table->entities) {
        if (!project_entity(table, entity, &origin))
            return false;
    }
    return true;
}
