// Times drawing. For each frame named, it draws the one before untimed, so that textures are loaded
// and shaders compiled, and then times COUNT frames. Each is read back and encoded as a PNG. Usage:
// frames REPLAY OUT.png FRAME[,FRAME]... COUNT [KEY=VALUE]... Prints seconds and sub-frames a
// frame, and writes the first frame that it times.
#include "film/film_renderer.h"
#include "io/output.h"
#include "model/image.h"
#include "os/gl_context.h"
#include "setting.h"

typedef struct {
    FilmRenderer *film;
    Image image;
    Bytes encoded;
    double sub_frames;
} Bench;

static bool draw(Bench *bench, int64_t frame, Report *report) {
    FrameRequest exposure = {0};
    bool drawn = film_renderer_draw_frame(bench->film, frame, &exposure, report) &&
                 film_renderer_read_frame(bench->film, bench->image.pixels, report) &&
                 image_encode_png(&bench->image, &bench->encoded, report);
    bench->sub_frames = exposure.mean_sub_frames;
    return drawn;
}

static bool measure(Bench *bench, char **arguments, Report *report) {
    long count = strtol(arguments[4], NULL, 10), timed = 0;
    double seconds = 0, sub_frames = 0;
    for (char *next = arguments[3]; *next; next += *next != '\0') {
        long first = strtol(next, &next, 10);
        for (long frame = first - 1; frame < first + count; frame++) {
            double start = os_steady_seconds();
            if (!draw(bench, frame, report))
                return false;
            if (frame < first)
                continue;
            seconds += os_steady_seconds() - start;
            sub_frames += bench->sub_frames;
            if (!timed++ && !output_write_file(arguments[2], bench->encoded.items,
                                               bench->encoded.count, report))
                return false;
        }
    }
    printf("%.3f %.1f\n", seconds / (double)timed, sub_frames / (double)timed);
    return true;
}

int main(int count, char **arguments) {
    if (count < 5)
        return 2;
    Report report = {0};
    ReplayCache reels = {.report = &report};
    Shot *shot = shot_create();
    PreparedShot shoot = {0};
    bool valid = set_up(&reels, shot, arguments[1], arguments + 5) &&
                 prepared_shot_init(&shoot, &reels, shot, &report);
    GlContext *context = valid ? gl_context_create(NULL, &report) : NULL;
    ImageSize size = shoot.timeline.output.size;
    Bench bench = {context ? film_renderer_create(&shoot, 0, &report) : NULL,
                   image_allocate(size.width, size.height)};
    valid = bench.film && measure(&bench, arguments, &report);
    if (!valid)
        fprintf(stderr, "%s\n", report.message);
    film_renderer_destroy(bench.film);
    gl_context_destroy(context);
    free(bench.image.pixels);
    rt_bytes_free(&bench.encoded);
    prepared_shot_free(&shoot);
    shot_destroy(shot);
    replay_cache_free(&reels);
    return !valid;
}
