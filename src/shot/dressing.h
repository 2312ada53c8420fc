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
    Lut lut;
} Dressing;

// `subject` is a body, or -1. Free it even on failure.
bool dressing_create(Dressing *dressing, const Clip *clip, int subject, Report *report);
void dressing_free(Dressing *dressing);
