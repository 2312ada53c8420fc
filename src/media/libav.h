// What the users of FFmpeg's libraries share.
#pragma once

#include <libavformat/avformat.h>
#include <libavutil/avstring.h>

#include "base/memory.h"

// Keeps FFmpeg off the terminal, and has it remember its last complaint. Call it before any use.
void libav_capture_log(void);
// That complaint, which it then forgets; or else what the code says. Valid until the next call.
const char *libav_take_error_text(int result);
bool libav_check(int result, const char *what, Report *report);
// Opens a local file, of one of these demuxers, which can itself open nothing more. NULL on
// failure.
AVFormatContext *libav_open_input(const char *path, const char *demuxers, const char *kind,
                                  Report *report);

static inline void *libav_check_allocation(void *allocated) {
    if (!allocated)
        rt_out_of_memory();
    return allocated;
}
