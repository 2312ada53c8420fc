// What a clip adds to its replay's own look: tinted ghosts, trails, name tags and a LUT.
#pragma once

#include "shot/lut.h"
#include "shot/timeline.h"

// All zeroes changes nothing.
typedef struct {
    double transparency; // 1 less its opacity
    bool is_tinted;
    Vec3 tint;
    int root_body; // the body that wears it, with all that it carries
} MaterialOverride;

typedef struct {
    int body;
    const char *text;
    Vec3 color;
} NameTag;

typedef struct {
    MaterialOverride *material_overrides; // by body
    ARRAY(Emitter) trails;
    ARRAY(NameTag) name_tags;
    const Lut *lut; // or NULL
} Decorations;

// `subject` is a body, or -1. What it points to belongs to the timeline, and is shared by all clips
// that are dressed alike.
bool decorations_for_clip(Decorations *dressing, const Clip *clip, int subject, Report *report);
