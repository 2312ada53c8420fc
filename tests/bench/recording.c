// Measures the recorder, and the size and speed of its takes.
#include <retake/retake.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <zstd.h>

#include "bench_support.h"
#include "io/read.h"

enum { TICK_RATE = 60 };

typedef struct {
    float position[3], rotation[4];
} FloatPose;

// Each entity weaves and tumbles in its own way, and no number stands still or repeats.
static void exact_pose_at(int entity, double time, Vec3 *position, Quat *rotation) {
    double pace = 0.3 + 0.007 * (entity % 101), phase = entity;
    *position = (Vec3){60 * sin(pace * time + phase) + 3 * sin(2.3 * time + phase),
                       5 + 4 * sin(1.7 * pace * time), 60 * cos(0.71 * pace * time + phase)};
    *rotation = rt_quat_from_rotation_vector(
        (Vec3){0.4 * sin(time + phase), 3 * sin(pace * time), 0.3 * cos(1.3 * time)});
}

static FloatPose float_pose_at(int entity, int tick) {
    Vec3 position;
    Quat q;
    exact_pose_at(entity, tick / (double)TICK_RATE, &position, &q);
    return (FloatPose){{(float)position.x, (float)position.y, (float)position.z},
                       {(float)q.x, (float)q.y, (float)q.z, (float)q.w}};
}

static void record_pose(RetakeRecorder *recorder, RetakeId id, const FloatPose *sample) {
    const float *q = sample->rotation;
    retake_record_pose(recorder, id, vec_from_floats(sample->position),
                       (Quat){q[0], q[1], q[2], q[3]});
}

static RetakeRecorder *open_recorder(const char *path, RetakeId *ids, int count) {
    RetakeRecorder *recorder = retake_open(&(RetakeRecording){.path = path});
    for (int i = 0; i < count; i++)
        ids[i] = retake_declare_entity(recorder,
                                       &(RetakeEntity){.name = "box", .shape = RETAKE_SHAPE_BOX});
    return recorder;
}

static void close_recorder(RetakeRecorder *recorder) {
    char error[256];
    if (retake_close(recorder, error, sizeof error) != RETAKE_OK) {
        fprintf(stderr, "%s\n", error);
        exit(1);
    }
}

static void print_distribution(const char *what, double *values, size_t count, const char *unit) {
    double sum = 0;
    sort_doubles(values, count);
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    printf("%s: mean %.1f, median %.1f, 99th percentile %.1f, most %.1f %s\n", what,
           sum / (double)count, values[count / 2], values[count * 99 / 100], values[count - 1],
           unit);
}

// At a game's real pace, by the wall clock, with the recorder's thread at work beside it.
static void measure_tick_cost(const char *path) {
    enum { ENTITIES = 1000, TICKS = 20 * TICK_RATE };
    static RetakeId ids[ENTITIES];
    static FloatPose samples[ENTITIES];
    static double microseconds[TICKS];
    RetakeRecorder *recorder = open_recorder(path, ids, ENTITIES);
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = 0; i < ENTITIES; i++)
            samples[i] = float_pose_at(i, tick);
        double before = os_steady_seconds();
        retake_tick(recorder, tick / (double)TICK_RATE);
        for (int i = 0; i < ENTITIES; i++)
            record_pose(recorder, ids[i], &samples[i]);
        microseconds[tick] = (os_steady_seconds() - before) * 1e6;
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / TICK_RATE}, NULL);
    }
    close_recorder(recorder);
    print_distribution("a tick of 1,000 entities", microseconds, TICKS, "microseconds");
}

static size_t zstd_19_size(const void *data, size_t size) {
    void *packed = rt_alloc(ZSTD_compressBound(size), 1);
    size = ZSTD_compress(packed, ZSTD_compressBound(size), data, size, 19);
    free(packed);
    return size;
}

// Compares a take with zstd on the raw structs, which hold no times or ids. They are tried both by
// tick and by entity.
static void measure_file_size(const char *path) {
    enum { ENTITIES = 100, TICKS = 60 * TICK_RATE };
    static FloatPose by_tick[TICKS][ENTITIES], by_entity[ENTITIES][TICKS];
    RetakeId ids[ENTITIES];
    RetakeRecorder *recorder = open_recorder(path, ids, ENTITIES);
    for (int tick = 0; tick < TICKS; tick++) {
        retake_tick(recorder, tick / (double)TICK_RATE);
        for (int i = 0; i < ENTITIES; i++) {
            by_tick[tick][i] = by_entity[i][tick] = float_pose_at(i, tick);
            record_pose(recorder, ids[i], &by_tick[tick][i]);
        }
    }
    close_recorder(recorder);
    Bytes take = {0};
    io_read_file(path, &take, &(Report){0});
    double zstd_size = fmin((double)zstd_19_size(by_tick, sizeof by_tick),
                            (double)zstd_19_size(by_entity, sizeof by_entity));
    printf("a minute of 100 entities: raw %zu, zstd -19 %.0f, take %zu bytes: %.2f times smaller\n",
           sizeof by_tick, zstd_size, take.count, zstd_size / (double)take.count);
    rt_bytes_free(&take);
}

static void write_hour(const char *path) {
    enum { ENTITIES = 100 };
    RetakeId ids[ENTITIES];
    RetakeRecorder *recorder = open_recorder(path, ids, ENTITIES);
    for (int tick = 0; tick <= 3600 * TICK_RATE; tick++) {
        retake_tick(recorder, tick / (double)TICK_RATE);
        for (int i = 0; i < ENTITIES; i++) {
            FloatPose sample = float_pose_at(i, tick);
            record_pose(recorder, ids[i], &sample);
        }
    }
    close_recorder(recorder);
}

// A seek or a frame poses every entity.
static void play_hour(const char *path) {
    enum { SEEKS = 1000 };
    Report report = {0};
    double before = os_steady_seconds(), milliseconds[SEEKS];
    FILE *file = io_open_input(path, &report);
    Take *take = file ? rt_take_adopt_stream(file, path, &report) : NULL;
    if (!take) {
        fprintf(stderr, "%s\n", report.message);
        exit(1);
    }
    Scene *scene = scene_create(take, &report);
    printf("an hour of 100 entities: opens in %.1f ms\n", (os_steady_seconds() - before) * 1e3);
    Placement *placements = rt_alloc(scene->bodies.count, sizeof *placements);
    for (int i = 0; i < SEEKS; i++) {
        before = os_steady_seconds();
        scene_place_all_bodies(scene, sample_time_at(1800 + 1800 * retake_random(1, i)),
                               placements);
        milliseconds[i] = (os_steady_seconds() - before) * 1e3;
    }
    print_distribution("  a seek", milliseconds, SEEKS, "ms");
    for (int frame = 0; frame < 3600 * 30; frame++)
        scene_place_all_bodies(scene, sample_time_at((frame + 0.25) / 30), placements);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("  played through at 30 fps: %ld kB at most\n", usage.ru_maxrss);
    free(placements);
    scene_destroy(scene);
    rt_take_destroy(take);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(const char *path);
    } jobs[] = {{"cost", measure_tick_cost},
                {"size", measure_file_size},
                {"write-hour", write_hour},
                {"play-hour", play_hour}};
    for (size_t i = 0; argc == 3 && i < COUNT_OF(jobs); i++) {
        if (strcmp(argv[1], jobs[i].name) == 0) {
            jobs[i].run(argv[2]);
            return 0;
        }
    }
    fputs("usage: recording cost|size|write-hour|play-hour SCRATCH.take\n", stderr);
    return 2;
}
