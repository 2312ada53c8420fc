// Writes the requests that editor/preview_worker.h describes, and reads their answers.
#include "editor/preview_client.h"

#include <assert.h>
#include <errno.h>
#include <string.h>

#include "editor/preview_worker.h"
#include "os/clock.h"
#include "os/file.h"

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

static void destroy_take_copies(PreviewClient *client) {
    EACH (copy, client->take_copies)
        os_shared_file_destroy(*copy);
    client->take_copies.count = 0;
}

// Ends the worker, and forgets what it was sent.
static void stop_worker(PreviewClient *client) {
    worker_free(&client->worker);
    destroy_take_copies(client);
    os_shared_memory_destroy(client->image_memory);
    client->image_memory = NULL;
    client->sent_revision = 0;
    client->sent_replay_count = 0;
    client->is_busy = false;
}

static bool start_worker(PreviewClient *client, PreviewWorkerOptions options, Report *report) {
    // With no device, the arguments end after --quiet.
    const char *const arguments[] = {PREVIEW_WORKER_COMMAND, "--quiet",
                                     options.device ? "--device" : NULL, options.device, NULL};
    if (!worker_start(&client->worker, arguments, report))
        return false;
    if (options.has_low_priority)
        os_process_lower_priority(client->worker.process);
    return true;
}

static json_t *create_message(const PreviewRequest *request) {
    const PreviewKey *key = &request->key;
    json_t *message = json_object();
    json_object_set_new(message, "frame", json_integer(key->frame));
    json_object_set_new(message, "offset_seconds", json_real(key->offset_seconds));
    json_object_set_new(message, "width", json_integer(request->size.width));
    json_object_set_new(message, "height", json_integer(request->size.height));
    json_object_set_new(message, "is_draft",
                        json_boolean(request->quality != PREVIEW_QUALITY_FINAL));
    json_object_set_new(message, "has_onion_skin", json_boolean(key->has_onion_skin));
    if (key->uses_free_camera) {
        double numbers[PREVIEW_VIEW_NUMBER_COUNT];
        vec_store(key->free_camera_view.position, numbers);
        quat_store(key->free_camera_view.rotation, numbers + 3);
        numbers[7] = key->free_camera_view.fov_degrees;
        json_object_set_new(message, "view", rt_json_number_array(numbers, COUNT_OF(numbers)));
    }
    return message;
}

// Adds new shared memory to the message, if the worker's is too small for the image.
static bool add_image_memory(PreviewClient *client, json_t *message, Report *report) {
    const ImageSize size = client->request.size;
    const size_t byte_count = 4 * (size_t)size.width * (size_t)size.height;
    if (client->image_memory && os_shared_memory_size(client->image_memory) >= byte_count)
        return true;
    os_shared_memory_destroy(client->image_memory);
    client->image_memory = os_shared_memory_create(byte_count);
    if (!client->image_memory)
        return rt_fail(report, "cannot make a temporary file: %s", strerror(errno));
    json_object_set_new(message, "memory",
                        json_string(os_shared_memory_name(client->image_memory)));
    json_object_set_new(message, "memory_size", json_integer((json_int_t)byte_count));
    return true;
}

// Returns a new reference to the replay's entry in a request. The worker opens a take file by its
// own path. An imported take has no path, and nor has a file that was replaced since it was opened,
// so those are copied.
static json_t *share_replay(PreviewClient *client, const Replay *replay, Report *report) {
    FILE *take_stream = rt_take_stream(replay->take);
    const char *take_path = replay->paths.items[0];
    const bool needs_copy = !os_stream_is_at_path(take_stream, take_path);
    if (needs_copy) {
        OsSharedFile *copy = os_shared_file_create_copy(take_stream);
        if (!copy) {
            rt_fail(report, "cannot make a temporary file: %s", strerror(errno));
            return NULL;
        }
        PUSH(client->take_copies, copy);
        take_path = os_shared_file_path(copy);
    }
    json_t *paths = json_array();
    EACH (path, replay->paths)
        json_array_append_new(paths, json_string(*path));
    json_t *entry =
        json_pack("{sosOsb}", "paths", paths, "mapping", replay->mapping, "is_copy", needs_copy);
    json_object_set_new(entry, "take_path", json_string(take_path));
    return entry;
}

// Adds the shot and the replays that the worker lacks to the message.
static bool add_shot(PreviewClient *client, const ShotSnapshot *snapshot, json_t *message,
                     Report *report) {
    if (client->sent_revision == snapshot->revision)
        return true;
    const ReplayCache *cache = snapshot->replay_cache;
    json_t *replays = json_array();
    json_object_set_new(message, "replays", replays);
    for (size_t i = client->sent_replay_count; i < cache->replays.count; i++) {
        json_t *entry = share_replay(client, cache->replays.items[i], report);
        if (!entry)
            return false;
        json_array_append_new(replays, entry);
    }
    json_object_set(message, "shot", snapshot->json);
    client->sent_replay_count = cache->replays.count;
    client->sent_revision = snapshot->revision;
    return true;
}

bool preview_client_request(PreviewClient *client, PreviewWorkerOptions options,
                            const ShotSnapshot *snapshot, PreviewRequest request, Report *report) {
    assert(!client->is_busy);
    if (client->has_failed && (preview_key_equals(&client->request.key, &request.key) ||
                               os_steady_seconds() < client->restart_time))
        return true;
    client->request = request;
    json_t *message = create_message(&request);
    const bool is_ready =
        (worker_is_running(&client->worker) || start_worker(client, options, report)) &&
        add_image_memory(client, message, report) && add_shot(client, snapshot, message, report);
    if (is_ready)
        worker_send(&client->worker, message);
    else
        stop_worker(client);
    json_decref(message);
    client->is_busy = is_ready;
    client->is_cancelled = false;
    client->has_failed = !is_ready;
    return is_ready;
}

void preview_client_cancel(PreviewClient *client) {
    if (client->is_busy && !client->is_cancelled) {
        worker_send_cancel(&client->worker);
        client->is_cancelled = true;
    }
}

static void handle_crash(PreviewClient *client, Report *report) {
    const char *last_error = client->worker.last_error;
    rt_fail(report, "cannot draw the picture: %s",
            *last_error ? last_error : "the process that draws has crashed");
    stop_worker(client);
    client->has_failed = true;
    client->restart_time = os_steady_seconds() + RESTART_DELAY_SECONDS;
}

bool preview_client_poll(PreviewClient *client, PreviewResult *result, Report *report) {
    *result = (PreviewResult){0};
    if (!client->is_busy)
        return true;
    bool has_ended;
    json_t *answer = worker_receive(&client->worker, &has_ended, report);
    if (has_ended) {
        handle_crash(client, report);
        return false;
    }
    if (!answer)
        return true;
    client->is_busy = false;
    destroy_take_copies(client);
    const json_t *seconds = json_object_get(answer, "seconds");
    if (seconds)
        *result = (PreviewResult){.pixels = os_shared_memory_bytes(client->image_memory),
                                  .draw_seconds = json_number_value(seconds)};
    const char *error = json_string_value(json_object_get(answer, "error"));
    if (error) {
        rt_fail(report, "cannot draw the picture: %s", error);
        client->has_failed = true;
    }
    json_decref(answer);
    return !client->has_failed;
}

void preview_client_free(PreviewClient *client) {
    stop_worker(client);
    free(client->take_copies.items);
    *client = (PreviewClient){0};
}
