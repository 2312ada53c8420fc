// Samples cameras and entities through a ShotFixture, and writes test logs.
#include "views.h"

View view_at(const ShotFixture *fixture, int64_t frame) {
    return prepared_shot_evaluate(&fixture->prepared, frame, 0).view;
}

double world_time_at(const ShotFixture *fixture, int64_t frame) {
    return prepared_shot_world_time(&fixture->prepared, frame, 0).time;
}

int64_t frame_count(const ShotFixture *fixture) {
    return fixture->prepared.timeline.frame_count;
}

Vec3 entity_position(const ShotFixture *fixture, int64_t frame, const char *entity) {
    return pose_at(fixture->take, entity, world_time_at(fixture, frame)).position;
}

FramePosition point_on_screen(const ShotFixture *fixture, int64_t frame, Vec3 point) {
    View view = view_at(fixture, frame);
    ImageSize size = fixture->prepared.timeline.output.size;
    Vec3 eye_point = quat_rotate(quat_inverse(view.rotation), vec_sub(point, view.position));
    double frame_height =
        eye_point.z < 0 ? -2 * eye_point.z * tan(view.fov_degrees * PI / 360) : NAN;
    return (FramePosition){0.5 + eye_point.x / frame_height * size.height / size.width,
                           0.5 - eye_point.y / frame_height};
}

FramePosition entity_on_screen(const ShotFixture *fixture, int64_t frame, const char *entity) {
    return point_on_screen(fixture, frame, entity_position(fixture, frame, entity));
}

double frame_position_error(FramePosition position, double x, double y) {
    return isnan(position.x) ? INFINITY : fmax(fabs(position.x - x), fabs(position.y - y));
}

double roll_degrees(View view) {
    return atan2(quat_rotate(view.rotation, (Vec3){1, 0, 0}).y,
                 quat_rotate(view.rotation, (Vec3){0, 1, 0}).y) *
           180 / PI;
}

CameraStep largest_camera_step(const ShotFixture *fixture) {
    CameraStep largest = {0};
    View previous = view_at(fixture, 0);
    for (int64_t frame = 1; frame < frame_count(fixture); frame++) {
        View view = view_at(fixture, frame);
        largest.metres = fmax(largest.metres, vec_distance(view.position, previous.position));
        largest.degrees = fmax(largest.degrees, degrees_between(view.rotation, previous.rotation));
        previous = view;
    }
    return largest;
}

void start_log(const char *header, const char *lines) {
    write_text("a.jsonl", "{'retake_log':1%s}\n%s", header, lines);
}

void add_motion(const char *entity, double seconds, Vec3 (*position_at)(double time)) {
    FILE *log = fopen("a.jsonl", "a");
    CHECK(log);
    for (int tick = 0; tick <= 60 * seconds; tick++) {
        Vec3 position = position_at(tick / 60.0);
        fprintf(log, "{\"t\":%.17g,\"entity\":\"%s\",\"pos\":[%.17g,%.17g,%.17g]}\n", tick / 60.0,
                entity, position.x, position.y, position.z);
    }
    fclose(log);
}
