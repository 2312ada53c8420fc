// Opens a fuzzed replay, and uses it as Retake's commands would, short of drawing it.
#include <string.h>

#include "audio/mix.h"
#include "harness.h"
#include "import/log_write.h"
#include "model/image.h"
#include "scene/deformer.h"
#include "scene/effects.h"
#include "take/recorded_camera.h"

// An input that is large within the limits is slow, and shows nothing that a small one would not.
enum { MAX_ITEMS = 64, MAX_EMITTERS = 4, MAX_PIXELS = 1 << 16, MAX_VERTICES = 4096 };
enum { MAX_DUMPED_SECONDS = 300 };

static void sample_tracks(Take *take, SampleTime when) {
    const Catalog *catalog = rt_take_catalog(take);
    for (int track = 0; track < MAX_ITEMS && track < (int)catalog->definitions.count; track++) {
        const Definition *definition = &catalog->definitions.items[track];
        if (definition->kind == KIND_CAMERA || definition->kind == KIND_SHAKEN_CAMERA) {
            rt_sample_camera(take, track, when);
            RecordedCamera camera = rt_recorded_camera(take, definition->name);
            RetakeRig rig = rt_recorded_rig(&camera);
            rt_recorded_rig_apply_tuning(take, &camera, when.time, &rig);
        } else if (definition->kind == KIND_TRAUMA) {
            const double decay_per_second = 1;
            rt_sample_trauma(take, track, decay_per_second, when.time);
        } else if (definition->kind == KIND_INPUT) {
            rt_sample_input_level(take, track, when.time);
            rt_sample_input_delta(take, track, when.time - 0.1, when.time);
        }
    }
}

static void pose_scene(const Replay *replay, SampleTime when) {
    const Scene *scene = replay->scene;
    Placement *placements = rt_alloc(scene->bodies.count, sizeof *placements);
    scene_place_all_bodies(scene, when, placements);
    Deformer deformer = {0};
    for (size_t i = 0; i < MAX_ITEMS && i < scene->parts.count; i++) {
        const MeshPart *part = &scene->parts.items[i];
        size_t count = scene->assets.primitives.items[part->primitive].vertices.count;
        if (!part->is_deformed || count > MAX_VERTICES)
            continue;
        Vertex *deformed = rt_alloc(count, sizeof *deformed);
        deformer_set_pose(&deformer, scene, part, placements, when);
        deformer_deform_vertices(&deformer, deformed);
        free(deformed);
    }
    ParticleQuads particles = {0};
    ParticleView view = {.camera_position = {0, 2, 9},
                         .world_time = when.time,
                         .shutter_start_time = when.time - 0.01,
                         .shutter_end_time = when.time + 0.01,
                         .pixel_size_per_metre = 0.01};
    for (size_t i = 0; i < MAX_EMITTERS && i < scene->emitters.count; i++)
        emitter_add_quads(scene, &scene->emitters.items[i], &view, &particles);
    collision_free_fraction(
        replay->collision_world,
        &(CollisionQuery){.sphere_cast = {.from = {0, 1, 0}, .to = {3, -1, 8}, .radius = 0.2},
                          .world_time = when.time,
                          .subject_body = -1,
                          .subject_size = 1});
    free(particles.items);
    deformer_free(&deformer);
    free(placements);
}

static void decode_images(const Model *model) {
    EACH (encoded, model->images) {
        Image image;
        Report ignored = {0};
        if (image_read_size(rt_bytes_cursor(encoded), &image, &ignored) &&
            (int64_t)image.width * image.height <= MAX_PIXELS &&
            image_decode(rt_bytes_cursor(encoded), &image, &ignored))
            free(image.pixels);
    }
}

static void exercise_replay(Replay *replay) {
    double start = rt_take_start(replay->take), length = rt_take_end(replay->take) - start;
    static const double fractions[] = {0.4, 1, 0};
    for (size_t i = 0; i < COUNT_OF(fractions); i++) {
        const double anchor = start + fractions[i] * length;
        SampleTime when = {.time = anchor + 0.01, .anchor = anchor};
        sample_tracks(replay->take, when);
        pose_scene(replay, when);
    }
    scene_find_most_travelled_body(replay->scene);
    decode_images(&replay->scene->assets);
    rt_take_check(replay->take);
    FILE *null_stream = length < MAX_DUMPED_SECONDS ? fopen("/dev/null", "w") : NULL;
    if (null_stream) {
        log_write(replay->take, null_stream);
        fclose(null_stream);
    }
}

void fuzz_open_replay(const char *path, const char *mapping) {
    Report report = {0};
    ReplayCache replays = {.report = &report};
    PUSH(replays.default_paths, rt_copy_text(path));
    json_t *keys = rt_json_parse(mapping, strlen(mapping), &report);
    json_t *layer = json_pack("{so}", "import", keys ? keys : json_object());
    if (settings_read_json(shot_settings, layer, NULL, &report))
        replay_cache_adopt_mapping(&replays, json_incref(json_object_get(layer, "import")));
    Replay *replay = replay_cache_open(&replays, NULL);
    if (replay)
        exercise_replay(replay);
    replay_cache_free(&replays);
    json_decref(layer);
}

void fuzz_replay(const char *name, ByteCursor input) {
    fuzz_open_replay(fuzz_write_file(name, input), "{}");
}

void fuzz_mapped_replay(const char *name, ByteCursor input) {
    char *mapping = fuzz_read_line(&input);
    fuzz_open_replay(fuzz_write_file(name, input), mapping);
    free(mapping);
}

static void mix_around_frame(const PreparedShot *prepared, int64_t frame, Report *report) {
    AudioMix *mix = audio_mix_has_sources(&prepared->timeline)
                        ? audio_mix_create(prepared, STEM_BOTH, report)
                        : NULL;
    AudioSample samples[2048];
    if (mix)
        audio_mix_read(mix, audio_first_sample_of_frame(frame, prepared->timeline.output.fps),
                       samples, COUNT_OF(samples));
    audio_mix_destroy(mix);
}

void fuzz_evaluate_shot(const Shot *shot, ReplayCache *replays) {
    PreparedShot prepared;
    if (prepared_shot_init(&prepared, replays, shot, replays->report)) {
        const int64_t last = prepared.timeline.frame_count - 1;
        const int64_t frames[] = {0, last / 2, last};
        for (size_t i = 0; i < COUNT_OF(frames); i++) {
            const double offset_seconds = 0.004; // just after the frame's own time
            prepared_shot_evaluate(&prepared, frames[i], offset_seconds);
            prepared_shot_partition(&prepared, frames[i]);
        }
        mix_around_frame(&prepared, last / 2, replays->report);
    }
    prepared_shot_free(&prepared);
}

void fuzz_recording(const char *name, ByteCursor input) {
    const char *path = fuzz_write_file(name, input);
    Report report = {0};
    ReplayCache replays = {.report = &report};
    // One input in four, chosen by its size, is opened twice, so that it is its own ghost.
    for (size_t copies = 1 + (input.remaining % 4 == 0); copies > 0; copies--)
        PUSH(replays.default_paths, rt_copy_text(path));
    Replay *replay = replay_cache_open(&replays, NULL);
    if (replay) {
        exercise_replay(replay);
        Shot *shot = shot_create();
        fuzz_evaluate_shot(shot, &replays);
        shot_destroy(shot);
    }
    replay_cache_free(&replays);
}
