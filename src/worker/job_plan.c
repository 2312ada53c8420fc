// Shares out the cores and the free memory among workers.
#include "worker/job_plan.h"

#include "film/bands.h"
#include "model/image.h"
#include "worker/render_worker.h"

// A worker has to load textures and compile shaders, so by default each gets at least this many
// frames, and this many pixels in all. However small a frame is, its triangles cost about as much
// as MIN_FRAME_PIXELS.
static const double MIN_FRAMES_PER_WORKER = 2;
static const double MIN_PIXELS_PER_WORKER = 400e3, MIN_FRAME_PIXELS = 8e3;

static const double USABLE_MEMORY_FRACTION = 0.85; // of what is free
// The frames that an encoder holds. Above 1080p, it is told to hold fewer.
static const double ENCODER_BYTES_PER_PIXEL = 300, MAX_ENCODER_BYTES = 700e6;
static const double DRIVER_BYTES = 200e6; // with the program itself, and its compiled shaders
static const double MIPMAP_FACTOR = 4.0 / 3;
// A mesh is held by the scene, by its BVH and by OpenGL, and has LODs.
static const double INDEX_COPIES = 6;

static double pixel_count_of(ImageSize size) {
    return (double)size.width * size.height;
}

static double count_worthwhile_workers(const JobPlanInput *input) {
    const double frame_count = (double)input->frame_count;
    const double pixel_count = frame_count * fmax(pixel_count_of(input->size), MIN_FRAME_PIXELS);
    return floor(fmin(frame_count / MIN_FRAMES_PER_WORKER, pixel_count / MIN_PIXELS_PER_WORKER));
}

static double count_workers_in_memory(const JobPlanInput *input) {
    const double encoder_bytes =
        fmin(ENCODER_BYTES_PER_PIXEL * pixel_count_of(input->size), MAX_ENCODER_BYTES);
    const double usable_bytes = USABLE_MEMORY_FRACTION * (double)input->resources.free_memory_bytes;
    return floor((usable_bytes - encoder_bytes) / input->worker_bytes);
}

JobPlan job_plan_choose(const JobPlanInput *input) {
    const int core_count = input->resources.core_count;
    JobPlan plan = {.count = 1};
    if (input->requested_count > 0) {
        plan.count = (int)clamp((double)input->frame_count, 1, input->requested_count);
    } else if (input->is_software) {
        const double wanted_count =
            clamp(count_worthwhile_workers(input), 1, fmin(core_count, MAX_JOB_COUNT));
        plan.count = (int)clamp(count_workers_in_memory(input), 1, wanted_count);
        plan.is_limited_by_memory = plan.count < wanted_count;
    }
    plan.software_thread_count = (core_count + plan.count - 1) / plan.count;
    return plan;
}

// What a scene takes for as long as its replay is open, and what more it takes while it is drawn.
typedef struct {
    double open_bytes, drawn_bytes;
} SceneMemory;

static SceneMemory estimate_scene(const Scene *scene) {
    SceneMemory memory = {0};
    EACH (primitive, scene->assets.primitives) {
        memory.open_bytes += (double)(primitive->vertices.count * sizeof(Vertex));
        memory.open_bytes += INDEX_COPIES * (double)(primitive->indices.count * sizeof(uint32_t));
        memory.drawn_bytes += (double)(primitive_draw_vertex_count(primitive) * sizeof(Vertex));
    }
    EACH (encoded, scene->assets.images) {
        memory.open_bytes += (double)encoded->count;
        Image image;
        if (image_read_size(rt_bytes_cursor(encoded), &image, &(Report){0}))
            memory.drawn_bytes +=
                MIPMAP_FACTOR * (double)(image_pixel_count(&image) * bytes_per_pixel(PIXELS_SRGB8));
    }
    return memory;
}

double job_plan_worker_bytes(const RenderSource *source, const OutputSettings *output,
                             const GlDevice *device) {
    double open_bytes = 0;
    double drawn_bytes = 0; // a renderer holds one scene at a time
    EACH (replay, source->replay_cache->replays) {
        const SceneMemory memory = estimate_scene((*replay)->scene);
        open_bytes += memory.open_bytes;
        drawn_bytes = fmax(drawn_bytes, memory.drawn_bytes);
    }
    const double renderer_count = source->versus_shot ? 2 : 1;
    const double slot_bytes = (double)picture_bytes(output->size, source->pixel_encoding);
    const double target_bytes = (double)bands_estimate_memory_bytes(output, device);
    return DRIVER_BYTES + open_bytes + renderer_count * (drawn_bytes + target_bytes) +
           RENDER_MAX_SLOTS * slot_bytes;
}
