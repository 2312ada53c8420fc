// The renderer's state, and the passes that renderer.c strings together.
#pragma once

#include "render/meshes.h"
#include "render/region.h"
#include "render/stock.h"
#include "render/target.h"
#include "scene/default_stage.h"
#include "scene/effects.h"

// A piece of a part that is in view or, with no part, an emitter's wisps.
typedef struct {
    const MeshPart *part;
    const MaterialOverride *costume; // or NULL
    uint32_t first, count;           // of its mesh's indices, or of the wisps
    unsigned options;
    int finish; // parts with the same can be drawn together
    int rank;   // nearer things have lower ones
    bool held, mirrored, is_ribbon, is_cluster;
    double distance;
    Reach reach;
} Draw;

typedef ARRAY(Draw) Draws;

enum { CASCADES = 4, SHADOW_CELLS = 32 };

typedef struct {
    uint32_t rows[SHADOW_CELLS]; // a bit for each cell of a cascade's map
} Cells;

typedef struct {
    double radius;
    Vec3 centre;      // in the world
    uint64_t key;     // of what the still map holds
    Cells stale;      // where the live map has more than that
    Cells busy;       // where it changes during the frame,
    Draws fast, slow; // and what is drawn there
} Cascade;

typedef struct {
    Target still, live; // what rests, kept from frame to frame; and that with all else
    Affine to_sun;      // a rotation, with +Z towards the sun
    Cascade cascades[CASCADES];
    double place; // in the shutter, that the live map shows
    bool enabled; // for this frame
    Draws casters;
} Shadows;

typedef struct {
    const SceneLight *lamp;
    Reach reach;
    double strength;
} LampInView;

typedef struct {
    ARRAY(LampInView) seen;
    bool move;
    GLuint lists, rows;
} Lamps;

typedef struct {
    Vec3 color;
    double start, length, most; // no fog, if the last is 0
    bool is_mist;
    double height, base;
} Air;

// What is drawn at one depth per pixel: the solid world, or the glass in front of it.
typedef struct {
    Target pixels;            // colour and motion
    Target tiles, neighbours; // as tiles.frag has them
} Layer;

enum { BLOOM_LEVELS = 6 };

struct Renderer {
    const Scene *scene;
    ImageSize picture_size, size; // the second is a band's
    Tiling tiling;
    Programs programs;
    Stock stock;
    Meshes meshes;
    int *finishes; // by part
    DefaultStage stage;

    FrameSetup frame;
    Vec3 origin; // of frame space
    bool staged;
    Air air;
    unsigned lighting;                 // the options that this frame's solid surfaces need
    int added;                         // sub-frames
    Draws solids, glasses;             // in view
    Draws round_solids, round_glasses; // and in the round's region
    Rectangle glass_bounds;            // the tiles that those glasses can be in
    Region region;
    Shadows shadows, others_shadows[MAX_SPLIT_VIEWS]; // of the view in hand, and of each other one
    Lamps lamps;
    ParticleVertices wisps;
    GLuint wisp_array, wisp_buffer, instance_buffer;
    ARRAY(float) instances;

    Layer solid, glass;      // the glass layer is made when first needed
    bool has_glass_layer;    // in the latest sub-frame
    Target surfaces, shaded; // the solid layer with surfaces in place of colour; and without motion
    Target rough_occlusion, occlusion;
    Target sum, round, *adding, differences, depths;
    Target whole; // of all the bands and views,
    bool is_kept; // if there are several
    Target bloom[BLOOM_LEVELS], matte, picture;
    PixelEncoding pixels; // of the picture
    const Lut *lut;       // that these hold
    GLuint lut_curves, lut_cube;
};

// gather.c
int *finishes_number(const Scene *scene);
Affine part_placing(const Sweep *sweep, const MeshPart *part, const Instant *instant);
bool part_is_present(const Renderer *renderer, const MeshPart *part);
bool part_moves(const Sweep *sweep, const MeshPart *part);
// Where a box in a part's space is in the world: at each instant if it moves, and otherwise once.
void part_boxes(const Sweep *sweep, const MeshPart *part, Box box, Box *boxes);
double part_stretch(const Affine *placing); // along its longest axis
int draws_cheapest_first(const void *first, const void *second);
void gather_frame(Renderer *renderer);
void gather_round(Renderer *renderer, const TileOrder *orders); // NULL for every tile

// hiding.c
void hiding_cull(Renderer *renderer, const TileSight *sights);

// batches.c
typedef struct Batching Batching;
struct Batching {
    const SubFrame *sub_frame;
    Vec3 origin;
    // Chooses a program and sets it up for a draw. `last` is NULL, or else the draw before, whose
    // program and settings still hold.
    Program *(*prepare)(Renderer *renderer, const Batching *batching, const Draw *draw,
                        const Draw *last);
    const void *user;
};
void batches_draw(Renderer *renderer, const Draw *draws, size_t count, const Batching *batching);
void batches_set_crop(const Renderer *renderer, Program *program, const MeshPart *part,
                      SampleTime moment);

// projection.c: the uniforms of common.glsl, and the matrices into clip space.
void project_bind(const Renderer *renderer, Program *program, const SubFrame *sub_frame, bool held);
// Shortens the smears of what stands still, where the camera is too fast for them to be right.
void project_limit_motion(const Renderer *renderer, Program *program, const SubFrame *sub_frame);
void project_bind_held_rays(const Renderer *renderer, Program *program, const SubFrame *sub_frame);
void project_bind_sky(const Renderer *renderer, Program *program, const SubFrame *sub_frame);

// shadows.c
void shadows_begin(Renderer *renderer);
void shadows_update(Renderer *renderer, const Instant *instant);
void shadows_bind(const Renderer *renderer, Program *program, const SubFrame *sub_frame);
void shadows_free(Shadows *shadows);

// lamps.c
void lamps_begin(Renderer *renderer);
void lamps_list(Renderer *renderer, const TileOrder *orders);
void lamps_update(Renderer *renderer, const Instant *instant);
void lamps_bind(const Renderer *renderer, Program *program);
void lamps_free(Lamps *lamps);

// lighting.c
void lighting_begin(Renderer *renderer);
unsigned lighting_options(const Renderer *renderer, const Material *material);
void lighting_bind(const Renderer *renderer, Program *program, const SubFrame *sub_frame);
void lighting_bind_hue(const Renderer *renderer, Program *program); // for kept_shade
void lighting_occlude(Renderer *renderer, const SubFrame *sub_frame);
void lighting_shade(Renderer *renderer, const SubFrame *sub_frame);

// surfaces.c, wisps.c and sky.c. Each draws into the current target.
void surfaces_draw_solid(Renderer *renderer, const SubFrame *sub_frame);
void surfaces_draw_glass(Renderer *renderer, const SubFrame *sub_frame);
void wisps_gather(Renderer *renderer);
void wisps_draw(Renderer *renderer, const SubFrame *sub_frame, const Draw *draw);
void sky_draw(Renderer *renderer, const SubFrame *sub_frame);
void stage_draw(Renderer *renderer, const SubFrame *sub_frame);

// smear.c
Layer layer_create(ImageSize size, Tiling tiling, GLuint shared_depth);
void layer_free(Layer *layer);
void layer_summarise(Renderer *renderer, const Layer *layer, Rectangle bounds);
void layer_forget(const Layer *layer); // so that every tile counts as empty
void smear_add(Renderer *renderer, const SubFrame *sub_frame);

// develop.c
void develop_draw(Renderer *renderer, const Target *light, int64_t frame);
