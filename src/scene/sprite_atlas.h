// The pictures of the built-in effects, which are computed and not stored.
#pragma once

#include "model/image.h"

typedef enum {
    SPRITE_PUFF,     // a billow of smoke or fire
    SPRITE_CLOUD,    // a softer one
    SPRITE_WISP,     // a torn shred of flame or thin smoke
    SPRITE_FRAGMENT, // a piece of debris
    SPRITE_GLOW,     // a soft round light
    SPRITE_FLASH,    // a light with rays
    SPRITE_BAND,     // an even stripe from top to bottom, for a ribbon
    SPRITE_SOFT_BAND,
    SPRITE_COUNT
} Sprite;

// In texture coordinates, where v runs down.
typedef struct {
    double left, top, right, bottom;
} UvRect;

// Some sprites have several forms, among which any number for `form` chooses.
UvRect sprite_atlas_cell(Sprite sprite, uint64_t form);
// Its values are linear. Red and green are the x and y of a normal, with 0 at the middle value and
// y up. Blue is how far out of the folds a texel lies, and alpha its density.
Image sprite_atlas_create(void);
