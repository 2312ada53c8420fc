// Gives each frame to the worker that has least to do, and waits for the answers.
#include "worker/render_pool.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "worker/render_client.h"

// A second request keeps a worker drawing while the parent is busy with the encoder.
enum { MAX_UNANSWERED_REQUESTS = 2 };
static const double STOP_CHECK_SECONDS = 0.05;

typedef struct {
    int64_t frame;
    double mean_sub_frames;
} SlotContent;

// Its slots are a ring buffer: the nth frame that it is given uses slot n % RENDER_MAX_SLOTS.
typedef struct {
    RenderClient client;
    SlotContent contents[RENDER_MAX_SLOTS];
    size_t requested_count, drawn_count, read_count;
} PoolWorker;

struct RenderPool {
    RenderPoolOptions options;
    size_t frame_bytes;
    RenderSetup setup; // until every worker has loaded it
    ARRAY(PoolWorker) workers;
    int64_t next_frame_to_request, next_frame_to_read;
};

static size_t count_unanswered(const PoolWorker *worker) {
    return worker->requested_count - worker->drawn_count;
}

// Adds advice to a failure that may come of too many workers. Returns false.
static bool fail_advising_fewer_jobs(const RenderPool *pool, Report *report) {
    const Report cause = *report;
    return rt_fail(report, "%s; try a smaller --jobs than %d", cause.message,
                   pool->options.jobs.count);
}

// The worker that should draw the next frame, or NULL if that must wait.
static PoolWorker *choose_worker(RenderPool *pool) {
    const int64_t frames_left = pool->options.last_frame + 1 - pool->next_frame_to_request;
    if (frames_left == 0)
        return NULL;
    // One of the last frames is not queued behind another, since some worker may be free sooner.
    size_t limit = frames_left > (int64_t)pool->workers.count ? MAX_UNANSWERED_REQUESTS : 1;
    PoolWorker *chosen = NULL;
    EACH (worker, pool->workers) {
        const bool has_free_slot = worker->requested_count - worker->read_count < RENDER_MAX_SLOTS;
        if (has_free_slot && count_unanswered(worker) < limit) {
            chosen = worker;
            limit = count_unanswered(worker);
        }
    }
    return chosen;
}

static bool request_frames(RenderPool *pool, Report *report) {
    for (PoolWorker *worker = choose_worker(pool); worker; worker = choose_worker(pool)) {
        const RenderRequest request = {.frame = pool->next_frame_to_request,
                                       .size = pool->options.size,
                                       .slot = worker->requested_count % RENDER_MAX_SLOTS,
                                       .slot_bytes = pool->frame_bytes};
        if (!render_client_request(&worker->client, &request, report))
            return fail_advising_fewer_jobs(pool, report);
        worker->contents[request.slot].frame = request.frame;
        worker->requested_count++;
        pool->next_frame_to_request++;
    }
    return true;
}

// All are started before the takes are copied or any is sent its film, so that they start in
// parallel.
static bool start_workers(RenderPool *pool, const RenderSource *source, Report *report) {
    const RenderWorkerOptions options = {
        .device = pool->options.device,
        .software_thread_count = pool->options.jobs.software_thread_count,
    };
    for (int i = 0; i < pool->options.jobs.count; i++) {
        PoolWorker worker = {0};
        if (!render_client_start(&worker.client, options, report))
            return fail_advising_fewer_jobs(pool, report);
        PUSH(pool->workers, worker);
    }
    if (!render_setup_init(&pool->setup, source, 0, report)) {
        const Report cause = *report;
        return rt_fail(report, "%s; --jobs 1 needs none", cause.message);
    }
    EACH (worker, pool->workers)
        render_client_load(&worker->client, &pool->setup);
    return true;
}

RenderPool *render_pool_create(const RenderSource *source, RenderPoolOptions options,
                               Report *report) {
    assert(options.jobs.count <= MAX_JOB_COUNT);
    assert(options.jobs.count <= options.last_frame + 1 - options.first_frame);
    RenderPool *pool = rt_alloc(1, sizeof *pool);
    *pool = (RenderPool){
        .options = options,
        .frame_bytes = picture_bytes(options.size, source->pixel_encoding),
        .next_frame_to_request = options.first_frame,
        .next_frame_to_read = options.first_frame,
    };
    if (start_workers(pool, source, report) && request_frames(pool, report))
        return pool;
    render_pool_destroy(pool);
    return NULL;
}

void render_pool_destroy(RenderPool *pool) {
    if (!pool)
        return;
    // A process takes a while to give back its memory, so all are killed before any is waited for.
    EACH (worker, pool->workers) {
        if (worker_is_running(&worker->client.worker))
            os_process_kill(worker->client.worker.process);
    }
    EACH (worker, pool->workers)
        render_client_free(&worker->client);
    free(pool->workers.items);
    render_setup_free(&pool->setup);
    free(pool);
}

static bool receive_answers(RenderPool *pool, PoolWorker *worker, Report *report) {
    while (count_unanswered(worker) > 0) {
        SlotContent *content = &worker->contents[worker->drawn_count % RENDER_MAX_SLOTS];
        RenderAnswer answer;
        const RenderPollResult result = render_client_poll(&worker->client, &answer, report);
        if (result == RENDER_POLL_NOTHING)
            break;
        if (result != RENDER_POLL_DRAWN) {
            assert(result != RENDER_POLL_CANCELLED);
            rt_fail_in(report, "cannot draw frame %" PRId64, content->frame);
            if (result == RENDER_POLL_CRASHED)
                fail_advising_fewer_jobs(pool, report);
            return false;
        }
        content->mean_sub_frames = answer.mean_sub_frames;
        worker->drawn_count++;
    }
    return true;
}

// Takes in the answers that have come, and hands out more frames.
static bool advance(RenderPool *pool, Report *report) {
    bool is_any_loading = false;
    EACH (worker, pool->workers) {
        if (!receive_answers(pool, worker, report))
            return false;
        is_any_loading = is_any_loading || worker->client.is_loading;
    }
    if (!is_any_loading)
        render_setup_free(&pool->setup);
    return request_frames(pool, report);
}

// The worker that has drawn the frame to be read next, or NULL if that is not ready.
static PoolWorker *find_next_frame(RenderPool *pool) {
    EACH (worker, pool->workers) {
        const SlotContent *content = &worker->contents[worker->read_count % RENDER_MAX_SLOTS];
        if (worker->read_count < worker->drawn_count && content->frame == pool->next_frame_to_read)
            return worker;
    }
    return NULL;
}

static void wait_for_answers(const RenderPool *pool) {
    OsProcess *busy_processes[MAX_JOB_COUNT];
    size_t busy_count = 0;
    EACH (worker, pool->workers) {
        if (count_unanswered(worker) > 0) {
            busy_processes[busy_count] = worker->client.worker.process;
            busy_count++;
        }
    }
    os_processes_wait_for_output(busy_processes, busy_count, STOP_CHECK_SECONDS);
}

// Returns the worker that has the next frame, or NULL on failure.
static PoolWorker *wait_for_next_frame(RenderPool *pool, Report *report) {
    const RenderPoolOptions *options = &pool->options;
    while (!options->should_stop || !options->should_stop(options->user)) {
        if (!advance(pool, report))
            return NULL;
        PoolWorker *worker = find_next_frame(pool);
        if (worker)
            return worker;
        wait_for_answers(pool);
    }
    rt_fail(report, "interrupted");
    return NULL;
}

bool render_pool_read_frame(RenderPool *pool, uint8_t *pixels, double *mean_sub_frames,
                            Report *report) {
    assert(pool->next_frame_to_read <= pool->options.last_frame);
    PoolWorker *worker = wait_for_next_frame(pool, report);
    if (!worker)
        return false;
    const size_t slot = worker->read_count % RENDER_MAX_SLOTS;
    memcpy(pixels, render_client_pixels(&worker->client, slot), pool->frame_bytes);
    *mean_sub_frames = worker->contents[slot].mean_sub_frames;
    worker->read_count++;
    pool->next_frame_to_read++;
    return request_frames(pool, report);
}
