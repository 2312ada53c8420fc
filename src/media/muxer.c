#include "media/muxer.h"

#include <libswresample/swresample.h>

#include "base/file.h"
#include "media/libav.h"

enum { SOUND_BITRATE = 256000, PCM_BLOCK = 1024 };

struct Muxer {
    char *path;
    const Container *container;
    FilmPart part;
    Output file;
    AVFormatContext *context;
    AVCodecContext *sound; // or NULL
    SwrContext *converter;
    ARRAY(int16_t) waiting; // left and right in turn
    int64_t samples_sent;
};

Muxer *muxer_open(const char *path, const FilmPart *part, Report *report) {
    libav_hush();
    Muxer *muxer = rt_alloc(1, sizeof *muxer);
    *muxer = (Muxer){rt_copy_text(path), container_for(path), *part};
    if (rt_output_open(&muxer->file, path, report)) {
        char *url = rt_format("file:%s", muxer->file.temporary_path);
        int result = avformat_alloc_output_context2(
            &muxer->context, NULL,
            part->count ? muxer->container->part_muxer : muxer->container->muxer, url);
        free(url);
        if (libav_check(result, path, report))
            return muxer;
    }
    muxer_close(muxer, false, report);
    return NULL;
}

bool muxer_wants_global_header(const Muxer *muxer) {
    return muxer->context->oformat->flags & AVFMT_GLOBALHEADER;
}

// Editors' codecs go with plain sound.
static bool add_sound(Muxer *muxer, enum AVCodecID video, Report *report) {
    const bool is_for_editing = rt_has_extension(muxer->path, ".mov") &&
                                (video == AV_CODEC_ID_PRORES || video == AV_CODEC_ID_DNXHD);
    const char *name = muxer->part.count ? muxer->container->part_sound
                       : is_for_editing  ? "pcm_s16le"
                                         : muxer->container->sound;
    const AVCodec *kind = avcodec_find_encoder_by_name(name);
    if (!kind)
        return rt_fail(report, "%s: this FFmpeg has no sound encoder \"%s\"; try .mkv", muxer->path,
                       name);
    AVCodecContext *codec = muxer->sound = libav_must(avcodec_alloc_context3(kind));
    codec->sample_rate = SOUND_RATE;
    codec->time_base = (AVRational){1, SOUND_RATE};
    codec->sample_fmt = kind->id == AV_CODEC_ID_AAC    ? AV_SAMPLE_FMT_FLTP
                        : kind->id == AV_CODEC_ID_ALAC ? AV_SAMPLE_FMT_S16P
                                                       : AV_SAMPLE_FMT_S16;
    codec->bit_rate = SOUND_BITRATE;
    codec->flags |= AV_CODEC_FLAG_BITEXACT |
                    (muxer_wants_global_header(muxer) ? AV_CODEC_FLAG_GLOBAL_HEADER : 0);
    av_channel_layout_default(&codec->ch_layout, 2);
    AVStream *stream = libav_must(avformat_new_stream(muxer->context, NULL));
    stream->time_base = codec->time_base;
    return libav_check(avcodec_open2(codec, kind, NULL), name, report) &&
           libav_check(avcodec_parameters_from_context(stream->codecpar, codec), name, report) &&
           libav_check(swr_alloc_set_opts2(&muxer->converter, &codec->ch_layout, codec->sample_fmt,
                                           SOUND_RATE, &codec->ch_layout, AV_SAMPLE_FMT_S16,
                                           SOUND_RATE, 0, NULL),
                       name, report) &&
           libav_check(swr_init(muxer->converter), name, report);
}

// The prefix and the whitelist keep FFmpeg from taking any part of a name for a protocol.
bool muxer_start(Muxer *muxer, const AVCodecParameters *video, bool has_sound, Report *report) {
    AVFormatContext *context = muxer->context;
    AVStream *stream = libav_must(avformat_new_stream(context, NULL));
    if (avcodec_parameters_copy(stream->codecpar, video) < 0)
        rt_out_of_memory();
    // ProRes's tag is its profile, and Apple's players take HEVC only under this one.
    const bool is_quicktime = av_match_name(context->oformat->name, "mp4,mov");
    stream->codecpar->codec_tag = video->codec_id == AV_CODEC_ID_PRORES ? video->codec_tag
                                  : video->codec_id == AV_CODEC_ID_HEVC && is_quicktime
                                      ? MKTAG('h', 'v', 'c', '1')
                                      : 0;
    stream->avg_frame_rate = (AVRational){muxer->part.fps.numerator, muxer->part.fps.denominator};
    stream->time_base = av_inv_q(stream->avg_frame_rate);
    context->flags |= AVFMT_FLAG_BITEXACT;
    char *comment = part_describe(&muxer->part);
    av_dict_set(&context->metadata, "comment", comment, 0);
    free(comment);
    AVDictionary *access = NULL, *options = NULL;
    av_dict_set(&access, "protocol_whitelist", "file", 0);
    av_dict_set(&options, "movflags", "+faststart", 0);
    bool started =
        (!has_sound || add_sound(muxer, video->codec_id, report)) &&
        libav_check(avio_open2(&context->pb, context->url, AVIO_FLAG_WRITE, NULL, &access),
                    muxer->path, report);
    int result = started ? avformat_write_header(context, &options) : 0;
    av_dict_free(&access);
    av_dict_free(&options);
    return started && (result >= 0 ||
                       rt_fail(report, "%s: cannot hold this %s video (%s); try .mkv", muxer->path,
                               avcodec_get_name(video->codec_id), libav_reason(result)));
}

static bool write_packet(Muxer *muxer, AVPacket *packet, int stream, AVRational unit,
                         Report *report) {
    packet->stream_index = stream;
    packet->pos = -1;
    av_packet_rescale_ts(packet, unit, muxer->context->streams[stream]->time_base);
    return libav_check(av_interleaved_write_frame(muxer->context, packet), muxer->path, report);
}

bool muxer_write_picture(Muxer *muxer, AVPacket *packet, Report *report) {
    packet->duration = 1; // or the last frame has no length, and the frame rate comes out wrong
    return write_packet(muxer, packet, 0,
                        (AVRational){muxer->part.fps.denominator, muxer->part.fps.numerator},
                        report);
}

// No samples at all flush the encoder.
static bool encode_sound(Muxer *muxer, const int16_t *samples, int count, Report *report) {
    AVCodecContext *codec = muxer->sound;
    AVFrame *frame = libav_must(av_frame_alloc());
    AVPacket *packet = libav_must(av_packet_alloc());
    frame->nb_samples = count;
    frame->format = codec->sample_fmt;
    frame->pts = muxer->samples_sent;
    av_channel_layout_default(&frame->ch_layout, 2);
    muxer->samples_sent += count;
    if (count && (av_frame_get_buffer(frame, 0) < 0 ||
                  swr_convert(muxer->converter, frame->data, count,
                              (const uint8_t *[]){(const uint8_t *)samples}, count) < 0))
        rt_out_of_memory();
    int result = avcodec_send_frame(codec, count ? frame : NULL);
    bool written = true;
    while (written && result >= 0 && (result = avcodec_receive_packet(codec, packet)) >= 0)
        written = write_packet(muxer, packet, 1, codec->time_base, report);
    av_frame_free(&frame);
    av_packet_free(&packet);
    return written && (result == AVERROR(EAGAIN) || result == AVERROR_EOF ||
                       libav_check(result, "encoding the sound failed", report));
}

// Every path goes through 16 bits, so a joined film's sound is the single export's.
bool muxer_write_sound(Muxer *muxer, const Sound *samples, size_t count, Report *report) {
    const int block = muxer->sound->frame_size ? muxer->sound->frame_size : PCM_BLOCK;
    for (size_t i = 0; i < count; i++) {
        PUSH(muxer->waiting, av_clip_int16((int)lrintf(av_clipf(samples[i].left, -1, 1) * 32768)));
        PUSH(muxer->waiting, av_clip_int16((int)lrintf(av_clipf(samples[i].right, -1, 1) * 32768)));
        if (muxer->waiting.count < 2 * (size_t)block)
            continue;
        muxer->waiting.count = 0;
        if (!encode_sound(muxer, muxer->waiting.items, block, report))
            return false;
    }
    return true;
}

bool muxer_close(Muxer *muxer, bool keep, Report *report) {
    if (!muxer)
        return false;
    if (muxer->sound)
        keep = keep &&
               (!muxer->waiting.count ||
                encode_sound(muxer, muxer->waiting.items, (int)muxer->waiting.count / 2, report)) &&
               encode_sound(muxer, NULL, 0, report);
    if (muxer->context) {
        keep = keep && libav_check(av_write_trailer(muxer->context), muxer->path, report);
        int closed = avio_closep(&muxer->context->pb);
        keep = keep && libav_check(closed, muxer->path, report);
    }
    keep = rt_output_close(&muxer->file, keep, report);
    avformat_free_context(muxer->context);
    avcodec_free_context(&muxer->sound);
    swr_free(&muxer->converter);
    free(muxer->waiting.items);
    free(muxer->path);
    free(muxer);
    return keep;
}
