// Seeking, playing, and stepping by recorded ticks.
#include "editor/playhead.h"

// Times that differ by less than these differ only through rounding.
static const double FRAME_TOLERANCE = 1e-4;
static const double OFFSET_TOLERANCE_SECONDS = 1e-7, TICK_TOLERANCE_SECONDS = 1e-6;

double playhead_film_time(const Playhead *playhead, const Timeline *timeline) {
    return timeline_film_time(timeline, playhead->frame) + playhead->offset_seconds;
}

double playhead_running_time(const Playhead *playhead, const Timeline *timeline) {
    return playhead_film_time(playhead, timeline) +
           playhead->partial_frames * timeline_frame_seconds(timeline);
}

double playhead_clip_seconds(const Playhead *playhead, const Timeline *timeline) {
    const Clip *clip = timeline_clip_at_frame(timeline, playhead->frame);
    return fmax(clip_seconds(clip, playhead_film_time(playhead, timeline)), 0);
}

static bool film_has_frame(const Timeline *timeline, int64_t frame) {
    return frame >= 0 && frame < timeline->frame_count;
}

void playhead_seek(Playhead *playhead, const Timeline *timeline, int64_t frame) {
    if (!film_has_frame(timeline, frame))
        frame = frame < 0 ? 0 : timeline->frame_count - 1;
    playhead->frame = frame;
    playhead->offset_seconds = 0;
    playhead->partial_frames = 0;
}

void playhead_pause_at(Playhead *playhead, const Timeline *timeline, const Clip *clip,
                       double film_time) {
    const double frame = floor(film_time / timeline_frame_seconds(timeline) + FRAME_TOLERANCE);
    playhead_seek(
        playhead, timeline,
        (int64_t)clamp(frame, (double)clip->first_frame, (double)clip_last_frame(timeline, clip)));
    const double offset_seconds = film_time - timeline_film_time(timeline, playhead->frame);
    playhead->offset_seconds = fabs(offset_seconds) < OFFSET_TOLERANCE_SECONDS ? 0 : offset_seconds;
    playhead->rate = 0;
}

void playhead_play(Playhead *playhead, const Timeline *timeline, double rate) {
    const int64_t last_frame = timeline->frame_count - 1;
    int64_t frame = playhead->frame;
    if (rate > 0 && frame == last_frame)
        frame = 0;
    else if (rate < 0 && frame == 0)
        frame = last_frame;
    playhead_seek(playhead, timeline, frame);
    playhead->rate = rate;
}

void playhead_advance(Playhead *playhead, const Timeline *timeline, double elapsed_seconds,
                      const Clip *looped_clip) {
    if (playhead->rate == 0)
        return;
    const double frames_played = playhead->partial_frames + playhead->rate * elapsed_seconds /
                                                                timeline_frame_seconds(timeline);
    int64_t frame = playhead->frame + (int64_t)frames_played;
    if (playhead->is_looping) {
        const int64_t first = looped_clip ? looped_clip->first_frame : 0;
        const int64_t last =
            looped_clip ? clip_last_frame(timeline, looped_clip) : timeline->frame_count - 1;
        if (frame < first || frame > last)
            frame = playhead->rate > 0 ? first : last;
    } else if (!film_has_frame(timeline, frame)) {
        playhead->rate = 0;
    }
    playhead_seek(playhead, timeline, frame);
    playhead->partial_frames = frames_played - trunc(frames_played);
}

// A track with a sample on every tick: the game camera's, or else the subject's; or -1.
static int find_tick_track(const ShotSnapshot *snapshot, const Clip *clip) {
    const RecordedCamera *recording =
        camera_recording(snapshot->prepared_shot.clips[clip->index].camera);
    if (recording->unshaken_track >= 0)
        return recording->unshaken_track;
    if (recording->shaken_track >= 0)
        return recording->shaken_track;
    const int body = snapshot_subject_body(snapshot, clip);
    return body > LEVEL_BODY ? clip->replay->scene->bodies.items[body].track : -1;
}

// The world time of the track's next sample after `world_time`, or before it; or NAN.
static double adjacent_sample_time(Take *take, int track, double world_time, bool is_later) {
    if (track < 0)
        return NAN;
    const double earliest = world_time - TICK_TOLERANCE_SECONDS;
    const double latest = world_time + TICK_TOLERANCE_SECONDS;
    const RowSpan rows = rt_take_rows(take, track, earliest, latest);
    if (is_later) {
        const size_t next_row = rt_rows_count_until(rows, latest);
        return next_row < rows.count ? rows_at(rows, next_row)[ROW_TIME] : NAN;
    }
    const size_t earlier_count = rt_rows_count_until(rows, earliest);
    return earlier_count > 0 ? rows_at(rows, earlier_count - 1)[ROW_TIME] : NAN;
}

void playhead_step_tick(Playhead *playhead, const ShotSnapshot *snapshot, int direction) {
    const Timeline *timeline = &snapshot->prepared_shot.timeline;
    const Clip *clip = timeline_clip_at_frame(timeline, playhead->frame);
    const double world_time = clip_world_time(clip, playhead_clip_seconds(playhead, timeline));
    const bool is_later_in_world = direction * clip_base_speed(clip) > 0;
    const double tick_time = adjacent_sample_time(
        clip->replay->take, find_tick_track(snapshot, clip), world_time, is_later_in_world);
    playhead->rate = 0;
    if (clip_plays_world_time(clip, tick_time)) {
        playhead_pause_at(playhead, timeline, clip, clip_film_time(clip, tick_time));
        return;
    }
    const int64_t frame_past_clip =
        direction > 0 ? clip_last_frame(timeline, clip) + 1 : clip->first_frame - 1;
    if (film_has_frame(timeline, frame_past_clip))
        playhead_seek(playhead, timeline, frame_past_clip);
}

bool playhead_jump_to_next(Playhead *playhead, const Timeline *timeline, const double *film_times,
                           size_t count, int direction) {
    int64_t shortest_distance = INT64_MAX;
    for (size_t i = 0; i < count; i++) {
        const int64_t distance =
            direction * (first_frame_at_or_after(timeline, film_times[i]) - playhead->frame);
        if (distance > 0 && distance < shortest_distance)
            shortest_distance = distance;
    }
    if (shortest_distance == INT64_MAX)
        return false;
    playhead_seek(playhead, timeline, playhead->frame + direction * shortest_distance);
    return true;
}
