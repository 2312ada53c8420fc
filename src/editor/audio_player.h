// Plays the film's sound as the playhead moves. While it plays, the audio device is the clock that
// the picture follows. It mixes between the window's frames, a little ahead of the device.
#pragma once

#include "audio/mix.h"
#include "editor/playhead.h"

enum { AUDIO_DEVICE_BUFFER_SAMPLES = 1024 };

// A device that plays a queue of samples. All zeroes is none.
typedef struct {
    void *user;
    bool (*open)(void *user, Report *report); // called once, when there is first something to hear
    void (*enqueue)(void *user, const AudioSample *samples, size_t count);
    size_t (*queued_count)(void *user);
    void (*clear)(void *user);
} AudioOutput;

// Set the output, and leave the rest zero.
typedef struct {
    AudioOutput output;
    bool is_open, is_unavailable;
    bool is_muted;

    AudioMix *mix;         // NULL if the shot has no sound
    unsigned mix_revision; // of its snapshot

    // The playhead and the snapshot, as they were last seen.
    double last_film_time;
    unsigned last_revision;

    // The stream that is playing.
    double rate; // the playhead's; 0 if there is no stream
    double start_film_time;
    int64_t enqueued_count; // samples since it started
    double clock_seconds;   // since it started
} AudioPlayer;

// How many seconds have been heard since the last call; or `elapsed_seconds`, if nothing is
// playing.
double audio_player_advance_clock(AudioPlayer *player, double elapsed_seconds);
// Starts, stops or refills the stream to suit the playhead. If that has moved while paused, it
// plays a moment of sound from there. A shot whose sound cannot be mixed fails once.
bool audio_player_follow(AudioPlayer *player, const ShotSnapshot *snapshot,
                         const Playhead *playhead, Report *report);
// Stops, and lets go of the shot. The player can then be used for another document.
void audio_player_reset(AudioPlayer *player);
