// The RIFF header and the PCM of a stereo WAV file.
#include "media/wav_writer.h"

#include "base/bytes.h"
#include "base/memory.h"
#include "base/vector.h"

enum {
    BYTES_PER_VALUE = 3,
    BYTES_PER_SAMPLE = AUDIO_CHANNEL_COUNT * BYTES_PER_VALUE,
    FULL_SCALE = 1 << 23
};

static void write_and_free(FILE *stream, Bytes *bytes) {
    if (bytes->has_failed)
        rt_out_of_memory();
    fwrite(bytes->items, 1, bytes->count, stream);
    rt_bytes_free(bytes);
}

bool wav_write_header(FILE *stream, int64_t sample_count, Report *report) {
    enum { FORMAT_SIZE = 16, FORMAT_PCM = 1, HEADER_SIZE_AFTER_RIFF = 36 };
    const uint64_t data_size = (uint64_t)sample_count * BYTES_PER_SAMPLE;
    if (data_size > UINT32_MAX - HEADER_SIZE_AFTER_RIFF)
        return rt_fail(report, "a WAV file holds at most four hours");
    Bytes header = {0};
    rt_bytes_put(&header, "RIFF", 4);
    rt_bytes_put_uint(&header, HEADER_SIZE_AFTER_RIFF + data_size, 4);
    rt_bytes_put(&header, "WAVEfmt ", 8);
    rt_bytes_put_uint(&header, FORMAT_SIZE, 4);
    rt_bytes_put_uint(&header, FORMAT_PCM, 2);
    rt_bytes_put_uint(&header, AUDIO_CHANNEL_COUNT, 2);
    rt_bytes_put_uint(&header, AUDIO_SAMPLE_RATE, 4);
    rt_bytes_put_uint(&header, (uint64_t)AUDIO_SAMPLE_RATE * BYTES_PER_SAMPLE, 4);
    rt_bytes_put_uint(&header, BYTES_PER_SAMPLE, 2);
    rt_bytes_put_uint(&header, 8 * (uint64_t)BYTES_PER_VALUE, 2);
    rt_bytes_put(&header, "data", 4);
    rt_bytes_put_uint(&header, data_size, 4);
    write_and_free(stream, &header);
    return true;
}

static uint64_t quantize(float value) {
    return (uint64_t)llround(clamp((double)value * FULL_SCALE, -FULL_SCALE, FULL_SCALE - 1));
}

void wav_write_samples(FILE *stream, const AudioSample *samples, size_t count) {
    Bytes data = {0};
    for (size_t i = 0; i < count; i++) {
        rt_bytes_put_uint(&data, quantize(samples[i].left), BYTES_PER_VALUE);
        rt_bytes_put_uint(&data, quantize(samples[i].right), BYTES_PER_VALUE);
    }
    write_and_free(stream, &data);
}
