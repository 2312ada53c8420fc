// Times how long a 2560x1440 picture takes from a render worker to the window's texture, through
// the editor's own code. This program also serves as its own worker.
//
// The time runs from sending the request until the texture's upload has finished, less what the
// worker took to draw the frame and read it back into its slot. So it covers both messages, both
// processes' waking, and the upload; and not drawing the window, or waiting for the display.
//
// Usage: handover REPLAY
#include <string.h>

#include "bench_support.h"
#include "editor/preview_client.h"
#include "os/gl_context.h"
#include "render/window_gl.h"

// The first pictures create the two slots and the texture.
enum { WARM_UP_COUNT = 3, TIMED_COUNT = 21 };
static const ImageSize PICTURE_SIZE = {2560, 1440};

typedef struct {
    const ShotSnapshot *snapshot;
    PreviewClient client;
    WindowTexture texture;
} HandoverBench;

static bool hand_over(HandoverBench *bench, int64_t frame, double *seconds, Report *report) {
    const PreviewRequest request = {.key = {.revision = bench->snapshot->revision, .frame = frame},
                                    .size = PICTURE_SIZE,
                                    .quality = PREVIEW_QUALITY_DRAFT};
    PreviewClient *client = &bench->client;
    const double start_time = os_steady_seconds();
    if (!preview_client_request(client, (RenderWorkerOptions){0}, bench->snapshot, request, report))
        return false;
    PreviewResult result = {0};
    while (!result.has_image) {
        os_processes_wait_for_output(&client->renderer.worker.process, 1, 1);
        if (!preview_client_poll(client, &result, report))
            return false;
    }
    const Image image = {.width = PICTURE_SIZE.width,
                         .height = PICTURE_SIZE.height,
                         .pixels = preview_client_keep_image(client)};
    window_gl_upload_image(&bench->texture, &image, /*needs_mipmaps=*/false);
    gl_context_wait_until_idle();
    *seconds = os_steady_seconds() - start_time - result.draw_seconds;
    return true;
}

static bool measure(const ShotSnapshot *snapshot, Report *report) {
    HandoverBench bench = {.snapshot = snapshot};
    double seconds[WARM_UP_COUNT + TIMED_COUNT];
    bool ok = true;
    for (int i = 0; ok && i < WARM_UP_COUNT + TIMED_COUNT; i++)
        ok = hand_over(&bench, i, &seconds[i], report);
    preview_client_free(&bench.client);
    if (ok)
        printf("%.2f ms\n", 1000 * median(seconds + WARM_UP_COUNT, TIMED_COUNT));
    return ok;
}

int main(int count, char **arguments) {
    if (count < 2)
        return 2;
    Report report = {0};
    if (strcmp(arguments[1], RENDER_WORKER_COMMAND) == 0)
        return !render_worker_run(&report);
    ReplayCache replays = {.report = &report};
    json_t *shot = json_pack("{ssss}", "replay", arguments[1], "presets", "plain");
    ShotSnapshot *snapshot = snapshot_create(&replays, shot);
    GlContext *context = snapshot ? gl_context_create(NULL, &report) : NULL;
    const bool ok = context && measure(snapshot, &report);
    if (!ok)
        fprintf(stderr, "%s\n", report.message);
    gl_context_destroy(context);
    snapshot_destroy(snapshot);
    json_decref(shot);
    replay_cache_free(&replays);
    return !ok;
}
