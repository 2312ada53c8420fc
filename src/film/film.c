#include "film/film.h"

#include <string.h>

#include "film/jitter.h"
#include "film/motion.h"
#include "film/shutter.h"
#include "model/image.h"

enum { MOST_SLICES = 39, FEWEST_SUB_FRAMES = 10, MOST_SUB_FRAMES = 160 };

// Motion of less than this many pixels in a slice is not worth reconstructing.
static const double NEGLIGIBLE_PIXELS = 0.25;

struct Film {
    const Shoot *shoot;
    Report *report;
    Renderer *renderer; // of the sweep's scene
    Role *roles;
    Sweep sweep;
    Instant centre, now, before, after;
    Placement *placements; // of all those instants
    Image earlier;         // the picture before the latest doubling
};

// One frame's shutter.
typedef struct {
    int64_t frame;
    const Settings *settings;
    double seconds; // of film time
} Shutter;

typedef struct {
    int slices, fewest_passes;
    bool smeared;
    double longest; // pixels in a slice
} Plan;

static bool is_refined(BlurQuality quality) {
    return quality == BLUR_MAX || quality == BLUR_OFF;
}

static void strike(Film *film) {
    renderer_destroy(film->renderer);
    free(film->placements);
    free(film->roles);
}

// Makes ready to draw the replay that a frame shows, unless that is the one in hand.
static bool stage(Film *film, int64_t frame) {
    const Scene *scene = timeline_clip(&film->shoot->timeline, frame)->reel->scene;
    if (film->renderer && scene == film->sweep.scene)
        return true;
    strike(film);
    size_t bodies = scene->bodies.count;
    film->sweep.scene = scene;
    film->renderer = renderer_create(scene, film->sweep.size, film->report);
    film->roles = rt_alloc(bodies, sizeof(Role));
    Instant *instants[SWEEP_STEPS + 5] = {&film->centre, &film->now, &film->before, &film->after};
    for (int step = 0; step <= SWEEP_STEPS; step++)
        instants[4 + step] = &film->sweep.instants[step];
    film->placements = rt_alloc(bodies * COUNT_OF(instants), sizeof(Placement));
    for (size_t i = 0; i < COUNT_OF(instants); i++)
        instants[i]->placements = film->placements + i * bodies;
    return film->renderer != NULL;
}

Film *film_create(const Shoot *shoot, int64_t first_frame, Report *report) {
    Size size = shoot->timeline.output.size;
    Film *film = rt_alloc(1, sizeof *film);
    *film = (Film){shoot, report, .sweep = {NULL, size, &film->centre}};
    for (int step = 0; step <= SWEEP_STEPS; step++)
        film->sweep.places[step] = sweep_place(step);
    film->earlier = image_create(size.width, size.height);
    if (stage(film, first_frame))
        return film;
    film_destroy(film);
    return NULL;
}

void film_destroy(Film *film) {
    if (!film)
        return;
    strike(film);
    free(film->earlier.pixels);
    free(film);
}

// `place` runs from -1 as the shutter opens to 1 as it closes.
static void pose(const Film *film, Shutter shutter, double place, Instant *instant) {
    double offset = place * shutter.seconds / 2;
    instant->lens =
        lens_for(shoot_framing(film->shoot, shutter.frame, offset).view, film->sweep.size);
    instant->moment = shoot_moment(film->shoot, shutter.frame, offset);
    scene_place_all(film->sweep.scene, instant->moment, instant->placements);
}

static Plan plan_frame(Film *film, Shutter shutter) {
    const BlurSettings *blur = &shutter.settings->blur;
    if (blur->quality == BLUR_REFERENCE)
        return (Plan){(int)blur->samples, 1};
    if (shutter.seconds == 0)
        return (Plan){1, 1};
    Sighting sightings[SURVEY_SIZE];
    renderer_survey(film->renderer, sightings);
    Motion motion = sweep_motion(&film->sweep, film->roles, sightings);
    // A shaped shutter lets most of its light through the middle slices.
    if (blur->shape != SHUTTER_BOX)
        motion.slices *= 1.3;
    int slices = 1;
    if (blur->quality == BLUR_MAX && motion.longest > 1)
        slices = (int)clamp(ceil(motion.slices), 3, MOST_SLICES) | 1;
    return (Plan){slices, motion.passes, motion.longest / slices > NEGLIGIBLE_PIXELS,
                  motion.longest / slices};
}

// A straight smear cannot follow a wheel round, and only makes it see-through. So in a lone slice,
// no body turns by more than this many radians.
static void limit_turns(Film *film, double slices_apart) {
    const double most = 0.6 * slices_apart;
    for (size_t body = 0; body < film->sweep.scene->bodies.count; body++) {
        const Affine *before = &film->before.placements[body].world;
        Affine *after = &film->after.placements[body].world;
        double turn = fmax(vec_distance(vec_unit(before->x), vec_unit(after->x)),
                           vec_distance(vec_unit(before->y), vec_unit(after->y)));
        if (turn > most)
            *after = (Affine){vec_mix(before->x, after->x, most / turn),
                              vec_mix(before->y, after->y, most / turn),
                              vec_mix(before->z, after->z, most / turn), after->origin};
    }
}

static void add_sub_frame(Film *film, Shutter shutter, Plan plan, int slice, Jitter jitter) {
    PixelFilter filter = shutter.settings->look.pixel_filter;
    Smear smear = shutter_slice(shutter.settings->blur.shape, slice, plan.slices);
    SubFrame sub_frame = {&film->now,
                          {jitter_offset(filter, jitter.x), jitter_offset(filter, jitter.y)},
                          shutter_weight(&smear, plan.smeared)};
    pose(film, shutter, smear.place, &film->now);
    if (plan.smeared) {
        // A whole shutter may hold a whole turn of a wheel, so a lone slice looks less far.
        smear.slices_apart = plan.slices > 1 ? 1 : 0.125;
        pose(film, shutter, smear.place - smear.slice * smear.slices_apart / 2, &film->before);
        pose(film, shutter, smear.place + smear.slice * smear.slices_apart / 2, &film->after);
        if (plan.slices == 1)
            limit_turns(film, smear.slices_apart);
        smear.before = &film->before;
        smear.after = &film->after;
        smear.longest = plan.longest;
        sub_frame.smear = &smear;
    }
    renderer_add(film->renderer, &sub_frame);
}

// Adds sub-frames until there are `total`. They come in passes over the whole shutter, and each
// pass does its even slices first, so that half a pass is already a picture.
static bool add_until(Film *film, Shutter shutter, Plan plan, int total, Exposure *exposure,
                      Report *report) {
    for (; exposure->sub_frames < total; exposure->sub_frames++) {
        if (exposure->should_stop && exposure->should_stop(exposure->user))
            return rt_fail(report, "interrupted");
        int pass = exposure->sub_frames / plan.slices;
        int slice = 2 * (exposure->sub_frames % plan.slices);
        if (slice >= plan.slices)
            slice = (slice - plan.slices) | 1;
        Jitter jitter = is_refined(shutter.settings->blur.quality)
                            ? jitter_in_pass(pass, slice, plan.slices)
                        : plan.slices > 1 ? jitter_in_sequence(slice)
                                          : (Jitter){0.5, 0.5};
        add_sub_frame(film, shutter, plan, slice, jitter);
    }
    return renderer_develop(film->renderer, exposure->pixels, report);
}

// Doubles the sub-frames until that no longer changes the picture much. Contrast and fine detail,
// which no survey of motion can see, thus get the samples that they need, and soft scenes stay
// cheap.
static bool refine(Film *film, Shutter shutter, Plan plan, Exposure *exposure, Report *report) {
    Image picture = {film->earlier.width, film->earlier.height, exposure->pixels};
    int total = plan.slices * plan.fewest_passes;
    while (total < FEWEST_SUB_FRAMES)
        total *= 2;
    if (!add_until(film, shutter, plan, (total + 1) / 2, exposure, report))
        return false;
    for (;; total *= 2) {
        memcpy(film->earlier.pixels, picture.pixels,
               4 * (size_t)picture.width * (size_t)picture.height);
        if (!add_until(film, shutter, plan, total, exposure, report))
            return false;
        // Half a pass also has gaps in time, which the whole pass has none of.
        double allowed = shutter.settings->blur.tolerance * (total == plan.slices ? 2 : 1);
        if (2 * total > MOST_SUB_FRAMES || image_difference(&film->earlier, &picture) <= allowed)
            return true;
    }
}

bool film_render(Film *film, int64_t frame, Exposure *exposure, Report *report) {
    const Timeline *timeline = &film->shoot->timeline;
    const Settings *settings = &timeline_clip(timeline, frame)->settings;
    const BlurSettings *blur = &settings->blur;
    double degrees = blur->quality == BLUR_OFF ? 0 : blur->shutter;
    Shutter shutter = {frame, settings, degrees / 360 * timeline_film_time(timeline, 1)};

    if (!stage(film, frame))
        return report != film->report && rt_fail(report, "%s", film->report->message);
    pose(film, shutter, 0, &film->centre);
    for (int step = 0; step <= SWEEP_STEPS; step++)
        pose(film, shutter, film->sweep.places[step], &film->sweep.instants[step]);
    sweep_roles(&film->sweep, blur->camera, shoot_framing(film->shoot, frame, 0).wearer,
                film->roles);
    renderer_begin(film->renderer, &(FrameSetup){&film->centre, film->roles, &settings->look,
                                                 .jittered = blur->quality != BLUR_FAST});
    Plan plan = plan_frame(film, shutter);
    exposure->sub_frames = 0;
    if (is_refined(blur->quality))
        return refine(film, shutter, plan, exposure, report);
    return add_until(film, shutter, plan, plan.slices, exposure, report);
}
