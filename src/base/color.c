#include "base/color.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

double rt_linear_from_srgb(double value) {
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

bool rt_color_parse(const char *text, Vec3 *linear) {
    if (!text || text[0] != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != 6 || text[7])
        return false;
    unsigned long rgb = strtoul(text + 1, NULL, 16);
    double channels[3];
    for (int i = 0; i < 3; i++)
        channels[i] = rt_linear_from_srgb((double)(rgb >> (16 - 8 * i) & 0xff) / 255);
    *linear = vec_load(channels);
    return true;
}

double rt_srgb_from_linear(double value) {
    return clamp(value <= 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055, 0, 1);
}

static unsigned char srgb_byte(double linear) {
    return (unsigned char)lround(255 * rt_srgb_from_linear(linear));
}

void rt_color_format(Vec3 linear, char text[8]) {
    snprintf(text, 8, "#%02x%02x%02x", srgb_byte(linear.x), srgb_byte(linear.y),
             srgb_byte(linear.z));
}

Vec3 rt_color_from_palette(size_t number) {
    static const char *const colors[] = {"#ff7a1a", "#22b8f0", "#f0407a", "#7ad83a",
                                         "#a070ff", "#ffd02a", "#20d0b0", "#e8e8f0"};
    Vec3 color = {0};
    rt_color_parse(colors[number % (sizeof colors / sizeof *colors)], &color);
    return color;
}
