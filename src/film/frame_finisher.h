// Finishes drawn frames on the CPU: reads their pictures back, and adds the letterbox bars, the
// overlays and any transition.
#pragma once

#include "camera/prepared_shot.h"
#include "render/readback.h"
#include "shot/transitions.h"

// A frame that has been drawn, and not yet read. All zeroes is none.
typedef struct {
    int64_t frame;
    bool has_overlays; // and transitions
    TransitionState transition;
    // The picture of the frame's own clip, and then of a transition's other clip if that is shown.
    const Clip *clips[2];
    Readback readbacks[2];
} DrawnFrame;

typedef struct FrameFinisher FrameFinisher;

// The shot and the report, which hears warnings, must outlive it.
FrameFinisher *frame_finisher_create(const PreparedShot *shot, Report *warnings);
void frame_finisher_destroy(FrameFinisher *finisher);
// `pixels` have the output's size and encoding, with the top row first.
bool frame_finisher_read(FrameFinisher *finisher, const DrawnFrame *drawn, uint8_t *pixels,
                         Report *report);
