// Decides which previews to request, at what size, and which to show.
#include "editor/preview.h"

#include <string.h>

#include "base/statistics.h"
#include "os/clock.h"

// A draft that takes this long leaves the window time to show twenty a second.
static const double SLOWEST_DRAFT_SECONDS = 0.034;
// Drafts are made quicker than that only as far as they keep this many pixels on the shorter side.
static const double USEFUL_DRAFT_SHORT_SIDE = 720;
// Of the time between two pictures, drawing may take this much. The rest is for handing over.
static const double DRAWING_FRACTION = 0.8;
static const double FIRST_DRAFT_SHORT_SIDE = 180, MIN_DRAFT_SHORT_SIDE = 72; // pixels
// Changing the size has a cost, so it stays while |ln(ideal side / side)| is below this.
static const double DRAFT_SIDE_LOG_TOLERANCE = 0.1;
static const double MIN_DRAFT_RESIZE = 0.6, MAX_DRAFT_RESIZE = 1.25; // factors, for one change
// A shorter pause, as between two presses of a key, starts no refining.
static const double REFINE_DELAY_SECONDS = 0.12;
static const double DRAFT_POLL_SECONDS = 0.002, REFINE_POLL_SECONDS = 0.03;

bool preview_is_current(const Preview *preview) {
    return preview->image_quality != PREVIEW_QUALITY_NONE &&
           preview_key_equals(&preview->image_key, &preview->target_key);
}

double preview_ideal_draft_side(double short_side, double draw_seconds,
                                double picture_interval_seconds) {
    // The time goes with the number of pixels, and so with the square of the side.
    const double quick_seconds = DRAWING_FRACTION * picture_interval_seconds;
    const double quick_side = short_side * sqrt(quick_seconds / draw_seconds);
    const double slow_side = short_side * sqrt(SLOWEST_DRAFT_SECONDS / draw_seconds);
    return fmin(slow_side, fmax(quick_side, USEFUL_DRAFT_SHORT_SIDE));
}

// The size follows the median of the last few drafts, since a draft that had to compile a shader
// says nothing about the next.
static void adapt_draft_size(Preview *preview, const PreviewTarget *target, double draw_seconds) {
    double *recent = preview->recent_draft_seconds;
    recent[preview->recent_draft_count % PREVIEW_TIMED_DRAFT_COUNT] = draw_seconds;
    preview->recent_draft_count++;
    if (preview->recent_draft_count < PREVIEW_TIMED_DRAFT_COUNT)
        return;
    double sorted[PREVIEW_TIMED_DRAFT_COUNT];
    memcpy(sorted, recent, sizeof sorted);
    const double typical_seconds = median(sorted, PREVIEW_TIMED_DRAFT_COUNT);
    const double ideal_side = preview_ideal_draft_side(preview->draft_short_side, typical_seconds,
                                                       target->picture_interval_seconds);
    const double factor = ideal_side / preview->draft_short_side;
    if (fabs(log(factor)) < DRAFT_SIDE_LOG_TOLERANCE)
        return;
    preview->draft_short_side *= clamp(factor, MIN_DRAFT_RESIZE, MAX_DRAFT_RESIZE);
    preview->recent_draft_count = 0;
}

static bool improves_image(const Preview *preview, const PreviewRequest *request) {
    const bool shows_target = preview_key_equals(&request->key, &preview->target_key);
    if (preview_is_current(preview))
        return shows_target && request->quality >= preview->image_quality;
    // An outdated draft still shows the motion towards the target.
    return shows_target || request->quality == PREVIEW_QUALITY_DRAFT;
}

static void replace_image(Preview *preview, PreviewClient *client) {
    const PreviewRequest *request = &client->request;
    preview->image = (Image){.width = request->size.width,
                             .height = request->size.height,
                             .pixels = preview_client_keep_image(client)};
    preview->image_key = request->key;
    preview->image_quality = request->quality;
    preview->image_serial++;
}

// An image that has failed has no pixels, and is kept so that it is not asked for again.
static void adopt_small_image(Preview *preview, const PreviewRequest *request, Image image) {
    if (request->purpose == PREVIEW_FOR_THUMBNAIL) {
        thumbnails_adopt(&preview->thumbnails, preview->drawn_thumbnail, image);
    } else {
        image_free(&preview->inset_image);
        preview->inset_image = image;
        preview->inset_key = request->key;
    }
    preview->small_image_serial++;
}

static bool receive_image(Preview *preview, const PreviewTarget *target, PreviewClient *client,
                          Report *report) {
    PreviewResult result;
    const PreviewPurpose purpose = client->request.purpose;
    const bool has_succeeded = preview_client_poll(client, &result, report);
    if (purpose != PREVIEW_FOR_VIEWPORT && (result.has_image || !has_succeeded))
        adopt_small_image(preview, &client->request,
                          result.has_image ? preview_client_copy_image(client) : (Image){0});
    if (purpose != PREVIEW_FOR_VIEWPORT || !result.has_image)
        return has_succeeded;
    if (improves_image(preview, &client->request))
        replace_image(preview, client);
    if (client->request.quality == PREVIEW_QUALITY_DRAFT)
        adapt_draft_size(preview, target, result.draw_seconds);
    return true;
}

static double short_side_of(ImageSize size) {
    return fmin(size.width, size.height);
}

// The output's size, scaled down if need be to this many pixels on its shorter side.
static ImageSize scale_output(const PreviewTarget *target, double short_side) {
    const ImageSize output = target->snapshot->prepared_shot.timeline.output.size;
    const double scale = fmin(short_side / short_side_of(output), 1);
    return (ImageSize){(int)fmax(round(output.width * scale), 2),
                       (int)fmax(round(output.height * scale), 2)};
}

static bool request_draft(Preview *preview, const PreviewTarget *target, Report *report) {
    if (preview->draft_short_side <= 0)
        preview->draft_short_side = FIRST_DRAFT_SHORT_SIDE;
    preview->draft_short_side = fmin(fmax(preview->draft_short_side, MIN_DRAFT_SHORT_SIDE),
                                     short_side_of(target->viewport_size));
    const PreviewRequest request = {
        .key = target->key,
        .size = scale_output(target, preview->draft_short_side),
        .quality = PREVIEW_QUALITY_DRAFT,
        .reserved_size = scale_output(target, short_side_of(target->viewport_size)),
    };
    const RenderWorkerOptions options = {.device = preview->device};
    return preview_client_request(&preview->draft_client, options, target->snapshot, request,
                                  report);
}

static bool request_in_background(Preview *preview, const PreviewTarget *target,
                                  PreviewRequest request, Report *report) {
    const RenderWorkerOptions options = {.device = preview->device, .is_background = true};
    return preview_client_request(&preview->refining_client, options, target->snapshot, request,
                                  report);
}

// Requests the next better image, if there is one. Thumbnails come before the slow, final one.
static bool request_refinement(Preview *preview, const PreviewTarget *target, Report *report) {
    const ImageSize sharp_size = scale_output(target, short_side_of(target->viewport_size));
    // Only an image that could be exported is worth more pixels than the viewport has.
    const bool is_exportable = !target->key.uses_free_camera && !target->key.has_onion_skin;
    PreviewRequest request = {.key = target->key,
                              .size = is_exportable ? scale_output(target, INFINITY) : sharp_size,
                              .quality = PREVIEW_QUALITY_FINAL};
    ThumbnailRequest thumbnail;
    if (preview->image_quality == PREVIEW_QUALITY_DRAFT &&
        preview->image.height < sharp_size.height) {
        request.size = sharp_size;
        request.quality = PREVIEW_QUALITY_SHARP;
    } else if (thumbnails_take_request(&preview->thumbnails, target->snapshot, &thumbnail)) {
        preview->drawn_thumbnail = thumbnail.key;
        request =
            (PreviewRequest){.purpose = PREVIEW_FOR_THUMBNAIL,
                             .key = {.revision = thumbnail.revision, .frame = thumbnail.frame},
                             .size = scale_output(target, THUMBNAIL_SHORT_SIDE),
                             .quality = PREVIEW_QUALITY_DRAFT};
    } else if (preview->image_quality == PREVIEW_QUALITY_FINAL &&
               preview->image.height >= request.size.height) {
        return true;
    }
    return request_in_background(preview, target, request, report);
}

static bool request_inset(Preview *preview, const PreviewTarget *target, Report *report) {
    const PreviewRequest request = {
        .purpose = PREVIEW_FOR_INSET,
        .key = {.revision = target->key.revision,
                .frame = target->key.frame,
                .offset_seconds = target->key.offset_seconds},
        .size = scale_output(target, PREVIEW_INSET_FRACTION * short_side_of(target->viewport_size)),
        .quality = PREVIEW_QUALITY_DRAFT};
    return !target->key.uses_free_camera || preview->refining_client.is_busy ||
           preview_key_equals(&preview->inset_key, &request.key) ||
           request_in_background(preview, target, request, report);
}

static bool request_next_image(Preview *preview, const PreviewTarget *target, Report *report) {
    const PreviewRequest *refining = &preview->refining_client.request;
    if (refining->purpose == PREVIEW_FOR_VIEWPORT &&
        !preview_key_equals(&refining->key, &target->key))
        preview_client_cancel(&preview->refining_client);
    if (!request_inset(preview, target, report))
        return false;
    if (!preview_is_current(preview))
        return preview->draft_client.is_busy || request_draft(preview, target, report);
    if (preview->refining_client.is_busy ||
        os_steady_seconds() < preview->last_change_time + REFINE_DELAY_SECONDS)
        return true;
    return request_refinement(preview, target, report);
}

bool preview_update(Preview *preview, PreviewTarget target, Report *report) {
    if (target.is_moving || !preview_key_equals(&target.key, &preview->target_key))
        preview->last_change_time = os_steady_seconds();
    preview->target_key = target.key;
    const bool has_draft_succeeded =
        receive_image(preview, &target, &preview->draft_client, report);
    const bool has_refining_succeeded =
        receive_image(preview, &target, &preview->refining_client, report);
    return request_next_image(preview, &target, report) && has_draft_succeeded &&
           has_refining_succeeded;
}

double preview_max_wait_seconds(const Preview *preview) {
    if (preview->draft_client.is_busy)
        return DRAFT_POLL_SECONDS;
    const bool is_finished = preview->image_quality == PREVIEW_QUALITY_FINAL ||
                             preview->refining_client.has_failed ||
                             preview->draft_client.has_failed;
    return is_finished && !preview->refining_client.is_busy ? INFINITY : REFINE_POLL_SECONDS;
}

bool preview_wait_for_draft(const Preview *preview, double max_seconds) {
    const PreviewClient *client = &preview->draft_client;
    if (client->is_busy)
        os_processes_wait_for_output(&client->renderer.worker.process, 1, max_seconds);
    return client->is_busy;
}

void preview_reset(Preview *preview) {
    preview_client_free(&preview->draft_client);
    preview_client_free(&preview->refining_client);
    image_free(&preview->inset_image);
    thumbnails_clear(&preview->thumbnails);
    *preview = (Preview){.device = preview->device,
                         .image_serial = preview->image_serial + 1,
                         .thumbnails = preview->thumbnails,
                         .small_image_serial = preview->small_image_serial + 1};
}
