#include "views.h"

View view_at(const ShotFixture *set, int64_t frame) {
    return prepared_shot_evaluate(&set->prepared, frame, 0).view;
}

double world_time_at(const ShotFixture *set, int64_t frame) {
    return prepared_shot_moment(&set->prepared, frame, 0).time;
}

int64_t frame_count(const ShotFixture *set) {
    return set->prepared.timeline.frame_count;
}

Vec3 entity_position(const ShotFixture *set, int64_t frame, const char *entity) {
    return pose_at(set->take, entity, world_time_at(set, frame)).position;
}

FramePosition point_on_screen(const ShotFixture *set, int64_t frame, Vec3 point) {
    View view = view_at(set, frame);
    ImageSize size = set->prepared.timeline.output.size;
    Vec3 seen = quat_rotate(quat_inverse(view.rotation), vec_sub(point, view.position));
    double height = seen.z < 0 ? -2 * seen.z * tan(view.fov_degrees * PI / 360) : NAN;
    return (FramePosition){0.5 + seen.x / height * size.height / size.width, 0.5 - seen.y / height};
}

FramePosition entity_on_screen(const ShotFixture *set, int64_t frame, const char *entity) {
    return point_on_screen(set, frame, entity_position(set, frame, entity));
}

double frame_position_error(FramePosition place, double x, double y) {
    return isnan(place.x) ? INFINITY : fmax(fabs(place.x - x), fabs(place.y - y));
}

double roll_degrees(View view) {
    return atan2(quat_rotate(view.rotation, (Vec3){1, 0, 0}).y,
                 quat_rotate(view.rotation, (Vec3){0, 1, 0}).y) *
           180 / PI;
}

CameraStep largest_camera_step(const ShotFixture *set) {
    CameraStep longest = {0};
    View last = view_at(set, 0);
    for (int64_t frame = 1; frame < frame_count(set); frame++) {
        View view = view_at(set, frame);
        longest.metres = fmax(longest.metres, vec_distance(view.position, last.position));
        longest.degrees = fmax(longest.degrees, degrees_between(view.rotation, last.rotation));
        last = view;
    }
    return longest;
}

void start_log(const char *header, const char *lines) {
    write_text("a.jsonl", "{'retake_log':1%s}\n%s", header, lines);
}

void add_motion(const char *entity, double seconds, Vec3 (*place)(double time)) {
    FILE *log = fopen("a.jsonl", "a");
    CHECK(log);
    for (int tick = 0; tick <= 60 * seconds; tick++) {
        Vec3 at = place(tick / 60.0);
        fprintf(log, "{\"t\":%.17g,\"entity\":\"%s\",\"pos\":[%.17g,%.17g,%.17g]}\n", tick / 60.0,
                entity, at.x, at.y, at.z);
    }
    fclose(log);
}
