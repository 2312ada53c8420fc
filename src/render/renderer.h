// Draws the pictures of one scene, each as a weighted sum of sub-frames. A picture takes these
// calls:
//
//     for each band:
//         renderer_begin_band
//         renderer_add_sub_frame, for the first sub-frame and any others that cover every tile
//         to refine some tiles:
//             renderer_measure_first_sub_frame
//             for each round: renderer_begin_round, renderer_add_sub_frame..., renderer_end_round
//         renderer_end_band
//         renderer_composite_band, if the picture has several bands
//     renderer_finish_picture
//
// Every function needs the same GL context to be current. Nothing of one picture shows in the next.
#pragma once

#include "render/band.h"
#include "render/frame.h"

typedef struct Renderer Renderer;

// The scene and `warnings` must outlive the renderer.
Renderer *renderer_create(const Scene *scene, Report *warnings);
void renderer_destroy(Renderer *renderer);
// Fails if the driver cannot draw a picture of this size, or has refused anything so far.
bool renderer_check_driver(Renderer *renderer, ImageSize picture_size, Report *report);
// Call this when the shot is replaced, since its LUT goes with it. Meshes, textures and shaders
// are kept.
void renderer_forget_shot(Renderer *renderer);

// What `frame` points to must last until the next band begins or the picture is finished.
bool renderer_begin_band(Renderer *renderer, const RenderFrame *frame, Report *report);
void renderer_add_sub_frame(Renderer *renderer, const SubFrame *sub_frame);
// Fills in `stats` for each tile, and stops drawing what is found to be hidden. This function and
// renderer_end_round are the only ones that wait for the GPU.
void renderer_measure_first_sub_frame(Renderer *renderer, TileStats *stats);
// `plans` has one for each tile.
void renderer_begin_round(Renderer *renderer, const TilePlan *plans);
// Adds the round to the sum. Fills in `measures` for each of its tiles.
void renderer_end_round(Renderer *renderer, TileMeasures *measures);
// Adds what is drawn only once for the band: the haze of lamps, and rain or snow.
void renderer_end_band(Renderer *renderer);
void renderer_composite_band(Renderer *renderer, const Band *band);

// Post-processes the picture, and leaves it in the bound framebuffer with its top row first. A sky
// matte is stored instead, as the alpha of the foreground that is drawn next.
bool renderer_finish_picture(Renderer *renderer, Report *report);
