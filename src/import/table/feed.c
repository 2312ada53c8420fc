// A table's samples as a take's rows, a few at a time: the rules for duplicates, gaps and jumps.
#include <string.h>

#include "base/errand.h"
#include "import/conventions.h"
#include "import/table/table.h"

// Rows in one feed: at least, and of all tracks together; and enough to be worth a thread.
enum { BATCH = 64, ALL_BATCHES = 1 << 16, LARGE_BATCH = 1024 };
static const double LEAST_GAP = 2, GAP_STEPS = 10;     // seconds; usual steps
static const double LEAST_JUMP = 3, JUMP_STRIDES = 20; // metres; times the strides on each side

typedef struct Feeder {
    const Table *table;
    ColumnRole turn;
    size_t next;
    SpoolReader reader;
    double gap, reach; // seconds; and metres over which the way that it goes is taken
    bool may_end;
    struct Trailer {
        SpoolReader reader;
        size_t at;
    } behind, ahead;
    double last_time, last_speed;
    Vec3 last_place;
    Quat last_turn;
    Numbers coming; // the next feed, which the errand may be making
    Errand errand;
} Feeder;

Vec3 sample_place(const Units *units, const double *sample) {
    Vec3 place = vec_load(sample + SAMPLE_PLACE);
    if (!units->is_flat && units->length_unit == LENGTH_M)
        return engine_direction(units->axes, place);
    place = units->is_flat
                ? place
                : vec_scale(engine_direction(units->axes, place), metres_in(units->length_unit));
    return (Vec3){draft_tidy(place.x, 1e7), draft_tidy(place.y, 1e7), draft_tidy(place.z, 1e7)};
}

Quat sample_turn(const Units *units, ColumnRole first, const double *sample) {
    const double *own = sample + SAMPLE_TURN;
    Quat rotation;
    if (first == ROLE_QX) {
        rotation = quat_unit(quat_load(own));
    } else {
        double angles[3] = {0};
        for (int i = 0; i < 3; i++)
            angles[first == ROLE_YAW ? engine_turn_axes(units->axes)[i] : i] = own[i];
        rotation = engine_euler(
            units->axes, units->euler,
            vec_scale(vec_load(angles), units->angle_unit == ANGLE_RAD ? 1 : RADIANS_PER_DEGREE));
    }
    rotation = engine_rotation(units->axes, rotation);
    return units->is_flat ? quat_mul((Quat){0, 1, 0, 0}, rotation) : rotation; // north is -Z
}

static double time_of(const Table *table, const double *sample) {
    return draft_tidy((sample[SAMPLE_TIME] - table->start) * table->units.seconds,
                      fabs(table->start) * table->units.seconds > 1e6 ? 1e6 : 1e9);
}

static Vec3 place_at(const Feeder *feeder, struct Trailer *trailer, size_t at) {
    return sample_place(&feeder->table->units, spool_read(&trailer->reader, at));
}

// From a little way back to as far ahead, so that noise at a standstill does not spin it.
static Quat face_motion(Feeder *feeder, size_t at, Vec3 place, bool has_jumped, bool will_jump) {
    struct Trailer *behind = &feeder->behind, *ahead = &feeder->ahead;
    const double reach = feeder->reach * feeder->reach;
    behind->at = has_jumped ? at : behind->at;
    for (Vec3 gap;
         behind->at + 1 < at && (gap = vec_sub(place_at(feeder, behind, behind->at + 1), place),
                                vec_dot(gap, gap) >= reach);)
        behind->at++;
    ahead->at = ahead->at > at ? ahead->at : at;
    Vec3 front = place_at(feeder, ahead, ahead->at);
    for (Vec3 gap; ahead->at + 1 < ahead->reader.spool->count &&
                   (gap = vec_sub(front, place), vec_dot(gap, gap) < reach);)
        front = place_at(feeder, ahead, ++ahead->at);
    Vec3 way = vec_sub(will_jump ? place : front, place_at(feeder, behind, behind->at));
    double level = sqrt(way.x * way.x + way.z * way.z);
    if (level < 0.01 * feeder->reach || level < 0.05 * fabs(way.y))
        return feeder->last_turn;
    // Each of these is a half-angle, by adding the unit that it is measured from.
    Quat yaw = way.z > 0 ? (Quat){0, way.x, 0, level + way.z} : (Quat){0, level - way.z, 0, way.x};
    return quat_unit(quat_mul(yaw, (Quat){-way.y, 0, 0, vec_length(way) + level}));
}

static double *add_row(Numbers *rows, double time, unsigned flags) {
    const Layout *layout = rt_layout(KIND_ENTITY);
    RESERVE(*rows, rows->count + layout->width);
    double *row = memcpy(rows->items + rows->count, layout->initial, layout->width * sizeof *row);
    rows->count += layout->width;
    row[ROW_TIME] = time;
    row[ROW_FLAGS] = flags;
    return row;
}

static void put_pose(const Feeder *feeder, double *row) {
    vec_store(feeder->last_place, row + POSE_POS);
    quat_store(feeder->last_turn, row + POSE_ROT);
}

static bool is_jump(double stride, double before, double after) {
    return stride > LEAST_JUMP && stride > JUMP_STRIDES * fmax(before, after) &&
           before + after >= 0;
}

static void feed_sample(Feeder *feeder, Numbers *rows) {
    const Table *table = feeder->table;
    const Spool *spool = feeder->reader.spool;
    double sample[SAMPLE_MOST];
    memcpy(sample, spool_read(&feeder->reader, feeder->next), spool->width * sizeof *sample);
    const size_t at = feeder->next++;
    const double time = time_of(table, sample),
                 *next =
                     feeder->next < spool->count ? spool_read(&feeder->reader, feeder->next) : NULL;
    if (next && time_of(table, next) == time)
        return;
    Vec3 place = sample_place(&table->units, sample);
    double stride = vec_distance(place, feeder->last_place),
           coming = next ? vec_distance(sample_place(&table->units, next), place) : NAN;
    double since = time - feeder->last_time, until = next ? time_of(table, next) - time : NAN;
    bool has_jumped =
        since > feeder->gap || is_jump(stride, feeder->last_speed * since, coming * since / until);
    bool will_jump = until > feeder->gap || is_jump(coming, stride * until / since, 0);
    Quat turn = feeder->turn == ROLES
                    ? face_motion(feeder, at, place, has_jumped, will_jump && stride > 0)
                    : sample_turn(&table->units, feeder->turn, sample);
    double sign = feeder->turn != ROLE_QX && quat_dot(turn, feeder->last_turn) < 0 ? -1 : 1;
    feeder->last_turn = (Quat){draft_tidy(sign * turn.x, 1e8), draft_tidy(sign * turn.y, 1e8),
                               draft_tidy(sign * turn.z, 1e8), draft_tidy(sign * turn.w, 1e8)};
    feeder->last_speed = stride / since;
    feeder->last_time = time;
    feeder->last_place = place;
    put_pose(feeder, add_row(rows, time,
                             FLAG_GIVEN(POSE_POS) | FLAG_GIVEN(POSE_ROT) |
                                 (has_jumped ? FLAG_TELEPORT : 0)));
    if (!next && feeder->may_end && time_of(table, &table->end) - time > feeder->gap)
        put_pose(feeder, add_row(rows, draft_tidy(time + (since <= feeder->gap ? since : 0.1), 1e9),
                                 FLAG_GONE));
}

static size_t batch_of(const Feeder *feeder) {
    size_t share = ALL_BATCHES / feeder->table->feeders.count;
    return share > BATCH ? share : BATCH;
}

static void *prepare_poses(void *self) {
    Feeder *feeder = self;
    const size_t full = batch_of(feeder) * rt_layout(KIND_ENTITY)->width;
    while (feeder->next < feeder->reader.spool->count && feeder->coming.count < full)
        feed_sample(feeder, &feeder->coming);
    return NULL;
}

static void feed_poses(void *self, Numbers *rows) {
    Feeder *feeder = self;
    Numbers *coming = &feeder->coming;
    errand_wait(&feeder->errand);
    prepare_poses(feeder);
    if (!coming->count)
        return;
    RESERVE(*rows, rows->count + coming->count);
    memcpy(rows->items + rows->count, coming->items, coming->count * sizeof *coming->items);
    rows->count += coming->count;
    coming->count = 0;
    if (batch_of(feeder) >= LARGE_BATCH && feeder->next < feeder->reader.spool->count)
        errand_start(&feeder->errand, prepare_poses, feeder);
}

static void feed_values(void *self, Numbers *rows) {
    Feeder *feeder = self;
    for (int i = 0; i < BATCH && feeder->next < feeder->reader.spool->count; i++) {
        const double *sample = spool_read(&feeder->reader, feeder->next++);
        const double row[] = {
            clamp(time_of(feeder->table, sample), 0, time_of(feeder->table, &feeder->table->end)),
            FLAG_GIVEN(INPUT_VALUE), sample[1]};
        for (size_t column = 0; column < COUNT_OF(row); column++)
            PUSH(*rows, row[column]);
    }
}

static Feeder *add_feeder(Table *table, const Spool *spool, DraftItem *item) {
    Feeder *feeder = item->feeder = rt_alloc(1, sizeof *feeder);
    *feeder = (Feeder){table,
                       .reader = {spool},
                       .behind = {{spool}},
                       .ahead = {{spool}},
                       .last_time = NAN,
                       .last_speed = NAN,
                       .last_place = {NAN},
                       .last_turn = QUAT_IDENTITY};
    PUSH(table->feeders, feeder);
    return feeder;
}

void table_feed_mover(Table *table, const Mover *mover, DraftItem *item) {
    const Units *units = &table->units;
    Feeder *feeder = add_feeder(table, mover->samples, item);
    double metres = units->is_flat ? 1 : metres_in(units->length_unit);
    feeder->turn = units->faces_motion ? ROLES : group_turn(mover->group);
    feeder->gap = table->mapping->gap > 0
                      ? table->mapping->gap
                      : fmax(LEAST_GAP, GAP_STEPS * mover->usual_step * units->seconds);
    feeder->reach =
        fmax(fmax(0.5 * mover->mean_stride * metres,
                  fmin(units->is_flat ? 3 : 0.3, vec_length(box_size(mover->reach)) * metres / 50)),
             1e-6);
    feeder->may_end = mover->samples->count > 1;
    item->feed = feed_poses;
}

void table_feed_lever(Table *table, const Lever *lever, DraftItem *item) {
    add_feeder(table, lever->samples, item);
    item->feed = feed_values;
}

void feeder_free(Feeder *feeder) {
    errand_wait(&feeder->errand);
    free(feeder->coming.items);
    free(feeder->reader.page);
    free(feeder->behind.reader.page);
    free(feeder->ahead.reader.page);
    free(feeder);
}
