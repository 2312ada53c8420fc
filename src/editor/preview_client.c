// Turns the editor's requests for previews into a render worker's.
#include "editor/preview_client.h"

#include <assert.h>
#include <string.h>

#include "os/clock.h"

static const double RESTART_DELAY_SECONDS = 2;

static bool view_equals(View a, View b) {
    return vec_distance(a.position, b.position) == 0 && a.rotation.x == b.rotation.x &&
           a.rotation.y == b.rotation.y && a.rotation.z == b.rotation.z &&
           a.rotation.w == b.rotation.w && a.fov_degrees == b.fov_degrees;
}

bool preview_key_equals(const PreviewKey *a, const PreviewKey *b) {
    return a->revision == b->revision && a->frame == b->frame &&
           a->offset_seconds == b->offset_seconds && a->has_onion_skin == b->has_onion_skin &&
           a->uses_free_camera == b->uses_free_camera &&
           (!a->uses_free_camera || view_equals(a->free_camera_view, b->free_camera_view));
}

// Ends the worker, and forgets what it was sent.
static void stop_worker(PreviewClient *client) {
    render_client_stop(&client->renderer);
    render_setup_free(&client->setup);
    client->sent_revision = 0;
    client->sent_replay_count = 0;
    client->is_busy = false;
}

// Sends the shot and the replays that the worker lacks.
static bool send_shot(PreviewClient *client, const ShotSnapshot *snapshot, Report *report) {
    if (client->sent_revision == snapshot->revision)
        return true;
    const RenderSource source = {.replay_cache = snapshot->replay_cache,
                                 .default_paths = &snapshot->shot->replay_paths,
                                 .shot = snapshot->shot,
                                 .pixel_encoding = PIXELS_SRGB8};
    if (!render_setup_init(&client->setup, &source, client->sent_replay_count, report))
        return false;
    render_client_load(&client->renderer, &client->setup);
    client->sent_replay_count = snapshot->replay_cache->replays.count;
    client->sent_revision = snapshot->revision;
    return true;
}

static size_t free_slot(const PreviewClient *client) {
    return 1 - client->kept_slot;
}

static bool send_request(PreviewClient *client, Report *report) {
    const PreviewRequest *request = &client->request;
    const PreviewKey *key = &request->key;
    const RenderRequest render_request = {
        .frame = key->frame,
        .offset_seconds = key->offset_seconds,
        .size = request->size,
        .is_draft = request->quality != PREVIEW_QUALITY_FINAL,
        .has_onion_skin = key->has_onion_skin,
        .free_camera = key->uses_free_camera ? &key->free_camera_view : NULL,
        .slot = free_slot(client),
        .slot_bytes = MAX(picture_bytes(request->size, PIXELS_SRGB8),
                          picture_bytes(request->reserved_size, PIXELS_SRGB8)),
    };
    return render_client_request(&client->renderer, &render_request, report);
}

bool preview_client_request(PreviewClient *client, RenderWorkerOptions options,
                            const ShotSnapshot *snapshot, PreviewRequest request, Report *report) {
    assert(!client->is_busy);
    if (client->has_failed && (preview_key_equals(&client->request.key, &request.key) ||
                               os_steady_seconds() < client->restart_time))
        return true;
    client->request = request;
    const bool is_running = worker_is_running(&client->renderer.worker) ||
                            render_client_start(&client->renderer, options, report);
    const bool is_sent =
        is_running && send_shot(client, snapshot, report) && send_request(client, report);
    if (!is_sent)
        stop_worker(client);
    client->is_busy = is_sent;
    client->is_cancelled = false;
    client->has_failed = !is_sent;
    return is_sent;
}

void preview_client_cancel(PreviewClient *client) {
    if (client->is_busy && !client->is_cancelled) {
        worker_send_cancel(&client->renderer.worker);
        client->is_cancelled = true;
    }
}

bool preview_client_poll(PreviewClient *client, PreviewResult *result, Report *report) {
    *result = (PreviewResult){0};
    if (!client->is_busy)
        return true;
    RenderAnswer answer;
    const RenderPollResult poll_result = render_client_poll(&client->renderer, &answer, report);
    if (!client->renderer.is_loading)
        render_setup_free(&client->setup);
    client->is_busy = poll_result == RENDER_POLL_NOTHING;
    if (poll_result == RENDER_POLL_DRAWN)
        *result = (PreviewResult){.has_image = true, .draw_seconds = answer.draw_seconds};
    if (poll_result == RENDER_POLL_CRASHED) {
        stop_worker(client);
        client->restart_time = os_steady_seconds() + RESTART_DELAY_SECONDS;
    }
    client->has_failed = poll_result == RENDER_POLL_FAILED || poll_result == RENDER_POLL_CRASHED;
    return !client->has_failed || rt_fail_in(report, "cannot draw the picture");
}

uint8_t *preview_client_keep_image(PreviewClient *client) {
    assert(!client->is_busy);
    client->kept_slot = free_slot(client);
    return render_client_pixels(&client->renderer, client->kept_slot);
}

Image preview_client_copy_image(const PreviewClient *client) {
    const ImageSize size = client->request.size;
    Image image = image_allocate(size.width, size.height);
    memcpy(image.pixels, render_client_pixels(&client->renderer, free_slot(client)),
           picture_bytes(size, PIXELS_SRGB8));
    return image;
}

void preview_client_free(PreviewClient *client) {
    render_client_free(&client->renderer);
    render_setup_free(&client->setup);
    *client = (PreviewClient){0};
}
