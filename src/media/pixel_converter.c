// Converts pixels with swscale, and then reduces them to a palette or uploads them to a hardware
// encoder if the codec needs that.
#include "media/pixel_converter.h"

#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
#include <libavutil/hwcontext.h>
#include <libavutil/opt.h>
#include <libswscale/swscale.h>

#include "av/libav.h"
#include "media/video_codec.h"

#define FRAME_ERROR "cannot hold a frame"
#define PALETTE_ERROR "cannot make a palette"

enum { RED, GREEN, BLUE, ALPHA, RGBA_CHANNELS };

// One palette for a whole GIF keeps it from flickering, but all of its frames must then be held in
// memory. Beyond this size, each frame gets a palette of its own.
static const double MAX_SHARED_PALETTE_BYTES = 500e6;

struct PixelConverter {
    const AVCodecContext *codec;
    PixelEncoding input_encoding;
    uint16_t *rescaled_pixels; // a copy of 16-bit input that is to become YUV; otherwise NULL
    struct SwsContext *scaler; // NULL for floats
    AVFrame *converted_frame;
    AVFrame *final_frame;   // `converted_frame` after the palette or the upload, if there is one
    bool has_pending_frame; // one waits to be received. Not used with a palette
    AVFilterGraph *palette_graph; // or NULL
    AVFilterContext *palette_source, *palette_sink;
};

// Left to itself, swscale uses BT.601, and puts chroma where H.264 players do not expect it.
static bool open_scaler(PixelConverter *converter, Report *report) {
    const AVFrame *frame = converter->converted_frame;
    const bool is_16_bit = converter->input_encoding == PIXELS_SRGB16;
    converter->scaler = libav_check_allocation(sws_alloc_context());
    const struct {
        const char *key;
        int64_t value;
    } options[] = {
        {"srcw", frame->width},
        {"srch", frame->height},
        {"dstw", frame->width},
        {"dsth", frame->height},
        {"src_format", is_16_bit ? AV_PIX_FMT_RGBA64 : AV_PIX_FMT_RGBA},
        {"dst_format", frame->format},
        {"sws_flags",
         SWS_BICUBIC | SWS_BITEXACT | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INP | SWS_FULL_CHR_H_INT},
        {"dst_h_chr_pos", 0}, // chroma is sited at the left luma sample
    };
    for (size_t i = 0; i < COUNT_OF(options); i++)
        av_opt_set_int(converter->scaler, options[i].key, options[i].value, 0);
    if (!libav_check(sws_init_context(converter->scaler, NULL, NULL), "cannot convert colours",
                     report))
        return false;
    if (frame->colorspace != AVCOL_SPC_BT709)
        return true;
    const int *bt709 = sws_getCoefficients(SWS_CS_ITU709);
    const bool is_input_full_range = true;
    const bool is_output_full_range = frame->color_range == AVCOL_RANGE_JPEG;
    const int brightness = 0;
    const int unity = 1 << 16; // of contrast and saturation, in 16.16 fixed point
    sws_setColorspaceDetails(converter->scaler, bt709, is_input_full_range, bt709,
                             is_output_full_range, brightness, unity, unity);
    if (is_16_bit)
        converter->rescaled_pixels =
            rt_alloc((size_t)(frame->width + INPUT_PADDING_PIXELS) * (size_t)frame->height,
                     bytes_per_pixel(PIXELS_SRGB16));
    return true;
}

static bool open_palette_graph(PixelConverter *converter, int64_t frame_count, Report *report) {
    const AVCodecContext *codec = converter->codec;
    const double film_bytes =
        (double)RGBA_CHANNELS * codec->width * codec->height * (double)frame_count;
    const bool is_shared = film_bytes < MAX_SHARED_PALETTE_BYTES;
    char *description = rt_format(
        "buffer@in=video_size=%dx%d:pix_fmt=%d:time_base=%d/%d:pixel_aspect=1,split[a][b];"
        "[a]palettegen=stats_mode=%s[p];[b][p]paletteuse=dither=bayer:bayer_scale=4:new=%d,"
        "buffersink@out",
        codec->width, codec->height, AV_PIX_FMT_RGB32, codec->time_base.num, codec->time_base.den,
        is_shared ? "full" : "single", !is_shared);
    AVFilterGraph *graph = libav_check_allocation(avfilter_graph_alloc());
    converter->palette_graph = graph;
    const int result = avfilter_graph_parse_ptr(graph, description, NULL, NULL, NULL);
    free(description);
    if (!libav_check(result, PALETTE_ERROR, report))
        return false;
    converter->palette_source = avfilter_graph_get_filter(graph, "buffer@in");
    converter->palette_sink = avfilter_graph_get_filter(graph, "buffersink@out");
    return libav_check(avfilter_graph_config(graph, NULL), PALETTE_ERROR, report);
}

static bool open_stages(PixelConverter *converter, int64_t frame_count, Report *report) {
    const AVCodecContext *codec = converter->codec;
    const bool has_palette = codec->pix_fmt == AV_PIX_FMT_PAL8;
    AVFrame *frame = converter->converted_frame;
    frame->width = codec->width;
    frame->height = codec->height;
    frame->format = has_palette ? AV_PIX_FMT_RGB32 : video_codec_pixel_format(codec);
    frame->colorspace = codec->colorspace;
    frame->color_primaries = codec->color_primaries;
    frame->color_trc = codec->color_trc;
    frame->color_range = codec->color_range;
    frame->chroma_location = codec->chroma_sample_location;
    if (!libav_check(av_frame_get_buffer(frame, 0), FRAME_ERROR, report))
        return false;
    if (converter->input_encoding != PIXELS_LINEAR_FLOAT && !open_scaler(converter, report))
        return false;
    return !has_palette || open_palette_graph(converter, frame_count, report);
}

PixelConverter *pixel_converter_create(const AVCodecContext *codec, PixelEncoding input_encoding,
                                       int64_t frame_count, Report *report) {
    PixelConverter *converter = rt_alloc(1, sizeof *converter);
    *converter = (PixelConverter){
        .codec = codec,
        .input_encoding = input_encoding,
        .converted_frame = libav_check_allocation(av_frame_alloc()),
        .final_frame = libav_check_allocation(av_frame_alloc()),
    };
    if (!open_stages(converter, frame_count, report)) {
        pixel_converter_destroy(converter);
        return NULL;
    }
    return converter;
}

void pixel_converter_destroy(PixelConverter *converter) {
    if (!converter)
        return;
    sws_freeContext(converter->scaler);
    free(converter->rescaled_pixels);
    av_frame_free(&converter->converted_frame);
    av_frame_free(&converter->final_frame);
    avfilter_graph_free(&converter->palette_graph);
    free(converter);
}

// Floats do not go through swscale, which would clip them at 1.
static void copy_floats_to_planes(const float *pixels, AVFrame *frame) {
    static const int channel_of_plane[] = {GREEN, BLUE, RED, ALPHA};
    for (size_t plane = 0; plane < COUNT_OF(channel_of_plane) && frame->data[plane]; plane++) {
        for (ptrdiff_t y = 0; y < frame->height; y++) {
            const float *input_row = pixels + y * frame->width * RGBA_CHANNELS;
            float *output_row = (float *)(frame->data[plane] + y * frame->linesize[plane]);
            for (ptrdiff_t x = 0; x < frame->width; x++)
                output_row[x] = input_row[x * RGBA_CHANNELS + channel_of_plane[plane]];
        }
    }
}

// When it makes YUV, swscale takes 16-bit white to be 255 x 256, and so would put a white of 65535
// above the legal level. This scales colours by 255/256, and leaves alpha as it is.
static void rescale_for_yuv(const uint16_t *pixels, size_t pixel_count, uint16_t *rescaled) {
    for (size_t i = 0; i < RGBA_CHANNELS * pixel_count; i++) {
        const bool is_alpha = i % RGBA_CHANNELS == ALPHA;
        rescaled[i] = is_alpha ? pixels[i] : (uint16_t)(pixels[i] - (pixels[i] >> 8));
    }
}

static void convert_with_scaler(PixelConverter *converter, const uint8_t *pixels) {
    AVFrame *frame = converter->converted_frame;
    if (converter->rescaled_pixels) {
        rescale_for_yuv((const uint16_t *)pixels, (size_t)frame->width * (size_t)frame->height,
                        converter->rescaled_pixels);
        pixels = (const uint8_t *)converter->rescaled_pixels;
    }
    const uint8_t *planes[AV_NUM_DATA_POINTERS] = {pixels};
    const int strides[AV_NUM_DATA_POINTERS] = {(int)bytes_per_pixel(converter->input_encoding) *
                                               frame->width};
    sws_scale(converter->scaler, planes, strides, 0, frame->height, frame->data, frame->linesize);
}

static bool upload_to_hardware(PixelConverter *converter, Report *report) {
    const AVFrame *source = converter->converted_frame;
    AVFrame *target = converter->final_frame;
    av_frame_unref(target);
    return libav_check(av_hwframe_get_buffer(converter->codec->hw_frames_ctx, target, 0),
                       FRAME_ERROR, report) &&
           libav_check(av_hwframe_transfer_data(target, source, 0),
                       "cannot send a frame to the hardware", report) &&
           libav_check(av_frame_copy_props(target, source), FRAME_ERROR, report);
}

bool pixel_converter_send(PixelConverter *converter, const uint8_t *pixels, int64_t time_stamp,
                          Report *report) {
    AVFrame *frame = converter->converted_frame;
    if (!libav_check(av_frame_make_writable(frame), FRAME_ERROR, report))
        return false;
    if (converter->scaler)
        convert_with_scaler(converter, pixels);
    else
        copy_floats_to_planes((const float *)pixels, frame);
    frame->pts = time_stamp;
    if (converter->palette_graph)
        return libav_check(av_buffersrc_write_frame(converter->palette_source, frame),
                           PALETTE_ERROR, report);
    converter->has_pending_frame = true;
    return !converter->codec->hw_frames_ctx || upload_to_hardware(converter, report);
}

bool pixel_converter_flush(PixelConverter *converter, Report *report) {
    if (!converter->palette_graph)
        return true;
    return libav_check(av_buffersrc_write_frame(converter->palette_source, NULL), PALETTE_ERROR,
                       report);
}

const AVFrame *pixel_converter_receive(PixelConverter *converter) {
    if (converter->palette_graph) {
        av_frame_unref(converter->final_frame);
        const int result = av_buffersink_get_frame(converter->palette_sink, converter->final_frame);
        return result >= 0 ? converter->final_frame : NULL;
    }
    if (!converter->has_pending_frame)
        return NULL;
    converter->has_pending_frame = false;
    return converter->codec->hw_frames_ctx ? converter->final_frame : converter->converted_frame;
}
