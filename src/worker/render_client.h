// The parent's side of one render worker: starts it, sends it films and requests, and receives its
// answers. The pixels arrive in slots, each of which is a block of shared memory.
#pragma once

#include "camera/lens.h"
#include "os/shared_memory.h"
#include "worker/render_setup.h"
#include "worker/render_worker.h"
#include "worker/worker.h"

typedef struct {
    OsSharedMemory *memory; // NULL until the slot is first used
    bool is_shared;         // with the worker that is running now
} RenderSlot;

// All zeroes has no worker.
typedef struct {
    WorkerProcess worker;
    bool is_loading; // the worker still needs the last setup that it was sent
    RenderSlot slots[RENDER_MAX_SLOTS];
} RenderClient;

typedef struct {
    const char *device;        // as for gl_context_create
    bool is_background;        // it gives way to other processes
    int software_thread_count; // that draw, in software; 0 leaves that to the driver
} RenderWorkerOptions;

bool render_client_start(RenderClient *client, RenderWorkerOptions options, Report *report);
// Ends the worker. The slots keep their pixels.
void render_client_stop(RenderClient *client);
void render_client_free(RenderClient *client);

// The setup must last for as long as the client `is_loading`.
void render_client_load(RenderClient *client, const RenderSetup *setup);

typedef struct {
    int64_t frame;
    double offset_seconds; // film time past the frame
    ImageSize size;
    bool is_draft, has_onion_skin;
    const View *free_camera; // or NULL
    size_t slot;             // which loses its pixels
    size_t slot_bytes;       // at least those of the frame; a slot that has fewer is replaced
} RenderRequest;

// Queues a request behind those that have not been answered, which must be for other slots.
bool render_client_request(RenderClient *client, const RenderRequest *request, Report *report);

typedef enum {
    RENDER_POLL_NOTHING,   // no answer has come
    RENDER_POLL_DRAWN,     // the earliest request's pixels are in its slot
    RENDER_POLL_CANCELLED, // the worker has given up that request
    RENDER_POLL_FAILED,    // it could not draw that frame; the cause is in the report
    RENDER_POLL_CRASHED    // it has ended, and the client is stopped; the cause is in the report
} RenderPollResult;

typedef struct {
    size_t slot;
    double draw_seconds;
    double mean_sub_frames;
} RenderAnswer;

// Receives the next answer if it has come, without waiting. `answer` is filled if one was drawn.
RenderPollResult render_client_poll(RenderClient *client, RenderAnswer *answer, Report *report);

// The pixels stay valid until the slot is requested again, or the client is freed.
static inline uint8_t *render_client_pixels(const RenderClient *client, size_t slot) {
    return os_shared_memory_bytes(client->slots[slot].memory);
}
