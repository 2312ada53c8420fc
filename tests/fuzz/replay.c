// Uses a replay as the commands would, short of drawing it.
#include <string.h>

#include "camera/shoot.h"
#include "harness.h"
#include "import/log_write.h"
#include "model/image.h"
#include "scene/bend.h"
#include "scene/effects.h"
#include "take/cameras.h"

// An input that is large within the limits is slow, and shows nothing that a small one would not.
enum { FEW = 64, FEW_PIXELS = 1 << 16, FEW_VERTICES = 4096 };

static void sample_tracks(Take *take, Moment moment) {
    const Catalog *catalog = rt_take_catalog(take);
    for (int track = 0; track < FEW && track < (int)catalog->definitions.count; track++) {
        const Definition *definition = &catalog->definitions.items[track];
        if (definition->kind == KIND_CAMERA || definition->kind == KIND_SHAKEN) {
            rt_sample_camera(take, track, moment);
            RecordedCamera camera = rt_recorded_camera(take, definition->name);
            RetakeRig rig = rt_recorded_rig(&camera);
            rt_retune_rig(take, &camera, moment.time, &rig);
        } else if (definition->kind == KIND_TRAUMA) {
            rt_sample_trauma(take, track, 1, moment.time);
        } else if (definition->kind == KIND_INPUT) {
            rt_sample_level(take, track, moment.time);
            rt_sample_delta(take, track, moment.time - 0.1, moment.time);
        }
    }
}

static void pose_scene(const Reel *reel, Moment moment) {
    const Scene *scene = reel->scene;
    Placement *placements = rt_alloc(scene->bodies.count, sizeof *placements);
    scene_place_all(scene, moment, placements);
    Bend bend = {0};
    for (size_t i = 0; i < FEW && i < scene->parts.count; i++) {
        const Part *part = &scene->parts.items[i];
        size_t count = scene->art.primitives.items[part->primitive].vertices.count;
        if (!part->bends || count > FEW_VERTICES)
            continue;
        Vertex *bent = rt_alloc(count, sizeof *bent);
        bend_set(&bend, scene, part, placements, moment);
        bend_vertices(&bend, bent);
        free(bent);
    }
    Wisps wisps = {0};
    WispView view = {{0, 2, 9}, moment.time, moment.time - 0.01, moment.time + 0.01, 0.01};
    for (size_t i = 0; i < 4 && i < scene->emitters.count; i++)
        emitter_wisps(scene, &scene->emitters.items[i], &view, &wisps);
    solids_cast(reel->solids, &(Cast){{{0, 1, 0}, {3, -1, 8}, 0.2}, moment.time, -1, 1});
    free(wisps.items);
    bend_free(&bend);
    free(placements);
}

static void decode_pictures(const Model *art) {
    EACH (encoded, art->images) {
        Image image;
        Report unheard = {0};
        if (image_measure(rt_cursor(encoded), &image, &unheard) &&
            (int64_t)image.width * image.height <= FEW_PIXELS &&
            image_decode(rt_cursor(encoded), &image, &unheard))
            free(image.pixels);
    }
}

static void use_reel(Reel *reel) {
    double start = rt_take_start(reel->take), length = rt_take_end(reel->take) - start;
    static const double shares[] = {0.4, 1, 0};
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        Moment moment = {start + shares[i] * length + 0.01, start + shares[i] * length};
        sample_tracks(reel->take, moment);
        pose_scene(reel, moment);
    }
    scene_busiest(reel->scene);
    decode_pictures(&reel->scene->art);
    rt_take_check(reel->take);
    FILE *nowhere = fopen("/dev/null", "w");
    if (nowhere) {
        log_write(reel->take, nowhere);
        fclose(nowhere);
    }
}

void fuzz_open_replay(const char *path, const char *mapping) {
    Report report = {0};
    Reels reels = {.report = &report};
    PUSH(reels.usual, rt_copy_text(path));
    json_t *keys = rt_json_parse(mapping, strlen(mapping), &report);
    json_t *layer = json_pack("{so}", "import", keys ? keys : json_object());
    if (rt_schema_read(settings_table, layer, NULL, &report))
        reels_map(&reels, json_incref(json_object_get(layer, "import")));
    Reel *reel = reels_open(&reels, NULL);
    if (reel)
        use_reel(reel);
    reels_free(&reels);
    json_decref(layer);
}

void fuzz_replay(const char *name, Cursor input) {
    fuzz_open_replay(fuzz_write(name, input), "{}");
}

void fuzz_mapped_replay(const char *name, Cursor input) {
    char *mapping = fuzz_first_line(&input);
    fuzz_open_replay(fuzz_write(name, input), mapping);
    free(mapping);
}

void fuzz_film(const Shot *shot, Reels *reels) {
    Shoot shoot;
    if (shoot_prepare(&shoot, reels, shot, reels->report)) {
        int64_t last = shoot.timeline.frame_count - 1, frames[] = {0, last / 2, last};
        for (size_t i = 0; i < COUNT_OF(frames); i++) {
            shoot_framing(&shoot, frames[i], 0.004);
            shoot_division(&shoot, frames[i]);
        }
    }
    shoot_free(&shoot);
}

void fuzz_recording(const char *name, Cursor input) {
    const char *path = fuzz_write(name, input);
    Report report = {0};
    Reels reels = {.report = &report};
    for (size_t copies = 1 + (input.left % 4 == 0); copies > 0; copies--)
        PUSH(reels.usual, rt_copy_text(path));
    Reel *reel = reels_open(&reels, NULL);
    if (reel) {
        use_reel(reel);
        Shot *shot = shot_create();
        fuzz_film(shot, &reels);
        shot_destroy(shot);
    }
    reels_free(&reels);
}
