// Hands a table's poses and inputs to the take, a few at a time, as it is written.
#include "import/table/table.h"
#include "os/thread.h"

// Rows in one feed: at least, and of all tracks together; and enough to be worth a thread.
enum { BATCH = 64, ALL_BATCHES = 1 << 16, LARGE_BATCH = 1024 };

// A pose some way behind or ahead of the one that is being fed.
typedef struct {
    SpoolReader reader;
    size_t index;
    Vec3 place;
} Neighbour;

typedef struct Feeder {
    const Table *table;
    const TableEntity *mover; // NULL for an input
    SpoolReader reader;
    size_t next;
    double reach; // metres over which the way that it goes is taken
    Neighbour behind, ahead;
    Quat last_turn;
    DoubleArray coming; // the next feed, which the errand may be making
    OsThread errand;
} Feeder;

static bool is_within(Vec3 a, Vec3 b, double distance) {
    return vec_dot(vec_sub(a, b), vec_sub(a, b)) < distance * distance;
}

// From a little way back to as far ahead, so that noise at a standstill does not spin it.
static Quat face_motion(Feeder *feeder, size_t index, const double *pose) {
    Neighbour *behind = &feeder->behind, *ahead = &feeder->ahead;
    const Vec3 place = vec_load(pose + KEY_POSITION);
    if (index == 0 || pose[KEY_TELEPORTS] != 0) {
        behind->index = ahead->index = index;
        behind->place = ahead->place = place;
    }
    for (; behind->index + 1 < index; behind->index++) {
        const Vec3 next = vec_load(spool_read(&behind->reader, behind->index + 1) + KEY_POSITION);
        if (is_within(next, place, feeder->reach))
            break;
        behind->place = next;
    }
    for (; ahead->index + 1 < feeder->reader.spool->count &&
           is_within(ahead->place, place, feeder->reach);
         ahead->index++) {
        const double *next = spool_read(&ahead->reader, ahead->index + 1);
        if (next[KEY_TELEPORTS] != 0)
            break;
        ahead->place = vec_load(next + KEY_POSITION);
    }
    const Vec3 way = vec_sub(ahead->place, behind->place);
    const double level = sqrt(way.x * way.x + way.z * way.z);
    if (level < 0.01 * feeder->reach || level < 0.05 * fabs(way.y))
        return feeder->last_turn;
    // Each of these is a half-angle, by adding the unit that it is measured from.
    Quat yaw = way.z > 0 ? (Quat){0, way.x, 0, level + way.z} : (Quat){0, level - way.z, 0, way.x};
    return quat_normalize(quat_mul(yaw, (Quat){-way.y, 0, 0, vec_length(way) + level}));
}

static void add_row(Feeder *feeder, double time, unsigned flags, const double *pose) {
    const TrackLayout *layout = rt_track_layout(KIND_ENTITY);
    DoubleArray *rows = &feeder->coming;
    RESERVE(*rows, rows->count + layout->width);
    double *row =
        memcpy(rows->items + rows->count, layout->initial_row, layout->width * sizeof *row);
    rows->count += layout->width;
    row[ROW_TIME] = time;
    row[ROW_FLAGS] = flags;
    memcpy(row + POSE_POSITION, pose + KEY_POSITION, 3 * sizeof *row);
    quat_store(feeder->last_turn, row + POSE_ROTATION);
}

static void add_pose(Feeder *feeder) {
    const TableEntity *mover = feeder->mover;
    const size_t index = feeder->next++;
    const double *pose = spool_read(&feeder->reader, index), time = pose[KEY_TIME];
    const Quat turn = mover->poses->width > KEY_ROTATION ? quat_load(pose + KEY_ROTATION)
                                                         : face_motion(feeder, index, pose);
    const double sign =
        mover->group->rotation_role != ROLE_QX && quat_dot(turn, feeder->last_turn) < 0 ? -1 : 1;
    feeder->last_turn =
        (Quat){round_to_decimals(sign * turn.x, 1e8), round_to_decimals(sign * turn.y, 1e8),
               round_to_decimals(sign * turn.z, 1e8), round_to_decimals(sign * turn.w, 1e8)};
    add_row(feeder, time,
            ROW_FLAG_RECORDED(POSE_POSITION) | ROW_FLAG_RECORDED(POSE_ROTATION) |
                (pose[KEY_TELEPORTS] != 0 ? ROW_FLAG_TELEPORT : 0),
            pose);
    // What stops being logged is gone one step later. What has only one row stays.
    if (feeder->next == mover->poses->count && index > 0 &&
        table_seconds(feeder->table, feeder->table->end) - time > mover->gap)
        add_row(feeder, round_to_decimals(time + fmin(mover->of_poses.step, mover->gap), 1e9),
                ROW_FLAG_GONE, pose);
}

static size_t batch_of(const Feeder *feeder) {
    size_t share = ALL_BATCHES / feeder->table->feeders.count;
    return share > BATCH ? share : BATCH;
}

static void *prepare_poses(void *self) {
    Feeder *feeder = self;
    const size_t full = batch_of(feeder) * rt_track_layout(KIND_ENTITY)->width;
    while (feeder->next < feeder->reader.spool->count && feeder->coming.count < full)
        add_pose(feeder);
    return NULL;
}

static void feed_poses(void *self, DoubleArray *rows) {
    Feeder *feeder = self;
    DoubleArray *coming = &feeder->coming;
    os_thread_join(&feeder->errand);
    prepare_poses(feeder);
    if (!coming->count)
        return;
    RESERVE(*rows, rows->count + coming->count);
    memcpy(rows->items + rows->count, coming->items, coming->count * sizeof *coming->items);
    rows->count += coming->count;
    coming->count = 0;
    if (batch_of(feeder) >= LARGE_BATCH && feeder->next < feeder->reader.spool->count)
        os_thread_start(&feeder->errand, prepare_poses, feeder);
}

static void feed_values(void *self, DoubleArray *rows) {
    Feeder *feeder = self;
    const Table *table = feeder->table;
    for (int i = 0; i < BATCH && feeder->next < feeder->reader.spool->count; i++) {
        const double *sample = spool_read(&feeder->reader, feeder->next++);
        PUSH(*rows, table_seconds(table, clamp(sample[SAMPLE_TIME], table->start, table->end)));
        PUSH(*rows, ROW_FLAG_RECORDED(INPUT_VALUE));
        PUSH(*rows, sample[1]);
    }
}

static Feeder *add_feeder(Table *table, const Spool *spool, BuilderItem *item) {
    Feeder *feeder = item->stream = rt_alloc(1, sizeof *feeder);
    feeder->table = table;
    feeder->reader.spool = feeder->behind.reader.spool = feeder->ahead.reader.spool = spool;
    PUSH(table->feeders, feeder);
    return feeder;
}

void table_feed_mover(Table *table, const TableEntity *mover, BuilderItem *item) {
    const TableMotionStatistics *statistics = &mover->of_poses;
    const double above_noise =
        fmin(table->is_on_globe ? 3 : 0.3, vec_length(box_size(statistics->bounds)) / 50);
    Feeder *feeder = add_feeder(table, mover->poses, item);
    feeder->mover = mover;
    feeder->last_turn = QUAT_IDENTITY;
    feeder->reach = fmax(fmax(statistics->speed * statistics->step / 2, above_noise), 1e-6);
    item->stream_rows = feed_poses;
}

void table_feed_input(Table *table, const TableInput *input, BuilderItem *item) {
    add_feeder(table, input->samples, item);
    item->stream_rows = feed_values;
}

void feeder_free(Feeder *feeder) {
    os_thread_join(&feeder->errand);
    free(feeder->coming.items);
    free(feeder->reader.page);
    free(feeder->behind.reader.page);
    free(feeder->ahead.reader.page);
    free(feeder);
}
