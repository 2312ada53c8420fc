// Parses numbers, units, vectors and coordinates, as people's tables spell them.
#pragma once

#include <stdbool.h>

#include "import/mapping.h"
#include "import/table/words.h"

#define DIGITS "0123456789"
enum { CELL_TEXT_SIZE = 128 }; // of a buffer for a title or a number

typedef enum {
    CELL_NUMBER,
    CELL_EMPTY, // or NaN, N/A and the like
    CELL_TEXT
} CellKind;

// With DECIMAL_AUTO, a number that has a point or a comma is text. Digits may be grouped in threes.
CellKind cell_parse_number(const char *text, DecimalMark decimal, double *value);
double cell_number_or_nan(const char *text); // with a decimal point or a decimal comma
// The mark that a number must be using. DECIMAL_AUTO if it has none, or could have either: 1,234.
DecimalMark cell_decimal_mark(const char *text);
// Parses degrees with a hemisphere, or with minutes and seconds: 33.5S, W 70°30'15".
bool cell_parse_coordinate(const char *text, double *degrees);
// Returns how many components a vector has, as in "(1, 2, 3)", "48.1 11.5" or "X=1 Y=2 Z=3", or 0
// if the text is no vector. The text of the component at `index` is copied to `component`.
int cell_parse_vector(const char *text, int index, char component[CELL_TEXT_SIZE]);

typedef enum {
    UNIT_TIME,
    UNIT_LENGTH,
    UNIT_ANGLE,
    UNIT_RATE // any unit per another, such as m/s
} UnitKind;

typedef struct {
    WordList names;
    UnitKind kind;
    int choice;  // a TimeUnit, LengthUnit or AngleUnit
    double size; // in seconds, metres or degrees
} Unit;

// The unit that the first word of `text` names, as in "(ft msl)"; or NULL.
const Unit *unit_named(const char *text);
double time_unit_seconds(TimeUnit unit); // not for TIME_AUTO or TIME_TICKS
// The unit after a number, as in "12.5 m"; or NULL. The number's text is copied to `number`.
const Unit *cell_parse_unit(const char *text, char number[CELL_TEXT_SIZE]);
