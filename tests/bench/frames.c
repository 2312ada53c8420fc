// Times drawing. For each frame named, it draws the one before untimed, so that textures are loaded
// and shaders compiled, and then times COUNT frames. Each is read back and encoded as a PNG. It
// prints seconds and sub-frames a frame, and writes the first frame that it times.
//
// Usage: frames REPLAY OUT.png FRAME[,FRAME]... COUNT [KEY=VALUE]...
#include "bench_support.h"
#include "film/film_renderer.h"
#include "io/output.h"
#include "model/image.h"
#include "os/gl_context.h"

typedef struct {
    FilmRenderer *film;
    Image image;
    Bytes png;
    double sub_frames;
} FrameBench;

static bool draw(FrameBench *bench, int64_t frame, Report *report) {
    FrameRequest request = {0};
    bool drawn = film_renderer_draw_frame(bench->film, frame, &request, report) &&
                 film_renderer_read_frame(bench->film, bench->image.pixels, report) &&
                 image_encode_png(&bench->image, &bench->png, report);
    bench->sub_frames = request.mean_sub_frames;
    return drawn;
}

static bool measure(FrameBench *bench, char **arguments, Report *report) {
    long count = strtol(arguments[4], NULL, 10);
    long timed_count = 0;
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
            if (timed_count == 0 &&
                !output_write_file(arguments[2], bench->png.items, bench->png.count, report))
                return false;
            timed_count++;
        }
    }
    printf("%.3f %.1f\n", seconds / (double)timed_count, sub_frames / (double)timed_count);
    return true;
}

int main(int count, char **arguments) {
    if (count < 5)
        return 2;
    Report report = {0};
    ReplayCache replays = {.report = &report};
    Shot *shot = shot_create();
    PreparedShot prepared = {0};
    bool ok = bench_open_replay(&replays, shot, arguments[1], arguments + 5) &&
              prepared_shot_init(&prepared, &replays, shot, &report);
    GlContext *context = ok ? gl_context_create(NULL, &report) : NULL;
    ImageSize size = prepared.timeline.output.size;
    FrameBench bench = {.film = context ? film_renderer_create(&prepared, 0, &report) : NULL,
                        .image = image_allocate(size.width, size.height)};
    ok = bench.film && measure(&bench, arguments, &report);
    if (!ok)
        fprintf(stderr, "%s\n", report.message);
    film_renderer_destroy(bench.film);
    gl_context_destroy(context);
    image_free(&bench.image);
    rt_bytes_free(&bench.png);
    prepared_shot_free(&prepared);
    shot_destroy(shot);
    replay_cache_free(&replays);
    return !ok;
}
