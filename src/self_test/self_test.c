// Draws the self-test's scenes, and reports on them.
#include "self_test/self_test.h"

#include <inttypes.h>

#include "base/statistics.h"
#include "film/bands.h"
#include "film/film_renderer.h"
#include "model/image.h"
#include "os/clock.h"
#include "os/gl_context.h"
#include "os/interrupt.h"
#include "os/resources.h"
#include "render/gpu.h"
#include "self_test/known_frames.h"
#include "self_test/test_scenes.h"

enum { FIRST_TIMED_FRAME = 10, TIMED_FRAME_COUNT = 5 };

// A renderer that draws one shot after another, of one replay.
typedef struct {
    ReplayCache replays;
    Shot *shot;
    PreparedShot prepared;
    FilmRenderer *film; // NULL until it is needed
    Image picture;      // the frame that was drawn last
} TestRenderer;

static void test_renderer_init(TestRenderer *renderer, const char *replay_path, Report *report) {
    *renderer = (TestRenderer){.replays = {.report = report}};
    PUSH(renderer->replays.default_paths, rt_copy_text(replay_path));
}

static void test_renderer_free(TestRenderer *renderer) {
    film_renderer_destroy(renderer->film);
    prepared_shot_free(&renderer->prepared);
    shot_destroy(renderer->shot);
    replay_cache_free(&renderer->replays);
    image_free(&renderer->picture);
}

// Fails if `shot` is NULL.
static bool adopt_shot(TestRenderer *renderer, Shot *shot, Report *report) {
    PreparedShot prepared;
    if (!shot || !prepared_shot_init(&prepared, &renderer->replays, shot, report)) {
        shot_destroy(shot);
        return false;
    }
    PreparedShot previous = renderer->prepared;
    renderer->prepared = prepared;
    if (renderer->film)
        film_renderer_set_shot(renderer->film, &renderer->prepared);
    prepared_shot_free(&previous);
    shot_destroy(renderer->shot);
    renderer->shot = shot;
    image_free(&renderer->picture);
    const ImageSize size = prepared.timeline.output.size;
    renderer->picture = image_allocate(size.width, size.height);
    return true;
}

// After a failure the next frame gets a new renderer, since one with a rejected shader stays
// failed.
static bool draw_frame(TestRenderer *renderer, int64_t frame, Report *report) {
    if (!renderer->film)
        renderer->film = film_renderer_create(&renderer->prepared, frame, report);
    FrameRequest request = {.should_stop = os_interrupt_is_pending};
    if (renderer->film && film_renderer_draw_frame(renderer->film, frame, &request, report) &&
        film_renderer_read_frame(renderer->film, renderer->picture.pixels, report))
        return true;
    film_renderer_destroy(renderer->film);
    renderer->film = NULL;
    return false;
}

static bool check_not_interrupted(Report *report) {
    return !os_interrupt_is_pending(NULL) || rt_fail(report, "interrupted");
}

void self_test_print_driver(FILE *stream) {
    const GlDevice *device = gl_context_current_device();
    const uint64_t machine_bytes = os_resources().total_memory_bytes;
    char *description = gpu_describe_driver();
    fprintf(stream, "Retake      " RETAKE_VERSION "\nDevice      %d, %s: %s\n%s", device->number,
            gl_device_kind_name(device->kind), device->name, description);
    free(description);
    fprintf(stream, "Memory      %" PRIu64 " MB", machine_bytes >> 20);
    if (device->video_memory_bytes)
        fprintf(stream, ", and %" PRIu64 " MB on the device", device->video_memory_bytes >> 20);
    fprintf(stream, "; bands above %g megapixels\n\n",
            bands_max_pixels(&(OutputSettings){0}, device, machine_bytes) / 1e6);
    fflush(stream);
}

// ---- The known frames

// Returns the extension that the frame needs and the driver lacks, or NULL.
static const char *find_missing_extension(const KnownFrame *known) {
    if (known->need == NEEDS_PRECISE_DEPTH && !gpu_has_precise_depth())
        return "clip_control";
    if (known->need == NEEDS_ANISOTROPY && !gpu_has_anisotropic_filtering())
        return "texture_filter_anisotropic";
    return NULL;
}

static bool check_pixel(const Image *picture, const KnownPixel *known, Report *report) {
    const uint8_t *expected = known->rgb;
    const uint8_t *found = image_pixel(picture, known->x, known->y);
    for (int channel = 0; channel < 3; channel++) {
        if (abs(found[channel] - expected[channel]) > known->margin)
            return rt_fail(report,
                           "at pixel %d,%d, expected %d %d %d within %d, and found %d %d %d",
                           known->x, known->y, expected[0], expected[1], expected[2], known->margin,
                           found[0], found[1], found[2]);
    }
    return true;
}

static bool check_frame(TestRenderer *renderer, const KnownFrame *known, Report *report) {
    bool is_right = draw_frame(renderer, KNOWN_FRAME_NUMBER, report);
    for (int i = 0; is_right && i < MAX_KNOWN_PIXELS && known->pixels[i].x; i++)
        is_right = check_pixel(&renderer->picture, &known->pixels[i], report);
    return is_right;
}

// The renderer has the frame's shot.
static bool run_check(TestRenderer *renderer, const KnownFrame *known, FILE *stream,
                      int *failure_count, Report *report) {
    const char *missing_extension = find_missing_extension(known);
    if (missing_extension) {
        fprintf(stream, "skipped  %s: the driver lacks %s\n", known->name, missing_extension);
        return true;
    }
    const bool is_right = check_frame(renderer, known, report);
    if (!check_not_interrupted(report))
        return false;
    if (is_right) {
        fprintf(stream, "ok       %s\n", known->name);
    } else {
        fprintf(stream, "FAILED   %s: %s\n", known->name, report->message);
        (*failure_count)++;
    }
    // A driver may crash on the next frame.
    fflush(stream);
    return true;
}

bool self_test_check_frames(FILE *stream, int *failure_count, Report *report) {
    *failure_count = 0;
    TestScenes scenes;
    if (!test_scenes_init(&scenes, report))
        return false;
    TestRenderer renderer;
    test_renderer_init(&renderer, scenes.known_frames_replay, report);
    bool ok = true;
    for (int i = 0; ok && i < known_frame_count; i++) {
        ok = adopt_shot(&renderer, test_scenes_create_known_shot(&scenes, i, report), report) &&
             run_check(&renderer, &known_frames[i], stream, failure_count, report);
    }
    test_renderer_free(&renderer);
    test_scenes_free(&scenes);
    return ok;
}

// ---- Speed

static bool measure_speed_at(TestRenderer *renderer, const char *size, FILE *stream,
                             Report *report) {
    // The frame before loads the textures and compiles the shaders.
    if (!adopt_shot(renderer, test_scenes_create_speed_shot(size, report), report) ||
        !draw_frame(renderer, FIRST_TIMED_FRAME - 1, report))
        return false;
    double seconds[TIMED_FRAME_COUNT];
    for (int i = 0; i < TIMED_FRAME_COUNT; i++) {
        const double start_seconds = os_steady_seconds();
        if (!draw_frame(renderer, FIRST_TIMED_FRAME + i, report) || !check_not_interrupted(report))
            return false;
        seconds[i] = os_steady_seconds() - start_seconds;
    }
    fprintf(stream, "Speed       %.1f ms a frame at %s, as the median of %d\n",
            1000 * median(seconds, TIMED_FRAME_COUNT), size, TIMED_FRAME_COUNT);
    fflush(stream);
    return true;
}

bool self_test_measure_speed(FILE *stream, Report *report) {
    TestScenes scenes;
    if (!test_scenes_init(&scenes, report))
        return false;
    TestRenderer renderer;
    test_renderer_init(&renderer, scenes.speed_replay, report);
    fputc('\n', stream);
    bool ok = measure_speed_at(&renderer, "640x360", stream, report);
    // So small a picture leaves a GPU mostly idle, and a larger one would take long in software.
    if (ok && gl_context_current_device()->kind != DEVICE_SOFTWARE)
        ok = measure_speed_at(&renderer, "1920x1080", stream, report);
    test_renderer_free(&renderer);
    test_scenes_free(&scenes);
    return ok;
}
