#include "import/table/cells.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <strings.h>

#include "base/choice.h"
#include "base/memory.h"

enum { LONGEST = 96 };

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
static bool respell(const char *at, char mark, char other, char out[LONGEST]) {
    if (strlen(at) >= LONGEST)
        return false;
    if (strncmp(at, "\u2212", 3) == 0) {
        *out++ = '-';
        at += 3;
    } else if (*at == '-' || *at == '+') {
        *out++ = *at++;
    }
    size_t digits = strspn(at, "0123456789"), length;
    bool may_group = digits >= 1 && digits <= 3 && *at != '0';
    while (is_digit(*at))
        *out++ = *at++;
    for (; may_group && (length = group_mark(at, other)) && strspn(at + length, "0123456789") == 3;
         at += length + 3, out += 3)
        memcpy(out, at + length, 3);
    if (*at && *at == mark) {
        *out++ = '.';
        at++;
    }
    memcpy(out, at, strlen(at) + 1);
    return !at[strspn(at, "0123456789eE+-")];
}

CellKind cell_number(const char *text, Decimal decimal, double *value) {
    const char mark = "\0.,"[decimal], other = "\0,."[decimal];
    if (read_plainly(text, mark, value))
        return CELL_NUMBER;
    char own[LONGEST], *end = own;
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

bool cell_is_number(const char *text) {
    double value;
    return cell_number(text, DECIMAL_POINT, &value) == CELL_NUMBER ||
           cell_number(text, DECIMAL_COMMA, &value) == CELL_NUMBER;
}

Decimal cell_decimal(const char *text) {
    double value;
    bool with_point = cell_number(text, DECIMAL_POINT, &value) == CELL_NUMBER,
         with_comma = cell_number(text, DECIMAL_COMMA, &value) == CELL_NUMBER;
    return with_point == with_comma ? DECIMAL_AUTO : with_point ? DECIMAL_POINT : DECIMAL_COMMA;
}

static double days_to(long year, long month, long day) {
    year -= month <= 2;
    long days =
        365 * year + year / 4 - year / 100 + year / 400 + (153 * ((month + 9) % 12) + 2) / 5 + day;
    return (double)(days - 719469); // from 1970, so that microseconds survive
}

// Of +01:00, -0530 or +02, in seconds.
static double zone_offset(const char *text) {
    if ((*text != '+' && *text != '-') || !is_digit(text[1]) || !is_digit(text[2]))
        return 0;
    long minutes = 600 * (text[1] - '0') + 60 * (text[2] - '0') +
                   strtol(text + 3 + (text[3] == ':'), NULL, 10) % 60;
    return (*text == '-' ? -60.0 : 60.0) * (double)minutes;
}

bool cell_is_error(const char *text) {
    return rt_choice_place("#N/A|#DIV/0!|#VALUE!|#REF!|#NUM!|#NAME?|#NULL!", text) >= 0;
}

bool cell_clock(const char *text, double *seconds) {
    const char *at = strchr(text, ':');
    if (!at || at == text || !is_digit(at[-1]) || !is_digit(*text))
        return false;
    while (at > text && is_digit(at[-1]))
        at--;
    double parts[3] = {0};
    int count = 0;
    char *end;
    double fraction = 0, worth = 1;
    for (; count < 3 && is_digit(*at) && (!count || at[-1] == ':'); at = end + (*end == ':')) {
        if (count == 2 && strspn(at, "0123456789") > 2) // mm:ss:fff
            break;
        parts[count++] = (double)strtol(at, &end, 10);
    }
    bool has_date =
        !is_digit(text[strspn(text, "0123456789")]) && text[strspn(text, "0123456789")] != ':';
    for (at += (*at == '.' || *at == ',') && is_digit(at[1]); is_digit(*at); at++)
        fraction += (worth /= 10) * (*at - '0');
    at += *at == ' ';
    bool is_of_day = strcasecmp(at, "am") == 0 || strcasecmp(at, "pm") == 0;
    if (count < 2 || (*at && !is_of_day && !has_date && *at != 'Z'))
        return false;
    if (is_of_day)
        parts[0] = fmod(parts[0], 12) + (*at == 'p' || *at == 'P' ? 12 : 0);
    *seconds = count == 2 && !has_date && !is_of_day ? 60 * parts[0] + parts[1]
                                                     : 3600 * parts[0] + 60 * parts[1] + parts[2];
    if (strspn(text, "0123456789") == 4 && strchr("-/.", text[4])) {
        long year = strtol(text, &end, 10), month = strtol(end + 1, &end, 10);
        *seconds += *end && month >= 1 && month <= 12
                        ? 86400 * days_to(year, month, strtol(end + 1, NULL, 10) % 32)
                        : 0;
    }
    *seconds += fraction - (has_date ? zone_offset(at) : 0);
    return true;
}
