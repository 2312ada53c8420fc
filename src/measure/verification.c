#include "measure/verification.h"

#include "take/sample.h"

typedef struct {
    Take *take;
    const RecordedCamera *camera;
    Verification result;
    double previous_time; // of the previous tick
    size_t first_chunk;   // the first of the take's chunks that does not end before previous_time
    RetakeRig rig;
    RetakeRigState rig_state;
} Verifier;

// Compares a view that was re-run with the one that `track` has at that time. Zero and minus zero
// count as equal, since a change of axes turns the one into the other.
static void compare_view(Verifier *verifier, int track, double time, View rerun) {
    static const char *const component_names[] = {"x", "y", "z", "qx", "qy", "qz", "qw", "fov"};
    const double *row = rt_sample_latest_row(verifier->take, track, time);
    if (!row || time < rt_take_start(verifier->take))
        return;
    const double *recorded_values = row + POSE_POSITION;
    const double rerun_values[COUNT_OF(component_names)] = {
        rerun.position.x, rerun.position.y, rerun.position.z, rerun.rotation.x,
        rerun.rotation.y, rerun.rotation.z, rerun.rotation.w, rerun.fov_degrees};
    Verification *result = &verifier->result;
    for (size_t i = 0; i < COUNT_OF(component_names); i++) {
        if (rerun_values[i] == recorded_values[i])
            continue;
        if (result->differing_ticks == 0) {
            result->first_differing_tick = result->compared_ticks;
            result->world_time = time;
            result->component = component_names[i];
            result->recorded_value = recorded_values[i];
            result->rerun_value = rerun_values[i];
        }
        result->differing_ticks++;
        break;
    }
    result->compared_ticks++;
}

// Whether a chunk that holds any time from the previous tick up to `time` is lost.
static bool follows_lost_chunk(Verifier *verifier, double time) {
    const Catalog *catalog = rt_take_catalog(verifier->take);
    while (verifier->first_chunk < catalog->chunks.count &&
           catalog->chunks.items[verifier->first_chunk].end < verifier->previous_time)
        verifier->first_chunk++;
    for (size_t i = verifier->first_chunk;
         i < catalog->chunks.count && catalog->chunks.items[i].start <= time; i++) {
        if (catalog->chunks.items[i].is_lost)
            return true;
    }
    return false;
}

static void verify_rig_row(void *user, int track, const double *row) {
    (void)track;
    Verifier *verifier = user;
    const double time = row[ROW_TIME];
    rt_recorded_rig_apply_tuning(verifier->take, verifier->camera, time, &verifier->rig);
    const bool is_first_tick = verifier->previous_time < rt_take_start(verifier->take);
    if (is_first_tick || row_flags(row) & ROW_FLAG_TELEPORT || follows_lost_chunk(verifier, time)) {
        verifier->rig_state = rt_rig_load_state(row);
    } else {
        const RetakeRigInput input =
            rt_recorded_rig_input(verifier->take, verifier->camera, row, verifier->previous_time);
        retake_rig_step(&verifier->rig, &verifier->rig_state, &input);
    }
    verifier->previous_time = time;
    compare_view(verifier, verifier->camera->unshaken_track, time,
                 retake_rig_view(&verifier->rig, &verifier->rig_state));
}

Verification verification_of_rig(Take *take, const RecordedCamera *camera) {
    Verifier verifier = {
        .take = take, .camera = camera, .previous_time = -INFINITY, .rig = rt_recorded_rig(camera)};
    if (camera->rig_track >= 0)
        rt_take_visit_rows(take, camera->rig_track, verify_rig_row, &verifier);
    return verifier.result;
}

// An export shakes its camera with these same calls, so what is verified here holds there.
static void verify_shake_row(void *user, int track, const double *row) {
    Verifier *verifier = user;
    const RecordedCamera *camera = verifier->camera;
    const double time = row[ROW_TIME];
    verifier->previous_time = time;
    if (follows_lost_chunk(verifier, time))
        return;
    const View unshaken =
        rt_sample_camera(verifier->take, camera->unshaken_track, sample_time_at(time));
    const double trauma =
        rt_sample_trauma(verifier->take, camera->trauma_track, camera->shake.decay, time);
    compare_view(verifier, track, time, retake_shake_apply(&camera->shake, trauma, time, unshaken));
}

Verification verification_of_shake(Take *take, const RecordedCamera *camera) {
    Verifier verifier = {.take = take, .camera = camera};
    const bool ignores_its_trauma = camera->trauma_track >= 0 && rt_recorded_has_own_shake(camera);
    if (camera->unshaken_track >= 0 && camera->shaken_track >= 0 && !ignores_its_trauma)
        rt_take_visit_rows(take, camera->shaken_track, verify_shake_row, &verifier);
    return verifier.result;
}
