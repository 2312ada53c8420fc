#include "media/audio_encoder.h"

#include <libavcodec/avcodec.h>
#include <libavutil/opt.h>
#include <libswresample/swresample.h>

enum { BITRATE = 256000, PCM_BLOCK = 1024 };

struct AudioEncoder {
    AVFormatContext *file;
    AVStream *stream;
    AVCodecContext *codec;
    SwrContext *converter;
    ARRAY(int16_t) waiting; // left and right in turn
    int64_t samples_sent;
};

AudioEncoder *audio_encoder_create(AVFormatContext *file, const char *encoder, Report *report) {
    const AVCodec *kind = avcodec_find_encoder_by_name(encoder);
    if (!kind) {
        rt_fail(report, "this FFmpeg has no sound encoder \"%s\"; try .mkv", encoder);
        return NULL;
    }
    AudioEncoder *track = rt_alloc(1, sizeof *track);
    *track = (AudioEncoder){file, libav_check_allocation(avformat_new_stream(file, NULL)),
                            libav_check_allocation(avcodec_alloc_context3(kind))};
    AVCodecContext *codec = track->codec;
    codec->sample_rate = AUDIO_SAMPLE_RATE;
    codec->time_base = track->stream->time_base = (AVRational){1, AUDIO_SAMPLE_RATE};
    codec->sample_fmt = kind->id == AV_CODEC_ID_AAC    ? AV_SAMPLE_FMT_FLTP
                        : kind->id == AV_CODEC_ID_ALAC ? AV_SAMPLE_FMT_S16P
                                                       : AV_SAMPLE_FMT_S16;
    codec->bit_rate = BITRATE;
    // The default coder adds spikes of up to 3 dB to a loud mix. At this rate it is no better.
    if (kind->id == AV_CODEC_ID_AAC)
        av_opt_set(codec->priv_data, "aac_coder", "fast", 0);
    codec->flags |= AV_CODEC_FLAG_BITEXACT |
                    (file->oformat->flags & AVFMT_GLOBALHEADER ? AV_CODEC_FLAG_GLOBAL_HEADER : 0);
    av_channel_layout_default(&codec->ch_layout, 2);
    if (libav_check(avcodec_open2(codec, kind, NULL), encoder, report) &&
        libav_check(avcodec_parameters_from_context(track->stream->codecpar, codec), encoder,
                    report) &&
        libav_check(swr_alloc_set_opts2(&track->converter, &codec->ch_layout, codec->sample_fmt,
                                        AUDIO_SAMPLE_RATE, &codec->ch_layout, AV_SAMPLE_FMT_S16,
                                        AUDIO_SAMPLE_RATE, 0, NULL),
                    encoder, report) &&
        libav_check(swr_init(track->converter), encoder, report))
        return track;
    audio_encoder_destroy(track);
    return NULL;
}

void audio_encoder_destroy(AudioEncoder *track) {
    if (!track)
        return;
    avcodec_free_context(&track->codec);
    swr_free(&track->converter);
    free(track->waiting.items);
    free(track);
}

// With nothing waiting, it flushes the encoder.
static bool encode_waiting(AudioEncoder *track, Report *report) {
    AVCodecContext *codec = track->codec;
    AVFrame *frame = libav_check_allocation(av_frame_alloc());
    AVPacket *packet = libav_check_allocation(av_packet_alloc());
    const int count = frame->nb_samples = (int)track->waiting.count / 2;
    frame->format = codec->sample_fmt;
    frame->pts = track->samples_sent;
    av_channel_layout_default(&frame->ch_layout, 2);
    track->samples_sent += count;
    track->waiting.count = 0;
    if (count &&
        (av_frame_get_buffer(frame, 0) < 0 ||
         swr_convert(track->converter, frame->data, count,
                     (const uint8_t *[]){(const uint8_t *)track->waiting.items}, count) < 0))
        rt_out_of_memory();
    int result = avcodec_send_frame(codec, count ? frame : NULL);
    while (result >= 0 && (result = avcodec_receive_packet(codec, packet)) >= 0) {
        packet->stream_index = track->stream->index;
        av_packet_rescale_ts(packet, codec->time_base, track->stream->time_base);
        result = av_interleaved_write_frame(track->file, packet);
    }
    av_frame_free(&frame);
    av_packet_free(&packet);
    return result == AVERROR(EAGAIN) || result == AVERROR_EOF ||
           libav_check(result, "cannot write the sound", report);
}

// Every path goes through 16 bits, so a joined film's sound is the single export's.
bool audio_encoder_write(AudioEncoder *track, const AudioSample *samples, size_t count,
                         Report *report) {
    const size_t block = track->codec->frame_size ? (size_t)track->codec->frame_size : PCM_BLOCK;
    for (size_t i = 0; i < count; i++) {
        PUSH(track->waiting, av_clip_int16((int)lrintf(av_clipf(samples[i].left, -1, 1) * 32768)));
        PUSH(track->waiting, av_clip_int16((int)lrintf(av_clipf(samples[i].right, -1, 1) * 32768)));
        if (track->waiting.count == 2 * block && !encode_waiting(track, report))
            return false;
    }
    return true;
}

bool audio_encoder_flush(AudioEncoder *track, Report *report) {
    return (!track->waiting.count || encode_waiting(track, report)) &&
           encode_waiting(track, report);
}
