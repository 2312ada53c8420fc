#include "media/muxer.h"

#include <libavutil/intreadwrite.h>

#include "io/output.h"
#include "io/read.h"
#include "media/audio_encoder.h"

struct Muxer {
    char *path;
    const Container *container;
    FilmPart part;
    OutputFile file;
    AVFormatContext *context;
    AudioEncoder *sound; // or NULL
};

Muxer *muxer_open(const char *path, const FilmPart *part, Report *report) {
    libav_capture_log();
    Muxer *muxer = rt_alloc(1, sizeof *muxer);
    *muxer = (Muxer){rt_copy_text(path), container_for_path(path), *part};
    if (output_open(&muxer->file, path, report)) {
        char *url = rt_format("file:%s", muxer->file.temporary_path);
        int result = avformat_alloc_output_context2(
            &muxer->context, NULL,
            part->part_count ? muxer->container->part_muxer : muxer->container->muxer, url);
        free(url);
        if (libav_check(result, path, report))
            return muxer;
    }
    muxer_close(muxer, false, report);
    return NULL;
}

bool muxer_needs_global_header(const Muxer *muxer) {
    return muxer->context->oformat->flags & AVFMT_GLOBALHEADER;
}

// Editors' codecs go with plain sound.
static const char *sound_encoder(const Muxer *muxer, enum AVCodecID video) {
    const bool is_for_editing = os_path_has_extension(muxer->path, ".mov") &&
                                (video == AV_CODEC_ID_PRORES || video == AV_CODEC_ID_DNXHD);
    return muxer->part.part_count ? muxer->container->part_audio_encoder
           : is_for_editing       ? "pcm_s16le"
                                  : muxer->container->audio_encoder;
}

// ProRes's tag is its profile, which MXF needs told. Apple's players take HEVC only under one tag.
static void tag_codec(AVCodecParameters *video, const char *muxer) {
    static const char *const prores[] = {"apco", "apcs", "apcn", "apch", "ap4h", "ap4x"};
    for (int i = 0; video->codec_id == AV_CODEC_ID_PRORES && i < (int)COUNT_OF(prores); i++)
        video->profile = video->codec_tag == AV_RL32(prores[i]) ? i : video->profile;
    if (video->codec_id != AV_CODEC_ID_PRORES)
        video->codec_tag = video->codec_id == AV_CODEC_ID_HEVC && av_match_name(muxer, "mp4,mov")
                               ? MKTAG('h', 'v', 'c', '1')
                               : 0;
}

// The prefix and the whitelist keep FFmpeg from taking any part of a name for a protocol.
bool muxer_write_header(Muxer *muxer, const AVCodecParameters *video, const AVDictionary *tags,
                        bool has_sound, Report *report) {
    AVFormatContext *context = muxer->context;
    AVStream *stream = libav_check_allocation(avformat_new_stream(context, NULL));
    if (avcodec_parameters_copy(stream->codecpar, video) < 0)
        rt_out_of_memory();
    tag_codec(stream->codecpar, context->oformat->name);
    if (av_dict_get(tags, "alpha_mode", NULL, 0))
        av_dict_set(&stream->metadata, "alpha_mode", "1", 0);
    stream->avg_frame_rate = (AVRational){muxer->part.fps.numerator, muxer->part.fps.denominator};
    stream->time_base = av_inv_q(stream->avg_frame_rate);
    context->flags |= AVFMT_FLAG_BITEXACT;
    char *comment = film_part_to_text(&muxer->part);
    av_dict_set(&context->metadata, "comment", comment, 0);
    free(comment);
    AVDictionary *access = NULL, *options = NULL;
    av_dict_set(&access, "protocol_whitelist", "file", 0);
    av_dict_set(&options, "movflags", "+faststart", 0);
    bool started =
        (!has_sound || (muxer->sound = audio_encoder_create(
                            context, sound_encoder(muxer, video->codec_id), report))) &&
        libav_check(avio_open2(&context->pb, context->url, AVIO_FLAG_WRITE, NULL, &access),
                    muxer->path, report);
    int result = started ? avformat_write_header(context, &options) : 0;
    av_dict_free(&access);
    av_dict_free(&options);
    return started && (result >= 0 ||
                       rt_fail(report, "%s: cannot hold this %s video (%s); try .mkv", muxer->path,
                               avcodec_get_name(video->codec_id), libav_take_error_text(result)));
}

bool muxer_write_video(Muxer *muxer, AVPacket *packet, Report *report) {
    packet->duration = 1; // or the last frame has no length, and the frame rate comes out wrong
    packet->stream_index = 0;
    packet->pos = -1;
    av_packet_rescale_ts(packet,
                         (AVRational){muxer->part.fps.denominator, muxer->part.fps.numerator},
                         muxer->context->streams[0]->time_base);
    return libav_check(av_interleaved_write_frame(muxer->context, packet), muxer->path, report);
}

bool muxer_write_audio(Muxer *muxer, const AudioSample *samples, size_t count, Report *report) {
    return audio_encoder_write(muxer->sound, samples, count, report) ||
           rt_fail_in(report, "%s", muxer->path);
}

bool muxer_close(Muxer *muxer, bool keep, Report *report) {
    if (!muxer)
        return false;
    keep = keep && (!muxer->sound || audio_encoder_flush(muxer->sound, report) ||
                    rt_fail_in(report, "%s", muxer->path));
    if (muxer->context) {
        keep = keep && libav_check(av_write_trailer(muxer->context), muxer->path, report);
        int closed = avio_closep(&muxer->context->pb);
        keep = keep && libav_check(closed, muxer->path, report);
    }
    keep = output_close(&muxer->file, keep, report);
    avformat_free_context(muxer->context);
    audio_encoder_destroy(muxer->sound);
    free(muxer->path);
    free(muxer);
    return keep;
}
