// Sums one frame's sub-frames.
#pragma once

#include "camera/prepared_shot.h"
#include "render/renderer.h"

// What is asked, and said, while a frame is drawn.
typedef struct {
    bool (*should_stop)(void *user); // asked between sub-frames; may be NULL
    void *user;
    double mean_sub_frames; // set to how many were drawn, averaged over the picture
    // For previews.
    bool is_draft;          // `fast`, whatever the shot's quality
    bool skips_motion_blur; // with no motion blur
    const View
        *free_camera; // of a pinhole that sees one instant, in place of the shot's camera; or NULL
} FrameRequest;

// All that drawing one replay needs.
typedef struct Booth Booth;

// The shoot and the report, which hears warnings, must outlive it.
Booth *booth_create(const PreparedShot *shoot, const Scene *scene, Report *report);
void booth_destroy(Booth *booth);
void booth_use(Booth *booth, const PreparedShot *shoot);
// Leaves the picture as the framebuffer to read from.
bool booth_expose(Booth *booth, int64_t frame, FrameRequest *exposure, Report *report);
