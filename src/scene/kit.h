// Kits: the parts of each model or shape, made once however many entities have it. For build.c.
#pragma once

#include "model/shape.h"
#include "scene/scene.h"

typedef struct {
    ARRAY(Part) parts; // at rest, in the model's space
    ARRAY(Lamp) lamps;
    Puppet *puppet; // the scene's
    bool bends;     // some part does
} Kit;

typedef struct {
    Scene *scene; // which gets the primitives and images
    ARRAY(Kit) made;
    Names numbers, pictures;
} Kits;

// Each is valid until the next call. A model that is lost gets a warning, and has no parts.
const Kit *kits_model(Kits *kits, const char *name, Report *report);
// Keeps only the nodes that can move, or that are `named`. The others' parts and lamps have node
// -1.
const Kit *kits_level(Kits *kits, const char *name, const Names *named, Report *report);
const Kit *kits_shape(Kits *kits, Shape shape, Vec3 size);
// A picture of the take's as a map, and the cheapest way to draw its alpha. Not given, if it is
// lost.
Map kits_picture(Kits *kits, const char *name, AlphaMode *alpha);
void kits_free(Kits *kits);
