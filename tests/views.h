// For the tests of time and cameras. Nothing here uses the cameras' own geometry.
#pragma once

#include "support.h"

typedef struct {
    double x, y; // from the top left, 0 to 1; NAN behind the camera
} OnScreen;

View view_at(const Set *set, int64_t frame);
double world_time(const Set *set, int64_t frame);
int64_t frame_count(const Set *set);
Vec3 entity_at(const Set *set, int64_t frame, const char *entity);
OnScreen point_on_screen(const Set *set, int64_t frame, Vec3 point);
OnScreen on_screen(const Set *set, int64_t frame, const char *entity);
// The larger of the two distances, each as a share of the frame. Infinite behind the camera.
double off_by(OnScreen place, double x, double y);
double roll_degrees(View view);

// The most that the camera does from one frame to the next.
typedef struct {
    double metres, degrees;
} Stride;

Stride longest_stride(const Set *set);

// Starts "a.jsonl" with more keys of the header, and then these lines.
void start_log(const char *header, const char *lines);
// Adds an entity's samples, at 60 Hz from zero. It faces +Z.
void add_motion(const char *entity, double seconds, Vec3 (*place)(double time));
