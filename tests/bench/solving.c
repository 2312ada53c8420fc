// Times what an edit costs: laying a shot out again, and asking for the camera in all its frames.
// Usage: solving REPLAY [KEY=VALUE]...
#include "camera/prepared_shot.h"
#include "setting.h"

enum { EDITS = 21 };

// Nothing of one solving is kept for the next but the open replay, with its tree of triangles.
static bool measure(ReplayCache *reels, Shot *shot, Report *report) {
    double times[EDITS + 1], length = 0;
    for (int edit = 0; edit <= EDITS; edit++) {
        char fov[16];
        snprintf(fov, sizeof fov, "%d", 45 + edit);
        double start = os_steady_seconds();
        PreparedShot shoot = {0};
        bool valid = shot_set(shot, "camera.fov", fov, report) &&
                     prepared_shot_init(&shoot, reels, shot, report);
        for (int64_t frame = 0; valid && frame < shoot.timeline.frame_count; frame++)
            prepared_shot_evaluate(&shoot, frame, 0);
        length = valid ? timeline_film_time(&shoot.timeline, shoot.timeline.frame_count) : 0;
        prepared_shot_free(&shoot);
        if (!valid)
            return false;
        times[edit] = 1e3 * (os_steady_seconds() - start);
    }
    qsort(times + 1, EDITS, sizeof(double), ascending);
    printf("%.0f s of film: median %.1f ms, slowest %.1f ms, first %.1f ms\n", length,
           times[1 + EDITS / 2], times[EDITS], times[0]);
    return true;
}

int main(int count, char **arguments) {
    if (count < 2)
        return 2;
    Report report = {0};
    ReplayCache reels = {.report = &report};
    Shot *shot = shot_create();
    bool valid =
        set_up(&reels, shot, arguments[1], arguments + 2) && measure(&reels, shot, &report);
    if (!valid)
        fprintf(stderr, "%s\n", report.message);
    shot_destroy(shot);
    replay_cache_free(&reels);
    return !valid;
}
