#include "editor/preview.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "os/clock.h"

// What a draft may take, which leaves the window time to show twenty a second.
static const double DRAFT_SECONDS = 0.034;
static const double FIRST_HEIGHT = 180, LEAST_HEIGHT = 72;
// A pause shorter than this, as between two presses of a key, starts no refining.
static const double REST_SECONDS = 0.12, RESTART_SECONDS = 2;

static bool same_sighting(const PreviewKey *a, const PreviewKey *b) {
    const Quat p = a->view.rotation, q = b->view.rotation;
    return a->revision == b->revision && a->frame == b->frame && a->phase == b->phase &&
           a->is_free == b->is_free && a->has_onion_skin == b->has_onion_skin &&
           (!a->is_free ||
            (vec_distance(a->view.position, b->view.position) == 0 && p.x == q.x && p.y == q.y &&
             p.z == q.z && p.w == q.w && a->view.fov_degrees == b->view.fov_degrees));
}

bool monitor_is_current(const Preview *monitor) {
    return monitor->fineness > FINENESS_NONE && same_sighting(&monitor->sighting, &monitor->wanted);
}

static bool ask(Preview *monitor, PreviewChannel *line, const ShotSnapshot *cut, ImageSize size,
                PreviewQuality fineness, Report *report) {
    if (line->has_failed && (same_sighting(&line->request.sighting, &monitor->wanted) ||
                             os_steady_seconds() < line->restart_time))
        return true;
    line->request = (PreviewRequest){monitor->wanted, size, fineness < FINENESS_FINAL};
    line->fineness = fineness;
    if (!line->child.process) {
        const char *arguments[] = {"projector", "--quiet", monitor->device ? "--device" : NULL,
                                   monitor->device, NULL};
        line->revision = 0;
        line->has_failed =
            !child_prepare(&line->child, report) || !child_start(&line->child, arguments, report);
        if (line->has_failed) {
            child_end(&line->child, 0);
            return false;
        }
        if (line == &monitor->fine)
            setpriority(PRIO_PROCESS, (id_t)line->child.process, 19);
    }
    json_t *json = request_json(&line->request, cut, line->revision);
    child_say(&line->child, json);
    json_decref(json);
    line->revision = cut->revision;
    line->is_busy = true;
    line->is_stopping = line->has_failed = false;
    return true;
}

// The middle of three, since a draft that had to compile a shader says nothing of the next. A
// change of size costs a little, so small ones are not made.
static void pace(Preview *monitor, double seconds) {
    double *recent = monitor->recent;
    memmove(recent + 1, recent, 2 * sizeof *recent);
    recent[0] = seconds;
    double usual = fmax(fmin(recent[0], recent[1]), fmin(fmax(recent[0], recent[1]), recent[2]));
    if (recent[2] == 0 || fabs(log(usual / DRAFT_SECONDS)) < 0.2)
        return;
    monitor->draft_height *= clamp(sqrt(DRAFT_SECONDS / usual), 0.6, 1.25);
    memset(monitor->recent, 0, sizeof monitor->recent);
}

static void show(Preview *monitor, const PreviewChannel *line) {
    const PreviewRequest *request = &line->request;
    bool is_wanted = same_sighting(&request->sighting, &monitor->wanted);
    // A draft that is out of date still shows the way there.
    if (monitor_is_current(monitor) ? !is_wanted || line->fineness < monitor->fineness
                                    : !is_wanted && line == &monitor->fine)
        return;
    free(monitor->image.pixels);
    monitor->image = image_allocate(request->size.width, request->size.height);
    size_t bytes = 4 * (size_t)request->size.width * (size_t)request->size.height;
    bool is_whole =
        pread(fileno(line->child.file), monitor->image.pixels, bytes, 0) == (ssize_t)bytes;
    monitor->sighting = request->sighting;
    monitor->fineness = is_whole ? line->fineness : FINENESS_NONE;
    monitor->serial++;
}

static bool hear(Preview *monitor, PreviewChannel *line, Report *report) {
    bool ended = false;
    json_t *answer = line->is_busy ? child_listen(&line->child, &ended, report) : NULL;
    const char *error = json_string_value(json_object_get(answer, "error"));
    const json_t *seconds = json_object_get(answer, "seconds");
    if (seconds)
        show(monitor, line);
    if (seconds && line == &monitor->quick)
        pace(monitor, json_number_value(seconds));
    if (ended)
        child_end(&line->child, 0);
    if (error || ended) {
        rt_set_error(report, "cannot draw the picture: %s",
                     error                    ? error
                     : *line->child.complaint ? line->child.complaint
                                              : "the process that draws has crashed");
        line->has_failed = true;
        line->restart_time = ended ? os_steady_seconds() + RESTART_SECONDS : 0;
    }
    line->is_busy &= !answer && !ended;
    json_decref(answer);
    return !error && !ended;
}

// The output's shape, as nearly as whole pixels allow, with this many on its shorter side.
static ImageSize size_with(ImageSize output, double side) {
    double scale = fmin(side / fmin(output.width, output.height), 1);
    return (ImageSize){(int)fmax(round(output.width * scale), 2),
                       (int)fmax(round(output.height * scale), 2)};
}

static bool refine(Preview *monitor, const ShotSnapshot *cut, ImageSize room, Report *report) {
    ImageSize output = cut->shoot.timeline.output.size,
              sharp = size_with(output, fmin(room.width, room.height));
    ImageSize final = monitor->wanted.is_free || monitor->wanted.has_onion_skin ? sharp : output;
    if (monitor->fineness == FINENESS_DRAFT && monitor->image.height < sharp.height)
        return ask(monitor, &monitor->fine, cut, sharp, FINENESS_SHARP, report);
    return (monitor->fineness == FINENESS_FINAL && monitor->image.height >= final.height) ||
           ask(monitor, &monitor->fine, cut, final, FINENESS_FINAL, report);
}

bool monitor_update(Preview *monitor, const ShotSnapshot *cut, PreviewKey wanted, ImageSize room,
                    bool is_still, Report *report) {
    if (!same_sighting(&wanted, &monitor->wanted) || !is_still)
        monitor->wanted_since = os_steady_seconds();
    monitor->wanted = wanted;
    bool well = hear(monitor, &monitor->quick, report);
    well &= hear(monitor, &monitor->fine, report);
    PreviewChannel *fine = &monitor->fine;
    if (fine->is_busy && !fine->is_stopping && !same_sighting(&fine->request.sighting, &wanted)) {
        child_say(&fine->child, NULL);
        fine->is_stopping = true;
    }
    if (!monitor_is_current(monitor) && !monitor->quick.is_busy) {
        double most = fmin(room.width, room.height);
        monitor->draft_height = fmin(
            fmax(monitor->draft_height > 0 ? monitor->draft_height : FIRST_HEIGHT, LEAST_HEIGHT),
            most);
        well &= ask(monitor, &monitor->quick, cut,
                    size_with(cut->shoot.timeline.output.size, monitor->draft_height),
                    FINENESS_DRAFT, report);
    } else if (monitor_is_current(monitor) && !fine->is_busy &&
               os_steady_seconds() >= monitor->wanted_since + REST_SECONDS) {
        well &= refine(monitor, cut, room, report);
    }
    return well;
}

double monitor_patience(const Preview *monitor) {
    if (monitor->quick.is_busy)
        return 0.002;
    bool is_done = monitor->fineness == FINENESS_FINAL || monitor->fine.has_failed ||
                   monitor->quick.has_failed;
    return monitor->fine.is_busy || !is_done ? 0.03 : INFINITY;
}

void monitor_close(Preview *monitor) {
    child_end(&monitor->quick.child, SIGKILL);
    child_end(&monitor->fine.child, SIGKILL);
    free(monitor->image.pixels);
    *monitor = (Preview){monitor->device, .serial = monitor->serial + 1};
}
