// A clip's own overlays go through a transition with its picture. The film's titles lie over it.
#include "film/frame_finisher.h"

#include "film/pixel_ops.h"
#include "film/transition_mix.h"
#include "overlay/overlay.h"

struct FrameFinisher {
    const PreparedShot *shot;
    OverlayRenderer *overlays;
};

FrameFinisher *frame_finisher_create(const PreparedShot *shot, Report *warnings) {
    FrameFinisher *finisher = rt_alloc(1, sizeof *finisher);
    *finisher = (FrameFinisher){.shot = shot, .overlays = overlay_renderer_create(warnings)};
    return finisher;
}

void frame_finisher_destroy(FrameFinisher *finisher) {
    if (!finisher)
        return;
    overlay_renderer_destroy(finisher->overlays);
    free(finisher);
}

// Cairo draws only in 8 bits, so a deeper frame gets its overlays through an image of their own.
static void draw_overlays(FrameFinisher *finisher, int64_t frame, const Clip *clip,
                          OverlayLayers layers, uint8_t *pixels) {
    const PreparedShot shot = prepared_shot_pinned_to(finisher->shot, clip);
    const OutputSettings *output = &shot.timeline.output;
    Image image = {.width = output->size.width, .height = output->size.height, .pixels = pixels};
    if (output->pixel_encoding == PIXELS_SRGB8) {
        overlay_renderer_draw(finisher->overlays, &shot, frame, layers, &image);
        return;
    }
    image.pixels = rt_alloc(image_pixel_count(&image), bytes_per_pixel(PIXELS_SRGB8));
    overlay_renderer_draw(finisher->overlays, &shot, frame, layers, &image);
    pixels_blend_overlay(pixels, output->pixel_encoding, &image);
    free(image.pixels);
}

static bool read_picture(FrameFinisher *finisher, const DrawnFrame *drawn, int index,
                         uint8_t *pixels, Report *report) {
    const OutputSettings *output = &finisher->shot->timeline.output;
    if (!image_size_equal(output->picture_size, output->size))
        pixels_fill_opaque_black(pixels, output->size, output->pixel_encoding);
    const size_t pixel_bytes = bytes_per_pixel(output->pixel_encoding);
    const size_t row_bytes = pixel_bytes * (size_t)output->size.width;
    const size_t left = (size_t)((output->size.width - output->picture_size.width) / 2);
    const size_t top = (size_t)((output->size.height - output->picture_size.height) / 2);
    if (!readback_finish(&drawn->readbacks[index], pixels + top * row_bytes + left * pixel_bytes,
                         row_bytes, report))
        return false;
    if (drawn->has_overlays)
        draw_overlays(finisher, drawn->frame, drawn->clips[index],
                      drawn->transition.incoming ? OVERLAYS_OF_CLIP : OVERLAYS_ALL, pixels);
    return true;
}

static bool add_transition(FrameFinisher *finisher, const DrawnFrame *drawn, uint8_t *pixels,
                           Report *report) {
    const Timeline *timeline = &finisher->shot->timeline;
    TransitionPictures pictures = {.outgoing = pixels, .incoming = pixels, .result = pixels};
    uint8_t *other = NULL;
    if (drawn->clips[1]) {
        other = rt_alloc(picture_bytes(timeline->output.size, timeline->output.pixel_encoding), 1);
        *(drawn->clips[1] == drawn->transition.incoming ? &pictures.incoming : &pictures.outgoing) =
            other;
    }
    const bool is_read = !other || read_picture(finisher, drawn, 1, other, report);
    if (is_read) {
        transition_mix(timeline, drawn->transition, pictures);
        draw_overlays(finisher, drawn->frame, drawn->clips[0], OVERLAYS_OF_FILM, pixels);
    }
    free(other);
    return is_read;
}

bool frame_finisher_read(FrameFinisher *finisher, const DrawnFrame *drawn, uint8_t *pixels,
                         Report *report) {
    return read_picture(finisher, drawn, 0, pixels, report) &&
           (!drawn->transition.incoming || add_transition(finisher, drawn, pixels, report));
}
