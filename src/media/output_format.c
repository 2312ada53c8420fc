// The tables of containers and codecs, and the rules for combining them.
#include "media/output_format.h"

#include <inttypes.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
#include <string.h>

#include "base/choices.h"
#include "media/frame_pattern.h"
#include "os/path.h"

enum { MAX_GIF_FPS = 50, UNKNOWN_CODEC_CRF = 20 };

static const Container containers[] = {
    {.extension = ".mp4",
     .muxer = "mp4",
     .holds_spherical_metadata = true,
     .default_codec = "h264",
     .audio_encoder = "aac",
     .part_muxer = "mp4",
     .part_audio_encoder = "alac"},
    {.extension = ".mov",
     .muxer = "mov",
     .default_codec = "h264",
     .audio_encoder = "aac",
     .part_muxer = "mov",
     .part_audio_encoder = "alac"},
    {.extension = ".mkv",
     .muxer = "matroska",
     .holds_spherical_metadata = true,
     .default_codec = "h264",
     .audio_encoder = "flac",
     .part_muxer = "matroska",
     .part_audio_encoder = "flac"},
    {.extension = ".webm",
     .muxer = "webm",
     .holds_spherical_metadata = true,
     .default_codec = "vp9",
     .audio_encoder = "libopus",
     .part_muxer = "matroska",
     .part_audio_encoder = "flac"},
    {.extension = ".mxf",
     .muxer = "mxf",
     .default_codec = "dnxhr",
     .audio_encoder = "pcm_s16le",
     .part_muxer = "matroska",
     .part_audio_encoder = "flac"},
    {.extension = ".gif", .muxer = "gif", .default_codec = "gif"},
    {.extension = ".png", .default_codec = "png"},
    {.extension = ".exr", .default_codec = "exr"},
};

typedef enum { DEPTH_8, DEPTH_10, DEPTH_16, DEPTH_COUNT } ChannelDepth;

static const int bits_of_depth[DEPTH_COUNT] = {[DEPTH_8] = 8, [DEPTH_10] = 10, [DEPTH_16] = 16};

// A codec that Retake knows. It can be asked for by its name, its alias or its encoder's name.
typedef struct {
    const char *name;
    const char *alias;         // or NULL
    const char *encoder;       // FFmpeg's
    const char *extensions[4]; // of the containers that can hold it; ends with NULL
    ChannelDepth default_depth;
    // Each is NULL for a depth that the codec lacks.
    const char *pixel_formats[DEPTH_COUNT], *alpha_pixel_formats[DEPTH_COUNT];
    double default_crf;
    const char *options;
    // Unless NULL, these replace `options` for more than 8 bits, or for alpha.
    const char *high_depth_options, *alpha_options;
} KnownCodec;

#define YUV420_FORMATS .pixel_formats = {[DEPTH_8] = "yuv420p", [DEPTH_10] = "yuv420p10le"}

static const KnownCodec codecs[] = {
    {.name = "h264",
     .encoder = "libx264",
     .extensions = {".mp4", ".mov", ".mkv"},
     YUV420_FORMATS,
     .default_crf = 17},
    {.name = "hevc",
     .alias = "h265",
     .encoder = "libx265",
     .extensions = {".mp4", ".mov", ".mkv"},
     YUV420_FORMATS,
     .default_crf = 19,
     .options = "x265-params=log-level\\=none"},
    {.name = "vp9",
     .encoder = "libvpx-vp9",
     .extensions = {".webm", ".mkv", ".mp4"},
     YUV420_FORMATS,
     .alpha_pixel_formats = {[DEPTH_8] = "yuva420p"},
     .default_crf = 22,
     .options = "row-mt=1,cpu-used=2"},
    {.name = "av1",
     .encoder = "libsvtav1",
     .extensions = {".mp4", ".mkv", ".webm"},
     YUV420_FORMATS,
     .default_crf = 24,
     .options = "preset=7"},
    {.name = "prores",
     .encoder = "prores_ks",
     .extensions = {".mov", ".mkv", ".mxf"},
     .default_depth = DEPTH_10,
     .pixel_formats = {[DEPTH_10] = "yuv422p10le"},
     .alpha_pixel_formats = {[DEPTH_10] = "yuva444p10le"},
     .default_crf = NAN,
     .options = "profile=hq",
     .alpha_options = "profile=4444"},
    {.name = "dnxhr",
     .encoder = "dnxhd",
     .extensions = {".mov", ".mxf", ".mkv"},
     .pixel_formats = {[DEPTH_8] = "yuv422p", [DEPTH_10] = "yuv422p10le"},
     .default_crf = NAN,
     .options = "profile=dnxhr_hq",
     .high_depth_options = "profile=dnxhr_hqx"},
    {.name = "ffv1",
     .encoder = "ffv1",
     .extensions = {".mkv"},
     .pixel_formats = {[DEPTH_8] = "bgr0", [DEPTH_10] = "gbrp10le", [DEPTH_16] = "gbrp16le"},
     .alpha_pixel_formats =
         {[DEPTH_8] = "bgra", [DEPTH_10] = "gbrap10le", [DEPTH_16] = "gbrap16le"},
     .default_crf = NAN,
     .options = "level=3,g=1"},
    {.name = "gif",
     .encoder = "gif",
     .extensions = {".gif"},
     .pixel_formats = {[DEPTH_8] = "pal8"},
     .default_crf = NAN},
    {.name = "png",
     .encoder = "png",
     .extensions = {".png", ".mov", ".mkv"},
     .pixel_formats = {[DEPTH_8] = "rgb24", [DEPTH_16] = "rgb48be"},
     .alpha_pixel_formats = {[DEPTH_8] = "rgba", [DEPTH_16] = "rgba64be"},
     .default_crf = NAN,
     .options = "compression_level=1,pred=sub"},
    {.name = "exr",
     .encoder = "exr",
     .extensions = {".exr"},
     .default_depth = DEPTH_16,
     .pixel_formats = {[DEPTH_16] = "gbrpf32le"},
     .alpha_pixel_formats = {[DEPTH_16] = "gbrapf32le"},
     .default_crf = NAN,
     .options = "compression=zip16"},
};

const Container *container_for_path(const char *path) {
    for (size_t i = 0; i < COUNT_OF(containers); i++) {
        if (os_path_has_extension(path, containers[i].extension))
            return &containers[i];
    }
    return NULL;
}

static const KnownCodec *find_codec(const char *name) {
    for (size_t i = 0; i < COUNT_OF(codecs); i++) {
        const KnownCodec *codec = &codecs[i];
        if (strcmp(name, codec->name) == 0 || strcmp(name, codec->encoder) == 0 ||
            (codec->alias && strcmp(name, codec->alias) == 0))
            return codec;
    }
    return NULL;
}

bool container_check_codec(const char *path, const char *codec_name, bool has_alpha,
                           Report *report) {
    const KnownCodec *codec = find_codec(codec_name);
    if (!codec)
        return true;
    const char *extension = container_for_path(path)->extension;
    if (rt_choices_find(codec->extensions, extension) == NO_CHOICE)
        return rt_fail(report, "%s: this kind of file cannot hold %s; the name must end in %s",
                       path, codec->name, rt_choices_join(codec->extensions).text);
    if (has_alpha && strcmp(codec->name, "vp9") == 0 && strcmp(extension, ".mp4") == 0)
        return rt_fail(report, "%s: only .webm and .mkv hold VP9's alpha", path);
    return true;
}

// A depth under 8 in the settings means that the codec's own is used.
static bool is_bit_depth_given(const OutputSettings *output) {
    return output->bit_depth >= 8;
}

// The least depth that has the bits that were asked for, or else the greatest.
static ChannelDepth choose_depth(const KnownCodec *codec, const OutputSettings *output) {
    if (!is_bit_depth_given(output))
        return codec->default_depth;
    if (output->bit_depth <= bits_of_depth[DEPTH_8])
        return DEPTH_8;
    return output->bit_depth <= bits_of_depth[DEPTH_10] ? DEPTH_10 : DEPTH_16;
}

static const char *choose_options(const KnownCodec *codec, ChannelDepth depth, bool has_alpha) {
    if (has_alpha && codec->alpha_options)
        return codec->alpha_options;
    if (depth != DEPTH_8 && codec->high_depth_options)
        return codec->high_depth_options;
    return codec->options;
}

// Only ProRes's 4444 profiles have alpha, and they are always 4:4:4.
static bool apply_prores_profile(OutputFormat *format, const OutputSettings *output,
                                 Report *report) {
    if (!output->profile)
        return true;
    const bool is_4444 = g_str_has_prefix(output->profile, "4444");
    if (output->has_alpha && !is_4444)
        return rt_fail(report, "ProRes holds alpha only in the profiles 4444 and 4444xq");
    if (!output->has_alpha && is_4444)
        format->pixel_format = "yuv444p10le";
    return true;
}

static bool apply_known_codec(OutputFormat *format, const KnownCodec *codec, const char *path,
                              const OutputSettings *output, Report *report) {
    if (!container_check_codec(path, codec->name, output->has_alpha, report))
        return false;
    const char *const *pixel_formats =
        output->has_alpha ? codec->alpha_pixel_formats : codec->pixel_formats;
    if (output->has_alpha && !pixel_formats[codec->default_depth])
        return rt_fail(
            report, "%s holds no alpha; use .png, .exr or .webm, or the preset prores or lossless",
            codec->name);
    const ChannelDepth depth = choose_depth(codec, output);
    const bool is_depth_exact =
        !is_bit_depth_given(output) || output->bit_depth == bits_of_depth[depth];
    if (!output->pixel_format && !(pixel_formats[depth] && is_depth_exact))
        return rt_fail(report, "%s%s cannot have %" PRId64 " bits; it has%s%s%s", codec->name,
                       output->has_alpha ? " with alpha" : "", output->bit_depth,
                       pixel_formats[DEPTH_8] ? " 8" : "", pixel_formats[DEPTH_10] ? " 10" : "",
                       pixel_formats[DEPTH_16] ? " 16" : "");
    format->encoder = codec->encoder;
    format->pixel_format = pixel_formats[depth];
    format->bit_depth = bits_of_depth[depth];
    format->default_options = choose_options(codec, depth, output->has_alpha);
    format->default_crf = codec->default_crf;
    return strcmp(codec->name, "prores") != 0 || apply_prores_profile(format, output, report);
}

// Replaces the codec's own choice with the setting `output.pixel_format`.
static bool apply_given_pixel_format(OutputFormat *format, const OutputSettings *output,
                                     Report *report) {
    const enum AVPixelFormat pixel_format = av_get_pix_fmt(output->pixel_format);
    const AVPixFmtDescriptor *descriptor = av_pix_fmt_desc_get(pixel_format);
    if (!descriptor || !sws_isSupportedOutput(pixel_format))
        return rt_fail(
            report,
            "output.pixel_format: \"%s\" is none that Retake can make; try yuv420p or yuv444p",
            output->pixel_format);
    if (output->has_alpha && !(descriptor->flags & AV_PIX_FMT_FLAG_ALPHA))
        return rt_fail(report, "output.pixel_format: %s holds no alpha", output->pixel_format);
    format->pixel_format = output->pixel_format;
    format->bit_depth = descriptor->comp[0].depth;
    if (is_bit_depth_given(output) && output->bit_depth != format->bit_depth)
        return rt_fail(report,
                       "output.pixel_format: %s has %d bits, and not the %" PRId64
                       " that were asked for",
                       descriptor->name, format->bit_depth, output->bit_depth);
    return true;
}

// The result is at least `step`.
static int round_down_to_multiple(int length, int step) {
    return length < step ? step : length / step * step;
}

// Subsampled chroma needs a size that is a whole number of chroma samples.
static bool check_size(const OutputFormat *format, ImageSize size, Report *report) {
    static const char *const encoders_with_444[] = {"libx264", "libx265", "libvpx-vp9", NULL};
    const AVPixFmtDescriptor *descriptor = av_pix_fmt_desc_get(
        format->pixel_format ? av_get_pix_fmt(format->pixel_format) : AV_PIX_FMT_YUV420P);
    const int width_step = 1 << descriptor->log2_chroma_w;
    const int height_step = 1 << descriptor->log2_chroma_h;
    if (size.width % width_step == 0 && size.height % height_step == 0)
        return true;
    const bool can_use_444 =
        format->bit_depth == 8 && rt_choices_find(encoders_with_444, format->encoder) != NO_CHOICE;
    return rt_fail(
        report, "%dx%d cannot be stored as %s, which needs even sizes; use --size %dx%d%s",
        size.width, size.height, descriptor->name, round_down_to_multiple(size.width, width_step),
        round_down_to_multiple(size.height, height_step),
        can_use_444 ? ", or --set output.pixel_format=yuv444p" : "");
}

// A shot's codec settings are meant for its video, and must not keep pictures or a GIF from being
// made of the same shot.
static OutputSettings settings_for_container(OutputSettings output, const Container *container) {
    if (container_is_video(container))
        return output;
    const bool is_picture = !container->muxer;
    output.encoder = NULL;
    output.pixel_format = NULL;
    output.bit_depth = is_picture && output.bit_depth > 8 ? 16 : 0;
    return output;
}

static PixelEncoding choose_input_pixels(const OutputFormat *format, bool has_alpha) {
    if (strcmp(format->encoder, "exr") == 0)
        return PIXELS_LINEAR_FLOAT;
    return format->bit_depth > 8 || has_alpha ? PIXELS_SRGB16 : PIXELS_SRGB8;
}

bool output_format_choose(OutputFormat *format, const char *path, const OutputSettings *output,
                          int64_t frame_count, Report *report) {
    const Container *container = container_for_path(path);
    if (!container)
        return rt_fail(report,
                       "%s: the name must end in .mp4, .mov, .mkv, .webm, .mxf, .gif, .png, .exr, "
                       ".wav or .glb",
                       path);
    if (!container->muxer && frame_count > 1 && !frame_pattern_has_number(path))
        return rt_fail(
            report,
            "%s: %" PRId64
            " frames need a number in the name, as in %%04d%s; or choose one with --frames",
            path, frame_count, container->extension);
    const OutputSettings settings = settings_for_container(*output, container);
    *format = (OutputFormat){
        .container = container,
        .encoder = settings.encoder ? settings.encoder : container->default_codec,
        .bit_depth = is_bit_depth_given(&settings) ? (int)settings.bit_depth : 8,
        .default_crf = UNKNOWN_CODEC_CRF,
    };
    const KnownCodec *codec = find_codec(format->encoder);
    if (codec && !apply_known_codec(format, codec, path, &settings, report))
        return false;
    const bool is_gif = strcmp(container->extension, ".gif") == 0;
    if (is_gif && settings.fps.numerator > MAX_GIF_FPS * settings.fps.denominator)
        return rt_fail(report, "%s: a GIF has at most %d frames a second; use --preset gif", path,
                       MAX_GIF_FPS);
    if (settings.pixel_format && !apply_given_pixel_format(format, &settings, report))
        return false;
    format->input_pixels = choose_input_pixels(format, settings.has_alpha);
    return check_size(format, settings.size, report);
}
