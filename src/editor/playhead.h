// Where in the film the editor is, and how that moves.
#pragma once

#include "editor/document.h"

typedef struct {
    int64_t frame;
    double phase; // film seconds past the frame, when it stands on a recorded tick
    double rate;  // 0 when paused, 1 when playing; negative plays backwards
    double owed;  // frames that have been played, less those moved
    bool loops;
} Playhead;

double playhead_time(const Playhead *playhead, const Timeline *timeline);
double playhead_seconds(const Playhead *playhead, const Timeline *timeline); // into its clip
int64_t frame_at(const Timeline *timeline, double film_time);                // the nearest
int64_t frame_showing(const Timeline *timeline,
                      double film_time); // the first by which it has passed
int64_t clip_last_frame(const Timeline *timeline, const Clip *clip);

void playhead_seek(Playhead *playhead, const Timeline *timeline, int64_t frame);
// Pauses at an instant of a clip, even between two frames.
void playhead_stand(Playhead *playhead, const Timeline *timeline, const Clip *clip,
                    double film_time);
// From the end that it is heading for, it starts again.
void playhead_play(Playhead *playhead, const Timeline *timeline, double rate);
// If it loops, it keeps to `loop`, or to the film if that is NULL.
void playhead_advance(Playhead *playhead, const Timeline *timeline, double seconds,
                      const Clip *loop);
// `way` is 1 or -1. These say whether there was anywhere to go.
bool playhead_step_tick(Playhead *playhead, const Document *document, int way);
bool playhead_jump(Playhead *playhead, const Timeline *timeline, const double *times, size_t count,
                   int way);
