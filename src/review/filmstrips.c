#include "review/filmstrips.h"

#include "film/film_renderer.h"
#include "model/image.h"
#include "os/gl_context.h"

static const double PICTURE_PIXELS = 416 * 234;
static const size_t MAX_TOTAL_JPEG_BYTES = 3500000;

// ---- Choosing the ticks

// A jump is shown tick by tick around its worst tick, and so is any brief finding. Jitter is shown
// tick by tick from its start. Any other finding is shown from just before it to just after.
static Filmstrip plan_filmstrip(const Trace *trace, const Finding *finding) {
    const double tick_before = (double)finding->ticks.first - 1;
    const double tick_after = (double)finding->ticks.end;
    const double span = tick_after - tick_before;
    const bool is_spread = span >= FILMSTRIP_FRAMES && finding->kind != FINDING_JUMP &&
                           finding->kind != FINDING_JITTER;
    const int frames_before_key = FILMSTRIP_FRAMES / 2;
    const double first_consecutive = finding->kind == FINDING_JITTER
                                         ? tick_before
                                         : (double)finding->key_tick - frames_before_key;
    Filmstrip strip = {.finding = finding};
    for (int i = 0; i < FILMSTRIP_FRAMES; i++) {
        const double tick = is_spread ? round(tick_before + span * i / (FILMSTRIP_FRAMES - 1))
                                      : first_consecutive + i;
        if (tick >= 0 && tick < (double)trace->ticks.count)
            strip.ticks[strip.frame_count++] = (size_t)tick;
    }
    return strip;
}

// Adds filmstrips in order of rank, alternating between the sides. It adds either only the worst
// finding of each kind on each side, or only the others.
static void plan_by_rank(Filmstrips *strips, const Comparison *comparison,
                         bool wants_worst_of_kind) {
    const size_t max_strips = (size_t)comparison->sides[0].review.trace.settings.max_filmstrips;
    bool has_seen_kind[MAX_COMPARISON_SIDES][FINDING_KIND_COUNT] = {0};
    bool has_more = true;
    for (size_t rank = 0; has_more; rank++) {
        has_more = false;
        for (size_t side = 0; side < comparison->side_count && strips->count < max_strips; side++) {
            const Review *review = &comparison->sides[side].review;
            if (rank >= review->findings.count)
                continue;
            has_more = true;
            const Finding *finding = &review->findings.items[rank];
            const bool is_worst_of_kind = !has_seen_kind[side][finding->kind];
            has_seen_kind[side][finding->kind] = true;
            if (is_worst_of_kind == wants_worst_of_kind)
                PUSH(*strips, plan_filmstrip(&review->trace, finding));
        }
    }
}

// ---- Drawing

typedef struct {
    PreparedShot shot;  // one side's, at the size of the pictures
    FilmRenderer *film; // created for the first picture
    FilmstripOptions options;
} TickRenderer;

// A tick may lie between frames. So this offsets the timeline until the first frame of the tick's
// clip falls on the tick, and returns that frame.
static int64_t seek_to_tick(Timeline *timeline, const Tick *tick) {
    const int64_t frame = timeline->clips.items[tick->clip_index].first_frame;
    timeline->frame_offset_seconds = 0;
    const double frame_time = timeline_film_time(timeline, frame);
    timeline->frame_offset_seconds = tick->film_time - frame_time;
    return frame;
}

static bool draw_tick(TickRenderer *renderer, const Tick *tick, Bytes *jpeg, Report *report) {
    const int64_t frame = seek_to_tick(&renderer->shot.timeline, tick);
    if (!renderer->film)
        renderer->film = film_renderer_create(&renderer->shot, frame, report);
    if (!renderer->film)
        return false;
    const ImageSize size = renderer->shot.timeline.output.size;
    Image image = image_allocate(size.width, size.height);
    FrameRequest request = {
        .should_stop = renderer->options.should_stop, .is_draft = true, .skips_motion_blur = true};
    const bool is_drawn = film_renderer_draw_frame(renderer->film, frame, &request, report) &&
                          film_renderer_read_frame(renderer->film, image.pixels, report) &&
                          image_encode_jpeg(&image, jpeg, report);
    image_free(&image);
    return is_drawn;
}

// PICTURE_PIXELS, in the shape of the film.
static ImageSize picture_size(ImageSize film) {
    const double scale = sqrt(PICTURE_PIXELS / film.width / film.height);
    return (ImageSize){.width = (int)fmax(round(film.width * scale), 2),
                       .height = (int)fmax(round(film.height * scale), 2)};
}

// Draws one side's pictures, for as many filmstrips as its share of the bytes allows.
static bool draw_side(Filmstrips *strips, const Comparison *comparison, size_t side_index,
                      FilmstripOptions options, Report *report) {
    const ComparisonSide *side = &comparison->sides[side_index];
    TickRenderer renderer = {.options = options};
    prepared_shot_init_shared(&renderer.shot, side->shot);
    timeline_resize(&renderer.shot.timeline, picture_size(side->shot->timeline.output.size));
    size_t total_bytes = 0;
    bool is_drawn = true;
    EACH (strip, *strips) {
        for (size_t i = 0; is_drawn && i < strip->frame_count; i++) {
            Bytes *jpeg = &strip->jpegs[side_index][i];
            is_drawn = draw_tick(&renderer, &side->review.trace.ticks.items[strip->ticks[i]], jpeg,
                                 report);
            total_bytes += jpeg->count;
        }
        if (total_bytes > MAX_TOTAL_JPEG_BYTES / comparison->side_count)
            break;
    }
    film_renderer_destroy(renderer.film);
    prepared_shot_free(&renderer.shot);
    return is_drawn;
}

static bool draw_all_sides(Filmstrips *strips, const Comparison *comparison,
                           FilmstripOptions options, Report *report) {
    GlContext *context = gl_context_create(options.device, report);
    if (!context)
        return rt_fail_in(report,
                          "cannot draw the findings, which `--set review.pictures=0` leaves out");
    bool is_drawn = true;
    for (size_t side = 0; is_drawn && side < comparison->side_count; side++)
        is_drawn = draw_side(strips, comparison, side, options, report);
    gl_context_destroy(context);
    return is_drawn;
}

bool filmstrips_draw(Filmstrips *strips, const Comparison *comparison, FilmstripOptions options,
                     Report *report) {
    *strips = (Filmstrips){0};
    // The worst of each kind comes first, so that many of one kind do not crowd the others out.
    plan_by_rank(strips, comparison, true);
    plan_by_rank(strips, comparison, false);
    if (strips->count == 0 || draw_all_sides(strips, comparison, options, report))
        return true;
    filmstrips_free(strips);
    return false;
}

void filmstrips_free(Filmstrips *strips) {
    EACH (strip, *strips) {
        for (size_t side = 0; side < MAX_COMPARISON_SIDES; side++) {
            for (size_t i = 0; i < strip->frame_count; i++)
                rt_bytes_free(&strip->jpegs[side][i]);
        }
    }
    free(strips->items);
    *strips = (Filmstrips){0};
}
