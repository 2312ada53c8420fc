#include "media/base64.h"

#include <libavutil/base64.h>

#include "base/memory.h"

char *base64_encode(const uint8_t *bytes, size_t size) {
    size_t length = AV_BASE64_SIZE(size);
    return av_base64_encode(rt_alloc(length, 1), (int)length, bytes, (int)size);
}
