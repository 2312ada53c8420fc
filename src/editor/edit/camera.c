// Changes to a clip's camera, and to what it heeds.
#include "base/word_list.h"
#include "editor/edit/scope.h"
#include "shot/shot_file.h"

static json_t *tidy_numbers(const double *values, size_t count) {
    json_t *numbers = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(numbers, json_real(tidy(values[i])));
    return numbers;
}

static json_t *point_json(Vec3 point) {
    return tidy_numbers((double[]){point.x, point.y, point.z}, 3);
}

static json_t *view_json(View view) {
    Quat q = view.rotation;
    return json_pack("{sososf}", "pos", point_json(view.position), "rot",
                     tidy_numbers((double[]){q.x, q.y, q.z, q.w}, 4), "fov",
                     tidy(view.fov_degrees));
}

// Whether a clip starts and ends with its subject depends on its type of camera.
static void keep_range(json_t *scope, const Clip *clip) {
    if (!clip->settings.from.is_set && clip->time_map.from != rt_take_start(clip->replay->take))
        put_number(scope, "from", clip->time_map.from);
    if (!clip->settings.to.is_set && clip->time_map.to != rt_take_end(clip->replay->take))
        put_number(scope, "to", clip->time_map.to);
}

// A camera of another type starts afresh, but for its subject. Takes over `camera`.
static bool commit_camera(Document *document, const Clip *clip, CameraType type, json_t *camera,
                          const char *label) {
    char name[32];
    rt_word_list_get(CAMERA_TYPE_NAMES, type, name, sizeof name);
    json_t *shot = document_copy(document);
    const char *subject =
        (clip ? clip : document_timeline(document)->clips.items)->settings.camera.subject;
    json_t *layer = json_pack("{s{ssss*}}", "camera", "type", name, "subject", subject);
    json_object_update_new(json_object_get(layer, "camera"), camera);
    shot_merge_layer(scope_of(shot, clip), layer);
    json_decref(layer);
    if (clip)
        keep_range(scope_of(shot, clip), clip);
    return document_commit(document, shot, label);
}

bool edit_camera_type(Document *document, const Clip *clip, CameraType type, View view) {
    json_t *camera = type == CAMERA_PATH    ? json_pack("{s[o]}", "keys", view_json(view))
                     : type == CAMERA_FIXED ? json_pack("{so}", "pos", point_json(view.position))
                                            : json_object();
    return commit_camera(document, clip, type, camera, "Camera type");
}

bool edit_camera_file(Document *document, const Clip *clip, const char *path) {
    char *whole = absolute_path(path);
    json_t *camera = json_pack("{so}", "file", json_string_nocheck(whole));
    free(whole);
    return commit_camera(document, clip, CAMERA_FILE, camera, "Camera file");
}

bool edit_lock_on(Document *document, const Clip *clip, int target) {
    const Scene *scene = clip->replay->scene;

    json_t *camera = json_object();
    if (target != LEVEL_BODY)
        json_object_set_new(camera, "target",
                            target == document_subject(document, clip)
                                ? json_null()
                                : json_string(scene->bodies.items[target].name));
    return commit_camera(document, clip, CAMERA_LOCK_ON, camera, "Lock on");
}

static bool put_key(Document *document, const Clip *clip, double seconds, View view, size_t *item) {
    json_t *shot = document_copy(document), *keys = scope_timed_keys(shot, document, clip);
    Camera *camera = document_setup(document, clip)->camera;
    const PathSpline *route = camera_path_spline(camera);
    json_t *key = json_pack("{sf}", "at", tidy(seconds));
    json_object_update_new(key, view_json(camera_view_to_path_key(camera, seconds, view)));
    const double same = 1e-3; // seconds
    for (*item = 0; *item < route->count && route->waypoints[*item].clip_seconds < seconds - same;)
        ++*item;
    if (*item < route->count && route->waypoints[*item].clip_seconds <= seconds + same)
        json_array_remove(keys, *item);
    json_array_insert_new(keys, *item, key);
    return document_commit(document, shot, "Camera key");
}

// Only a path knows what its keys are relative to, so a first key is put in, and then put right.
bool edit_add_key(Document *document, const Clip *clip, double seconds, View view, size_t *item) {
    if (clip->settings.camera.type == CAMERA_PATH)
        return put_key(document, clip, seconds, view, item);
    json_t *key = json_pack("{sf}", "at", tidy(seconds));
    json_object_update_new(key, view_json(view));
    if (!commit_camera(document, clip, CAMERA_PATH, json_pack("{s[o]}", "keys", key), "Camera key"))
        return false;
    size_t step = document->current;
    bool put = put_key(document, &document_timeline(document)->clips.items[clip->index], seconds,
                       view, item);
    if (document->current > step)
        document_fuse(document);
    return put;
}

bool edit_move_key(Document *document, const TimelineHandle *handle, double seconds) {
    const Clip *clip = clip_of(document, handle);
    const PathSpline *route = camera_path_spline(document_setup(document, clip)->camera);
    const Waypoint *point = &route->waypoints[handle->item];
    double gap = timeline_frame_seconds(document_timeline(document));
    double low = handle->item > 0 ? fmin(point[-1].clip_seconds + gap, point->clip_seconds) : 0;
    double high = handle->item + 1 < route->count
                      ? fmax(point[1].clip_seconds - gap, point->clip_seconds)
                      : clip->length_seconds;
    json_t *shot = document_copy(document);
    put_number(json_array_get(scope_timed_keys(shot, document, clip), handle->item), "at",
               tidy(clamp(seconds, fmax(low, 0), fmin(high, clip->length_seconds))));
    return document_commit(document, shot, "Move key");
}

bool edit_add_point(Document *document, const Clip *clip, int entity, Vec3 place) {
    json_t *shot = document_copy(document);
    json_array_append_new(
        scope_list(shot, document, clip, "interest.points"),
        entity != LEVEL_BODY
            ? json_pack("{ss}", "entity", clip->replay->scene->bodies.items[entity].name)
            : json_pack("{so}", "pos", point_json(place)));
    return document_commit(document, shot, "Point of interest");
}
