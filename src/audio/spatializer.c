// A voice is played at the time when the sound that now reaches the listener left it, which gives
// the Doppler shift of still air exactly. Its gain and direction go by where it is now, and a
// one-shot starts without that delay, so that the sound stays with the picture.
#include "audio/spatializer.h"

#include "audio/block.h"
#include "audio/gain.h"

static const double SPEED_OF_SOUND = 343; // metres a second
// Sound is made at least this many times as fast as the voice and the subject, so that neither
// outruns it. Their speeds are sampled at this many times in the clip.
static const double MIN_SOUND_TO_SPEED_RATIO = 1.5;
enum { SPEED_SAMPLE_COUNT = 16 };

static const double VOICE_FADE_SECONDS = 0.02; // of world time, at each end
static const double MAX_DISTANCE_FADE = 0.3;   // the share of it over which a voice fades out
static const double PAN_WIDTH = 0.85;          // 1 would silence the far ear
static const double NEAR_FIELD_FRACTION = 0.2; // of its distance, within which it has no side

// Walls are looked for once in this many blocks, with the rays' start raised off the ground. Two
// more rays, to each side of the listener, let sound round a post.
enum { BLOCKS_PER_WALL_TEST = 6 };
static const double RAY_LIFT_METRES = 0.4, SIDE_RAY_METRES = 1.5;
// Only moving things that are much larger than a voice's body are walls to it.
static const double BODILESS_SIZE_METRES = 2;
static const double NARROW_OBSTACLE_OCCLUSION = 0.25;

// What is remembered of a voice in a clip, only to save working it out again.
typedef struct {
    const Voice *voice;
    const Clip *clip;
    double sound_speed;
    double start_delay; // of a one-shot
    int64_t heard_block;
    SpatializedVoice heard;
    int64_t wall_tests[2]; // the numbers of the latest even and odd ones
    double occlusions[2];
} VoiceMemo;

enum { MEMO_COUNT = 4093 }; // a prime

struct Spatializer {
    const PreparedShot *shot;
    VoiceMemo memos[MEMO_COUNT];
    Listener wall_test_listeners[2];
};

Spatializer *spatializer_create(const PreparedShot *shot) {
    Spatializer *spatializer = rt_alloc(1, sizeof *spatializer);
    spatializer->shot = shot;
    return spatializer;
}

void spatializer_destroy(Spatializer *spatializer) {
    free(spatializer);
}

// ---- The listener

static const PreparedClip *prepared_clip_of(const Spatializer *spatializer, const Clip *clip) {
    return &spatializer->shot->clips[clip - spatializer->shot->timeline.clips.items];
}

static double block_world_time(const Clip *clip, int64_t block) {
    return clip_world_time(clip, clip_seconds(clip, block_film_time(block)));
}

// An orthographic camera may stand anywhere along its axis, so it listens from where a perspective
// one would show the same picture. The shake is left out, since it would only add a flutter.
static View listening_view(const Spatializer *spatializer, const Clip *clip, double seconds) {
    const FilmInstant instant = {.film_time = seconds + clip->film_start - clip->trimmed_seconds,
                                 .clip_seconds = seconds,
                                 .world_time = sample_time_at(clip_world_time(clip, seconds))};
    const CameraState camera = prepared_clip_evaluate(prepared_clip_of(spatializer, clip), instant);
    View view = camera.unshaken_view;
    const Vec3 forward = quat_rotate(view.rotation, (Vec3){0, 0, -1});
    const double excess =
        vec_dot(vec_sub(camera.focus, view.position), forward) - camera.optics.ortho_depth;
    view.position =
        vec_add(view.position, vec_scale(forward, camera.optics.ortho_blend * fmax(excess, 0)));
    return view;
}

Listener spatializer_listener(const Spatializer *spatializer, const Clip *clip, int64_t block,
                              bool is_placed) {
    Listener listener = {.clip = clip, .block = block, .world_time = block_world_time(clip, block)};
    if (!is_placed)
        return listener;
    const View view = listening_view(spatializer, clip, clip_seconds(clip, block_film_time(block)));
    listener.position = view.position;
    listener.right = quat_rotate(view.rotation, (Vec3){1, 0, 0});
    return listener;
}

// ---- Where a voice is

typedef struct {
    Vec3 position;
    bool exists;
} VoicePlace;

static VoicePlace place_body(const Scene *scene, int body, SampleTime time) {
    const Placement placement = scene_place_body(scene, body, time);
    const Vec3 centre = box_centre(scene_body_bounds(scene, body));
    return (VoicePlace){.position = affine_transform_point(&placement.world, centre),
                        .exists = placement.exists};
}

static VoicePlace place_voice(const Clip *clip, const Voice *voice, SampleTime time) {
    if (voice->body == LEVEL_BODY)
        return (VoicePlace){.position = voice_evaluate(voice, time.time).position, .exists = true};
    return place_body(clip->replay->scene, voice->body, time);
}

static double speed_sample_time(TimeRange range, int index) {
    return range.start + (range.end - range.start) * (index + 0.5) / SPEED_SAMPLE_COUNT;
}

static double speed_at(const Scene *scene, int body, double time) {
    const double step_seconds = 0.05;
    const Vec3 before = place_body(scene, body, (SampleTime){time - step_seconds, time}).position;
    return vec_distance(before, place_body(scene, body, sample_time_at(time)).position) /
           step_seconds;
}

static double top_speed(const Scene *scene, int body, TimeRange range) {
    double speed = 0;
    for (int i = 0; i < SPEED_SAMPLE_COUNT; i++)
        speed = fmax(speed, speed_at(scene, body, speed_sample_time(range, i)));
    return speed;
}

// Over a whole clip, by body. Measuring one body after another would decode the take's chunks again
// for each.
static const double *top_speeds_in_clip(const Clip *clip, TimeRange range) {
    const Scene *scene = clip->replay->scene;
    bool is_new;
    double *speeds =
        clip_cached_result(clip, (CachedResultType){.size = scene->bodies.count * sizeof(double)},
                           &is_new, 0, "top speeds %a %a", range.start, range.end);
    for (int i = 0; is_new && i < SPEED_SAMPLE_COUNT; i++) {
        for (int body = LEVEL_BODY + 1; body < (int)scene->bodies.count; body++) {
            if (body_has_entity(&scene->bodies.items[body]))
                speeds[body] =
                    fmax(speeds[body], speed_at(scene, body, speed_sample_time(range, i)));
        }
    }
    return speeds;
}

static double choose_sound_speed(const Spatializer *spatializer, const Clip *clip,
                                 const Voice *voice) {
    const TimeMap *map = &clip->time_map;
    const TimeRange whole = {fmin(map->from, map->to), fmax(map->from, map->to)};
    const TimeRange range = {fmax(whole.start, voice->start_time),
                             fmin(whole.end, voice->end_time)};
    const bool is_heard_throughout = range.start == whole.start && range.end == whole.end;
    const int bodies[] = {voice->body, prepared_clip_of(spatializer, clip)->subject_body};
    double speed = 0;
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        if (bodies[i] <= LEVEL_BODY)
            continue;
        if (is_heard_throughout)
            speed = fmax(speed, top_speeds_in_clip(clip, whole)[bodies[i]]);
        else
            speed = fmax(speed, top_speed(clip->replay->scene, bodies[i], range));
    }
    return fmax(SPEED_OF_SOUND, MIN_SOUND_TO_SPEED_RATIO * speed);
}

// How long the sound that arrives at `world_time` has been on its way. `present_distance` is
// between the voice and the listener at that time. The voice is taken to have come or gone at a
// steady rate.
static double travel_seconds(const VoiceMemo *memo, Vec3 listener_position, double world_time,
                             double present_distance) {
    const double max_approach = 0.8; // as a fraction of the speed of sound
    const double delay = present_distance / memo->sound_speed;
    if (delay == 0)
        return 0;
    const VoicePlace earlier =
        place_voice(memo->clip, memo->voice, (SampleTime){world_time - delay, world_time});
    const double approach =
        vec_distance(earlier.position, listener_position) / present_distance - 1;
    return delay / (1 - fmin(approach, max_approach));
}

static double start_delay(const Spatializer *spatializer, const VoiceMemo *memo) {
    const Clip *clip = memo->clip;
    const double time = memo->voice->start_time;
    const Vec3 listener_position =
        listening_view(spatializer, clip, time_map_clip_seconds(&clip->time_map, time)).position;
    const Vec3 position = place_voice(clip, memo->voice, sample_time_at(time)).position;
    return travel_seconds(memo, listener_position, time, vec_distance(position, listener_position));
}

static VoiceMemo *get_memo(Spatializer *spatializer, const Clip *clip, const Voice *voice) {
    const size_t hash = (uintptr_t)voice / sizeof *voice + MEMO_COUNT / 2 * clip->index;
    VoiceMemo *memo = &spatializer->memos[hash % MEMO_COUNT];
    if (memo->voice == voice && memo->clip == clip)
        return memo;
    *memo = (VoiceMemo){.voice = voice,
                        .clip = clip,
                        .sound_speed = choose_sound_speed(spatializer, clip, voice),
                        .heard_block = INT64_MIN,
                        .wall_tests = {INT64_MIN, INT64_MIN}};
    if (!voice->buffer->is_loop)
        memo->start_delay = start_delay(spatializer, memo);
    return memo;
}

// ---- Walls

static double test_occlusion(const Listener *listener, const Voice *voice) {
    const Replay *replay = listener->clip->replay;
    int root = voice->body;
    while (replay->scene->bodies.items[root].parent != LEVEL_BODY && root != LEVEL_BODY)
        root = replay->scene->bodies.items[root].parent;
    const Vec3 position =
        place_voice(listener->clip, voice, sample_time_at(listener->world_time)).position;
    CollisionQuery query = {
        .sphere_cast = {.from = vec_add(position, (Vec3){0, RAY_LIFT_METRES, 0}),
                        .to = listener->position,
                        .back_face_tolerance = 2 * RAY_LIFT_METRES},
        .world_time = listener->world_time,
        .subject_body = root == LEVEL_BODY ? -1 : root,
        .subject_size =
            root == LEVEL_BODY ? BODILESS_SIZE_METRES : scene_body_size(replay->scene, root),
    };
    if (collision_free_fraction(replay->collision_world, &query) == 1)
        return 0;
    for (int side = -1; side <= 1; side += 2) {
        query.sphere_cast.to =
            vec_add(listener->position, vec_scale(listener->right, side * SIDE_RAY_METRES));
        if (collision_free_fraction(replay->collision_world, &query) == 1)
            return NARROW_OBSTACLE_OCCLUSION;
    }
    return 1;
}

static double occlusion_at_test(Spatializer *spatializer, VoiceMemo *memo, int64_t test) {
    const size_t slot = (uint64_t)test % 2;
    if (memo->wall_tests[slot] == test)
        return memo->occlusions[slot];
    Listener *listener = &spatializer->wall_test_listeners[slot];
    if (listener->clip != memo->clip || listener->block != test * BLOCKS_PER_WALL_TEST)
        *listener =
            spatializer_listener(spatializer, memo->clip, test * BLOCKS_PER_WALL_TEST, true);
    memo->wall_tests[slot] = test;
    memo->occlusions[slot] = test_occlusion(listener, memo->voice);
    return memo->occlusions[slot];
}

static double occlusion_at(Spatializer *spatializer, VoiceMemo *memo, int64_t block) {
    const double position = (double)block / BLOCKS_PER_WALL_TEST;
    const double before = occlusion_at_test(spatializer, memo, (int64_t)floor(position));
    const double after = occlusion_at_test(spatializer, memo, (int64_t)floor(position) + 1);
    return before + (after - before) * (position - floor(position));
}

// ---- Hearing

// A loop that is playing when the replay starts does not fade in.
static double own_gain(const Listener *listener, const Voice *voice, const VoiceKey *key) {
    const bool fades_in =
        voice->buffer->is_loop && voice->start_time > rt_take_start(listener->clip->replay->take);
    return key->gain * fade_gain(voice->end_time - key->time, VOICE_FADE_SECONDS) *
           (fades_in ? fade_gain(key->time - voice->start_time, VOICE_FADE_SECONDS) : 1);
}

static double distance_gain(const Voice *voice, double distance) {
    const double gain = voice->distance / fmax(distance, voice->distance);
    if (isinf(voice->max_distance))
        return gain;
    return gain * smooth_step(fade_gain(voice->max_distance - distance,
                                        MAX_DISTANCE_FADE * voice->max_distance));
}

bool spatializer_has_jumped(const Spatializer *spatializer, const Listener *before,
                            const Listener *after, const Voice *voice) {
    const Clip *clip = after->clip;
    const Vec3 position = place_voice(clip, voice, sample_time_at(after->world_time)).position;
    const Vec3 continued =
        place_voice(clip, voice, (SampleTime){after->world_time, before->world_time}).position;
    return vec_distance(position, continued) > 1e-3 ||
           camera_cuts_between(prepared_clip_of(spatializer, clip)->camera, before->world_time,
                               after->world_time);
}

static SpatializedVoice hear_spatial(Spatializer *spatializer, const Listener *listener,
                                     VoiceMemo *memo) {
    const Voice *voice = memo->voice;
    const double time = listener->world_time;
    const VoiceKey key = voice_evaluate(voice, time);
    const VoicePlace place = place_voice(listener->clip, voice, sample_time_at(time));
    const Vec3 offset = vec_sub(place.position, listener->position);
    const double distance = vec_length(offset);
    const double delay =
        travel_seconds(memo, listener->position, time, distance) - memo->start_delay;
    const double sound_seconds = voice_evaluate(voice, time - delay).sound_seconds;
    // A camera that closes in faster than a slowed world would hear a one-shot before it starts.
    const bool is_silent =
        voice->buffer->is_loop ? !place.exists : time < voice->start_time && sound_seconds > 0;
    const double gain =
        is_silent ? 0 : own_gain(listener, voice, &key) * distance_gain(voice, distance);
    const double pan = PAN_WIDTH * vec_dot(offset, listener->right) /
                       fmax(distance, NEAR_FIELD_FRACTION * voice->distance);
    return (SpatializedVoice){
        .playback = {.seconds = sound_seconds,
                     .gains = {gain * sqrt(1 - pan), gain * sqrt(1 + pan)}},
        .occlusion = gain > 0 ? occlusion_at(spatializer, memo, listener->block) : 0,
    };
}

SpatializedVoice spatializer_evaluate(Spatializer *spatializer, const Listener *listener,
                                      const Voice *voice) {
    if (!voice->is_spatial) {
        const VoiceKey key = voice_evaluate(voice, listener->world_time);
        const double gain = own_gain(listener, voice, &key);
        return (SpatializedVoice){
            .playback = {.seconds = key.sound_seconds, .gains = {gain, gain}}};
    }
    VoiceMemo *memo = get_memo(spatializer, listener->clip, voice);
    if (memo->heard_block != listener->block) {
        memo->heard = hear_spatial(spatializer, listener, memo);
        memo->heard_block = listener->block;
    }
    return memo->heard;
}
