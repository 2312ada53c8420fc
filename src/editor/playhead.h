// The editor's position in the film, and the ways in which it moves. A tick is one step of the
// game, at which the replay has a sample.
#pragma once

#include "editor/film_time.h"
#include "editor/snapshot.h"

typedef struct {
    int64_t frame;
    double offset_seconds; // film time past the frame; 0 unless it is paused on a recorded tick
    double rate;           // 0 when paused and 1 when playing; negative plays backwards
    double partial_frames; // how far playback has come towards the next frame
    bool is_looping;
} Playhead;

double playhead_film_time(const Playhead *playhead, const Timeline *timeline);
// While it plays, the film time that it has reached between two frames.
double playhead_running_time(const Playhead *playhead, const Timeline *timeline);
// Film time since the start of the clip that the playhead is in.
double playhead_clip_seconds(const Playhead *playhead, const Timeline *timeline);

// Goes to the nearest frame that the film has, and keeps its rate.
void playhead_seek(Playhead *playhead, const Timeline *timeline, int64_t frame);
// Pauses at an instant of a clip, which may be between two frames.
void playhead_pause_at(Playhead *playhead, const Timeline *timeline, const Clip *clip,
                       double film_time);
// Sets the rate. At the end of the film that it would play towards, it starts from the other end.
void playhead_play(Playhead *playhead, const Timeline *timeline, double rate);
// A looping playhead stays within `looped_clip`, or within the film if that is NULL.
void playhead_advance(Playhead *playhead, const Timeline *timeline, double elapsed_seconds,
                      const Clip *looped_clip);

// For these two, `direction` is 1 for later in the film and -1 for earlier.

// Pauses at the next recorded tick or, if the clip has no more, at the edge of the next clip.
void playhead_step_tick(Playhead *playhead, const ShotSnapshot *snapshot, int direction);
// Goes to the nearest frame that shows one of the film times. Returns whether there was one.
bool playhead_jump_to_next(Playhead *playhead, const Timeline *timeline, const double *film_times,
                           size_t count, int direction);
