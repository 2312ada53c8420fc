// Sets a video encoder's pixel format, colour tags, quality and options.
#include "media/video_codec.h"

#include <libavutil/hwcontext.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
#include <string.h>

#include "av/libav.h"

enum {
    // x264's output depends on its thread count, so that is the same on every machine.
    ENCODER_THREAD_COUNT = 4,
    HARDWARE_POOL_FRAMES = 20,
    LARGE_FRAME_PIXELS = 4000000,
    // An encoder with this many bits is accepted for any request of more than 8.
    SUFFICIENT_BIT_DEPTH = 10,
};

static const double BITS_PER_MEGABIT = 1e6;
// This sets the bit rate of an encoder that has no option for a constant quality.
static const double FALLBACK_BITS_PER_PIXEL = 0.25;

// ---- The pixel format

// The list ends with AV_PIX_FMT_NONE. It is NULL if the encoder does not say.
static const enum AVPixelFormat *supported_pixel_formats(const AVCodec *implementation) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(61, 13, 100)
    const void *formats = NULL;
    avcodec_get_supported_config(NULL, implementation, AV_CODEC_CONFIG_PIX_FORMAT, 0, &formats,
                                 NULL);
    return formats;
#else
    return implementation->pix_fmts;
#endif
}

enum AVPixelFormat video_codec_pixel_format(const AVCodecContext *codec) {
    if (!codec->hw_frames_ctx)
        return codec->pix_fmt;
    return ((const AVHWFramesContext *)codec->hw_frames_ctx->data)->sw_format;
}

// Returns FFmpeg's error code.
static int create_hardware_frame_pool(AVCodecContext *codec, enum AVPixelFormat software_format) {
    const AVCodecHWConfig *config = avcodec_get_hw_config(codec->codec, 0);
    if (!config)
        return AVERROR(ENODEV);
    AVBufferRef *device = NULL;
    const int result = av_hwdevice_ctx_create(&device, config->device_type, NULL, NULL, 0);
    if (result < 0)
        return result;
    codec->hw_frames_ctx = libav_check_allocation(av_hwframe_ctx_alloc(device));
    av_buffer_unref(&device); // the pool has a reference of its own
    AVHWFramesContext *pool = (AVHWFramesContext *)codec->hw_frames_ctx->data;
    pool->format = codec->pix_fmt;
    pool->sw_format = software_format;
    pool->width = codec->width;
    pool->height = codec->height;
    pool->initial_pool_size = HARDWARE_POOL_FRAMES;
    return av_hwframe_ctx_init(codec->hw_frames_ctx);
}

// Some encoders, such as VA-API's, take only frames that are on their device.
static bool use_hardware_frames(AVCodecContext *codec, enum AVPixelFormat hardware_format,
                                const OutputFormat *format, Report *report) {
    codec->pix_fmt = hardware_format;
    enum AVPixelFormat software_format =
        format->bit_depth > 8 ? AV_PIX_FMT_P010LE : AV_PIX_FMT_NV12;
    if (format->pixel_format)
        software_format = av_get_pix_fmt(format->pixel_format);
    const int result = create_hardware_frame_pool(codec, software_format);
    if (result < 0)
        return rt_fail(report,
                       "the encoder %s finds no hardware to use (%s); try another --encoder",
                       codec->codec->name, libav_take_error_text(result));
    return true;
}

static enum AVPixelFormat usual_pixel_format(int bit_depth, bool has_alpha) {
    if (bit_depth > 8)
        return has_alpha ? AV_PIX_FMT_YUVA420P10LE : AV_PIX_FMT_YUV420P10LE;
    return has_alpha ? AV_PIX_FMT_YUVA420P : AV_PIX_FMT_YUV420P;
}

static bool choose_pixel_format(AVCodecContext *codec, const OutputFormat *format, bool has_alpha,
                                Report *report) {
    const enum AVPixelFormat *supported = supported_pixel_formats(codec->codec);
    if (supported && av_pix_fmt_desc_get(supported[0])->flags & AV_PIX_FMT_FLAG_HWACCEL)
        return use_hardware_frames(codec, supported[0], format, report);
    const enum AVPixelFormat usual = usual_pixel_format(format->bit_depth, has_alpha);
    if (format->pixel_format)
        codec->pix_fmt = av_get_pix_fmt(format->pixel_format);
    else if (supported)
        codec->pix_fmt = avcodec_find_best_pix_fmt_of_list(supported, usual, has_alpha, NULL);
    else
        codec->pix_fmt = usual;
    return true;
}

static bool check_pixel_format(const AVCodecContext *codec, const OutputFormat *format,
                               bool has_alpha, Report *report) {
    const AVPixFmtDescriptor *descriptor = av_pix_fmt_desc_get(video_codec_pixel_format(codec));
    const int bit_depth = descriptor->comp[0].depth;
    if (format->bit_depth != 8 && bit_depth < FFMIN(format->bit_depth, SUFFICIENT_BIT_DEPTH))
        return rt_fail(report, "the encoder %s has only %d bits", format->encoder, bit_depth);
    if (has_alpha && !(descriptor->flags & AV_PIX_FMT_FLAG_ALPHA))
        return rt_fail(report, "the encoder %s holds no alpha", format->encoder);
    return true;
}

// Video is BT.709 at limited range, except where the pixel format or the codec rules that out.
static void set_video_tags(AVCodecContext *codec) {
    const AVPixFmtDescriptor *descriptor = av_pix_fmt_desc_get(video_codec_pixel_format(codec));
    codec->field_order = AV_FIELD_PROGRESSIVE;
    codec->color_primaries = AVCOL_PRI_BT709;
    codec->color_trc = AVCOL_TRC_BT709;
    if (descriptor->flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL)) {
        codec->colorspace = AVCOL_SPC_RGB;
        codec->color_range = AVCOL_RANGE_JPEG;
        codec->chroma_sample_location = AVCHROMA_LOC_UNSPECIFIED;
        return;
    }
    const bool is_jpeg = codec->codec_id == AV_CODEC_ID_MJPEG;
    codec->colorspace = is_jpeg ? AVCOL_SPC_BT470BG : AVCOL_SPC_BT709;
    codec->color_range = is_jpeg ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
    codec->chroma_sample_location = AVCHROMA_LOC_LEFT;
}

// ---- Options

// The KEY of a KEY=VALUE.
static char *option_key(const char *option) {
    return rt_format("%.*s", (int)strcspn(option, "="), option);
}

static bool has_quality_option(const char *const *user_options) {
    for (const char *const *option = user_options; option && *option; option++) {
        char *key = option_key(*option);
        const bool sets_quality = av_match_name(key, "b,crf,cq,qp,global_quality,lossless");
        free(key);
        if (sets_quality)
            return true;
    }
    return false;
}

// Encoders have different names for a constant quality. Returns false if this one has none.
static bool set_constant_quality(AVCodecContext *codec, double crf) {
    static const char *const keys[] = {"crf", "cq", "qp"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (av_opt_set_double(codec, keys[i], crf, AV_OPT_SEARCH_CHILDREN) >= 0) {
            codec->bit_rate = 0;
            return true;
        }
    }
    return false;
}

static void set_quality(AVCodecContext *codec, const OutputFormat *format,
                        const OutputSettings *output, const char *const *user_options,
                        Report *report) {
    const double fps = av_q2d(codec->framerate);
    if (!isnan(output->keyframe_seconds))
        codec->gop_size = (int)fmax(round(output->keyframe_seconds * fps), 1);
    // A setting that was not given is NAN. With no bit rate given, a codec that has no constant
    // quality, such as ProRes, gets 0, which leaves the rate to the codec.
    if (!isnan(output->megabits_per_second) || isnan(format->default_crf)) {
        codec->bit_rate = llround(BITS_PER_MEGABIT * number_or(output->megabits_per_second, 0));
        return;
    }
    if (has_quality_option(user_options) ||
        set_constant_quality(codec, number_or(output->crf, format->default_crf)))
        return;
    codec->bit_rate = llround(FALLBACK_BITS_PER_PIXEL * codec->width * codec->height * fps);
    rt_warn(report, "%s takes no crf, so it gets %.3g Mbit/s; output.bitrate sets that",
            format->encoder, (double)codec->bit_rate / BITS_PER_MEGABIT);
}

static bool set_option(AVCodecContext *codec, const char *key, const char *value, Report *report) {
    const char *name = codec->codec->name;
    const int result = av_opt_set(codec, key, value, AV_OPT_SEARCH_CHILDREN);
    if (result == AVERROR_OPTION_NOT_FOUND)
        return rt_fail(report,
                       "the encoder %s has no option \"%s\"; `ffmpeg -h encoder=%s` lists them",
                       name, key, name);
    if (result < 0)
        return rt_fail(
            report, "the encoder %s does not take that value of \"%s\"; see `ffmpeg -h encoder=%s`",
            name, key, name);
    return true;
}

// A profile can come from a shot file that someone else wrote, and FFmpeg would evaluate an
// expression such as "while(1,0)". So only a plain name is passed on.
static bool set_profile(AVCodecContext *codec, const char *profile, Report *report) {
    for (const char *character = profile; *character; character++) {
        if (!g_ascii_isalnum(*character) && !strchr("_-", *character))
            return rt_fail(report, "output.profile: expected a profile's name, not \"%.40s\"",
                           profile);
    }
    return set_option(codec, "profile", profile, report);
}

// By default x264 holds 40 frames to look ahead and one for each thread, and at 4K each takes 50
// MB.
static void reduce_x264_memory(AVCodecContext *codec) {
    av_opt_set_int(codec, "rc-lookahead", 2, AV_OPT_SEARCH_CHILDREN);
    codec->thread_type = FF_THREAD_SLICE;
    codec->max_b_frames = 1;
    codec->refs = 2;
}

// Later options win: the format's defaults, then the shot's settings, and then the user's options.
static bool set_options(AVCodecContext *codec, const OutputFormat *format,
                        const OutputSettings *output, const char *const *user_options,
                        Report *report) {
    if (strcmp(format->encoder, "libx264") == 0 &&
        (double)codec->width * codec->height > LARGE_FRAME_PIXELS)
        reduce_x264_memory(codec);
    av_set_options_string(codec, format->default_options, "=", ",");
    if (container_is_video(format->container)) {
        set_quality(codec, format, output, user_options, report);
        if (output->profile && !set_profile(codec, output->profile, report))
            return false;
    }
    for (const char *const *option = user_options; option && *option; option++) {
        char *key = option_key(*option);
        const char *value = *option + strlen(key) + 1;
        const bool ok = set_option(codec, key, value, report);
        free(key);
        if (!ok)
            return false;
    }
    return true;
}

// ---- Opening

static bool configure_and_open(AVCodecContext *codec, const OutputFormat *format,
                               const OutputSettings *output, const char *const *user_options,
                               Report *report) {
    const bool is_picture = !format->container->muxer;
    codec->width = output->size.width;
    codec->height = output->size.height;
    codec->framerate = (AVRational){output->fps.numerator, output->fps.denominator};
    codec->time_base = av_inv_q(codec->framerate);
    codec->flags |= AV_CODEC_FLAG_BITEXACT;
    if (!choose_pixel_format(codec, format, output->has_alpha, report) ||
        !check_pixel_format(codec, format, output->has_alpha, report) ||
        !set_options(codec, format, output, user_options, report))
        return false;
    codec->sample_aspect_ratio = (AVRational){1, 1};
    if (!is_picture)
        set_video_tags(codec);
    const int result = avcodec_open2(codec, codec->codec, NULL);
    if (result < 0)
        return rt_fail(report,
                       "the encoder %s cannot start at %dx%d in %s (%s); try another --encoder, "
                       "size or output.pixel_format",
                       format->encoder, codec->width, codec->height,
                       av_get_pix_fmt_name(video_codec_pixel_format(codec)),
                       libav_take_error_text(result));
    return true;
}

// A download of Retake has few enough encoders to list, and comes with no `ffmpeg`.
static void fail_with_unknown_encoder(const char *name, Report *report) {
    enum { MAX_LIST_LENGTH = 300 };
    GString *list = g_string_new("of");
    void *iterator = NULL;
    for (const AVCodec *codec; (codec = av_codec_iterate(&iterator));) {
        if (av_codec_is_encoder(codec) && codec->type == AVMEDIA_TYPE_VIDEO)
            g_string_append_printf(list, " %s,", codec->name);
    }
    rt_fail(report,
            "this FFmpeg has no video encoder \"%s\"; choose one %s with --encoder, or export to "
            "DIR/%%04d.png",
            name, list->len < MAX_LIST_LENGTH ? list->str : "that `ffmpeg -encoders` lists");
    g_string_free(list, true);
}

AVCodecContext *video_codec_open(const OutputFormat *format, const OutputSettings *output,
                                 const char *const *user_options, int picture_thread_count,
                                 bool needs_global_header, Report *report) {
    libav_capture_log();
    const AVCodec *implementation = avcodec_find_encoder_by_name(format->encoder);
    if (!implementation || implementation->type != AVMEDIA_TYPE_VIDEO) {
        fail_with_unknown_encoder(format->encoder, report);
        return NULL;
    }
    AVCodecContext *codec = libav_check_allocation(avcodec_alloc_context3(implementation));
    codec->thread_count =
        format->container->muxer ? ENCODER_THREAD_COUNT : FFMAX(picture_thread_count, 1);
    if (needs_global_header)
        codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    if (!configure_and_open(codec, format, output, user_options, report)) {
        avcodec_free_context(&codec);
        return NULL;
    }
    return codec;
}
