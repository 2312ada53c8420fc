// A position table on its way to a draft: its heading is found, its rows are read as they are
// written, their units and axes are settled, and then they are fed to the take.
#pragma once

#include "base/names.h"
#include "import/importer.h"
#include "import/spool.h"
#include "import/table/columns.h"

// heading.c
typedef struct {
    char delimiter;
    Decimal decimal; // DECIMAL_AUTO until a number shows it
    Sample sample;
    const Row *titles; // in the sample; or NULL
    size_t first_line; // of data
    Columns columns;
} Heading;

bool heading_find(Heading *heading, FILE *file, const Mapping *mapping, Report *report);
void heading_free(Heading *heading);
// Settles the mark by one more number. Fails if that could be read in two ways.
bool heading_learn_decimal(Heading *heading, const char *text, Report *report);

// A sample is its time, its place, and then any angles or quaternion.
enum { SAMPLE_TIME, SAMPLE_PLACE, SAMPLE_TURN = 4, SAMPLE_MOST = 8 };

typedef struct {
    char *name;
    const Group *group;
    Spool *samples;
    double last[SAMPLE_MOST];
    bool is_known[3]; // each part of its place has had a value
    // survey.c fills in these, in the table's own units.
    Box reach;
    double usual_step, mean_stride; // in time, and in place
    double largest_angle;
    size_t duplicates;
    float *norths; // by sample, while it is being laid flat: the degrees at which true north lies
} Mover;

typedef struct {
    Spool *samples; // time and value
    double last;
} Lever;

// What one name in the table has: a mover for each group, and a lever for each input.
typedef struct {
    Mover *movers;
    Lever *levers;
    double last_time, last_step, delay; // the third is added once its clock has started again
} Actor;

typedef struct {
    Engine axes;
    TimeUnit time_unit;
    LengthUnit length_unit;
    AngleUnit angle_unit;
    EulerOrder euler;
    double rate, seconds; // ticks a second; and seconds in a unit of time
    bool faces_motion;
    bool is_on_globe, is_flat; // and its places have been laid out in Retake's axes and metres
    enum {
        KIND_OF_ANY,
        KIND_OF_CAR,
        KIND_OF_DRONE,
        KIND_OF_PLAYER,
        KIND_OF_HEADSET,
        KIND_OF_FLIGHT
    } kind;
    unsigned assumed; // a bit for each of these that is only the default
} Units;

enum { ASSUMED_TIME = 1, ASSUMED_LENGTH = 2, ASSUMED_AXES = 4 };

typedef struct {
    const Source *source; // these two, only until it is fed
    const Mapping *mapping;
    Heading heading;
    Spooler spooler;
    ARRAY(Actor) actors;
    size_t rows;
    bool has_clock; // its times are written as hours, minutes and seconds
    double start, end;
    Units units;
    ARRAY(struct Feeder *) feeders;
} Table;

const Mover *table_lead(const Table *table); // the first with more than one sample, or with one

#define EACH_MOVER(mover, table)                                                                   \
    EACH (actor_, (table)->actors)                                                                 \
        for (Mover *mover = actor_->movers;                                                        \
             mover < actor_->movers + (table)->heading.columns.groups.count; mover++)

bool table_read_rows(Table *table, FILE *file, Report *report);  // rows.c
void table_survey(Table *table);                                 // survey.c
Units table_known_units(const Table *table, const Group *group); // loggers.c
bool table_settle_units(Table *table, Report *report);           // units.c
// globe.c. The first lays longitudes and latitudes flat, as metres. Once the unit of angles is
// known, the second makes headings from true north suit that.
bool table_flatten(Table *table, Report *report);
void table_turn_to_north(Table *table);

// feed.c. The sample's pose in Retake's axes and units.
Vec3 sample_place(const Units *units, const double *sample);
Quat sample_turn(const Units *units, ColumnRole first, const double *sample);
void table_feed_mover(Table *table, const Mover *mover, DraftItem *item);
void table_feed_lever(Table *table, const Lever *lever, DraftItem *item);
void feeder_free(struct Feeder *feeder);

// account.c
void table_tell(const Table *table, Report *report);
void table_describe(const Table *table, json_t *mapping);
