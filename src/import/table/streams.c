// Supplies a table's keyframes and inputs to the take in batches, while the take is written.
#include "import/table/table.h"
#include "os/thread.h"

enum {
    MIN_BATCH_ROWS = 64,
    TOTAL_BATCH_ROWS = 1 << 16,    // of all streams together
    MIN_THREADED_BATCH_ROWS = 1024 // a smaller batch is not worth a thread
};

// A keyframe some way behind or ahead of the current one.
typedef struct {
    SpoolReader reader;
    size_t index;
    Vec3 position;
} KeyframeCursor;

struct TableStream {
    const Table *table;
    SpoolReader reader;
    size_t next_record;

    // The rest is only for an entity.
    const TableEntity *entity;
    double facing_distance; // the metres to each side over which its direction is measured
    KeyframeCursor behind, ahead;
    Quat rotation;          // of the latest row
    DoubleArray next_batch; // `thread` may be filling it, and is then using all of the stream
    OsThread thread;
};

static bool has_records_left(const TableStream *stream) {
    return stream->next_record < stream->reader.spool->count;
}

// ---- Facing along the motion

static bool is_within(Vec3 a, Vec3 b, double distance) {
    const Vec3 offset = vec_sub(a, b);
    return vec_dot(offset, offset) < distance * distance;
}

// Moves the two cursors to about `facing_distance` on each side of a keyframe, but not across a
// teleport. Keyframes must come in order.
static void advance_cursors(TableStream *stream, size_t index, const double *keyframe) {
    KeyframeCursor *behind = &stream->behind;
    KeyframeCursor *ahead = &stream->ahead;
    const Vec3 position = path_row_position(keyframe);
    if (index == 0 || keyframe[KEYFRAME_TELEPORTS] != 0) {
        behind->index = index;
        behind->position = position;
        ahead->index = index;
        ahead->position = position;
    }
    while (behind->index + 1 < index) {
        const Vec3 next = path_row_position(spool_read(&behind->reader, behind->index + 1));
        if (is_within(next, position, stream->facing_distance))
            break;
        behind->index++;
        behind->position = next;
    }
    while (ahead->index + 1 < stream->reader.spool->count &&
           is_within(ahead->position, position, stream->facing_distance)) {
        const double *next = spool_read(&ahead->reader, ahead->index + 1);
        if (next[KEYFRAME_TELEPORTS] != 0)
            break;
        ahead->index++;
        ahead->position = path_row_position(next);
    }
}

// The direction is from a little way behind to as far ahead, so that noise at a standstill does not
// spin the entity. It keeps its rotation while it is nearly still, or moves nearly vertically.
static Quat face_along_motion(TableStream *stream, size_t index, const double *keyframe) {
    static const double MIN_DISTANCE_RATIO = 0.01, MIN_RUN_PER_RISE = 0.05;
    advance_cursors(stream, index, keyframe);
    const Vec3 direction = vec_sub(stream->ahead.position, stream->behind.position);
    const double horizontal = sqrt(direction.x * direction.x + direction.z * direction.z);
    if (horizontal < MIN_DISTANCE_RATIO * stream->facing_distance ||
        horizontal < MIN_RUN_PER_RISE * fabs(direction.y))
        return stream->rotation;
    // A quaternion needs half of each angle, and tan(a / 2) = sin a / (1 + cos a) = (1 - cos a) /
    // sin a. The yaw uses whichever form has no cancellation.
    const Quat yaw = direction.z > 0 ? (Quat){.y = direction.x, .w = horizontal + direction.z}
                                     : (Quat){.y = horizontal - direction.z, .w = direction.x};
    const Quat pitch = {.x = -direction.y, .w = vec_length(direction) + horizontal};
    return quat_normalize(quat_mul(yaw, pitch));
}

// ---- Entities

static void add_row(TableStream *stream, double time, unsigned flags, const double *keyframe) {
    const TrackLayout *layout = rt_track_layout(KIND_ENTITY);
    double *row = rows_append(&stream->next_batch, layout->initial_row, layout->width);
    row[ROW_TIME] = time;
    row[ROW_FLAGS] = flags;
    vec_store(path_row_position(keyframe), row + POSE_POSITION);
    quat_store(stream->rotation, row + POSE_ROTATION);
}

// A computed quaternion takes the sign that is nearer to the one before. A recorded one keeps its
// own.
static void update_rotation(TableStream *stream, size_t index, const double *keyframe) {
    static const double STEPS = 1e8; // per unit, for rounding
    const TableEntity *entity = stream->entity;
    const bool has_rotation = entity->keyframes->width > KEYFRAME_ROTATION;
    const Quat rotation = has_rotation ? quat_load(keyframe + KEYFRAME_ROTATION)
                                       : face_along_motion(stream, index, keyframe);
    const bool flips =
        entity->group->rotation_role != ROLE_QX && quat_dot(rotation, stream->rotation) < 0;
    const double sign = flips ? -1 : 1;
    stream->rotation = (Quat){
        round_to_decimals(sign * rotation.x, STEPS), round_to_decimals(sign * rotation.y, STEPS),
        round_to_decimals(sign * rotation.z, STEPS), round_to_decimals(sign * rotation.w, STEPS)};
}

static void add_next_keyframe(TableStream *stream) {
    const TableEntity *entity = stream->entity;
    const size_t index = stream->next_record++;
    const double *keyframe = spool_read(&stream->reader, index);
    const double time = keyframe[KEYFRAME_TIME];
    update_rotation(stream, index, keyframe);
    unsigned flags = ROW_FLAG_RECORDED(POSE_POSITION) | ROW_FLAG_RECORDED(POSE_ROTATION);
    if (keyframe[KEYFRAME_TELEPORTS] != 0)
        flags |= ROW_FLAG_TELEPORT;
    add_row(stream, time, flags, keyframe);

    // An entity that stops being logged is gone one step later. One that has only one row stays.
    if (has_records_left(stream) || index == 0)
        return;
    if (table_seconds(stream->table, stream->table->end_time) - time > entity->max_gap_seconds) {
        const double step =
            fmin(entity->keyframe_statistics.median_time_step, entity->max_gap_seconds);
        const double gone_time = round_to_decimals(time + step, 1e9); // to a nanosecond
        add_row(stream, gone_time, ROW_FLAG_GONE, keyframe);
    }
}

static size_t batch_row_count(const TableStream *stream) {
    return MAX(TOTAL_BATCH_ROWS / stream->table->streams.count, MIN_BATCH_ROWS);
}

static void *fill_next_batch(void *user) {
    TableStream *stream = user;
    const size_t full_count = batch_row_count(stream) * rt_track_layout(KIND_ENTITY)->width;
    while (has_records_left(stream) && stream->next_batch.count < full_count)
        add_next_keyframe(stream);
    return NULL;
}

static void stream_entity_rows(void *user, DoubleArray *rows) {
    TableStream *stream = user;
    os_thread_join(&stream->thread);
    fill_next_batch(stream); // this does nothing if the thread has filled it
    if (!stream->next_batch.count)
        return;
    rows_append(rows, stream->next_batch.items, stream->next_batch.count);
    stream->next_batch.count = 0;
    if (batch_row_count(stream) >= MIN_THREADED_BATCH_ROWS && has_records_left(stream))
        os_thread_start(&stream->thread, fill_next_batch, stream);
}

// ---- Inputs

static void stream_input_rows(void *user, DoubleArray *rows) {
    TableStream *stream = user;
    const Table *table = stream->table;
    for (int i = 0; i < MIN_BATCH_ROWS && has_records_left(stream); i++) {
        const double *sample = spool_read(&stream->reader, stream->next_record++);
        const double time = clamp(sample[INPUT_SAMPLE_TIME], table->start_time, table->end_time);
        const double row[] = {[ROW_TIME] = table_seconds(table, time),
                              [ROW_FLAGS] = ROW_FLAG_RECORDED(INPUT_VALUE),
                              [INPUT_VALUE] = sample[INPUT_SAMPLE_VALUE]};
        rows_append(rows, row, COUNT_OF(row));
    }
}

// ---- Creating streams

static TableStream *add_stream(Table *table, const Spool *spool) {
    TableStream *stream = rt_alloc(1, sizeof *stream);
    *stream = (TableStream){.table = table,
                            .reader.spool = spool,
                            .behind.reader.spool = spool,
                            .ahead.reader.spool = spool};
    PUSH(table->streams, stream);
    return stream;
}

// How far along its path, to each side, an entity's direction is measured. That is at least the
// noise of the positions, and at least half a usual step.
static double facing_distance(const Table *table, const MotionStatistics *statistics) {
    static const double GPS_NOISE_METRES = 3, OTHER_NOISE_METRES = 0.3, MIN_METRES = 1e-6;
    static const double MIN_PATH_SIZE_IN_NOISE = 50; // a smaller path is taken to have less noise
    const double noise = fmin(table->is_geographic ? GPS_NOISE_METRES : OTHER_NOISE_METRES,
                              vec_length(box_size(statistics->bounds)) / MIN_PATH_SIZE_IN_NOISE);
    const double half_step = statistics->median_speed * statistics->median_time_step / 2;
    return fmax(fmax(half_step, noise), MIN_METRES);
}

void table_stream_entity(Table *table, const TableEntity *entity, BuilderItem *item) {
    TableStream *stream = add_stream(table, entity->keyframes);
    stream->entity = entity;
    stream->rotation = QUAT_IDENTITY;
    stream->facing_distance = facing_distance(table, &entity->keyframe_statistics);
    item->stream = stream;
    item->stream_rows = stream_entity_rows;
}

void table_stream_input(Table *table, const TableInput *input, BuilderItem *item) {
    item->stream = add_stream(table, input->samples);
    item->stream_rows = stream_input_rows;
}

void table_stream_destroy(TableStream *stream) {
    if (!stream)
        return;
    os_thread_join(&stream->thread);
    free(stream->next_batch.items);
    spool_reader_free(&stream->reader);
    spool_reader_free(&stream->behind.reader);
    spool_reader_free(&stream->ahead.reader);
    free(stream);
}
