#include "media/video_codec.h"

#include <ctype.h>
#include <libavutil/hwcontext.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
#include <string.h>

#include "media/libav.h"

enum { LARGE_FRAME_PIXELS = 4000000, HARDWARE_FRAMES = 20 };

// x264's pixels depend on its thread count, so that is the same on every machine.
enum { ENCODER_THREADS = 4 };

static const enum AVPixelFormat *formats_of(const AVCodec *kind) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(61, 13, 100)
    const void *formats = NULL;
    avcodec_get_supported_config(NULL, kind, AV_CODEC_CONFIG_PIX_FORMAT, 0, &formats, NULL);
    return formats;
#else
    return kind->pix_fmts;
#endif
}

enum AVPixelFormat video_codec_pixel_format(const AVCodecContext *codec) {
    return codec->hw_frames_ctx ? ((const AVHWFramesContext *)codec->hw_frames_ctx->data)->sw_format
                                : codec->pix_fmt;
}

// Some encoders, as VA-API's, take only frames that are on their device.
static bool attach_device(AVCodecContext *codec, enum AVPixelFormat format, Report *report) {
    const AVCodecHWConfig *config = avcodec_get_hw_config(codec->codec, 0);
    AVBufferRef *device = NULL;
    int result = config ? av_hwdevice_ctx_create(&device, config->device_type, NULL, NULL, 0)
                        : AVERROR(ENODEV);
    if (result >= 0) {
        codec->hw_frames_ctx = libav_check_allocation(av_hwframe_ctx_alloc(device));
        AVHWFramesContext *frames = (AVHWFramesContext *)codec->hw_frames_ctx->data;
        frames->format = codec->pix_fmt;
        frames->sw_format = format;
        frames->width = codec->width;
        frames->height = codec->height;
        frames->initial_pool_size = HARDWARE_FRAMES;
        result = av_hwframe_ctx_init(codec->hw_frames_ctx);
    }
    av_buffer_unref(&device);
    return result >= 0 ||
           rt_fail(report, "the encoder %s finds no hardware to use (%s); try another --encoder",
                   codec->codec->name, libav_take_error_text(result));
}

static bool choose_pixel_format(AVCodecContext *codec, const OutputFormat *format, bool has_alpha,
                                Report *report) {
    const enum AVPixelFormat *offered = formats_of(codec->codec),
                             wanted = format->pixel_format ? av_get_pix_fmt(format->pixel_format)
                                      : format->bits > 8
                                          ? (has_alpha ? AV_PIX_FMT_YUVA420P10LE
                                                       : AV_PIX_FMT_YUV420P10LE)
                                          : (has_alpha ? AV_PIX_FMT_YUVA420P : AV_PIX_FMT_YUV420P);
    if (offered && av_pix_fmt_desc_get(*offered)->flags & AV_PIX_FMT_FLAG_HWACCEL) {
        codec->pix_fmt = *offered;
        if (!attach_device(codec,
                           format->pixel_format ? wanted
                           : format->bits > 8   ? AV_PIX_FMT_P010LE
                                                : AV_PIX_FMT_NV12,
                           report))
            return false;
    } else {
        codec->pix_fmt = format->pixel_format || !offered
                             ? wanted
                             : avcodec_find_best_pix_fmt_of_list(offered, wanted, has_alpha, NULL);
    }
    const AVPixFmtDescriptor *got = av_pix_fmt_desc_get(video_codec_pixel_format(codec));
    return (got->comp[0].depth >= FFMIN(format->bits, 10) || format->bits == 8 ||
            rt_fail(report, "the encoder %s has only %d bits", format->encoder,
                    got->comp[0].depth)) &&
           (!has_alpha || got->flags & AV_PIX_FMT_FLAG_ALPHA ||
            rt_fail(report, "the encoder %s holds no alpha", format->encoder));
}

static void describe_picture(AVCodecContext *codec, bool is_video) {
    const bool is_rgb = av_pix_fmt_desc_get(video_codec_pixel_format(codec))->flags &
                        (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL);
    codec->sample_aspect_ratio = (AVRational){1, 1};
    if (!is_video)
        return;
    codec->field_order = AV_FIELD_PROGRESSIVE;
    codec->colorspace = is_rgb                                 ? AVCOL_SPC_RGB
                        : codec->codec_id == AV_CODEC_ID_MJPEG ? AVCOL_SPC_BT470BG
                                                               : AVCOL_SPC_BT709;
    codec->color_primaries = AVCOL_PRI_BT709;
    codec->color_trc = AVCOL_TRC_BT709;
    codec->color_range =
        is_rgb || codec->codec_id == AV_CODEC_ID_MJPEG ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
    codec->chroma_sample_location = is_rgb ? AVCHROMA_LOC_UNSPECIFIED : AVCHROMA_LOC_LEFT;
}

// Encoders have their own names for a constant quality.
static void set_quality(AVCodecContext *codec, const OutputFormat *format,
                        const OutputSettings *output, bool is_left_to_user, Report *report) {
    const double crf = number_or(output->crf, format->crf);
    if (!isnan(output->keyframe_seconds))
        codec->gop_size = (int)fmax(round(output->keyframe_seconds * av_q2d(codec->framerate)), 1);
    if (!isnan(output->megabits_per_second) || isnan(format->crf)) {
        codec->bit_rate = llround(1e6 * number_or(output->megabits_per_second, 0));
        return;
    }
    if (is_left_to_user)
        return;
    static const char *const names[] = {"crf", "cq", "qp"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (av_opt_set_double(codec, names[i], crf, AV_OPT_SEARCH_CHILDREN) >= 0) {
            codec->bit_rate = 0;
            return;
        }
    }
    codec->bit_rate = llround(0.25 * codec->width * codec->height * av_q2d(codec->framerate));
    rt_warn(report, "%s takes no crf, so it gets %.3g Mbit/s; output.bitrate sets that",
            format->encoder, (double)codec->bit_rate / 1e6);
}

static bool sets_quality(const char *const *options) {
    for (; options && *options; options++) {
        char key[16];
        snprintf(key, sizeof key, "%.*s", (int)strcspn(*options, "="), *options);
        if (av_match_name(key, "b,crf,cq,qp,global_quality,lossless"))
            return true;
    }
    return false;
}

static bool set_option(AVCodecContext *codec, const char *key, const char *value, Report *report) {
    int result = av_opt_set(codec, key, value, AV_OPT_SEARCH_CHILDREN);
    return result >= 0 ||
           rt_fail(report,
                   result == AVERROR_OPTION_NOT_FOUND
                       ? "the encoder %s has no option \"%s\"; `ffmpeg -h encoder=%s` lists them"
                       : "the encoder %s does not take that value of \"%s\"; see `ffmpeg -h "
                         "encoder=%s`",
                   codec->codec->name, key, codec->codec->name);
}

// It can come from a stranger's shot, and FFmpeg would run an expression such as "while(1,0)".
static bool set_profile(AVCodecContext *codec, const char *name, Report *report) {
    for (const char *letter = name; *letter; letter++) {
        if (!isalnum((unsigned char)*letter) && !strchr("_-", *letter))
            return rt_fail(report, "output.profile: expected a profile's name, not \"%.40s\"",
                           name);
    }
    return set_option(codec, "profile", name, report);
}

static bool set_options(AVCodecContext *codec, const OutputFormat *format,
                        const OutputSettings *output, const char *const *options, Report *report) {
    // By default x264 holds 40 frames to look ahead and one for each thread, and at 4K each takes
    // 50 MB.
    if (strcmp(format->encoder, "libx264") == 0 &&
        (double)codec->width * codec->height > LARGE_FRAME_PIXELS) {
        av_opt_set_int(codec, "rc-lookahead", 2, AV_OPT_SEARCH_CHILDREN);
        codec->thread_type = FF_THREAD_SLICE;
        codec->max_b_frames = 1;
        codec->refs = 2;
    }
    av_set_options_string(codec, format->default_options, "=", ",");
    const bool is_video = container_is_video(format->container);
    if (is_video)
        set_quality(codec, format, output, sets_quality(options), report);
    bool valid = !is_video || !output->profile || set_profile(codec, output->profile, report);
    for (; valid && options && *options; options++) {
        char *key = rt_format("%.*s", (int)strcspn(*options, "="), *options);
        valid = set_option(codec, key, *options + strlen(key) + 1, report);
        free(key);
    }
    return valid;
}

AVCodecContext *video_codec_open(const OutputFormat *format, const OutputSettings *output,
                                 const char *const *options, bool has_global_header,
                                 Report *report) {
    libav_capture_log();
    const AVCodec *kind = avcodec_find_encoder_by_name(format->encoder);
    if (!kind || kind->type != AVMEDIA_TYPE_VIDEO) {
        rt_fail(report,
                "this FFmpeg has no video encoder \"%s\"; choose one that `ffmpeg -encoders` lists "
                "with --encoder, or export to DIR/%%04d.png",
                format->encoder);
        return NULL;
    }
    AVCodecContext *codec = libav_check_allocation(avcodec_alloc_context3(kind));
    codec->width = output->size.width;
    codec->height = output->size.height;
    codec->framerate = (AVRational){output->fps.numerator, output->fps.denominator};
    codec->time_base = av_inv_q(codec->framerate);
    codec->flags |= AV_CODEC_FLAG_BITEXACT | (has_global_header ? AV_CODEC_FLAG_GLOBAL_HEADER : 0);
    codec->thread_count = format->container->muxer ? ENCODER_THREADS : 1;
    if (choose_pixel_format(codec, format, output->has_alpha, report) &&
        set_options(codec, format, output, options, report)) {
        describe_picture(codec, format->container->muxer != NULL);
        int result = avcodec_open2(codec, kind, NULL);
        if (result >= 0)
            return codec;
        rt_fail(report,
                "the encoder %s cannot start at %dx%d in %s (%s); try another --encoder, size or "
                "output.pixel_format",
                format->encoder, codec->width, codec->height,
                av_get_pix_fmt_name(video_codec_pixel_format(codec)),
                libav_take_error_text(result));
    }
    avcodec_free_context(&codec);
    return NULL;
}
