// Prints the peak signal-to-noise ratio of two pictures, over their sRGB values.
#include <math.h>

#include "base/memory.h"
#include "io/read.h"
#include "model/image.h"

static bool load(const char *path, Image *image, Report *report) {
    Bytes file = {0};
    bool loaded =
        io_read_file(path, &file, report) && image_decode(rt_bytes_cursor(&file), image, report);
    rt_bytes_free(&file);
    return loaded;
}

int main(int argc, char **argv) {
    Report report = {.message = "usage: psnr PICTURE PICTURE, both of one size"};
    Image a = {0}, b = {0};
    bool compared = argc == 3 && load(argv[1], &a, &report) && load(argv[2], &b, &report) &&
                    a.width == b.width && a.height == b.height;
    if (compared)
        printf("%.1f\n", 20 * log10(255 / image_rms_difference(&a, &b)));
    else
        fprintf(stderr, "%s\n", report.message);
    free(a.pixels);
    free(b.pixels);
    return !compared;
}
