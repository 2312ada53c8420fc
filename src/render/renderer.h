// Draws a frame as a weighted sum of sub-frames: begin, add them in rounds, develop.
//
// The first sub-frame is the frame's centre, and covers the whole picture. Later rounds may cover
// only some tiles. It needs a current GL context. Nothing of one frame shows in the next.
#pragma once

#include "camera/partition.h"
#include "render/sweep.h"
#include "shot/decorations.h"

// What is summed. A cut-out has a black sky; a matte is the share of the sky that shows.
typedef enum { PLATE_LIGHT, PLATE_CUT_OUT, PLATE_MATTE, PLATE_DEPTH } Plate;

typedef struct {
    const Sweep *sweep;
    const LookSettings *look;
    const Decorations *dressing;
    double scale;    // metres across what is being filmed
    Vec3 focus;      // where it is
    double distance; // to it
    double detail;   // pixels by which a simplified mesh may err
    bool jittered;   // there will be several sub-frames
    bool is_draft;   // for the editor, which cannot wait
    bool is_split;   // the screen may be, in this clip
    int view;        // of those
    Plate plate;
    const OutputSettings *output;
} FrameSetup;

// How a sub-frame is spread along its motion, and over the lens.
typedef struct {
    double back, forward; // slices to spread over: 1 towards another sub-frame, 0.5 towards none
    double place, slice;  // its centre and a slice's length, where the shutter runs from -1 to 1
    double triangle, gaussian; // the shutter weighs x by (1 - triangle |x|) exp(-gaussian x^2)
    double patch;              // the radius on the lens, of which the whole has 1
    double reach;              // the most pixels that anything is expected to be spread by
    double taps;               // the most that a pixel may take
    bool is_alone;             // no other sub-frame will make up for what it misses
} Smear;

typedef struct {
    const Instant *instant;
    const Instant *before, *after; // from which its motion is taken; NULL if there is none
    double jitter[2];              // pixels
    double lens_point[2];          // in the unit disc
    double sun_point[3];           // the same; and a number from 0 to 1
    double weight;
    const Smear *smear; // NULL to add it as it is
} SubFrame;

// What the first sub-frame shows in a tile.
typedef struct {
    float drift[2];    // the most pixels that anything moves across and up in a shutter
    float parallax[2]; // and the most by which two solid things there differ in that
    float defocus;     // the widest radius of blur
    float farthest;    // depth
} TileSight;

// What a round is to do in a tile.
typedef struct {
    float weight;    // of the whole round, the first sub-frame's being 1. With 0, it is left alone
    float margin[2]; // pixels around it that its smearing reads
    float farthest;  // nothing beyond this depth can show in it
} TileOrder;

// What one sweep gives to the picture, in the picture's pixels.
typedef struct {
    int x, y; // of the sweep's bottom left
    Rectangle kept;
    const ScreenPartition *division;
    int view;
    bool is_first; // of the frame
} Portion;

typedef struct Renderer Renderer;

// The scene and the report, which hears warnings, must outlive it.
Renderer *renderer_create(const Scene *scene, ImageSize picture, Report *report);
void renderer_destroy(Renderer *renderer);
// Makes ready for another shot or size, and keeps its meshes, textures and programs.
void renderer_reset(Renderer *renderer, ImageSize picture);
Tiling renderer_tiling(ImageSize picture, ImageSize band);

// What `frame` points to must last until the frame is done. Sub-frames now go straight to the sum.
void renderer_begin(Renderer *renderer, const FrameSetup *frame);
void renderer_add(Renderer *renderer, const SubFrame *sub_frame);
// Call it after the first sub-frame. This and closing a round are all that wait for the GPU.
void renderer_survey(Renderer *renderer, TileSight *sights);
void renderer_open_round(Renderer *renderer, const TileOrder *orders);
// Adds it to the sum. For its tiles, says how far it was from that, in steps of 255.
void renderer_close_round(Renderer *renderer, float *differences);
// For a sweep that is less than the whole picture.
void renderer_keep(Renderer *renderer, const Portion *portion);
// Sets a finished matte aside, as the alpha of the cut-out that is drawn next.
void renderer_keep_matte(Renderer *renderer);
// Leaves the picture as the framebuffer to read from, top row first.
bool renderer_develop(Renderer *renderer, int64_t frame, Report *report);
