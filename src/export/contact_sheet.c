// A contact sheet: one PNG with a grid of captioned thumbnails from all through a film.
#include <assert.h>
#include <string.h>

#include "export/export.h"
#include "film/film_renderer.h"
#include "io/output.h"
#include "os/gl_context.h"
#include "overlay/captions.h"

enum {
    USUAL_THUMBNAIL_COUNT = 24,
    MAX_THUMBNAIL_COUNT = 120,
    THUMBNAIL_GROUP = 3, // a clip gets a multiple of this many thumbnails, if there is room
    LANDSCAPE_COLUMNS = 6,
    PORTRAIT_COLUMNS = 9,
};

// In pixels.
enum { MIN_THUMBNAIL_SIDE = 2, MAX_THUMBNAIL_SIDE = 1024, GAP = 4, CAPTION_HEIGHT = 20 };
static const double THUMBNAIL_AREA = 384 * 216;

typedef struct {
    ARRAY(int64_t) frames; // one for each thumbnail
    ImageSize thumbnail_size;
    int column_count;
    Image image;
} ContactSheet;

// Shares the usual count among the clips, in whole groups, with at least one group each if that
// fits.
static int thumbnails_per_clip(int clip_count) {
    if (clip_count > MAX_THUMBNAIL_COUNT / THUMBNAIL_GROUP)
        return 1;
    return THUMBNAIL_GROUP * MAX(1, USUAL_THUMBNAIL_COUNT / clip_count / THUMBNAIL_GROUP);
}

// Spreads `count` frames from the first to the last, or takes the middle one if `count` is 1.
static void add_frames(ContactSheet *sheet, int64_t first_frame, int64_t last_frame, int count) {
    if (last_frame < first_frame)
        return;
    for (int i = 0; i < count; i++) {
        const double fraction = count > 1 ? (double)i / (count - 1) : 0.5;
        const int64_t frame = first_frame + llround((double)(last_frame - first_frame) * fraction);
        if (!sheet->frames.count || frame != sheet->frames.items[sheet->frames.count - 1])
            PUSH(sheet->frames, frame);
    }
}

// Each clip gets the same number of thumbnails. If there are too many clips, some are skipped.
static void choose_frames(ContactSheet *sheet, const ExportJob *job) {
    const Timeline *timeline = &job->shot->timeline;
    const Clip *clips = timeline_clip_at_frame(timeline, job->first_frame);
    const int clip_count = (int)(timeline_clip_at_frame(timeline, job->last_frame) - clips) + 1;
    const int clip_step = (clip_count + MAX_THUMBNAIL_COUNT - 1) / MAX_THUMBNAIL_COUNT;
    for (int i = 0; i < clip_count; i += clip_step) {
        const int64_t first_frame = i == 0 ? job->first_frame : clips[i].first_frame;
        const int64_t last_frame =
            i == clip_count - 1 ? job->last_frame : clips[i + 1].first_frame - 1;
        add_frames(sheet, first_frame, last_frame, thumbnails_per_clip(clip_count));
    }
}

static ImageSize thumbnail_size_for(ImageSize frame_size) {
    const double scale = fmin(sqrt(THUMBNAIL_AREA / frame_size.width / frame_size.height),
                              MAX_THUMBNAIL_SIDE / fmax(frame_size.width, frame_size.height));
    return (ImageSize){.width = (int)fmax(round(frame_size.width * scale), MIN_THUMBNAIL_SIDE),
                       .height = (int)fmax(round(frame_size.height * scale), MIN_THUMBNAIL_SIDE)};
}

static int column_left(const ContactSheet *sheet, int column) {
    return GAP + column * (sheet->thumbnail_size.width + GAP);
}

static int row_top(const ContactSheet *sheet, int row) {
    return GAP + row * (sheet->thumbnail_size.height + CAPTION_HEIGHT + GAP);
}

// Chooses the frames and the layout, and leaves the image black.
static void contact_sheet_init(ContactSheet *sheet, const ExportJob *job) {
    const ImageSize frame_size = job->shot->timeline.output.size;
    *sheet = (ContactSheet){.thumbnail_size = thumbnail_size_for(frame_size)};
    choose_frames(sheet, job);
    const int thumbnail_count = (int)sheet->frames.count;
    const int max_columns =
        frame_size.width >= frame_size.height ? LANDSCAPE_COLUMNS : PORTRAIT_COLUMNS;
    assert(thumbnail_count > 0);
    sheet->column_count = MIN(max_columns, thumbnail_count);
    const int row_count = (thumbnail_count + sheet->column_count - 1) / sheet->column_count;
    sheet->image =
        image_allocate(column_left(sheet, sheet->column_count), row_top(sheet, row_count));
    image_fill_black(&sheet->image);
}

static void contact_sheet_free(ContactSheet *sheet) {
    image_free(&sheet->image);
    free(sheet->frames.items);
}

// The clip's number, its camera's type, and the film time.
static char *caption_for(const PreparedShot *shot, int64_t frame) {
    const Clip *clip = timeline_clip_at_frame(&shot->timeline, frame);
    const CameraType type = camera_type(prepared_shot_clip(shot, frame)->camera);
    return rt_format("%zu  %s  %.2f s", clip->index + 1, camera_type_names[type],
                     timeline_film_time(&shot->timeline, frame));
}

static void place_thumbnail(ContactSheet *sheet, int index, const Image *thumbnail,
                            const PreparedShot *shot, Canvas *canvas) {
    const int left = column_left(sheet, index % sheet->column_count);
    const int top = row_top(sheet, index / sheet->column_count);
    for (int y = 0; y < thumbnail->height; y++)
        memcpy(image_pixel(&sheet->image, left, top + y), image_pixel(thumbnail, 0, y),
               bytes_per_pixel(PIXELS_SRGB8) * (size_t)thumbnail->width);
    char *caption = caption_for(shot, sheet->frames.items[index]);
    canvas_begin(canvas, &sheet->image, shot->timeline.clips.items[0].settings.overlays.font);
    captions_draw_thumbnail_label(canvas, caption, left, top + thumbnail->height, thumbnail->width,
                                  CAPTION_HEIGHT);
    canvas_end(canvas);
    free(caption);
}

// Needs a current GL context.
static bool draw_thumbnails(ContactSheet *sheet, const ExportJob *job, Report *report) {
    PreparedShot small_shot;
    prepared_shot_init_shared(&small_shot, job->shot);
    timeline_resize(&small_shot.timeline, sheet->thumbnail_size);
    FilmRenderer *renderer = film_renderer_create(&small_shot, job->first_frame, report);
    Image thumbnail = image_allocate(sheet->thumbnail_size.width, sheet->thumbnail_size.height);
    Canvas canvas = {.report = report};
    bool ok = renderer != NULL;
    for (int i = 0; ok && i < (int)sheet->frames.count; i++) {
        FrameRequest request = {.should_stop = job->should_stop, .user = job->user};
        ok = film_renderer_draw_frame(renderer, sheet->frames.items[i], &request, report) &&
             film_renderer_read_frame(renderer, thumbnail.pixels, report);
        if (ok)
            place_thumbnail(sheet, i, &thumbnail, &small_shot, &canvas);
    }
    canvas_free(&canvas);
    image_free(&thumbnail);
    film_renderer_destroy(renderer);
    prepared_shot_free(&small_shot);
    return ok;
}

bool export_contact_sheet(const ExportJob *job, Report *report) {
    GlContext *context = gl_context_create(job->device, report);
    if (!context)
        return false;
    ContactSheet sheet;
    contact_sheet_init(&sheet, job);
    Bytes png = {0};
    const bool ok = draw_thumbnails(&sheet, job, report) &&
                    image_encode_png(&sheet.image, &png, report) &&
                    output_write_file(job->path, png.items, png.count, report);
    rt_bytes_free(&png);
    contact_sheet_free(&sheet);
    gl_context_destroy(context);
    return ok;
}
