// Reads a camera file, for a clip or as a replay.
#include <string.h>
#include <strings.h>

#include "base/encoding.h"
#include "import/camera_file.h"
#include "import/importer.h"
#include "import/teleport.h"
#include "import/truncated_line.h"
#include "io/read.h"
#include "take/rows.h"

#define BLANKS " \t"
#define LINE_ENDS "\r\n"
static const double FURTHEST = 1e12;

typedef struct {
    CameraFileFormat file;
    DoubleArray *rows;
    size_t width;     // of the file's rows; 0 before the first
    double first;     // frame or time
    bool in_header;   // of a .cam
    bool is_for_4_3;  // its field of view
    bool order_tells; // another order of angles would give another view
    Report *report;
} Reader;

static bool begins(const char *line, const char *words) {
    return strncasecmp(line, words, strlen(words)) == 0;
}

static const char *past_comments(const char *text) {
    while (*(text += strspn(text, BLANKS LINE_ENDS)) == '#')
        text += strcspn(text, LINE_ENDS);
    return text;
}

// How many words a line has. The first of them that is no number is left in `bad`.
static size_t split(const char *line, double numbers[1 + CAMERA_FILE_WIDTH], const char **bad) {
    size_t count = 0;
    *bad = NULL;
    for (size_t length; line += strspn(line, BLANKS), (length = strcspn(line, BLANKS LINE_ENDS));
         line += length) {
        char *end;
        double number = strtod(line, &end);
        if (end != line + length || !(fabs(number) < FURTHEST)) {
            *bad = line;
            break;
        }
        if (count <= CAMERA_FILE_WIDTH)
            numbers[count] = number;
        count++;
    }
    return count;
}

bool camera_file_recognise(const char *path, const char *start) {
    return begins(past_comments(rt_skip_bom(start)), CAM_SIGNATURE) ||
           os_path_has_extension(path, ".chan");
}

// Exporters misspell the list of channels, so it goes unread.
static bool read_header(Reader *reader, const char *line) {
    if (begins(line, "version") && strtol(line + strlen("version"), NULL, 10) > 2)
        return rt_fail(reader->report, "Retake reads versions 1 and 2 of a .cam, and not this one");
    reader->is_for_4_3 |= begins(line, "scaleFov none");
    reader->in_header = !begins(line, "DATA");
    return true;
}

static void add_row(Reader *reader, double time, const double *numbers) {
    CameraFileFormat file = reader->file;
    file.aspect_ratio = reader->is_for_4_3 ? 4.0 / 3 : file.aspect_ratio;
    View view = camera_file_decode_row(&file, numbers);
    file.euler_order = EULER_XYZ;
    reader->order_tells |=
        fabs(quat_dot(view.rotation, camera_file_decode_row(&file, numbers).rotation)) < 1 - 1e-8;
    double *row = rt_rows_add(reader->rows, KIND_CAMERA, time, 0);
    if (!row)
        rt_out_of_memory();
    row_set_vector(row, POSE_POSITION, view.position);
    row_set_rotation(row, view.rotation);
    row_set_number(row, CAMERA_FOV, view.fov_degrees);
}

static bool read_row(Reader *reader, const char *line) {
    const CameraFileFormat *file = &reader->file;
    double numbers[1 + CAMERA_FILE_WIDTH] = {[1 + CAMERA_FILE_FOV] = file->fov_degrees};
    const char *bad;
    size_t count = split(line, numbers, &bad), most = COUNT_OF(numbers);
    if (bad)
        return rt_fail(reader->report, "column %zu: \"%.*s\" is not a usable number", count + 1,
                       (int)fmin(40, (double)strcspn(bad, BLANKS)), bad);
    if (reader->width ? count != reader->width
                      : count != most && (file->is_cam || count != most - 1))
        return rt_fail(reader->report, "it has %zu numbers; expected %s", count,
                       reader->width  ? "as many as the first row"
                       : file->is_cam ? "time, x, y, z, roll, pitch, yaw and fov"
                                      : "frame, x, y, z, three angles, and perhaps fov");
    if (numbers[most - 1] < 0.01 || numbers[most - 1] > 179)
        return rt_fail(reader->report, "column %zu: a field of view is from 0.01 to 179 degrees",
                       most);
    reader->first = reader->width ? reader->first : numbers[0];
    reader->width = count;
    double time = (numbers[0] - reader->first) / (file->is_cam ? 1 : file->fps);
    const DoubleArray *rows = reader->rows;
    if (rows->count &&
        time < rows->items[rows->count - rt_track_layout(KIND_CAMERA)->width + ROW_TIME])
        return rt_fail(reader->report, "column 1: time runs backwards");
    add_row(reader, time, numbers + 1);
    return true;
}

// A cut may show in any of these: metres, radians, and the zoom as a logarithm.
typedef enum { CHANGE_OF_PLACE, CHANGE_OF_AIM, CHANGE_OF_ZOOM, CHANGES } Change;

// An index before the first row has wrapped round, and so is beyond the last.
static PathStep step_to(RowSpan rows, size_t index, Change change) {
    if (index == 0 || index >= rows.count)
        return (PathStep){0};
    const double *from = rows_at(rows, index - 1), *to = rows_at(rows, index);
    PathStep step = {.seconds = to[ROW_TIME] - from[ROW_TIME]};
    if (change == CHANGE_OF_PLACE)
        step.distance = vec_distance(vec_load(from + POSE_POSITION), vec_load(to + POSE_POSITION));
    else if (change == CHANGE_OF_AIM)
        step.distance = 2 * acos(fmin(1, fabs(quat_dot(quat_load(from + POSE_ROTATION),
                                                       quat_load(to + POSE_ROTATION)))));
    else
        step.distance = fabs(log(from[CAMERA_FOV] / to[CAMERA_FOV]));
    return step;
}

static bool cuts_to(RowSpan rows, size_t index) {
    static const double least[CHANGES] = {0.5, 10 * RADIANS_PER_DEGREE, 0.1};
    for (Change change = 0; change < CHANGES; change++) {
        const TeleportRule rule = {.limit = {.distance = least[change]},
                                   .edge_limit = {.distance = 4 * least[change]},
                                   .ratio = 5};
        PathStep steps[TELEPORT_WINDOW_STEPS];
        for (size_t i = 0; i < TELEPORT_WINDOW_STEPS; i++)
            steps[i] = step_to(rows, index + i - TELEPORT_WINDOW_CENTRE, change);
        if (step_is_teleport(&rule, steps))
            return true;
    }
    return false;
}

// The files have no mark for a cut. Rows further apart than frames are keys, and never cut.
static size_t mark_cuts(DoubleArray *numbers) {
    static const double LONGEST = 0.11, ROUNDING = 1e-6; // seconds
    size_t width = rt_track_layout(KIND_CAMERA)->width, cuts = 0;
    RowSpan rows = {.first = numbers->items, .count = numbers->count / width, .width = width};
    for (size_t i = 1; i < rows.count; i++) {
        double *row = numbers->items + i * width;
        double seconds = row[ROW_TIME] - rows_at(rows, i - 1)[ROW_TIME];
        if (seconds < LONGEST && seconds > 2 * ROUNDING && cuts_to(rows, i)) {
            row[ROW_FLAGS] = (unsigned)row[ROW_FLAGS] | ROW_FLAG_TELEPORT;
            row[ROW_TIME] -= ROUNDING;
            cuts++;
        }
    }
    return cuts;
}

static void tell(const Reader *reader, const char *path, size_t cuts) {
    const CameraFileFormat *file = &reader->file;
    size_t width = rt_track_layout(KIND_CAMERA)->width;
    char rate[48] = "";
    if (!file->is_cam)
        snprintf(rate, sizeof rate, " at %g a second", file->fps);
    rt_note(reader->report, "%s: %zu rows%s, %g s, %zu cut%s", path, reader->rows->count / width,
            rate, reader->rows->items[reader->rows->count - width + ROW_TIME], cuts,
            cuts == 1 ? "" : "s");
    if (file->axes == (file->is_cam ? CAMERA_AXES_BLENDER : CAMERA_AXES_SOURCE))
        rt_warn(reader->report, "%s: the axes `blender` are for a .chan, and `source` for a .cam",
                path);
    if (reader->order_tells && !file->euler_order)
        rt_warn(reader->report,
                "%s: its angles were taken in Nuke's order, zxy; Blender's is xyz. --euler settles "
                "it, or a clip's camera.euler",
                path);
    if (file->is_cam && !file->axes && !file->length_unit)
        rt_warn(reader->report,
                "%s: it was taken to be in cm, as Retake and Blender's add-on write it. "
                "--length-unit cm settles it, or --axes source "
                "for a Source game's own places; in a clip, camera.length_unit or camera.axes",
                path);
}

bool camera_file_read(const char *path, CameraFileFormat file, DoubleArray *rows, Report *report) {
    Bytes bytes = {0};
    bool valid = io_read_text_file(path, FILE_MAX_MIB, &bytes, report) &&
                 (!memchr(bytes.items, 0, bytes.count) ||
                  rt_fail(report, "%s: it has a zero byte, so it is not a .chan or .cam", path));
    char *line = valid ? (char *)bytes.items : NULL;
    file.is_cam = valid && begins(past_comments(line), CAM_SIGNATURE);
    Reader reader = {file, rows, .in_header = file.is_cam, .report = report};
    const size_t cut_size =
        valid ? truncated_line_size((char *)bytes.items, bytes.count, ' ', true) : 0;
    for (size_t number = 1; valid && line; number++) {
        if (cut_size && rows->count && line == (char *)bytes.items + bytes.count - cut_size) {
            rt_warn(report, "%s: line %zu, the last, is cut short, and was left out", path, number);
            break;
        }
        const char *text = line + strspn(line, BLANKS);
        char *end = strpbrk(line, LINE_ENDS);
        line = end ? end + 1 + (end[0] == '\r' && end[1] == '\n') : NULL;
        if (end)
            *end = '\0';
        valid = !*text || *text == '#' ||
                (reader.in_header ? read_header(&reader, text) : read_row(&reader, text)) ||
                rt_fail_in(report, "%s:%zu", path, number);
    }
    valid = valid && (rows->count || rt_fail(report, "%s: it has no rows%s", path,
                                             file.is_cam ? " after a line DATA" : ""));
    if (valid)
        tell(&reader, path, mark_cuts(rows));
    rt_bytes_free(&bytes);
    return valid;
}

bool camera_file_import(const ImportSource *source, TakeBuilder *draft, Report *report) {
    const ImportMapping *mapping = &source->options->mapping;
    CameraFileFormat file = {.axes = mapping->axes == ENGINE_SOURCE    ? CAMERA_AXES_SOURCE
                                     : mapping->axes == ENGINE_BLENDER ? CAMERA_AXES_BLENDER
                                                                       : CAMERA_AXES_AUTO,
                             mapping->euler,
                             mapping->length_unit,
                             mapping->rate > 0 ? mapping->rate : 30,
                             16.0 / 9,
                             DEFAULT_FOV_DEGREES};
    if (mapping->axes && !file.axes && draft->items.count == 1)
        return rt_fail(report, "%s: a camera file's --axes is blender or source", source->path);
    double start = take_builder_start_time(draft);
    static const DefinitionKind replaced[] = {KIND_CAMERA, KIND_RIG, KIND_RIG_TUNING};
    for (size_t i = 0; i < COUNT_OF(replaced); i++)
        take_builder_remove(draft, replaced[i], MAIN_CAMERA_NAME);
    int track = take_builder_find_or_add(draft, KIND_SHAKEN_CAMERA, MAIN_CAMERA_NAME);
    DoubleArray *rows = &draft->items.items[track].rows;
    rows->count = 0;
    if (!camera_file_read(source->path, file, rows, report))
        return false;
    if (!(mapping->rate > 0) && os_path_has_extension(source->path, ".chan"))
        rt_warn(report,
                "%s: a .chan has no rate; it was taken to be %g frames a second. --rate settles it",
                source->path, file.fps);
    for (size_t i = 0; i < rows->count; i += rt_track_layout(KIND_CAMERA)->width)
        rows->items[i + ROW_TIME] += start;
    return true;
}
