// The scene's meshes and pictures on the GPU, each sent there when it is first drawn.
#pragma once

#include "render/program.h"
#include "scene/scene.h"

// How textures are filtered. Jittered sub-frames average out aliasing, so they can read sharper.
typedef enum { READ_ONCE, READ_JITTERED, READ_KINDS } Reading;

typedef struct {
    GLuint array, buffers[2];
} GpuMesh;

typedef struct {
    const Scene *scene;
    Report *report; // hears of pictures that cannot be decoded, which are drawn white
    GpuMesh *meshes;
    GLuint *textures;
    GLuint samplers[READ_KINDS][3][3][2]; // by wrap in u, wrap in v, and pixelation
    GLuint sky;                           // a cube map, or 0
} Stock;

Stock stock_create(const Scene *scene, Report *report);
void stock_free(Stock *stock);
// Binds a material's texture as the uniform `picture`.
void stock_bind_picture(Stock *stock, Program *program, const Material *material, Reading reading);
// Culls back faces unless the material is two-sided, and leaves that setting behind. So a ceiling
// that cannot be seen from above casts no shadow either, which is what games' levels expect.
void stock_draw(Stock *stock, const Part *part, const Affine *to_world);
