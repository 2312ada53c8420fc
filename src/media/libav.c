#include "media/libav.h"

#include <string.h>

#include "io/read.h"

static _Thread_local char complaint[256];

static void remember(void *unused, int level, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));
static void remember(void *unused, int level, const char *format, va_list arguments) {
    (void)unused;
    if (level > AV_LOG_ERROR || *complaint)
        return;
    vsnprintf(complaint, sizeof complaint, format, arguments);
    complaint[strcspn(complaint, "\n")] = '\0';
}

void libav_capture_log(void) {
    av_log_set_callback(remember);
    setenv("SVT_LOG", "0", false); // that encoder prints by itself
    *complaint = '\0';
}

const char *libav_take_error_text(int result) {
    static _Thread_local char reason[sizeof complaint];
    snprintf(reason, sizeof reason, "%s", *complaint ? complaint : av_err2str(result));
    *complaint = '\0';
    return reason;
}

bool libav_check(int result, const char *what, Report *report) {
    return result >= 0 || rt_fail(report, "%s: %s", what, av_err2str(result));
}

// The prefix keeps FFmpeg from taking any part of a name for a protocol, and the list of demuxers
// from taking the file for a playlist.
AVFormatContext *libav_open_input(const char *path, const char *demuxers, const char *kind,
                                  Report *report) {
    libav_capture_log();
    FILE *probe = io_open_input(path, report);
    if (!probe)
        return NULL;
    fclose(probe);
    char *url = rt_format("file:%s", path);
    AVDictionary *options = NULL;
    av_dict_set(&options, "protocol_whitelist", "file", 0);
    av_dict_set(&options, "format_whitelist", demuxers, 0);
    AVFormatContext *file = NULL;
    int result = avformat_open_input(&file, url, NULL, &options);
    av_dict_free(&options);
    free(url);
    if (result >= 0 && avformat_find_stream_info(file, NULL) >= 0)
        return file;
    avformat_close_input(&file);
    rt_fail(report, "%s: it is not %s, or it is damaged", path, kind);
    return NULL;
}
