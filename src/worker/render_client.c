// Writes the requests that worker/render_worker.h describes, and reads their answers.
#include "worker/render_client.h"

#include <assert.h>
#include <errno.h>
#include <string.h>

bool render_client_start(RenderClient *client, RenderWorkerOptions options, Report *report) {
    const char *const arguments[] = {RENDER_WORKER_COMMAND, "--quiet", NULL};
    if (!worker_start(&client->worker, arguments, report))
        return false;
    if (options.is_background)
        os_process_lower_priority(client->worker.process);
    json_t *body = json_pack("{sbsi}", "is_background", options.is_background,
                             "software_thread_count", options.software_thread_count);
    if (options.device)
        json_object_set_new(body, "device", json_string_nocheck(options.device));
    json_t *message = json_pack("{so}", "options", body);
    worker_send(&client->worker, message);
    json_decref(message);
    return true;
}

void render_client_stop(RenderClient *client) {
    worker_free(&client->worker);
    client->is_loading = false;
    for (size_t i = 0; i < RENDER_MAX_SLOTS; i++)
        client->slots[i].is_shared = false;
}

void render_client_free(RenderClient *client) {
    render_client_stop(client);
    for (size_t i = 0; i < RENDER_MAX_SLOTS; i++)
        os_shared_memory_destroy(client->slots[i].memory);
    *client = (RenderClient){0};
}

void render_client_load(RenderClient *client, const RenderSetup *setup) {
    assert(!client->is_loading);
    worker_send(&client->worker, setup->message);
    client->is_loading = true;
}

// Gives the slot new memory and names that in `body`, unless the worker has enough of it already.
static bool share_slot(RenderSlot *slot, size_t byte_count, json_t *body, Report *report) {
    if (slot->is_shared && os_shared_memory_size(slot->memory) >= byte_count)
        return true;
    os_shared_memory_destroy(slot->memory);
    slot->memory = os_shared_memory_create(byte_count);
    slot->is_shared = slot->memory != NULL;
    if (!slot->memory)
        return rt_fail(report, "cannot make shared memory: %s", strerror(errno));
    json_object_set_new(body, "memory", json_string(os_shared_memory_name(slot->memory)));
    json_object_set_new(body, "memory_size", json_integer((json_int_t)byte_count));
    return true;
}

static json_t *create_request_body(const RenderRequest *request) {
    json_t *body = json_object();
    json_object_set_new(body, "frame", json_integer(request->frame));
    json_object_set_new(body, "offset_seconds", json_real(request->offset_seconds));
    json_object_set_new(body, "width", json_integer(request->size.width));
    json_object_set_new(body, "height", json_integer(request->size.height));
    json_object_set_new(body, "is_draft", json_boolean(request->is_draft));
    json_object_set_new(body, "has_onion_skin", json_boolean(request->has_onion_skin));
    json_object_set_new(body, "slot", json_integer((json_int_t)request->slot));
    if (request->free_camera) {
        double numbers[RENDER_VIEW_NUMBER_COUNT];
        vec_store(request->free_camera->position, numbers);
        quat_store(request->free_camera->rotation, numbers + 3);
        numbers[7] = request->free_camera->fov_degrees;
        json_object_set_new(body, "view", rt_json_number_array(numbers, COUNT_OF(numbers)));
    }
    return body;
}

bool render_client_request(RenderClient *client, const RenderRequest *request, Report *report) {
    assert(request->slot < RENDER_MAX_SLOTS);
    json_t *body = create_request_body(request);
    json_t *message = json_pack("{so}", "draw", body);
    const bool has_slot =
        share_slot(&client->slots[request->slot], request->slot_bytes, body, report);
    if (has_slot)
        worker_send(&client->worker, message);
    json_decref(message);
    return has_slot;
}

static RenderPollResult report_crash(RenderClient *client, Report *report) {
    WorkerProcess *worker = &client->worker;
    os_process_wait(worker->process);
    if (*worker->last_error)
        rt_fail(report, "%s", worker->last_error);
    else if (os_process_was_killed(worker->process))
        rt_fail(report, "the process that draws was killed, as happens when memory runs out");
    else
        rt_fail(report, "the process that draws has crashed");
    render_client_stop(client);
    return RENDER_POLL_CRASHED;
}

static RenderPollResult read_answer(const json_t *message, RenderAnswer *answer, Report *report) {
    const char *error = json_string_value(json_object_get(message, "error"));
    if (error) {
        rt_fail(report, "%s", error);
        return RENDER_POLL_FAILED;
    }
    if (!json_object_get(message, "seconds"))
        return RENDER_POLL_CANCELLED;
    *answer = (RenderAnswer){
        .slot = (size_t)json_number_value(json_object_get(message, "slot")),
        .draw_seconds = json_number_value(json_object_get(message, "seconds")),
        .mean_sub_frames = json_number_value(json_object_get(message, "sub_frames")),
    };
    assert(answer->slot < RENDER_MAX_SLOTS);
    return RENDER_POLL_DRAWN;
}

RenderPollResult render_client_poll(RenderClient *client, RenderAnswer *answer, Report *report) {
    RenderPollResult result = RENDER_POLL_NOTHING;
    while (result == RENDER_POLL_NOTHING) {
        bool has_ended;
        json_t *message = worker_receive(&client->worker, &has_ended, report);
        if (!message)
            return has_ended ? report_crash(client, report) : RENDER_POLL_NOTHING;
        if (json_object_get(message, "is_loaded"))
            client->is_loading = false;
        else if (json_object_get(message, "slot"))
            result = read_answer(message, answer, report);
        json_decref(message);
    }
    return result;
}
