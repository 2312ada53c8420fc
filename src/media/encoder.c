// Takes each frame through the pixel converter and the codec, to the muxer or to a picture file.
#include "media/encoder.h"

#include "av/libav.h"
#include "io/output.h"
#include "media/frame_pattern.h"
#include "media/muxer.h"
#include "media/pixel_converter.h"
#include "media/video_codec.h"

// Time stamps count frames from the part's first.
struct Encoder {
    EncoderOptions options;
    Muxer *muxer; // NULL for pictures
    AVCodecContext *codec;
    PixelConverter *converter;
    AVPacket *packet;
};

static bool open_output(Encoder *encoder, Report *report) {
    const EncoderOptions *options = &encoder->options;
    if (!options->format.container->muxer)
        return output_check_path(options->path, report);
    encoder->muxer = muxer_open(options->path, &options->part, report);
    return encoder->muxer != NULL;
}

static bool open_codec(Encoder *encoder, Report *report) {
    const EncoderOptions *options = &encoder->options;
    const bool needs_global_header = encoder->muxer && muxer_needs_global_header(encoder->muxer);
    encoder->codec = video_codec_open(&options->format, options->output, options->codec_options,
                                      options->picture_thread_count, needs_global_header, report);
    if (!encoder->codec)
        return false;
    encoder->converter = pixel_converter_create(encoder->codec, options->format.input_pixels,
                                                film_part_frame_count(&options->part), report);
    return encoder->converter != NULL;
}

static bool write_header(Encoder *encoder, Report *report) {
    if (!encoder->muxer)
        return true;
    AVCodecParameters *video = libav_check_allocation(avcodec_parameters_alloc());
    const MuxerStreams streams = {.video = video,
                                  .is_spherical = encoder->options.output->is_panorama,
                                  .has_audio = encoder->options.has_audio};
    const int result = avcodec_parameters_from_context(video, encoder->codec);
    const bool ok = libav_check(result, encoder->options.path, report) &&
                    muxer_write_header(encoder->muxer, &streams, report);
    avcodec_parameters_free(&video);
    return ok;
}

Encoder *encoder_open(const EncoderOptions *options, Report *report) {
    Encoder *encoder = rt_alloc(1, sizeof *encoder);
    *encoder = (Encoder){.options = *options, .packet = libav_check_allocation(av_packet_alloc())};
    if (open_output(encoder, report) && open_codec(encoder, report) &&
        write_header(encoder, report))
        return encoder;
    encoder_close(encoder, /*should_keep=*/false, report);
    return NULL;
}

// The packet of a picture's codec is the whole file.
static bool write_picture(const EncoderOptions *options, const AVPacket *packet, Report *report) {
    const size_t size = (size_t)packet->size;
    const int64_t frame = options->part.first_frame + packet->pts;
    bool ok;
    if (frame_pattern_has_number(options->path)) {
        char *path = frame_pattern_expand(options->path, frame);
        ok = output_write_derived_file(path, packet->data, size, report);
        free(path);
    } else {
        ok = output_write_file(options->path, packet->data, size, report);
    }
    if (ok && options->listener.on_picture_written)
        options->listener.on_picture_written(options->listener.user, frame);
    return ok;
}

static bool write_packet(Encoder *encoder, Report *report) {
    return encoder->muxer ? muxer_write_video(encoder->muxer, encoder->packet, report)
                          : write_picture(&encoder->options, encoder->packet, report);
}

// Sends the codec a frame, and writes the packets that come out. A NULL frame flushes the codec.
static bool encode_frame(Encoder *encoder, const AVFrame *frame, Report *report) {
    int result = avcodec_send_frame(encoder->codec, frame);
    while (result >= 0) {
        result = avcodec_receive_packet(encoder->codec, encoder->packet);
        if (result >= 0 && !write_packet(encoder, report))
            return false;
    }
    if (!libav_is_drained(result))
        return rt_fail(report, "encoding failed: %s", libav_take_error_text(result));
    return true;
}

static bool encode_converted_frames(Encoder *encoder, Report *report) {
    while (true) {
        const AVFrame *frame = pixel_converter_receive(encoder->converter);
        if (!frame)
            return true;
        if (!encode_frame(encoder, frame, report))
            return false;
    }
}

bool encoder_write_frame(Encoder *encoder, const uint8_t *pixels, const AudioSample *samples,
                         int64_t frame, Report *report) {
    const int64_t time_stamp = frame - encoder->options.part.first_frame;
    if (!pixel_converter_send(encoder->converter, pixels, time_stamp, report) ||
        !encode_converted_frames(encoder, report))
        return false;
    const size_t count = audio_sample_count_of_frame(frame, encoder->options.part.fps);
    return !encoder->options.has_audio || muxer_write_audio(encoder->muxer, samples, count, report);
}

static bool flush_video(Encoder *encoder, Report *report) {
    return pixel_converter_flush(encoder->converter, report) &&
           encode_converted_frames(encoder, report) && encode_frame(encoder, NULL, report);
}

bool encoder_close(Encoder *encoder, bool should_keep, Report *report) {
    if (!encoder)
        return false;
    bool is_kept = should_keep && flush_video(encoder, report);
    if (encoder->muxer)
        is_kept = muxer_close(encoder->muxer, is_kept, report);
    pixel_converter_destroy(encoder->converter);
    avcodec_free_context(&encoder->codec);
    av_packet_free(&encoder->packet);
    free(encoder);
    return is_kept;
}
