// For the tests of time and cameras. Nothing here uses the cameras' own geometry.
#pragma once

#include "support.h"

typedef struct {
    double x, y; // from the top left, 0 to 1; NAN behind the camera
} FramePosition;

View view_at(const ShotFixture *set, int64_t frame);
double world_time_at(const ShotFixture *set, int64_t frame);
int64_t frame_count(const ShotFixture *set);
Vec3 entity_position(const ShotFixture *set, int64_t frame, const char *entity);
FramePosition point_on_screen(const ShotFixture *set, int64_t frame, Vec3 point);
FramePosition entity_on_screen(const ShotFixture *set, int64_t frame, const char *entity);
// The larger of the two distances, each as a share of the frame. Infinite behind the camera.
double frame_position_error(FramePosition place, double x, double y);
double roll_degrees(View view);

// The most that the camera does from one frame to the next.
typedef struct {
    double metres, degrees;
} CameraStep;

CameraStep largest_camera_step(const ShotFixture *set);

// Starts "a.jsonl" with more keys of the header, and then these lines.
void start_log(const char *header, const char *lines);
// Adds an entity's samples, at 60 Hz from zero. It faces +Z.
void add_motion(const char *entity, double seconds, Vec3 (*place)(double time));
