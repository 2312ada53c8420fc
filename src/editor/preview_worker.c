#include "editor/preview_worker.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "editor/onion_skin.h"
#include "editor/worker.h"
#include "os/clock.h"
#include "os/gl_context.h"

// The editor has imported each replay already, so its open files are read in their place.
static json_t *reels_json(const ReplayCache *reels) {
    json_t *all = json_array();
    EACH (reel, reels->replays) {
        json_t *paths = json_array();
        EACH (path, (*reel)->paths)
            json_array_append_new(paths, json_string(*path));
        json_array_append_new(all, json_pack("{sosOso}", "paths", paths, "mapping",
                                             (*reel)->mapping, "take",
                                             json_sprintf("/proc/%ld/fd/%d", (long)getpid(),
                                                          fileno(rt_take_stream((*reel)->take)))));
    }
    return all;
}

json_t *request_json(const PreviewRequest *request, const ShotSnapshot *cut,
                     unsigned known_revision) {
    const PreviewKey *sighting = &request->sighting;
    json_t *json =
        json_pack("{sIsfsisisbsb}", "frame", (json_int_t)sighting->frame, "phase", sighting->phase,
                  "width", request->size.width, "height", request->size.height, "draft",
                  request->is_draft, "onion", sighting->has_onion_skin);
    if (sighting->is_free) {
        double view[8] = {[7] = sighting->view.fov_degrees};
        vec_store(sighting->view.position, view);
        quat_store(sighting->view.rotation, view + 3);
        json_object_set_new(json, "view", rt_json_number_array(view, COUNT_OF(view)));
    }
    if (known_revision != cut->revision) {
        json_object_set(json, "shot", cut->json);
        json_object_set_new(json, "reels", reels_json(cut->reels));
    }
    return json;
}

typedef struct {
    const char *device;
    ReplayCache reels;
    ShotSnapshot *cut;
    PreparedShot shown; // the cut's, at the size and phase asked for
    GlContext *context;
    FilmRenderer *film;
} Projector;

static double number_in(const json_t *request, const char *key) {
    return json_number_value(json_object_get(request, key));
}

static bool load_shot(Projector *projector, const json_t *request) {
    size_t i;
    json_t *reel;
    json_array_foreach (json_object_get(request, "reels"), i, reel) {
        const json_t *names = json_object_get(reel, "paths");
        StringList paths = {0};
        for (size_t n = 0; n < name_list_count(names); n++)
            PUSH(paths, rt_copy_text(name_list_at(names, n)));
        replay_cache_adopt_mapping(&projector->reels,
                                   json_incref(json_object_get(reel, "mapping")));
        replay_cache_open_imported(&projector->reels, &paths,
                                   json_string_value(json_object_get(reel, "take")));
        string_list_free(&paths);
    }
    prepared_shot_free(&projector->shown);
    cut_destroy(projector->cut);
    projector->cut = cut_create(&projector->reels, json_object_get(request, "shot"));
    return projector->cut;
}

static bool set_up(Projector *projector, const json_t *request, int64_t frame, Report *report) {
    bool is_new = json_object_get(request, "shot");
    if (is_new ? !load_shot(projector, request) : !projector->cut)
        return false;
    ImageSize size = {(int)number_in(request, "width"), (int)number_in(request, "height")};
    is_new |= !image_size_equal(size, projector->shown.timeline.output.size);
    prepared_shot_free(&projector->shown);
    prepared_shot_init_shared(&projector->shown, &projector->cut->shoot);
    timeline_resize(&projector->shown.timeline, size);
    projector->shown.timeline.frame_offset_seconds = number_in(request, "phase");
    if (!projector->context && !(projector->context = gl_context_create(projector->device, report)))
        return false;
    if (!projector->film)
        return (projector->film = film_renderer_create(&projector->shown, frame, report));
    if (is_new)
        film_renderer_set_shot(projector->film, &projector->shown);
    return true;
}

static bool has_input(void *unused) {
    (void)unused;
    return poll(&(struct pollfd){STDIN_FILENO, POLLIN}, 1, 0) > 0;
}

static bool draw(Projector *projector, const json_t *request, Report *report) {
    int64_t frame = (int64_t)number_in(request, "frame");
    double numbers[8] = {0};
    bool is_free =
        rt_json_get_numbers(json_object_get(request, "view"), numbers, COUNT_OF(numbers));
    FrameRequest exposure = {
        has_input, .is_draft = json_is_true(json_object_get(request, "draft")),
        .free_camera =
            is_free ? &(View){vec_load(numbers), quat_load(numbers + 3), numbers[7]} : NULL};
    if (!set_up(projector, request, frame, report))
        return false;
    ImageSize size = projector->shown.timeline.output.size;
    size_t bytes = 4 * (size_t)size.width * (size_t)size.height;
    uint8_t *pixels = rt_alloc(bytes, 1);
    bool drawn = json_is_true(json_object_get(request, "onion"))
                     ? onion_draw(projector->film, &projector->shown.timeline, frame, exposure,
                                  pixels, report)
                     : film_renderer_draw_frame(projector->film, frame, &exposure, report) &&
                           film_renderer_read_frame(projector->film, pixels, report);
    drawn = drawn && (pwrite(CHILD_FILE, pixels, bytes, 0) == (ssize_t)bytes ||
                      rt_fail(report, "cannot pass the picture on: %s", strerror(errno)));
    free(pixels);
    return drawn;
}

// Byte by byte would be slow, and a buffer would hide from `has_input` what has been read ahead. So
// it looks first, and takes only one line.
static bool read_line(Bytes *line) {
    char part[4096];
    line->count = 0;
    for (ssize_t count; (count = recv(STDIN_FILENO, part, sizeof part, MSG_PEEK)) > 0;) {
        const char *end = memchr(part, '\n', (size_t)count);
        count = read(STDIN_FILENO, part, (size_t)(end ? end + 1 - part : count));
        rt_bytes_put(line, part, count > 0 ? (size_t)count : 0);
        if (end)
            return true;
    }
    return false;
}

void projector_run(const char *device, Report *report) {
    Projector projector = {device, {.report = report}};
    Bytes line = {0};
    while (read_line(&line)) {
        json_t *request = rt_json_parse((const char *)line.items, line.count, &(Report){0});
        if (!request)
            continue;
        double start = os_steady_seconds();
        json_t *answer = draw(&projector, request, report)
                             ? json_pack("{sf}", "seconds", os_steady_seconds() - start)
                         : has_input(NULL)
                             ? json_object()
                             : json_pack("{so}", "error", json_string_nocheck(report->message));
        rt_json_write(stdout, answer);
        puts("");
        fflush(stdout);
        json_decref(answer);
        json_decref(request);
    }
    rt_bytes_free(&line);
    film_renderer_destroy(projector.film);
    gl_context_destroy(projector.context);
    prepared_shot_free(&projector.shown);
    cut_destroy(projector.cut);
    replay_cache_free(&projector.reels);
}
