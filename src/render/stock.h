// The scene's pictures on the GPU, each sent there when it is first drawn.
#pragma once

#include "render/program.h"
#include "scene/scene.h"

// How textures are filtered. Jittered sub-frames average out aliasing, so they can read sharper.
typedef enum { READ_ONCE, READ_JITTERED, READ_KINDS } Reading;

typedef struct {
    const Scene *scene;
    Report *report; // hears of pictures that cannot be decoded, which are drawn white
    GLuint *textures;
    GLuint samplers[READ_KINDS][3][3][2]; // by wrap in u, wrap in v, and pixelation
    GLuint sky;                           // a cube map, or 0
} Stock;

Stock stock_create(const Scene *scene, Report *report);
void stock_free(Stock *stock);
// Binds a material's texture as the uniform `picture`.
void stock_bind_picture(Stock *stock, Program *program, const Material *material, Reading reading);
