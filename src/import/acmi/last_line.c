// Decides whether an ACMI file's last line was truncated. A missing line end is ordinary, but a
// crash can also cut a line where it still parses, and "1000|0|0|90" would then give an altitude
// of 10.
#include <math.h>
#include <string.h>

#include "import/acmi/fields.h"
#include "import/acmi/lines.h"

enum { MAX_EARLIER_LINES = 8 };

// The lines about one object that come before the file's last line, the latest first.
typedef struct {
    const char *texts[MAX_EARLIER_LINES];
    size_t count;
} EarlierLines;

static EarlierLines find_earlier_lines(const AcmiLines *lines, uint64_t id) {
    EarlierLines earlier = {0};
    for (size_t i = lines->count - 1; i-- > 0 && earlier.count < MAX_EARLIER_LINES;) {
        const AcmiLine *line = &lines->items[i];
        char *end;
        if (line->kind == ACMI_LINE_DATA && strtoull(line->text, &end, 16) == id && *end == ',')
            earlier.texts[earlier.count++] = line->text;
    }
    return earlier;
}

// What an object's earlier transforms say about a new one.
typedef struct {
    bool has_same_form;
    AcmiTransformForm longest_form; // 0 if there are none
    double previous_values[2];      // of one field, the latest first
    size_t previous_count;
} TransformHistory;

static TransformHistory transform_history(const EarlierLines *earlier, AcmiTransformForm form,
                                          AcmiTransformField field) {
    TransformHistory history = {0};
    for (size_t i = 0; i < earlier->count; i++) {
        char *text = acmi_copy_property(earlier->texts[i], "T");
        AcmiTransform transform;
        if (text && acmi_read_transform(text, &transform, &(Report){0})) {
            history.has_same_form |= transform.form == form;
            if (transform.form > history.longest_form)
                history.longest_form = transform.form;
            if (transform_has_field(&transform, field) &&
                history.previous_count < COUNT_OF(history.previous_values))
                history.previous_values[history.previous_count++] = transform.values[field];
        }
        free(text);
    }
    return history;
}

// A number that has lost a whole digit is about a tenth of what it was, all at once.
static bool has_lost_digits(AcmiTransformField field, double value,
                            const TransformHistory *history) {
    static const double MIN_SHRINK_RATIO = 5, MIN_CHANGE_RATIO = 3, MIN_CHANGE = 5;
    if (!history->previous_count)
        return false;
    const double *previous = history->previous_values;
    double change = value - previous[0];
    double previous_change = history->previous_count > 1 ? previous[0] - previous[1] : 0;
    if (field == T_YAW || field == T_HEADING) {
        change = remainder(change, 360);
        previous_change = remainder(previous_change, 360);
    }
    return fabs(value) <= fabs(previous[0]) / MIN_SHRINK_RATIO &&
           fabs(change) > MIN_CHANGE_RATIO * fabs(previous_change) + MIN_CHANGE;
}

static bool is_transform_truncated(char *text, const EarlierLines *earlier) {
    const char *last_bar = strrchr(text, '|');
    const bool ends_in_decimals = last_bar && strchr(last_bar, '.');
    AcmiTransform transform;
    if (!acmi_read_transform(text, &transform, &(Report){0}))
        return true;
    static const AcmiTransformField last_fields[] = {[T_FORM_POSITION] = T_ALTITUDE,
                                                     [T_FORM_MAP_POSITION] = T_V,
                                                     [T_FORM_POSE] = T_YAW,
                                                     [T_FORM_MAP_POSE] = T_HEADING};
    const AcmiTransformField last_field = last_fields[transform.form];
    const TransformHistory history = transform_history(earlier, transform.form, last_field);
    const bool is_shorter = transform.form < history.longest_form;
    if (transform_has_field(&transform, last_field) && (is_shorter || !ends_in_decimals) &&
        has_lost_digits(last_field, transform.values[last_field], &history))
        return true;
    // Loggers leave out the attitude when it has not changed, and then U and V follow the altitude.
    const bool omits_attitude = transform.form == T_FORM_MAP_POSITION &&
                                history.longest_form == T_FORM_MAP_POSE &&
                                history.previous_count > 0;
    return is_shorter && !history.has_same_form && !omits_attitude;
}

// With a logger that repeats a name on every line, a truncated name would rename the object.
static bool is_text_truncated(const char *key, const char *value, const EarlierLines *earlier) {
    char *previous = NULL;
    for (size_t i = 0; !previous && i < earlier->count; i++)
        previous = acmi_copy_property(earlier->texts[i], key);
    const size_t length = strlen(value);
    const bool is_number = length && strspn(value, "0123456789.-") == length;
    const bool is_truncated = previous && !is_number && length < strlen(previous) &&
                              strncmp(previous, value, length) == 0;
    free(previous);
    return is_truncated;
}

// `text` is a copy of the last line.
static bool is_data_truncated(const AcmiLines *lines, char *text) {
    uint64_t id;
    // The id 0 is the flight itself, and no object.
    if (!acmi_read_id(acmi_next_field(&text, ','), &id) || id == 0)
        return false;
    char *last_property = NULL;
    while (text)
        last_property = acmi_next_field(&text, ',');
    char *value = last_property;
    const char *key = acmi_next_field(&value, '=');
    if (!value) // the line ends before its last property's "="
        return true;
    const EarlierLines earlier = find_earlier_lines(lines, id);
    if (strcmp(key, "T") == 0)
        return is_transform_truncated(value, &earlier);
    return is_text_truncated(key, value, &earlier);
}

bool acmi_last_line_is_truncated(const AcmiLines *lines) {
    if (lines->count < 2)
        return false;
    const AcmiLine *last = &lines->items[lines->count - 1];
    if (!last->lacks_line_end || last->kind == ACMI_LINE_HEADER)
        return false;
    if (last->kind == ACMI_LINE_FRAME)
        return last->time < last[-1].time ||
               !acmi_read_number(last->text + 1, "", &(double){0}, &(Report){0});
    char *text = rt_copy_text(last->text);
    const bool is_truncated = is_data_truncated(lines, text);
    free(text);
    return is_truncated;
}
