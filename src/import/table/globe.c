// A table of places on the globe, which is held in memory and rewritten in Retake's axes.
#include <glib.h>

#include "import/conventions.h"
#include "import/geo.h"
#include "import/path_repair.h"
#include "import/table/table.h"

// The column nearest to a coordinate whose cells are all one of `names`; or NULL.
static const TableColumn *find_hemisphere(const Table *table, const TableColumn *coordinate,
                                          const char *names) {
    const TableColumn *nearest = NULL;
    EACH (column, table->columns) {
        size_t letters = 0, others = 0;
        for (size_t i = 0; !others && i < table->data.count; i++) {
            const char *text = row_cell(&table->data.items[i], column->cell);
            letters += rank_among(names, text) > 0;
            others += *text && !rank_among(names, text) &&
                      !isnan(cell_any_number(row_cell(&table->data.items[i], coordinate->cell)));
        }
        if (letters && !others &&
            (!nearest || labs(column - coordinate) <= labs(nearest - coordinate)))
            nearest = column;
    }
    return nearest;
}

// As in "Longitude (°W)" or "lat_south"; but not "Longitude (E/W)" or "LatitudeDegrees".
static void negate_if_titled(TableColumn *column, const char *hemisphere) {
    char *pattern =
        rt_format("((°|\\xb0|deg(rees)?[ _]|[(\\[]) ?%c|%s)[)\\]]?$", *hemisphere, hemisphere);
    if (g_regex_match_simple(pattern, column->title, G_REGEX_RAW | G_REGEX_CASELESS, 0))
        column->scale = -fabs(column->scale);
    free(pattern);
}

void table_find_hemispheres(Table *table) {
    TableColumn *latitude = table->groups.items->columns[ROLE_LATITUDE];
    TableColumn *longitude = table->groups.items->columns[ROLE_LONGITUDE];
    negate_if_titled(latitude, "south");
    negate_if_titled(longitude, "west");
    latitude->hemisphere = find_hemisphere(table, latitude, "N|S|n|s|North|South|north|south");
    longitude->hemisphere = find_hemisphere(table, longitude, "E|W|e|w|East|West|east|west");
    if (!latitude->hemisphere || !longitude->hemisphere) // alone, it is a flag or a compass
        latitude->hemisphere = longitude->hemisphere = NULL;
}

// A receiver writes zeroes while it has no fix. They are a place only for what is near it anyway.
void table_drop_null_fixes(Table *table) {

    EACH (mover, table->movers) {
        Spool *spool = mover->samples;
        spool_load_all(spool);
        bool is_elsewhere = false;
        for (size_t at = SAMPLE_POSITION; at < spool->buffer.count; at += spool->width)
            is_elsewhere |= hypot(spool->buffer.items[at], spool->buffer.items[at + 1]) > 1;
        size_t kept = 0;
        for (size_t at = 0; at < spool->buffer.count; at += spool->width) {
            const double *sample = spool->buffer.items + at;
            if (!is_elsewhere || sample[SAMPLE_POSITION] != 0 || sample[SAMPLE_POSITION + 1] != 0)
                memmove(spool->buffer.items + spool->width * kept++, sample,
                        spool->width * sizeof *sample);
            else
                table_fault(table, FAULT_NO_FIX,
                            "a row has no fix, as its longitude and latitude are 0");
        }
        spool->count = kept;
        spool->buffer.count = kept * spool->width;
    }
}

static double to_degrees(GeoUnit unit, double value) {
    static const double degrees[] = {[GEO_AUTO] = 1,
                                     [GEO_DEG] = 1,
                                     [GEO_RAD] = 1 / RADIANS_PER_DEGREE,
                                     [GEO_E7] = 1e-7,
                                     [GEO_SEMICIRCLES] = 180 / 2147483648.0};
    return unit == GEO_DDMM ? trunc(value / 100) + fmod(value, 100) / 60 : value * degrees[unit];
}

static bool fail_on_degrees(const Table *table, GeoPoint site) {
    const bool is_latitude = fabs(site.latitude) > 90;
    const double value = is_latitude ? site.latitude : site.longitude;
    const char *cure =
        "if the columns are a game's own, name them with --column x=NAME --column z=NAME";
    if (fabs(value) > 1e5)
        cure = "if it is ten-millionths of one, give --geo-unit e7; if it is from a FIT file, "
               "--geo-unit semicircles";
    else if (is_latitude && fabs(value) <= 180 && fabs(site.longitude) <= 90)
        cure =
            "if the two are swapped, name them with --column latitude=NAME --column longitude=NAME";
    else if (is_latitude && fabs(value) <= 9000 && fabs(fmod(value, 100)) < 60)
        cure = "if it is degrees and minutes, as in NMEA, give --geo-unit ddmm";
    return rt_fail(table->report, "a %s is %.10g, which is not degrees; %s",
                   is_latitude ? "latitude" : "longitude", value, cure);
}

bool table_flatten(Table *table) {
    const GeoUnit unit = table->mapping.geo_unit;
    const double metres = length_unit_metres(table->mapping.length_unit);
    GeoPoint middle = {NAN};
    EACH (mover, table->movers) {
        Spool *spool = mover->samples;
        for (size_t at = 0; at < spool->buffer.count; at += spool->width)
            spool->buffer.items[at] = table_seconds(table, spool->buffer.items[at]);
        path_join_split_fixes(&spool->buffer, spool->width);
        mover->north_angles = rt_alloc(spool->count, sizeof *mover->north_angles);
        for (size_t i = 0; i < spool->count; i++) {
            double *place = spool->buffer.items + i * spool->width + SAMPLE_POSITION;
            const GeoPoint site = {to_degrees(unit, place[0]), to_degrees(unit, place[1])};
            if (fabs(site.latitude) > 90 || fabs(site.longitude) > 360)
                return fail_on_degrees(table, site);
            middle = isnan(middle.longitude) ? site : middle;
            const GeoProjection flat = geo_project(middle, site, place[2] * metres);
            vec_store(flat.position, place);
            mover->north_angles[i] = (float)flat.north_degrees;
        }
        path_smooth_height_steps(&spool->buffer, spool->width, metres);
        path_interpolate_stale_positions(&spool->buffer, spool->width);
    }
    return true;
}
