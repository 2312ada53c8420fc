#include "media/encoder.h"

#include <inttypes.h>
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>

#include "base/file.h"
#include "base/memory.h"
#include "media/pattern.h"

enum { LARGE_FRAME_PIXELS = 4000000 };

// x264's pixels depend on its thread count, so that is the same on every machine.
enum { ENCODER_THREADS = 4 };

struct Encoder {
    char *path;
    Output file;
    AVFormatContext *muxer; // NULL for pictures
    AVCodecContext *codec;
    struct SwsContext *converter;
    AVFrame *frame;
    AVPacket *packet;
    int64_t frames_sent;
};

static bool check(int result, const char *what, Report *report) {
    return result >= 0 || rt_fail(report, "%s: %s", what, av_err2str(result));
}

static const char *muxer_name(const char *path) {
    return rt_has_extension(path, ".mp4")   ? "mp4"
           : rt_has_extension(path, ".mov") ? "mov"
           : rt_has_extension(path, ".mkv") ? "matroska"
                                            : NULL;
}

bool encoder_check_request(const char *path, const OutputSettings *output, int64_t frame_count,
                           Report *report) {
    if (rt_has_extension(path, ".png"))
        return frame_count == 1 || pattern_has_number(path) ||
               rt_fail(report,
                       "%s: %" PRId64 " frames need a number in the name, as in %%04d.png; "
                       "or choose one with --frames",
                       path, frame_count);
    if (!muxer_name(path))
        return rt_fail(report, "%s: the name must end in .mp4, .mov, .mkv or .png", path);
    const AVPixFmtDescriptor *format = av_pix_fmt_desc_get(av_get_pix_fmt(output->pixel_format));
    if (!format || format->flags & AV_PIX_FMT_FLAG_RGB ||
        !sws_isSupportedOutput(av_pix_fmt_desc_get_id(format)))
        return rt_fail(report,
                       "output.pixel_format: \"%s\" is no YUV format; try yuv420p or yuv444p",
                       output->pixel_format);
    Size size = output->size;
    int across = 1 << format->log2_chroma_w, down = 1 << format->log2_chroma_h;
    if (size.width % across || size.height % down)
        return rt_fail(report,
                       "%dx%d cannot be stored as %s, which needs even sizes; use --size "
                       "%dx%d, or --set output.pixel_format=yuv444p",
                       size.width, size.height, output->pixel_format,
                       size.width < across ? across : size.width / across * across,
                       size.height < down ? down : size.height / down * down);
    return true;
}

static bool open_codec(Encoder *encoder, const OutputSettings *output, Report *report) {
    bool is_video = encoder->muxer != NULL;
    const char *name = is_video ? output->encoder : "png";
    const AVCodec *kind = avcodec_find_encoder_by_name(name);
    if (!kind || kind->type != AVMEDIA_TYPE_VIDEO)
        return rt_fail(report,
                       "this FFmpeg has no video encoder \"%s\"; choose one that `ffmpeg "
                       "-encoders` lists with --encoder, or export to DIR/%%04d.png",
                       name);
    AVCodecContext *codec = encoder->codec = avcodec_alloc_context3(kind);
    if (!codec)
        rt_out_of_memory();
    codec->width = output->size.width;
    codec->height = output->size.height;
    codec->sample_aspect_ratio = (AVRational){1, 1};
    codec->framerate = (AVRational){output->fps.numerator, output->fps.denominator};
    codec->time_base = av_inv_q(codec->framerate);
    codec->flags |= AV_CODEC_FLAG_BITEXACT;
    codec->pix_fmt = is_video ? av_get_pix_fmt(output->pixel_format) : AV_PIX_FMT_RGB24;
    // By default x264 holds 40 frames to look ahead and one for each thread, and at 4K each takes
    // 50 MB.
    if ((double)output->size.width * output->size.height > LARGE_FRAME_PIXELS) {
        av_opt_set_int(codec, "rc-lookahead", 2, AV_OPT_SEARCH_CHILDREN);
        codec->thread_type = FF_THREAD_SLICE;
        codec->max_b_frames = 1;
        codec->refs = 2;
    }
    codec->thread_count = is_video ? ENCODER_THREADS : 1;
    if (is_video) {
        codec->colorspace = AVCOL_SPC_BT709;
        codec->color_primaries = AVCOL_PRI_BT709;
        codec->color_trc = AVCOL_TRC_BT709;
        codec->color_range = AVCOL_RANGE_MPEG;
        codec->chroma_sample_location = AVCHROMA_LOC_LEFT;
        if (encoder->muxer->oformat->flags & AVFMT_GLOBALHEADER)
            codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
        if (av_opt_set_double(codec, "crf", output->crf, AV_OPT_SEARCH_CHILDREN) < 0)
            rt_warn(report, "%s takes no crf, so it uses its own default quality", name);
    }
    int result = avcodec_open2(codec, kind, NULL);
    return result >= 0 ||
           rt_fail(report,
                   "the encoder %s cannot start at %dx%d in %s (%s); try another --encoder, "
                   "size or output.pixel_format",
                   name, codec->width, codec->height, av_get_pix_fmt_name(codec->pix_fmt),
                   av_err2str(result));
}

// Left to itself, swscale uses BT.601 and puts chroma where H.264 players do not expect it.
static bool open_converter(Encoder *encoder, Report *report) {
    const AVCodecContext *codec = encoder->codec;
    struct SwsContext *converter = encoder->converter = sws_alloc_context();
    AVFrame *frame = encoder->frame = av_frame_alloc();
    encoder->packet = av_packet_alloc();
    if (!converter || !frame || !encoder->packet)
        rt_out_of_memory();
    const struct {
        const char *key;
        int64_t value;
    } options[] = {
        {"srcw", codec->width},
        {"srch", codec->height},
        {"dstw", codec->width},
        {"dsth", codec->height},
        {"src_format", AV_PIX_FMT_RGBA},
        {"dst_format", codec->pix_fmt},
        {"sws_flags", SWS_BICUBIC | SWS_BITEXACT | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INP},
        {"dst_h_chr_pos", 0},
    };
    for (size_t i = 0; i < COUNT_OF(options); i++)
        av_opt_set_int(converter, options[i].key, options[i].value, 0);
    if (!check(sws_init_context(converter, NULL, NULL), "cannot convert colours", report))
        return false;
    const int *bt709 = sws_getCoefficients(SWS_CS_ITU709);
    if (encoder->muxer)
        sws_setColorspaceDetails(converter, bt709, 1, bt709, 0, 0, 1 << 16, 1 << 16);
    frame->width = codec->width;
    frame->height = codec->height;
    frame->format = codec->pix_fmt;
    frame->colorspace = codec->colorspace;
    frame->color_primaries = codec->color_primaries;
    frame->color_trc = codec->color_trc;
    frame->color_range = codec->color_range;
    frame->chroma_location = codec->chroma_sample_location;
    return check(av_frame_get_buffer(frame, 0), "cannot hold a frame", report);
}

// The prefix and the whitelist keep FFmpeg from taking any part of a name for a protocol.
static bool start_video(Encoder *encoder, Report *report) {
    AVFormatContext *muxer = encoder->muxer;
    AVStream *stream = avformat_new_stream(muxer, NULL);
    if (!stream || avcodec_parameters_from_context(stream->codecpar, encoder->codec) < 0)
        rt_out_of_memory();
    stream->time_base = encoder->codec->time_base;
    stream->avg_frame_rate = encoder->codec->framerate;
    muxer->flags |= AVFMT_FLAG_BITEXACT;
    AVDictionary *access = NULL, *options = NULL;
    av_dict_set(&access, "protocol_whitelist", "file", 0);
    av_dict_set(&options, "movflags", "+faststart", 0);
    bool started = check(avio_open2(&muxer->pb, muxer->url, AVIO_FLAG_WRITE, NULL, &access),
                         encoder->path, report) &&
                   (avformat_write_header(muxer, &options) >= 0 ||
                    rt_fail(report, "%s: this kind of file cannot hold %s video; try .mkv",
                            encoder->path, avcodec_get_name(encoder->codec->codec_id)));
    av_dict_free(&access);
    av_dict_free(&options);
    return started;
}

static bool open_video(Encoder *encoder, const OutputSettings *output, Report *report) {
    if (!rt_output_open(&encoder->file, encoder->path, report))
        return false;
    char *url = rt_format("file:%s", encoder->file.temporary_path);
    int result =
        avformat_alloc_output_context2(&encoder->muxer, NULL, muxer_name(encoder->path), url);
    free(url);
    return check(result, encoder->path, report) && open_codec(encoder, output, report) &&
           start_video(encoder, report);
}

Encoder *encoder_open(const char *path, const OutputSettings *output, Report *report) {
    av_log_set_level(AV_LOG_QUIET);
    Encoder *encoder = rt_alloc(1, sizeof *encoder);
    encoder->path = rt_copy_text(path);
    bool opened = muxer_name(path)
                      ? open_video(encoder, output, report)
                      : rt_output_check(path, report) && open_codec(encoder, output, report);
    if (opened && open_converter(encoder, report))
        return encoder;
    encoder_close(encoder, false, report);
    return NULL;
}

static bool store_packet(Encoder *encoder, Report *report) {
    AVPacket *packet = encoder->packet;
    if (!encoder->muxer) {
        char *path = pattern_fill(encoder->path, packet->pts);
        bool written = rt_write_file(path, packet->data, (size_t)packet->size, report);
        free(path);
        return written;
    }
    packet->duration = 1; // or the last frame has no length, and the frame rate comes out wrong
    av_packet_rescale_ts(packet, encoder->codec->time_base, encoder->muxer->streams[0]->time_base);
    return check(av_interleaved_write_frame(encoder->muxer, packet), encoder->path, report);
}

// A NULL frame flushes the encoder.
static bool send(Encoder *encoder, const AVFrame *frame, Report *report) {
    int result = avcodec_send_frame(encoder->codec, frame);
    while (result >= 0 && (result = avcodec_receive_packet(encoder->codec, encoder->packet)) >= 0) {
        if (!store_packet(encoder, report))
            return false;
    }
    return result == AVERROR(EAGAIN) || result == AVERROR_EOF ||
           check(result, "encoding failed", report);
}

bool encoder_write(Encoder *encoder, const uint8_t *pixels, int64_t frame, Report *report) {
    AVFrame *picture = encoder->frame;
    if (!check(av_frame_make_writable(picture), "cannot hold a frame", report))
        return false;
    sws_scale(encoder->converter, (const uint8_t *[4]){pixels}, (int[4]){4 * picture->width}, 0,
              picture->height, picture->data, picture->linesize);
    picture->pts = encoder->muxer ? encoder->frames_sent++ : frame;
    return send(encoder, picture, report);
}

bool encoder_close(Encoder *encoder, bool keep, Report *report) {
    if (!encoder)
        return false;
    keep = keep && send(encoder, NULL, report);
    if (encoder->muxer) {
        keep = keep && check(av_write_trailer(encoder->muxer), encoder->path, report);
        int closed = avio_closep(&encoder->muxer->pb);
        keep = keep && check(closed, encoder->path, report);
    }
    if (muxer_name(encoder->path))
        keep = rt_output_close(&encoder->file, keep, report);
    avformat_free_context(encoder->muxer);
    avcodec_free_context(&encoder->codec);
    sws_freeContext(encoder->converter);
    av_frame_free(&encoder->frame);
    av_packet_free(&encoder->packet);
    free(encoder->path);
    free(encoder);
    return keep;
}
