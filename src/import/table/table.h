// A position table on its way to a draft. Each stage fills in more of one Table:
//   layout.c  finds the delimiter, the row of titles and the columns
//   roles.c   says which column is which, by titles.c and loggers.c
//   rows.c    reads every row into samples, in the table's own units, with times from clock.c
//   units.c   settles the units and axes; globe.c lays longitudes and latitudes flat
//   poses.c   turns samples into poses, and checks them for sense
//   feed.c    hands poses to the take as it is written
#pragma once

#include <string.h>

#include "base/names.h"
#include "base/word_list.h"
#include "import/importer.h"
#include "import/spool.h"
#include "import/table/cells.h"
#include "import/table/sheet.h"

// One number or name in each row. A cell that holds a vector gives several.
typedef struct TableColumn {
    char title[TEXT_SIZE]; // as written. A vector's parts are "TITLE.x" and so on
    char key[TEXT_SIZE];   // its words in small letters, with a space between; less any unit
    const Unit *unit;      // or NULL
    size_t cell;
    int part, parts; // of a vector; both 0 otherwise
    double scale;    // to the unit of the others of its kind, with any change of sign
    const struct TableColumn *hemisphere; // of a longitude or latitude; or NULL
    int rank;                             // how well its title fits its role
    bool has_unit_in_cells, is_guessed, is_used;
} TableColumn;

// The columns of one pose. A table has several if each row gives several things.
typedef struct {
    char owner[TEXT_SIZE]; // what their titles say besides: "left_hand"
    TableColumn *columns[ROLE_COUNT];
    ColumnRole position_role; // the first role of its position: ROLE_X or ROLE_LONGITUDE
    ColumnRole rotation_role; // and of its rotation: ROLE_QX, ROLE_RX, ROLE_YAW, or ROLES for none
    bool says_position;
} TablePoseColumns;

static inline int role_width(ColumnRole first) {
    return first == ROLE_COUNT ? 0 : first == ROLE_QX ? 4 : 3;
}

// A date's day number if it is read as year-month-day, day-month-year and month-day-year; or NAN.
typedef struct {
    double days[3];
} TableDate;

typedef struct {
    TableColumn *time, *date, *fraction; // each may be NULL. The last is a part of a second
    bool is_clock, is_timecode;          // its cells are like 12:30:05, and like 12:30:05:24
    TableDate first_date;
    double period; // seconds after which the last row's clock starts again; 0 if it has a date
    bool has_date, has_warned_of_date;
} TableClock;

// The records of samples, and of the keys that poses become. Each ends with its rotation, if it has
// one.
enum { SAMPLE_TIME, SAMPLE_POSITION, SAMPLE_ROTATION = 4, SAMPLE_MAX_WIDTH = 8 };
enum { KEY_TIME, KEY_POSITION, KEY_TELEPORTS = 4, KEY_ROTATION, KEY_MAX_WIDTH = 9 };

// Of up to a thousand steps that are spread over a mover's samples or poses, in their units.
typedef struct {
    Box bounds;
    double step, speed; // the medians
    double top_speed;   // nine in ten are slower
    double largest_angle;
    bool bends; // seen from above
} TableMotionStatistics;

typedef struct {
    char *name;
    const TablePoseColumns *group;
    Spool *samples, *poses;
    double last[SAMPLE_MAX_WIDTH];
    bool is_known[3]; // each part of its place has had a value
    TableMotionStatistics of_samples, of_poses;
    float *north_angles; // on the globe, by sample: the degrees at which true north lies
    double gap;          // the most seconds that it moves across
    const char *stand_in;
} TableEntity;

typedef struct {
    Spool *samples; // time and value
    double last;
} TableInput;

// What may be wrong with some rows, and does not stop the rest.
typedef enum {
    FAULT_MISFIT,
    FAULT_NO_TIME,
    FAULT_FOOTER,
    FAULT_INPUT,
    FAULT_LOST,
    FAULT_NO_FIX,
    FAULT_REPEAT,
    FAULT_GAP,
    FAULT_TELEPORT,
    FAULT_OUTLIER,
    FAULTS
} TableFaultKind;

typedef struct {
    size_t count;
    Report first;
} TableFault;

typedef struct {
    const char *path;
    Report *report;
    const ImportMapping *given; // by the user
    ImportMapping stated;       // and by the titles and the logger
    ImportMapping mapping;      // and all else that has been settled so far
    json_t *logger;             // the keys of the known logger's mapping; or NULL

    CsvFile sheet;
    CsvBatch first_rows;
    struct {
        const CsvRow *items;
        size_t count;
    } data;                         // those of the first rows that are under the titles and units
    const CsvRow *titles;           // or NULL
    const char *tag;                // the first cell of every row that counts; or NULL
    size_t least_cells, most_cells; // of a row that fits its titles
    bool has_optional_cells;        // many rows end before their last numbers
    ARRAY(TableColumn) columns;

    TableClock clock;
    TableColumn *name, *id,
        *ignored_position; // each may be NULL. The last starts a position that was left out
    ARRAY(TablePoseColumns) groups;
    ARRAY(TableColumn *) input_columns;

    SpoolPool spooler;
    ARRAY(TableEntity) movers; // for each name, one for each group
    ARRAY(TableInput) inputs;  // for each name, one for each input column
    size_t rows;

    const TableEntity *first_mover;      // the first with more than one sample, or with one
    double start, end, seconds_per_unit; // the first two are in the table's unit of time
    bool is_on_globe, is_headset;
    TableFault faults[FAULTS];
    ARRAY(struct Feeder *) feeders;
} Table;

#define table_warn(table, format, ...)                                                             \
    rt_warn((table)->report, "%s: " format, (table)->path, __VA_ARGS__)

// Counts a fault, and keeps the message of the first.
#define table_fault(table, kind, ...)                                                              \
    ((table)->faults[kind].count++ ? (void)0                                                       \
                                   : rt_set_error(&(table)->faults[kind].first, __VA_ARGS__))

typedef struct {
    char text[16];
} ChoiceName;

static inline ChoiceName choice_name(const char *choices, int place) {
    ChoiceName name;
    rt_word_list_get(choices, place, name.text, sizeof name.text);
    return name;
}

// layout.c
bool table_find_layout(Table *table);
// A cell, its part of a vector, or its number without a unit.
const char *column_text(const TableColumn *column, const CsvRow *row, char buffer[TEXT_SIZE]);

// titles.c
void column_set_title(TableColumn *column, const char *title);
// Its role in a pose, or ROLES. `keys` holds every column's key. Sets the column's rank, and the
// group's `owner` and `says_position`.
ColumnRole column_pose_role(TableColumn *column, const NameMap *keys, TablePoseColumns *group);
int column_time_rank(const TableColumn *column); // 0 if it is no time; more is likelier
bool column_counts_ticks(const TableColumn *column);
bool column_is_control(const TableColumn *column);
int rank_among(const char *words, const char *key); // from the number of words down to 1; or 0
bool mentions(const char *key, const char *words);
bool same_letters(const char *a, const char *b); // whatever is between their words

// roles.c. A failure says what is missing.
bool table_find_roles(Table *table, Report *report);
bool table_has_car_controls(const Table *table);
bool table_check_layout(const Table *table); // warns of what was guessed

// loggers.c
bool table_load_named_logger(Table *table);            // the one that the user names, if any
void table_recognise_logger(Table *table);             // by its titles, unless one was named
void table_fill_from_logger(Table *table);             // whatever its mapping leaves unsettled
json_t *mapping_choices(const ImportMapping *mapping); // its units and the like, as JSON text
void table_save_mapping(const Table *table, json_t *saved);

// clock.c
double cell_time(const char *text); // a number or a clock's seconds, to compare by; or NAN
TableColumn *table_find_fraction(const Table *table, const TableColumn *time); // or NULL
bool table_settle_clock(Table *table);
// Of a row with a clock or a `number` in its cell of time. Fails if it has neither.
bool table_read_clock(Table *table, const CsvRow *row, double number, double *time);

bool table_read_rows(Table *table); // rows.c

// units.c
void table_take_written_units(Table *table); // from titles and the logger, before rows are read
TableMotionStatistics statistics_of(const Spool *spool);
bool table_settle_units(Table *table);

// globe.c
void table_find_hemispheres(Table *table);
void table_drop_null_fixes(Table *table);
bool table_flatten(Table *table); // its samples are then in seconds, metres and Retake's axes

// poses.c
double table_seconds(const Table *table, double time); // from its start
Vec3 sample_position(const Table *table, const double *sample);
Quat sample_rotation(const Table *table, ColumnRole turn, const double *sample);
void table_make_poses(Table *table, TableEntity *mover);
bool table_check_speed(const Table *table, const TableEntity *mover);

// feed.c
void table_feed_mover(Table *table, const TableEntity *mover, BuilderItem *item);
void table_feed_input(Table *table, const TableInput *input, BuilderItem *item);
void feeder_free(struct Feeder *feeder);

void table_print_summary(const Table *table); // summary.c
