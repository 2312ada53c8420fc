// What is written over a finished frame, and so never blurs: titles, readouts, tags and guides.
#pragma once

#include "camera/shoot.h"
#include "model/image.h"

typedef struct Overlays Overlays;

// The shoot and the report, which hears of missing fonts and characters, must outlive it.
Overlays *overlays_create(const Shoot *shoot, Report *report);
void overlays_destroy(Overlays *overlays);
void overlays_draw(Overlays *overlays, int64_t frame, Image *image);
