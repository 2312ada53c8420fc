// The worker's side of drawing: loads the film that it is sent, and draws into shared memory.
#include "worker/render_worker.h"

#include <errno.h>
#include <string.h>

#include "film/onion_skin.h"
#include "film/side_by_side.h"
#include "io/setting_values.h"
#include "os/clock.h"
#include "os/environment.h"
#include "os/gl_context.h"
#include "os/interrupt.h"
#include "os/shared_memory.h"
#include "worker/worker.h"

// All zeroes is no film.
typedef struct {
    json_t *setup; // the message that it was loaded from
    size_t shot_count;
    Shot *shots[2];
    PreparedShot prepared_shots[2]; // the first has the size and the offset of the latest request
    const char *labels[2];          // borrowed from `setup`
} WorkerFilm;

typedef struct {
    WorkerInbox inbox;
    char *device; // or NULL
    bool is_background;
    OsSharedMemory *slots[RENDER_MAX_SLOTS];
    ReplayCache replay_cache;
    WorkerFilm film;
    GlContext *gl_context;
    // At most one of these two is set.
    FilmRenderer *renderer;
    SideBySide *side_by_side;
    bool is_renderer_outdated; // the film or its size has changed since the renderer was given it
} RenderWorker;

static double get_number(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static bool get_flag(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

static void apply_options(RenderWorker *worker, const json_t *options) {
    const char *device = json_string_value(json_object_get(options, "device"));
    free(worker->device);
    worker->device = device ? rt_copy_text(device) : NULL;
    worker->is_background = get_flag(options, "is_background");
    const int thread_count = (int)get_number(options, "software_thread_count");
    if (thread_count > 0) {
        // llvmpipe counts the threads that it starts beside the calling one.
        char *text = rt_format("%d", thread_count == 1 ? 0 : thread_count);
        os_environment_set_default("LP_NUM_THREADS", text);
        free(text);
    }
}

// ---- Loading

static void free_film(WorkerFilm *film) {
    for (size_t i = 0; i < COUNT_OF(film->shots); i++) {
        prepared_shot_free(&film->prepared_shots[i]);
        shot_destroy(film->shots[i]);
    }
    json_decref(film->setup);
    *film = (WorkerFilm){0};
}

static bool open_replay(ReplayCache *replay_cache, const json_t *replay) {
    StringList paths = rt_json_to_string_list(json_object_get(replay, "paths"));
    const ImportedTake take = {.path = json_string_value(json_object_get(replay, "take_path")),
                               .size = (uint64_t)get_number(replay, "take_size")};
    replay_cache_adopt_mapping(replay_cache, json_incref(json_object_get(replay, "mapping")));
    const bool is_open = replay_cache_open_imported(replay_cache, &paths, &take) != NULL;
    string_list_free(&paths);
    return is_open;
}

static bool open_replays(ReplayCache *replay_cache, const json_t *setup) {
    string_list_free(&replay_cache->default_paths);
    replay_cache->default_paths = rt_json_to_string_list(json_object_get(setup, "default_paths"));
    size_t i;
    json_t *replay;
    json_array_foreach (json_object_get(setup, "replays"), i, replay) {
        if (!open_replay(replay_cache, replay))
            return false;
    }
    return true;
}

static bool prepare_film(WorkerFilm *film, ReplayCache *replay_cache, json_t *setup,
                         Report *report) {
    const json_t *shots = json_object_get(setup, "shots");
    film->setup = json_incref(setup);
    film->shot_count = MIN(json_array_size(shots), COUNT_OF(film->shots));
    for (size_t i = 0; i < film->shot_count; i++) {
        film->shots[i] = shot_from_json(json_array_get(shots, i));
        film->labels[i] = json_string_value(json_array_get(json_object_get(setup, "labels"), i));
        if (!prepared_shot_init(&film->prepared_shots[i], replay_cache, film->shots[i], report))
            return false;
    }
    output_set_pixels(&film->prepared_shots[0].timeline.output,
                      (PixelEncoding)get_number(setup, "pixel_encoding"),
                      get_flag(setup, "is_depth"));
    return true;
}

static bool load_film(RenderWorker *worker, json_t *setup, Report *report) {
    side_by_side_destroy(worker->side_by_side);
    worker->side_by_side = NULL;
    worker->is_renderer_outdated = true;
    free_film(&worker->film);
    // The parent has loaded the same film, and has given its notes and warnings.
    const Report heard_report = *report;
    report->listener = NULL;
    const bool is_loaded = open_replays(&worker->replay_cache, setup) &&
                           prepare_film(&worker->film, &worker->replay_cache, setup, report);
    report->listener = heard_report.listener;
    if (!is_loaded)
        return false;
    json_t *answer = json_pack("{sb}", "is_loaded", true);
    worker_reply(answer);
    json_decref(answer);
    return true;
}

// ---- Drawing

static ImageSize requested_size(const json_t *request) {
    return (ImageSize){(int)get_number(request, "width"), (int)get_number(request, "height")};
}

// Returns where the request's pixels go, or NULL on failure.
static uint8_t *open_slot(RenderWorker *worker, const json_t *request, Report *report) {
    const double index = get_number(request, "slot");
    const ImageSize size = requested_size(request);
    if (!worker->film.shot_count || index < 0 || index >= RENDER_MAX_SLOTS || size.width < 1 ||
        size.height < 1) {
        rt_fail(report, "the request for a frame is not valid");
        return NULL;
    }
    OsSharedMemory **slot = &worker->slots[(size_t)index];
    const char *name = json_string_value(json_object_get(request, "memory"));
    if (name) {
        os_shared_memory_destroy(*slot);
        *slot = os_shared_memory_open(name, (size_t)get_number(request, "memory_size"));
        if (!*slot) {
            rt_fail(report, "cannot open shared memory: %s", strerror(errno));
            return NULL;
        }
    }
    const PixelEncoding encoding = worker->film.prepared_shots[0].timeline.output.pixel_encoding;
    if (!*slot || os_shared_memory_size(*slot) < picture_bytes(size, encoding)) {
        rt_fail(report, "there is no shared memory for the frame");
        return NULL;
    }
    return os_shared_memory_bytes(*slot);
}

static bool prepare_renderer(RenderWorker *worker, int64_t frame, Report *report) {
    const WorkerFilm *film = &worker->film;
    const bool was_outdated = worker->is_renderer_outdated;
    worker->is_renderer_outdated = false;
    if (!worker->gl_context)
        worker->gl_context = gl_context_create(worker->device, report);
    if (!worker->gl_context)
        return false;
    if (film->shot_count == 1) {
        if (!worker->renderer)
            worker->renderer = film_renderer_create(&film->prepared_shots[0], frame, report);
        else if (was_outdated)
            film_renderer_set_shot(worker->renderer, &film->prepared_shots[0]);
        return worker->renderer != NULL;
    }
    if (worker->side_by_side && !was_outdated)
        return true;
    film_renderer_destroy(worker->renderer);
    worker->renderer = NULL;
    side_by_side_destroy(worker->side_by_side);
    const PreparedShot *const shots[] = {&film->prepared_shots[0], &film->prepared_shots[1]};
    worker->side_by_side = side_by_side_create(shots, film->labels, frame, report);
    return worker->side_by_side != NULL;
}

static bool read_view(const json_t *request, View *view) {
    double numbers[RENDER_VIEW_NUMBER_COUNT];
    if (!rt_json_get_numbers(json_object_get(request, "view"), numbers, COUNT_OF(numbers)))
        return false;
    *view = (View){.position = vec_load(numbers),
                   .rotation = quat_load(numbers + 3),
                   .fov_degrees = numbers[7]};
    return true;
}

// Is asked before each sub-frame. A GPU knows nothing of the process's priority, so a background
// worker keeps no more than one sub-frame queued there, ahead of other processes' work.
static bool should_stop_drawing(void *user) {
    RenderWorker *worker = user;
    if (worker->is_background && !gl_context_is_software(worker->gl_context))
        gl_context_wait_until_idle();
    return worker_inbox_is_cancelled(&worker->inbox);
}

static bool draw_frame(RenderWorker *worker, const json_t *request, uint8_t *pixels,
                       double *mean_sub_frames, Report *report) {
    const int64_t frame = (int64_t)get_number(request, "frame");
    Timeline *timeline = &worker->film.prepared_shots[0].timeline;
    if (!image_size_equal(timeline->output.size, requested_size(request))) {
        timeline_resize(timeline, requested_size(request));
        worker->is_renderer_outdated = true;
    }
    timeline->frame_offset_seconds = get_number(request, "offset_seconds");
    if (!prepare_renderer(worker, frame, report))
        return false;
    View free_camera;
    FrameRequest frame_request = {
        .should_stop = should_stop_drawing,
        .user = worker,
        .is_draft = get_flag(request, "is_draft"),
        .free_camera = read_view(request, &free_camera) ? &free_camera : NULL,
    };
    bool is_drawn;
    if (worker->side_by_side)
        is_drawn = side_by_side_draw_frame(worker->side_by_side, frame, &frame_request, report) &&
                   side_by_side_read_frame(worker->side_by_side, pixels, report);
    else if (get_flag(request, "has_onion_skin"))
        is_drawn =
            onion_skin_draw(worker->renderer, timeline, frame, frame_request, pixels, report);
    else
        is_drawn = film_renderer_draw_frame(worker->renderer, frame, &frame_request, report) &&
                   film_renderer_read_frame(worker->renderer, pixels, report);
    *mean_sub_frames = frame_request.mean_sub_frames;
    return is_drawn;
}

// A failure to draw is an answer. This fails only if the worker cannot go on.
static bool answer_request(RenderWorker *worker, const json_t *request, Report *report) {
    uint8_t *pixels = open_slot(worker, request, report);
    if (!pixels)
        return false;
    json_t *answer = json_pack("{sf}", "slot", get_number(request, "slot"));
    const double start_time = os_steady_seconds();
    double mean_sub_frames;
    if (draw_frame(worker, request, pixels, &mean_sub_frames, report)) {
        json_object_set_new(answer, "seconds", json_real(os_steady_seconds() - start_time));
        json_object_set_new(answer, "sub_frames", json_real(mean_sub_frames));
    } else if (!worker_inbox_is_cancelled(&worker->inbox)) {
        json_object_set_new(answer, "error", json_string_nocheck(report->message));
    }
    worker_reply(answer);
    json_decref(answer);
    return true;
}

static bool handle_message(RenderWorker *worker, const json_t *message, Report *report) {
    if (json_object_get(message, "draw"))
        return answer_request(worker, json_object_get(message, "draw"), report);
    if (json_object_get(message, "setup"))
        return load_film(worker, json_object_get(message, "setup"), report);
    if (json_object_get(message, "options")) {
        apply_options(worker, json_object_get(message, "options"));
        return true;
    }
    // A cancel message that is read here is for a request that has been answered.
    return worker_message_is_cancel(message) || rt_fail(report, "the message is not valid");
}

static void free_worker(RenderWorker *worker) {
    film_renderer_destroy(worker->renderer);
    side_by_side_destroy(worker->side_by_side);
    gl_context_destroy(worker->gl_context);
    free_film(&worker->film);
    replay_cache_free(&worker->replay_cache);
    for (size_t i = 0; i < RENDER_MAX_SLOTS; i++)
        os_shared_memory_destroy(worker->slots[i]);
    worker_inbox_free(&worker->inbox);
    free(worker->device);
}

bool render_worker_run(Report *report) {
    os_interrupt_leave_to_parent();
    RenderWorker worker = {.replay_cache = {.report = report}};
    bool ok = true;
    while (ok) {
        json_t *message = worker_inbox_wait(&worker.inbox);
        if (!message)
            break;
        ok = handle_message(&worker, message, report);
        json_decref(message);
    }
    free_worker(&worker);
    return ok;
}
