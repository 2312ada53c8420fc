#include "editor/playhead.h"

#include "editor/timeline_handles.h"

double playhead_time(const Playhead *playhead, const Timeline *timeline) {
    return timeline_film_time(timeline, playhead->frame) + playhead->phase;
}

double playhead_seconds(const Playhead *playhead, const Timeline *timeline) {
    return fmax(clip_seconds(timeline_clip_at_frame(timeline, playhead->frame),
                             playhead_time(playhead, timeline)),
                0);
}

int64_t frame_at(const Timeline *timeline, double film_time) {
    return (int64_t)clamp(round(film_time / timeline_frame_seconds(timeline)), 0,
                          (double)timeline->frame_count - 1);
}

int64_t frame_showing(const Timeline *timeline, double film_time) {
    return frame_at(timeline, film_time + 0.499 * timeline_frame_seconds(timeline));
}

int64_t clip_last_frame(const Timeline *timeline, const Clip *clip) {
    return (clip + 1 < timeline->clips.items + timeline->clips.count ? clip[1].first_frame
                                                                     : timeline->frame_count) -
           1;
}

void playhead_seek(Playhead *playhead, const Timeline *timeline, int64_t frame) {
    playhead->frame = frame < 0                       ? 0
                      : frame < timeline->frame_count ? frame
                                                      : timeline->frame_count - 1;
    playhead->phase = playhead->owed = 0;
}

void playhead_stand(Playhead *playhead, const Timeline *timeline, const Clip *clip,
                    double film_time) {
    double frames = floor(film_time / timeline_frame_seconds(timeline) + 1e-4);
    playhead_seek(
        playhead, timeline,
        (int64_t)clamp(frames, (double)clip->first_frame, (double)clip_last_frame(timeline, clip)));
    double phase = film_time - timeline_film_time(timeline, playhead->frame);
    playhead->phase = fabs(phase) < 1e-7 ? 0 : phase;
    playhead->rate = 0;
}

void playhead_play(Playhead *playhead, const Timeline *timeline, double rate) {
    int64_t last = timeline->frame_count - 1;
    bool is_at_end = rate != 0 && playhead->frame == (rate > 0 ? last : 0);
    playhead_seek(playhead, timeline, is_at_end ? last - playhead->frame : playhead->frame);
    playhead->rate = rate;
}

void playhead_advance(Playhead *playhead, const Timeline *timeline, double seconds,
                      const Clip *loop) {
    if (playhead->rate == 0)
        return;
    double owed = playhead->owed + playhead->rate * seconds / timeline_frame_seconds(timeline);
    int64_t frame = playhead->frame + (int64_t)owed;
    if (playhead->loops) {
        int64_t first = loop ? loop->first_frame : 0;
        int64_t last = loop ? clip_last_frame(timeline, loop) : timeline->frame_count - 1;
        frame = frame >= first && frame <= last ? frame : playhead->rate > 0 ? first : last;
    } else if (frame < 0 || frame >= timeline->frame_count) {
        playhead->rate = 0;
    }
    playhead_seek(playhead, timeline, frame);
    playhead->owed = owed - trunc(owed);
}

// The game's camera has a sample on every tick; failing that, the subject has.
static int ticking_track(const Document *document, const Clip *clip) {
    const PreparedClip *setup = document_setup(document, clip);
    const RecordedCamera *recorded = camera_recording(setup->camera);
    const Scene *scene = clip->replay->scene;
    if (recorded->unshaken_track >= 0 || recorded->shaken_track >= 0)
        return recorded->unshaken_track >= 0 ? recorded->unshaken_track : recorded->shaken_track;
    int body = document_subject(document, clip);
    return body > 0 ? scene->bodies.items[body].track : -1;
}

// The time of the tick after a world time, or before it; or NAN.
static double tick_beside(Take *take, int track, double time, bool is_later) {
    const double slack = 1e-6;
    if (track < 0)
        return NAN;
    RowSpan rows = rt_take_rows(take, track, time - slack, time + slack);
    size_t passed = rt_rows_count_until(rows, time + (is_later ? slack : -slack));
    return is_later ? (passed < rows.count ? rows_at(rows, passed)[ROW_TIME] : NAN)
                    : (passed > 0 ? rows_at(rows, passed - 1)[ROW_TIME] : NAN);
}

bool playhead_step_tick(Playhead *playhead, const Document *document, int way) {
    const Timeline *timeline = document_timeline(document);
    const Clip *clip = timeline_clip_at_frame(timeline, playhead->frame);
    int64_t last = clip_last_frame(timeline, clip);
    double now = clip_world_time(clip, playhead_seconds(playhead, timeline));
    double tick = tick_beside(clip->replay->take, ticking_track(document, clip), now,
                              way * clip_usual_speed(clip) > 0);
    playhead->rate = 0;
    if (!clip_plays(clip, tick)) {
        int64_t beyond = way > 0 ? last + 1 : clip->first_frame - 1;
        if (beyond >= 0 && beyond < timeline->frame_count)
            playhead_seek(playhead, timeline, beyond);
        return playhead->frame == beyond;
    }
    playhead_stand(playhead, timeline, clip, clip_film_time(clip, tick));
    return true;
}

bool playhead_jump(Playhead *playhead, const Timeline *timeline, const double *times, size_t count,
                   int way) {
    int64_t best = -1;
    for (size_t i = 0; i < count; i++) {
        int64_t frame = frame_showing(timeline, times[i]);
        if (way * (frame - playhead->frame) > 0 && (best < 0 || way * (frame - best) < 0))
            best = frame;
    }
    if (best >= 0)
        playhead_seek(playhead, timeline, best);
    return best >= 0;
}
