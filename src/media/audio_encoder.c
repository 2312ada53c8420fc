// Gathers samples into frames of the size that a codec wants, and encodes and muxes them.
#include "media/audio_encoder.h"

#include <libavcodec/avcodec.h>
#include <libavutil/opt.h>
#include <libswresample/swresample.h>

enum {
    BITS_PER_SECOND = 256000,
    DEFAULT_FRAME_SAMPLES = 1024, // for a codec that takes frames of any size
    INT16_FULL_SCALE = 32768,
};

struct AudioEncoder {
    AVFormatContext *file;
    AVStream *stream;
    AVCodecContext *codec;
    SwrContext *converter;   // from `buffered` to the codec's sample format
    ARRAY(int16_t) buffered; // the next frame so far, with its channels interleaved
    int64_t sent_count;      // of samples
};

static enum AVSampleFormat sample_format_for(enum AVCodecID codec_id) {
    switch (codec_id) {
    case AV_CODEC_ID_AAC:
        return AV_SAMPLE_FMT_FLTP;
    case AV_CODEC_ID_ALAC:
        return AV_SAMPLE_FMT_S16P;
    default:
        return AV_SAMPLE_FMT_S16;
    }
}

static void configure_codec(AVCodecContext *codec, const AVFormatContext *file) {
    codec->sample_rate = AUDIO_SAMPLE_RATE;
    codec->time_base = (AVRational){1, AUDIO_SAMPLE_RATE};
    codec->sample_fmt = sample_format_for(codec->codec_id);
    av_channel_layout_default(&codec->ch_layout, AUDIO_CHANNEL_COUNT);
    codec->bit_rate = BITS_PER_SECOND;
    codec->flags |= AV_CODEC_FLAG_BITEXACT;
    if (file->oformat->flags & AVFMT_GLOBALHEADER)
        codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    // The default coder adds spikes of up to 3 dB to a loud mix, and is no better at this bit rate.
    if (codec->codec_id == AV_CODEC_ID_AAC)
        av_opt_set(codec->priv_data, "aac_coder", "fast", 0);
}

// Returns FFmpeg's error code.
static int open_codec_and_converter(AudioEncoder *encoder, const AVCodec *implementation) {
    AVCodecContext *codec = encoder->codec;
    int result = avcodec_open2(codec, implementation, NULL);
    if (result >= 0)
        result = avcodec_parameters_from_context(encoder->stream->codecpar, codec);
    if (result >= 0)
        result = swr_alloc_set_opts2(&encoder->converter, &codec->ch_layout, codec->sample_fmt,
                                     AUDIO_SAMPLE_RATE, &codec->ch_layout, AV_SAMPLE_FMT_S16,
                                     AUDIO_SAMPLE_RATE, 0, NULL);
    if (result >= 0)
        result = swr_init(encoder->converter);
    return result;
}

AudioEncoder *audio_encoder_create(AVFormatContext *file, const char *encoder_name,
                                   Report *report) {
    const AVCodec *implementation = avcodec_find_encoder_by_name(encoder_name);
    if (!implementation) {
        rt_fail(report, "this FFmpeg has no sound encoder \"%s\"; try .mkv", encoder_name);
        return NULL;
    }
    AudioEncoder *encoder = rt_alloc(1, sizeof *encoder);
    *encoder = (AudioEncoder){
        .file = file,
        .stream = libav_check_allocation(avformat_new_stream(file, NULL)),
        .codec = libav_check_allocation(avcodec_alloc_context3(implementation)),
    };
    configure_codec(encoder->codec, file);
    encoder->stream->time_base = encoder->codec->time_base;
    if (!libav_check(open_codec_and_converter(encoder, implementation), encoder_name, report)) {
        audio_encoder_destroy(encoder);
        return NULL;
    }
    return encoder;
}

void audio_encoder_destroy(AudioEncoder *encoder) {
    if (!encoder)
        return;
    avcodec_free_context(&encoder->codec);
    swr_free(&encoder->converter);
    free(encoder->buffered.items);
    free(encoder);
}

// Sends the codec a frame, and writes the packets that come out. A NULL frame flushes the codec.
static bool encode_frame(AudioEncoder *encoder, const AVFrame *frame, Report *report) {
    AVPacket *packet = libav_check_allocation(av_packet_alloc());
    int result = avcodec_send_frame(encoder->codec, frame);
    while (result >= 0) {
        result = avcodec_receive_packet(encoder->codec, packet);
        if (result < 0)
            break;
        packet->stream_index = encoder->stream->index;
        av_packet_rescale_ts(packet, encoder->codec->time_base, encoder->stream->time_base);
        result = av_interleaved_write_frame(encoder->file, packet);
    }
    av_packet_free(&packet);
    return libav_is_drained(result) || libav_check(result, "cannot write the sound", report);
}

static bool encode_buffered(AudioEncoder *encoder, Report *report) {
    const int count = (int)encoder->buffered.count / AUDIO_CHANNEL_COUNT;
    AVFrame *frame = libav_check_allocation(av_frame_alloc());
    frame->nb_samples = count;
    frame->format = encoder->codec->sample_fmt;
    frame->pts = encoder->sent_count;
    av_channel_layout_default(&frame->ch_layout, AUDIO_CHANNEL_COUNT);
    const uint8_t *input_planes[] = {(const uint8_t *)encoder->buffered.items};
    // Only the sample format changes, so neither call can fail but for lack of memory.
    if (av_frame_get_buffer(frame, 0) < 0 ||
        swr_convert(encoder->converter, frame->data, count, input_planes, count) < 0)
        rt_out_of_memory();
    encoder->sent_count += count;
    encoder->buffered.count = 0;
    const bool ok = encode_frame(encoder, frame, report);
    av_frame_free(&frame);
    return ok;
}

// All sound goes through 16 bits, even for a codec that takes floats. A part stores 16 bits, so a
// joined film then has the same sound as a single export.
static int16_t quantize(float value) {
    return av_clip_int16((int)lrintf(av_clipf(value, -1, 1) * INT16_FULL_SCALE));
}

bool audio_encoder_write(AudioEncoder *encoder, const AudioSample *samples, size_t count,
                         Report *report) {
    const size_t frame_samples =
        encoder->codec->frame_size ? (size_t)encoder->codec->frame_size : DEFAULT_FRAME_SAMPLES;
    for (size_t i = 0; i < count; i++) {
        PUSH(encoder->buffered, quantize(samples[i].left));
        PUSH(encoder->buffered, quantize(samples[i].right));
        const bool is_frame_full = encoder->buffered.count == AUDIO_CHANNEL_COUNT * frame_samples;
        if (is_frame_full && !encode_buffered(encoder, report))
            return false;
    }
    return true;
}

bool audio_encoder_flush(AudioEncoder *encoder, Report *report) {
    if (encoder->buffered.count && !encode_buffered(encoder, report))
        return false;
    return encode_frame(encoder, NULL, report);
}
