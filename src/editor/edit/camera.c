// Changes to a clip's camera and to its points of interest.
#include "editor/edit/scope.h"
#include "os/path.h"
#include "shot/shot_file.h"

// With some types of camera, a clip that gives no range starts and ends with its subject. Writing
// the range out keeps it when the type changes.
static void make_range_explicit(json_t *scope, const Clip *clip) {
    if (!clip->settings.from.is_set && clip->time_map.from != rt_take_start(clip->replay->take))
        set_json_number(scope, "from", clip->time_map.from);
    if (!clip->settings.to.is_set && clip->time_map.to != rt_take_end(clip->replay->take))
        set_json_number(scope, "to", clip->time_map.to);
}

bool adopt_camera(Document *document, const Clip *clip, CameraType type, json_t *camera,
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
        json_object_set_new(camera, "keys", create_first_camera_key(view));
    else if (type == CAMERA_FIXED)
        json_object_set_new(camera, "pos", create_position(view.position));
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
        const bool is_subject = target_body == snapshot_subject_body(document->snapshot, clip);
        json_object_set_new(camera, "target",
                            is_subject ? json_null() : json_string(body_name(clip, target_body)));
    }
    return adopt_camera(document, clip, CAMERA_LOCK_ON, camera, "Lock on");
}

bool edit_add_interest_point(Document *document, const Clip *clip, int body, Vec3 position) {
    json_t *point = body != LEVEL_BODY ? json_pack("{ss}", "entity", body_name(clip, body))
                                       : json_pack("{so}", "pos", create_position(position));
    json_t *shot = document_copy_json(document);
    json_array_append_new(scope_ensure_list(shot, document, clip, "interest.points"), point);
    return document_adopt_change(document, shot, "Point of interest");
}
