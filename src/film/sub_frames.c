// Chooses a band's rounds of sub-frames, and hands each sub-frame to the renderer.
#include "film/sub_frames.h"

#include <assert.h>

#include "film/bands.h"
#include "film/jitter.h"
#include "film/round_planner.h"
#include "film/shutter_slices.h"

// The limit on a pixel's taps in the blur gather. Later rounds cover fewer tiles, and so can afford
// more.
static const double BASE_TAPS = 9;
static const double TAPS_PER_ROUND_SIZE = 1;
static const double MAX_TAPS_IN_A_ROUND = 32;
static const double TAPS_OF_ONLY_SUB_FRAME = 32;
// A smaller round covers most of the picture, where the short search is almost always enough.
enum { MIN_ROUND_SIZE_FOR_FULL_SEARCH = 8 };

// One unblurred sub-frame, at shutter time 0.
static const SampleRound CENTRE_ROUND = {.sub_frame_count = 1, .slice_count = 1};

static bool has_aperture(const BandContext *context) {
    return context->frame->shutter->centre->lens.optics.aperture_radius > 0;
}

static BlurFilter make_filter(const BandContext *context, const SampleRound *round, int slice) {
    BlurFilter filter = shutter_slice(context->blur->shutter_shape, slice, round->slice_count);
    filter.lens_patch_radius = has_aperture(context) ? round->lens_patch_radius : 0;
    filter.max_blur_pixels = round->max_blur_pixels;
    filter.is_only_sub_frame = context->blur->quality == BLUR_FAST;
    filter.has_full_search =
        filter.is_only_sub_frame || round->sub_frame_count >= MIN_ROUND_SIZE_FOR_FULL_SEARCH;
    filter.max_taps =
        filter.is_only_sub_frame
            ? TAPS_OF_ONLY_SUB_FRAME
            : fmin(BASE_TAPS + TAPS_PER_ROUND_SIZE * round->sub_frame_count, MAX_TAPS_IN_A_ROUND);
    return filter;
}

static bool add_sub_frame(const BandContext *context, const SubFrame *sub_frame) {
    const FrameRequest *request = context->request;
    if (request->should_stop && request->should_stop(request->user))
        return rt_fail(context->report, "interrupted");
    renderer_add_sub_frame(context->renderer, sub_frame);
    return true;
}

// Adds the sub-frame that every band starts with, which is the middle slice of `round`.
static bool add_first_sub_frame(const BandContext *context, const SampleRound *round,
                                double weight) {
    assert(round->sub_frame_count == 1 && round->slice_count % 2 == 1);
    const BlurFilter filter = make_filter(context, round, round->slice_count / 2);
    SubFrame sub_frame = {
        .weight = weight,
        .blur = round->max_blur_pixels > 0 ? &filter : NULL,
        .is_first = true,
    };
    scene_sampler_sample_slice(context->sampler, &filter, &sub_frame);
    jitter_sub_frame(&sub_frame, context->frame->look->pixel_filter, 0, 1,
                     round->lens_patch_radius);
    return add_sub_frame(context, &sub_frame);
}

static bool add_round(const BandContext *context, const SampleRound *round) {
    const int drawn_slice_count = round->slice_count - (round->skips_centre_slice ? 1 : 0);
    assert(round->sub_frame_count % drawn_slice_count == 0);
    const int samples_per_slice = round->sub_frame_count / drawn_slice_count;
    const bool is_blurred = round->max_blur_pixels > 0;
    int index = 0;
    for (int slice = 0; slice < round->slice_count; slice++) {
        if (round->skips_centre_slice && slice == round->slice_count / 2)
            continue;
        const BlurFilter filter = make_filter(context, round, slice);
        SubFrame sub_frame = {
            .weight = shutter_slice_weight(&filter, is_blurred),
            .blur = is_blurred ? &filter : NULL,
        };
        scene_sampler_sample_slice(context->sampler, &filter, &sub_frame);
        for (int sample = 0; sample < samples_per_slice; sample++) {
            jitter_sub_frame(&sub_frame, context->frame->look->pixel_filter, index,
                             round->sub_frame_count, round->lens_patch_radius);
            index++;
            if (!add_sub_frame(context, &sub_frame))
                return false;
        }
    }
    return true;
}

// The fraction of the whole picture that a round covers.
static double covered_fraction(const RenderFrame *frame, const TilePlan *plans) {
    int planned_count = 0;
    for (int tile = 0; tile < tile_count(frame->tiles); tile++)
        planned_count += plans[tile].weight > 0;
    const TileGrid picture_tiles =
        tile_grid_covering(frame->output->picture_size, frame->tiles.tile_size);
    return (double)planned_count / tile_count(picture_tiles);
}

static bool add_adaptive_rounds(const BandContext *context) {
    const RenderFrame *frame = context->frame;
    const size_t count = (size_t)tile_count(frame->tiles);
    bool *is_shown =
        band_find_shown_tiles(context->band, frame->tiles, frame->output->picture_size);
    TileStats *stats = rt_alloc(count, sizeof *stats);
    TilePlan *plans = rt_alloc(count, sizeof *plans);
    TileMeasures *measures = rt_alloc(count, sizeof *measures);
    renderer_measure_first_sub_frame(context->renderer, stats);
    RoundPlanner *planner = round_planner_create(frame, is_shown, stats, context->blur->tolerance);
    bool is_added = true;
    while (is_added) {
        const SampleRound round = round_planner_next(planner, plans);
        if (!round.sub_frame_count)
            break;
        renderer_begin_round(context->renderer, plans);
        is_added = add_round(context, &round);
        renderer_end_round(context->renderer, measures);
        round_planner_update_errors(planner, plans, measures);
        context->request->mean_sub_frames += round.sub_frame_count * covered_fraction(frame, plans);
    }
    round_planner_destroy(planner);
    free(measures);
    free(plans);
    free(stats);
    free(is_shown);
    return is_added;
}

// The weight of the middle one of the first three slices, where each of the other two has 1.
static double centre_slice_weight(ShutterShape shape) {
    const BlurFilter outer = shutter_slice(shape, 0, FIRST_SLICE_COUNT);
    const BlurFilter centre = shutter_slice(shape, 1, FIRST_SLICE_COUNT);
    return shutter_slice_weight(&centre, true) / shutter_slice_weight(&outer, true);
}

bool sub_frames_add_all(const BandContext *context) {
    if (context->frame->mode == RENDER_DEPTH) // depths cannot be averaged
        return add_first_sub_frame(context, &CENTRE_ROUND, 1);
    if (context->blur->quality == BLUR_REFERENCE) {
        const int count = (int)context->blur->reference_samples;
        // The first sub-frame has no weight, and is drawn only for the ambient occlusion.
        return add_first_sub_frame(context, &CENTRE_ROUND, 0) &&
               add_round(context, &(SampleRound){.sub_frame_count = count, .slice_count = count});
    }
    const bool has_motion = context->frame->shutter->step_count > 0;
    const bool is_sliced = has_motion && context->blur->quality != BLUR_FAST;
    const SampleRound centre = {
        .sub_frame_count = 1,
        .slice_count = is_sliced ? FIRST_SLICE_COUNT : 1,
        .lens_patch_radius = 1,
        .max_blur_pixels = has_motion || has_aperture(context) ? INFINITY : 0,
    };
    const double weight = is_sliced ? centre_slice_weight(context->blur->shutter_shape) : 1;
    if (!add_first_sub_frame(context, &centre, weight))
        return false;
    return context->blur->quality == BLUR_FAST || add_adaptive_rounds(context);
}
