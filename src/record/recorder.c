// A recording's life: opening, ticks, saving and closing.
#include "record/recorder.h"

#include <errno.h>
#include <string.h>

#include "record/backup.h"
#include "record/platform.h"

// A game whose clock runs more than this many times as fast as the system's is not being played
// live.
static const double MAX_LIVE_SPEED = 2;

uint32_t retake_library_version(void) {
    return RETAKE_LIBRARY_VERSION;
}

RetakeStatus rt_recorder_fail(RetakeRecorder *recorder, RetakeStatus status) {
    rt_failure_keep_worst(&recorder->worst_failure, status, recorder->last_error.message);
    return is_recording(recorder) ? status : RETAKE_STOPPED;
}

RetakeStatus rt_recorder_end_call(RetakeRecorder *recorder, bool is_accepted) {
    return is_accepted ? RETAKE_OK : rt_recorder_fail(recorder, RETAKE_DROPPED);
}

bool rt_recorder_fail_out_of_memory(RetakeRecorder *recorder) {
    rt_fail(&recorder->last_error, "out of memory");
    rt_recorder_fail(recorder, RETAKE_STOPPED);
    return false;
}

bool rt_recorder_add_command(RetakeRecorder *recorder, RecordCommand command, const void *payload) {
    uint8_t *destination =
        rt_bytes_extend(&recorder->batch.commands, sizeof command + command.size);
    if (!destination)
        return rt_recorder_fail_out_of_memory(recorder);
    memcpy(destination, &command, sizeof command);
    if (command.size)
        memcpy(destination + sizeof command, payload, command.size);
    return true;
}

static bool has_text(const char *text) {
    return text && *text;
}

static bool check_recording(const RetakeRecording *recording, Report *report) {
    if ((unsigned)recording->axes > RETAKE_AXES_SOURCE)
        return rt_fail(report, "axes is %d, which is no RetakeAxes", (int)recording->axes);
    if (!(recording->keep_seconds >= 0 && recording->keep_seconds <= MAX_STORED_VALUE))
        return rt_fail(report, "keep_seconds is %g", recording->keep_seconds);
    if (!has_text(recording->path) && recording->keep_seconds == 0)
        return rt_fail(report, "a recording needs a path, or keep_seconds");
    for (size_t face = 1; face < COUNT_OF(recording->sky); face++) {
        if (has_text(recording->sky[face]) != has_text(recording->sky[0]))
            return rt_fail(report, "a sky needs all six pictures");
    }
    return true;
}

static void encode_absent_effects(const RetakeLook *look, Bytes *properties) {
    if (look->no_bloom)
        rt_properties_put_number(properties, "look.bloom", 0);
    if (look->no_vignette)
        rt_properties_put_number(properties, "look.vignette", 0);
    if (look->no_occlusion)
        rt_properties_put_number(properties, "look.occlusion", 0);
    if (look->no_lamp_shadows)
        rt_properties_put_boolean(properties, "lamp_shadows", false);
}

static bool encode_header(const RetakeRecording *recording, Bytes *properties, Report *report) {
    PublicRecording whole = {.recording = *recording};
    if (recording->look)
        whole.look = *recording->look;
    if (!rt_properties_encode(properties, rt_recording_settings, &whole, true, report))
        return false;
    if (recording->look)
        encode_absent_effects(recording->look, properties);
    if (recording->no_shadows)
        rt_properties_put_boolean(properties, "sun.shadows", false);
    rt_axes_convert_properties(recording->axes, properties);
    return !recording->shake || rt_properties_put_shake(properties, recording->shake, report);
}

static bool define_header(RetakeRecorder *recorder, const RetakeRecording *recording) {
    Bytes properties = {0};
    const bool is_valid = encode_header(recording, &properties, &recorder->last_error);
    // The header's number is 0, which is also the result of a failure, so the status tells them
    // apart.
    if (is_valid)
        rt_recorder_define(recorder, KIND_HEADER, "", &properties);
    rt_bytes_free(&properties);
    return is_valid && is_recording(recorder);
}

static bool open_take_file(RecordingSink *sink, const char *path, Report *report) {
    sink->path = rt_try_copy_text(path);
    char *target_path = sink->path ? rt_file_resolve(path) : NULL;
    if (target_path && rt_back_up_take(target_path))
        sink->file = rt_file_open_for_writing(target_path);
    if (!sink->file)
        rt_fail(report, "%s: %s", path, strerror(errno));
    free(target_path);
    return sink->file != NULL;
}

static bool start_recording(RetakeRecorder *recorder, const RetakeRecording *recording) {
    Report *report = &recorder->last_error;
    if (!check_recording(recording, report) || !define_header(recorder, recording))
        return false;
    recorder->axes = recording->axes;
    recorder->trauma_decay =
        recording->shake ? recording->shake->decay : retake_shake_default(0).decay;
    recorder->has_ring_buffer = recording->keep_seconds > 0;
    recorder->sink.ring.seconds = recording->keep_seconds;
    // Opening renames an older take at that path, so it comes after every check of `recording`.
    if (has_text(recording->path) && !open_take_file(&recorder->sink, recording->path, report))
        return false;
    recorder->queue = rt_queue_create(rt_sink_handle_batch, &recorder->sink);
    return recorder->queue || rt_fail(report, "cannot start the recorder's thread");
}

RetakeRecorder *retake_open(const RetakeRecording *recording) {
    static const RetakeRecording default_recording;
    RetakeRecorder *recorder = calloc(1, sizeof *recorder);
    // A recorder that fails to start is still returned, so that the game can read its error.
    if (recorder && !start_recording(recorder, recording ? recording : &default_recording))
        rt_recorder_fail(recorder, RETAKE_STOPPED);
    return recorder;
}

RetakeStatus retake_status(const RetakeRecorder *recorder) {
    return recorder ? recorder->worst_failure.status : RETAKE_STOPPED;
}

const char *retake_error(const RetakeRecorder *recorder) {
    return recorder ? recorder->last_error.message : "there is no recorder";
}

static RetakeStatus collect_writer_failure(RetakeRecorder *recorder) {
    RecorderFailure failure;
    if (!rt_queue_collect_failure(recorder->queue, &failure))
        return RETAKE_OK;
    recorder->last_error = failure.report;
    rt_failure_keep_worst(&recorder->failure_since_wait, failure.status, failure.report.message);
    return rt_recorder_fail(recorder, failure.status);
}

static bool is_running_offline(const RetakeRecorder *recorder) {
    const double game_seconds = recorder->batch.time - recorder->first_tick_time;
    const double real_seconds = rt_steady_seconds() - recorder->first_tick_steady_seconds;
    return game_seconds > MAX_LIVE_SPEED * real_seconds;
}

// Sends the batch to the writer thread. A failure stops the recording.
static bool send_batch(RetakeRecorder *recorder, double next_time) {
    rt_recorder_load_assets(recorder);
    recorder->batch.next_time = next_time;
    // A simulation that runs flat out can outpace any writer, and would rather wait than lose its
    // recording. A game that someone is playing would not.
    const bool may_wait = is_running_offline(recorder);
    if (is_recording(recorder) &&
        rt_queue_send(recorder->queue, &recorder->batch, may_wait, &recorder->last_error))
        return true;
    rt_recorder_fail(recorder, RETAKE_STOPPED);
    return false;
}

static bool check_tick_time(RetakeRecorder *recorder, double time) {
    if (!(fabs(time) <= MAX_STORED_VALUE))
        return rt_fail(&recorder->last_error, "a tick's time is %g", time);
    if (recorder->has_ticked && time < recorder->batch.time)
        return rt_fail(&recorder->last_error, "a tick at %g s cannot follow one at %g s", time,
                       recorder->batch.time);
    return true;
}

RetakeStatus retake_tick(RetakeRecorder *recorder, double time) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    recorder->is_tick_refused = !check_tick_time(recorder, time);
    if (recorder->is_tick_refused)
        return rt_recorder_fail(recorder, RETAKE_DROPPED);
    if (!recorder->has_ticked) {
        recorder->has_ticked = true;
        recorder->first_tick_time = time;
        recorder->first_tick_steady_seconds = rt_steady_seconds();
    } else if (time > recorder->batch.time) {
        if (!send_batch(recorder, time))
            return RETAKE_STOPPED;
        recorder->ended_tick_count++;
    }
    recorder->batch.time = time;
    return collect_writer_failure(recorder);
}

static bool check_save(RetakeRecorder *recorder, const char *path) {
    Report *report = &recorder->last_error;
    if (!recorder->has_ring_buffer)
        return rt_fail(report, "saving needs keep_seconds");
    if (!recorder->has_ticked)
        return rt_fail(report, "nothing has been recorded yet");
    if (!has_text(path))
        return rt_fail(report, "saving needs a path");
    return true;
}

RetakeStatus retake_save(RetakeRecorder *recorder, const char *path) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    if (!check_save(recorder, path))
        return rt_recorder_fail(recorder, RETAKE_DROPPED);
    // A save has a batch to itself, so that any failure of that batch is the save's.
    const RecordCommand command = {.type = RECORD_COMMAND_SAVE, .size = strlen(path) + 1};
    if (!send_batch(recorder, recorder->batch.time) ||
        !rt_recorder_add_command(recorder, command, path))
        return RETAKE_STOPPED;
    recorder->batch.is_save = true;
    const bool is_sent = send_batch(recorder, recorder->batch.time);
    recorder->batch.is_save = false;
    return is_sent ? RETAKE_OK : RETAKE_STOPPED;
}

RetakeSaveState retake_save_state(RetakeRecorder *recorder) {
    if (!recorder || !recorder->queue)
        return RETAKE_SAVE_FAILED;
    return rt_queue_save_state(recorder->queue, &recorder->last_error);
}

RetakeStatus retake_wait(RetakeRecorder *recorder) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    if (recorder->has_ticked && !send_batch(recorder, recorder->batch.time))
        return RETAKE_STOPPED;
    rt_queue_wait(recorder->queue);
    collect_writer_failure(recorder);
    const RetakeStatus status = recorder->failure_since_wait.status;
    if (status != RETAKE_OK)
        recorder->last_error = recorder->failure_since_wait.report;
    recorder->failure_since_wait.status = RETAKE_OK;
    return status;
}

static void destroy_recorder(RetakeRecorder *recorder) {
    if (!recorder)
        return;
    EACH (definition, recorder->definitions) {
        free(definition->name);
        if (definition->kind == KIND_FOCUS)
            free(definition->camera.rig);
    }
    free(recorder->definitions.items);
    for (size_t kind = 0; kind < KIND_COUNT; kind++)
        rt_name_map_free(&recorder->names[kind]);
    rt_name_map_free(&recorder->entities_by_declaration);
    rt_bytes_free(&recorder->batch.commands);
    rt_sink_free(&recorder->sink);
    free(recorder);
}

RetakeStatus retake_close(RetakeRecorder *recorder, char *error, size_t error_size) {
    if (recorder && recorder->queue) {
        rt_recorder_load_assets(recorder);
        rt_queue_finish(recorder->queue, &recorder->batch, &recorder->worst_failure);
    }
    const RetakeStatus status = retake_status(recorder);
    const char *message = recorder ? recorder->worst_failure.report.message : retake_error(NULL);
    if (error && error_size)
        snprintf(error, error_size, "%s", message);
    destroy_recorder(recorder);
    return status;
}
