// Has FFmpeg write a video into an output's temporary file.
#include "media/muxer.h"

#include <assert.h>
#include <libavutil/intreadwrite.h>

#include "io/output.h"
#include "media/audio_encoder.h"
#include "media/spherical.h"
#include "os/path.h"

struct Muxer {
    char *path;
    const Container *container;
    FilmPart part;
    OutputFile file;
    AVFormatContext *context;
    AudioEncoder *audio_encoder; // or NULL
};

static bool open_file(Muxer *muxer, Report *report) {
    if (!output_open(&muxer->file, muxer->path, report))
        return false;
    const char *format_name =
        muxer->part.part_count ? muxer->container->part_muxer : muxer->container->muxer;
    // The prefix keeps FFmpeg from taking part of the name for a protocol.
    char *url = rt_format("file:%s", muxer->file.temporary_path);
    const int result = avformat_alloc_output_context2(&muxer->context, NULL, format_name, url);
    free(url);
    return libav_check(result, muxer->path, report);
}

Muxer *muxer_open(const char *path, const FilmPart *part, Report *report) {
    libav_capture_log();
    Muxer *muxer = rt_alloc(1, sizeof *muxer);
    *muxer =
        (Muxer){.path = rt_copy_text(path), .container = container_for_path(path), .part = *part};
    assert(muxer->container && muxer->container->muxer);
    if (!open_file(muxer, report)) {
        muxer_close(muxer, /*should_keep=*/false, report);
        return NULL;
    }
    return muxer;
}

bool muxer_needs_global_header(const Muxer *muxer) {
    return muxer->context->oformat->flags & AVFMT_GLOBALHEADER;
}

static AVRational frame_duration(const Muxer *muxer) {
    return (AVRational){muxer->part.fps.denominator, muxer->part.fps.numerator};
}

// The tag of a ProRes stream says its profile, but the MXF muxer needs that as a number.
static void set_prores_profile_from_tag(AVCodecParameters *video) {
    static const char *const tags_by_profile[] = {"apco", "apcs", "apcn", "apch", "ap4h", "ap4x"};
    for (int profile = 0; profile < (int)COUNT_OF(tags_by_profile); profile++) {
        if (video->codec_tag == AV_RL32(tags_by_profile[profile]))
            video->profile = profile;
    }
}

static void set_codec_tag(AVCodecParameters *video, const char *format_name) {
    if (video->codec_id == AV_CODEC_ID_PRORES)
        set_prores_profile_from_tag(video);
    else if (video->codec_id == AV_CODEC_ID_HEVC && av_match_name(format_name, "mp4,mov"))
        video->codec_tag = MKTAG('h', 'v', 'c', '1'); // Apple's players accept no other tag
    else
        video->codec_tag = 0; // the muxer chooses
}

static void add_video_stream(Muxer *muxer, const MuxerStreams *streams) {
    AVStream *stream = libav_check_allocation(avformat_new_stream(muxer->context, NULL));
    assert(stream->index == VIDEO_STREAM_INDEX);
    if (avcodec_parameters_copy(stream->codecpar, streams->video) < 0)
        rt_out_of_memory();
    set_codec_tag(stream->codecpar, muxer->context->oformat->name);
    // Matroska marks VP9's separate alpha with this tag, which a copied stream must keep.
    if (av_dict_get(streams->source_tags, "alpha_mode", NULL, 0))
        av_dict_set(&stream->metadata, "alpha_mode", "1", 0);
    if (streams->is_spherical) {
        stream_set_spherical(stream);
        // The MP4 muxer counts Google's boxes for it as unofficial, and otherwise leaves them out.
        muxer->context->strict_std_compliance = FF_COMPLIANCE_UNOFFICIAL;
    }
    stream->time_base = frame_duration(muxer);
    stream->avg_frame_rate = av_inv_q(stream->time_base);
}

// The codecs that are meant for editing go with uncompressed sound.
static const char *choose_audio_encoder(const Muxer *muxer, enum AVCodecID video_codec) {
    if (muxer->part.part_count)
        return muxer->container->part_audio_encoder;
    const bool is_for_editing =
        video_codec == AV_CODEC_ID_PRORES || video_codec == AV_CODEC_ID_DNXHD;
    if (is_for_editing && os_path_has_extension(muxer->path, ".mov"))
        return "pcm_s16le";
    return muxer->container->audio_encoder;
}

static bool open_stream_for_writing(Muxer *muxer, Report *report) {
    AVDictionary *options = NULL;
    av_dict_set(&options, "protocol_whitelist", "file", 0);
    const int result =
        avio_open2(&muxer->context->pb, muxer->context->url, AVIO_FLAG_WRITE, NULL, &options);
    av_dict_free(&options);
    return libav_check(result, muxer->path, report);
}

bool muxer_write_header(Muxer *muxer, const MuxerStreams *streams, Report *report) {
    const AVCodecParameters *video = streams->video;
    AVFormatContext *context = muxer->context;
    context->flags |= AVFMT_FLAG_BITEXACT;
    char *part_text = film_part_to_text(&muxer->part);
    av_dict_set(&context->metadata, "comment", part_text, 0);
    free(part_text);
    add_video_stream(muxer, streams);
    if (streams->has_audio) {
        muxer->audio_encoder =
            audio_encoder_create(context, choose_audio_encoder(muxer, video->codec_id), report);
        if (!muxer->audio_encoder)
            return false;
    }
    if (!open_stream_for_writing(muxer, report))
        return false;
    AVDictionary *options = NULL;
    av_dict_set(&options, "movflags", "+faststart", 0);
    const int result = avformat_write_header(context, &options);
    av_dict_free(&options);
    if (result < 0)
        return rt_fail(report, "%s: cannot hold this %s video (%s); try .mkv", muxer->path,
                       avcodec_get_name(video->codec_id), libav_take_error_text(result));
    return true;
}

bool muxer_write_video(Muxer *muxer, AVPacket *packet, Report *report) {
    packet->duration = 1; // or the last frame has no length, and the frame rate comes out wrong
    packet->stream_index = VIDEO_STREAM_INDEX;
    packet->pos = -1; // a copied packet still has its byte position in the file that it came from
    av_packet_rescale_ts(packet, frame_duration(muxer),
                         muxer->context->streams[VIDEO_STREAM_INDEX]->time_base);
    return libav_check(av_interleaved_write_frame(muxer->context, packet), muxer->path, report);
}

bool muxer_write_audio(Muxer *muxer, const AudioSample *samples, size_t count, Report *report) {
    assert(muxer->audio_encoder);
    if (!audio_encoder_write(muxer->audio_encoder, samples, count, report))
        return rt_fail_in(report, "%s", muxer->path);
    return true;
}

static bool finish_file(Muxer *muxer, Report *report) {
    if (muxer->audio_encoder && !audio_encoder_flush(muxer->audio_encoder, report))
        return rt_fail_in(report, "%s", muxer->path);
    return libav_check(av_write_trailer(muxer->context), muxer->path, report) &&
           libav_check(avio_closep(&muxer->context->pb), muxer->path, report);
}

bool muxer_close(Muxer *muxer, bool should_keep, Report *report) {
    if (!muxer)
        return false;
    const bool is_complete = should_keep && finish_file(muxer, report);
    if (muxer->context)
        avio_closep(&muxer->context->pb); // it is still open unless the file is complete
    const bool is_kept = output_close(&muxer->file, is_complete, report);
    avformat_free_context(muxer->context);
    audio_encoder_destroy(muxer->audio_encoder);
    free(muxer->path);
    free(muxer);
    return is_kept;
}
