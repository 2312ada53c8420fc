#include "media/audio_decoder.h"

#include <libavcodec/avcodec.h>
#include <libavutil/opt.h>
#include <libswresample/swresample.h>

#include "media/libav.h"

struct AudioDecoder {
    AVFormatContext *demuxer;
    AVCodecContext *codec;
    SwrContext *resampler;
    AVPacket *packet;
    AVFrame *frame, *converted;
    int stream, used; // the second counts samples of the converted frame
    bool has_ended;
};

AudioDecoder *audio_decoder_open(const char *path, Report *report) {
    AVFormatContext *demuxer =
        libav_open_input(path, "wav,w64,aiff,caf,flac,ogg,mp3,aac,mov,matroska,wv",
                         "a sound file (WAV, FLAC, Ogg, MP3, M4A and the like)", report);
    if (!demuxer)
        return NULL;
    AudioDecoder *file = rt_alloc(1, sizeof *file);
    const AVCodec *decoder = NULL;
    *file = (AudioDecoder){demuxer,
                           .resampler = libav_check_allocation(swr_alloc()),
                           libav_check_allocation(av_packet_alloc()),
                           libav_check_allocation(av_frame_alloc()),
                           libav_check_allocation(av_frame_alloc()),
                           av_find_best_stream(demuxer, AVMEDIA_TYPE_AUDIO, -1, -1, &decoder, 0)};
    if (file->stream >= 0) {
        file->codec = libav_check_allocation(avcodec_alloc_context3(decoder));
        file->codec->pkt_timebase = demuxer->streams[file->stream]->time_base;
        if (avcodec_parameters_to_context(file->codec, demuxer->streams[file->stream]->codecpar) >=
                0 &&
            avcodec_open2(file->codec, decoder, NULL) >= 0)
            return file;
    }
    rt_fail(report, "%s: it holds no sound that this FFmpeg can decode", path);
    audio_decoder_destroy(file);
    return NULL;
}

// A damaged packet is passed over, as players do.
static bool decode(AudioDecoder *file) {
    for (int result; (result = avcodec_receive_frame(file->codec, file->frame)) != 0;) {
        if (result == AVERROR_EOF)
            return false;
        bool has_more = av_read_frame(file->demuxer, file->packet) >= 0;
        if (!has_more && avcodec_send_packet(file->codec, NULL) < 0)
            return false;
        if (has_more && file->packet->stream_index == file->stream)
            avcodec_send_packet(file->codec, file->packet);
        av_packet_unref(file->packet);
    }
    return true;
}

static void convert(AudioDecoder *file) {
    AVFrame *in = file->frame, *out = file->converted;
    file->has_ended = !decode(file);
    file->used = 0;
    av_frame_unref(out);
    out->sample_rate = AUDIO_SAMPLE_RATE;
    out->format = AV_SAMPLE_FMT_FLT;
    av_channel_layout_default(&out->ch_layout, 2);
    if (in->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC)
        av_channel_layout_default(&in->ch_layout, in->ch_layout.nb_channels);
    // One channel is as loud in both, where FFmpeg would take 3 dB off.
    if (in->ch_layout.nb_channels == 1 && !swr_is_initialized(file->resampler))
        av_opt_set_double(file->resampler, "rematrix_volume", M_SQRT2, 0);
    if (swr_convert_frame(file->resampler, out, file->has_ended ? NULL : in) < 0) {
        out->nb_samples = 0;
        swr_close(
            file->resampler); // its rate or channels have changed, and the next frame sets them
    }
}

size_t audio_decoder_read(AudioDecoder *file, AudioSample *samples, size_t count) {
    size_t given = 0;
    while (given < count && (file->used < file->converted->nb_samples || !file->has_ended)) {
        if (file->used == file->converted->nb_samples)
            convert(file);
        else
            samples[given++] = ((const AudioSample *)file->converted->data[0])[file->used++];
    }
    return given;
}

void audio_decoder_destroy(AudioDecoder *file) {
    if (!file)
        return;
    avformat_close_input(&file->demuxer);
    avcodec_free_context(&file->codec);
    swr_free(&file->resampler);
    av_packet_free(&file->packet);
    av_frame_free(&file->frame);
    av_frame_free(&file->converted);
    free(file);
}
