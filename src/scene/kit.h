// Kits: the parts of each model or shape, made once however many entities have it. For build.c.
#pragma once

#include "model/shape.h"
#include "scene/scene.h"

typedef struct {
    ARRAY(Part) parts; // at rest, in the model's space
    Puppet *puppet;    // the scene's
    bool bends;        // some part does
} Kit;

typedef struct {
    Scene *scene; // which gets the primitives and images
    ARRAY(Kit) made;
    Names numbers;
} Kits;

// Each is valid until the next call. A model that is lost gets a warning, and has no parts.
const Kit *kits_model(Kits *kits, const char *name, Report *report);
const Kit *kits_shape(Kits *kits, Shape shape, Vec3 size);
void kits_free(Kits *kits);
