// Captures FFmpeg's log, and opens input files in a way that lets them open nothing else.
#include "av/libav.h"

#include <string.h>

#include "io/read.h"
#include "os/environment.h"

enum { MAX_ERROR_BYTES = 256 };

static _Thread_local char logged_error[MAX_ERROR_BYTES];

__attribute__((format(PRINTF_STYLE, 3, 0))) static void
keep_first_error(void *unused, int level, const char *format, va_list arguments) {
    (void)unused;
    if (level > AV_LOG_ERROR || *logged_error)
        return;
    vsnprintf(logged_error, sizeof logged_error, format, arguments);
    logged_error[strcspn(logged_error, "\n")] = '\0';
}

void libav_capture_log(void) {
    av_log_set_callback(keep_first_error);
    os_environment_set_default("SVT_LOG", "0"); // the SVT-AV1 encoder has a log of its own
    *logged_error = '\0';
}

const char *libav_take_error_text(int result) {
    static _Thread_local char text[MAX_ERROR_BYTES];
    snprintf(text, sizeof text, "%s", *logged_error ? logged_error : av_err2str(result));
    *logged_error = '\0';
    return text;
}

bool libav_check(int result, const char *context, Report *report) {
    if (result < 0)
        return rt_fail(report, "%s: %s", context, av_err2str(result));
    return true;
}

// `demuxer` is NULL, or a context with a stream of its own. The list of demuxers keeps FFmpeg from
// taking the file for a playlist.
static AVFormatContext *open_demuxer(AVFormatContext *demuxer, const char *url,
                                     const char *demuxers) {
    libav_capture_log();
    AVDictionary *options = NULL;
    av_dict_set(&options, "protocol_whitelist", "file", 0);
    av_dict_set(&options, "format_whitelist", demuxers, 0);
    const int result = avformat_open_input(&demuxer, url, NULL, &options);
    av_dict_free(&options);
    if (result < 0 || avformat_find_stream_info(demuxer, NULL) < 0)
        avformat_close_input(&demuxer);
    return demuxer;
}

AVFormatContext *libav_open_input(const char *path, const char *demuxers, const char *description,
                                  Report *report) {
    // This applies Retake's own checks, and lists the file as an input of the job.
    FILE *stream = io_open_input(path, report);
    if (!stream)
        return NULL;
    fclose(stream);
    // The prefix keeps FFmpeg from taking part of the name for a protocol.
    char *url = rt_format("file:%s", path);
    AVFormatContext *demuxer = open_demuxer(NULL, url, demuxers);
    free(url);
    if (!demuxer)
        rt_fail(report, "%s: it is not %s, or it is damaged", path, description);
    return demuxer;
}

typedef struct {
    ByteCursor content;
    size_t position;
} MemoryFile;

static int read_memory(void *user, uint8_t *buffer, int size) {
    MemoryFile *file = user;
    const size_t count = FFMIN((size_t)size, file->content.remaining - file->position);
    if (!count)
        return AVERROR_EOF;
    memcpy(buffer, file->content.data + file->position, count);
    file->position += count;
    return (int)count;
}

// FFmpeg turns every other kind of seek into these two.
static int64_t seek_memory(void *user, int64_t offset, int whence) {
    MemoryFile *file = user;
    if (whence == AVSEEK_SIZE)
        return (int64_t)file->content.remaining;
    if (whence != SEEK_SET || offset < 0 || (uint64_t)offset > file->content.remaining)
        return AVERROR(EINVAL);
    file->position = (size_t)offset;
    return offset;
}

static void destroy_memory_stream(AVIOContext *stream) {
    free(stream->opaque);
    av_freep(&stream->buffer);
    avio_context_free(&stream);
}

AVFormatContext *libav_open_memory(ByteCursor content, const char *name, const char *demuxers,
                                   const char *description, Report *report) {
    enum { BUFFER_SIZE = 1 << 15 };
    MemoryFile *file = rt_alloc(1, sizeof *file);
    file->content = content;
    AVIOContext *stream = libav_check_allocation(
        avio_alloc_context(libav_check_allocation(av_malloc(BUFFER_SIZE)), BUFFER_SIZE, 0, file,
                           read_memory, NULL, seek_memory));
    AVFormatContext *demuxer = libav_check_allocation(avformat_alloc_context());
    demuxer->pb = stream;
    demuxer = open_demuxer(demuxer, "", demuxers);
    if (!demuxer) {
        destroy_memory_stream(stream);
        rt_fail(report, "%s: it is not %s, or it is damaged", name, description);
    }
    return demuxer;
}

void libav_close_input(AVFormatContext *demuxer) {
    AVIOContext *memory_stream =
        demuxer && demuxer->flags & AVFMT_FLAG_CUSTOM_IO ? demuxer->pb : NULL;
    avformat_close_input(&demuxer);
    if (memory_stream)
        destroy_memory_stream(memory_stream);
}
