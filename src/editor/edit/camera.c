// Changes to a clip's camera and to its points of interest.
#include "editor/edit/scope.h"
#include "os/path.h"
#include "shot/shot_file.h"

// A new camera key replaces one that is within this time of it.
static const double SAME_KEY_SECONDS = 1e-3;

static json_t *create_rounded_array(const double *values, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_real(round_for_file(values[i])));
    return array;
}

static json_t *position_to_json(Vec3 position) {
    return create_rounded_array((double[]){position.x, position.y, position.z}, 3);
}

static json_t *view_to_json(View view) {
    double rotation[4];
    quat_store(view.rotation, rotation);
    return json_pack("{sososf}", "pos", position_to_json(view.position), "rot",
                     create_rounded_array(rotation, 4), "fov", round_for_file(view.fov_degrees));
}

static json_t *create_camera_key(double clip_seconds, View view) {
    json_t *key = json_pack("{sf}", "at", round_for_file(clip_seconds));
    json_object_update_new(key, view_to_json(view));
    return key;
}

// With some types of camera, a clip that gives no range starts and ends with its subject. Writing
// the range out keeps it when the type changes.
static void make_range_explicit(json_t *scope, const Clip *clip) {
    if (!clip->settings.from.is_set && clip->time_map.from != rt_take_start(clip->replay->take))
        set_json_number(scope, "from", clip->time_map.from);
    if (!clip->settings.to.is_set && clip->time_map.to != rt_take_end(clip->replay->take))
        set_json_number(scope, "to", clip->time_map.to);
}

// Gives the clip, or with NULL the film, a camera of this type with the settings in `camera`. A
// camera of another type keeps only its subject.
static bool adopt_camera(Document *document, const Clip *clip, CameraType type, json_t *camera,
                         const char *undo_label) {
    const char *subject = (clip ? clip : document_clip(document, 0))->settings.camera.subject;
    json_t *layer =
        json_pack("{s{ssss*}}", "camera", "type", camera_type_names[type], "subject", subject);
    json_object_update_new(json_object_get(layer, "camera"), camera);
    json_t *shot = document_copy_json(document);
    json_t *scope = scope_for_clip(shot, clip);
    shot_merge_layer(scope, layer);
    json_decref(layer);
    if (clip)
        make_range_explicit(scope, clip);
    return document_adopt_change(document, shot, undo_label);
}

bool edit_set_camera_type(Document *document, const Clip *clip, CameraType type, View view) {
    json_t *camera = json_object();
    if (type == CAMERA_PATH)
        json_object_set_new(camera, "keys", json_pack("[o]", view_to_json(view)));
    else if (type == CAMERA_FIXED)
        json_object_set_new(camera, "pos", position_to_json(view.position));
    return adopt_camera(document, clip, type, camera, "Camera type");
}

bool edit_set_camera_file(Document *document, const Clip *clip, const char *path) {
    char *full_path = os_path_with_real_folder(path);
    json_t *camera = json_pack("{so}", "file", json_string_nocheck(full_path));
    free(full_path);
    return adopt_camera(document, clip, CAMERA_FILE, camera, "Camera file");
}

static const char *body_name(const Clip *clip, int body) {
    return clip->replay->scene->bodies.items[body].name;
}

bool edit_lock_on(Document *document, const Clip *clip, int target_body) {
    json_t *camera = json_object();
    if (target_body != LEVEL_BODY) {
        // The subject cannot be its own target, so choosing it means no target.
        const bool is_subject = target_body == document_subject_body(document, clip);
        json_object_set_new(camera, "target",
                            is_subject ? json_null() : json_string(body_name(clip, target_body)));
    }
    return adopt_camera(document, clip, CAMERA_LOCK_ON, camera, "Lock on");
}

// The clip's camera must be a path.
static bool insert_camera_key(Document *document, const Clip *clip, double clip_seconds, View view,
                              size_t *list_index) {
    Camera *camera = document_camera(document, clip);
    const PathSpline *spline = camera_path_spline(camera);
    size_t index = 0;
    while (index < spline->count &&
           spline->waypoints[index].clip_seconds < clip_seconds - SAME_KEY_SECONDS)
        index++;
    json_t *shot = document_copy_json(document);
    json_t *keys = scope_ensure_timed_camera_keyframes(shot, document, clip);
    if (index < spline->count &&
        spline->waypoints[index].clip_seconds <= clip_seconds + SAME_KEY_SECONDS)
        json_array_remove(keys, index);
    const View key_view = camera_view_to_path_key(camera, clip_seconds, view);
    json_array_insert_new(keys, index, create_camera_key(clip_seconds, key_view));
    *list_index = index;
    return document_adopt_change(document, shot, "Camera key");
}

bool edit_add_camera_key(Document *document, const Clip *clip, double clip_seconds, View view,
                         size_t *list_index) {
    if (clip->settings.camera.type == CAMERA_PATH)
        return insert_camera_key(document, clip, clip_seconds, view, list_index);
    // Only a path camera knows what its keys are relative to. So the first key is added in world
    // space to create the path, and is then replaced, within the same undo step.
    json_t *camera = json_pack("{s[o]}", "keys", create_camera_key(clip_seconds, view));
    if (!adopt_camera(document, clip, CAMERA_PATH, camera, "Camera key"))
        return false;
    const size_t first_step = document->current_step;
    const bool was_replaced = insert_camera_key(document, document_clip(document, clip->index),
                                                clip_seconds, view, list_index);
    if (document->current_step > first_step)
        document_merge_last_steps(document);
    return was_replaced;
}

bool edit_move_camera_key(Document *document, const TimelineHandle *handle, double clip_seconds) {
    const Clip *clip = document_clip(document, handle->id.clip_index);
    const PathSpline *spline = camera_path_spline(document_camera(document, clip));
    const Waypoint *waypoints = spline->waypoints;
    const size_t index = handle->id.list_index;
    const double frame_seconds = timeline_frame_seconds(document_timeline(document));
    double earliest = 0, latest = clip->length_seconds;
    if (index > 0)
        earliest =
            fmin(waypoints[index - 1].clip_seconds + frame_seconds, waypoints[index].clip_seconds);
    if (index + 1 < spline->count)
        latest =
            fmax(waypoints[index + 1].clip_seconds - frame_seconds, waypoints[index].clip_seconds);
    const double new_seconds =
        clamp(clip_seconds, fmax(earliest, 0), fmin(latest, clip->length_seconds));
    json_t *shot = document_copy_json(document);
    json_t *keys = scope_ensure_timed_camera_keyframes(shot, document, clip);
    set_json_number(json_array_get(keys, index), "at", round_for_file(new_seconds));
    return document_adopt_change(document, shot, "Move key");
}

bool edit_add_interest_point(Document *document, const Clip *clip, int body, Vec3 position) {
    json_t *point = body != LEVEL_BODY ? json_pack("{ss}", "entity", body_name(clip, body))
                                       : json_pack("{so}", "pos", position_to_json(position));
    json_t *shot = document_copy_json(document);
    json_array_append_new(scope_ensure_list(shot, document, clip, "interest.points"), point);
    return document_adopt_change(document, shot, "Point of interest");
}
