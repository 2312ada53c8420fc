// Decodes and encodes PNG with libpng, and JPEG with TurboJPEG. image_ffmpeg.c decodes WebP and
// TGA.
#include <glib.h>
#include <png.h>
#include <string.h>
#include <turbojpeg.h>

#include "base/memory.h"
#include "model/image.h"
#include "model/image_ffmpeg.h"

typedef enum { READ_SIZE_ONLY, READ_PIXELS } ImageReadMode;

static bool has_signature(ByteCursor encoded, size_t offset, const char *signature) {
    size_t size = strlen(signature);
    return encoded.remaining >= offset + size &&
           memcmp(encoded.data + offset, signature, size) == 0;
}

static bool is_png(ByteCursor encoded) {
    return has_signature(encoded, 0, "\x89PNG\r\n\x1a\n");
}

static bool is_jpeg(ByteCursor encoded) {
    return has_signature(encoded, 0, "\xff\xd8\xff");
}

static bool is_webp(ByteCursor encoded) {
    return has_signature(encoded, 0, "RIFF") && has_signature(encoded, 8, "WEBP");
}

const char *image_mime_type(ByteCursor encoded) {
    if (is_png(encoded))
        return "image/png";
    if (is_jpeg(encoded))
        return "image/jpeg";
    return is_webp(encoded) ? WEBP_MIME_TYPE : NULL;
}

// Checks the size from a file's header, and gives it to the image, with pixels if they are wanted.
static bool start_image(Image *image, int64_t width, int64_t height, ImageReadMode mode,
                        Report *report) {
    if (width < 1 || height < 1 || width > IMAGE_MAX_SIDE || height > IMAGE_MAX_SIDE ||
        width * height > IMAGE_MAX_PIXELS)
        return rt_fail(report,
                       "the picture is %lldx%lld; the limit is %d a side, and %d megapixels",
                       (long long)width, (long long)height, IMAGE_MAX_SIDE, IMAGE_MAX_PIXELS >> 20);
    if (mode == READ_PIXELS)
        *image = image_allocate((int)width, (int)height);
    else
        *image = (Image){.width = (int)width, .height = (int)height};
    return true;
}

static uint32_t read_big_endian(ByteCursor *cursor) {
    return GUINT32_SWAP_LE_BE((uint32_t)rt_cursor_read_uint(cursor, sizeof(uint32_t)));
}

// Games and glTF take a PNG's values as they are, but libpng would apply its gamma. If the file has
// one, this fills `copy` with the file less that chunk.
static void remove_png_gamma(ByteCursor encoded, Bytes *copy) {
    enum { SIGNATURE_SIZE = 8, TYPE_SIZE = 4, CHECKSUM_SIZE = 4 };
    ByteCursor rest = encoded;
    rt_cursor_read(&rest, SIGNATURE_SIZE);
    while (!rest.has_failed) {
        const size_t chunk_start = encoded.remaining - rest.remaining;
        const uint64_t data_size = read_big_endian(&rest);
        const ByteCursor chunk = rt_cursor_read(&rest, TYPE_SIZE + data_size + CHECKSUM_SIZE);
        if (chunk.has_failed || has_signature(chunk, 0, "IDAT"))
            return;
        if (has_signature(chunk, 0, "gAMA")) {
            rt_bytes_put(copy, encoded.data, chunk_start);
            rt_bytes_put(copy, rest.data, rest.remaining);
            return;
        }
    }
}

static bool read_png_with_libpng(ByteCursor encoded, ImageReadMode mode, Image *image,
                                 Report *report) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&png, encoded.data, encoded.remaining))
        return rt_fail(report, "damaged PNG: %s", png.message);
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB; // or libpng would take untagged 16-bit data for linear
    bool ok = start_image(image, png.width, png.height, mode, report);
    if (ok && mode == READ_PIXELS && !png_image_finish_read(&png, NULL, image->pixels, 0, NULL))
        ok = rt_fail(report, "damaged PNG: %s", png.message);
    png_image_free(&png);
    return ok;
}

static bool read_png(ByteCursor encoded, ImageReadMode mode, Image *image, Report *report) {
    Bytes copy = {0};
    remove_png_gamma(encoded, &copy);
    if (copy.has_failed)
        rt_out_of_memory();
    bool ok =
        read_png_with_libpng(copy.count ? rt_bytes_cursor(&copy) : encoded, mode, image, report);
    rt_bytes_free(&copy);
    return ok;
}

static bool read_webp(ByteCursor encoded, ImageReadMode mode, Image *image, Report *report) {
    int64_t width, height;
    return webp_read_size(encoded, &width, &height, report) &&
           start_image(image, width, height, mode, report) &&
           (mode == READ_SIZE_ONLY || webp_decode(encoded, image, report));
}

// TurboJPEG also returns -1 for oddities that it has coped with.
static bool check_jpeg_result(tjhandle decoder, int result, Report *report) {
    if (result == 0 || tjGetErrorCode(decoder) == TJERR_WARNING)
        return true;
    return rt_fail(report, "damaged JPEG: %s", tjGetErrorStr2(decoder));
}

static bool read_jpeg(ByteCursor encoded, ImageReadMode mode, Image *image, Report *report) {
    tjhandle decoder = tjInitDecompress();
    if (!decoder)
        rt_out_of_memory();
    int width = 0, height = 0, subsampling, color_space;
    int result = tjDecompressHeader3(decoder, encoded.data, encoded.remaining, &width, &height,
                                     &subsampling, &color_space);
    bool ok = check_jpeg_result(decoder, result, report) &&
              start_image(image, width, height, mode, report);
    if (ok && mode == READ_PIXELS) {
        result = tjDecompress2(decoder, encoded.data, encoded.remaining, image->pixels, width, 0,
                               height, TJPF_RGBA, TJFLAG_LIMITSCANS);
        ok = check_jpeg_result(decoder, result, report);
    }
    tjDestroy(decoder);
    return ok;
}

// Names the format in the error, if it is a well-known one.
static bool fail_unsupported_format(ByteCursor encoded, Report *report) {
    static const struct {
        size_t offset;
        const char *signature, *name;
    } formats[] = {
        {1, "KTX 11", "KTX"}, {4, "ftypavi", "AVIF"}, {0, "DDS ", "DDS"}, {0, "GIF8", "GIF"},
        {0, "BM", "BMP"},     {0, "II*", "TIFF"},     {0, "8BPS", "PSD"}, {0, "v/1", "OpenEXR"},
    };
    if (has_signature(encoded, 1, "KTX 20"))
        return rt_fail(report,
                       "it is a KTX2 picture, which Retake does not read; convert a model's with "
                       "`gltf-transform ktxdecompress IN.glb OUT.glb`, or one alone with "
                       "`ktx extract --transcode rgba8 IN.ktx2 OUT.png`");
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (has_signature(encoded, formats[i].offset, formats[i].signature))
            return rt_fail(report,
                           "not a PNG, JPEG or WebP picture, but %s; convert it to one of those",
                           formats[i].name);
    }
    return rt_fail(report, "not a PNG, JPEG or WebP picture");
}

static bool read_image(ByteCursor encoded, ImageReadMode mode, Image *image, Report *report) {
    *image = (Image){0};
    bool ok;
    if (is_png(encoded))
        ok = read_png(encoded, mode, image, report);
    else if (is_jpeg(encoded))
        ok = read_jpeg(encoded, mode, image, report);
    else if (is_webp(encoded))
        ok = read_webp(encoded, mode, image, report);
    else
        ok = fail_unsupported_format(encoded, report);
    if (!ok)
        image_free(image);
    return ok;
}

bool image_read_size(ByteCursor encoded, Image *image, Report *report) {
    return read_image(encoded, READ_SIZE_ONLY, image, report);
}

bool image_decode(ByteCursor encoded, Image *image, Report *report) {
    return read_image(encoded, READ_PIXELS, image, report);
}

bool image_decode_tga(ByteCursor encoded, int max_side, Image *image, Report *report) {
    *image = (Image){0};
    int64_t width, height;
    const bool ok = tga_read_size(encoded, &width, &height, report) &&
                    (MAX(width, height) <= max_side ||
                     rt_fail(report, "the picture is %lldx%lld; the limit is %d a side",
                             (long long)width, (long long)height, max_side)) &&
                    start_image(image, width, height, READ_PIXELS, report) &&
                    tga_decode(encoded, image, report);
    if (!ok)
        image_free(image);
    return ok;
}

bool image_check_decodes(ByteCursor encoded, Report *report) {
    Image image;
    bool ok = image_decode(encoded, &image, report);
    image_free(&image);
    return ok;
}

bool image_encode_png(const Image *image, Bytes *encoded, Report *report) {
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image->width,
                     .height = (png_uint_32)image->height,
                     .format = PNG_FORMAT_RGBA,
                     .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    encoded->count = 0;
    if (!rt_bytes_extend(encoded, size))
        rt_out_of_memory();
    if (!png_image_write_to_memory(&png, encoded->items, &size, 0, image->pixels, 0, NULL))
        return rt_fail(report, "cannot make a PNG: %s", png.message);
    encoded->count = size;
    return true;
}

bool image_encode_jpeg(const Image *image, Bytes *encoded, Report *report) {
    const int quality = 75;
    tjhandle encoder = tjInitCompress();
    unsigned long size = tjBufSize(image->width, image->height, TJSAMP_420);
    encoded->count = 0;
    if (!encoder || !rt_bytes_extend(encoded, size))
        rt_out_of_memory();
    bool ok = tjCompress2(encoder, image->pixels, image->width, 0, image->height, TJPF_RGBA,
                          &encoded->items, &size, TJSAMP_420, quality, TJFLAG_NOREALLOC) == 0;
    if (!ok)
        rt_fail(report, "cannot make a JPEG: %s", tjGetErrorStr2(encoder));
    encoded->count = ok ? size : 0;
    tjDestroy(encoder);
    return ok;
}
