// A film in the form that render workers load: its shots as JSON, and its takes as named files.
#pragma once

#include "os/shared_file.h"
#include "shot/replay_cache.h"

// What workers are to draw. It borrows everything that it points to.
typedef struct {
    const ReplayCache *replay_cache; // which has opened every replay that the shots play
    const StringList *default_paths; // of the replays for clips that name none
    const Shot *shot;
    const Shot *versus_shot; // a second film to show beside the first, or NULL
    const char *labels[2];   // of those two films
    PixelEncoding pixel_encoding;
    bool is_depth;
} RenderSource;

// Any number of workers can load one setup. It must last until they all have.
typedef struct {
    json_t *message;
    ARRAY(OsSharedFile *) take_copies;
} RenderSetup;

// The cache's first `known_replay_count` replays are left out, for a worker that has them already.
bool render_setup_init(RenderSetup *setup, const RenderSource *source, size_t known_replay_count,
                       Report *report);
void render_setup_free(RenderSetup *setup);
