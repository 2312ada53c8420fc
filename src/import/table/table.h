// A table of positions while it is imported. table.c runs these stages, and each fills in more of
// one Table:
//   layout.c      finds the delimiter, the row of titles and the columns
//   roles.c       says which column is which, by titles.c and loggers.c
//   clock.c       works out how the time is written
//   rows.c        reads every row into samples, in the table's own units and axes
//   units.c       resolves the units and axes; geographic.c projects longitudes and latitudes
//   keyframes.c   turns samples into keyframes in Retake's units and axes, and checks their speeds
//   streams.c     supplies the take's rows while the take is written
//   summary.c     tells the user how the table was read
//
// A title is a column's heading, and a role is what the column holds, such as the time or x. A
// logger is a program that writes tables; Retake has a mapping (import/mapping.h) for each known
// one.
#pragma once

#include <string.h>

#include "base/names.h"
#include "import/importer.h"
#include "import/mapping_names.h"
#include "import/path_row.h"
#include "import/spool.h"
#include "import/table/cells.h"
#include "import/table/clock_text.h"
#include "import/table/csv_file.h"

#define NO_ROLE ROLE_COUNT

// One number or name in each row. A cell that holds a vector gives several columns.
typedef struct TableColumn {
    char title[CELL_TEXT_SIZE]; // as written. A vector's components are "TITLE.x" and so on
    // The title's words in lower case, with single spaces between, and without any unit.
    char key[CELL_TEXT_SIZE];
    const Unit *unit;               // or NULL
    size_t cell;                    // the index in a row
    int component, component_count; // of a vector; otherwise both are 0
    // Its numbers are multiplied by this, to match the unit of the others of its kind, or to negate
    // them.
    double scale;
    // For a longitude or a latitude, the column that holds N, S, E or W; or NULL.
    const struct TableColumn *hemisphere;
    int title_rank; // higher if its title is a likelier one for its role
    bool has_unit_in_cells;
    bool is_role_guessed;
    bool is_used; // for a time, a name or a pose
} TableColumn;

// The columns of one pose. A table has several groups if each row describes several things.
typedef struct {
    char owner[CELL_TEXT_SIZE]; // what the titles say besides their roles, such as "left_hand"
    TableColumn *columns[ROLE_COUNT];
    ColumnRole position_role; // the first role of its position: ROLE_X or ROLE_LONGITUDE
    ColumnRole
        rotation_role; // the first of its rotation: ROLE_QX, ROLE_EULER_X, ROLE_YAW or NO_ROLE
    bool titles_imply_position; // its x, y and z are not those of some other vector
} PoseGroup;

// How many roles make up the position or rotation that starts with this one.
static inline int role_width(ColumnRole first) {
    if (first == NO_ROLE)
        return 0;
    return first == ROLE_QX ? 4 : 3;
}

typedef struct {
    // Each of these may be NULL.
    TableColumn *time_column;
    TableColumn *date_column;
    TableColumn *fraction_column; // of a second, as beside ROS's whole seconds

    bool has_clock_cells; // such as 12:30:05
    bool is_timecode;     // such as 12:30:05:24
    // The seconds after which the latest row's clock wraps round; 0 if that row has a date.
    double period_seconds;
    bool has_first_date;
    AmbiguousDate first_date;
    bool has_warned_of_date;
} TableClock;

// A sample is a row's pose in the table's own units. A keyframe is that pose in Retake's. Each is a
// row of a path (import/path_row.h), and ends with its rotation if it has one.
enum {
    SAMPLE_TIME = PATH_TIME,
    SAMPLE_POSITION = PATH_POSITION,
    SAMPLE_ROTATION = PATH_SHARED_WIDTH, // three angles, or a quaternion
    SAMPLE_MAX_WIDTH = SAMPLE_ROTATION + 4
};
enum {
    KEYFRAME_TIME = PATH_TIME,
    KEYFRAME_POSITION = PATH_POSITION,
    KEYFRAME_TELEPORTS = PATH_SHARED_WIDTH, // 1 or 0
    KEYFRAME_ROTATION,                      // a quaternion
    KEYFRAME_MAX_WIDTH = KEYFRAME_ROTATION + 4
};
enum { INPUT_SAMPLE_TIME = SAMPLE_TIME, INPUT_SAMPLE_VALUE, INPUT_SAMPLE_WIDTH };

// An estimate looks at no more than this many places, or probes, spread over the whole table.
enum { MAX_PROBES = 1000 };

// Of an entity's samples or keyframes, in their own units.
typedef struct {
    Box bounds;
    double median_time_step, median_speed;
    double high_speed; // the 90th percentile
    double max_angle;  // the largest magnitude of any Euler angle
    bool is_curved;    // seen along Y
} MotionStatistics;

typedef struct {
    char *name;
    const PoseGroup *group;
    Spool *samples, *keyframes;
    double last_sample[SAMPLE_MAX_WIDTH]; // whose values an empty cell keeps
    bool has_axis_value[3];               // each axis of its position has had a value
    MotionStatistics sample_statistics, keyframe_statistics;
    float *north_degrees;   // for each geographic sample, as in GeoProjection; otherwise NULL
    double max_gap_seconds; // the longest time between two keyframes that it moves across
    int stand_in;           // a StandIn, or NO_CHOICE for the default shape
} TableEntity;

typedef struct {
    Spool *samples;
    double last_value; // or NAN
} TableInput;

// What may be wrong with some rows, without stopping the import.
typedef enum {
    FAULT_CELL_COUNT,
    FAULT_NO_TIME,
    FAULT_FOOTER, // a row whose time cannot be read; it is an error if data follows
    FAULT_BAD_INPUT,
    FAULT_TRACKING_LOST,
    FAULT_NO_GPS_FIX,
    FAULT_REPEATED_TIME,
    FAULT_GAP,
    FAULT_TELEPORT,
    FAULT_OUTLIER,
    FAULT_KIND_COUNT
} TableFaultKind;

typedef struct {
    size_t count;
    Report first; // holds the message of the first
} TableFault;

typedef struct TableStream TableStream;

typedef struct {
    const char *path;
    Report *report;

    // Each of these three adds to the one before.
    const ImportMapping *user_mapping;
    ImportMapping stated_mapping; // with what the titles and the logger say, and so is no guess
    ImportMapping mapping;        // with all that has been guessed so far
    json_t *logger;               // the `import` section of a known logger's file; or NULL

    CsvFile file;
    CsvBatch first_rows;
    const CsvRow *title_row; // one of the first rows, or NULL
    struct {
        const CsvRow *items;
        size_t count;
    } first_data_rows;   // those of the first rows that are below the titles and the units
    const char *row_tag; // if rows are of several kinds, the first cell of those to read; or NULL
    size_t min_cells, max_cells; // in a row that fits the titles
    bool has_optional_cells;     // many rows end before their last numbers
    ARRAY(TableColumn) columns;

    TableClock clock;
    // Each of these may be NULL.
    TableColumn *name_column;
    TableColumn *id_column;
    TableColumn *ignored_position_column; // the first column of a position that is left out
    ARRAY(PoseGroup) groups;
    ARRAY(TableColumn *) input_columns;
    bool is_geographic; // positions are longitudes and latitudes
    bool is_headset;    // the first group is a head, and any others are hands

    SpoolPool spool_pool;
    ARRAY(TableEntity) entities; // for each name in the table, one for each group
    ARRAY(TableInput) inputs;    // for each name in the table, one for each input column
    size_t row_count;            // of rows that were read as data
    TableFault faults[FAULT_KIND_COUNT];

    // Guesses go by this entity: the first with several samples, or else the first with one.
    const TableEntity *primary_entity;
    double start_time, end_time; // in the table's own unit
    double seconds_per_time_unit;
    ARRAY(TableStream *) streams;
} Table;

// ---- layout.c

// Finds the layout, and the columns' roles with it.
bool table_find_layout(Table *table);
// The column's text in a row: a cell, a component of its vector, or its number without the unit.
// The result may point into `buffer`.
const char *column_text(const TableColumn *column, const CsvRow *row, char buffer[CELL_TEXT_SIZE]);

// ---- layout_checks.c

// Warns of what was guessed, and fails if the titles cannot be matched to the cells.
bool table_check_layout(const Table *table);

// ---- titles.c

// Sets the column's title and key, and its unit if the title has one.
void column_set_title(TableColumn *column, const char *title);

// What a title says about its column's part in a pose.
typedef struct {
    ColumnRole role; // or NO_ROLE
    int rank;        // higher if the title is a likelier one for the role
    char owner[CELL_TEXT_SIZE];
    bool implies_position;
} PoseTitle;

// `all_keys` holds the key of every column in the table.
PoseTitle column_pose_title(const TableColumn *column, const NameMap *all_keys);

enum { TIME_RANK_CERTAIN = 100 };
// 0 if the title is not that of a time, and otherwise higher if it is likelier to be.
int column_time_rank(const TableColumn *column);
bool column_counts_ticks(const TableColumn *column);
bool column_is_control(const TableColumn *column); // such as a throttle or a button

// ---- roles.c

// A failure says what is missing.
bool table_find_roles(Table *table, Report *report);
bool table_has_car_controls(const Table *table);

// ---- loggers.c

// Loads the logger that the user names, if any.
bool table_load_named_logger(Table *table);
// Finds a logger by the table's titles, unless the user named one.
void table_recognise_logger(Table *table);
// Takes from the logger whatever the mapping leaves open.
void table_apply_logger(Table *table);
// The mapping's logger and those of its choices that are set, as a new JSON object of texts.
json_t *mapping_choices_json(const ImportMapping *mapping);
// Adds to the JSON object `saved` the keys of a mapping that reads the table in the same way.
void table_save_mapping(const Table *table, json_t *saved);

// ---- clock.c

// The column beside `time_column` that holds its fraction of a second, or NULL.
TableColumn *table_find_fraction_column(const Table *table, const TableColumn *time_column);
bool table_resolve_clock(Table *table);
// `number` is the number in the row's time cell, or NAN if there is none. Fails if that cell holds
// neither a usable number nor a clock.
bool table_read_time(Table *table, const CsvRow *row, double number, double *time);

// ---- rows.c

bool table_read_rows(Table *table);

// ---- statistics.c

MotionStatistics motion_statistics(const Spool *path);

// ---- units.c

// Takes the units that the titles and the logger state. This comes before the rows are read.
void table_apply_stated_units(Table *table);
// Guesses what is still open, from the samples.
bool table_resolve_units(Table *table);

// ---- geographic.c

void table_find_hemispheres(Table *table);
void table_drop_null_fixes(Table *table);
// Converts the samples' times to seconds, and their positions to metres in Retake's axes.
bool table_project_samples(Table *table);

// ---- keyframes.c

// Converts a time in the table's own unit to seconds from the table's start.
double table_seconds(const Table *table, double time);
// These two convert to Retake's units and axes.
Vec3 sample_position(const Table *table, const double *sample);
Quat sample_rotation(const Table *table, ColumnRole rotation_role, const double *sample);
void table_make_keyframes(Table *table, TableEntity *entity);
bool table_check_speed(const Table *table, const TableEntity *entity);

// ---- stand_in_guess.c

// A StandIn, or NO_CHOICE for the default shape. It needs the entity's keyframes.
int table_choose_stand_in(const Table *table, const TableEntity *entity);

// ---- streams.c

// Each of these makes `item` stream its rows from the table, which owns the stream.
void table_stream_entity(Table *table, const TableEntity *entity, BuilderItem *item);
void table_stream_input(Table *table, const TableInput *input, BuilderItem *item);
void table_stream_destroy(TableStream *stream);

// ---- summary.c

// The warning starts with the table's path.
void table_warn(const Table *table, const char *format, ...) PRINTF_LIKE(2);
// Counts a fault, and keeps the message of the first of its kind for the summary.
void table_add_fault(Table *table, TableFaultKind kind, const char *format, ...) PRINTF_LIKE(3);
void table_print_summary(const Table *table);
