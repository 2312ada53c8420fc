#include "record/sink.h"

#include <errno.h>
#include <string.h>

#include "record/asset.h"
#include "record/platform.h"

// Short of the format's two seconds by enough that, with the time it takes to write a chunk, a
// killed game loses less than two.
static const double CHUNK_SECONDS = 1.5;

static bool out_of_memory(Report *report) {
    return rt_fail(report, "out of memory");
}

static bool keeps_ring(const RecordingSink *scribe) {
    return scribe->ring.seconds > 0;
}

// After a failed write, says whether the recording goes on: the ring does, without the file.
static bool lose_file(RecordingSink *scribe, Report *report) {
    if (!keeps_ring(scribe))
        return false;
    rt_fail_in(report, "%s ends here, but the last seconds can still be saved", scribe->path);
    rt_failure_keep_worst(scribe->trouble, RETAKE_DROPPED, report->message);
    rt_writer_destroy(scribe->writer);
    fclose(scribe->file);
    scribe->writer = NULL;
    scribe->file = NULL;
    return true;
}

static bool define(RecordingSink *scribe, DefinitionKind kind, ByteCursor data, Report *report) {
    const char *name = rt_cursor_read_text(&data);
    if (!rt_chunker_define(&scribe->chunker, kind) ||
        (keeps_ring(scribe) && !rt_ring_define(&scribe->ring, kind, name, data)))
        return out_of_memory(report);
    return !scribe->writer || rt_writer_define(scribe->writer, kind, name, data, report) ||
           lose_file(scribe, report);
}

static bool store_asset(RecordingSink *scribe, size_t definition, ByteCursor content,
                        Report *report) {
    if (keeps_ring(scribe) && !rt_ring_asset(&scribe->ring, definition, content))
        return out_of_memory(report);
    return !scribe->writer || rt_writer_add_asset(scribe->writer, definition, content, report) ||
           lose_file(scribe, report);
}

static bool load_asset(RecordingSink *scribe, size_t definition, const char *path, Report *report) {
    Bytes content = {0};
    bool loaded = rt_asset_load(path, &content, report);
    if (!loaded)
        rt_failure_keep_worst(scribe->trouble, RETAKE_DROPPED, report->message);
    bool going = !loaded || store_asset(scribe, definition, rt_bytes_cursor(&content), report);
    rt_bytes_free(&content);
    return going;
}

static void store_pose(ByteCursor data, double *row) {
    PosePayload posing;
    memcpy(&posing, data.data, sizeof posing);
    vec_store(rt_axes_convert_position(posing.frame, posing.position), row + POSE_POSITION);
    quat_store(rt_axes_convert_entity_rotation(posing.frame, posing.rotation), row + POSE_ROTATION);
}

static bool add_row(RecordingSink *scribe, RecordCommand order, ByteCursor data, double time,
                    Report *report) {
    OpenBlock *block = &scribe->chunker.blocks.items[order.track];
    bool is_first = !block->rows.count;
    // A jump parts an entity's rows of one time, but a rig has just one row a tick.
    unsigned parting =
        block->kind == KIND_RIG ? 0 : order.flags & (ROW_FLAG_TELEPORT | ROW_FLAG_GONE);
    double *row = rt_chunker_add_row(&scribe->chunker, order.track, time, parting);
    if (!row)
        return rt_fail(report, "out of memory, or over %d events or samples of one thing in %g s",
                       BLOCK_MAX_ROWS, CHUNK_SECONDS);
    row[ROW_FLAGS] = row_flags(row) | order.flags;
    if (order.type == RECORD_COMMAND_POSE)
        store_pose(data, row);
    else
        memcpy(row + order.column, data.data, data.remaining);
    if (block->kind == KIND_ANIMATION)
        rt_rows_complete_animation(&block->rows);
    if (order.type == RECORD_COMMAND_TRAUMA) {
        const double *before = is_first ? rt_track_layout(KIND_TRAUMA)->initial_row
                                        : row - rt_track_layout(KIND_TRAUMA)->width;
        double decay = row[TRAUMA_LEVEL];
        RetakeTrauma trauma = {before[ROW_TIME], before[TRAUMA_LEVEL]};
        row[TRAUMA_LEVEL] = retake_trauma_add(trauma, decay, time, row[TRAUMA_AMOUNT]).level;
    }
    return true;
}

static void save(const RecordingSink *scribe, const char *path, Report *report) {
    Chunk open = rt_chunker_pack(&scribe->chunker);
    bool is_own = scribe->file && rt_file_is_at_path(scribe->file, path);
    if (is_own)
        rt_fail(report, "%s was not saved: the whole recording is being written there", path);
    if (is_own || !rt_ring_save(&scribe->ring, &open, path, report))
        rt_failure_keep_worst(scribe->trouble, RETAKE_DROPPED, report->message);
    rt_bytes_free(&open.payload);
}

static bool end_chunk(RecordingSink *scribe, Report *report) {
    Chunk chunk = rt_chunker_pack(&scribe->chunker);
    rt_chunker_advance(&scribe->chunker);
    bool written = !scribe->writer || rt_writer_add_chunk(scribe->writer, &chunk, report) ||
                   lose_file(scribe, report);
    if (written && keeps_ring(scribe))
        return rt_ring_chunk(&scribe->ring, chunk) || out_of_memory(report);
    rt_bytes_free(&chunk.payload);
    return written;
}

// Fails if the recording cannot go on.
static bool obey(RecordingSink *scribe, const CommandBatch *batch, Report *report) {
    if (scribe->file && !scribe->writer)
        scribe->writer = rt_writer_create(scribe->file, report);
    bool going = !scribe->file || scribe->writer || lose_file(scribe, report);
    for (ByteCursor in = rt_bytes_cursor(&batch->commands); going && in.remaining;) {
        RecordCommand order;
        memcpy(&order, rt_cursor_read(&in, sizeof order).data, sizeof order);
        ByteCursor data = rt_cursor_read(&in, order.size);
        if (order.type == RECORD_COMMAND_DEFINE)
            going = define(scribe, (DefinitionKind)order.column, data, report);
        else if (order.type == RECORD_COMMAND_ASSET)
            going = store_asset(scribe, order.track, data, report);
        else if (order.type == RECORD_COMMAND_LOAD_ASSET)
            going = load_asset(scribe, order.track, rt_cursor_read_text(&data), report);
        else if (order.type == RECORD_COMMAND_SAVE)
            save(scribe, rt_cursor_read_text(&data), report);
        else
            going = add_row(scribe, order, data, batch->time, report);
    }
    if (going && scribe->chunker.has_rows &&
        (batch->is_last || batch->next_time - scribe->chunker.start >= CHUNK_SECONDS))
        going = end_chunk(scribe, report);
    return going;
}

static bool finish(RecordingSink *scribe, Report *report) {
    bool finished = rt_writer_finish(scribe->writer, report);
    if (fclose(scribe->file) != 0 && finished)
        finished = rt_fail(report, "cannot write the take: %s", strerror(errno));
    scribe->file = NULL;
    return finished;
}

void rt_sink_handle_batch(void *user, const CommandBatch *batch, RecorderFailure *trouble) {
    RecordingSink *scribe = user;
    Report report = {0};
    scribe->trouble = trouble;
    if (scribe->stopped && batch->is_save)
        rt_failure_keep_worst(trouble, RETAKE_DROPPED,
                              "the recording had stopped, and was not saved");
    if (!scribe->stopped && !(obey(scribe, batch, &report) &&
                              (!batch->is_last || !scribe->file || finish(scribe, &report)))) {
        scribe->stopped = true;
        if (scribe->path)
            rt_fail_in(&report, "%s", scribe->path);
        rt_failure_keep_worst(trouble, RETAKE_STOPPED, report.message);
    }
    if (batch->is_last)
        rt_sink_free(scribe);
}

void rt_sink_free(RecordingSink *scribe) {
    rt_writer_destroy(scribe->writer);
    if (scribe->file)
        fclose(scribe->file);
    free(scribe->path);
    rt_ring_free(&scribe->ring);
    rt_chunker_free(&scribe->chunker);
    *scribe = (RecordingSink){0};
}
