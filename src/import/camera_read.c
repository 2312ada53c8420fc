// Reads a camera file, for a clip or as a replay.
#include <assert.h>
#include <string.h>

#include "base/encoding.h"
#include "import/ascii.h"
#include "import/camera_file.h"
#include "import/importer.h"
#include "import/teleport.h"
#include "import/truncated_line.h"
#include "io/read.h"
#include "take/rows.h"

#define BLANKS " \t"
#define LINE_ENDS "\r\n"

static const double MAX_MAGNITUDE = 1e12;
static const double MIN_FOV_DEGREES = 0.01, MAX_FOV_DEGREES = 179;
static const double DEFAULT_FPS = 30, DEFAULT_ASPECT_RATIO = 16.0 / 9;
// A line holds a time or a frame number, and then a row as camera_file.h describes it.
enum { LINE_TIME, LINE_ROW, LINE_FOV = LINE_ROW + CAMERA_FILE_FOV, LINE_MAX_NUMBERS };
enum { MAX_QUOTED_LENGTH = 40 };

typedef struct {
    CameraFileFormat format;
    DoubleArray *rows;        // of KIND_CAMERA
    size_t column_count;      // of the file's rows; 0 before the first
    double first_time;        // in frames, for a .chan
    bool is_in_header;        // of a .cam
    bool is_fov_for_4_3;      // the .cam's fields of view are those of a 4:3 picture
    bool euler_order_matters; // another order would give another view
    Report *report;
} CameraFileReader;

static RowSpan camera_rows(const DoubleArray *numbers) {
    const size_t width = rt_track_layout(KIND_CAMERA)->width;
    return (RowSpan){.first = numbers->items, .count = numbers->count / width, .width = width};
}

static double last_row_time(const DoubleArray *numbers) {
    const RowSpan rows = camera_rows(numbers);
    return rows_at(rows, rows.count - 1)[ROW_TIME];
}

// ---- Lines

static bool has_cam_signature(const char *text) {
    text += strspn(text, BLANKS LINE_ENDS);
    while (*text == '#') {
        text += strcspn(text, LINE_ENDS);
        text += strspn(text, BLANKS LINE_ENDS);
    }
    return starts_with_ignoring_case(text, CAM_SIGNATURE);
}

bool camera_file_recognise(const char *path, const char *start) {
    return has_cam_signature(rt_skip_bom(start)) || os_path_has_extension(path, ".chan");
}

// `*count` gets how many numbers the line has, which may be more than `numbers` holds.
static bool parse_numbers(const char *line, double numbers[LINE_MAX_NUMBERS], size_t *count,
                          Report *report) {
    for (*count = 0;; ++*count) {
        line += strspn(line, BLANKS);
        const size_t length = strcspn(line, BLANKS);
        if (!length)
            return true;
        char *end;
        const double number = strtod(line, &end);
        if (end != line + length || !(fabs(number) < MAX_MAGNITUDE))
            return rt_fail(report, "column %zu: \"%.*s\" is not a usable number", *count + 1,
                           (int)MIN(length, MAX_QUOTED_LENGTH), line);
        if (*count < LINE_MAX_NUMBERS)
            numbers[*count] = number;
        line += length;
    }
}

// Exporters misspell the list of channels, so that line is not read.
static bool read_header_line(CameraFileReader *reader, const char *line) {
    if (starts_with_ignoring_case(line, "version") &&
        strtol(line + strlen("version"), NULL, 10) > 2)
        return rt_fail(reader->report, "Retake reads versions 1 and 2 of a .cam, and not this one");
    reader->is_fov_for_4_3 |= starts_with_ignoring_case(line, "scaleFov none");
    reader->is_in_header = !starts_with_ignoring_case(line, "DATA");
    return true;
}

static void add_row(CameraFileReader *reader, double time, const double *file_row) {
    static const double SAME_ROTATION_DOT = 1 - 1e-8;
    CameraFileFormat format = reader->format;
    if (reader->is_fov_for_4_3)
        format.aspect_ratio = 4.0 / 3;
    const View view = camera_file_decode_row(&format, file_row);
    format.euler_order = EULER_XYZ;
    const Quat rotation_as_xyz = camera_file_decode_row(&format, file_row).rotation;
    reader->euler_order_matters |=
        fabs(quat_dot(view.rotation, rotation_as_xyz)) < SAME_ROTATION_DOT;

    double *row = rt_rows_add(reader->rows, KIND_CAMERA, time, 0);
    if (!row)
        rt_out_of_memory();
    row_set_vector(row, POSE_POSITION, view.position);
    row_set_rotation(row, view.rotation);
    row_set_number(row, CAMERA_FOV, view.fov_degrees);
}

// Returns what the row should have had, or NULL if it has the right count of numbers.
static const char *expected_columns(const CameraFileReader *reader, size_t count) {
    if (reader->column_count)
        return count == reader->column_count ? NULL : "as many as the first row";
    if (count == LINE_MAX_NUMBERS)
        return NULL;
    if (reader->format.is_cam)
        return "time, x, y, z, roll, pitch, yaw and fov";
    return count == LINE_FOV ? NULL : "frame, x, y, z, three angles, and perhaps fov";
}

static bool read_data_line(CameraFileReader *reader, const char *line) {
    const CameraFileFormat *format = &reader->format;
    double numbers[LINE_MAX_NUMBERS] = {[LINE_FOV] = format->fov_degrees};
    size_t count;
    if (!parse_numbers(line, numbers, &count, reader->report))
        return false;
    const char *expected = expected_columns(reader, count);
    if (expected)
        return rt_fail(reader->report, "it has %zu numbers; expected %s", count, expected);
    if (numbers[LINE_FOV] < MIN_FOV_DEGREES || numbers[LINE_FOV] > MAX_FOV_DEGREES)
        return rt_fail(reader->report, "column %d: a field of view is from %g to %g degrees",
                       LINE_FOV + 1, MIN_FOV_DEGREES, MAX_FOV_DEGREES);
    if (!reader->column_count)
        reader->first_time = numbers[LINE_TIME];
    reader->column_count = count;
    const double time =
        (numbers[LINE_TIME] - reader->first_time) / (format->is_cam ? 1 : format->fps);
    if (reader->rows->count && time < last_row_time(reader->rows))
        return rt_fail(reader->report, "column 1: time runs backwards");
    add_row(reader, time, numbers + LINE_ROW);
    return true;
}

static bool read_line(CameraFileReader *reader, const char *line) {
    line += strspn(line, BLANKS);
    if (!*line || *line == '#')
        return true;
    return reader->is_in_header ? read_header_line(reader, line) : read_data_line(reader, line);
}

// Ends the line with a zero. Returns the next line, or NULL if there is none.
static char *terminate_line(char *line) {
    char *end = strpbrk(line, LINE_ENDS);
    if (!end)
        return NULL;
    const bool is_crlf = end[0] == '\r' && end[1] == '\n';
    *end = '\0';
    return end + (is_crlf ? 2 : 1);
}

static bool read_lines(CameraFileReader *reader, char *text, size_t size, const char *path) {
    if (memchr(text, 0, size))
        return rt_fail(reader->report, "%s: it has a zero byte, so it is not a .chan or .cam",
                       path);
    reader->format.is_cam = has_cam_signature(text);
    reader->is_in_header = reader->format.is_cam;
    const bool uses_last_cell = true;
    const size_t truncated_size = truncated_line_size(text, size, ' ', uses_last_cell);
    const char *truncated_line = truncated_size ? text + size - truncated_size : NULL;
    char *line = text;
    for (size_t line_number = 1; line; line_number++) {
        if (line == truncated_line && reader->rows->count) {
            rt_warn(reader->report, "%s: line %zu, the last, is cut short, and was left out", path,
                    line_number);
            break;
        }
        char *next_line = terminate_line(line);
        if (!read_line(reader, line))
            return rt_fail_in(reader->report, "%s:%zu", path, line_number);
        line = next_line;
    }
    return reader->rows->count || rt_fail(reader->report, "%s: it has no rows%s", path,
                                          reader->format.is_cam ? " after a line DATA" : "");
}

// ---- Cuts

// A cut may show in any of these.
typedef enum {
    CUT_METRIC_POSITION, // metres
    CUT_METRIC_ROTATION, // radians
    CUT_METRIC_ZOOM,     // the logarithm of the ratio of two fields of view
    CUT_METRIC_COUNT
} CutMetric;

static double distance_between(const double *from, const double *to, CutMetric metric) {
    if (metric == CUT_METRIC_POSITION)
        return vec_distance(vec_load(from + POSE_POSITION), vec_load(to + POSE_POSITION));
    if (metric == CUT_METRIC_ZOOM)
        return fabs(log(from[CAMERA_FOV] / to[CAMERA_FOV]));
    const double dot = quat_dot(quat_load(from + POSE_ROTATION), quat_load(to + POSE_ROTATION));
    return 2 * acos(fmin(1, fabs(dot)));
}

// An index before the first row has wrapped round, and so is beyond the last.
static PathStep step_to(RowSpan rows, size_t index, CutMetric metric) {
    if (index == 0 || index >= rows.count)
        return (PathStep){0};
    const double *from = rows_at(rows, index - 1);
    const double *to = rows_at(rows, index);
    return (PathStep){.distance = distance_between(from, to, metric),
                      .seconds = to[ROW_TIME] - from[ROW_TIME]};
}

static bool cuts_to(RowSpan rows, size_t index) {
    static const double min_distances[CUT_METRIC_COUNT] = {
        [CUT_METRIC_POSITION] = 0.5,
        [CUT_METRIC_ROTATION] = 10 * RADIANS_PER_DEGREE,
        [CUT_METRIC_ZOOM] = 0.1,
    };
    for (CutMetric metric = 0; metric < CUT_METRIC_COUNT; metric++) {
        const TeleportRule rule = {.limit = {.distance = min_distances[metric]},
                                   .edge_limit = {.distance = 4 * min_distances[metric]},
                                   .ratio = 5};
        PathStep steps[TELEPORT_WINDOW_STEPS];
        for (size_t i = 0; i < TELEPORT_WINDOW_STEPS; i++)
            steps[i] = step_to(rows, index + i - TELEPORT_WINDOW_CENTRE, metric);
        if (step_is_teleport(&rule, steps))
            return true;
    }
    return false;
}

// The files have no mark for a cut. Rows that are further apart than frames are keyframes, and
// never cuts. Returns how many cuts there are.
static size_t mark_cuts(DoubleArray *numbers) {
    static const double MAX_FRAME_SECONDS = 0.11;
    // A cut moves this much earlier, so that rounding cannot put its frame before it.
    static const double ROUNDING_SECONDS = 1e-6;
    const RowSpan rows = camera_rows(numbers);
    size_t cut_count = 0;
    for (size_t i = 1; i < rows.count; i++) {
        double *row = numbers->items + i * rows.width;
        const double seconds = row[ROW_TIME] - rows_at(rows, i - 1)[ROW_TIME];
        if (seconds < MAX_FRAME_SECONDS && seconds > 2 * ROUNDING_SECONDS && cuts_to(rows, i)) {
            row[ROW_FLAGS] = (unsigned)row[ROW_FLAGS] | ROW_FLAG_TELEPORT;
            row[ROW_TIME] -= ROUNDING_SECONDS;
            cut_count++;
        }
    }
    return cut_count;
}

// ---- The whole file

static void print_summary(const CameraFileReader *reader, const char *path, size_t cut_count) {
    const CameraFileFormat *format = &reader->format;
    char rate[48] = "";
    if (!format->is_cam)
        snprintf(rate, sizeof rate, " at %g a second", format->fps);
    rt_note(reader->report, "%s: %zu rows%s, %g s, %zu cut%s", path,
            camera_rows(reader->rows).count, rate, last_row_time(reader->rows), cut_count,
            cut_count == 1 ? "" : "s");
    if (format->axes == (format->is_cam ? CAMERA_AXES_BLENDER : CAMERA_AXES_SOURCE))
        rt_warn(reader->report, "%s: the axes `blender` are for a .chan, and `source` for a .cam",
                path);
    if (reader->euler_order_matters && !format->euler_order)
        rt_warn(reader->report,
                "%s: its angles were taken in Nuke's order, zxy; Blender's is xyz. --euler settles "
                "it, or a clip's camera.euler",
                path);
    if (format->is_cam && !format->axes && !format->length_unit)
        rt_warn(reader->report,
                "%s: it was taken to be in cm, as Retake and Blender's add-on write it. "
                "--length-unit cm settles it, or --axes source "
                "for a Source game's own places; in a clip, camera.length_unit or camera.axes",
                path);
}

bool camera_file_read(const char *path, CameraFileFormat format, DoubleArray *rows,
                      Report *report) {
    assert(rows->count == 0);
    Bytes text = {0};
    if (!io_read_text_file(path, FILE_MAX_MIB, &text, report))
        return false;
    CameraFileReader reader = {.format = format, .rows = rows, .report = report};
    const bool is_valid = read_lines(&reader, (char *)text.items, text.count, path);
    rt_bytes_free(&text);
    if (!is_valid) {
        free(rows->items);
        *rows = (DoubleArray){0};
        return false;
    }
    print_summary(&reader, path, mark_cuts(rows));
    return true;
}

static CameraAxes camera_axes_for(Engine engine) {
    if (engine == ENGINE_SOURCE)
        return CAMERA_AXES_SOURCE;
    return engine == ENGINE_BLENDER ? CAMERA_AXES_BLENDER : CAMERA_AXES_AUTO;
}

bool camera_file_import(const ImportSource *source, TakeBuilder *builder, Report *report) {
    const ImportMapping *mapping = &source->options->mapping;
    const bool has_rate = mapping->rate > 0;
    const CameraFileFormat format = {
        .axes = camera_axes_for(mapping->axes),
        .euler_order = mapping->euler,
        .length_unit = mapping->length_unit,
        .fps = has_rate ? mapping->rate : DEFAULT_FPS,
        .aspect_ratio = DEFAULT_ASPECT_RATIO,
        .fov_degrees = DEFAULT_FOV_DEGREES,
    };
    // Axes that no camera file can have are an error, unless they may be meant for another
    // recording. A builder without one holds only its header.
    const bool is_only_source = builder->items.count == 1;
    if (mapping->axes && !format.axes && is_only_source)
        return rt_fail(report, "%s: a camera file's --axes is blender or source", source->path);

    const double start_time = take_builder_start_time(builder);
    static const DefinitionKind replaced_kinds[] = {KIND_CAMERA, KIND_RIG, KIND_RIG_TUNING};
    for (size_t i = 0; i < COUNT_OF(replaced_kinds); i++)
        take_builder_remove(builder, replaced_kinds[i], MAIN_CAMERA_NAME);
    // The file's poses are final, so they are stored as the camera after shake.
    const int track = take_builder_find_or_add(builder, KIND_SHAKEN_CAMERA, MAIN_CAMERA_NAME);
    DoubleArray *rows = &builder->items.items[track].rows;
    rows->count = 0;
    if (!camera_file_read(source->path, format, rows, report))
        return false;
    if (!has_rate && os_path_has_extension(source->path, ".chan"))
        rt_warn(report,
                "%s: a .chan has no rate; it was taken to be %g frames a second. --rate settles it",
                source->path, format.fps);
    for (size_t at = 0; at < rows->count; at += rt_track_layout(KIND_CAMERA)->width)
        rows->items[at + ROW_TIME] += start_time;
    return true;
}
