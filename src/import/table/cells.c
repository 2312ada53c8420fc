// Parses the text of one cell. Its fast path for plain numbers sets the speed of reading a table.
#include "import/table/cells.h"

#include <assert.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/vector.h"
#include "import/ascii.h"

#define UNICODE_MINUS "\u2212"

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

// The length of `prefix` if `text` starts with it, and otherwise 0.
static size_t prefix_length(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? strlen(prefix) : 0;
}

// ---- Numbers

// Nearly every cell is this simple. Up to 15 digits over a power of ten round as strtod would.
static bool parse_plain_number(const char *text, char decimal_mark, double *value) {
    enum { MAX_LENGTH = 16, MANTISSA_BITS = 53 };
    static const double powers_of_ten[MAX_LENGTH] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                     1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const bool is_negative = *text == '-';
    const char *start = is_negative ? text + 1 : text;
    const char *point = NULL;
    uint64_t digits = 0;
    const char *at = start;
    for (; at - start < MAX_LENGTH; at++) {
        if (is_digit(*at))
            digits = 10 * digits + (uint64_t)(*at - '0');
        else if (*at && *at == decimal_mark && !point)
            point = at;
        else
            break;
    }
    const bool has_digits = at - start > (point ? 1 : 0);
    if (*at || !has_digits || digits >> MANTISSA_BITS)
        return false;
    *value = (is_negative ? -1 : 1) * (double)digits / powers_of_ten[point ? at - point - 1 : 0];
    return true;
}

// The bytes in a separator between groups of digits, or 0 if there is none. It is `group_mark`, or
// a kind of apostrophe or space.
static size_t group_separator_length(const char *at, char group_mark) {
    if ((*at && *at == group_mark) || *at == '\'' || *at == ' ')
        return 1;
    static const char *const wide_separators[] = {"\u00a0", "\u202f", "\u2019"};
    for (size_t i = 0; i < COUNT_OF(wide_separators); i++) {
        const size_t length = prefix_length(at, wide_separators[i]);
        if (length)
            return length;
    }
    return 0;
}

// Rewrites a number as strtod takes it. Fails if it has anything that a number cannot have.
static bool normalise_number(const char *text, char decimal_mark, char group_mark,
                             char normalised[CELL_TEXT_SIZE]) {
    enum { GROUP_DIGITS = 3 };
    if (strlen(text) >= CELL_TEXT_SIZE)
        return false;
    const char *from = text;
    char *to = normalised;
    if (prefix_length(from, UNICODE_MINUS)) {
        *to++ = '-';
        from += strlen(UNICODE_MINUS);
    } else if (*from == '-' || *from == '+') {
        *to++ = *from++;
    }
    const size_t digit_count = strspn(from, DIGITS);
    const bool may_have_groups = digit_count >= 1 && digit_count <= GROUP_DIGITS && *from != '0';
    while (is_digit(*from))
        *to++ = *from++;
    while (may_have_groups) {
        const size_t separator_length = group_separator_length(from, group_mark);
        if (!separator_length || strspn(from + separator_length, DIGITS) != GROUP_DIGITS)
            break;
        memcpy(to, from + separator_length, GROUP_DIGITS);
        from += separator_length + GROUP_DIGITS;
        to += GROUP_DIGITS;
    }
    if (*from && *from == decimal_mark) {
        *to++ = '.';
        from++;
    }
    memcpy(to, from, strlen(from) + 1);
    return !from[strspn(from, DIGITS "eE+-")];
}

static bool means_no_value(const char *text) {
    static const char *const spellings[] = {"",    "-",    "nan",  "-nan", "na",
                                            "n/a", "#n/a", "null", "none"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (equals_ignoring_case(text, spellings[i]))
            return true;
    }
    return false;
}

CellKind cell_parse_number(const char *text, DecimalMark decimal, double *value) {
    static const char decimal_marks[] = {[DECIMAL_POINT] = '.', [DECIMAL_COMMA] = ','};
    static const char group_marks[] = {[DECIMAL_POINT] = ',', [DECIMAL_COMMA] = '.'};
    if (parse_plain_number(text, decimal_marks[decimal], value))
        return CELL_NUMBER;
    char normalised[CELL_TEXT_SIZE];
    if (normalise_number(text, decimal_marks[decimal], group_marks[decimal], normalised)) {
        char *end;
        *value = strtod(normalised, &end);
        if (end > normalised && !*end && isfinite(*value))
            return CELL_NUMBER;
    }
    return means_no_value(text) ? CELL_EMPTY : CELL_TEXT;
}

double cell_number_or_nan(const char *text) {
    double value;
    const bool is_number = cell_parse_number(text, DECIMAL_POINT, &value) == CELL_NUMBER ||
                           cell_parse_number(text, DECIMAL_COMMA, &value) == CELL_NUMBER;
    return is_number ? value : NAN;
}

DecimalMark cell_decimal_mark(const char *text) {
    double value;
    const bool fits_point = cell_parse_number(text, DECIMAL_POINT, &value) == CELL_NUMBER;
    const bool fits_comma = cell_parse_number(text, DECIMAL_COMMA, &value) == CELL_NUMBER;
    if (fits_point == fits_comma)
        return DECIMAL_AUTO;
    return fits_point ? DECIMAL_POINT : DECIMAL_COMMA;
}

// ---- Coordinates and vectors

// Parses the first `length` bytes of `text`, in which a comma is a decimal one.
static bool parse_coordinate_part(const char *text, size_t length, double *value) {
    char number[CELL_TEXT_SIZE];
    snprintf(number, sizeof number, "%.*s", (int)length, text);
    const DecimalMark decimal = strchr(number, ',') ? DECIMAL_COMMA : DECIMAL_POINT;
    return cell_parse_number(number, decimal, value) == CELL_NUMBER;
}

bool cell_parse_coordinate(const char *text, double *degrees) {
    bool is_negative = *text == '-' || prefix_length(text, UNICODE_MINUS);
    int part_count = 0; // of degrees, minutes and seconds
    int hemisphere_count = 0;
    double total = 0;
    while (*text) {
        const size_t number_length = strspn(text, DIGITS ".,");
        if (number_length) {
            double value;
            if (!parse_coordinate_part(text, number_length, &value) || (part_count && value >= 60))
                return false;
            total += value / pow(60, part_count);
            part_count++;
            text += number_length;
            continue;
        }
        const bool is_non_ascii = *text & 0x80; // such as a degree sign, in any encoding
        if (strchr("NSEWnsew", *text)) {
            is_negative |= strchr("SWsw", *text) != NULL;
            hemisphere_count++;
        } else if (!is_non_ascii && !strchr(part_count ? " :'\"" : " +-", *text)) {
            return false;
        }
        text++;
    }
    if (part_count < 1 || part_count > 3 || hemisphere_count > 1)
        return false;
    *degrees = is_negative ? -total : total;
    return true;
}

// Where blanks or semicolons separate the components, a comma within one is its decimal mark.
int cell_parse_vector(const char *text, int index, char component[CELL_TEXT_SIZE]) {
    static const char PUNCTUATION[] = "([ ,;)]";
    const bool has_blanks = strpbrk(text + strspn(text, "([ "), " ;");
    const char *terminators = has_blanks ? " ;)]" : ",)]";
    int count = 0;
    text += strspn(text, PUNCTUATION);
    while (*text) {
        if (text[1] == '=') // a label, as in "X=1"
            text += 2;
        const size_t length = strcspn(text, terminators);
        const bool ends_in_comma = length && text[length - 1] == ',';
        char number[CELL_TEXT_SIZE];
        snprintf(number, sizeof number, "%.*s", (int)(ends_in_comma ? length - 1 : length), text);
        if (isnan(cell_number_or_nan(number)) && !equals_ignoring_case(number, "nan"))
            return 0;
        if (count == index)
            memcpy(component, number, sizeof number);
        count++;
        text += length;
        text += strspn(text, PUNCTUATION);
    }
    return count > 1 ? count : 0;
}

// ---- Units

#define UNIT(unit_kind, unit_choice, unit_size, ...)                                               \
    {                                                                                              \
        .kind = (unit_kind), .choice = (unit_choice), .size = (unit_size),                         \
        .names = WORDS(__VA_ARGS__)                                                                \
    }

static const Unit units[] = {
    UNIT(UNIT_TIME, TIME_S, 1, "s", "sec", "secs", "second", "seconds", "mm:ss"),
    UNIT(UNIT_TIME, TIME_MS, 1e-3, "ms", "msec", "millis", "millisecond", "milliseconds"),
    UNIT(UNIT_TIME, TIME_US, 1e-6, "us", "\u00b5s", "usec", "micros", "microsecond",
         "microseconds"),
    UNIT(UNIT_TIME, TIME_NS, 1e-9, "ns", "nsec", "nsecs", "nanos", "nanosec", "nanosecond",
         "nanoseconds"),
    UNIT(UNIT_TIME, TIME_MINUTES, 60, "min", "mins", "minute", "minutes", "hh:mm", "h:mm"),
    UNIT(UNIT_TIME, TIME_HOURS, 3600, "h", "hr", "hrs", "hour", "hours"),
    UNIT(UNIT_TIME, TIME_DAYS, 86400, "days"),
    UNIT(UNIT_TIME, TIME_HHMMSS, 1, "hhmmss"),
    UNIT(UNIT_LENGTH, LENGTH_M, 1, "m", "meter", "meters", "metre", "metres"),
    UNIT(UNIT_LENGTH, LENGTH_CM, 0.01, "cm"),
    UNIT(UNIT_LENGTH, LENGTH_MM, 0.001, "mm"),
    UNIT(UNIT_LENGTH, LENGTH_KM, 1000, "km"),
    UNIT(UNIT_LENGTH, LENGTH_IN, 0.0254, "in", "inch", "inches"),
    UNIT(UNIT_LENGTH, LENGTH_FT, 0.3048, "ft", "foot", "feet"),
    UNIT(UNIT_LENGTH, LENGTH_YD, 0.9144, "yd", "yds", "yard", "yards"),
    UNIT(UNIT_LENGTH, LENGTH_MI, 1609.344, "mi", "mile", "miles"),
    // The last three are the degree sign in UTF-8, in Latin-1, and as OpenTX's logs write it.
    UNIT(UNIT_ANGLE, ANGLE_DEG, 1, "deg", "degree", "degrees", "\u00b0", "\xb0", "@"),
    UNIT(UNIT_ANGLE, ANGLE_RAD, 1 / RADIANS_PER_DEGREE, "rad", "radian", "radians"),
};

const Unit *unit_named(const char *text) {
    static const Unit rate = {.kind = UNIT_RATE};
    text += strspn(text, "#([{ ");
    const size_t preposition_length = strlen("in "); // as in "(in meters)"
    if (starts_with_ignoring_case(text, "in ") && g_ascii_isalpha(text[preposition_length]))
        text += preposition_length;
    char word[16] = "";
    const size_t length = strcspn(text, ")]} /,.");
    if (length >= sizeof word)
        return NULL;
    for (size_t i = 0; i < length; i++)
        word[i] = g_ascii_tolower(text[i]);
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (rt_choices_find(units[i].names, word) != NO_CHOICE)
            return text[length] == '/' ? &rate : &units[i];
    }
    return NULL;
}

double time_unit_seconds(TimeUnit unit) {
    assert(unit != TIME_AUTO && unit != TIME_TICKS);
    const Unit *found = units;
    while (found->kind != UNIT_TIME || found->choice != (int)unit)
        found++;
    return found->size;
}

const Unit *cell_parse_unit(const char *text, char number[CELL_TEXT_SIZE]) {
    const size_t length = strspn(text, DIGITS ".,+-");
    snprintf(number, CELL_TEXT_SIZE, "%.*s", (int)length, text);
    return length ? unit_named(text + length) : NULL;
}
