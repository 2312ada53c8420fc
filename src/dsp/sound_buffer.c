// Decodes a sound into separate channels, and filters it down to its mip levels.
#include "dsp/sound_buffer.h"

#include <glib.h>

#include "base/memory.h"
#include "dsp/sinc.h"

// The filter that makes a level. Its radius and its cutoff go by that level's samples.
enum { FILTER_RADIUS = 16, FILTER_STEPS_PER_SAMPLE = 512 };
static const double FILTER_CUTOFF = 0.42;
// A float file may hold anything.
static const float MAX_SAMPLE = 16;

static SoundLevel allocate_level(int channel_count, size_t length) {
    SoundLevel level = {.length = length};
    for (int channel = 0; channel < channel_count; channel++)
        level.channels[channel] =
            rt_alloc(length + 2 * (size_t)SOUND_PADDING_SAMPLES, sizeof(float));
    return level;
}

static size_t wrap_index(int64_t index, size_t length) {
    const int64_t remainder = index % (int64_t)length;
    return (size_t)(remainder < 0 ? remainder + (int64_t)length : remainder);
}

static void pad_loop(const SoundBuffer *buffer, const SoundLevel *level) {
    for (int channel = 0; buffer->is_loop && channel < buffer->channel_count; channel++) {
        float *samples = level->channels[channel] + SOUND_PADDING_SAMPLES;
        for (int64_t i = 0; i < SOUND_PADDING_SAMPLES; i++) {
            samples[-1 - i] = samples[wrap_index(-1 - i, level->length)];
            samples[(int64_t)level->length + i] = samples[wrap_index(i, level->length)];
        }
    }
}

static float sanitize(float sample) {
    return fabsf(sample) <= MAX_SAMPLE ? sample : 0;
}

static void store_samples(SoundBuffer *buffer, const AudioSample *samples, size_t count,
                          bool keeps_stereo) {
    buffer->channel_count = 1;
    for (size_t i = 0; keeps_stereo && i < count; i++) {
        if (samples[i].left != samples[i].right)
            buffer->channel_count = AUDIO_CHANNEL_COUNT;
    }
    buffer->levels[0] = allocate_level(buffer->channel_count, count);
    float *const *channels = buffer->levels[0].channels;
    for (size_t i = 0; i < count; i++) {
        const float left = sanitize(samples[i].left), right = sanitize(samples[i].right);
        channels[0][SOUND_PADDING_SAMPLES + i] = channels[1] ? left : (left + right) / 2;
        if (channels[1])
            channels[1][SOUND_PADDING_SAMPLES + i] = right;
    }
    pad_loop(buffer, &buffer->levels[0]);
}

bool sound_buffer_adopt_decoder(SoundBuffer *buffer, AudioDecoder *decoder,
                                SoundBufferOptions options, Report *report) {
    *buffer = (SoundBuffer){.is_loop = options.is_loop};
    const size_t max_count = (size_t)(options.max_seconds * AUDIO_SAMPLE_RATE);
    ARRAY(AudioSample) samples = {0};
    size_t read_count;
    do {
        RESERVE(samples, samples.count + AUDIO_SAMPLE_RATE);
        read_count = audio_decoder_read(decoder, samples.items + samples.count, AUDIO_SAMPLE_RATE);
        samples.count += read_count;
    } while (read_count > 0 && samples.count <= max_count);
    audio_decoder_destroy(decoder);
    if (!samples.count)
        rt_fail(report, "it holds no samples that can be decoded");
    else if (samples.count > max_count)
        rt_fail(report, "it is too long; the limit is %g s", options.max_seconds);
    else
        store_samples(buffer, samples.items, samples.count, options.keeps_stereo);
    free(samples.items);
    return buffer->channel_count > 0;
}

void sound_buffer_free(SoundBuffer *buffer) {
    for (int level = 0; level < SOUND_LEVEL_COUNT; level++) {
        for (int channel = 0; channel < AUDIO_CHANNEL_COUNT; channel++)
            free(buffer->levels[level].channels[channel]);
    }
    *buffer = (SoundBuffer){0};
}

// One side of the filter, with a last step of zero.
static float *tabulate_filter(void) {
    enum { STEP_COUNT = FILTER_RADIUS * FILTER_STEPS_PER_SAMPLE };
    float *table = rt_alloc(STEP_COUNT + 1, sizeof *table);
    for (int step = 0; step < STEP_COUNT; step++)
        table[step] = (float)windowed_sinc((double)step / FILTER_STEPS_PER_SAMPLE, FILTER_CUTOFF,
                                           FILTER_RADIUS);
    return table;
}

static void downsample(const SoundBuffer *buffer, int channel, const float *filter,
                       const SoundLevel *level) {
    const float *source = buffer->levels[0].channels[channel] + SOUND_PADDING_SAMPLES;
    const size_t source_length = buffer->levels[0].length;
    const double ratio = (double)source_length / (double)level->length;
    const double steps_per_source_sample = FILTER_STEPS_PER_SAMPLE / ratio;
    for (size_t i = 0; i < level->length; i++) {
        const double centre = (double)i * ratio;
        const int64_t last = (int64_t)floor(centre + FILTER_RADIUS * ratio);
        float sum = 0;
        for (int64_t index = (int64_t)ceil(centre - FILTER_RADIUS * ratio); index <= last;
             index++) {
            const float weight =
                filter[(int)(fabs((double)index - centre) * steps_per_source_sample + 0.5)];
            if ((uint64_t)index < source_length)
                sum += weight * source[index];
            else if (buffer->is_loop)
                sum += weight * source[wrap_index(index, source_length)];
        }
        level->channels[channel][SOUND_PADDING_SAMPLES + i] = (float)(sum / ratio);
    }
}

const SoundLevel *sound_buffer_level(SoundBuffer *buffer, int level) {
    SoundLevel *result = &buffer->levels[level];
    if (result->length)
        return result;
    const double length =
        (double)buffer->levels[0].length / exp2((double)level / MIP_LEVELS_PER_OCTAVE);
    *result = allocate_level(buffer->channel_count, (size_t)ceil(length));
    float *filter = tabulate_filter();
    for (int channel = 0; channel < buffer->channel_count; channel++)
        downsample(buffer, channel, filter, result);
    free(filter);
    pad_loop(buffer, result);
    return result;
}
