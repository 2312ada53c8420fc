#include "import/table/cells.h"

#include <ctype.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <strings.h>

#include "base/memory.h"
#include "base/vector.h"
#include "base/word_list.h"

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

// Nearly every cell is this simple. Up to 15 digits over a power of ten round as strtod would.
static bool read_plainly(const char *text, char mark, double *value) {
    static const double powers[] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const char *start = text + (*text == '-'), *at = start, *point = NULL;
    uint64_t digits = 0;
    for (; at - start < 16 && (is_digit(*at) || (*at && *at == mark && !point)); at++) {
        point = *at == mark ? at : point;
        digits = *at == mark ? digits : 10 * digits + (uint64_t)(*at - '0');
    }
    if (*at || at - start <= (point != NULL) || digits >> 53)
        return false;
    *value = (*text == '-' ? -1 : 1) * (double)digits / powers[point ? at - point - 1 : 0];
    return true;
}

// The bytes of a mark between groups of digits: the other mark, an apostrophe, or a kind of space.
static size_t group_mark(const char *at, char other) {
    return (*at && *at == other) || *at == '\'' || *at == ' '               ? 1
           : strncmp(at, "\u00a0", 2) == 0                                  ? 2
           : strncmp(at, "\u202f", 3) == 0 || strncmp(at, "\u2019", 3) == 0 ? 3
                                                                            : 0;
}

// Writes it as strtod takes it.
static bool respell(const char *at, char mark, char other, char out[TEXT_SIZE]) {
    if (strlen(at) >= TEXT_SIZE)
        return false;
    if (strncmp(at, "\u2212", 3) == 0) {
        *out++ = '-';
        at += 3;
    } else if (*at == '-' || *at == '+') {
        *out++ = *at++;
    }
    size_t digits = strspn(at, DIGITS), length;
    bool may_group = digits >= 1 && digits <= 3 && *at != '0';
    while (is_digit(*at))
        *out++ = *at++;
    for (; may_group && (length = group_mark(at, other)) && strspn(at + length, DIGITS) == 3;
         at += length + 3, out += 3)
        memcpy(out, at + length, 3);
    if (*at && *at == mark) {
        *out++ = '.';
        at++;
    }
    memcpy(out, at, strlen(at) + 1);
    return !at[strspn(at, DIGITS "eE+-")];
}

CellKind cell_number(const char *text, DecimalMark decimal, double *value) {
    const char mark = "\0.,"[decimal], other = "\0,."[decimal];
    if (read_plainly(text, mark, value))
        return CELL_NUMBER;
    char own[TEXT_SIZE], *end = own;
    if (respell(text, mark, other, own))
        *value = strtod(own, &end);
    if (end > own && !*end && isfinite(*value))
        return CELL_NUMBER;
    static const char *const nothings[] = {"",    "-",    "nan",  "-nan", "na",
                                           "n/a", "#n/a", "null", "none"};
    for (size_t i = 0; i < COUNT_OF(nothings); i++) {
        if (strcasecmp(text, nothings[i]) == 0)
            return CELL_EMPTY;
    }
    return CELL_TEXT;
}

double cell_any_number(const char *text) {
    double value;
    const bool is_number = cell_number(text, DECIMAL_POINT, &value) == CELL_NUMBER ||
                           cell_number(text, DECIMAL_COMMA, &value) == CELL_NUMBER;
    return is_number ? value : NAN;
}

DecimalMark cell_decimal(const char *text) {
    double value;
    bool with_point = cell_number(text, DECIMAL_POINT, &value) == CELL_NUMBER,
         with_comma = cell_number(text, DECIMAL_COMMA, &value) == CELL_NUMBER;
    return with_point == with_comma ? DECIMAL_AUTO : with_point ? DECIMAL_POINT : DECIMAL_COMMA;
}

bool cell_coordinate(const char *text, double *degrees) {
    bool is_negative = *text == '-' || strncmp(text, "\u2212", 3) == 0;
    int parts = 0, letters = 0;
    double total = 0;
    for (size_t length; *text; text += length ? length : 1) {
        if ((length = strspn(text, DIGITS ".,"))) {
            char number[TEXT_SIZE];
            snprintf(number, sizeof number, "%.*s", (int)length, text);
            double value;
            if (cell_number(number, strchr(number, ',') ? DECIMAL_COMMA : DECIMAL_POINT, &value) !=
                    CELL_NUMBER ||
                (parts && value >= 60))
                return false;
            total += value / pow(60, parts++);
        } else if (strchr("NSEWnsew", *text)) {
            is_negative |= strchr("SWsw", *text) != NULL;
            letters++;
        } else if (!strchr(parts ? " :'\"" : " +-", *text) && !(*text & 0x80)) {
            return false;
        }
    }
    if (parts < 1 || parts > 3 || letters > 1)
        return false;
    *degrees = is_negative ? -total : total;
    return true;
}

// Where blanks part the numbers, a comma within one is its decimal mark.
int cell_vector(const char *text, int index, char part[TEXT_SIZE]) {
    const char *ends = strpbrk(text + strspn(text, "([ "), " ;") ? " ;)]" : ",)]";
    int count = 0;
    for (size_t length; *(text += strspn(text, "([ ,;)]")); text += length) {
        text += text[1] == '=' ? 2 : 0;
        length = strcspn(text, ends);
        char number[TEXT_SIZE];
        snprintf(number, sizeof number, "%.*s", (int)length - (length && text[length - 1] == ','),
                 text);
        if (isnan(cell_any_number(number)) && strcasecmp(number, "nan") != 0)
            return 0;
        if (count++ == index)
            memcpy(part, number, sizeof number);
    }
    return count > 1 ? count : 0;
}

static const Unit units[] = {
    {"s|sec|secs|second|seconds|mm:ss", UNIT_TIME, TIME_S, 1},
    {"ms|msec|millis|millisecond|milliseconds", UNIT_TIME, TIME_MS, 1e-3},
    {"us|\u00b5s|usec|micros|microsecond|microseconds", UNIT_TIME, TIME_US, 1e-6},
    {"ns|nsec|nsecs|nanos|nanosec|nanosecond|nanoseconds", UNIT_TIME, TIME_NS, 1e-9},
    {"min|mins|minute|minutes|hh:mm|h:mm", UNIT_TIME, TIME_MINUTES, 60},
    {"h|hr|hrs|hour|hours", UNIT_TIME, TIME_HOURS, 3600},
    {"days", UNIT_TIME, TIME_DAYS, 86400},
    {"hhmmss", UNIT_TIME, TIME_HHMMSS, 1},
    {"m|meter|meters|metre|metres", UNIT_LENGTH, LENGTH_M, 1},
    {"cm", UNIT_LENGTH, LENGTH_CM, 0.01},
    {"mm", UNIT_LENGTH, LENGTH_MM, 0.001},
    {"km", UNIT_LENGTH, LENGTH_KM, 1000},
    {"in|inch|inches", UNIT_LENGTH, LENGTH_IN, 0.0254},
    {"ft|foot|feet", UNIT_LENGTH, LENGTH_FT, 0.3048},
    {"yd|yds|yard|yards", UNIT_LENGTH, LENGTH_YD, 0.9144},
    {"mi|mile|miles", UNIT_LENGTH, LENGTH_MI, 1609.344},
    {"deg|degree|degrees|\u00b0|\xb0|@", UNIT_ANGLE, ANGLE_DEG, 1},
    {"rad|radian|radians", UNIT_ANGLE, ANGLE_RAD, 1 / RADIANS_PER_DEGREE},
};

const Unit *unit_named(const char *text) {
    static const Unit rate = {.kind = UNIT_RATE};
    char word[16] = "";
    text += strspn(text, "#([{ ");
    if (strncasecmp(text, "in ", 3) == 0 && isalpha((unsigned char)text[3])) // as in "(in meters)"
        text += 3;
    const size_t length = strcspn(text, ")]} /,.");
    for (size_t i = 0; length < sizeof word && i < length; i++)
        word[i] = (char)tolower((unsigned char)text[i]);
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (rt_word_list_find(units[i].names, word) >= 0)
            return text[length] == '/' ? &rate : &units[i];
    }
    return NULL;
}

double seconds_in(TimeUnit unit) {
    const Unit *found = units;
    while (found->kind != UNIT_TIME || found->choice != (int)unit)
        found++;
    return found->size;
}

const Unit *cell_unit(const char *text, char number[TEXT_SIZE]) {
    const size_t length = strspn(text, DIGITS ".,+-");
    snprintf(number, TEXT_SIZE, "%.*s", (int)length, text);
    return length ? unit_named(text + length) : NULL;
}
