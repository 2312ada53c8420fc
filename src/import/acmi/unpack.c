// The text of a flight, from whatever it is wrapped in.
#include <string.h>
#include <zip.h>

#include "base/file.h"
#include "import/acmi/acmi.h"

static const size_t MOST_TEXT = (size_t)1 << 30;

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

static bool read_entry(zip_t *zip, Bytes *text, Report *report) {
    enum { STEP = 1 << 16 };
    zip_int64_t entry = find_entry(zip, report), got = 1;
    if (entry < 0)
        return false;
    zip_file_t *file = zip_fopen_index(zip, (zip_uint64_t)entry, 0);
    if (!file)
        return rt_fail(report, "cannot unzip it: %s", zip_strerror(zip));
    while (got > 0 && text->count <= MOST_TEXT) {
        uint8_t *room = rt_bytes_extend(text, STEP);
        if (!room)
            rt_out_of_memory();
        got = zip_fread(file, room, STEP);
        text->count -= STEP - (size_t)(got > 0 ? got : 0);
    }
    if (got < 0)
        rt_fail(report, "cannot unzip it: %s", zip_file_strerror(file));
    else if (got > 0)
        rt_fail(report, "it unzips to over %zu MB, which is the limit", MOST_TEXT >> 20);
    else
        text->items[text->count] = 0;
    zip_fclose(file);
    return got == 0;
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
    bool read = read_entry(zip, text, report) || rt_fail_in(report, "%s", path);
    zip_discard(zip);
    return read;
}
