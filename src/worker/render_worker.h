// The worker that draws frames, for exports and for the editor's previews. As a process of its own
// it has its own OpenGL context, it can be given a low priority, and a driver that crashes in it
// loses no work. It never imports a replay: its parent has done that.
//
// It handles its messages in order. worker/render_setup.c and worker/render_client.c write them.
//
//   {"options": {device, is_background, software_thread_count}} comes first, and has no answer.
//
//   {"setup": {...}} replaces the film, and is answered with {"is_loaded": true}:
//     replays         those that are new to the worker: {paths, mapping, take_path, take_size}
//     default_paths   of the replays for clips that name none
//     shots           as shot_to_json gives them: one, or two to show side by side under `labels`
//     pixel_encoding, is_depth
//
//   {"draw": {...}} asks for a frame:
//     frame, offset_seconds   the instant to draw
//     width, height           in pixels
//     is_draft, has_onion_skin
//     view                    a free camera, if there is one: x, y, z, a quaternion, and the fov
//     slot                    which of the blocks of shared memory is to hold the pixels
//     memory, memory_size     the name and the size of that block, if it is new
//   The answer has the `slot`. It also has `seconds` and `sub_frames` if the pixels are there,
//   `error` if drawing failed, and neither if it was cancelled.
//
//   A cancel message that directly follows a request makes the worker give up that frame.
#pragma once

#include "base/report.h"

#define RENDER_WORKER_COMMAND "render-worker"

enum { RENDER_MAX_SLOTS = 3, RENDER_VIEW_NUMBER_COUNT = 8 };

// Answers messages until the parent ends. Fails if it cannot load a film or open a slot. The
// process must have only one thread.
bool render_worker_run(Report *report);
