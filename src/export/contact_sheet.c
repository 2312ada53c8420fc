// A contact sheet.
#include <string.h>

#include "base/word_list.h"
#include "export/export.h"
#include "film/film_renderer.h"
#include "io/output.h"
#include "os/gl_context.h"
#include "overlay/captions.h"

enum { FEWEST = 24, MOST = 120, GAP = 4, CAPTION = 20 };
static const double PIXELS = 384 * 216;

typedef ARRAY(int64_t) Frames;

// Each clip gets the same number, from its start to its end.
static Frames choose_frames(const ExportJob *job) {
    const Timeline *timeline = &job->shot->timeline;
    const Clip *first = timeline_clip_at_frame(timeline, job->first_frame),
               *last = timeline_clip_at_frame(timeline, job->last_frame);
    const double clips = (double)(last - first + 1);
    const int each = clips > MOST / 3.0 ? 1 : (int)fmax(3, 3 * floor(FEWEST / clips / 3));
    Frames frames = {0};
    for (const Clip *clip = first; clip <= last; clip += (size_t)ceil(clips / MOST)) {
        int64_t from = clip == first ? job->first_frame : clip->first_frame,
                to = clip == last ? job->last_frame : clip[1].first_frame - 1;
        for (int i = 0; from <= to && i < each; i++) {
            int64_t frame =
                from + llround((double)(to - from) * (each > 1 ? (double)i / (each - 1) : 0.5));
            if (!frames.count || frame != frames.items[frames.count - 1])
                PUSH(frames, frame);
        }
        if (last - clip < ceil(clips / MOST))
            break;
    }
    return frames;
}

static char *caption_of(const PreparedShot *shoot, int64_t frame) {
    const Clip *clip = timeline_clip_at_frame(&shoot->timeline, frame);
    char type[32];
    rt_word_list_get(CAMERA_TYPE_NAMES, camera_type(prepared_shot_clip(shoot, frame)->camera), type,
                     sizeof type);
    return rt_format("%zu  %s  %.2f s", clip->index + 1, type,
                     timeline_film_time(&shoot->timeline, frame));
}

static bool draw_frames(const ExportJob *job, const Frames *frames, ImageSize cell, int columns,
                        Image *sheet, Report *report) {
    PreparedShot small;
    prepared_shot_init_shared(&small, job->shot);
    timeline_resize(&small.timeline, cell);
    FilmRenderer *film = film_renderer_create(&small, job->first_frame, report);
    Image picture = image_allocate(cell.width, cell.height);
    Canvas pen = {report};
    bool drawn = film != NULL;
    for (int i = 0; drawn && i < (int)frames->count; i++) {
        const int x = GAP + i % columns * (cell.width + GAP),
                  y = GAP + i / columns * (cell.height + CAPTION + GAP);
        drawn = film_renderer_draw_frame(film, frames->items[i],
                                         &(FrameRequest){job->should_stop, job->user}, report) &&
                film_renderer_read_frame(film, picture.pixels, report);
        for (int row = 0; drawn && row < cell.height; row++)
            memcpy(image_pixel(sheet, x, y + row), image_pixel(&picture, 0, row),
                   4 * (size_t)cell.width);
        char *caption = caption_of(&small, frames->items[i]);
        canvas_begin(&pen, sheet, small.timeline.clips.items->settings.overlays.font);
        captions_draw_thumbnail_label(&pen, caption, x, y + cell.height, CAPTION, cell.width);
        canvas_end(&pen);
        free(caption);
    }
    canvas_free(&pen);
    free(picture.pixels);
    film_renderer_destroy(film);
    prepared_shot_free(&small);
    return drawn;
}

bool export_contact_sheet(const ExportJob *job, Report *report) {
    const ImageSize size = job->shot->timeline.output.size;
    const double scale =
        fmin(sqrt(PIXELS / size.width / size.height), 1024 / fmax(size.width, size.height));
    const ImageSize cell = {(int)fmax(round(size.width * scale), 2),
                            (int)fmax(round(size.height * scale), 2)};
    Frames frames = choose_frames(job);
    const int count = (int)frames.count,
              columns = (int)fmin(size.width >= size.height ? 6 : 9, count),
              rows = (count + columns - 1) / columns;
    Image sheet = image_allocate(GAP + columns * (cell.width + GAP),
                                 GAP + rows * (cell.height + CAPTION + GAP));
    image_fill_black(&sheet);
    GlContext *context = gl_context_create(job->device, report);
    Bytes encoded = {0};
    bool written = context && draw_frames(job, &frames, cell, columns, &sheet, report) &&
                   image_encode_png(&sheet, &encoded, report) &&
                   output_write_file(job->path, encoded.items, encoded.count, report);
    gl_context_destroy(context);
    rt_bytes_free(&encoded);
    free(sheet.pixels);
    free(frames.items);
    return written;
}
