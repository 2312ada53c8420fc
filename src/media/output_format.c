#include "media/output_format.h"

#include <inttypes.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>

#include "base/word_list.h"
#include "io/read.h"
#include "media/frame_pattern.h"

static const Container containers[] = {
    {".mp4", "mp4", "h264", "aac", "mp4", "alac"},
    {".mov", "mov", "h264", "aac", "mov", "alac"},
    {".mkv", "matroska", "h264", "flac", "matroska", "flac"},
    {".webm", "webm", "vp9", "libopus", "matroska", "flac"},
    {".mxf", "mxf", "dnxhr", "pcm_s16le", "matroska", "flac"},
    {".gif", "gif", "gif"},
    {".png", NULL, "png"},
    {".exr", NULL, "exr"},
};

#define YUV_420                                                                                    \
    { "yuv420p", "yuv420p10le" }

// Each list is by bits: 8, 10 and 16.
static const struct Codec {
    const char *names, *encoder; // the first name is Retake's own
    const char *extensions;
    int usual; // place in the lists
    const char *formats[3], *with_alpha[3];
    double crf;
    const char *options, *deep_options, *alpha_options;
} codecs[] = {
    {"h264|libx264", "libx264", ".mp4|.mov|.mkv", 0, YUV_420, .crf = 17},
    {"hevc|h265|libx265", "libx265", ".mp4|.mov|.mkv", 0, YUV_420, .crf = 19,
     "x265-params=log-level\\=none"},
    {"vp9|libvpx-vp9",
     "libvpx-vp9",
     ".webm|.mkv|.mp4",
     0,
     YUV_420,
     {"yuva420p"},
     22,
     "row-mt=1,cpu-used=2"},
    {"av1|libsvtav1", "libsvtav1", ".mp4|.mkv|.webm", 0, YUV_420, .crf = 24, "preset=7"},
    {"prores|prores_ks",
     "prores_ks",
     ".mov|.mkv|.mxf",
     1,
     {NULL, "yuv422p10le"},
     {NULL, "yuva444p10le"},
     NAN,
     "profile=hq",
     .alpha_options = "profile=4444"},
    {"dnxhr|dnxhd",
     "dnxhd",
     ".mov|.mxf|.mkv",
     0,
     {"yuv422p", "yuv422p10le"},
     .crf = NAN,
     "profile=dnxhr_hq",
     "profile=dnxhr_hqx"},
    {"ffv1",
     "ffv1",
     ".mkv",
     0,
     {"bgr0", "gbrp10le", "gbrp16le"},
     {"bgra", "gbrap10le", "gbrap16le"},
     NAN,
     "level=3,g=1"},
    {"gif", "gif", ".gif", 0, {"pal8"}, .crf = NAN},
    {"png",
     "png",
     ".png|.mov|.mkv",
     0,
     {"rgb24", NULL, "rgb48be"},
     {"rgba", NULL, "rgba64be"},
     NAN},
    {"exr",
     "exr",
     ".exr",
     2,
     {NULL, NULL, "gbrpf32le"},
     {NULL, NULL, "gbrapf32le"},
     NAN,
     "compression=zip16"},
};

const Container *container_for_path(const char *path) {
    for (size_t i = 0; i < COUNT_OF(containers); i++) {
        if (os_path_has_extension(path, containers[i].extension))
            return &containers[i];
    }
    return NULL;
}

static const struct Codec *codec_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(codecs); i++) {
        if (rt_word_list_find(codecs[i].names, name) >= 0)
            return &codecs[i];
    }
    return NULL;
}

bool container_check_codec(const char *path, const char *name, bool has_alpha, Report *report) {
    const struct Codec *codec = codec_named(name);
    const char *extension = container_for_path(path)->extension;
    if (codec && rt_word_list_find(codec->extensions, extension) < 0)
        return rt_fail(report, "%s: this kind of file cannot hold %.*s; the name must end in %s",
                       path, (int)strcspn(codec->names, "|"), codec->names, codec->extensions);
    return !has_alpha || codec != codec_named("vp9") || strcmp(extension, ".mp4") != 0 ||
           rt_fail(report, "%s: only .webm and .mkv hold VP9's alpha", path);
}

// Only its 4444 profiles have alpha, and they have no other format.
static bool suit_prores(OutputFormat *format, const OutputSettings *output, Report *report) {
    const bool is_4444 =
        output->profile ? strncmp(output->profile, "4444", 4) == 0 : output->has_alpha;
    if (is_4444 && !output->has_alpha)
        format->pixel_format = "yuv444p10le";
    return is_4444 || !output->has_alpha ||
           rt_fail(report, "ProRes holds alpha only in the profiles 4444 and 4444xq");
}

static bool use_codec(OutputFormat *format, const struct Codec *codec, const char *path,
                      const OutputSettings *output, Report *report) {
    static const int bits[] = {8, 10, 16};
    const char *const *formats = output->has_alpha ? codec->with_alpha : codec->formats;
    const int length = (int)strcspn(codec->names, "|");
    int place =
        output->bit_depth < 8 ? codec->usual : (output->bit_depth > 8) + (output->bit_depth > 10);
    if (!container_check_codec(path, codec->encoder, output->has_alpha, report))
        return false;
    if (output->has_alpha && !formats[codec->usual])
        return rt_fail(
            report,
            "%.*s holds no alpha; use .png, .exr or .webm, or the preset prores or lossless",
            length, codec->names);
    if (!output->pixel_format &&
        (!formats[place] || (output->bit_depth >= 8 && output->bit_depth != bits[place])))
        return rt_fail(report, "%.*s%s cannot have %" PRId64 " bits; it has%s%s%s", length,
                       codec->names, output->has_alpha ? " with alpha" : "", output->bit_depth,
                       formats[0] ? " 8" : "", formats[1] ? " 10" : "", formats[2] ? " 16" : "");
    *format = (OutputFormat){format->container,
                             codec->encoder,
                             formats[place],
                             bits[place],
                             output->has_alpha && codec->alpha_options ? codec->alpha_options
                             : place && codec->deep_options            ? codec->deep_options
                                                                       : codec->options,
                             codec->crf};
    return codec != codec_named("prores") || suit_prores(format, output, report);
}

static bool check_pixel_format(OutputFormat *format, const OutputSettings *output, Report *report) {
    const AVPixFmtDescriptor *kind = av_pix_fmt_desc_get(
        av_get_pix_fmt(format->pixel_format ? format->pixel_format : "yuv420p"));
    if (output->pixel_format && format->pixel_format == output->pixel_format) {
        if (!kind || !sws_isSupportedOutput(av_pix_fmt_desc_get_id(kind)))
            return rt_fail(
                report,
                "output.pixel_format: \"%s\" is none that Retake can make; try yuv420p or yuv444p",
                output->pixel_format);
        if (output->has_alpha && !(kind->flags & AV_PIX_FMT_FLAG_ALPHA))
            return rt_fail(report, "output.pixel_format: %s holds no alpha", output->pixel_format);
        format->bits = kind->comp[0].depth;
        if (output->bit_depth >= 8 && output->bit_depth != format->bits)
            return rt_fail(report,
                           "output.pixel_format: %s has %d bits, and not the %" PRId64
                           " that were asked for",
                           kind->name, format->bits, output->bit_depth);
    }
    const bool has_444 =
        format->bits == 8 && rt_word_list_find("libx264|libx265|libvpx-vp9", format->encoder) >= 0;
    const ImageSize size = output->size;
    const int across = 1 << kind->log2_chroma_w, down = 1 << kind->log2_chroma_h;
    return (size.width % across == 0 && size.height % down == 0) ||
           rt_fail(report,
                   "%dx%d cannot be stored as %s, which needs even sizes; use --size %dx%d%s",
                   size.width, size.height, kind->name,
                   size.width < across ? across : size.width / across * across,
                   size.height < down ? down : size.height / down * down,
                   has_444 ? ", or --set output.pixel_format=yuv444p" : "");
}

bool output_format_choose(OutputFormat *format, const char *path, const OutputSettings *output,
                          int64_t frame_count, Report *report) {
    const Container *container = container_for_path(path);
    if (!container)
        return rt_fail(
            report,
            "%s: the name must end in .mp4, .mov, .mkv, .webm, .mxf, .gif, .png, .exr or .glb",
            path);
    if (!container->muxer && frame_count > 1 && !frame_pattern_has_number(path))
        return rt_fail(
            report,
            "%s: %" PRId64
            " frames need a number in the name, as in %%04d%s; or choose one with --frames",
            path, frame_count, container->extension);
    // A shot's codec is for its video, and must not keep a still or a GIF from being made of it.
    const bool has_choice = container_is_video(container);
    const char *name = output->encoder && has_choice ? output->encoder : container->default_codec;
    const struct Codec *codec = codec_named(name);
    OutputSettings own = *output;
    own.pixel_format = has_choice ? own.pixel_format : NULL;
    own.bit_depth = has_choice ? own.bit_depth : own.bit_depth > 8 && !container->muxer ? 16 : 0;
    *format = (OutputFormat){container, name, .bits = own.bit_depth > 8 ? (int)own.bit_depth : 8,
                             .crf = 20};
    if (codec && !use_codec(format, codec, path, &own, report))
        return false;
    if (container->muxer && !has_choice && output->fps.numerator > 50 * output->fps.denominator)
        return rt_fail(report, "%s: a GIF has at most 50 frames a second; use --preset gif", path);
    format->pixel_format = own.pixel_format ? own.pixel_format : format->pixel_format;
    bool valid = check_pixel_format(format, &own, report);
    format->input_pixels = strcmp(name, "exr") == 0            ? PIXELS_LINEAR_FLOAT
                           : format->bits > 8 || own.has_alpha ? PIXELS_SRGB16
                                                               : PIXELS_SRGB8;
    return valid;
}
