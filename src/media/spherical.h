// The metadata by which players know 360 degree video. FFmpeg moved it in version 6.1.
#pragma once

#include <libavformat/avformat.h>
#include <stdbool.h>

bool stream_is_spherical(const AVStream *stream);
// Marks it as equirectangular, over the whole sphere.
void stream_set_spherical(AVStream *stream);
