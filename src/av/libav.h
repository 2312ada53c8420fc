// Helpers for all code that uses FFmpeg's libraries: errors, logging and opening files safely.
#pragma once

#include <libavformat/avformat.h>
#include <libavutil/avstring.h>

#include "base/bytes.h"
#include "base/memory.h"

// In every video that Retake writes.
enum { VIDEO_STREAM_INDEX = 0 };

// Keeps FFmpeg's log off the terminal. From here on, the first error that it logs on this thread is
// kept for libav_take_error_text. Call this before any other use of FFmpeg.
void libav_capture_log(void);
// Returns that error and forgets it, or else describes the code `result`. The text is valid until
// the next call.
const char *libav_take_error_text(int result);
// Fails with `context` and a description of the code, if `result` is an error.
bool libav_check(int result, const char *context, Report *report);

// Whether a codec's result only says that it has no more output for now.
static inline bool libav_is_drained(int result) {
    return result == AVERROR(EAGAIN) || result == AVERROR_EOF;
}

// Returns `memory`, or exits if it is NULL.
static inline void *libav_check_allocation(void *memory) {
    if (!memory)
        rt_out_of_memory();
    return memory;
}

// Opens a local file. `demuxers` lists, with commas between, the only
// formats that it may have. `description` says what it should be, as in "a sound file".
AVFormatContext *libav_open_input(const char *path, const char *demuxers, const char *description,
                                  Report *report);
// The same for a file in memory, which `name` stands for in messages. `content` must outlive it.
AVFormatContext *libav_open_memory(ByteCursor content, const char *name, const char *demuxers,
                                   const char *description, Report *report);
// Closes the result of either, which may be NULL.
void libav_close_input(AVFormatContext *demuxer);
