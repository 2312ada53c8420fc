// The scene's pictures on the GPU, each sent there when it is first drawn.
#pragma once

#include "render/program.h"
#include "scene/scene.h"
#include "scene/sky_lighting.h"

// How textures are filtered. Jittered sub-frames average out aliasing, so they can read sharper.
typedef enum { READ_ONCE, READ_JITTERED, READ_KINDS } Reading;

typedef struct {
    const Scene *scene;
    Report *report;        // hears of pictures that cannot be decoded, which are drawn white
    GLuint (*textures)[2]; // by image: as colour, and as plain numbers
    GLuint white;
    GLuint samplers[READ_KINDS][3][3][2]; // by wrap in u, wrap in v, and pixelation
    GLuint sky;                           // a cube map, or 0
    SkyLighting skylight;
} Stock;

Stock stock_create(const Scene *scene, Report *report);
void stock_free(Stock *stock);
// Binds one of a material's maps under its name in surface.frag. One that it lacks is white.
void stock_bind_map(Stock *stock, Program *program, const Material *material, TextureSlot kind,
                    Reading reading);
