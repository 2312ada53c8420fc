// The text of a flight, from whatever it is wrapped in.
#include <inttypes.h>
#include <string.h>
#include <zip.h>

#include "base/file.h"
#include "import/acmi/acmi.h"

// Flights shrink some ten times in a zip, and a run of one byte a thousand times.
enum { FREE_MIB = 64, MOST_RATIO = 50, MOST_MIB = 500 };

// The one named as a flight, or else the only file. macOS adds a hidden twin of each.
static zip_int64_t find_entry(zip_t *zip, Report *report) {
    zip_int64_t flight = -1, other = -1;
    int flights = 0, others = 0;
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip, 0); i++) {
        const char *name = zip_get_name(zip, (zip_uint64_t)i, 0);
        if (!name || !*name || name[strlen(name) - 1] == '/' || *rt_base_name(name) == '.')
            continue;
        bool is_flight = rt_has_extension(name, ".acmi");
        *(is_flight ? &flight : &other) = i;
        ++*(is_flight ? &flights : &others);
    }
    if (flights == 1 || (!flights && others == 1))
        return flights ? flight : other;
    if (flights)
        rt_fail(report, "this zip holds %d flights; unpack the one that you want", flights);
    else
        rt_fail(report,
                "this zip holds no Tacview flight (.acmi); if it is a spreadsheet, save it as CSV");
    return -1;
}

// It holds the zip to the size that it declares.
static bool read_entry(zip_t *zip, size_t zip_size, Bytes *text, Report *report) {
    zip_int64_t entry = find_entry(zip, report);
    zip_stat_t declared;
    if (entry < 0)
        return false;
    if (zip_stat_index(zip, (zip_uint64_t)entry, 0, &declared) != 0)
        return rt_fail(report, "cannot unzip it: %s", zip_strerror(zip));
    size_t most_mib = (size_t)fmin(FREE_MIB + (double)(MOST_RATIO * zip_size >> 20), MOST_MIB);
    if (declared.size > most_mib << 20)
        return rt_fail(report,
                       "it unzips to %" PRIu64
                       " MiB; the limit for its size is %zu MiB, so unzip it first",
                       declared.size >> 20, most_mib);
    zip_file_t *file = zip_fopen_index(zip, (zip_uint64_t)entry, 0);
    if (!file)
        return rt_fail(report, "cannot unzip it: %s", zip_strerror(zip));
    if (!rt_bytes_extend(text, declared.size))
        rt_out_of_memory();
    // Its checksum is tested only by a read that finds the end.
    zip_int64_t got = zip_fread(file, text->items, declared.size),
                more = got < 0 ? got : zip_fread(file, &(char){0}, 1);
    bool read = (more >= 0 || rt_fail(report, "cannot unzip it: %s", zip_file_strerror(file))) &&
                ((more == 0 && (size_t)got == declared.size) ||
                 rt_fail(report, "cannot unzip it: it is not of the size that it declares"));
    text->items[text->count] = 0;
    zip_fclose(file);
    return read;
}

bool flight_unpack(const char *path, Bytes *text, Report *report) {
    char start[8];
    if (!rt_peek_file(path, start, sizeof start, report))
        return false;
    if (strncmp(start, "PK", 2) != 0)
        return rt_read_file(path, text, report);
    int code;
    zip_t *zip = zip_open(path, ZIP_RDONLY, &code);
    if (!zip) {
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        rt_fail(report, "%s: cannot unzip it, so it may be cut short: %s", path,
                zip_error_strerror(&error));
        zip_error_fini(&error);
        return false;
    }
    bool read = read_entry(zip, rt_file_size(path), text, report) || rt_fail_in(report, "%s", path);
    zip_discard(zip);
    return read;
}
