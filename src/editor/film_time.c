// Finds the frames at film times, and the speeds of clips.
#include "editor/film_time.h"

int64_t nearest_frame(const Timeline *timeline, double film_time) {
    return (int64_t)clamp(round(film_time / timeline_frame_seconds(timeline)), 0,
                          (double)timeline->frame_count - 1);
}

// Just under half a frame is added, so that a frame's own time gives that frame despite rounding.
int64_t first_frame_at_or_after(const Timeline *timeline, double film_time) {
    return nearest_frame(timeline, film_time + 0.499 * timeline_frame_seconds(timeline));
}

int64_t clip_last_frame(const Timeline *timeline, const Clip *clip) {
    const size_t next_index = clip->index + 1;
    if (next_index < timeline->clips.count)
        return timeline->clips.items[next_index].first_frame - 1;
    return timeline->frame_count - 1;
}

double clip_speed_at(const Clip *clip, double clip_seconds) {
    const double step_seconds = 1e-4;
    return (time_map_world_time(&clip->time_map, clip_seconds + step_seconds) -
            time_map_world_time(&clip->time_map, clip_seconds - step_seconds)) /
           (2 * step_seconds);
}

double clip_base_speed(const Clip *clip) {
    if (clip_is_frozen(clip))
        return 0;
    const double world_seconds = clip->time_map.to - clip->time_map.from;
    if (isnan(clip->settings.duration_seconds))
        return copysign(clip->settings.speed, world_seconds) * clip->time_map.speed_scale;
    return world_seconds / clip->settings.duration_seconds * clip->time_map.speed_scale;
}

// The speed at an end of the clip, or its base speed if it is stopped there.
static double speed_at_end(const Clip *clip, double end_seconds) {
    const double min_relative_speed = 1e-3;
    const double speed = clip_speed_at(clip, end_seconds), base_speed = clip_base_speed(clip);
    return fabs(speed) > min_relative_speed * fabs(base_speed) ? speed : base_speed;
}

double clip_extended_world_time(const Clip *clip, double clip_seconds) {
    const TimeMap *map = &clip->time_map;
    if (clip_seconds < 0)
        return map->from + clip_seconds * speed_at_end(clip, 0);
    if (clip_seconds > map->length_seconds)
        return map->to +
               (clip_seconds - map->length_seconds) * speed_at_end(clip, map->length_seconds);
    return time_map_world_time(map, clip_seconds);
}

double clip_extended_seconds(const Clip *clip, double world_time) {
    const TimeMap *map = &clip->time_map;
    if (clip_plays_world_time(clip, world_time))
        return time_map_clip_seconds(map, world_time);
    if (fabs(world_time - map->from) < fabs(world_time - map->to))
        return (world_time - map->from) / speed_at_end(clip, 0);
    return map->length_seconds + (world_time - map->to) / speed_at_end(clip, map->length_seconds);
}
