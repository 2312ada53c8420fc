// Reads a prepared shot's views, and writes logs of motion, for the tests of time and cameras. It
// projects points by itself, so that it does not share a mistake with src/camera.
#pragma once

#include "support.h"

typedef struct {
    double x, y; // from the top left, 0 to 1; NAN behind the camera
} FramePosition;

View view_at(const ShotFixture *fixture, int64_t frame);
double world_time_at(const ShotFixture *fixture, int64_t frame);
int64_t frame_count(const ShotFixture *fixture);
Vec3 entity_position(const ShotFixture *fixture, int64_t frame, const char *entity);
FramePosition point_on_screen(const ShotFixture *fixture, int64_t frame, Vec3 point);
FramePosition entity_on_screen(const ShotFixture *fixture, int64_t frame, const char *entity);
// The larger of the errors in x and in y, each as a fraction of the frame. It is infinite behind
// the camera.
double frame_position_error(FramePosition position, double x, double y);
double roll_degrees(View view);

// How far the camera moves and turns from one frame to the next.
typedef struct {
    double metres, degrees;
} CameraStep;

CameraStep largest_camera_step(const ShotFixture *fixture);

// Starts the log "a.jsonl". `header` has more keys for its header, each after a comma.
void start_log(const char *header, const char *lines);
// Adds an entity's samples to that log, at 60 Hz from time zero. The entity faces +Z.
void add_motion(const char *entity, double seconds, Vec3 (*position_at)(double time));
