// A recording's life: opening, ticks, saving and closing.
#include "record/recorder.h"

#include <errno.h>
#include <string.h>

#include "record/backup.h"
#include "record/platform.h"

uint32_t retake_library_version(void) {
    return RETAKE_LIBRARY_VERSION;
}

RetakeStatus rt_recorder_fail(RetakeRecorder *recorder, RetakeStatus status) {
    rt_failure_keep_worst(&recorder->worst_failure, status, recorder->last_error.message);
    return recorder->worst_failure.status == RETAKE_STOPPED ? RETAKE_STOPPED : status;
}

RetakeStatus rt_recorder_outcome(RetakeRecorder *recorder, bool accepted) {
    return accepted ? RETAKE_OK : rt_recorder_fail(recorder, RETAKE_DROPPED);
}

bool rt_recorder_out_of_memory(RetakeRecorder *recorder) {
    rt_fail(&recorder->last_error, "out of memory");
    rt_recorder_fail(recorder, RETAKE_STOPPED);
    return false;
}

bool rt_recorder_order(RetakeRecorder *recorder, RecordCommand order, const void *data) {
    uint8_t *room = rt_bytes_extend(&recorder->batch.commands, sizeof order + order.size);
    if (!room)
        return rt_recorder_out_of_memory(recorder);
    memcpy(room, &order, sizeof order);
    if (order.size)
        memcpy(room + sizeof order, data, order.size);
    return true;
}

static bool describe(const RetakeRecording *recording, Bytes *header, Report *report) {
    if ((unsigned)recording->axes > RETAKE_AXES_SOURCE)
        return rt_fail(report, "axes is %d, which is no RetakeAxes", (int)recording->axes);
    if (!(recording->keep_seconds >= 0 && recording->keep_seconds <= MAX_STORED_VALUE))
        return rt_fail(report, "keep_seconds is %g", recording->keep_seconds);
    if (!recording->path && recording->keep_seconds == 0)
        return rt_fail(report, "a recording needs a path, or keep_seconds");
    for (size_t i = 1; i < COUNT_OF(recording->sky); i++) {
        if (!(recording->sky[i] && *recording->sky[i]) !=
            !(recording->sky[0] && *recording->sky[0]))
            return rt_fail(report, "a sky needs all six pictures");
    }
    if (!rt_properties_encode(header, rt_recording_settings, recording, true, report))
        return false;
    if (recording->no_shadows)
        rt_properties_put_boolean(header, "sun.shadows", false);
    rt_axes_convert_properties(recording->axes, header);
    return !recording->shake || rt_properties_put_shake(header, recording->shake, report);
}

static bool start_scribe(RetakeRecorder *recorder, const RetakeRecording *recording) {
    RecordingSink *scribe = &recorder->sink;
    scribe->ring.seconds = recording->keep_seconds;
    if (recording->path) {
        scribe->path = strdup(recording->path);
        char *target = scribe->path ? rt_file_resolve(scribe->path) : NULL;
        if (target && rt_back_up_take(target))
            scribe->file = rt_file_open(target, true);
        if (!scribe->file)
            rt_fail(&recorder->last_error, "%s: %s", recording->path, strerror(errno));
        free(target);
        if (!scribe->file)
            return false;
    }
    recorder->queue = rt_queue_create(rt_sink_handle_batch, scribe);
    return recorder->queue || rt_fail(&recorder->last_error, "cannot start the recorder's thread");
}

RetakeRecorder *retake_open(const RetakeRecording *recording) {
    RetakeRecorder *recorder = calloc(1, sizeof *recorder);
    if (!recorder)
        return NULL;
    RetakeRecording wanted = recording ? *recording : (RetakeRecording){0};
    if (wanted.path && !*wanted.path)
        wanted.path = NULL;
    Bytes header = {0};
    // An older file is renamed only once nothing else can be wrong.
    if (describe(&wanted, &header, &recorder->last_error)) {
        recorder->axes = wanted.axes;
        recorder->decay = wanted.shake ? wanted.shake->decay : retake_shake_default(0).decay;
        recorder->keeps_ring = wanted.keep_seconds > 0;
        rt_recorder_define(recorder, KIND_HEADER, "", &header);
        if (is_recording(recorder) && start_scribe(recorder, &wanted))
            return recorder;
    }
    rt_bytes_free(&header);
    rt_recorder_fail(recorder, RETAKE_STOPPED);
    return recorder;
}

RetakeStatus retake_status(const RetakeRecorder *recorder) {
    return recorder ? recorder->worst_failure.status : RETAKE_STOPPED;
}

const char *retake_error(const RetakeRecorder *recorder) {
    return recorder ? recorder->last_error.message : "there is no recorder";
}

static RetakeStatus collect_trouble(RetakeRecorder *recorder) {
    RecorderFailure trouble;
    if (!rt_queue_collect_failure(recorder->queue, &trouble))
        return RETAKE_OK;
    recorder->last_error = trouble.report;
    rt_failure_keep_worst(&recorder->failure_since_wait, trouble.status, trouble.report.message);
    return rt_recorder_fail(recorder, trouble.status);
}

// A simulation that runs flat out can outpace any writer, and would rather wait than lose its
// recording. A game that someone is playing would not.
static bool runs_ahead_of_the_clock(const RetakeRecorder *recorder) {
    return recorder->batch.time - recorder->first_time >
           2 * (rt_steady_seconds() - recorder->first_clock);
}

static bool hand_over(RetakeRecorder *recorder, double next_time) {
    rt_recorder_load_assets(recorder);
    recorder->batch.next_time = next_time;
    if (is_recording(recorder) &&
        rt_queue_send(recorder->queue, &recorder->batch, runs_ahead_of_the_clock(recorder),
                      &recorder->last_error))
        return true;
    rt_recorder_fail(recorder, RETAKE_STOPPED);
    return false;
}

RetakeStatus retake_tick(RetakeRecorder *recorder, double time) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    CommandBatch *batch = &recorder->batch;
    recorder->tick_refused =
        !(fabs(time) <= MAX_STORED_VALUE) || (recorder->has_time && time < batch->time);
    if (recorder->tick_refused) {
        if (fabs(time) <= MAX_STORED_VALUE)
            rt_fail(&recorder->last_error, "a tick at %g s cannot follow one at %g s", time,
                    batch->time);
        else
            rt_fail(&recorder->last_error, "a tick's time is %g", time);
        return rt_recorder_fail(recorder, RETAKE_DROPPED);
    }
    if (!recorder->has_time) {
        recorder->has_time = true;
        recorder->first_time = time;
        recorder->first_clock = rt_steady_seconds();
    } else if (time > batch->time) {
        if (!hand_over(recorder, time))
            return RETAKE_STOPPED;
        recorder->ticks_ended++;
    }
    batch->time = time;
    return collect_trouble(recorder);
}

RetakeStatus retake_save(RetakeRecorder *recorder, const char *path) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    Report *report = &recorder->last_error;
    if (!(recorder->keeps_ring || rt_fail(report, "saving needs keep_seconds")) ||
        !(recorder->has_time || rt_fail(report, "nothing has been recorded yet")) ||
        !((path && *path) || rt_fail(report, "saving needs a path")))
        return rt_recorder_fail(recorder, RETAKE_DROPPED);
    // A save has a batch to itself, so that the batch's trouble is the save's.
    bool sent = hand_over(recorder, recorder->batch.time) &&
                rt_recorder_order(
                    recorder, (RecordCommand){RECORD_COMMAND_SAVE, .size = strlen(path) + 1}, path);
    recorder->batch.is_save = true;
    sent = sent && hand_over(recorder, recorder->batch.time);
    recorder->batch.is_save = false;
    return sent ? RETAKE_OK : RETAKE_STOPPED;
}

RetakeSaveState retake_save_state(RetakeRecorder *recorder) {
    return recorder && recorder->queue ? rt_queue_save_state(recorder->queue, &recorder->last_error)
                                       : RETAKE_SAVE_FAILED;
}

RetakeStatus retake_wait(RetakeRecorder *recorder) {
    if (!is_recording(recorder) ||
        (recorder->has_time && !hand_over(recorder, recorder->batch.time)))
        return RETAKE_STOPPED;
    rt_queue_wait(recorder->queue);
    collect_trouble(recorder);
    RetakeStatus status = recorder->failure_since_wait.status;
    if (status != RETAKE_OK)
        recorder->last_error = recorder->failure_since_wait.report;
    recorder->failure_since_wait.status = RETAKE_OK;
    return status;
}

static void free_recorder(RetakeRecorder *recorder) {
    EACH (known, recorder->definitions) {
        free(known->name);
        if (known->kind == KIND_FOCUS)
            free(known->camera.rig);
    }
    free(recorder->definitions.items);
    for (size_t kind = 0; kind < KIND_COUNT; kind++)
        rt_name_map_free(&recorder->names[kind]);
    rt_name_map_free(&recorder->declarations);
    rt_bytes_free(&recorder->batch.commands);
    rt_sink_free(&recorder->sink);
    free(recorder);
}

RetakeStatus retake_close(RetakeRecorder *recorder, char *error, size_t error_size) {
    if (recorder && recorder->queue) {
        rt_recorder_load_assets(recorder);
        rt_queue_destroy(recorder->queue, &recorder->batch, &recorder->worst_failure);
    }
    RetakeStatus status = retake_status(recorder);
    if (error && error_size)
        snprintf(error, error_size, "%s",
                 recorder ? recorder->worst_failure.report.message : retake_error(NULL));
    if (recorder)
        free_recorder(recorder);
    return status;
}
