// The worker that draws the editor's previews. As a process of its own, it can be given a low
// priority, a slow frame never holds up the window, and a driver that crashes loses no work.
//
// It answers each request before it starts on the next. A cancel message makes it give up the
// frame that it is drawing. editor/preview_client.c writes the requests, which have these keys:
//
//   frame, offset_seconds   the instant to draw
//   width, height           in pixels
//   is_draft, has_onion_skin
//   view                    the free camera, if it is in use: x, y, z, a quaternion, and the fov
//   memory, memory_size     the name and size of new shared memory, for this and later images
//   replays                 those that are new to the worker: {paths, mapping, take_path, is_copy}
//   shot                    the shot's JSON, if it has changed
//
// An answer has "seconds" if the image is in the shared memory, as RGBA bytes; "error" if drawing
// failed; and neither if it was cancelled.
#pragma once

#include "base/report.h"

#define PREVIEW_WORKER_COMMAND "preview-worker"

enum { PREVIEW_VIEW_NUMBER_COUNT = 8 };

// Answers requests until the editor ends. `device` is as for gl_context_create.
void preview_worker_run(const char *device, Report *report);
