// Captures FFmpeg's log, and opens input files in a way that lets them open nothing else.
#include "media/libav.h"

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

AVFormatContext *libav_open_input(const char *path, const char *demuxers, const char *description,
                                  Report *report) {
    libav_capture_log();
    // This applies Retake's own checks, and lists the file as an input of the job.
    FILE *stream = io_open_input(path, report);
    if (!stream)
        return NULL;
    fclose(stream);
    // The prefix keeps FFmpeg from taking part of the name for a protocol, and the list of demuxers
    // keeps it from taking the file for a playlist.
    char *url = rt_format("file:%s", path);
    AVDictionary *options = NULL;
    av_dict_set(&options, "protocol_whitelist", "file", 0);
    av_dict_set(&options, "format_whitelist", demuxers, 0);
    AVFormatContext *demuxer = NULL;
    const int result = avformat_open_input(&demuxer, url, NULL, &options);
    av_dict_free(&options);
    free(url);
    if (result < 0 || avformat_find_stream_info(demuxer, NULL) < 0) {
        avformat_close_input(&demuxer);
        rt_fail(report, "%s: it is not %s, or it is damaged", path, description);
        return NULL;
    }
    return demuxer;
}
