// A few low partials on the film's clock. Each is tuned a little apart in the two channels, and
// swells slowly. The upper ones are there for small loudspeakers.
#include "audio/drone.h"

#include "base/memory.h"
#include "base/vector.h"

static const struct {
    double hertz, amplitude, swell_hertz;
} partials[] = {{55, 0.05, 0.21},
                {82.5, 0.03, 0.34},
                {110, 0.026, 0.47},
                {164.8, 0.013, 0.29},
                {220.5, 0.007, 0.61}};
static const double DETUNE_HERTZ = 0.35, SWELL_DEPTH = 0.3;

void drone_add_block(int64_t block, double start_gain, double end_gain,
                     AudioSample samples[MIX_BLOCK_SAMPLES]) {
    if (start_gain == 0 && end_gain == 0)
        return;
    for (int i = 0; i < MIX_BLOCK_SAMPLES; i++) {
        const double radians_per_hertz = 2 * PI * sample_film_time(block, i);
        const double gain = start_gain + (end_gain - start_gain) * i / MIX_BLOCK_SAMPLES;
        for (size_t partial = 0; partial < COUNT_OF(partials); partial++) {
            const double swell =
                1 + SWELL_DEPTH * sin(radians_per_hertz * partials[partial].swell_hertz);
            const double amplitude = gain * swell * partials[partial].amplitude;
            const double detune = partial == 0 ? 0 : DETUNE_HERTZ; // the bass stays in the middle
            samples[i].left +=
                (float)(amplitude * sin(radians_per_hertz * partials[partial].hertz));
            samples[i].right +=
                (float)(amplitude * sin(radians_per_hertz * (partials[partial].hertz + detune)));
        }
    }
}
