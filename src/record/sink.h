// The writer thread's side of the recorder. It turns commands into chunks, which go to a file, to a
// ring buffer, or to both.
#pragma once

#include "record/queue.h"
#include "record/ring_buffer.h"

// Set `file` and `path`, or the ring's seconds, or all three, and leave the rest zero. The sink
// owns the file and the path.
typedef struct {
    FILE *file;
    char *path;
    TakeWriter *writer; // of `file`, from the first batch on
    RingBuffer ring;
    Chunker chunker;
    RecorderFailure *batch_failure; // where the batch that is being handled reports its failures
    bool has_stopped;
} RecordingSink;

// Its `user` is a RecordingSink. The last batch finishes the file, and frees the sink.
BatchHandler rt_sink_handle_batch;
void rt_sink_free(RecordingSink *sink);
