// A patch of the synthesiser for each of the games' sounds.
#include "sounds.h"

#include <stdlib.h>
#include <string.h>

#include "dsp/synthesizer.h"
#include "game.h"

// The games' cameras are about this many metres from their subjects.
static const double FULL_GAIN_DISTANCE = 7;

// A layer starts with its waveform, gain and frequency, and then any glide's end and time.
static const struct {
    const char *name;
    SynthPatch patch;
} sounds[] = {
    {"wind.wav",
     {.seconds = 3,
      .is_loop = true,
      .layers = {{WAVEFORM_BAND_NOISE, 1, 330, .resonance = 1.5, .tremolo_hertz = 1 / 3.0,
                  .tremolo_depth = 0.45},
                 {WAVEFORM_LOW_NOISE, 0.6, 140}}}},
    {"engine.wav",
     {.seconds = 1,
      .is_loop = true,
      .drive = 3,
      .layers = {{WAVEFORM_SAW, 1, 96, .cutoff_hertz = 900, .resonance = 1.6, .tremolo_hertz = 24,
                  .tremolo_depth = 0.45},
                 {WAVEFORM_SAW, 0.5, 48, .cutoff_hertz = 320},
                 {WAVEFORM_BAND_NOISE, 0.35, 1300, .tremolo_hertz = 96, .tremolo_depth = 0.9}}}},
    {"gravel.wav",
     {.seconds = 1,
      .is_loop = true,
      .layers = {{WAVEFORM_BAND_NOISE, 1, 1900, .tremolo_hertz = 37, .tremolo_depth = 0.5},
                 {WAVEFORM_LOW_NOISE, 0.8, 260, .tremolo_hertz = 13, .tremolo_depth = 0.4}}}},
    {"hum.wav",
     {.seconds = 0.5,
      .is_loop = true,
      .layers = {{WAVEFORM_SINE, 1, 330, .tremolo_hertz = 6, .tremolo_depth = 0.4},
                 {WAVEFORM_SINE, 0.6, 496},
                 {WAVEFORM_SINE, 0.25, 992, .tremolo_hertz = 10, .tremolo_depth = 0.8}}}},
    {"thud.wav",
     {.seconds = 0.35,
      .drive = 2,
      .layers = {{WAVEFORM_SINE, 1, 150, 55, 0.03, .decay_seconds = 0.07},
                 {WAVEFORM_LOW_NOISE, 0.7, 1400, 250, 0.04, .decay_seconds = 0.06}}}},
    {"slam.wav",
     {.seconds = 1.6,
      .drive = 3,
      .layers = {{WAVEFORM_SINE, 0.8, 110, 36, 0.08, .decay_seconds = 0.28},
                 {WAVEFORM_LOW_NOISE, 1, 2600, 170, 0.12, .decay_seconds = 0.32},
                 {WAVEFORM_BAND_NOISE, 0.15, 1100, .start_seconds = 0.1, .attack_seconds = 0.1,
                  .decay_seconds = 0.3, .tremolo_hertz = 23, .tremolo_depth = 0.8}}}},
    {"clang.wav",
     {.seconds = 0.6,
      .drive = 2,
      .layers = {{WAVEFORM_BAND_NOISE, 1, 3200, 900, 0.03, .decay_seconds = 0.035},
                 {WAVEFORM_SINE, 0.8, 210, 85, 0.025, .decay_seconds = 0.06},
                 {WAVEFORM_SINE, 0.3, 1170, .decay_seconds = 0.12},
                 {WAVEFORM_SINE, 0.2, 1890, .decay_seconds = 0.09},
                 {WAVEFORM_SINE, 0.12, 3110, .decay_seconds = 0.06}}}},
    {"whoosh.wav",
     {.seconds = 0.4,
      .layers = {{WAVEFORM_BAND_NOISE, 1, 380, 1700, 0.14, .resonance = 1.8, .attack_seconds = 0.11,
                  .decay_seconds = 0.07}}}},
    {"zap.wav",
     {.seconds = 0.4,
      .drive = 1,
      .layers = {{WAVEFORM_SAW, 1, 1500, 190, 0.07, .cutoff_hertz = 3500, .decay_seconds = 0.1},
                 {WAVEFORM_BAND_NOISE, 0.4, 4200, .decay_seconds = 0.04}}}},
    {"splinter.wav",
     {.seconds = 0.9,
      .drive = 4,
      .layers = {{WAVEFORM_BAND_NOISE, 1, 1500, 600, 0.2, .decay_seconds = 0.17,
                  .tremolo_hertz = 29, .tremolo_depth = 0.85},
                 {WAVEFORM_SINE, 0.7, 170, 60, 0.03, .decay_seconds = 0.09},
                 {WAVEFORM_BAND_NOISE, 0.4, 420, .resonance = 9, .start_seconds = 0.19,
                  .decay_seconds = 0.05},
                 {WAVEFORM_BAND_NOISE, 0.25, 610, .resonance = 9, .start_seconds = 0.41,
                  .decay_seconds = 0.05}}}},
    {"chime.wav",
     {.seconds = 0.8,
      .layers = {{WAVEFORM_SINE, 1, 880, .attack_seconds = 0.002, .decay_seconds = 0.1},
                 {WAVEFORM_SINE, 0.9, 1109, .start_seconds = 0.07, .attack_seconds = 0.002,
                  .decay_seconds = 0.12},
                 {WAVEFORM_SINE, 0.9, 1319, .start_seconds = 0.14, .attack_seconds = 0.002,
                  .decay_seconds = 0.16}}}},
};

void declare_sounds(RetakeRecorder *recorder, const char *const *names) {
    for (; *names; names++) {
        for (int i = 0; i < COUNT(sounds); i++) {
            if (strcmp(sounds[i].name, *names) != 0)
                continue;
            size_t size;
            uint8_t *file = synthesize_wav(&sounds[i].patch, &size);
            retake_declare_asset(recorder, *names, file, size);
            free(file);
        }
    }
}

void play_sound(RetakeRecorder *recorder, const char *name, RetakeId entity, double gain,
                double pitch) {
    const RetakeSound sound = {.file = name, .entity = entity, .distance = FULL_GAIN_DISTANCE};
    retake_record_sound(recorder, &sound, gain, pitch);
}

void start_wind(RetakeRecorder *recorder) {
    declare_sounds(recorder, (const char *[]){"wind.wav", NULL});
    retake_record_loop(recorder, "wind", &(RetakeSound){.file = "wind.wav"}, 0.08, 1);
}
