// Estimates each tile's motion from the first sub-frame and the scene, and its error from each
// round.
#include "film/tile_estimates.h"

#include "film/screen_motion.h"
#include "film/tile_error.h"
#include "render/frustum.h"

// A tile with a streak of this length counts as wholly moving.
static const double MOVING_STREAK_PIXELS = 6;

// ---- Constants for minimum round sizes
// A few sub-frames can miss a fast body altogether, or agree by chance, as on a wheel's spokes. So,
// whatever the errors say, a tile that a body crosses gets a round of this many sub-frames for each
// slice that the body needs.
static const double MIN_SUB_FRAMES_PER_STREAK_SLICE = 0.0625;
static const double MIN_SUB_FRAMES_PER_SLICE_IF_THIN = 2;
// The same for a body whose path curves, such as a propeller. The first few slices that it needs
// are not counted, which leaves a car's wheels to the errors.
static const double MIN_SUB_FRAMES_PER_CURVE_SLICE = 2;
static const double FREE_CURVE_SLICES = 7;
// And for every tile, where the camera's own path bends or jumps, as when a shake starts.
static const double MIN_SUB_FRAMES_PER_CAMERA_SLICE = 0.5;
// What moves without a velocity, such as a shadow, shows as a ghost copy in each sub-frame. A
// nearly still tile has one if its first sub-frames differ by this many tolerances more than can be
// explained. The tiles around it are refined too, since the gaps between the copies look finished.
static const double GHOST_TOLERANCES = 3;
static const double MAX_GHOST_TILE_STREAK_PIXELS = 3;
enum { GHOST_RADIUS_TILES = 2, MIN_ROUND_SIZE_FOR_GHOST = 16 };
// The first sub-frames can also agree because each is blurred so far that it shows little. So a
// tile whose streak is as long as the picture's shorter side gets a round of this size, and a
// shorter streak one that is smaller by its square.
static const double MIN_ROUND_SIZE_FOR_LONGEST_STREAK = 16;
// Those minimums hold at this tolerance. They vary inversely with its square, up to this factor.
static const double USUAL_TOLERANCE = 2;
static const double MAX_MINIMUM_FACTOR = 4;

// ---- Constants for what can reach a tile
// Velocities at shutter time 0 are taken to hold throughout, give or take this factor.
static const double VELOCITY_SLACK = 1.3;
static const float DEPTH_SLACK = 1.1F;
static const double MIN_SPREAD_PIXELS = 0.25; // a shorter blur reaches no other tile

// ---- What the first sub-frame and the scene say of each tile

static double blur_extent_pixels(const TileStats *stats, int axis) {
    const double pixels = VELOCITY_SLACK * stats->max_velocity[axis] / 2 + stats->max_coc;
    return pixels < MIN_SPREAD_PIXELS ? 0 : pixels;
}

// Merges each tile's stats into all the tiles that its blur can reach. A gap between surfaces moves
// as those surfaces do. So whatever is behind the farthest depth that reaches a tile stays hidden
// there, except that nothing is known of what comes in over the band's edge.
static void spread_stats(TileEstimates *estimates, const TileStats *stats) {
    const TileGrid grid = estimates->grid;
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
            TileStats *target = &estimates->tiles[other].stats;
            target->max_velocity[0] = fmaxf(target->max_velocity[0], source->max_velocity[0]);
            target->max_velocity[1] = fmaxf(target->max_velocity[1], source->max_velocity[1]);
            target->max_coc = fmaxf(target->max_coc, source->max_coc);
            target->max_depth = fmaxf(target->max_depth, max_depth);
        }
    }
}

static double round_size_for_curve(double slice_count) {
    return MIN_SUB_FRAMES_PER_CURVE_SLICE * (slice_count - FREE_CURVE_SLICES);
}

static void require_round_size(const TileEstimates *estimates, TileEstimate *tile,
                               double usual_size) {
    const double size =
        fmin(pow(USUAL_TOLERANCE / estimates->tolerance, 2), MAX_MINIMUM_FACTOR) * usual_size;
    tile->min_round_size = fmaxf(tile->min_round_size, (float)size);
}

static void add_moving_body(TileEstimates *estimates, const SweptFrustum *frustum, int body) {
    const RenderFrame *frame = estimates->frame;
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
    const double streak_slices = screen_motion_slices_for_streak(frame, motion.streak_pixels);
    const double usual_round_size =
        motion.is_thin_and_fast ? MIN_SUB_FRAMES_PER_SLICE_IF_THIN *
                                      power_of_two_at_least(fmax(motion.slice_count, streak_slices))
                                : fmax(round_size_for_curve(motion.slice_count),
                                       MIN_SUB_FRAMES_PER_STREAK_SLICE * streak_slices);
    EACH_TILE (index, estimates->grid, bounds.tiles) {
        TileEstimate *tile = &estimates->tiles[index];
        if (bounds.min_depth > tile->stats.max_depth)
            continue;
        require_round_size(estimates, tile, usual_round_size);
        tile->curve_slice_count = fmaxf(tile->curve_slice_count, (float)motion.slice_count);
        tile->body_streak_pixels = fmaxf(tile->body_streak_pixels, (float)motion.streak_pixels);
    }
}

// The first sub-frame misses bodies that are small, or out of sight at shutter time 0.
static void add_moving_bodies(TileEstimates *estimates) {
    const RenderFrame *frame = estimates->frame;
    const ShutterSamples *shutter = frame->shutter;
    SweptFrustum frustum;
    frustum_init_from_camera(&frustum, frame);
    EACH (body, shutter->active.bodies) {
        const BodyFlags *flags = &shutter->body_flags[*body];
        if (*body != LEVEL_BODY && flags->is_moving && !flags->is_shadow_only &&
            shutter->centre->placements[*body].exists &&
            !box_is_empty(frame->scene->bodies.items[*body].bounds))
            add_moving_body(estimates, &frustum, *body);
    }
}

static void add_camera_motion(TileEstimates *estimates) {
    const double slice_count = screen_motion_of_scenery(estimates->frame).slice_count;
    EACH_SHOWN_TILE (index, estimates) {
        TileEstimate *tile = &estimates->tiles[index];
        require_round_size(estimates, tile, MIN_SUB_FRAMES_PER_CAMERA_SLICE * slice_count);
        tile->curve_slice_count = fmaxf(tile->curve_slice_count, (float)slice_count);
    }
}

void tile_estimates_init(TileEstimates *estimates, const RenderFrame *frame, const bool *is_shown,
                         const TileStats *stats, double tolerance) {
    *estimates = (TileEstimates){
        .frame = frame,
        .grid = frame->tiles,
        .is_shown = is_shown,
        .tiles = rt_alloc((size_t)tile_count(frame->tiles), sizeof(TileEstimate)),
        .tolerance = tolerance,
    };
    spread_stats(estimates, stats);
    if (frame->shutter->step_count) {
        add_camera_motion(estimates);
        add_moving_bodies(estimates);
    }
    EACH_SHOWN_TILE (index, estimates) {
        TileEstimate *tile = &estimates->tiles[index];
        const float *velocity = tile->stats.max_velocity;
        tile->streak_pixels = fmaxf(tile->body_streak_pixels, fmaxf(velocity[0], velocity[1]));
        const double relative_streak =
            fmin(fmaxf(velocity[0], velocity[1]) / picture_shorter_side(frame), 1);
        require_round_size(estimates, tile,
                           MIN_ROUND_SIZE_FOR_LONGEST_STREAK * relative_streak * relative_streak);
    }
}

void tile_estimates_free(TileEstimates *estimates) {
    free(estimates->tiles);
    *estimates = (TileEstimates){0};
}

double tile_estimate_motion(const TileEstimate *tile) {
    return fmin((tile->streak_pixels + 2 * tile->stats.max_coc) / MOVING_STREAK_PIXELS, 1);
}

// ---- What the rounds say of each tile

static bool has_ghost(const TileEstimates *estimates, const TileEstimate *tile,
                      TileMeasures measures) {
    const float *velocity = tile->stats.max_velocity;
    return estimates->frame->shutter->step_count > 0 &&
           fmaxf(velocity[0], velocity[1]) < MAX_GHOST_TILE_STREAK_PIXELS &&
           tile_unexplained_difference(measures, &tile->stats) >
               GHOST_TOLERANCES * fmax(estimates->tolerance, USUAL_TOLERANCE);
}

static void refine_around_ghost(TileEstimates *estimates, int index) {
    const IntRect around = int_rect_intersection(
        int_rect_grow(tile_rect(estimates->grid, index), GHOST_RADIUS_TILES, GHOST_RADIUS_TILES),
        tile_grid_bounds(estimates->grid));
    EACH_TILE (other, estimates->grid, around) {
        TileEstimate *tile = &estimates->tiles[other];
        tile->min_round_size = fmaxf(tile->min_round_size, MIN_ROUND_SIZE_FOR_GHOST);
        tile->is_near_ghost = true;
        tile->streak_pixels = fmaxf(tile->streak_pixels, (float)MOVING_STREAK_PIXELS);
    }
}

void tile_estimates_add_first_round(TileEstimates *estimates, const TileMeasures *measures) {
    EACH_SHOWN_TILE (index, estimates) {
        TileEstimate *tile = &estimates->tiles[index];
        tile->error = (float)tile_error_after_first_round(measures[index], &tile->stats);
        if (has_ghost(estimates, tile, measures[index]))
            refine_around_ghost(estimates, index);
    }
}

void tile_estimates_add_later_round(TileEstimates *estimates, const TilePlan *plans,
                                    const TileMeasures *measures) {
    EACH_SHOWN_TILE (index, estimates) {
        TileEstimate *tile = &estimates->tiles[index];
        if (plans[index].weight > 0)
            tile->error = (float)tile_error_after_later_round(measures[index], tile->error,
                                                              tile_estimate_motion(tile));
    }
}
