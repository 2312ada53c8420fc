// Draws a frame as a weighted sum of sub-frames: begin, add each, develop.
//
// It needs a current GL context. Nothing of one frame reaches the next.
#pragma once

#include "render/lens.h"
#include "scene/scene.h"

// The world and the camera at one instant.
typedef struct {
    Lens lens;
    Placement *placements; // by body
    Moment moment;
} Instant;

// What a body does during a frame.
typedef struct {
    bool moves;  // in the world
    bool held;   // it is seen through the camera as that stands at the frame's centre
    bool unseen; // it only casts its shadow
} Role;

typedef struct {
    const Instant *centre;
    const Role *roles; // by body; the sky goes with the level
    const LookSettings *look;
    bool jittered; // there will be several sub-frames
} FrameSetup;

// How a sub-frame is spread along its motion.
typedef struct {
    const Instant *before, *after;
    double slices_apart;  // `before` and `after` are this many slices of the shutter apart
    double longest;       // the most pixels that anything is expected to move in one slice
    double back, forward; // slices to spread over: 1 towards another sub-frame, 0.5 towards none
    double place, slice;  // its centre and a slice's length, where the shutter runs from -1 to 1
    double triangle, gaussian; // the shutter weighs x by (1 - triangle |x|) exp(-gaussian x^2)
} Smear;

typedef struct {
    const Instant *instant;
    double jitter[2]; // pixels
    double weight;
    const Smear *smear; // NULL to add it as it is
} SubFrame;

// A point that the camera sees.
typedef struct {
    int body;  // -1 for the sky
    Vec3 seen; // as lens_project gives it
} Sighting;

enum { SURVEY_COLUMNS = 48, SURVEY_ROWS = 28, SURVEY_SIZE = SURVEY_COLUMNS * SURVEY_ROWS };

typedef struct Renderer Renderer;

// The scene and the report, which hears warnings, must outlive it.
Renderer *renderer_create(const Scene *scene, Size size, Report *report);
void renderer_destroy(Renderer *renderer);

// What `frame` points to must last until the frame is done.
void renderer_begin(Renderer *renderer, const FrameSetup *frame);
// What is seen at a coarse grid of points, at the frame's centre.
void renderer_survey(Renderer *renderer, Sighting sightings[SURVEY_SIZE]);
void renderer_add(Renderer *renderer, const SubFrame *sub_frame);
// The picture so far; more sub-frames may follow. sRGB, four bytes a pixel, top row first.
bool renderer_develop(Renderer *renderer, uint8_t *pixels, Report *report);
