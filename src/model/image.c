#include "model/image.h"

#include <png.h>
#include <string.h>
#include <turbojpeg.h>

#include "base/memory.h"
#include "base/vector.h"

const char *image_mime_type(ByteCursor encoded) {
    if (encoded.remaining >= 8 && png_sig_cmp(encoded.data, 0, 8) == 0)
        return "image/png";
    if (encoded.remaining >= 3 && memcmp(encoded.data, "\xff\xd8\xff", 3) == 0)
        return "image/jpeg";
    return NULL;
}

Image image_allocate(int width, int height) {
    return (Image){width, height, rt_alloc((size_t)width * (size_t)height, 4)};
}

void image_fill_black(Image *image) {
    for (size_t i = 0; i < 4 * (size_t)image->width * (size_t)image->height; i++)
        image->pixels[i] = i % 4 == 3 ? 255 : 0;
}

static bool set_size(Image *image, long width, long height, Report *report) {
    if (width < 1 || height < 1 || width > IMAGE_MAX_SIDE || height > IMAGE_MAX_SIDE ||
        width * height > IMAGE_MAX_PIXELS)
        return rt_fail(report, "the picture is %ldx%ld; the limit is %d a side, and %d megapixels",
                       width, height, IMAGE_MAX_SIDE, IMAGE_MAX_PIXELS >> 20);
    *image = (Image){(int)width, (int)height};
    return true;
}

static bool read_png(ByteCursor encoded, bool decodes, Image *image, Report *report) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&png, encoded.data, encoded.remaining))
        return rt_fail(report, "damaged PNG: %s", png.message);
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    bool read = set_size(image, png.width, png.height, report);
    if (read && decodes) {
        *image = image_allocate(image->width, image->height);
        read = png_image_finish_read(&png, NULL, image->pixels, 0, NULL) ||
               rt_fail(report, "damaged PNG: %s", png.message);
    }
    png_image_free(&png);
    return read;
}

// The library also returns -1 for oddities that it has coped with.
static bool jpeg_succeeded(tjhandle decoder, int result, Report *report) {
    return result == 0 || tjGetErrorCode(decoder) == TJERR_WARNING ||
           rt_fail(report, "damaged JPEG: %s", tjGetErrorStr2(decoder));
}

static bool read_jpeg(ByteCursor encoded, bool decodes, Image *image, Report *report) {
    tjhandle decoder = tjInitDecompress();
    if (!decoder)
        rt_out_of_memory();
    int width = 0, height = 0, sampling, space;
    int result = tjDecompressHeader3(decoder, encoded.data, encoded.remaining, &width, &height,
                                     &sampling, &space);
    bool read = jpeg_succeeded(decoder, result, report) && set_size(image, width, height, report);
    if (read && decodes) {
        *image = image_allocate(width, height);
        result = tjDecompress2(decoder, encoded.data, encoded.remaining, image->pixels, width, 0,
                               height, TJPF_RGBA, TJFLAG_LIMITSCANS);
        read = jpeg_succeeded(decoder, result, report);
    }
    tjDestroy(decoder);
    return read;
}

static bool refuse_format(ByteCursor encoded, Report *report) {
    static const struct {
        size_t offset;
        const char *signature, *name;
    } formats[] = {
        {1, "KTX 20", "KTX2"}, {1, "KTX 11", "KTX"},  {8, "WEBP", "WebP"}, {4, "ftypavi", "AVIF"},
        {0, "DDS ", "DDS"},    {0, "GIF8", "GIF"},    {0, "BM", "BMP"},    {0, "II*", "TIFF"},
        {0, "8BPS", "PSD"},    {0, "v/1", "OpenEXR"},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        size_t size = strlen(formats[i].signature);
        if (encoded.remaining >= formats[i].offset + size &&
            memcmp(encoded.data + formats[i].offset, formats[i].signature, size) == 0)
            return rt_fail(report, "not a PNG or JPEG picture, but %s; convert it to one of those",
                           formats[i].name);
    }
    return rt_fail(report, "not a PNG or JPEG picture");
}

static bool read_image(ByteCursor encoded, bool decodes, Image *image, Report *report) {
    *image = (Image){0};
    const char *type = image_mime_type(encoded);
    if (!type)
        return refuse_format(encoded, report);
    if ((strcmp(type, "image/png") == 0 ? read_png : read_jpeg)(encoded, decodes, image, report))
        return true;
    free(image->pixels);
    *image = (Image){0};
    return false;
}

bool image_read_size(ByteCursor encoded, Image *image, Report *report) {
    return read_image(encoded, false, image, report);
}

bool image_decode(ByteCursor encoded, Image *image, Report *report) {
    return read_image(encoded, true, image, report);
}

bool image_check_decodes(ByteCursor encoded, Report *report) {
    Image image;
    bool decoded = image_decode(encoded, &image, report);
    free(image.pixels);
    return decoded;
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
    bool made = tjCompress2(encoder, image->pixels, image->width, 0, image->height, TJPF_RGBA,
                            &encoded->items, &size, TJSAMP_420, quality, TJFLAG_NOREALLOC) == 0 ||
                rt_fail(report, "cannot make a JPEG: %s", tjGetErrorStr2(encoder));
    encoded->count = made ? size : 0;
    tjDestroy(encoder);
    return made;
}

double image_rms_difference(const Image *a, const Image *b) {
    size_t count = (size_t)a->width * (size_t)a->height;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t channel = 4 * i; channel < 4 * i + 3; channel++) {
            int step = a->pixels[channel] - b->pixels[channel];
            sum += (unsigned)(step * step);
        }
    }
    return sqrt((double)sum / (3 * (double)count));
}

typedef struct {
    int low, high;
    double weight; // of `high`
} Neighbours;

static Neighbours neighbours(int at, int size, int source_size) {
    double place = clamp((at + 0.5) * source_size / size - 0.5, 0, source_size - 1);
    return (Neighbours){(int)place, (int)ceil(place), place - floor(place)};
}

void image_resize(Image *image, int width, int height) {
    if (image->width == width && image->height == height)
        return;
    Image resized = image_allocate(width, height);
    for (int y = 0; y < height; y++) {
        Neighbours row = neighbours(y, height, image->height);
        for (int x = 0; x < width; x++) {
            Neighbours column = neighbours(x, width, image->width);
            const uint8_t *a = image_pixel(image, column.low, row.low);
            const uint8_t *b = image_pixel(image, column.high, row.low);
            const uint8_t *c = image_pixel(image, column.low, row.high);
            const uint8_t *d = image_pixel(image, column.high, row.high);
            for (int i = 0; i < 4; i++) {
                double top = a[i] + (b[i] - a[i]) * column.weight;
                double bottom = c[i] + (d[i] - c[i]) * column.weight;
                image_pixel(&resized, x, y)[i] = (uint8_t)lround(top + (bottom - top) * row.weight);
            }
        }
    }
    free(image->pixels);
    *image = resized;
}
