// What stands in a camera's way: the level, whatever stands still, and moving things that are much
// larger than the subject. A figure that large counts as a box. Cut-outs, see-through parts and
// what a level's own clips move do not count.
#pragma once

#include "scene/hull.h"
#include "scene/scene.h"

typedef struct Solids Solids;

// The scene must outlive it. The work is put off until a cast needs it.
Solids *solids_create(const Scene *scene);
Solids *solids_create_foliage(const Scene *scene); // of the cut-outs alone, holes and all
void solids_destroy(Solids *solids);

typedef struct {
    Glide glide; // from the subject
    double world_time;
    int subject; // a body, or -1. Neither it nor what it carries is in the way
    double subject_size;
} Cast;

// The share of its way that is free.
double solids_cast(Solids *solids, const Cast *cast);

// What is two-sided may be a solid thing or a room, and looks the same from within.
typedef enum { NOT_ENCLOSED, ENCLOSED_OR_IN_ROOM, ENCLOSED } Enclosure;

// Whether the place `cast.glide.from` sees more backs of surfaces than fronts.
Enclosure solids_enclosure(Solids *solids, Cast cast);
bool solids_exist(const Solids *solids, int subject); // other than that body's, which may be -1
