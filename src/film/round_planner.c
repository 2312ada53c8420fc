// Estimates each tile's error, and plans rounds of sub-frames that bring the picture within the
// tolerance. Errors are in steps of 255.
#include "film/round_planner.h"

#include "film/screen_motion.h"
#include "render/frustum.h"

enum {
    FIRST_ROUND_SIZE = 2,
    MAX_ROUND_SIZE = 128,
    MAX_ROUND_SIZE_FOR_ERROR = 64, // a larger one is only for tiles with a minimum round size
    MAX_CHEAP_ROUND_SIZE = 8,
    // A shadow may move where nothing else does, so a round has at least this many slices.
    MIN_SLICE_COUNT = 8,
    MAX_SAMPLES_PER_SLICE = 8,
    THIN_SAMPLES_PER_SLICE = 8, // what a thin, fast body needs
};

// ---- Constants for estimating errors
// A round nearly halves the error, so this fraction of its difference from the sum remains. Where
// things move, two rounds partly make the same mistake, and more remains.
static const double STILL_ERROR_PER_DIFFERENCE = 0.35;
static const double MOVING_ERROR_PER_DIFFERENCE = 0.55;
// An error that seems to fall below this fraction of its last value is put down to luck.
static const double MIN_ERROR_RATIO = 0.45;
// A tile with a streak of this length counts as wholly moving.
static const double MOVING_STREAK_PIXELS = 6;

// ---- Constants for choosing tiles
// A blank tile makes up for only this fraction of another's error, so a lone subject stays clean.
static const double BLANK_TILE_ERROR = 0.1;
static const double BLANK_TILE_CREDIT = 0.3;
// A tile that is refined ends with about this fraction of the threshold as its error.
static const double REFINED_ERROR_PER_THRESHOLD = 0.8;
// However good the rest of the picture is, no tile may err by more than this many tolerances. A
// jagged edge shows more than grain in a streak does.
static const double MAX_STILL_TILE_ERROR = 1.2;
static const double MAX_MOVING_TILE_ERROR = 2.5;
// Each round costs twice as much as the last. So beyond the cheap rounds, the tolerances for a tile
// and for the whole picture grow with these powers of the round's size.
static const double TILE_TOLERANCE_EXPONENT = 0.6;
static const double PICTURE_TOLERANCE_EXPONENT = 0.05;
// A cheap round may cost this fraction of one whole sub-frame, even in a good picture.
static const double CHEAP_ROUND_BUDGET = 0.35;
static const double CHEAP_THRESHOLD_GROWTH = 1.1; // in each step of the search for that threshold
// A tile with this many times the allowed error has its moving neighbours refined too.
static const double NEIGHBOUR_ERROR_FACTOR = 3;
// Two rounds can agree by chance, as on a wheel's spokes. So, whatever the errors say, a moving
// body gets this fraction of the slices that would follow it closely; or fewer above the usual
// tolerance.
static const double MIN_SLICE_FRACTION = 0.25;
static const double USUAL_TOLERANCE = 2;

// ---- Constants for what can reach a tile
// Velocities at shutter time 0 are taken to hold throughout, give or take this factor.
static const double VELOCITY_SLACK = 1.3;
static const float DEPTH_SLACK = 1.1F;
// A shorter blur than the first reaches no other tile, and a round with none longer than the second
// is not blurred.
static const double MIN_SPREAD_PIXELS = 0.25;
static const double MIN_BLUR_PIXELS = 0.2;

// ---- Constants for a round's weight and filter
// A tile with a wider circle of confusion gains from each sub-frame, and not only from each slice.
static const double DEFOCUSED_COC_PIXELS = 0.5;
static const double MOVING_WEIGHT_EXPONENT = 0.75;
// The lens patches of a round overlap a little: this is their radius over that of an equal share.
static const double LENS_PATCH_OVERLAP = 1.1;
// The gather needs no margin for a blur that stays this close to its own pixel.
static const double MARGIN_ALLOWANCE_PIXELS = 0.4;

typedef struct {
    TileStats stats;          // widened to include all that can pass through the tile
    float streak_pixels;      // the longest
    float body_streak_pixels; // the longest of a body that may pass through it
    float slice_count;        // that would follow its motion closely
    float min_round_size;     // that its last round must have
    float error;              // an estimate; infinite before its first round
} TileEstimate;

struct RoundPlanner {
    const RenderFrame *frame;
    TileGrid grid;
    const bool *is_shown; // by tile
    TileEstimate *tiles;
    double tolerance;
    int round_size; // of the round that is being planned or drawn
};

#define EACH_SHOWN_TILE(tile, planner)                                                             \
    for (int tile = 0; tile < tile_count((planner)->grid); tile++)                                 \
        if ((planner)->is_shown[tile])

static int power_of_two_at_least(double minimum) {
    int power = 1;
    while (power < minimum && power < MAX_ROUND_SIZE)
        power *= 2;
    return power;
}

// ---- What the first sub-frame and the scene say of each tile

static double blur_extent_pixels(const TileStats *stats, int axis) {
    const double pixels = VELOCITY_SLACK * stats->max_velocity[axis] / 2 + stats->max_coc;
    return pixels < MIN_SPREAD_PIXELS ? 0 : pixels;
}

// Merges each tile's stats into all the tiles that its blur can reach. A gap between surfaces moves
// as those surfaces do. So whatever is behind the farthest depth that reaches a tile stays hidden
// there, except that nothing is known of what comes in over the band's edge.
static void spread_stats(RoundPlanner *planner, const TileStats *stats) {
    const TileGrid grid = planner->grid;
    for (int tile = 0; tile < tile_count(grid); tile++) {
        const TileStats *source = &stats[tile];
        const IntRect own = tile_rect(grid, tile);
        const IntRect reached = tile_grid_grow_rect(grid, own, blur_extent_pixels(source, 0),
                                                    blur_extent_pixels(source, 1));
        const ImageSize extent = int_rect_size(reached);
        const bool crosses_side = extent.width > 1 && (own.left == 0 || own.right == grid.columns);
        const bool crosses_top_or_bottom =
            extent.height > 1 && (own.bottom == 0 || own.top == grid.rows);
        const float max_depth =
            crosses_side || crosses_top_or_bottom ? INFINITY : DEPTH_SLACK * source->max_depth;
        EACH_TILE (other, grid, reached) {
            TileStats *target = &planner->tiles[other].stats;
            target->max_velocity[0] = fmaxf(target->max_velocity[0], source->max_velocity[0]);
            target->max_velocity[1] = fmaxf(target->max_velocity[1], source->max_velocity[1]);
            target->max_coc = fmaxf(target->max_coc, source->max_coc);
            target->max_depth = fmaxf(target->max_depth, max_depth);
        }
    }
}

static void add_moving_body(RoundPlanner *planner, const SweptFrustum *frustum, int body) {
    const RenderFrame *frame = planner->frame;
    const ShutterSamples *shutter = frame->shutter;
    SweptBox swept = {.step_count = shutter->step_count};
    for (int step = 0; step <= shutter->step_count; step++)
        swept.boxes[step] = rt_box_transform(frame->scene->bodies.items[body].bounds,
                                             &shutter->instants[step].placements[body].world);
    const ScreenBounds bounds =
        frustum_project_box(frustum, &swept, shutter->body_flags[body].uses_frozen_camera);
    if (!bounds.is_visible)
        return;
    const ScreenMotion motion = screen_motion_of_body(frame, body);
    const double usual_round_size =
        motion.is_thin_and_fast ? THIN_SAMPLES_PER_SLICE * power_of_two_at_least(motion.slice_count)
                                : MIN_SLICE_FRACTION * motion.slice_count;
    const double min_round_size = fmin(1, USUAL_TOLERANCE / planner->tolerance) * usual_round_size;
    EACH_TILE (index, planner->grid, bounds.tiles) {
        TileEstimate *tile = &planner->tiles[index];
        if (bounds.min_depth > tile->stats.max_depth)
            continue;
        tile->min_round_size = fmaxf(tile->min_round_size, (float)min_round_size);
        tile->slice_count = fmaxf(tile->slice_count, (float)motion.slice_count);
        tile->body_streak_pixels = fmaxf(tile->body_streak_pixels, (float)motion.streak_pixels);
    }
}

// The first sub-frame misses bodies that are small, or out of sight at shutter time 0.
static void add_moving_bodies(RoundPlanner *planner) {
    const RenderFrame *frame = planner->frame;
    const ShutterSamples *shutter = frame->shutter;
    SweptFrustum frustum;
    frustum_init_from_camera(&frustum, frame);
    EACH (body, shutter->active.bodies) {
        const BodyFlags *flags = &shutter->body_flags[*body];
        if (*body != LEVEL_BODY && flags->is_moving && !flags->is_shadow_only &&
            shutter->centre->placements[*body].exists &&
            !box_is_empty(frame->scene->bodies.items[*body].bounds))
            add_moving_body(planner, &frustum, *body);
    }
}

RoundPlanner *round_planner_create(const RenderFrame *frame, const bool *is_shown,
                                   const TileStats *stats, double tolerance) {
    RoundPlanner *planner = rt_alloc(1, sizeof *planner);
    *planner = (RoundPlanner){
        .frame = frame,
        .grid = frame->tiles,
        .is_shown = is_shown,
        .tiles = rt_alloc((size_t)tile_count(frame->tiles), sizeof(TileEstimate)),
        .tolerance = tolerance,
        .round_size = 1,
    };
    spread_stats(planner, stats);
    if (frame->shutter->step_count)
        add_moving_bodies(planner);
    EACH_SHOWN_TILE (index, planner) {
        TileEstimate *tile = &planner->tiles[index];
        const float *velocity = tile->stats.max_velocity;
        tile->streak_pixels = fmaxf(tile->body_streak_pixels, fmaxf(velocity[0], velocity[1]));
        tile->slice_count = fmaxf(
            tile->slice_count, (float)screen_motion_slices_for_streak(frame, tile->streak_pixels));
        tile->error = INFINITY;
    }
    return planner;
}

void round_planner_destroy(RoundPlanner *planner) {
    if (!planner)
        return;
    free(planner->tiles);
    free(planner);
}

// ---- Choosing the tiles of a round

static double lerp_by_motion(const TileEstimate *tile, double if_still, double if_moving) {
    const double blur_pixels = tile->streak_pixels + 2 * tile->stats.max_coc;
    return if_still + (if_moving - if_still) * fmin(blur_pixels / MOVING_STREAK_PIXELS, 1);
}

static double tolerance_for_round(const RoundPlanner *planner, double exponent) {
    const double relative_size = (double)planner->round_size / MAX_CHEAP_ROUND_SIZE;
    return planner->tolerance * pow(fmax(relative_size, 1), exponent);
}

// Whether the picture would be within the tolerance if every tile above the threshold were refined.
static bool is_threshold_enough(const RoundPlanner *planner, double threshold) {
    const double tolerance = tolerance_for_round(planner, PICTURE_TOLERANCE_EXPONENT);
    double excess = 0;
    EACH_SHOWN_TILE (index, planner) {
        double error = planner->tiles[index].error;
        if (error > threshold)
            error = REFINED_ERROR_PER_THRESHOLD * threshold;
        const double credit = error < BLANK_TILE_ERROR ? BLANK_TILE_CREDIT : 1;
        excess += error * error - tolerance * tolerance * credit;
    }
    return !(excess > 0);
}

// The worst tiles are the cheapest to improve, so this bisects for the highest threshold that is
// enough.
static double threshold_for_tolerance(const RoundPlanner *planner) {
    enum { BISECTION_STEPS = 11 };
    double low = 0;
    double high = MAX_MOVING_TILE_ERROR * tolerance_for_round(planner, TILE_TOLERANCE_EXPONENT);
    if (is_threshold_enough(planner, high))
        return high;
    for (int step = 0; step < BISECTION_STEPS; step++) {
        const double middle = (low + high) / 2;
        if (is_threshold_enough(planner, middle))
            low = middle;
        else
            high = middle;
    }
    return low;
}

// An early round costs little if it has few tiles, so the worst tiles get one even in a good
// picture. Returns the lowest threshold that the budget allows, or infinity.
static double threshold_for_cheap_round(const RoundPlanner *planner) {
    if (planner->round_size > MAX_CHEAP_ROUND_SIZE)
        return INFINITY;
    int shown_count = 0;
    EACH_SHOWN_TILE (index, planner)
        shown_count++;
    double threshold = planner->tolerance / 2;
    while (threshold > 0 && threshold < MAX_MOVING_TILE_ERROR * planner->tolerance) {
        int refined_count = 0;
        EACH_SHOWN_TILE (index, planner)
            refined_count += planner->tiles[index].error > threshold;
        if (refined_count * planner->round_size <= CHEAP_ROUND_BUDGET * shown_count)
            return threshold;
        threshold *= CHEAP_THRESHOLD_GROWTH;
    }
    return INFINITY;
}

static bool needs_round(const RoundPlanner *planner, int index, double threshold) {
    const TileEstimate *tile = &planner->tiles[index];
    if (planner->round_size > MAX_ROUND_SIZE)
        return false;
    if (planner->round_size < 2 * tile->min_round_size)
        return true;
    if (planner->round_size > MAX_ROUND_SIZE_FOR_ERROR)
        return false;
    const double max_tile_error = tolerance_for_round(planner, TILE_TOLERANCE_EXPONENT) *
                                  lerp_by_motion(tile, MAX_STILL_TILE_ERROR, MAX_MOVING_TILE_ERROR);
    const double allowed_error = fmin(threshold, max_tile_error);
    if (tile->error > allowed_error)
        return true;
    if (tile->streak_pixels <= 1)
        return false;
    const IntRect neighbours = int_rect_intersection(
        int_rect_grow(tile_rect(planner->grid, index), 1, 1), tile_grid_bounds(planner->grid));
    EACH_TILE (other, planner->grid, neighbours) {
        if (planner->tiles[other].error > NEIGHBOUR_ERROR_FACTOR * allowed_error)
            return true;
    }
    return false;
}

// Gives the chosen tiles a weight of 1. Returns the most slices that any of them needs, or 0 if
// none is chosen.
static double choose_tiles(const RoundPlanner *planner, TilePlan *plans) {
    double threshold = 0;
    if (planner->round_size > FIRST_ROUND_SIZE)
        threshold = fmin(threshold_for_tolerance(planner), threshold_for_cheap_round(planner));
    const double min_slice_count =
        fmax(MIN_SLICE_COUNT, (double)planner->round_size / MAX_SAMPLES_PER_SLICE);
    double slice_count = 0;
    for (int index = 0; index < tile_count(planner->grid); index++) {
        const TileEstimate *tile = &planner->tiles[index];
        plans[index] = (TilePlan){.max_depth = tile->stats.max_depth};
        if (planner->is_shown[index] && needs_round(planner, index, threshold)) {
            plans[index].weight = 1;
            slice_count = fmax(slice_count, fmax(tile->slice_count, min_slice_count));
        }
    }
    return slice_count;
}

// ---- Planning a round

// Where nothing moves, all sub-frames are worth the same. Elsewhere those of a later round are
// worth more, since less of them is guessed.
static double sub_frame_weight(const TileEstimate *tile, const SampleRound *round) {
    const bool is_defocused = tile->stats.max_coc > DEFOCUSED_COC_PIXELS;
    return pow(is_defocused ? round->sub_frame_count : round->slice_count,
               lerp_by_motion(tile, 0, MOVING_WEIGHT_EXPONENT));
}

// Sets a chosen tile's weight and margins, and returns its longest blur in pixels.
static double plan_tile(const RoundPlanner *planner, const TileEstimate *tile,
                        const SampleRound *round, TilePlan *plan) {
    plan->weight = (float)(round->sub_frame_count * sub_frame_weight(tile, round));
    const double body_blur =
        fmin((double)tile->body_streak_pixels / round->slice_count, planner->grid.tile_size);
    double max_blur = tile->streak_pixels / (float)round->slice_count / 2;
    for (int axis = 0; axis < 2; axis++) {
        const double blur =
            fmax((double)tile->stats.max_velocity[axis] / round->slice_count, body_blur) +
            tile->stats.max_coc * round->lens_patch_radius;
        // The outer half of a blur counts for little, and may read what an earlier sub-frame left.
        plan->margin_pixels[axis] = (float)fmax(blur / 2 - MARGIN_ALLOWANCE_PIXELS, 0);
        max_blur = fmax(max_blur, blur);
    }
    return max_blur;
}

SampleRound round_planner_next(RoundPlanner *planner, TilePlan *plans) {
    planner->round_size *= 2;
    const int size = planner->round_size;
    double slice_count = choose_tiles(planner, plans);
    if (slice_count == 0)
        return (SampleRound){0};
    // Once a round has the slices that its tiles need, each slice gets several sub-frames. Jitter
    // that varied with time would fall into step with some speed of motion, and leave it aliased.
    if (size == MAX_ROUND_SIZE)
        slice_count = fmin(slice_count, (double)size / THIN_SAMPLES_PER_SLICE);
    const bool has_motion = planner->frame->shutter->step_count > 0;
    SampleRound round = {
        .sub_frame_count = size,
        .slice_count = has_motion ? power_of_two_at_least(fmin(slice_count, size)) : 1,
        .lens_patch_radius = fmin(LENS_PATCH_OVERLAP / sqrt(size), 1),
    };
    double max_blur = 0;
    EACH_SHOWN_TILE (index, planner) {
        if (plans[index].weight > 0)
            max_blur =
                fmax(max_blur, plan_tile(planner, &planner->tiles[index], &round, &plans[index]));
    }
    round.max_blur_pixels = max_blur > MIN_BLUR_PIXELS ? max_blur : 0;
    return round;
}

void round_planner_update_errors(RoundPlanner *planner, const TilePlan *plans,
                                 const float *differences) {
    EACH_SHOWN_TILE (index, planner) {
        if (plans[index].weight <= 0)
            continue;
        TileEstimate *tile = &planner->tiles[index];
        const double measured =
            lerp_by_motion(tile, STILL_ERROR_PER_DIFFERENCE, MOVING_ERROR_PER_DIFFERENCE) *
            differences[index];
        const double lowest_credible = isinf(tile->error) ? 0 : MIN_ERROR_RATIO * tile->error;
        tile->error = (float)fmax(measured, lowest_credible);
    }
}
