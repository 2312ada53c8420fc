// Reads and writes a stream's spherical side data.
#include "media/spherical.h"

#include <libavutil/spherical.h>

#include "av/libav.h"
#include "base/memory.h"

#define HAS_CODED_SIDE_DATA (LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100))

bool stream_is_spherical(const AVStream *stream) {
#if HAS_CODED_SIDE_DATA
    return av_packet_side_data_get(stream->codecpar->coded_side_data,
                                   stream->codecpar->nb_coded_side_data,
                                   AV_PKT_DATA_SPHERICAL) != NULL;
#else
    return av_stream_get_side_data(stream, AV_PKT_DATA_SPHERICAL, NULL) != NULL;
#endif
}

void stream_set_spherical(AVStream *stream) {
    size_t size;
    AVSphericalMapping *mapping = libav_check_allocation(av_spherical_alloc(&size));
    mapping->projection = AV_SPHERICAL_EQUIRECTANGULAR;
#if HAS_CODED_SIDE_DATA
    libav_check_allocation(av_packet_side_data_add(&stream->codecpar->coded_side_data,
                                                   &stream->codecpar->nb_coded_side_data,
                                                   AV_PKT_DATA_SPHERICAL, mapping, size, 0));
#else
    if (av_stream_add_side_data(stream, AV_PKT_DATA_SPHERICAL, (uint8_t *)mapping, size) < 0)
        rt_out_of_memory();
#endif
}
