// Plans rounds of sub-frames that bring the picture's estimated error within the tolerance. Errors
// are in 8-bit levels.
#include "film/round_planner.h"

#include "film/screen_motion.h"
#include "film/tile_error.h"
#include "render/frustum.h"
#include "render/lighting.h"

enum {
    FIRST_ROUND_SIZE = 2,
    MAX_ROUND_SIZE = 128,
    MAX_ROUND_SIZE_FOR_ERROR = 64, // a larger one is only for tiles with a minimum round size
    MAX_CHEAP_ROUND_SIZE = 8,
};

// ---- Constants for choosing tiles
// A tile with a streak of this length counts as wholly moving.
static const double MOVING_STREAK_PIXELS = 6;
// A picture with a shorter side than the first is shown enlarged, which makes each pixel's error
// easier to see. So its tolerance shrinks in proportion, as far as the second.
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
// A few sub-frames can miss a fast body altogether, or agree by chance, as on a wheel's spokes. So,
// whatever the errors say, a tile that a body crosses gets a round of this many sub-frames for each
// slice that the body needs.
static const double MIN_SUB_FRAMES_PER_NEEDED_SLICE = 0.0625;
static const double MIN_SUB_FRAMES_PER_NEEDED_SLICE_IF_THIN = 2;
// The first sub-frames can also agree because each is blurred so far that it shows little. So a
// tile whose streak is as long as the picture's shorter side gets a round of this size, and a
// shorter streak one that is smaller by its square.
static const double MIN_ROUND_SIZE_FOR_LONGEST_STREAK = 16;
// Those minimums hold at this tolerance. They vary inversely with its square, up to this factor.
static const double USUAL_TOLERANCE = 2;
static const double MAX_MINIMUM_FACTOR = 4;

// ---- Constants for a round's slices
// More slices leave less to guess of what is hidden, and more sub-frames in each slice place its
// edges better. The error is least with about the square root of the round's size as slices, or
// more where a streak is longer than this.
static const double BALANCED_STREAK_PIXELS = 32;
enum { MIN_BALANCED_SLICE_COUNT = 4 };
enum { MIN_SLICE_COUNT = 2, MAX_SAMPLES_PER_SLICE = 8 };

// ---- Constants for what can reach a tile
// Velocities at shutter time 0 are taken to hold throughout, give or take this factor.
static const double VELOCITY_SLACK = 1.3;
static const float DEPTH_SLACK = 1.1F;
// A shorter blur than the first reaches no other tile, and a round with none longer than the second
// is not blurred.
static const double MIN_SPREAD_PIXELS = 0.25;
static const double MIN_BLUR_PIXELS = 0.2;

// ---- Constants for a round's weight and filter
// Where things move, a sub-frame's weight grows with this power of its round's size.
static const double MOVING_WEIGHT_EXPONENT = 0.95;
// The lens patches of a round overlap a little: this is their radius over that of an equal share.
static const double LENS_PATCH_OVERLAP = 1.1;
// The gather needs no margin for a blur that stays this close to its own pixel.
static const double MARGIN_ALLOWANCE_PIXELS = 0.4;

typedef struct {
    TileStats stats;          // widened to include all that can pass through the tile
    float streak_pixels;      // the longest
    float body_streak_pixels; // the longest of a body that may pass through it
    float curve_slice_count;  // that would keep every body's path straight within each slice
    float min_round_size;     // that its last round must have
    float error;              // an estimate, from the first round on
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

static void require_round_size(const RoundPlanner *planner, TileEstimate *tile, double usual_size) {
    const double size =
        fmin(pow(USUAL_TOLERANCE / planner->tolerance, 2), MAX_MINIMUM_FACTOR) * usual_size;
    tile->min_round_size = fmaxf(tile->min_round_size, (float)size);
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
    const double needed_slices =
        fmax(motion.slice_count, screen_motion_slices_for_streak(frame, motion.streak_pixels));
    const double usual_round_size =
        motion.is_thin_and_fast
            ? MIN_SUB_FRAMES_PER_NEEDED_SLICE_IF_THIN * power_of_two_at_least(needed_slices)
            : MIN_SUB_FRAMES_PER_NEEDED_SLICE * needed_slices;
    EACH_TILE (index, planner->grid, bounds.tiles) {
        TileEstimate *tile = &planner->tiles[index];
        if (bounds.min_depth > tile->stats.max_depth)
            continue;
        require_round_size(planner, tile, usual_round_size);
        tile->curve_slice_count = fmaxf(tile->curve_slice_count, (float)motion.slice_count);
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
    const double size_pixels =
        clamp(picture_shorter_side(frame), SMALLEST_PICTURE_PIXELS, SMALL_PICTURE_PIXELS);
    RoundPlanner *planner = rt_alloc(1, sizeof *planner);
    *planner = (RoundPlanner){
        .frame = frame,
        .grid = frame->tiles,
        .is_shown = is_shown,
        .tiles = rt_alloc((size_t)tile_count(frame->tiles), sizeof(TileEstimate)),
        .tolerance = tolerance * size_pixels / SMALL_PICTURE_PIXELS,
        .round_size = 1,
    };
    spread_stats(planner, stats);
    if (frame->shutter->step_count)
        add_moving_bodies(planner);
    EACH_SHOWN_TILE (index, planner) {
        TileEstimate *tile = &planner->tiles[index];
        const float *velocity = tile->stats.max_velocity;
        tile->streak_pixels = fmaxf(tile->body_streak_pixels, fmaxf(velocity[0], velocity[1]));
        const double relative_streak =
            fmin(fmaxf(velocity[0], velocity[1]) / picture_shorter_side(frame), 1);
        require_round_size(planner, tile,
                           MIN_ROUND_SIZE_FOR_LONGEST_STREAK * relative_streak * relative_streak);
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

// From 0 where nothing is blurred, to 1.
static double motion_of(const TileEstimate *tile) {
    return fmin((tile->streak_pixels + 2 * tile->stats.max_coc) / MOVING_STREAK_PIXELS, 1);
}

// The most that one tile may err by, if it is not to have this round.
static double max_tile_error(const RoundPlanner *planner) {
    const double relative_size = fmax((double)planner->round_size / MAX_CHEAP_ROUND_SIZE, 1);
    return planner->tolerance * MAX_TILE_ERROR * relative_size;
}

// Whether the picture would be within the tolerance if every tile above the threshold were refined
// down to it.
static bool is_threshold_enough(const RoundPlanner *planner, double threshold) {
    double excess = 0;
    EACH_SHOWN_TILE (index, planner) {
        const double error = fmin(planner->tiles[index].error, threshold);
        const double credit = error < BLANK_TILE_ERROR ? BLANK_TILE_CREDIT : 1;
        excess += error * error - planner->tolerance * planner->tolerance * credit;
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
    const TileEstimate *tile = &planner->tiles[index];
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
    const IntRect neighbours = int_rect_intersection(
        int_rect_grow(tile_rect(planner->grid, index), 1, 1), tile_grid_bounds(planner->grid));
    EACH_TILE (other, planner->grid, neighbours) {
        if (planner->tiles[other].error > NEIGHBOUR_ERROR_FACTOR * threshold)
            return true;
    }
    return false;
}

// Gives the chosen tiles a weight of 1, and returns whether there are any.
static bool choose_tiles(const RoundPlanner *planner, TilePlan *plans) {
    const bool is_first_round = planner->round_size == FIRST_ROUND_SIZE;
    const double threshold = is_first_round ? 0 : threshold_for_tolerance(planner);
    bool has_any = false;
    for (int index = 0; index < tile_count(planner->grid); index++) {
        const bool is_chosen =
            planner->is_shown[index] && (is_first_round || needs_round(planner, index, threshold));
        plans[index] = (TilePlan){.weight = is_chosen ? 1 : 0,
                                  .max_depth = planner->tiles[index].stats.max_depth};
        has_any |= is_chosen;
    }
    return has_any;
}

// ---- Planning a round

// A round that has more sub-frames than slices draws several in each slice, at the same instant.
// Jitter that varied with time would fall into step with some speed of motion, and leave it
// aliased.
static int choose_slice_count(const RoundPlanner *planner, const TilePlan *plans) {
    const RenderFrame *frame = planner->frame;
    const int size = planner->round_size;
    if (frame->shutter->step_count == 0)
        return 1;
    if (size == FIRST_ROUND_SIZE)
        return FIRST_SLICE_COUNT;
    double streak_pixels = 0;
    double curve_slices = 0;
    EACH_SHOWN_TILE (index, planner) {
        if (plans[index].weight > 0) {
            streak_pixels = fmax(streak_pixels, planner->tiles[index].streak_pixels);
            curve_slices = fmax(curve_slices, planner->tiles[index].curve_slice_count);
        }
    }
    const double relative_streak = fmax(streak_pixels / BALANCED_STREAK_PIXELS, 1);
    double slices = fmax(fmin(sqrt(size * relative_streak), size / 2.0), MIN_BALANCED_SLICE_COUNT);
    // A shadow may move where nothing else does, and how fast is not known.
    if (!frame_has_sun_shadows(frame))
        slices = fmin(slices, screen_motion_slices_for_streak(frame, streak_pixels));
    if (size < MAX_ROUND_SIZE)
        slices = fmax(slices, curve_slices);
    const double min_slices = fmax(MIN_SLICE_COUNT, (double)size / MAX_SAMPLES_PER_SLICE);
    return power_of_two_at_least(clamp(slices, min_slices, size));
}

// Where nothing moves, all sub-frames are worth the same. Elsewhere those of a later round are
// worth more, since less of them is guessed.
static double sub_frame_weight(const TileEstimate *tile, const SampleRound *round) {
    return pow((double)round->sub_frame_count / FIRST_ROUND_SIZE,
               MOVING_WEIGHT_EXPONENT * motion_of(tile));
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
    if (!choose_tiles(planner, plans))
        return (SampleRound){0};
    const int slice_count = choose_slice_count(planner, plans);
    SampleRound round = {
        .sub_frame_count = size,
        .slice_count = slice_count,
        .skips_centre_slice = slice_count == FIRST_SLICE_COUNT,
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
                                 const TileMeasures *measures) {
    EACH_SHOWN_TILE (index, planner) {
        if (plans[index].weight <= 0)
            continue;
        TileEstimate *tile = &planner->tiles[index];
        tile->error =
            (float)(planner->round_size == FIRST_ROUND_SIZE
                        ? tile_error_after_first_round(measures[index], tile->stats.max_coc)
                        : tile_error_after_later_round(measures[index], tile->error,
                                                       motion_of(tile)));
    }
}
