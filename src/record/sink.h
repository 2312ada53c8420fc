// The recorder's own thread: turns orders into chunks, for a file, a ring, or both.
#pragma once

#include "record/queue.h"
#include "record/ring_buffer.h"

// Set `file` and `path`, or the ring's seconds, or both, and leave the rest zero. The last batch
// closes and frees it all.
typedef struct {
    FILE *file;
    char *path;
    RingBuffer ring;
    TakeWriter *writer;
    Chunker chunker;
    RecorderFailure *trouble; // of the batch in hand
    bool stopped;
} RecordingSink;

BatchHandler rt_sink_handle_batch;
void rt_sink_free(RecordingSink *scribe);
