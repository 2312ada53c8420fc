// What a clip adds to its replay's own look: tinted ghosts, trails, name tags and a LUT.
#pragma once

#include "shot/lut.h"
#include "shot/timeline.h"

// How a ghost's materials are changed. All zeroes changes nothing.
typedef struct {
    double transparency; // 1 minus the opacity
    bool is_tinted;
    Vec3 tint;
    int root_body; // the ghost's top body, whose descendants all share this override
} MaterialOverride;

typedef struct {
    int body;
    const char *text;
    Vec3 color;
} NameTag;

// All that this points to belongs to the timeline, and is shared by clips with the same settings.
typedef struct {
    MaterialOverride *material_overrides; // by body
    ARRAY(Emitter) trails;
    ARRAY(NameTag) name_tags;
    const Lut *lut; // or NULL
} Decorations;

// Also checks the clip's overlays. `subject_body` may be -1.
bool decorations_for_clip(Decorations *decorations, const Clip *clip, int subject_body,
                          Report *report);
