// Reads the headers of WebP and TGA files, and decodes those with FFmpeg, which every build of
// Retake has already.
#include "model/image_ffmpeg.h"

#include <libavcodec/avcodec.h>
#include <libswscale/swscale.h>
#include <string.h>

#include "base/memory.h"

enum {
    RIFF_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    SIDE_BITS = 14,
    SIDE_MASK = (1 << SIDE_BITS) - 1
};

bool webp_read_size(ByteCursor encoded, int64_t *width, int64_t *height, Report *report) {
    const uint64_t animation_flag = 2;
    rt_cursor_read(&encoded, RIFF_HEADER_SIZE);
    const ByteCursor header = rt_cursor_read(&encoded, CHUNK_HEADER_SIZE);
    const int kind = header.has_failed ? 0 : header.data[3]; // of "VP8X", "VP8L" or "VP8 "
    if (kind == 'X') {
        if (rt_cursor_read_uint(&encoded, 4) & animation_flag)
            return rt_fail(report, "it is an animated WebP; save one frame of it");
        *width = (int64_t)rt_cursor_read_uint(&encoded, 3) + 1;
        *height = (int64_t)rt_cursor_read_uint(&encoded, 3) + 1;
    } else if (kind == 'L') {
        const int64_t bits = (int64_t)(rt_cursor_read_uint(&encoded, 5) >> 8); // after a signature
        *width = (bits & SIDE_MASK) + 1;
        *height = (bits >> SIDE_BITS & SIDE_MASK) + 1;
    } else {
        rt_cursor_read(&encoded, 6); // the frame's tag and start code
        *width = (int64_t)rt_cursor_read_uint(&encoded, 2) & SIDE_MASK;
        *height = (int64_t)rt_cursor_read_uint(&encoded, 2) & SIDE_MASK;
    }
    return !encoded.has_failed || rt_fail(report, "damaged WebP: it is cut short");
}

static bool convert_to_rgba(const AVFrame *frame, Image *image) {
    if (frame->width != image->width || frame->height != image->height)
        return false;
    struct SwsContext *scaler = sws_getContext(
        frame->width, frame->height, frame->format, frame->width, frame->height, AV_PIX_FMT_RGBA,
        SWS_BILINEAR | SWS_FULL_CHR_H_INT | SWS_ACCURATE_RND | SWS_BITEXACT, NULL, NULL, NULL);
    AVFrame *rgba = av_frame_alloc(); // the scaler may write past the end of a row
    const bool ok = scaler && rgba && sws_scale_frame(scaler, rgba, frame) >= 0;
    for (int y = 0; ok && y < image->height; y++)
        memcpy(image_pixel(image, 0, y), rgba->data[0] + (ptrdiff_t)y * rgba->linesize[0],
               4 * (size_t)image->width);
    av_frame_free(&rgba);
    sws_freeContext(scaler);
    return ok;
}

static bool decode(enum AVCodecID format, const char *format_name, ByteCursor encoded, Image *image,
                   Report *report) {
    const AVCodec *codec = avcodec_find_decoder(format);
    if (!codec)
        return rt_fail(report, "this FFmpeg has no %s decoder", format_name);
    AVCodecContext *decoder = avcodec_alloc_context3(codec);
    AVPacket *packet = av_packet_alloc();
    AVFrame *frame = av_frame_alloc();
    if (!decoder || !packet || !frame || av_new_packet(packet, (int)encoded.remaining) < 0)
        rt_out_of_memory();
    memcpy(packet->data, encoded.data, encoded.remaining);
    decoder->max_pixels = IMAGE_MAX_PIXELS;
    decoder->log_level_offset = AV_LOG_TRACE; // the failure is reported here
    const bool ok = avcodec_open2(decoder, codec, NULL) >= 0 &&
                    avcodec_send_packet(decoder, packet) >= 0 &&
                    avcodec_receive_frame(decoder, frame) >= 0 && convert_to_rgba(frame, image);
    av_frame_free(&frame);
    av_packet_free(&packet);
    avcodec_free_context(&decoder);
    return ok || rt_fail(report, "damaged %s", format_name);
}

bool webp_decode(ByteCursor encoded, Image *image, Report *report) {
    return decode(AV_CODEC_ID_WEBP, "WebP", encoded, image, report);
}

bool tga_read_size(ByteCursor encoded, int64_t *width, int64_t *height, Report *report) {
    const size_t size_offset = 12;
    rt_cursor_read(&encoded, size_offset);
    *width = (int64_t)rt_cursor_read_uint(&encoded, 2);
    *height = (int64_t)rt_cursor_read_uint(&encoded, 2);
    return !encoded.has_failed || rt_fail(report, "damaged TGA: it is cut short");
}

bool tga_decode(ByteCursor encoded, Image *image, Report *report) {
    return decode(AV_CODEC_ID_TARGA, "TGA", encoded, image, report);
}
