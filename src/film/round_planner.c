// Plans rounds of sub-frames that bring the picture's estimated error within the tolerance. Errors
// are in 8-bit levels.
#include "film/round_planner.h"

#include "film/screen_motion.h"
#include "film/tile_estimates.h"
#include "render/lighting.h"

enum {
    FIRST_ROUND_SIZE = 2,
    MAX_ROUND_SIZE_FOR_ERROR = 64, // a larger one is only for tiles with a minimum round size
    MAX_CHEAP_ROUND_SIZE = 8,
};

// ---- Constants for choosing tiles
// A picture whose shorter side is under SMALL_PICTURE_PIXELS is shown enlarged, which makes each
// pixel's error easier to see. So its tolerance shrinks in proportion, as far as
// SMALLEST_PICTURE_PIXELS.
static const double SMALL_PICTURE_PIXELS = 360;
static const double SMALLEST_PICTURE_PIXELS = 180;
// A blank tile makes up for only this fraction of another's error, so a lone subject stays clean.
static const double BLANK_TILE_ERROR = 0.1;
static const double BLANK_TILE_CREDIT = 0.125;
// However good the rest of the picture is, no tile may err by more than this many tolerances. Each
// round costs twice as much as the last, so beyond the cheap rounds this limit doubles too.
static const double MAX_TILE_ERROR = 2.1;
// A tile with this many times the allowed error has its moving neighbours refined too.
static const double NEIGHBOUR_ERROR_FACTOR = 2.85;
// ---- Constants for a round's slices
// More slices leave less to guess of what is hidden, and more sub-frames in each slice place its
// edges better. The error is least with about the square root of the round's size as slices, or
// more where a streak is longer than this.
static const double BALANCED_STREAK_PIXELS = 32;
enum { MIN_BALANCED_SLICE_COUNT = 4 };
enum { MIN_SLICE_COUNT = 2, MAX_SAMPLES_PER_SLICE = 8 };

// ---- Constants for a round's weight and filter
// Where things move, a sub-frame's weight grows with this power of its round's size.
static const double MOVING_WEIGHT_EXPONENT = 0.95;
// The lens patches of a round overlap a little: this is their radius over that of an equal share.
static const double LENS_PATCH_OVERLAP = 1.1;
static const double MIN_BLUR_PIXELS = 0.2; // a round with no longer blur is not blurred
// The gather needs no margin for a blur that stays this close to its own pixel.
static const double MARGIN_ALLOWANCE_PIXELS = 0.4;

struct RoundPlanner {
    TileEstimates estimates;
    int round_size; // of the round that is being planned or drawn
};

RoundPlanner *round_planner_create(const RenderFrame *frame, const bool *is_shown,
                                   const TileStats *stats, double tolerance) {
    const double size_pixels =
        clamp(picture_shorter_side(frame), SMALLEST_PICTURE_PIXELS, SMALL_PICTURE_PIXELS);
    RoundPlanner *planner = rt_alloc(1, sizeof *planner);
    planner->round_size = 1;
    tile_estimates_init(&planner->estimates, frame, is_shown, stats,
                        tolerance * size_pixels / SMALL_PICTURE_PIXELS);
    return planner;
}

void round_planner_destroy(RoundPlanner *planner) {
    if (!planner)
        return;
    tile_estimates_free(&planner->estimates);
    free(planner);
}

// ---- Choosing the tiles of a round

// The most that one tile may err by, if it is not to have this round.
static double max_tile_error(const RoundPlanner *planner) {
    const double relative_size = fmax((double)planner->round_size / MAX_CHEAP_ROUND_SIZE, 1);
    return planner->estimates.tolerance * MAX_TILE_ERROR * relative_size;
}

// Whether the picture would be within the tolerance if every tile above the threshold were refined
// down to it.
static bool is_threshold_enough(const RoundPlanner *planner, double threshold) {
    double excess = 0;
    EACH_SHOWN_TILE (index, &planner->estimates) {
        const double error = fmin(planner->estimates.tiles[index].error, threshold);
        const double credit = error < BLANK_TILE_ERROR ? BLANK_TILE_CREDIT : 1;
        excess +=
            error * error - planner->estimates.tolerance * planner->estimates.tolerance * credit;
    }
    return !(excess > 0);
}

// The worst tiles are the cheapest to improve, so this bisects for the highest threshold that is
// enough.
static double threshold_for_tolerance(const RoundPlanner *planner) {
    enum { BISECTION_STEPS = 11 };
    double low = 0;
    double high = max_tile_error(planner);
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

static bool needs_round(const RoundPlanner *planner, int index, double threshold) {
    const TileEstimate *tile = &planner->estimates.tiles[index];
    if (planner->round_size > MAX_ROUND_SIZE)
        return false;
    if (planner->round_size < 2 * tile->min_round_size)
        return true;
    if (planner->round_size > MAX_ROUND_SIZE_FOR_ERROR)
        return false;
    if (tile->error > threshold)
        return true;
    if (tile->streak_pixels <= 1)
        return false;
    const IntRect neighbours =
        int_rect_intersection(int_rect_grow(tile_rect(planner->estimates.grid, index), 1, 1),
                              tile_grid_bounds(planner->estimates.grid));
    EACH_TILE (other, planner->estimates.grid, neighbours) {
        if (planner->estimates.tiles[other].error > NEIGHBOUR_ERROR_FACTOR * threshold)
            return true;
    }
    return false;
}

// Gives the chosen tiles a weight of 1, and returns whether there are any.
static bool choose_tiles(const RoundPlanner *planner, TilePlan *plans) {
    const bool is_first_round = planner->round_size == FIRST_ROUND_SIZE;
    const double threshold = is_first_round ? 0 : threshold_for_tolerance(planner);
    bool has_any = false;
    for (int index = 0; index < tile_count(planner->estimates.grid); index++) {
        const bool is_chosen = planner->estimates.is_shown[index] &&
                               (is_first_round || needs_round(planner, index, threshold));
        plans[index] = (TilePlan){.weight = is_chosen ? 1 : 0,
                                  .max_depth = planner->estimates.tiles[index].stats.max_depth};
        has_any |= is_chosen;
    }
    return has_any;
}

// ---- Planning a round

// A round that has more sub-frames than slices draws several in each slice, at the same instant.
// Jitter that varied with time would fall into step with some speed of motion, and leave it
// aliased.
static int choose_slice_count(const RoundPlanner *planner, const TilePlan *plans) {
    const RenderFrame *frame = planner->estimates.frame;
    const int size = planner->round_size;
    if (frame->shutter->step_count == 0)
        return 1;
    if (size == FIRST_ROUND_SIZE)
        return FIRST_SLICE_COUNT;
    double streak_pixels = 0;
    double curve_slices = 0;
    int ghost_majority = 0;
    EACH_SHOWN_TILE (index, &planner->estimates) {
        if (plans[index].weight > 0) {
            streak_pixels = fmax(streak_pixels, planner->estimates.tiles[index].streak_pixels);
            curve_slices = fmax(curve_slices, planner->estimates.tiles[index].curve_slice_count);
            ghost_majority += planner->estimates.tiles[index].is_near_ghost ? 1 : -1;
        }
    }
    const double relative_streak = fmax(streak_pixels / BALANCED_STREAK_PIXELS, 1);
    double slices = fmax(fmin(sqrt(size * relative_streak), size / 2.0), MIN_BALANCED_SLICE_COUNT);
    // A shadow may move where nothing else does, and how fast is not known.
    if (!frame_has_sun_shadows(frame))
        slices = fmin(slices, screen_motion_slices_for_streak(frame, streak_pixels));
    if (size < MAX_ROUND_SIZE)
        slices = fmax(slices, curve_slices);
    // Only more instants cure ghost copies, but other tiles would lose samples by that.
    if (ghost_majority > 0)
        slices = size;
    const double min_slices = fmax(MIN_SLICE_COUNT, (double)size / MAX_SAMPLES_PER_SLICE);
    return power_of_two_at_least(clamp(slices, min_slices, size));
}

// Where nothing moves, all sub-frames are worth the same. Elsewhere those of a later round are
// worth more, since less of them is guessed.
static double sub_frame_weight(const TileEstimate *tile, const SampleRound *round) {
    return pow((double)round->sub_frame_count / FIRST_ROUND_SIZE,
               MOVING_WEIGHT_EXPONENT * tile_estimate_motion(tile));
}

// Sets a chosen tile's weight and margins, and returns its longest blur in pixels.
static double plan_tile(const RoundPlanner *planner, const TileEstimate *tile,
                        const SampleRound *round, TilePlan *plan) {
    plan->weight = (float)(round->sub_frame_count * sub_frame_weight(tile, round));
    const double body_blur = fmin((double)tile->body_streak_pixels / round->slice_count,
                                  planner->estimates.grid.tile_size);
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
    if (!choose_tiles(planner, plans))
        return (SampleRound){0};
    const int slice_count = choose_slice_count(planner, plans);
    SampleRound round = {
        .sub_frame_count = size,
        .slice_count = slice_count,
        .skips_centre_slice = size == FIRST_ROUND_SIZE && slice_count > 1,
        .lens_patch_radius = fmin(LENS_PATCH_OVERLAP / sqrt(size), 1),
    };
    double max_blur = 0;
    EACH_SHOWN_TILE (index, &planner->estimates) {
        if (plans[index].weight > 0)
            max_blur = fmax(max_blur, plan_tile(planner, &planner->estimates.tiles[index], &round,
                                                &plans[index]));
    }
    round.max_blur_pixels = max_blur > MIN_BLUR_PIXELS ? max_blur : 0;
    return round;
}

void round_planner_update_errors(RoundPlanner *planner, const TilePlan *plans,
                                 const TileMeasures *measures) {
    if (planner->round_size == FIRST_ROUND_SIZE)
        tile_estimates_add_first_round(&planner->estimates, measures);
    else
        tile_estimates_add_later_round(&planner->estimates, plans, measures);
}
