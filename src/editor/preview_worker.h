// Draws the editor's pictures, in a process of its own: so a slow frame can be given a low priority
// and never holds up the window, and a driver that crashes loses no work.
//
// It reads a request from standard input, and answers on standard output before it reads another.
// An empty line meanwhile makes it give up. The picture goes in the file CHILD_FILE.
#pragma once

#include "editor/snapshot.h"

// What a picture is of.
typedef struct {
    unsigned revision; // of the cut
    int64_t frame;
    double phase;
    bool is_free; // seen from `view`, and not by the shot's camera
    View view;
    bool has_onion_skin;
} PreviewKey;

typedef struct {
    PreviewKey sighting;
    ImageSize size;
    bool is_draft;
} PreviewRequest;

// The shot goes with it unless the projector has that revision already.
json_t *request_json(const PreviewRequest *request, const ShotSnapshot *cut,
                     unsigned known_revision);
// Answers until its input ends. An answer has "seconds" if it was drawn, and "error" if that
// failed.
void projector_run(const char *device, Report *report);
