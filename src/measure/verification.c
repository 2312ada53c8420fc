#include "measure/verification.h"

#include "take/sample.h"

typedef struct {
    Take *take;
    const RecordedCamera *camera;
    Verification proof;
    double previous; // the time of the tick before
    RetakeRig rig;
    RetakeRigState state;
    size_t chunk; // the first that is not wholly before `previous`
} Run;

// Zero and minus zero count as the same, since a change of axes turns the one into the other.
static void compare(Run *run, int track, double time, View rerun) {
    static const char *const channels[] = {"x", "y", "z", "qx", "qy", "qz", "qw", "fov"};
    const double *recorded = rt_sample_latest_row(run->take, track, time);
    if (!recorded || time < rt_take_start(run->take))
        return;
    double values[COUNT_OF(channels)] = {[7] = rerun.fov_degrees};
    vec_store(rerun.position, values);
    quat_store(rerun.rotation, values + 3);
    size_t same = 0;
    while (same < COUNT_OF(channels) && values[same] == recorded[POSE_POSITION + same])
        same++;
    Verification *proof = &run->proof;
    if (same < COUNT_OF(channels) && proof->differing_ticks++ == 0)
        *proof = (Verification){proof->compared_ticks, 1,
                                proof->compared_ticks, time,
                                channels[same],        recorded[POSE_POSITION + same],
                                values[same]};
    proof->compared_ticks++;
}

// Whether a chunk that holds any time from the tick before up to `time` is lost.
static bool follows_loss(Run *run, double time) {
    const Catalog *catalog = rt_take_catalog(run->take);
    while (run->chunk < catalog->chunks.count &&
           catalog->chunks.items[run->chunk].end < run->previous)
        run->chunk++;
    for (size_t i = run->chunk; i < catalog->chunks.count && catalog->chunks.items[i].start <= time;
         i++) {
        if (catalog->chunks.items[i].is_lost)
            return true;
    }
    return false;
}

static void rerun_rig(void *user, int track, const double *row) {
    (void)track;
    Run *run = user;
    double time = row[ROW_TIME];
    rt_recorded_rig_apply_tuning(run->take, run->camera, time, &run->rig);
    if (run->previous < rt_take_start(run->take) || row_flags(row) & ROW_FLAG_TELEPORT ||
        follows_loss(run, time)) {
        run->state = rt_rig_load_state(row);
    } else {
        RetakeRigInput input = rt_recorded_rig_input(run->take, run->camera, row, run->previous);
        retake_rig_step(&run->rig, &run->state, &input);
    }
    run->previous = time;
    compare(run, run->camera->unshaken_track, time, retake_rig_view(&run->rig, &run->state));
}

Verification verification_of_rig(Take *take, const RecordedCamera *camera) {
    Run run = {take, camera, .previous = -INFINITY, .rig = rt_recorded_rig(camera)};
    if (camera->rig_track >= 0)
        rt_take_visit_rows(take, camera->rig_track, rerun_rig, &run);
    return run.proof;
}

// This is how a frame's camera is made too, so what holds here holds in an export.
static void rerun_shake(void *user, int track, const double *row) {
    Run *run = user;
    const Shake *shake = &run->camera->shake;
    double time = row[ROW_TIME];
    run->previous = time;
    if (follows_loss(run, time))
        return;
    View view = rt_sample_camera(run->take, run->camera->unshaken_track, sample_time_at(time));
    double trauma = rt_sample_trauma(run->take, run->camera->trauma_track, shake->decay, time);
    compare(run, track, time, retake_shake_apply(shake, trauma, time, view));
}

Verification verification_of_shake(Take *take, const RecordedCamera *camera) {
    Run run = {take, camera};
    if (camera->unshaken_track >= 0 && camera->shaken_track >= 0)
        rt_take_visit_rows(take, camera->shaken_track, rerun_shake, &run);
    return run.proof;
}
