// Carrying out the recorder's commands, on the writer thread.
//
// A function here returns false only if the recording cannot go on. A lesser failure is noted for
// the batch as RETAKE_DROPPED.
#include "record/sink.h"

#include <errno.h>
#include <string.h>

#include "record/asset.h"
#include "record/platform.h"

// A chunk may last two seconds. Ending it sooner leaves time to write it, so that a game which is
// killed loses less than two seconds.
static const double CHUNK_SECONDS = 1.5;

static bool fail_out_of_memory(Report *report) {
    return rt_fail(report, "out of memory");
}

static bool has_ring_buffer(const RecordingSink *sink) {
    return sink->ring.seconds > 0;
}

static void note_dropped(const RecordingSink *sink, const char *message) {
    rt_failure_keep_worst(sink->batch_failure, RETAKE_DROPPED, message);
}

// Handles a failed write, whose cause is in `report`. With a ring buffer, the recording goes on
// without its file.
static bool continue_without_file(RecordingSink *sink, Report *report) {
    if (!has_ring_buffer(sink))
        return false;
    rt_fail_in(report, "%s ends here, but the last seconds can still be saved", sink->path);
    note_dropped(sink, report->message);
    rt_writer_destroy(sink->writer);
    fclose(sink->file);
    sink->writer = NULL;
    sink->file = NULL;
    return true;
}

static bool add_definition(RecordingSink *sink, DefinitionKind kind, ByteCursor payload,
                           Report *report) {
    const char *name = rt_cursor_read_text(&payload);
    const ByteCursor properties = payload;
    if (!rt_chunker_define(&sink->chunker, kind))
        return fail_out_of_memory(report);
    if (has_ring_buffer(sink) && !rt_ring_define(&sink->ring, kind, name, properties))
        return fail_out_of_memory(report);
    if (sink->writer && !rt_writer_define(sink->writer, kind, name, properties, report))
        return continue_without_file(sink, report);
    return true;
}

static bool add_asset(RecordingSink *sink, size_t definition, ByteCursor content, Report *report) {
    if (has_ring_buffer(sink) && !rt_ring_add_asset(&sink->ring, definition, content))
        return fail_out_of_memory(report);
    if (sink->writer && !rt_writer_add_asset(sink->writer, definition, content, report))
        return continue_without_file(sink, report);
    return true;
}

static bool load_asset(RecordingSink *sink, size_t definition, const char *path, Report *report) {
    Bytes content;
    if (!rt_asset_load(path, &content, report)) {
        note_dropped(sink, report->message);
        return true;
    }
    const bool can_continue = add_asset(sink, definition, rt_bytes_cursor(&content), report);
    rt_bytes_free(&content);
    return can_continue;
}

static void store_pose(ByteCursor payload, double *row) {
    PosePayload pose;
    memcpy(&pose, payload.data, sizeof pose);
    vec_store(rt_axes_convert_position(pose.frame, pose.position), row + POSE_POSITION);
    quat_store(rt_axes_convert_entity_rotation(pose.frame, pose.rotation), row + POSE_ROTATION);
}

// A trauma command brings the decay in the column of the level. This replaces it with the level,
// which follows from the row before.
static void compute_trauma_level(double *row, bool is_first_row, double time) {
    const TrackLayout *layout = rt_track_layout(KIND_TRAUMA);
    const double *previous_row = is_first_row ? layout->initial_row : row - layout->width;
    const RetakeTrauma previous_trauma = {.time = previous_row[ROW_TIME],
                                          .level = previous_row[TRAUMA_LEVEL]};
    const double decay = row[TRAUMA_LEVEL];
    row[TRAUMA_LEVEL] = retake_trauma_add(previous_trauma, decay, time, row[TRAUMA_AMOUNT]).level;
}

static bool set_row(RecordingSink *sink, RecordCommand command, ByteCursor payload, double time,
                    Report *report) {
    OpenBlock *block = &sink->chunker.blocks.items[command.definition];
    const bool is_first_row = block->rows.count == 0;
    // A teleport or a disappearance gets a row of its own, even at the time of the row before. But
    // a rig has just one row for each tick.
    const unsigned new_row_flags =
        block->kind == KIND_RIG ? 0 : command.row_flags & (ROW_FLAG_TELEPORT | ROW_FLAG_GONE);
    double *row = rt_chunker_add_row(&sink->chunker, command.definition, time, new_row_flags);
    if (!row)
        return rt_fail(report, "out of memory, or over %d events or samples of one thing in %g s",
                       BLOCK_MAX_ROWS, CHUNK_SECONDS);
    row[ROW_FLAGS] = row_flags(row) | command.row_flags;
    if (command.type == RECORD_COMMAND_POSE)
        store_pose(payload, row);
    else
        memcpy(row + command.first_column, payload.data, payload.remaining);
    if (block->kind == KIND_ANIMATION)
        rt_rows_complete_animation(&block->rows);
    if (command.type == RECORD_COMMAND_TRAUMA)
        compute_trauma_level(row, is_first_row, time);
    return true;
}

static void save_ring_buffer(const RecordingSink *sink, const char *path, Report *report) {
    if (sink->file && rt_file_is_at_path(sink->file, path)) {
        rt_fail(report, "%s was not saved: the whole recording is being written there", path);
        note_dropped(sink, report->message);
        return;
    }
    Chunk open_chunk = rt_chunker_pack(&sink->chunker);
    if (!rt_ring_save(&sink->ring, &open_chunk, path, report))
        note_dropped(sink, report->message);
    rt_bytes_free(&open_chunk.payload);
}

static bool run_command(RecordingSink *sink, RecordCommand command, ByteCursor payload, double time,
                        Report *report) {
    switch (command.type) {
    case RECORD_COMMAND_DEFINE:
        return add_definition(sink, (DefinitionKind)command.kind, payload, report);
    case RECORD_COMMAND_ASSET:
        return add_asset(sink, command.definition, payload, report);
    case RECORD_COMMAND_LOAD_ASSET:
        return load_asset(sink, command.definition, rt_cursor_read_text(&payload), report);
    case RECORD_COMMAND_SAVE:
        save_ring_buffer(sink, rt_cursor_read_text(&payload), report);
        return true;
    default: // values, a pose or trauma
        return set_row(sink, command, payload, time, report);
    }
}

static bool end_chunk(RecordingSink *sink, Report *report) {
    Chunk chunk = rt_chunker_pack(&sink->chunker);
    rt_chunker_advance(&sink->chunker);
    bool can_continue = true;
    if (sink->writer && !rt_writer_add_chunk(sink->writer, &chunk, report))
        can_continue = continue_without_file(sink, report);
    if (can_continue && has_ring_buffer(sink))
        return rt_ring_adopt_chunk(&sink->ring, chunk) || fail_out_of_memory(report);
    rt_bytes_free(&chunk.payload);
    return can_continue;
}

static bool finish_file(RecordingSink *sink, Report *report) {
    bool is_finished = rt_writer_finish(sink->writer, report);
    if (fclose(sink->file) != 0 && is_finished)
        is_finished = rt_fail(report, "cannot write the take: %s", strerror(errno));
    sink->file = NULL;
    return is_finished;
}

static bool run_batch(RecordingSink *sink, const CommandBatch *batch, Report *report) {
    if (sink->file && !sink->writer) {
        sink->writer = rt_writer_create(sink->file, report);
        if (!sink->writer && !continue_without_file(sink, report))
            return false;
    }
    ByteCursor commands = rt_bytes_cursor(&batch->commands);
    while (commands.remaining > 0) {
        RecordCommand command;
        memcpy(&command, rt_cursor_read(&commands, sizeof command).data, sizeof command);
        const ByteCursor payload = rt_cursor_read(&commands, command.size);
        if (!run_command(sink, command, payload, batch->time, report))
            return false;
    }
    const bool ends_chunk =
        batch->is_last || batch->next_time - sink->chunker.start >= CHUNK_SECONDS;
    if (sink->chunker.has_rows && ends_chunk && !end_chunk(sink, report))
        return false;
    if (batch->is_last && sink->file)
        return finish_file(sink, report);
    return true;
}

void rt_sink_handle_batch(void *user, const CommandBatch *batch, RecorderFailure *failure) {
    RecordingSink *sink = user;
    Report report = {0};
    sink->batch_failure = failure;
    if (sink->has_stopped) {
        if (batch->is_save)
            note_dropped(sink, "the recording had stopped, and was not saved");
    } else if (!run_batch(sink, batch, &report)) {
        sink->has_stopped = true;
        if (sink->path)
            rt_fail_in(&report, "%s", sink->path);
        rt_failure_keep_worst(failure, RETAKE_STOPPED, report.message);
    }
    if (batch->is_last)
        rt_sink_free(sink);
}

void rt_sink_free(RecordingSink *sink) {
    rt_writer_destroy(sink->writer);
    if (sink->file)
        fclose(sink->file);
    free(sink->path);
    rt_ring_free(&sink->ring);
    rt_chunker_free(&sink->chunker);
    *sink = (RecordingSink){0};
}
