// Writes sound files for the tests, and measures what is mixed from them.
#pragma once

#include "av/audio_sample.h"
#include "support.h"

// Writes mono 16-bit samples at 48 kHz.
void write_wav(const char *path, const float *samples, size_t count);
// A sine wave with an amplitude of 0.5.
void write_tone(const char *path, double hertz, double seconds);

typedef enum { STYLE_CLICKS, STYLE_ROCK, STYLE_DANCE, STYLE_PIANO, STYLE_COUNT } MusicStyle;

typedef struct {
    MusicStyle style;
    double seconds;
    double first_beat_seconds;
    double bpm;
    double later_bpm; // from half way on; 0 for no change
    bool is_swung;    // its off-beats come two thirds of the way through the beat
} MusicPiece;

enum { MAX_PIECE_BEATS = 256 };

// Returns how many beats it has, and stores their times.
size_t write_music(const char *path, MusicPiece piece, double beats[MAX_PIECE_BEATS]);
