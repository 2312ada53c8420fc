// Decides which overlay elements a frame has, and draws them in order.
#include "overlay/overlay.h"

#include "overlay/elements.h"

// At a scale of 1, the frame's shorter side is this many ems.
static const double EMS_PER_SHORT_SIDE = 30;

struct OverlayRenderer {
    Canvas canvas;
    InputControls input_controls;
    const Clip *input_controls_clip; // for which they were found, or NULL
};

OverlayRenderer *overlay_renderer_create(Report *report) {
    OverlayRenderer *renderer = rt_alloc(1, sizeof *renderer);
    *renderer = (OverlayRenderer){.canvas = {.report = report}};
    return renderer;
}

void overlay_renderer_destroy(OverlayRenderer *renderer) {
    if (!renderer)
        return;
    canvas_free(&renderer->canvas);
    free(renderer->input_controls.items);
    free(renderer);
}

static void update_input_controls(OverlayRenderer *renderer, const Clip *clip) {
    if (renderer->input_controls_clip == clip)
        return;
    free(renderer->input_controls.items);
    renderer->input_controls =
        input_controls_find(clip->replay->take, clip->settings.overlays.inputs);
    renderer->input_controls_clip = clip;
    if (!renderer->input_controls.count)
        rt_warn(renderer->canvas.report, "the replay holds no inputs to show");
}

static OverlayFrame describe_frame(OverlayRenderer *renderer, const PreparedShot *shot,
                                   int64_t frame_index) {
    const ImageSize size = shot->timeline.output.size;
    const Clip *clip = timeline_clip_at_frame(&shot->timeline, frame_index);
    const ImageSize picture_size = shot->timeline.output.picture_size;
    const double short_side = fmin(size.width, size.height);
    return (OverlayFrame){
        .canvas = &renderer->canvas,
        .shot = shot,
        .frame_index = frame_index,
        .clip = clip,
        .prepared_clip = prepared_shot_clip(shot, frame_index),
        .world_time = prepared_shot_world_time(shot, frame_index, 0),
        .left = (size.width - picture_size.width) / 2.0,
        .top = (size.height - picture_size.height) / 2.0,
        .width = picture_size.width,
        .height = picture_size.height,
        .em = clip->settings.overlays.scale * short_side / EMS_PER_SHORT_SIDE,
        .input_controls = &renderer->input_controls,
    };
}

void overlay_renderer_draw(OverlayRenderer *renderer, const PreparedShot *shot, int64_t frame_index,
                           OverlayLayers layers, Image *image) {
    const OverlayFrame frame = describe_frame(renderer, shot, frame_index);
    const OverlaySettings *settings = &frame.clip->settings.overlays;
    const bool has_subject = frame.prepared_clip->subject_body > LEVEL_BODY;
    const bool shows_inputs =
        json_is_true(settings->inputs) || name_list_count(settings->inputs) > 0;
    if (shows_inputs)
        update_input_controls(renderer, frame.clip);
    const struct {
        void (*draw)(const OverlayFrame *frame);
        bool is_shown;
    } elements[] = {
        {overlay_draw_thirds, settings->shows_thirds},
        {overlay_draw_name_tags, frame.prepared_clip->decorations.name_tags.count > 0},
        {overlay_draw_timecode, settings->timecode != TIMECODE_OFF},
        {overlay_draw_speed, settings->speed_unit != SPEED_OFF && has_subject},
        {overlay_draw_inputs, shows_inputs},
        {overlay_draw_values,
         json_is_true(settings->values) || name_list_count(settings->values) > 0},
        {overlay_draw_feed, json_is_true(settings->feed) || name_list_count(settings->feed) > 0},
        {overlay_draw_titles, setting_list_count(settings->titles) > 0},
    };
    // canvas_begin and canvas_end each pass over the whole image, so they are called only if there
    // is something to draw.
    bool has_begun = false;
    for (size_t i = 0; i < COUNT_OF(elements); i++) {
        const bool is_of_film = elements[i].draw == overlay_draw_titles &&
                                !clip_owns_setting(frame.clip, "overlays.titles");
        if (!elements[i].is_shown || !(layers & (is_of_film ? OVERLAYS_OF_FILM : OVERLAYS_OF_CLIP)))
            continue;
        if (!has_begun)
            canvas_begin(&renderer->canvas, image, settings->font);
        has_begun = true;
        elements[i].draw(&frame);
    }
    if (has_begun)
        canvas_end(&renderer->canvas);
}

TitleBounds overlay_renderer_title_bounds(OverlayRenderer *renderer, const PreparedShot *shot,
                                          int64_t frame_index, const Title *title) {
    const OverlayFrame frame = describe_frame(renderer, shot, frame_index);
    uint8_t pixel[4] = {0};
    Image image = {.width = 1, .height = 1, .pixels = pixel};
    canvas_begin(&renderer->canvas, &image, frame.clip->settings.overlays.font);
    const TitleBounds bounds = overlay_measure_title(&frame, title);
    canvas_end(&renderer->canvas);
    return bounds;
}
