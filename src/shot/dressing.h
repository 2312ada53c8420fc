// What a clip adds to its replay's own look: tinted ghosts, trails, name tags and a LUT.
#pragma once

#include "shot/lut.h"
#include "shot/timeline.h"

// All zeroes changes nothing.
typedef struct {
    double clarity; // 1 less its opacity
    bool is_tinted;
    Vec3 tint;
    int root; // the body that wears it, with all that it carries
} Costume;

typedef struct {
    int body;
    const char *text;
    Vec3 color;
} Tag;

typedef struct {
    Costume *costumes; // by body
    ARRAY(Emitter) trails;
    ARRAY(Tag) tags;
    const Lut *lut; // or NULL
} Dressing;

// `subject` is a body, or -1. What it points to belongs to the timeline, and is shared by all clips
// that are dressed alike.
bool dressing_get(Dressing *dressing, const Clip *clip, int subject, Report *report);
