// Uses a replay as the commands would, short of drawing it.
#include <string.h>

#include "camera/prepared_shot.h"
#include "harness.h"
#include "import/log_write.h"
#include "model/image.h"
#include "scene/deformer.h"
#include "scene/effects.h"
#include "take/recorded_camera.h"

// An input that is large within the limits is slow, and shows nothing that a small one would not.
enum { FEW = 64, FEW_PIXELS = 1 << 16, FEW_VERTICES = 4096 };

static void sample_tracks(Take *take, SampleTime moment) {
    const Catalog *catalog = rt_take_catalog(take);
    for (int track = 0; track < FEW && track < (int)catalog->definitions.count; track++) {
        const Definition *definition = &catalog->definitions.items[track];
        if (definition->kind == KIND_CAMERA || definition->kind == KIND_SHAKEN_CAMERA) {
            rt_sample_camera(take, track, moment);
            RecordedCamera camera = rt_recorded_camera(take, definition->name);
            RetakeRig rig = rt_recorded_rig(&camera);
            rt_recorded_rig_apply_tuning(take, &camera, moment.time, &rig);
        } else if (definition->kind == KIND_TRAUMA) {
            rt_sample_trauma(take, track, 1, moment.time);
        } else if (definition->kind == KIND_INPUT) {
            rt_sample_input_level(take, track, moment.time);
            rt_sample_input_delta(take, track, moment.time - 0.1, moment.time);
        }
    }
}

static void pose_scene(const Replay *reel, SampleTime moment) {
    const Scene *scene = reel->scene;
    Placement *placements = rt_alloc(scene->bodies.count, sizeof *placements);
    scene_place_all_bodies(scene, moment, placements);
    Deformer bend = {0};
    for (size_t i = 0; i < FEW && i < scene->parts.count; i++) {
        const MeshPart *part = &scene->parts.items[i];
        size_t count = scene->assets.primitives.items[part->primitive].vertices.count;
        if (!part->is_deformed || count > FEW_VERTICES)
            continue;
        Vertex *bent = rt_alloc(count, sizeof *bent);
        deformer_set_pose(&bend, scene, part, placements, moment);
        deformer_deform_vertices(&bend, bent);
        free(bent);
    }
    ParticleVertices wisps = {0};
    ParticleView view = {{0, 2, 9}, moment.time, moment.time - 0.01, moment.time + 0.01, 0.01};
    for (size_t i = 0; i < 4 && i < scene->emitters.count; i++)
        emitter_add_vertices(scene, &scene->emitters.items[i], &view, &wisps);
    collision_free_fraction(reel->solids,
                            &(CollisionQuery){{{0, 1, 0}, {3, -1, 8}, 0.2}, moment.time, -1, 1});
    free(wisps.items);
    deformer_free(&bend);
    free(placements);
}

static void decode_pictures(const Model *art) {
    EACH (encoded, art->images) {
        Image image;
        Report unheard = {0};
        if (image_read_size(rt_bytes_cursor(encoded), &image, &unheard) &&
            (int64_t)image.width * image.height <= FEW_PIXELS &&
            image_decode(rt_bytes_cursor(encoded), &image, &unheard))
            free(image.pixels);
    }
}

static void use_reel(Replay *reel) {
    double start = rt_take_start(reel->take), length = rt_take_end(reel->take) - start;
    static const double shares[] = {0.4, 1, 0};
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        SampleTime moment = {start + shares[i] * length + 0.01, start + shares[i] * length};
        sample_tracks(reel->take, moment);
        pose_scene(reel, moment);
    }
    scene_find_most_travelled_body(reel->scene);
    decode_pictures(&reel->scene->assets);
    rt_take_check(reel->take);
    FILE *nowhere = fopen("/dev/null", "w");
    if (nowhere) {
        log_write(reel->take, nowhere);
        fclose(nowhere);
    }
}

void fuzz_open_replay(const char *path, const char *mapping) {
    Report report = {0};
    ReplayCache reels = {.report = &report};
    PUSH(reels.default_paths, rt_copy_text(path));
    json_t *keys = rt_json_parse(mapping, strlen(mapping), &report);
    json_t *layer = json_pack("{so}", "import", keys ? keys : json_object());
    if (settings_read_json(shot_settings, layer, NULL, &report))
        replay_cache_adopt_mapping(&reels, json_incref(json_object_get(layer, "import")));
    Replay *reel = replay_cache_open(&reels, NULL);
    if (reel)
        use_reel(reel);
    replay_cache_free(&reels);
    json_decref(layer);
}

void fuzz_replay(const char *name, ByteCursor input) {
    fuzz_open_replay(fuzz_write(name, input), "{}");
}

void fuzz_mapped_replay(const char *name, ByteCursor input) {
    char *mapping = fuzz_first_line(&input);
    fuzz_open_replay(fuzz_write(name, input), mapping);
    free(mapping);
}

void fuzz_film(const Shot *shot, ReplayCache *reels) {
    PreparedShot shoot;
    if (prepared_shot_init(&shoot, reels, shot, reels->report)) {
        int64_t last = shoot.timeline.frame_count - 1, frames[] = {0, last / 2, last};
        for (size_t i = 0; i < COUNT_OF(frames); i++) {
            prepared_shot_evaluate(&shoot, frames[i], 0.004);
            prepared_shot_partition(&shoot, frames[i]);
        }
    }
    prepared_shot_free(&shoot);
}

void fuzz_recording(const char *name, ByteCursor input) {
    const char *path = fuzz_write(name, input);
    Report report = {0};
    ReplayCache reels = {.report = &report};
    for (size_t copies = 1 + (input.remaining % 4 == 0); copies > 0; copies--)
        PUSH(reels.default_paths, rt_copy_text(path));
    Replay *reel = replay_cache_open(&reels, NULL);
    if (reel) {
        use_reel(reel);
        Shot *shot = shot_create();
        fuzz_film(shot, &reels);
        shot_destroy(shot);
    }
    replay_cache_free(&reels);
}
