#include "cli/context.h"
#include "import/unpack.h"
#include "io/read.h"
#include "measure/verification.h"
#include "take/framing.h"

typedef struct {
    size_t comparisons;
    bool differs;
    Report *report; // gets the earliest difference
    double time;    // of that
} Verdict;

static void print_line(void *user, NoteKind kind, const char *text) {
    (void)user;
    (void)kind;
    puts(text);
}

// Results are told as notes are, so that names from the file come out printable.
#define print_result(...) rt_note(&(Report){.listener = print_line}, __VA_ARGS__)

static void judge(Verdict *verdict, const char *camera, const char *what, Verification proof) {
    if (!proof.compared_ticks)
        return;
    verdict->comparisons++;
    if (!proof.differing_ticks) {
        print_result("camera \"%s\": the %s matches bit for bit on all %zu ticks", camera, what,
                     proof.compared_ticks);
        return;
    }
    print_result("camera \"%s\": the %s differs on %zu of %zu ticks", camera, what,
                 proof.differing_ticks, proof.compared_ticks);
    if (verdict->differs && verdict->time <= proof.world_time)
        return;
    verdict->differs = true;
    verdict->time = proof.world_time;
    rt_fail(verdict->report,
            "the %s of camera \"%s\" first differs at tick %zu (%.6g s), in channel %s: the game "
            "had %.17g, and the re-run gives %.17g",
            what, camera, proof.first_differing_tick, proof.world_time, proof.component,
            proof.recorded_value, proof.rerun_value);
}

static ExitStatus verify(Take *take, bool has_checksums, Report *report) {
    rt_take_check(take);
    Verdict verdict = {.report = report};
    EACH (definition, rt_take_catalog(take)->definitions) {
        if (definition->kind != KIND_CAMERA)
            continue;
        RecordedCamera camera = rt_recorded_camera(take, definition->name);
        judge(&verdict, camera.name, "rig", verification_of_rig(take, &camera));
        judge(&verdict, camera.name, "shake", verification_of_shake(take, &camera));
    }
    if (!verdict.comparisons)
        puts("no camera to compare: that needs a rig, or a camera recorded both before and after "
             "its shake");
    if (rt_take_is_damaged(take)) {
        if (verdict.differs)
            rt_fail_in(report, "%s, which is also damaged or was never closed", rt_take_name(take));
        else
            rt_fail(report, "%s is damaged, or was never closed", rt_take_name(take));
        return STATUS_CHECK_FAILED;
    }
    puts(has_checksums ? "every checksum holds" : "no checksums: it is not a take");
    return verdict.differs ? STATUS_CHECK_FAILED : STATUS_OK;
}

typedef struct {
    bool is_take;
    bool is_ruined; // damage keeps it from opening, and not its version or the system
} Inspection;

static Inspection inspect(const char *given_path) {
    Report unheard = {0};
    UnpackedFile *file = unpacked_file_open(given_path, &unheard);
    const char *path = file ? unpacked_file_replay_path(file) : given_path;
    char start[PREAMBLE_SIZE + RECORD_MARKER_SIZE + 1];
    size_t size = io_peek_file(path, start, sizeof start, &unheard);
    Inspection found = {.is_take = size && rt_looks_like_take(start, size)};
    TakeFile store = {0};
    FILE *stream = found.is_take ? io_open_input(path, &unheard) : NULL;
    found.is_ruined =
        stream && !rt_take_file_adopt_stream(&store, stream, path, &unheard) && store.is_damaged;
    rt_take_file_free(&store);
    unpacked_file_destroy(file);
    return found;
}

static ExitStatus run(const Arguments *arguments, Report *report) {
    CommandContext project = {0};
    ExitStatus status = context_read_shot(&project, arguments, report);
    if (status == STATUS_OK && project.replays.default_paths.count > 1) {
        rt_fail(report, "verify checks one replay at a time, and was given %zu",
                project.replays.default_paths.count);
        status = STATUS_USAGE;
    }
    if (status == STATUS_OK) {
        const char *path = project.replays.default_paths.items[0];
        const Inspection found = inspect(path);
        project.take = import_open_take(&path, 1, &project.replays.import_options, report);
        status = project.take      ? verify(project.take, found.is_take, report)
                 : found.is_ruined ? STATUS_CHECK_FAILED
                                   : STATUS_FAILED;
    }
    context_free(&project);
    return status;
}

const Command verify_command = {
    "verify",       "REPLAY", "Checks the checksums, and re-runs the game's camera",
    OPTIONS_REPLAY, NULL,     run};
