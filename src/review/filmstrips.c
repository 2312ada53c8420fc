#include "review/filmstrips.h"

#include "film/film_renderer.h"
#include "model/image.h"
#include "os/gl_context.h"

static const double PIXELS = 416 * 234;
static const size_t MOST_BYTES = 3500000; // of all the pictures

// A brief finding is shown tick by tick, and a long one from just before it to just after.
static Filmstrip strip_of(const Trace *trace, size_t side, const Finding *finding) {
    Filmstrip strip = {side, finding};
    double first = (double)finding->ticks.first - 1, last = (double)finding->ticks.end;
    bool is_long = last - first >= FILMSTRIP_FRAMES && finding->kind != FINDING_JUMP &&
                   finding->kind != FINDING_JITTER;
    double start = finding->kind == FINDING_JITTER ? first : (double)finding->key_tick - 3;
    for (int i = 0; i < FILMSTRIP_FRAMES; i++) {
        double tick =
            is_long ? round(first + (last - first) * i / (FILMSTRIP_FRAMES - 1)) : start + i;
        if (tick >= 0 && tick < (double)trace->ticks.count)
            strip.ticks[strip.frame_count++] = (size_t)tick;
    }
    return strip;
}

// The worst of each kind comes first, so that many of one kind do not crowd the others out.
static void choose(Filmstrips *strips, const Comparison *comparison) {
    size_t most = (size_t)comparison->sides[0].review.trace.settings.max_filmstrips, longest = 0;
    for (size_t side = 0; side < comparison->side_count; side++)
        longest =
            (size_t)fmax((double)longest, (double)comparison->sides[side].review.findings.count);
    for (int wants_worst = 1; wants_worst >= 0; wants_worst--) {
        bool is_seen[2][FINDING_KIND_COUNT] = {0};
        for (size_t i = 0; i < 2 * longest && strips->count < most; i++) {
            const Review *review = &comparison->sides[i % 2].review;
            if (i / 2 >= review->findings.count)
                continue;
            const Finding *finding = &review->findings.items[i / 2];
            if (is_seen[i % 2][finding->kind] != wants_worst)
                PUSH(*strips, strip_of(&review->trace, i % 2, finding));
            is_seen[i % 2][finding->kind] = true;
        }
    }
}

typedef struct {
    PreparedShot shoot; // at the pictures' size
    FilmRenderer *film;
} Stand;

// A tick is drawn as the first frame of its clip, made late.
static int64_t go_to(PreparedShot *shoot, const Tick *tick) {
    Timeline *timeline = &shoot->timeline;
    const Clip *clip = &timeline->clips.items[tick->clip_index];
    int64_t frame = clip->first_frame;
    timeline->frame_offset_seconds = 0;
    timeline->frame_offset_seconds = tick->film_time - timeline_film_time(timeline, frame);
    return frame;
}

static bool draw(Stand *own, const Tick *tick, FilmstripOptions darkroom, Bytes *encoded,
                 Report *report) {
    int64_t frame = go_to(&own->shoot, tick);
    if (!own->film && !(own->film = film_renderer_create(&own->shoot, frame, report)))
        return false;
    ImageSize size = own->shoot.timeline.output.size;
    Image image = image_allocate(size.width, size.height);
    bool drawn = film_renderer_draw_frame(own->film, frame,
                                          &(FrameRequest){darkroom.should_stop, .is_draft = true,
                                                          .skips_motion_blur = true},
                                          report) &&
                 film_renderer_read_frame(own->film, image.pixels, report) &&
                 image_encode_jpeg(&image, encoded, report);
    free(image.pixels);
    return drawn;
}

static ImageSize picture_size(ImageSize output) {
    double scale = sqrt(PIXELS / output.width / output.height);
    return (ImageSize){(int)fmax(round(output.width * scale), 2),
                       (int)fmax(round(output.height * scale), 2)};
}

// A side draws as many strips as its share of the bytes allows.
static bool draw_side(Filmstrips *strips, const Comparison *comparison, size_t number,
                      FilmstripOptions darkroom, Report *report) {
    const ComparisonSide *side = &comparison->sides[number];
    Stand own = {shoot_at_size(side->shot, picture_size(side->shot->timeline.output.size))};
    size_t bytes = 0;
    bool drawn = true;
    EACH (strip, *strips) {
        for (size_t i = 0; drawn && i < strip->frame_count; i++) {
            drawn = draw(&own, &side->review.trace.ticks.items[strip->ticks[i]], darkroom,
                         &strip->jpegs[number][i], report);
            bytes += strip->jpegs[number][i].count;
        }
        if (bytes > MOST_BYTES / comparison->side_count)
            break;
    }
    film_renderer_destroy(own.film);
    return drawn;
}

bool filmstrips_draw(Filmstrips *strips, const Comparison *comparison, FilmstripOptions darkroom,
                     Report *report) {
    choose(strips, comparison);
    if (!strips->count)
        return true;
    GlContext *context = gl_context_create(darkroom.device, report);
    bool drawn =
        context ||
        rt_fail_in(report, "cannot draw the findings, which `--set review.pictures=0` leaves out");
    for (size_t side = 0; drawn && side < comparison->side_count; side++)
        drawn = draw_side(strips, comparison, side, darkroom, report);
    gl_context_destroy(context);
    return drawn;
}

void filmstrips_free(Filmstrips *strips) {
    EACH (strip, *strips) {
        for (size_t i = 0; i < strip->frame_count; i++) {
            rt_bytes_free(&strip->jpegs[0][i]);
            rt_bytes_free(&strip->jpegs[1][i]);
        }
    }
    free(strips->items);
}
