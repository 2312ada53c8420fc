// Recognises unsupported formats by regular expressions, and words the advice for each.
#include "import/unsupported_formats.h"

#include <glib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/memory.h"
#include "io/read.h"
#include "os/shell.h"

// A pattern is a regular expression over the file's first bytes.
static bool matches(const char *pattern, const char *start, size_t size) {
    GRegex *regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    const bool is_match = g_regex_match_full(regex, start, (gssize)size, 0, 0, NULL, NULL);
    g_regex_unref(regex);
    return is_match;
}

#define XML_ROOT(name) "^\\s*<(.*<)?(\\w+:)?" name "[\\s>]"

// A format that gpsbabel can convert to a table.
typedef struct {
    const char *pattern;
    const char *description;
    const char *gpsbabel_format;
    const char *gpsbabel_filter; // or NULL
} GpsFormat;

static const GpsFormat gps_formats[] = {
    {.pattern = XML_ROOT("gpx"), .description = "a GPX track", .gpsbabel_format = "gpx"},
    {.pattern = XML_ROOT("kml"), .description = "a KML file", .gpsbabel_format = "kml"},
    {.pattern = XML_ROOT("TrainingCenterDatabase"),
     .description = "a Garmin TCX track",
     .gpsbabel_format = "gtrnctr"},
    {.pattern = "^[\\x0c\\x0e].{7}\\.FIT",
     .description = "a Garmin FIT track",
     .gpsbabel_format = "garmin_fit"},
    // Without this filter, gpsbabel writes each position twice: with its pressure altitude, and
    // with its GPS altitude.
    {.pattern = "^A[A-Z0-9]{3}.*\\nH[FOP]DTE",
     .description = "an IGC flight log",
     .gpsbabel_format = "igc",
     .gpsbabel_filter = " -x track,merge"},
    {.pattern = "(^|\\n)\\$G[A-Z]RMC,\\d*(\\.\\d+)?,[AV],",
     .description = "an NMEA log",
     .gpsbabel_format = "nmea"},
    // Without an RMC sentence there is no date, and then gpsbabel drops every point.
    {.pattern = "(^|\\n)\\$G[A-Z](GGA|GLL|GSV|GSA|VTG|TXT),[^\\n]*\\*[0-9A-Fa-f]{2}\\s",
     .description = "an NMEA log",
     .gpsbabel_format = "nmea,date=20000101"},
};

#define UNPACK_IT "; unpack it first. Retake reads zip, gzip and zstd"

static const struct {
    const char *pattern, *advice;
} other_formats[] = {
    {"^7z\\xbc\\xaf", "it is a 7z archive; unpack it, or save the flight from Tacview as a zip"},
    {"^.{257}ustar[\\0 ]", "it is a tar archive" UNPACK_IT},
    {"^Rar!\\x1a", "it is a RAR archive" UNPACK_IT},
    {"^\\xfd7zXZ\\0", "it is compressed with xz" UNPACK_IT},
    {"^BZh\\d1AY&SY", "it is compressed with bzip2" UNPACK_IT},
    {"^\\xd0\\xcf\\x11\\xe0", "it is an Office document; if it is a spreadsheet, save it as CSV"},
    {"^\\xe5\\xac\\x00\\x10",
     "War Thunder's own replays (.wrpl) are in a closed format; record an ACMI file as you fly, "
     "with a Tacview logger such as Thunder Viewer, and open that"},
};

static bool fail_with_gpsbabel_command(const UnpackedFile *file, const GpsFormat *format,
                                       Report *report) {
    const char *path = unpacked_file_replay_path(file);
    const bool is_on_disk = unpacked_file_is_on_disk(file);
    char *csv_path = rt_format("%s.csv", is_on_disk ? path : os_path_base_name(path));
    char *input_argument = is_on_disk ? os_shell_quote(path) : rt_copy_text("FILE");
    char *output_argument = os_shell_quote(csv_path);
    rt_fail(report,
            "it is %s, which Retake does not read. %s it to a table, and open that: gpsbabel -t -i "
            "%s -f %s%s -o unicsv,utc=0 -F %s",
            format->description, is_on_disk ? "Convert" : "Unpack it, convert",
            format->gpsbabel_format, input_argument,
            format->gpsbabel_filter ? format->gpsbabel_filter : "", output_argument);
    free(csv_path);
    free(input_argument);
    free(output_argument);
    return false;
}

// A log starts with an object on one line, and a table never starts with an array of arrays or
// objects. In a file that is named .json, any object or array counts.
static bool is_other_json(const UnpackedFile *file, const char *text, size_t size) {
    if (unpacked_name_has_extension(unpacked_file_replay_path(file), ".json"))
        return matches("^\\s*[{[]", text, size);
    return matches("^\\s*(\\{\\s*\\n|\\[\\s*[{[])", text, size);
}

bool check_for_unsupported_format(const UnpackedFile *file, const char *start, size_t size,
                                  Report *report) {
    const char *text = rt_skip_bom(start);
    size -= (size_t)(text - start);
    for (size_t i = 0; i < COUNT_OF(gps_formats); i++) {
        if (matches(gps_formats[i].pattern, text, size))
            return fail_with_gpsbabel_command(file, &gps_formats[i], report);
    }
    for (size_t i = 0; i < COUNT_OF(other_formats); i++) {
        if (matches(other_formats[i].pattern, text, size))
            return rt_fail(report, "%s", other_formats[i].advice);
    }
    if (rt_is_wide_text(text, size))
        return rt_fail_not_utf8(text, size, report);
    if (strstr(text, "\"retake_log\""))
        return true;
    if (strstr(text, "\"retake_shot\""))
        return rt_fail(report, "it is a shot, and not a replay%s",
                       unpacked_file_is_on_disk(file) ? "" : "; unpack it first");
    return !is_other_json(file, text, size) ||
           rt_fail(report, "it is JSON, but not a replay or a shot. A log starts with the line "
                           "{\"retake_log\":1}, and a shot has the key \"retake_shot\"; for plain "
                           "positions, write a CSV table of time, x, y and z");
}
