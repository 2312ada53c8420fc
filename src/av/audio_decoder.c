// Demuxes, decodes and resamples a sound file with FFmpeg's libraries.
#include "av/audio_decoder.h"

#include <libavcodec/avcodec.h>
#include <libavutil/opt.h>
#include <libswresample/swresample.h>

#include "av/libav.h"
#include "take/sound_format.h"

#define AUDIO_DEMUXERS "wav,w64,aiff,caf,flac,ogg,mp3,aac,mov,matroska,wv"

struct AudioDecoder {
    AVFormatContext *demuxer;
    int stream_index;
    AVCodecContext *codec;
    SwrContext *resampler;
    AVPacket *packet;
    AVFrame *decoded_frame;
    AVFrame *resampled_frame; // its data is an array of AudioSample
    int read_count;           // how many samples of `resampled_frame` have been read
    bool is_on_last_frame;
};

static bool open_codec(AudioDecoder *decoder) {
    const AVCodec *implementation = NULL;
    decoder->stream_index =
        av_find_best_stream(decoder->demuxer, AVMEDIA_TYPE_AUDIO, -1, -1, &implementation, 0);
    if (decoder->stream_index < 0)
        return false;
    const AVStream *stream = decoder->demuxer->streams[decoder->stream_index];
    decoder->codec = libav_check_allocation(avcodec_alloc_context3(implementation));
    decoder->codec->pkt_timebase = stream->time_base;
    return avcodec_parameters_to_context(decoder->codec, stream->codecpar) >= 0 &&
           avcodec_open2(decoder->codec, implementation, NULL) >= 0;
}

// `demuxer` is NULL if it could not be opened.
static AudioDecoder *adopt_demuxer(AVFormatContext *demuxer, const char *path, Report *report) {
    if (!demuxer)
        return NULL;
    AudioDecoder *decoder = rt_alloc(1, sizeof *decoder);
    *decoder = (AudioDecoder){
        .demuxer = demuxer,
        .resampler = libav_check_allocation(swr_alloc()),
        .packet = libav_check_allocation(av_packet_alloc()),
        .decoded_frame = libav_check_allocation(av_frame_alloc()),
        .resampled_frame = libav_check_allocation(av_frame_alloc()),
    };
    if (!open_codec(decoder)) {
        rt_fail(report, "%s: it holds no sound that this FFmpeg can decode", path);
        audio_decoder_destroy(decoder);
        return NULL;
    }
    return decoder;
}

AudioDecoder *audio_decoder_open(const char *path, Report *report) {
    const char *description = "a sound file (WAV, FLAC, Ogg, MP3, M4A and the like)";
    return adopt_demuxer(libav_open_input(path, AUDIO_DEMUXERS, description, report), path, report);
}

AudioDecoder *audio_decoder_open_asset(ByteCursor content, const char *name, Report *report) {
    const char *description = "a sound in " SOUND_FORMAT_NAMES;
    return adopt_demuxer(libav_open_memory(content, name, "wav,ogg,flac,mp3", description, report),
                         name, report);
}

void audio_decoder_destroy(AudioDecoder *decoder) {
    if (!decoder)
        return;
    libav_close_input(decoder->demuxer);
    avcodec_free_context(&decoder->codec);
    swr_free(&decoder->resampler);
    av_packet_free(&decoder->packet);
    av_frame_free(&decoder->decoded_frame);
    av_frame_free(&decoder->resampled_frame);
    free(decoder);
}

// Sends the codec the file's next packet, or flushes it at the file's end. Returns false if it has
// been flushed already. A damaged packet is skipped, as players do.
static bool feed_codec(AudioDecoder *decoder) {
    if (av_read_frame(decoder->demuxer, decoder->packet) < 0)
        return avcodec_send_packet(decoder->codec, NULL) >= 0;
    if (decoder->packet->stream_index == decoder->stream_index)
        avcodec_send_packet(decoder->codec, decoder->packet);
    av_packet_unref(decoder->packet);
    return true;
}

// Returns false at the end of the sound.
static bool decode_next_frame(AudioDecoder *decoder) {
    while (true) {
        const int result = avcodec_receive_frame(decoder->codec, decoder->decoded_frame);
        if (result == 0)
            return true;
        if (result == AVERROR_EOF || !feed_codec(decoder))
            return false;
    }
}

// The last frame holds what the resampler had left.
static void resample_next_frame(AudioDecoder *decoder) {
    AVFrame *input = decoder->decoded_frame;
    AVFrame *output = decoder->resampled_frame;
    decoder->is_on_last_frame = !decode_next_frame(decoder);
    decoder->read_count = 0;
    av_frame_unref(output);
    output->sample_rate = AUDIO_SAMPLE_RATE;
    output->format = AV_SAMPLE_FMT_FLT;
    av_channel_layout_default(&output->ch_layout, AUDIO_CHANNEL_COUNT);
    if (input->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC)
        av_channel_layout_default(&input->ch_layout, input->ch_layout.nb_channels);
    // Mono keeps its level in both channels, where FFmpeg would take 3 dB off.
    if (input->ch_layout.nb_channels == 1 && !swr_is_initialized(decoder->resampler))
        av_opt_set_double(decoder->resampler, "rematrix_volume", M_SQRT2, 0);
    if (swr_convert_frame(decoder->resampler, output, decoder->is_on_last_frame ? NULL : input) <
        0) {
        // The file's rate or channels have changed. The next frame configures the resampler again.
        output->nb_samples = 0;
        swr_close(decoder->resampler);
    }
}

size_t audio_decoder_read(AudioDecoder *decoder, AudioSample *samples, size_t count) {
    const AVFrame *frame = decoder->resampled_frame;
    size_t done = 0;
    while (done < count) {
        if (decoder->read_count < frame->nb_samples) {
            samples[done] = ((const AudioSample *)frame->data[0])[decoder->read_count];
            decoder->read_count++;
            done++;
        } else if (decoder->is_on_last_frame) {
            break;
        } else {
            resample_next_frame(decoder);
        }
    }
    return done;
}
