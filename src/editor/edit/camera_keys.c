// Changes to the keys of a path camera. A key takes what it leaves out from the key before, so
// changing one key may have to write the old value into the next.
#include "editor/edit/scope.h"
#include "editor/view_angles.h"

// A new key replaces one that is within this time of it.
static const double SAME_KEY_SECONDS = 1e-3;
static const double SAME_ROLL_DEGREES = 1e-3;

// The value that holds at a key, or NULL.
static json_t *inherited_value(const json_t *keys, size_t index, const char *name) {
    for (size_t i = index + 1; i-- > 0;) {
        json_t *value = json_object_get(json_array_get(keys, i), name);
        if (value)
            return value;
    }
    return NULL;
}

// Sets a number of one key alone. It is 0 until any key gives it.
static void set_key_number(json_t *keys, size_t index, const char *name, double value) {
    const json_t *old_value = inherited_value(keys, index, name);
    json_t *next_key = json_array_get(keys, index + 1);
    if (next_key && !json_object_get(next_key, name))
        set_json_number(next_key, name, json_number_value(old_value));
    set_json_number(json_array_get(keys, index), name, round_for_file(value));
}

// The roll is kept apart from `rot`, so that it can go on past half a turn.
static void set_key_rotation(json_t *keys, size_t index, Quat rotation) {
    json_t *key = json_array_get(keys, index);
    const ViewAngles angles = view_angles_from_rotation(rotation);
    double level[4];
    quat_store(view_angles_to_rotation((ViewAngles){angles.yaw, angles.pitch, 0}), level);
    json_object_del(key, "look_at");
    json_object_set_new(key, "rot", create_rounded_array(level, 4));
    const double old_roll = json_number_value(inherited_value(keys, index, "roll"));
    const double change = remainder(angles.roll / RADIANS_PER_DEGREE - old_roll, 360);
    if (fabs(change) > SAME_ROLL_DEGREES)
        set_key_number(keys, index, "roll", old_roll + change);
}

// `view` is in the space of the keys.
static void set_key_view(json_t *keys, size_t index, View view) {
    json_t *key = json_array_get(keys, index);
    json_object_set_new(key, "pos", create_position(view.position));
    set_key_rotation(keys, index, view.rotation);
    set_json_number(key, "fov", round_for_file(view.fov_degrees));
}

json_t *create_first_camera_key(View view) {
    json_t *keys = json_pack("[{}]");
    set_key_view(keys, 0, view);
    return keys;
}

// Copies the latest `rot` or `look_at` up to a key into that key. Without either, a path looks at
// the camera's own target, or else its subject.
static void make_aim_explicit(json_t *keys, size_t index, const Document *document,
                              const Clip *clip) {
    json_t *key = json_array_get(keys, index);
    for (size_t i = index + 1; i-- > 0;) {
        const json_t *earlier = json_array_get(keys, i);
        const char *name = json_object_get(earlier, "rot") ? "rot" : "look_at";
        if (json_object_get(earlier, name)) {
            json_object_set_new(key, name, json_deep_copy(json_object_get(earlier, name)));
            return;
        }
    }
    const json_t *target = rt_json_get_path(clip->merged_json, "camera.look_at");
    const int subject = snapshot_subject_body(document->snapshot, clip);
    if (target)
        json_object_set_new(key, "look_at", json_deep_copy(target));
    else if (subject > LEVEL_BODY)
        json_object_set_new(key, "look_at",
                            json_string(clip->replay->scene->bodies.items[subject].name));
}

// Writes those parts into a key, if there is one, that it has been taking from the keys before.
static void make_key_explicit(json_t *keys, size_t index, const Document *document,
                              const Clip *clip, unsigned parts) {
    json_t *key = json_array_get(keys, index);
    if (!key)
        return;
    Camera *camera = document_camera(document, clip);
    if (parts & KEY_PART_POSITION && !json_object_get(key, "pos"))
        json_object_set_new(key, "pos",
                            create_position(camera_path_spline(camera)->waypoints[index].position));
    if (parts & KEY_PART_ROTATION)
        make_aim_explicit(keys, index, document, clip);
    if (parts & KEY_PART_FOV && !json_object_get(key, "fov"))
        set_json_number(key, "fov", round_for_file(camera_key_view(camera, index).fov_degrees));
}

// The clip's camera must be a path.
static bool insert_key(Document *document, const Clip *clip, double clip_seconds, View view,
                       size_t *list_index) {
    Camera *camera = document_camera(document, clip);
    const PathSpline *spline = camera_path_spline(camera);
    size_t index = 0;
    while (index < spline->count &&
           spline->waypoints[index].clip_seconds < clip_seconds - SAME_KEY_SECONDS)
        index++;
    json_t *shot = document_copy_json(document);
    json_t *keys = scope_ensure_timed_camera_keyframes(shot, document, clip);
    const bool is_new = index == spline->count ||
                        spline->waypoints[index].clip_seconds > clip_seconds + SAME_KEY_SECONDS;
    make_key_explicit(keys, is_new ? index : index + 1, document, clip,
                      KEY_PART_POSITION | KEY_PART_ROTATION | KEY_PART_FOV);
    if (is_new)
        json_array_insert_new(keys, index, json_object());
    set_json_number(json_array_get(keys, index), "at", round_for_file(clip_seconds));
    set_key_view(keys, index, camera_view_to_path_key(camera, clip_seconds, view));
    *list_index = index;
    return document_adopt_change(document, shot, "Camera key");
}

// Only a path camera knows what its keys are relative to. So the first key is added in world space
// to create the path, and is then replaced.
bool edit_add_camera_key(Document *document, const Clip *clip, double clip_seconds, View view,
                         size_t *list_index) {
    const DocumentTransaction transaction = document_begin_transaction(document);
    bool is_added = true;
    if (clip->settings.camera.type != CAMERA_PATH) {
        json_t *keys = json_pack("[{sf}]", "at", round_for_file(clip_seconds));
        set_key_view(keys, 0, view);
        is_added = adopt_camera(document, clip, CAMERA_PATH, json_pack("{so}", "keys", keys),
                                "Camera key");
    }
    is_added = is_added && insert_key(document, document_clip(document, clip->index), clip_seconds,
                                      view, list_index);
    return document_end_transaction(document, transaction, is_added, "Camera key");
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

bool edit_pose_camera_key(Document *document, TimelineHandleId id, View key_view, unsigned parts) {
    const Clip *clip = document_clip(document, id.clip_index);
    const size_t index = id.list_index;
    json_t *shot = document_copy_json(document);
    json_t *keys = scope_ensure_timed_camera_keyframes(shot, document, clip);
    make_key_explicit(keys, index + 1, document, clip, parts);
    if (parts & KEY_PART_POSITION)
        json_object_set_new(json_array_get(keys, index), "pos", create_position(key_view.position));
    if (parts & KEY_PART_ROTATION)
        set_key_rotation(keys, index, key_view.rotation);
    if (parts & KEY_PART_FOV)
        set_json_number(json_array_get(keys, index), "fov",
                        round_for_file(fov_clamp(key_view.fov_degrees)));
    return document_adopt_change(document, shot, "Change key");
}

bool edit_add_to_camera_key(Document *document, TimelineHandleId id, const char *name,
                            double change) {
    json_t *shot = document_copy_json(document);
    json_t *keys =
        scope_ensure_timed_camera_keyframes(shot, document, document_clip(document, id.clip_index));
    const double old_value = json_number_value(inherited_value(keys, id.list_index, name));
    set_key_number(keys, id.list_index, name, old_value + change);
    return document_adopt_change(document, shot, "Change key");
}

// Gives each key the place in the world that it has with `old_camera`.
static bool convert_keys(Document *document, const Clip *clip, Camera *old_camera) {
    Camera *camera = document_camera(document, clip);
    const PathSpline *spline = camera_path_spline(old_camera);
    json_t *shot = document_copy_json(document);
    json_t *keys = scope_ensure_list(shot, document, clip, "camera.keys");
    bool has_rotation = false; // and no `look_at`, which is in the world either way
    for (size_t i = 0; i < spline->count; i++) {
        json_t *key = json_array_get(keys, i);
        const double seconds = spline->waypoints[i].clip_seconds;
        const View view = camera_view_to_path_key(camera, seconds, camera_key_view(old_camera, i));
        set_json_number(key, "at", round_for_file(seconds));
        json_object_set_new(key, "pos", create_position(view.position));
        has_rotation =
            json_object_get(key, "rot") || (has_rotation && !json_object_get(key, "look_at"));
        if (has_rotation)
            set_key_rotation(keys, i, view.rotation);
    }
    return document_adopt_change(document, shot, "Change setting");
}

bool edit_set_path_parent(Document *document, const Clip *clip, const json_t *entity) {
    Camera *old_camera = document_camera(document, clip);
    const DocumentTransaction transaction = document_begin_transaction(document);
    const bool is_set = edit_set_setting(document, clip, "camera.relative_to", entity) &&
                        (!camera_path_spline(old_camera) ||
                         convert_keys(document, document_clip(document, clip->index), old_camera));
    return document_end_transaction(document, transaction, is_set, "Change setting");
}
