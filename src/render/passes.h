// The renderer's state, and the passes that renderer.c strings together.
#pragma once

#include "render/meshes.h"
#include "render/stock.h"
#include "render/target.h"

enum { CASCADES = 3 };

typedef struct {
    int x, y, right, top;
} Rectangle;

typedef struct {
    Target map;
    Target saved; // what the moving casters have covered
    Rectangle covered[CASCADES];
    Vec3 centres[CASCADES]; // in sun space
    bool enabled;           // for this frame
} Shadows;

// A part that is in view.
typedef struct {
    const Part *part;
    unsigned options;
    double distance;
    Affine world;
    mat4 to_clip;
} Draw;

// What is drawn at one depth per pixel: the solid world, or the glass in front of it.
typedef struct {
    Target pixels;            // colour and motion
    Target tiles, neighbours; // candidates and bounds of motion
} Layer;

struct Renderer {
    const Scene *scene;
    Size size;
    Programs programs;
    Stock stock;
    Meshes meshes;
    FrameSetup frame;
    Affine to_sun; // centred on the camera, with +Z towards the sun
    Shadows shadows;
    ARRAY(Draw) solids, glasses;
    Layer solid, glass; // the glass layer is made when first needed
    Target survey, sum, picture;
};

// shadows.c
void shadows_begin(Renderer *renderer); // draws what stands still for the whole frame
void shadows_update(Renderer *renderer, const Instant *instant); // draws what moves
void shadows_bind(const Renderer *renderer, Program *program, const SubFrame *sub_frame);

// surfaces.c. The last two draw into the current target, whose size is `size`.
void surfaces_gather(Renderer *renderer, const SubFrame *sub_frame);
void surfaces_draw_solid(Renderer *renderer, const SubFrame *sub_frame, Size size);
void surfaces_draw_glass(Renderer *renderer, const SubFrame *sub_frame, Size size);

// sky.c
void sky_draw(Renderer *renderer, const SubFrame *sub_frame, Size size);

// projection.c
const Lens *lens_for_body(const Renderer *renderer, const Instant *instant, int body);
// From a space that `local` places in a body, to clip space. `jitter` is in pixels, or NULL.
void project_body(const Renderer *renderer, const Instant *instant, int body, const Affine *local,
                  const double *jitter, mat4 to_clip);
// How that changes in one slice of the shutter.
void project_change(const Renderer *renderer, const Smear *smear, int body, const Affine *local,
                    mat4 change);

// smear.c
Layer layer_create(Size size, GLuint shared_depth);
void layer_free(Layer *layer);
void smear_add(Renderer *renderer, const SubFrame *sub_frame, bool has_glass);
