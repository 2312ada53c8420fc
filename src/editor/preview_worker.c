// The worker's side of previews: reads requests, and draws frames into shared memory.
#include "editor/preview_worker.h"

#include <errno.h>
#include <string.h>

#include "editor/onion_skin.h"
#include "editor/snapshot.h"
#include "editor/worker.h"
#include "os/clock.h"
#include "os/gl_context.h"
#include "os/shared_file.h"
#include "os/shared_memory.h"

typedef struct {
    const char *device;
    WorkerInbox inbox;
    OsSharedMemory *image_memory;
    ReplayCache replay_cache;
    ShotSnapshot *snapshot; // NULL if the last shot could not be prepared
    GlContext *gl_context;
    FilmRenderer *renderer;
    PreparedShot resized_shot;  // which the renderer draws; it shares the snapshot's cameras
    unsigned renderer_revision; // of the snapshot that the renderer was last given
} PreviewWorker;

static double get_number(const json_t *request, const char *key) {
    return json_number_value(json_object_get(request, key));
}

static bool open_image_memory(PreviewWorker *worker, const json_t *request, Report *report) {
    const char *name = json_string_value(json_object_get(request, "memory"));
    if (!name)
        return true;
    os_shared_memory_destroy(worker->image_memory);
    worker->image_memory = os_shared_memory_open(name, (size_t)get_number(request, "memory_size"));
    return worker->image_memory ||
           rt_fail(report, "cannot open shared memory: %s", strerror(errno));
}

// The editor has imported the replay already, so its take is opened in place of its files. If that
// fails, preparing the shot imports them again, or reports why it cannot.
static void open_replay(ReplayCache *replay_cache, const json_t *replay) {
    const json_t *paths_json = json_object_get(replay, "paths");
    StringList paths = {0};
    for (size_t i = 0; i < name_list_count(paths_json); i++)
        PUSH(paths, rt_copy_text(name_list_at(paths_json, i)));
    const char *take_path = json_string_value(json_object_get(replay, "take_path"));
    replay_cache_adopt_mapping(replay_cache, json_incref(json_object_get(replay, "mapping")));
    replay_cache_open_imported(replay_cache, &paths, take_path);
    if (json_is_true(json_object_get(replay, "is_copy")))
        os_shared_file_acknowledge(take_path);
    string_list_free(&paths);
}

// Takes in the replays and the shot that a request brings. Returns whether there is a valid shot.
static bool update_shot(PreviewWorker *worker, const json_t *request) {
    size_t i;
    json_t *replay;
    json_array_foreach (json_object_get(request, "replays"), i, replay)
        open_replay(&worker->replay_cache, replay);
    json_t *shot_json = json_object_get(request, "shot");
    if (shot_json) {
        prepared_shot_free(&worker->resized_shot);
        snapshot_destroy(worker->snapshot);
        worker->snapshot = snapshot_create(&worker->replay_cache, shot_json);
    }
    return worker->snapshot != NULL;
}

static bool prepare_renderer(PreviewWorker *worker, ImageSize size, int64_t frame,
                             double offset_seconds, Report *report) {
    const ShotSnapshot *snapshot = worker->snapshot;
    const bool has_changed = worker->renderer_revision != snapshot->revision ||
                             !image_size_equal(worker->resized_shot.timeline.output.size, size);
    prepared_shot_free(&worker->resized_shot);
    prepared_shot_init_shared(&worker->resized_shot, &snapshot->prepared_shot);
    timeline_resize(&worker->resized_shot.timeline, size);
    worker->resized_shot.timeline.frame_offset_seconds = offset_seconds;
    if (!worker->gl_context)
        worker->gl_context = gl_context_create(worker->device, report);
    if (!worker->gl_context)
        return false;
    if (!worker->renderer)
        worker->renderer = film_renderer_create(&worker->resized_shot, frame, report);
    else if (has_changed)
        film_renderer_set_shot(worker->renderer, &worker->resized_shot);
    worker->renderer_revision = snapshot->revision;
    return worker->renderer != NULL;
}

static bool read_view(const json_t *request, View *view) {
    double numbers[PREVIEW_VIEW_NUMBER_COUNT];
    if (!rt_json_get_numbers(json_object_get(request, "view"), numbers, COUNT_OF(numbers)))
        return false;
    *view = (View){.position = vec_load(numbers),
                   .rotation = quat_load(numbers + 3),
                   .fov_degrees = numbers[7]};
    return true;
}

// While a frame is being drawn, the editor sends nothing but a cancel message.
static bool is_cancelled(void *inbox) {
    return worker_inbox_has_input(inbox);
}

static bool draw_image(PreviewWorker *worker, const json_t *request, Report *report) {
    const int64_t frame = (int64_t)get_number(request, "frame");
    const ImageSize size = {(int)get_number(request, "width"), (int)get_number(request, "height")};
    if (!worker->image_memory || size.width < 1 || size.height < 1 ||
        os_shared_memory_size(worker->image_memory) < 4 * (size_t)size.width * (size_t)size.height)
        return rt_fail(report, "there is no shared memory for the image");
    if (!prepare_renderer(worker, size, frame, get_number(request, "offset_seconds"), report))
        return false;
    View free_camera;
    FrameRequest frame_request = {.should_stop = is_cancelled,
                                  .user = &worker->inbox,
                                  .is_draft = json_is_true(json_object_get(request, "is_draft")),
                                  .free_camera =
                                      read_view(request, &free_camera) ? &free_camera : NULL};
    uint8_t *pixels = os_shared_memory_bytes(worker->image_memory);
    if (json_is_true(json_object_get(request, "has_onion_skin")))
        return onion_skin_draw(worker->renderer, &worker->resized_shot.timeline, frame,
                               frame_request, pixels, report);
    return film_renderer_draw_frame(worker->renderer, frame, &frame_request, report) &&
           film_renderer_read_frame(worker->renderer, pixels, report);
}

static bool handle_request(PreviewWorker *worker, const json_t *request, Report *report) {
    if (!json_is_object(request))
        return rt_fail(report, "the request is not valid JSON");
    // The editor sends each resource once, so all are taken in even if one fails.
    const bool has_memory = open_image_memory(worker, request, report);
    const bool has_shot = update_shot(worker, request);
    return has_memory && has_shot && draw_image(worker, request, report);
}

static void answer_request(PreviewWorker *worker, const json_t *request, Report *report) {
    const double start_time = os_steady_seconds();
    json_t *answer = json_object();
    if (handle_request(worker, request, report))
        json_object_set_new(answer, "seconds", json_real(os_steady_seconds() - start_time));
    else if (!is_cancelled(&worker->inbox))
        json_object_set_new(answer, "error", json_string_nocheck(report->message));
    worker_reply(answer);
    json_decref(answer);
}

void preview_worker_run(const char *device, Report *report) {
    PreviewWorker worker = {.device = device, .replay_cache = {.report = report}};
    json_t *message = worker_inbox_wait(&worker.inbox);
    while (message) {
        // A cancel message that is read here is for a request that has been answered.
        if (!worker_message_is_cancel(message))
            answer_request(&worker, message, report);
        json_decref(message);
        message = worker_inbox_wait(&worker.inbox);
    }
    film_renderer_destroy(worker.renderer);
    gl_context_destroy(worker.gl_context);
    prepared_shot_free(&worker.resized_shot);
    snapshot_destroy(worker.snapshot);
    replay_cache_free(&worker.replay_cache);
    os_shared_memory_destroy(worker.image_memory);
    worker_inbox_free(&worker.inbox);
}
