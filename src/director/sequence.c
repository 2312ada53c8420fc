// A Viterbi search over each clip's candidates, which keeps several paths to each candidate.
#include "director/sequence.h"

#include <assert.h>
#include <string.h>

// One path would do if only neighbouring clips mattered, but the cost of repetition looks further
// back.
enum { PATHS_PER_CANDIDATE = 4 };
enum { REPETITION_CLIPS = 7 }; // how far back that cost looks
static const double BROKEN_RULE_COST = 40;
// The 30-degree rule of editing, with a margin for the shake and for a frame's motion.
static const double MIN_CUT_DEGREES = 33;
// A camera is on neither side of the line of action if the sine of its angle from the vertical
// plane through that line is at most this.
static const double ON_LINE_SINE = 0.2;

// The end of a path: one candidate for each clip so far.
typedef struct SequencePath {
    double cost;
    CameraCandidate *candidate; // NULL in an unused slot
    const struct SequencePath *previous;
} SequencePath;

// The cheapest paths that end in one candidate, cheapest first.
typedef struct {
    SequencePath paths[PATHS_PER_CANDIDATE];
} BestPaths;

static double degrees_between(Vec3 a, Vec3 b) {
    return acos(clamp(vec_dot(a, b), -1, 1)) / RADIANS_PER_DEGREE;
}

// The direction to the camera, as its parts across the line of action, up, and along the line.
static Vec3 to_camera_in_line_axes(const CutPose *pose) {
    const Vec3 to_camera = pose->to_camera;
    const Vec3 line = pose->line_of_action;
    return (Vec3){to_camera.z * line.x - to_camera.x * line.z, to_camera.y,
                  vec_dot(to_camera, line)};
}

// After a gap in time the subject may face another way, so both the world's axes and its own count.
double cut_degrees(const CameraCandidate *before, const CameraCandidate *after) {
    const CutPose *a = &before->evaluation.last_pose;
    const CutPose *b = &after->evaluation.first_pose;
    const double in_world_axes = fmin(degrees_between(a->to_camera, b->to_camera),
                                      degrees_between(a->view_direction, b->view_direction));
    return fmin(in_world_axes,
                degrees_between(to_camera_in_line_axes(a), to_camera_in_line_axes(b)));
}

CutFaults cut_faults(const CameraCandidate *before, const CameraCandidate *after) {
    const double side_before = to_camera_in_line_axes(&before->evaluation.last_pose).x;
    const double side_after = to_camera_in_line_axes(&after->evaluation.first_pose).x;
    return (CutFaults){
        .is_jump_cut = cut_degrees(before, after) < MIN_CUT_DEGREES,
        .crosses_line_of_action = side_before * side_after < 0 &&
                                  fmin(fabs(side_before), fabs(side_after)) > ON_LINE_SINE,
    };
}

static double similarity(const CameraCandidate *a, const CameraCandidate *b) {
    const double same_kind = a->kind == b->kind ? 0.6 : 0;
    const double same_name = a->kind == b->kind && strcmp(a->name, b->name) == 0 ? 0.7 : 0;
    const double same_size = a->evaluation.shot_size == b->evaluation.shot_size ? 0.15 : 0;
    return same_kind + same_name + same_size;
}

// The cost of following `path` with a candidate that resembles its recent ones.
static double repetition_cost(const SequencePath *path, const CameraCandidate *candidate) {
    const double same_size_as_previous_cost = 0.7;
    const double decay_per_clip = 0.72;
    double cost = path->candidate->evaluation.shot_size == candidate->evaluation.shot_size
                      ? same_size_as_previous_cost
                      : 0;
    for (int age = 0; path && age < REPETITION_CLIPS; age++) {
        cost += pow(decay_per_clip, age) * similarity(path->candidate, candidate);
        path = path->previous;
    }
    return cost;
}

// Inserts the path in order. The dearest one drops out if there is no room.
static void insert_path(BestPaths *best, SequencePath path) {
    for (int i = 0; i < PATHS_PER_CANDIDATE && path.candidate; i++) {
        SequencePath *slot = &best->paths[i];
        if (!slot->candidate || path.cost < slot->cost) {
            const SequencePath displaced = *slot;
            *slot = path;
            path = displaced;
        }
    }
}

// A film of several clips must open wide.
static BestPaths start_paths(CameraCandidate *candidate, size_t clip_count) {
    const bool may_open = candidate->evaluation.shot_size == SHOT_SIZE_WIDE || clip_count == 1;
    const double cost = (may_open ? 0 : BROKEN_RULE_COST) - candidate->evaluation.score;
    return (BestPaths){.paths[0] = {.cost = cost, .candidate = candidate}};
}

// `previous` has the paths to each of the previous clip's candidates.
static BestPaths extend_paths(const BestPaths *previous, size_t previous_count,
                              CameraCandidate *candidate) {
    BestPaths best = {0};
    for (size_t i = 0; i < previous_count; i++) {
        const SequencePath *paths = previous[i].paths;
        const CutFaults faults = cut_faults(paths[0].candidate, candidate);
        const double cost =
            BROKEN_RULE_COST * (faults.is_jump_cut + faults.crosses_line_of_action) -
            candidate->evaluation.score;
        for (int j = 0; j < PATHS_PER_CANDIDATE && paths[j].candidate; j++) {
            const SequencePath extended = {
                .cost = paths[j].cost + cost + repetition_cost(&paths[j], candidate),
                .candidate = candidate,
                .previous = &paths[j],
            };
            insert_path(&best, extended);
        }
    }
    return best;
}

static const SequencePath *cheapest_path(const BestPaths *best, size_t count) {
    const SequencePath *cheapest = &best[0].paths[0];
    for (size_t i = 1; i < count; i++) {
        if (best[i].paths[0].cost < cheapest->cost)
            cheapest = &best[i].paths[0];
    }
    return cheapest;
}

void sequence_choose(const CameraCandidates *candidates, size_t clip_count,
                     CameraCandidate **chosen) {
    if (!clip_count)
        return;
    BestPaths **best = rt_alloc(clip_count, sizeof(BestPaths *)); // by clip, and then by candidate
    for (size_t clip = 0; clip < clip_count; clip++) {
        assert(candidates[clip].count > 0);
        best[clip] = rt_alloc(candidates[clip].count, sizeof(BestPaths));
        for (size_t i = 0; i < candidates[clip].count; i++) {
            CameraCandidate *candidate = &candidates[clip].items[i];
            best[clip][i] =
                clip == 0 ? start_paths(candidate, clip_count)
                          : extend_paths(best[clip - 1], candidates[clip - 1].count, candidate);
        }
    }
    const SequencePath *path =
        cheapest_path(best[clip_count - 1], candidates[clip_count - 1].count);
    for (size_t clip = clip_count; path; path = path->previous) {
        clip--;
        chosen[clip] = path->candidate;
    }
    for (size_t clip = 0; clip < clip_count; clip++)
        free(best[clip]);
    free(best);
}
