#include "media/encoder.h"

#include "base/output.h"
#include "media/codec.h"
#include "media/converter.h"
#include "media/libav.h"
#include "media/muxer.h"
#include "media/pattern.h"

struct Encoder {
    Delivery delivery;
    Muxer *muxer; // NULL for pictures
    AVCodecContext *codec;
    Converter *converter;
    AVPacket *packet;
};

static bool start_video(Encoder *encoder, Report *report) {
    AVCodecParameters *video = libav_must(avcodec_parameters_alloc());
    bool started = libav_check(avcodec_parameters_from_context(video, encoder->codec),
                               encoder->delivery.path, report) &&
                   muxer_start(encoder->muxer, video, NULL, encoder->delivery.play != NULL, report);
    avcodec_parameters_free(&video);
    return started;
}

Encoder *encoder_open(const Delivery *delivery, Report *report) {
    Encoder *encoder = rt_alloc(1, sizeof *encoder);
    *encoder = (Encoder){*delivery, .packet = libav_must(av_packet_alloc())};
    const Format *format = &delivery->format;
    bool opened =
        format->container->muxer
            ? (encoder->muxer = muxer_open(delivery->path, &delivery->part, report)) != NULL
            : rt_output_check(delivery->path, report);
    if (opened)
        encoder->codec =
            codec_open(format, delivery->output, delivery->options,
                       encoder->muxer && muxer_wants_global_header(encoder->muxer), report);
    if (encoder->codec)
        encoder->converter = converter_create(
            encoder->codec, format->pixels, delivery->part.last + 1 - delivery->part.first, report);
    if (encoder->converter && (!encoder->muxer || start_video(encoder, report)))
        return encoder;
    encoder_close(encoder, false, report);
    return NULL;
}

static bool store_packet(Encoder *encoder, Report *report) {
    AVPacket *packet = encoder->packet;
    if (encoder->muxer)
        return muxer_write_picture(encoder->muxer, packet, report);
    char *path = pattern_fill(encoder->delivery.path, encoder->delivery.part.first + packet->pts);
    bool written = (pattern_has_number(encoder->delivery.path)
                        ? rt_write_derived_file
                        : rt_write_file)(path, packet->data, (size_t)packet->size, report);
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
           rt_fail(report, "encoding failed: %s", libav_reason(result));
}

static bool convert_and_send(Encoder *encoder, const uint8_t *pixels, int64_t time,
                             Report *report) {
    bool sent = converter_put(encoder->converter, pixels, time, report);
    for (const AVFrame *frame; sent && (frame = converter_get(encoder->converter));)
        sent = send(encoder, frame, report);
    return sent;
}

static bool send_sound(Encoder *encoder, int64_t frame, Report *report) {
    const Delivery *delivery = &encoder->delivery;
    const int64_t first = sample_of_frame(frame, delivery->part.fps);
    const size_t count = (size_t)(sample_of_frame(frame + 1, delivery->part.fps) - first);
    Sound *samples = rt_alloc(count, sizeof *samples);
    delivery->play(delivery->user, first, samples, count);
    bool sent = muxer_write_sound(encoder->muxer, samples, count, report);
    free(samples);
    return sent;
}

bool encoder_write(Encoder *encoder, const uint8_t *pixels, int64_t frame, Report *report) {
    return convert_and_send(encoder, pixels, frame - encoder->delivery.part.first, report) &&
           (!encoder->delivery.play || send_sound(encoder, frame, report));
}

bool encoder_close(Encoder *encoder, bool keep, Report *report) {
    if (!encoder)
        return false;
    keep = keep && convert_and_send(encoder, NULL, 0, report) && send(encoder, NULL, report);
    if (encoder->muxer)
        keep = muxer_close(encoder->muxer, keep, report);
    converter_destroy(encoder->converter);
    avcodec_free_context(&encoder->codec);
    av_packet_free(&encoder->packet);
    free(encoder);
    return keep;
}
