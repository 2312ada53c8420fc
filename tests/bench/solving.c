// Times what an edit costs: laying a shot out again, and asking for the camera in all its frames.
// Usage: solving REPLAY [KEY=VALUE]...
#include "bench_support.h"
#include "camera/prepared_shot.h"

enum { EDITS = 21 };

// Only the open replay, with its BVH, is kept from one edit to the next. The first edit builds that
// BVH, so its time is given apart.
static bool measure(ReplayCache *replays, Shot *shot, Report *report) {
    double milliseconds[EDITS + 1];
    double film_seconds = 0;
    for (int edit = 0; edit <= EDITS; edit++) {
        char fov[16];
        snprintf(fov, sizeof fov, "%d", 45 + edit);
        double start = os_steady_seconds();
        PreparedShot prepared = {0};
        bool ok = shot_set(shot, "camera.fov", fov, report) &&
                  prepared_shot_init(&prepared, replays, shot, report);
        for (int64_t frame = 0; ok && frame < prepared.timeline.frame_count; frame++)
            prepared_shot_evaluate(&prepared, frame, 0);
        film_seconds =
            ok ? timeline_film_time(&prepared.timeline, prepared.timeline.frame_count) : 0;
        prepared_shot_free(&prepared);
        if (!ok)
            return false;
        milliseconds[edit] = 1e3 * (os_steady_seconds() - start);
    }
    sort_doubles(milliseconds + 1, EDITS);
    printf("%.0f s of film: median %.1f ms, slowest %.1f ms, first %.1f ms\n", film_seconds,
           milliseconds[1 + EDITS / 2], milliseconds[EDITS], milliseconds[0]);
    return true;
}

int main(int count, char **arguments) {
    if (count < 2)
        return 2;
    Report report = {0};
    ReplayCache replays = {.report = &report};
    Shot *shot = shot_create();
    bool ok = bench_open_replay(&replays, shot, arguments[1], arguments + 2) &&
              measure(&replays, shot, &report);
    if (!ok)
        fprintf(stderr, "%s\n", report.message);
    shot_destroy(shot);
    replay_cache_free(&replays);
    return !ok;
}
