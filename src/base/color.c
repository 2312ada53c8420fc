// Converting colours between sRGB and linear light. The constants are the sRGB standard's.
#include "base/color.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { HEX_DIGIT_COUNT = 6 };

double rt_linear_from_srgb(double value) {
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

double rt_srgb_from_linear(double value) {
    return clamp(value <= 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055, 0, 1);
}

static double linear_from_byte(unsigned char srgb) {
    return rt_linear_from_srgb((double)srgb / 255);
}

static unsigned char byte_from_linear(double linear) {
    return (unsigned char)lround(255 * rt_srgb_from_linear(linear));
}

bool rt_color_parse(const char *text, Vec3 *linear) {
    if (!text || text[0] != '#')
        return false;
    const char *digits = text + 1;
    if (strspn(digits, "0123456789abcdefABCDEF") != HEX_DIGIT_COUNT || digits[HEX_DIGIT_COUNT])
        return false;
    const unsigned long rgb = strtoul(digits, NULL, 16);
    *linear = (Vec3){linear_from_byte(rgb >> 16 & 0xff), linear_from_byte(rgb >> 8 & 0xff),
                     linear_from_byte(rgb & 0xff)};
    return true;
}

void rt_color_format(Vec3 linear, char text[COLOR_TEXT_SIZE]) {
    snprintf(text, COLOR_TEXT_SIZE, "#%02x%02x%02x", byte_from_linear(linear.x),
             byte_from_linear(linear.y), byte_from_linear(linear.z));
}

Vec3 rt_color_from_palette(size_t index) {
    static const char *const palette[] = {"#ff7a1a", "#22b8f0", "#f0407a", "#7ad83a",
                                          "#a070ff", "#ffd02a", "#20d0b0", "#e8e8f0"};
    Vec3 color = {0};
    rt_color_parse(palette[index % COUNT_OF(palette)], &color);
    return color;
}
