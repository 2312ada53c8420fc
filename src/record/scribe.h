// The recorder's own thread: turns orders into chunks, for a file, a ring, or both.
#pragma once

#include "record/queue.h"
#include "record/ring.h"

// Set `file` and `path`, or the ring's seconds, or both, and leave the rest zero. The last batch
// closes and frees it all.
typedef struct {
    FILE *file;
    char *path;
    Ring ring;
    TakeWriter *writer;
    Chunker chunker;
    Trouble *trouble; // of the batch in hand
    bool stopped;
} Scribe;

BatchHandler rt_scribe_handle;
void rt_scribe_free(Scribe *scribe);
