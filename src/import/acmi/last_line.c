// A last line with no line end is ordinary. A crash can also cut one where it still parses, and
// then "1000|0|0|90" would be read as an altitude of 10.
#include <math.h>
#include <string.h>

#include "import/acmi/lines.h"

enum { MOST_COMPARED = 8 }; // of the object's earlier lines

typedef ARRAY(const char *) History; // the latest first

static History history_of(const AcmiLines *lines, uint64_t id) {
    History history = {0};
    for (size_t i = lines->count - 1; i-- > 0 && history.count < MOST_COMPARED;) {
        const AcmiLine *line = &lines->items[i];
        char *end;
        if (line->kind == LINE_OF_DATA && strtoull(line->text, &end, 16) == id && *end == ',')
            PUSH(history, line->text);
    }
    return history;
}

// A number that has lost a whole digit is about a tenth of what it was, all at once.
static bool has_lost_digits(int member, double value, const double before[2]) {
    double change = value - before[0], usual = isnan(before[1]) ? 0 : before[0] - before[1];
    if (member == T_YAW || member == T_HEADING) {
        change = remainder(change, 360);
        usual = remainder(usual, 360);
    }
    return fabs(value) <= fabs(before[0]) / 5 && fabs(change) > 3 * fabs(usual) + 5;
}

static bool transform_is_cut(char *text, const History *history) {
    bool has_point = strchr(text, '|') && strchr(strrchr(text, '|'), '.');
    AcmiTransform own, earlier;
    if (!acmi_read_transform(text, &own, &(Report){0}))
        return true;
    int member = own.fields == 5 ? T_V : own.fields - 1, most_fields = 0;
    bool is_usual_form = false;
    double before[2] = {NAN, NAN};
    size_t found = 0;
    EACH (line, *history) {
        char *value = acmi_copy_property(*line, "T");
        if (value && acmi_read_transform(value, &earlier, &(Report){0})) {
            is_usual_form |= earlier.fields == own.fields;
            most_fields = earlier.fields > most_fields ? earlier.fields : most_fields;
            if (earlier.given >> member & 1 && found < 2)
                before[found++] = earlier.values[member];
        }
        free(value);
    }
    bool is_shorter = own.fields < most_fields;
    bool has_dropped = own.given >> member & 1 && found > 0 && (is_shorter || !has_point) &&
                       has_lost_digits(member, own.values[member], before);
    // Loggers leave out the attitude when it has not changed, and then U and V follow on.
    bool continues_flat = own.fields == 5 && most_fields == 9 && found > 0;
    return has_dropped || (is_shorter && !is_usual_form && !continues_flat);
}

// Loggers that repeat a name on every line would rename the object to a part of it.
static bool text_is_cut(const char *key, const char *value, const History *history) {
    char *before = NULL;
    for (size_t i = 0; !before && i < history->count; i++)
        before = acmi_copy_property(history->items[i], key);
    bool is_number = strspn(value, "0123456789.-") == strlen(value) && *value;
    bool is_cut = before && !is_number && strlen(value) < strlen(before) &&
                  strncmp(before, value, strlen(value)) == 0;
    free(before);
    return is_cut;
}

static bool data_is_cut(const AcmiLines *lines, char *text) {
    uint64_t id;
    if (!acmi_read_id(acmi_next_field(&text, ','), &id) || id == 0)
        return false;
    char *value = NULL;
    while (text)
        value = acmi_next_field(&text, ',');
    const char *key = acmi_next_field(&value, '=');
    if (!value)
        return true;
    History history = history_of(lines, id);
    bool is_cut = strcmp(key, "T") == 0 ? transform_is_cut(value, &history)
                                        : text_is_cut(key, value, &history);
    free(history.items);
    return is_cut;
}

bool acmi_last_line_is_cut(const AcmiLines *lines) {
    const AcmiLine *last = lines->count > 1 ? &lines->items[lines->count - 1] : NULL;
    if (!last || !last->is_unended || last->kind == LINE_OF_HEADER)
        return false;
    if (last->kind == LINE_OF_TIME)
        return last->time < last[-1].time ||
               !acmi_read_number(last->text + 1, "", &(double){0}, &(Report){0});
    char *text = rt_copy_text(last->text);
    bool is_cut = data_is_cut(lines, text);
    free(text);
    return is_cut;
}
