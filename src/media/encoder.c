#include "media/encoder.h"

#include "io/output.h"
#include "media/frame_pattern.h"
#include "media/libav.h"
#include "media/muxer.h"
#include "media/pixel_converter.h"
#include "media/video_codec.h"

struct Encoder {
    EncoderOptions delivery;
    Muxer *muxer; // NULL for pictures
    AVCodecContext *codec;
    PixelConverter *converter;
    AVPacket *packet;
};

static bool start_video(Encoder *encoder, Report *report) {
    AVCodecParameters *video = libav_check_allocation(avcodec_parameters_alloc());
    bool started = libav_check(avcodec_parameters_from_context(video, encoder->codec),
                               encoder->delivery.path, report) &&
                   muxer_write_header(encoder->muxer, video, NULL,
                                      encoder->delivery.read_audio != NULL, report);
    avcodec_parameters_free(&video);
    return started;
}

Encoder *encoder_open(const EncoderOptions *delivery, Report *report) {
    Encoder *encoder = rt_alloc(1, sizeof *encoder);
    *encoder = (Encoder){*delivery, .packet = libav_check_allocation(av_packet_alloc())};
    const OutputFormat *format = &delivery->format;
    bool opened =
        format->container->muxer
            ? (encoder->muxer = muxer_open(delivery->path, &delivery->part, report)) != NULL
            : output_check_path(delivery->path, report);
    if (opened)
        encoder->codec =
            video_codec_open(format, delivery->output, delivery->codec_options,
                             encoder->muxer && muxer_needs_global_header(encoder->muxer), report);
    if (encoder->codec)
        encoder->converter = pixel_converter_create(
            encoder->codec, format->input_pixels,
            delivery->part.last_frame + 1 - delivery->part.first_frame, report);
    if (encoder->converter && (!encoder->muxer || start_video(encoder, report)))
        return encoder;
    encoder_close(encoder, false, report);
    return NULL;
}

static bool store_packet(Encoder *encoder, Report *report) {
    AVPacket *packet = encoder->packet;
    if (encoder->muxer)
        return muxer_write_video(encoder->muxer, packet, report);
    char *path = frame_pattern_expand(encoder->delivery.path,
                                      encoder->delivery.part.first_frame + packet->pts);
    bool written = (frame_pattern_has_number(encoder->delivery.path)
                        ? output_write_derived_file
                        : output_write_file)(path, packet->data, (size_t)packet->size, report);
    free(path);
    return written;
}

// A NULL frame flushes the encoder.
static bool send(Encoder *encoder, const AVFrame *frame, Report *report) {
    int result = avcodec_send_frame(encoder->codec, frame);
    while (result >= 0 && (result = avcodec_receive_packet(encoder->codec, encoder->packet)) >= 0) {
        if (!store_packet(encoder, report))
            return false;
    }
    return result == AVERROR(EAGAIN) || result == AVERROR_EOF ||
           rt_fail(report, "encoding failed: %s", libav_take_error_text(result));
}

static bool convert_and_send(Encoder *encoder, const uint8_t *pixels, int64_t time,
                             Report *report) {
    bool sent = pixel_converter_send(encoder->converter, pixels, time, report);
    for (const AVFrame *frame; sent && (frame = pixel_converter_receive(encoder->converter));)
        sent = send(encoder, frame, report);
    return sent;
}

static bool send_sound(Encoder *encoder, int64_t frame, Report *report) {
    const EncoderOptions *delivery = &encoder->delivery;
    const int64_t first = audio_first_sample_of_frame(frame, delivery->part.fps);
    const size_t count =
        (size_t)(audio_first_sample_of_frame(frame + 1, delivery->part.fps) - first);
    AudioSample *samples = rt_alloc(count, sizeof *samples);
    delivery->read_audio(delivery->user, first, samples, count);
    bool sent = muxer_write_audio(encoder->muxer, samples, count, report);
    free(samples);
    return sent;
}

bool encoder_write_frame(Encoder *encoder, const uint8_t *pixels, int64_t frame, Report *report) {
    return convert_and_send(encoder, pixels, frame - encoder->delivery.part.first_frame, report) &&
           (!encoder->delivery.read_audio || send_sound(encoder, frame, report));
}

bool encoder_close(Encoder *encoder, bool keep, Report *report) {
    if (!encoder)
        return false;
    keep = keep && convert_and_send(encoder, NULL, 0, report) && send(encoder, NULL, report);
    if (encoder->muxer)
        keep = muxer_close(encoder->muxer, keep, report);
    pixel_converter_destroy(encoder->converter);
    avcodec_free_context(&encoder->codec);
    av_packet_free(&encoder->packet);
    free(encoder);
    return keep;
}
