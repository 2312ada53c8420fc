// Numbers, units, vectors and coordinates, as people's tables spell them.
#pragma once

#include <stdbool.h>

#include "import/mapping.h"

#define DIGITS "0123456789"
enum { TEXT_SIZE = 128 }; // of a title, or of a number

typedef enum {
    CELL_NUMBER,
    CELL_EMPTY, // or NaN, N/A and the like
    CELL_TEXT
} CellKind;

// With DECIMAL_AUTO, a number with either mark is text. Digits may be grouped in threes.
CellKind cell_number(const char *text, DecimalMark decimal, double *value);
double cell_any_number(const char *text); // with either mark; or NAN
// The mark that a number must be using. DECIMAL_AUTO if it has none, or could have either: 1,234.
DecimalMark cell_decimal(const char *text);
// Degrees with a hemisphere, or with minutes and seconds: 33.5S, W 70°30'15".
bool cell_coordinate(const char *text, double *degrees);
// How many numbers a vector has: "(1, 2, 3)", "48.1 11.5", "X=1 Y=2 Z=3". 0 if it is no vector.
// The one at `index` is copied to `part`.
int cell_vector(const char *text, int index, char part[TEXT_SIZE]);

typedef enum { UNIT_TIME, UNIT_LENGTH, UNIT_ANGLE, UNIT_RATE } UnitKind;

typedef struct {
    const char *names;
    UnitKind kind;
    int choice;  // a TimeUnit, LengthUnit or AngleUnit
    double size; // in seconds, metres or degrees
} Unit;

const Unit *unit_named(const char *text); // by its first word, as in "(ft msl)"; or NULL
double seconds_in(TimeUnit unit);         // not for TIME_AUTO or TIME_TICKS
// The unit after a number, as in "12.5 m", whose digits are copied to `number`; or NULL.
const Unit *cell_unit(const char *text, char number[TEXT_SIZE]);
