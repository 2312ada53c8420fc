#include "film/exposure.h"

#include "film/bands.h"
#include "film/jitter.h"
#include "film/motion.h"
#include "film/rounds.h"
#include "film/shutter.h"
#include "scene/default_stage.h"

// Pixels by which a simplified mesh may err, for each step of the tolerance; and at the most.
static const double DETAIL_A_STEP = 0.3, COARSEST_DETAIL = 2;
static const double DRAFT_TOLERANCE = 3;
// World seconds each way for which a body must stand still, to count as resting.
static const double REST_SECONDS = 0.2;

struct Booth {
    const PreparedShot *shoot;
    Renderer *renderer;
    ImageSize picture;
    double usual_size;
    Sweep sweep;
    Instant now, before, after;
    Placement *placements; // of all those instants
};

// One band of one frame.
typedef struct {
    Booth *booth;
    int64_t frame;
    const Settings *settings;
    double seconds; // of film time that the shutter is open for
    const Band *band;
    Plate plate;
    FrameRequest *exposure;
    Report *report;
} Pass;

Booth *booth_create(const PreparedShot *shoot, const Scene *scene, Report *report) {
    size_t bodies = scene->bodies.count;
    Booth *booth = rt_alloc(1, sizeof *booth);
    *booth = (Booth){shoot, .picture = shoot->timeline.output.picture_size,
                     .usual_size = scene_typical_entity_size(scene),
                     .sweep = {scene, .roles = rt_alloc(bodies, sizeof(Role))}};
    Instant *instants[SWEEP_STEPS + 4] = {&booth->now, &booth->before, &booth->after};
    for (int step = 0; step <= SWEEP_STEPS; step++)
        instants[3 + step] = &booth->sweep.instants[step];
    booth->placements = rt_alloc(bodies * COUNT_OF(instants), sizeof(Placement));
    for (size_t i = 0; i < COUNT_OF(instants); i++)
        instants[i]->placements = booth->placements + i * bodies;
    booth->renderer = renderer_create(scene, booth->picture, report);
    if (booth->renderer)
        return booth;
    booth_destroy(booth);
    return NULL;
}

void booth_destroy(Booth *booth) {
    if (!booth)
        return;
    renderer_destroy(booth->renderer);
    free(booth->placements);
    free(booth->sweep.roles);
    active_set_free(&booth->sweep.active);
    free(booth);
}

void booth_use(Booth *booth, const PreparedShot *shoot) {
    booth->shoot = shoot;
    booth->picture = shoot->timeline.output.picture_size;
    renderer_reset(booth->renderer, booth->picture);
}

static CameraState framing_of(const Pass *pass, double offset) {
    CameraState framing = prepared_shot_evaluate_view(pass->booth->shoot, pass->frame, offset,
                                                      pass->band->portion.view);
    const View *view = pass->exposure->free_camera;
    return view ? (CameraState){*view, .focus = framing.focus,
                                .optics.near_plane = framing.optics.near_plane}
                : framing;
}

static void pose(const Pass *pass, double place, Instant *instant) {
    const Booth *booth = pass->booth;
    double offset = place * pass->seconds / 2;
    CameraState framing = framing_of(pass, offset);
    instant->lens = lens_from_view(framing.view, framing.optics, booth->picture);
    lens_crop(&instant->lens, booth->picture, pass->band->portion.x, pass->band->portion.y,
              booth->sweep.size);
    instant->moment = prepared_shot_moment(booth->shoot, pass->frame, offset);
    instant->place = place;
    scene_place_listed_bodies(booth->sweep.scene, &booth->sweep.active.bodies, instant->moment,
                              instant->placements);
}

static void pose_sweep(const Pass *pass, int steps) {
    Sweep *sweep = &pass->booth->sweep;
    sweep->steps = steps;
    sweep->centre = &sweep->instants[steps / 2];
    for (int step = 0; step <= steps; step++)
        pose(pass, steps ? sweep_place(step) : 0, &sweep->instants[step]);
}

static void begin(const Pass *pass) {
    Booth *booth = pass->booth;
    Sweep *sweep = &booth->sweep;
    const BlurSettings *blur = &pass->settings->blur;
    const PreparedClip *setup = prepared_shot_clip(booth->shoot, pass->frame);
    CameraState framing = framing_of(pass, 0);
    active_set_fill(&sweep->active, sweep->scene,
                    prepared_shot_moment(booth->shoot, pass->frame, 0));
    pose_sweep(pass, pass->seconds > 0 ? SWEEP_STEPS : 0);
    Placement *const around[2] = {booth->before.placements, booth->after.placements};
    for (int i = 0; i < 2; i++)
        scene_place_listed_bodies(
            sweep->scene, &sweep->active.bodies,
            sample_time_at(sweep->centre->moment.time + (i ? REST_SECONDS : -REST_SECONDS)),
            around[i]);
    sweep_cast_roles(sweep, blur->includes_camera_motion, framing.hidden_body, around);
    if (sweep->steps && !sweep_changes(sweep, setup->decorations.trails.count > 0))
        pose_sweep(pass, 0);
    double size = setup->subject_body > 0 ? scene_body_size(sweep->scene, setup->subject_body) : 0;
    renderer_begin(booth->renderer,
                   &(FrameSetup){sweep, &pass->settings->look, &setup->decorations,
                                 size > 0 ? size : booth->usual_size, framing.focus,
                                 fmax(lens_project(&sweep->centre->lens, framing.focus).z, 0),
                                 blur->quality == BLUR_REFERENCE
                                     ? 0
                                     : fmin(DETAIL_A_STEP * blur->tolerance, COARSEST_DETAIL),
                                 blur->quality != BLUR_FAST, pass->exposure->is_draft,
                                 pass->band->portion.division->cell_count > 1,
                                 pass->band->portion.view, pass->plate,
                                 &booth->shoot->timeline.output});
}

// A straight smear cannot follow a wheel round, and only makes it see-through. So from `before` to
// `after` no body turns by more than this many radians.
static void limit_turns(Booth *booth, double most) {
    EACH (body, booth->sweep.active.bodies) {
        if (!booth->sweep.roles[*body].moves)
            continue;
        const Affine *before = &booth->before.placements[*body].world;
        Affine *after = &booth->after.placements[*body].world;
        double turn = fmax(vec_distance(vec_normalize(before->x), vec_normalize(after->x)),
                           vec_distance(vec_normalize(before->y), vec_normalize(after->y)));
        if (turn > most)
            *after = (Affine){vec_lerp(before->x, after->x, most / turn),
                              vec_lerp(before->y, after->y, most / turn),
                              vec_lerp(before->z, after->z, most / turn), after->origin};
    }
}

// A long slice may hold a whole turn of a wheel, so its motion is taken from a short part of it.
static void pose_slice(const Pass *pass, const Smear *slice, SubFrame *sub_frame) {
    const double most_turn = 0.2; // radians in a slice
    Booth *booth = pass->booth;
    double reach = fmin(slice->slice / 2, 0.125);
    pose(pass, slice->place, &booth->now);
    pose(pass, slice->place - reach, &booth->before);
    pose(pass, slice->place + reach, &booth->after);
    limit_turns(booth, most_turn * 2 * reach / slice->slice);
    sub_frame->instant = &booth->now;
    sub_frame->before = &booth->before;
    sub_frame->after = &booth->after;
}

// A round with no `reach` is not smeared.
static bool add_round(const Pass *pass, Round round, double weight) {
    Booth *booth = pass->booth;
    const BlurSettings *blur = &pass->settings->blur;
    int passes = round.count / round.slices;
    SubFrame sub_frame = {booth->sweep.centre};
    for (int index = 0; index < round.count; index++) {
        if (pass->exposure->should_stop && pass->exposure->should_stop(pass->exposure->user))
            return rt_fail(pass->report, "interrupted");
        Smear smear = shutter_slice(blur->shutter_shape, index / passes, round.slices);
        smear.patch = booth->sweep.centre->lens.optics.aperture_radius > 0 ? round.patch : 0;
        smear.reach = round.reach;
        smear.is_alone = blur->quality == BLUR_FAST;
        // Later rounds are smaller, and can afford more.
        smear.taps = smear.is_alone ? 32 : fmin(4.5 + 1.25 * round.count, 24);
        if (booth->sweep.steps && index % passes == 0)
            pose_slice(pass, &smear, &sub_frame);
        sub_frame.smear = round.reach > 0 ? &smear : NULL;
        sub_frame.weight = weight * (round.count > 1 ? shutter_weight(&smear, round.reach > 0) : 1);
        jitter_place(&sub_frame, pass->settings->look.pixel_filter, index, round.count,
                     round.patch);
        renderer_add(booth->renderer, &sub_frame);
    }
    return true;
}

static bool refine(const Pass *pass) {
    Booth *booth = pass->booth;
    Tiling tiling = renderer_tiling(booth->picture, booth->sweep.size);
    bool *wanted = band_wanted(pass->band, booth->picture);
    double share = 1.0 / (double)tile_count(renderer_tiling(booth->picture, booth->picture));
    TileSight *sights = rt_alloc(tile_count(tiling), sizeof *sights);
    float *differences = rt_alloc(tile_count(tiling), sizeof *differences);
    renderer_survey(booth->renderer, sights);
    Rounds rounds =
        rounds_create(&booth->sweep, tiling, wanted, sights, pass->settings->blur.tolerance);
    bool added = true;
    for (Round round = rounds_plan(&rounds, 2); added && round.count;
         round = rounds_plan(&rounds, 2 * round.count)) {
        renderer_open_round(booth->renderer, rounds.orders);
        added = add_round(pass, round, 1);
        renderer_close_round(booth->renderer, differences);
        rounds_learn(&rounds, differences);
        for (size_t tile = 0; tile < tile_count(tiling); tile++)
            pass->exposure->mean_sub_frames +=
                rounds.orders[tile].weight > 0 ? share * round.count : 0;
    }
    rounds_free(&rounds);
    free(wanted);
    free(sights);
    free(differences);
    return added;
}

static bool expose_band(const Pass *pass) {
    const Sweep *sweep = &pass->booth->sweep;
    const BlurSettings *blur = &pass->settings->blur;
    begin(pass);
    if (pass->plate == PLATE_DEPTH) // which cannot be averaged
        return add_round(pass, (Round){1, 1}, 1);
    bool spreads = sweep->steps || sweep->centre->lens.optics.aperture_radius > 0;
    if (blur->quality == BLUR_REFERENCE) { // its centre is drawn only for the ambient occlusion
        int samples = (int)blur->reference_samples;
        return add_round(pass, (Round){1, 1}, 0) && add_round(pass, (Round){samples, samples}, 1);
    }
    return add_round(pass, (Round){1, 1, 1, spreads ? INFINITY : 0}, 1) &&
           (blur->quality == BLUR_FAST || refine(pass));
}

static bool expose_plate(Pass pass, Plate plate) {
    Booth *booth = pass.booth;
    Settings settings = *pass.settings;
    if (plate >= PLATE_MATTE)
        settings.look = (LookSettings){.pixel_filter = settings.look.pixel_filter,
                                       .has_stage = settings.look.has_stage,
                                       .has_effects = settings.look.has_effects};
    pass.settings = &settings;
    pass.plate = plate;
    const ScreenPartition division = pass.exposure->free_camera
                                         ? (ScreenPartition){1, 1}
                                         : prepared_shot_partition(booth->shoot, pass.frame);
    Bands bands = bands_plan(&division, booth->picture);
    bool exposed = true;
    for (pass.band = bands.items; exposed && pass.band < bands.items + bands.count; pass.band++) {
        booth->sweep.picture = booth->picture;
        booth->sweep.size = pass.band->size;
        exposed = expose_band(&pass);
        if (exposed && bands.count > 1)
            renderer_keep(booth->renderer, &pass.band->portion);
    }
    free(bands.items);
    if (exposed && plate == PLATE_MATTE)
        renderer_keep_matte(booth->renderer);
    return exposed &&
           (plate == PLATE_MATTE || renderer_develop(booth->renderer, pass.frame, pass.report));
}

bool booth_expose(Booth *booth, int64_t frame, FrameRequest *exposure, Report *report) {
    const Timeline *timeline = &booth->shoot->timeline;
    const OutputSettings *output = &timeline->output;
    Settings settings = timeline_clip_at_frame(timeline, frame)->settings;
    BlurSettings *blur = &settings.blur;
    double degrees = blur->quality == BLUR_OFF || exposure->free_camera ||
                             exposure->skips_motion_blur || output->is_depth
                         ? 0
                         : blur->shutter_degrees;
    if (exposure->is_draft) {
        blur->quality = BLUR_FAST;
        blur->tolerance = fmax(blur->tolerance, DRAFT_TOLERANCE);
    }
    exposure->mean_sub_frames =
        blur->quality == BLUR_REFERENCE ? (double)blur->reference_samples : 1;
    const Pass pass = {booth,
                       frame,
                       &settings,
                       degrees / 360 * timeline_frame_seconds(timeline),
                       .exposure = exposure,
                       report};
    if (output->has_alpha && output->pixel_encoding != PIXELS_SRGB8)
        return expose_plate(pass, PLATE_MATTE) && expose_plate(pass, PLATE_CUT_OUT);
    return expose_plate(pass, output->is_depth ? PLATE_DEPTH : PLATE_LIGHT);
}
