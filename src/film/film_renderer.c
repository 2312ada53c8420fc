// The frame function: from a frame's number to its pixels.
#include "film/film_renderer.h"

#include <assert.h>

#include "film/bands.h"
#include "film/frame_finisher.h"
#include "film/sub_frames.h"
#include "film/transition_mix.h"
#include "os/gl_context.h"
#include "os/resources.h"

// How far a simplified mesh may be from the full one: for each step of the tolerance, and at most.
static const double LOD_ERROR_PIXELS_PER_STEP = 0.3;
static const double MAX_LOD_ERROR_PIXELS = 2;
static const double MIN_DRAFT_TOLERANCE = 3;

enum { MAX_UNREAD_FRAMES = 2 };

// What is kept for the replay that is being shown. All zeroes is none.
typedef struct {
    const Scene *scene;
    Renderer *renderer;
    SceneSampler sampler;
    double typical_entity_size; // stands in for the subject's size where a clip has no subject
    DefaultStage stage;
    bool is_stage_fitted; // fitting is slow, so it waits until the stage is drawn
} LoadedScene;

struct FilmRenderer {
    const PreparedShot *shot;
    PreparedShot pinned_shot; // to the clip that is being drawn
    Report *warnings;
    uint64_t machine_memory_bytes;
    LoadedScene loaded;
    LoadedScene spare; // the one before, which a transition goes back to
    FrameFinisher *finisher;
    DrawnFrame unread[MAX_UNREAD_FRAMES]; // a ring buffer
    size_t drawn_count, read_count;
};

// What is needed while one picture is drawn. A frame with alpha takes two.
typedef struct {
    int64_t frame;
    RenderMode mode;
    LookSettings look; // the clip's, reduced to what the mode needs
    BlurSettings blur; // the clip's, changed as the request asks
    double shutter_seconds;
    bool is_panorama;
    FrameRequest *request;
    Report *report;
} PictureContext;

// ---- Loading

static void unload_scene(LoadedScene *loaded) {
    renderer_destroy(loaded->renderer);
    scene_sampler_free(&loaded->sampler);
    default_stage_free(&loaded->stage);
    *loaded = (LoadedScene){0};
}

// Makes the scene the loaded one. The one before becomes the spare if `keeps_spare`.
static void load_scene(FilmRenderer *film, const Scene *scene, bool keeps_spare) {
    LoadedScene *loaded = &film->loaded;
    if (loaded->scene != scene) {
        const LoadedScene previous = *loaded;
        *loaded = film->spare;
        film->spare = previous;
    }
    if (!keeps_spare)
        unload_scene(&film->spare);
    if (loaded->scene == scene)
        return;
    unload_scene(loaded);
    loaded->scene = scene;
    loaded->renderer = renderer_create(scene, film->warnings);
    loaded->typical_entity_size = scene_typical_entity_size(scene);
    scene_sampler_init(&loaded->sampler, scene);
}

FilmRenderer *film_renderer_create(const PreparedShot *shot, int64_t first_frame, Report *report) {
    FilmRenderer *film = rt_alloc(1, sizeof *film);
    film->shot = shot;
    film->warnings = report;
    film->machine_memory_bytes = os_resources().total_memory_bytes;
    film->finisher = frame_finisher_create(shot, report);
    load_scene(film, timeline_clip_at_frame(&shot->timeline, first_frame)->replay->scene, false);
    if (renderer_check_driver(film->loaded.renderer, shot->timeline.output.picture_size, report))
        return film;
    film_renderer_destroy(film);
    return NULL;
}

void film_renderer_destroy(FilmRenderer *film) {
    if (!film)
        return;
    unload_scene(&film->loaded);
    unload_scene(&film->spare);
    frame_finisher_destroy(film->finisher);
    for (size_t i = 0; i < MAX_UNREAD_FRAMES; i++) {
        readback_free(&film->unread[i].readbacks[0]);
        readback_free(&film->unread[i].readbacks[1]);
    }
    free(film);
}

void film_renderer_set_shot(FilmRenderer *film, const PreparedShot *shot) {
    assert(film->drawn_count == film->read_count);
    film->shot = shot;
    frame_finisher_destroy(film->finisher);
    film->finisher = frame_finisher_create(shot, film->warnings);
    renderer_forget_shot(film->loaded.renderer);
    if (film->spare.renderer)
        renderer_forget_shot(film->spare.renderer);
}

// ---- Describing a frame to the renderer

static PictureContext plan_picture(const PreparedShot *shot, int64_t frame, RenderMode mode,
                                   FrameRequest *request, Report *report) {
    const Timeline *timeline = &shot->timeline;
    const Settings *settings = &timeline_clip_at_frame(timeline, frame)->settings;
    PictureContext context = {
        .frame = frame,
        .mode = mode,
        .look = settings->look,
        .blur = settings->blur,
        .is_panorama = timeline->output.is_panorama && !request->free_camera,
        .request = request,
        .report = report,
    };
    const bool has_motion_blur = settings->blur.quality != BLUR_OFF && !request->free_camera &&
                                 !request->skips_motion_blur && !timeline->output.is_depth;
    if (has_motion_blur)
        context.shutter_seconds =
            settings->blur.shutter_degrees / 360 * timeline_frame_seconds(timeline);
    if (!request->free_camera)
        context.look.exposure_stops += camera_exposure_stops(
            prepared_shot_clip(shot, frame)->camera,
            clip_seconds(timeline->pinned_clip, timeline_film_time(timeline, frame)));
    if (request->is_draft) {
        context.blur.quality = BLUR_FAST;
        context.blur.tolerance = fmax(context.blur.tolerance, MIN_DRAFT_TOLERANCE);
    }
    if (!render_mode_has_color(mode)) {
        context.look = (LookSettings){
            .pixel_filter = settings->look.pixel_filter,
            .anisotropy = settings->look.anisotropy,
            .has_stage = settings->look.has_stage,
            .has_effects = settings->look.has_effects,
            .has_weather = settings->look.has_weather && mode == RENDER_SKY_MATTE,
            .tone_curve = RETAKE_TONE_NONE,
        };
    }
    return context;
}

// Returns NULL if the default stage is not drawn.
static const DefaultStage *find_stage(LoadedScene *loaded, const LookSettings *look) {
    if (!look->has_stage || !loaded->scene->environment.uses_default_stage)
        return NULL;
    if (!loaded->is_stage_fitted) {
        loaded->stage = default_stage_fit(loaded->scene);
        loaded->is_stage_fitted = true;
    }
    return &loaded->stage;
}

static double subject_size(const LoadedScene *loaded, const PreparedClip *clip) {
    const double size =
        clip->subject_body > LEVEL_BODY ? scene_body_size(loaded->scene, clip->subject_body) : 0;
    return size > 0 ? size : loaded->typical_entity_size;
}

static double lod_error_pixels(const BlurSettings *blur) {
    if (blur->quality == BLUR_REFERENCE)
        return 0;
    return fmin(LOD_ERROR_PIXELS_PER_STEP * blur->tolerance, MAX_LOD_ERROR_PIXELS);
}

// The sampler must have begun the band.
static RenderFrame describe_band(FilmRenderer *film, const PictureContext *context,
                                 const Band *band) {
    LoadedScene *loaded = &film->loaded;
    const OutputSettings *output = &film->pinned_shot.timeline.output;
    const PreparedClip *clip = prepared_shot_clip(&film->pinned_shot, context->frame);
    const Lens *lens = &loaded->sampler.shutter.centre->lens;
    const Vec3 subject_position = loaded->sampler.centre_camera.focus;
    const ImageSize band_size = int_rect_size(band->drawn);
    return (RenderFrame){
        .number = context->frame,
        .mode = context->mode,
        .scene = loaded->scene,
        .collision_world = timeline_clip_at_frame(&film->pinned_shot.timeline, context->frame)
                               ->replay->collision_world,
        .stage = find_stage(loaded, &context->look),
        .shutter = &loaded->sampler.shutter,
        .look = &context->look,
        .decorations = &clip->decorations,
        .output = output,
        .band_size = band_size,
        .tiles = tile_grid_covering(band_size, tile_size_for_picture(output->picture_size)),
        .split_view_index = band->view_index,
        .is_split_screen = band->partition->cell_count > 1,
        .is_cube_face = band->is_cube_face,
        .origin = lens->to_world.origin,
        .subject_position = subject_position,
        .subject_depth = band->is_cube_face ? vec_distance(lens->to_world.origin, subject_position)
                                            : fmax(lens_project(lens, subject_position).z, 0),
        .subject_size = subject_size(loaded, clip),
        .lod_error_pixels = lod_error_pixels(&context->blur),
        .is_supersampled = context->blur.quality != BLUR_FAST,
        .is_draft = context->request->is_draft,
    };
}

// ---- Drawing

static bool draw_band(FilmRenderer *film, const PictureContext *context, const Band *band) {
    LoadedScene *loaded = &film->loaded;
    const SceneSamplerInput input = {
        .shot = &film->pinned_shot,
        .frame = context->frame,
        .band = band,
        .shutter_seconds = context->shutter_seconds,
        .includes_camera_motion = context->blur.includes_camera_motion,
        .free_camera = context->request->free_camera,
    };
    scene_sampler_begin_band(&loaded->sampler, &input);
    const RenderFrame frame = describe_band(film, context, band);
    const BandContext band_context = {
        .renderer = loaded->renderer,
        .sampler = &loaded->sampler,
        .frame = &frame,
        .band = band,
        .blur = &context->blur,
        .request = context->request,
        .report = context->report,
    };
    if (!renderer_begin_band(loaded->renderer, &frame, context->report) ||
        !sub_frames_add_all(&band_context))
        return false;
    renderer_end_band(loaded->renderer);
    return true;
}

static bool draw_picture(FilmRenderer *film, const PictureContext *context) {
    const ScreenPartition partition =
        context->request->free_camera ? (ScreenPartition){.aspect = 1, .cell_count = 1}
                                      : prepared_shot_partition(&film->pinned_shot, context->frame);
    const OutputSettings *output = &film->pinned_shot.timeline.output;
    const double max_pixels =
        bands_max_pixels(output, gl_context_current_device(), film->machine_memory_bytes);
    const BandList bands = context->is_panorama
                               ? bands_plan_cube(&partition, output->picture_size)
                               : bands_plan(&partition, output->picture_size, max_pixels);
    bool is_drawn = true;
    for (size_t i = 0; is_drawn && i < bands.count; i++) {
        is_drawn = draw_band(film, context, &bands.items[i]);
        if (is_drawn && bands.count > 1)
            renderer_composite_band(film->loaded.renderer, &bands.items[i]);
    }
    free(bands.items);
    return is_drawn && renderer_finish_picture(film->loaded.renderer, context->report);
}

static RenderMode render_mode_for(const OutputSettings *output) {
    if (output->has_alpha && output->pixel_encoding != PIXELS_SRGB8)
        return RENDER_FOREGROUND;
    return output->is_depth ? RENDER_DEPTH : RENDER_COLOR;
}

// Draws one clip's picture of the frame, and starts to read it back.
static bool draw_clip(FilmRenderer *film, DrawnFrame *drawn, int index, FrameRequest *request,
                      Report *report) {
    const Clip *clip = drawn->clips[index];
    const OutputSettings *output = &film->shot->timeline.output;
    film->pinned_shot = prepared_shot_pinned_to(film->shot, clip);
    const PictureContext picture =
        plan_picture(&film->pinned_shot, drawn->frame, render_mode_for(output), request, report);
    request->mean_sub_frames =
        picture.blur.quality == BLUR_REFERENCE ? (double)picture.blur.reference_samples : 1;
    // A preview goes back and forth between replays.
    load_scene(film, clip->replay->scene, drawn->clips[1] || request->is_draft);
    if (picture.mode == RENDER_FOREGROUND) {
        const PictureContext matte =
            plan_picture(&film->pinned_shot, drawn->frame, RENDER_SKY_MATTE, request, report);
        if (!draw_picture(film, &matte))
            return false;
    }
    if (!draw_picture(film, &picture))
        return false;
    readback_start(&drawn->readbacks[index], output->picture_size, output->pixel_encoding);
    return true;
}

static void choose_clips(const Timeline *timeline, DrawnFrame *drawn) {
    const TransitionState transition =
        drawn->has_overlays ? transition_at(timeline, timeline_film_time(timeline, drawn->frame))
                            : (TransitionState){0};
    drawn->transition = transition;
    drawn->clips[0] = timeline_clip_at_frame(timeline, drawn->frame);
    drawn->clips[1] = NULL;
    if (transition.incoming && transition_shows_both_clips(&transition.incoming->transition))
        drawn->clips[1] =
            drawn->clips[0] == transition.incoming ? transition.outgoing : transition.incoming;
}

bool film_renderer_draw_frame(FilmRenderer *film, int64_t frame, FrameRequest *request,
                              Report *report) {
    assert(film->drawn_count - film->read_count < MAX_UNREAD_FRAMES);
    DrawnFrame *drawn = &film->unread[film->drawn_count % MAX_UNREAD_FRAMES];
    drawn->frame = frame;
    drawn->has_overlays = !request->free_camera && !film->shot->timeline.output.is_depth;
    choose_clips(&film->shot->timeline, drawn);
    if ((drawn->clips[1] && !draw_clip(film, drawn, 1, request, report)) ||
        !draw_clip(film, drawn, 0, request, report))
        return false;
    film->drawn_count++;
    return true;
}

bool film_renderer_read_frame(FilmRenderer *film, uint8_t *pixels, Report *report) {
    assert(film->read_count < film->drawn_count);
    const DrawnFrame *drawn = &film->unread[film->read_count % MAX_UNREAD_FRAMES];
    film->read_count++;
    return frame_finisher_read(film->finisher, drawn, pixels, report);
}
