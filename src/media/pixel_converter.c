#include "media/pixel_converter.h"

#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
#include <libavutil/hwcontext.h>
#include <libavutil/opt.h>
#include <libswscale/swscale.h>

#include "media/libav.h"
#include "media/video_codec.h"

// One palette for a whole GIF keeps it from flickering, but all its frames must be held until then.
static const double MOST_HELD_BYTES = 500e6;

struct PixelConverter {
    const AVCodecContext *codec;
    PixelEncoding pixels;
    struct SwsContext *scaler;
    AVFrame *frame, *passed; // the second has been to the palette, or is on the hardware
    bool is_ready;
    uint16_t *levels; // deep pixels on their way to YUV; or NULL
    AVFilterGraph *graph;
    AVFilterContext *source, *sink;
};

// Left to itself, swscale uses BT.601 and puts chroma where H.264 players do not expect it.
static bool open_scaler(PixelConverter *converter, Report *report) {
    const AVFrame *frame = converter->frame;
    struct SwsContext *scaler = converter->scaler = libav_check_allocation(sws_alloc_context());
    const struct {
        const char *key;
        int64_t value;
    } options[] = {
        {"srcw", frame->width},
        {"srch", frame->height},
        {"dstw", frame->width},
        {"dsth", frame->height},
        {"src_format", converter->pixels == PIXELS_SRGB16 ? AV_PIX_FMT_RGBA64 : AV_PIX_FMT_RGBA},
        {"dst_format", frame->format},
        {"sws_flags",
         SWS_BICUBIC | SWS_BITEXACT | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INP | SWS_FULL_CHR_H_INT},
        {"dst_h_chr_pos", 0},
    };
    for (size_t i = 0; i < COUNT_OF(options); i++)
        av_opt_set_int(scaler, options[i].key, options[i].value, 0);
    if (!libav_check(sws_init_context(scaler, NULL, NULL), "cannot convert colours", report))
        return false;
    if (converter->pixels == PIXELS_SRGB16 && frame->colorspace == AVCOL_SPC_BT709)
        converter->levels =
            rt_alloc((size_t)(frame->width + 64) * (size_t)frame->height, 4 * sizeof(uint16_t));
    const int *bt709 = sws_getCoefficients(SWS_CS_ITU709);
    if (frame->colorspace == AVCOL_SPC_BT709)
        sws_setColorspaceDetails(scaler, bt709, 1, bt709, frame->color_range == AVCOL_RANGE_JPEG, 0,
                                 1 << 16, 1 << 16);
    return true;
}

static bool open_palette(PixelConverter *converter, int64_t frame_count, Report *report) {
    const AVCodecContext *codec = converter->codec;
    const bool is_shared =
        4.0 * codec->width * codec->height * (double)frame_count < MOST_HELD_BYTES;
    char *filters = rt_format(
        "buffer@in=video_size=%dx%d:pix_fmt=%d:time_base=%d/%d:pixel_aspect=1,split[a][b];"
        "[a]palettegen=stats_mode=%s[p];[b][p]paletteuse=dither=bayer:bayer_scale=4:new=%d,"
        "buffersink@out",
        codec->width, codec->height, AV_PIX_FMT_RGB32, codec->time_base.num, codec->time_base.den,
        is_shared ? "full" : "single", !is_shared);
    AVFilterGraph *graph = converter->graph = libav_check_allocation(avfilter_graph_alloc());
    int result = avfilter_graph_parse_ptr(graph, filters, NULL, NULL, NULL);
    free(filters);
    converter->source = avfilter_graph_get_filter(graph, "buffer@in");
    converter->sink = avfilter_graph_get_filter(graph, "buffersink@out");
    return libav_check(result < 0 ? result : avfilter_graph_config(graph, NULL),
                       "cannot make a palette", report);
}

PixelConverter *pixel_converter_create(const AVCodecContext *codec, PixelEncoding pixels,
                                       int64_t frame_count, Report *report) {
    PixelConverter *converter = rt_alloc(1, sizeof *converter);
    *converter = (PixelConverter){codec, pixels, .frame = libav_check_allocation(av_frame_alloc()),
                                  libav_check_allocation(av_frame_alloc())};
    const bool has_palette = codec->pix_fmt == AV_PIX_FMT_PAL8;
    AVFrame *frame = converter->frame;
    frame->width = codec->width;
    frame->height = codec->height;
    frame->format = has_palette ? AV_PIX_FMT_RGB32 : video_codec_pixel_format(codec);
    frame->colorspace = codec->colorspace;
    frame->color_primaries = codec->color_primaries;
    frame->color_trc = codec->color_trc;
    frame->color_range = codec->color_range;
    frame->chroma_location = codec->chroma_sample_location;
    if (libav_check(av_frame_get_buffer(frame, 0), "cannot hold a frame", report) &&
        (pixels == PIXELS_LINEAR_FLOAT || open_scaler(converter, report)) &&
        (!has_palette || open_palette(converter, frame_count, report)))
        return converter;
    pixel_converter_destroy(converter);
    return NULL;
}

void pixel_converter_destroy(PixelConverter *converter) {
    if (!converter)
        return;
    sws_freeContext(converter->scaler);
    free(converter->levels);
    av_frame_free(&converter->frame);
    av_frame_free(&converter->passed);
    avfilter_graph_free(&converter->graph);
    free(converter);
}

// swscale would clip them at 1.
static void part_floats(const float *pixels, AVFrame *frame) {
    static const int channels[] = {1, 2, 0, 3};
    for (size_t plane = 0; plane < COUNT_OF(channels) && frame->data[plane]; plane++) {
        const float *from = pixels + channels[plane];
        for (ptrdiff_t y = 0; y < frame->height; y++) {
            float *row = (float *)(frame->data[plane] + y * frame->linesize[plane]);
            for (int x = 0; x < frame->width; x++, from += 4)
                row[x] = *from;
        }
    }
}

// For YUV, swscale takes white to be 255 x 256, and would put ours over the legal level.
static const uint8_t *levelled(const PixelConverter *converter, const uint16_t *pixels) {
    for (size_t i = 0; i < 4 * (size_t)converter->frame->width * (size_t)converter->frame->height;
         i++)
        converter->levels[i] = (uint16_t)(pixels[i] - (i % 4 < 3 ? pixels[i] >> 8 : 0));
    return (const uint8_t *)converter->levels;
}

bool pixel_converter_send(PixelConverter *converter, const uint8_t *pixels, int64_t time,
                          Report *report) {
    AVFrame *frame = converter->frame;
    if (!pixels)
        return !converter->graph || libav_check(av_buffersrc_write_frame(converter->source, NULL),
                                                "cannot make a palette", report);
    if (!libav_check(av_frame_make_writable(frame), "cannot hold a frame", report))
        return false;
    if (converter->levels)
        pixels = levelled(converter, (const uint16_t *)pixels);
    if (converter->scaler)
        sws_scale(converter->scaler, (const uint8_t *[4]){pixels},
                  (int[4]){(int)bytes_per_pixel(converter->pixels) * frame->width}, 0,
                  frame->height, frame->data, frame->linesize);
    else
        part_floats((const float *)pixels, frame);
    frame->pts = time;
    if (converter->graph)
        return libav_check(av_buffersrc_write_frame(converter->source, frame),
                           "cannot make a palette", report);
    converter->is_ready = true;
    AVBufferRef *hardware = converter->codec->hw_frames_ctx;
    av_frame_unref(converter->passed);
    return !hardware || (libav_check(av_hwframe_get_buffer(hardware, converter->passed, 0),
                                     "cannot hold a frame", report) &&
                         libav_check(av_hwframe_transfer_data(converter->passed, frame, 0),
                                     "cannot send a frame to the hardware", report) &&
                         libav_check(av_frame_copy_props(converter->passed, frame),
                                     "cannot hold a frame", report));
}

AVFrame *pixel_converter_receive(PixelConverter *converter) {
    if (converter->graph) {
        av_frame_unref(converter->passed);
        return av_buffersink_get_frame(converter->sink, converter->passed) >= 0 ? converter->passed
                                                                                : NULL;
    }
    const bool was_ready = converter->is_ready;
    converter->is_ready = false;
    return !was_ready                        ? NULL
           : converter->codec->hw_frames_ctx ? converter->passed
                                             : converter->frame;
}
