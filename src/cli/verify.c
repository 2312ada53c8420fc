// `retake verify`: checks a take's checksums, and compares its recorded cameras with a re-run of
// their rig and shake. The rig is the game's camera controller, and a tick is one step of the game.
#include "cli/context.h"
#include "import/unpack.h"
#include "io/read.h"
#include "measure/verification.h"
#include "take/framing.h"

// The outcome of comparing all of a take's cameras.
typedef struct {
    size_t comparison_count;
    bool has_difference;
    double first_difference_time; // in world seconds
} CameraComparisons;

// Prints one comparison. `stage` is "rig" or "shake". The earliest difference so far is left in
// `report`.
static void add_comparison(CameraComparisons *comparisons, const char *camera_name,
                           const char *stage, Verification result, Report *report) {
    if (!result.compared_ticks)
        return;
    comparisons->comparison_count++;
    if (!result.differing_ticks) {
        print_result_line("camera \"%s\": the %s matches bit for bit on all %zu ticks", camera_name,
                          stage, result.compared_ticks);
        return;
    }
    print_result_line("camera \"%s\": the %s differs on %zu of %zu ticks", camera_name, stage,
                      result.differing_ticks, result.compared_ticks);
    if (comparisons->has_difference && comparisons->first_difference_time <= result.world_time)
        return;
    comparisons->has_difference = true;
    comparisons->first_difference_time = result.world_time;
    rt_fail(report,
            "the %s of camera \"%s\" first differs at tick %zu (%.6g s), in channel %s: the game "
            "had %.17g, and the re-run gives %.17g",
            stage, camera_name, result.first_differing_tick, result.world_time, result.component,
            result.recorded_value, result.rerun_value);
}

static CameraComparisons compare_cameras(Take *take, Report *report) {
    CameraComparisons comparisons = {0};
    EACH (definition, rt_take_catalog(take)->definitions) {
        if (definition->kind != KIND_CAMERA)
            continue;
        RecordedCamera camera = rt_recorded_camera(take, definition->name);
        add_comparison(&comparisons, camera.name, "rig", verification_of_rig(take, &camera),
                       report);
        add_comparison(&comparisons, camera.name, "shake", verification_of_shake(take, &camera),
                       report);
    }
    return comparisons;
}

static ExitStatus verify_take(Take *take, bool has_checksums, Report *report) {
    rt_take_check(take);
    const CameraComparisons comparisons = compare_cameras(take, report);
    if (!comparisons.comparison_count)
        puts("no camera to compare: that needs a rig, or a camera recorded both before and after "
             "its shake");
    if (rt_take_is_damaged(take)) {
        if (comparisons.has_difference)
            rt_fail_in(report, "%s, which is also damaged or was never closed", rt_take_name(take));
        else
            rt_fail(report, "%s is damaged, or was never closed", rt_take_name(take));
        return STATUS_CHECK_FAILED;
    }
    puts(has_checksums ? "every checksum holds" : "no checksums: it is not a take");
    return comparisons.has_difference ? STATUS_CHECK_FAILED : STATUS_OK;
}

static bool starts_as_take(const char *path) {
    char start[PREAMBLE_SIZE + RECORD_MARKER_SIZE + 1];
    const size_t size = io_peek_file(path, start, sizeof start, &(Report){0});
    return size && rt_looks_like_take(start, size);
}

// Whether it is damage that keeps a take from opening, rather than its version or the system.
static bool is_too_damaged_to_open(const char *path) {
    Report ignored_errors = {0};
    FILE *stream = io_open_input(path, &ignored_errors);
    if (!stream)
        return false;
    TakeFile file = {0};
    const bool is_open =
        rt_take_file_adopt_stream(&file, stream, UINT64_MAX, path, &ignored_errors);
    const bool is_damaged = file.is_damaged;
    rt_take_file_free(&file);
    return !is_open && is_damaged;
}

static ExitStatus verify_replay(const char *path, const ImportOptions *options, Report *report) {
    Take *take = import_open_take(&path, 1, options, report);
    // Every replay opens as a take, so only the file itself can say whether it was one.
    UnpackedFile *file = unpacked_file_open(path, &(Report){0});
    const char *unpacked_path = file ? unpacked_file_replay_path(file) : path;
    const bool is_take_file = starts_as_take(unpacked_path);
    const bool is_unreadably_damaged =
        !take && is_take_file && is_too_damaged_to_open(unpacked_path);
    unpacked_file_destroy(file);
    if (!take)
        return is_unreadably_damaged ? STATUS_CHECK_FAILED : STATUS_FAILED;
    const ExitStatus status = verify_take(take, is_take_file, report);
    rt_take_destroy(take);
    return status;
}

static ExitStatus run_verify(const Arguments *arguments, Report *report) {
    CommandContext context;
    ExitStatus status = context_read_shot(&context, arguments, report);
    if (status != STATUS_OK)
        return status;
    const StringList *paths = &context.replays.default_paths;
    if (paths->count == 1) {
        status = verify_replay(paths->items[0], &context.replays.import_options, report);
    } else {
        rt_fail(report, "verify checks one replay at a time, and was given %zu", paths->count);
        status = STATUS_USAGE;
    }
    context_free(&context);
    return status;
}

const Command verify_command = {
    .name = "verify",
    .usage = "REPLAY",
    .summary = "Checks the checksums, and re-runs the game's camera",
    .option_groups = OPTIONS_REPLAY,
    .needs_no_level = true,
    .run = run_verify,
};
