// Finds the tracks and the declaration that belong to a recorded camera.
#include "take/recorded_camera.h"

#include <string.h>

#include "take/decode.h"
#include "take/sample.h"

// The camera that an entity's declaration names, or NULL.
static const char *declared_camera(const Definition *entity) {
    return rt_properties_get_text(&entity->properties, "camera");
}

static bool belongs_to_an_entity(const Catalog *catalog, const char *camera_name) {
    EACH (definition, catalog->definitions) {
        const char *name = definition->kind == KIND_ENTITY ? declared_camera(definition) : NULL;
        if (name && strcmp(name, camera_name) == 0)
            return true;
    }
    return false;
}

static const char *main_camera_name(const Take *take) {
    if (rt_take_find(take, KIND_CAMERA, MAIN_CAMERA_NAME) >= 0 ||
        rt_take_find(take, KIND_SHAKEN_CAMERA, MAIN_CAMERA_NAME) >= 0)
        return MAIN_CAMERA_NAME;
    const Catalog *catalog = rt_take_catalog(take);
    EACH (definition, catalog->definitions) {
        if ((definition->kind == KIND_CAMERA || definition->kind == KIND_SHAKEN_CAMERA) &&
            !belongs_to_an_entity(catalog, definition->name))
            return definition->name;
    }
    return MAIN_CAMERA_NAME;
}

const char *rt_entity_camera_name(const Take *take, const char *entity) {
    const Definition *definition =
        rt_take_definition(take, KIND_ENTITY, rt_take_find(take, KIND_ENTITY, entity));
    const char *name = definition ? declared_camera(definition) : NULL;
    return name ? name : main_camera_name(take);
}

RecordedCamera rt_recorded_camera(const Take *take, const char *name) {
    static const Bytes no_declaration;
    RecordedCamera camera = {
        .name = name,
        .declaration = &no_declaration,
        .unshaken_track = rt_take_find(take, KIND_CAMERA, name),
        .shaken_track = rt_take_find(take, KIND_SHAKEN_CAMERA, name),
        .focus_track = rt_take_find(take, KIND_FOCUS, name),
        .trauma_track = rt_take_find(take, KIND_TRAUMA, name),
        .rig_track = rt_take_find(take, KIND_RIG, name),
        .tuning_track = rt_take_find(take, KIND_RIG_TUNING, name),
    };
    if (camera.focus_track >= 0)
        camera.declaration = &rt_take_definition(take, KIND_FOCUS, camera.focus_track)->properties;
    // Trauma that names no camera is the main one's, whatever that is called.
    if (camera.trauma_track < 0 && strcmp(name, main_camera_name(take)) == 0)
        camera.trauma_track = rt_take_find(take, KIND_TRAUMA, MAIN_CAMERA_NAME);
    for (RigInputId input = 0; input < RIG_INPUT_COUNT; input++)
        camera.rig_input_tracks[input] =
            rt_take_find(take, KIND_INPUT, rt_rig_input_name(camera.declaration, input));
    const Shake header_shake =
        rt_properties_get_shake(rt_take_header(take), retake_shake_default(0));
    camera.shake = rt_properties_get_shake(camera.declaration, header_shake);
    camera.is_first_person = rt_properties_get_boolean(camera.declaration, "first_person", false);
    return camera;
}

bool rt_recorded_has_own_shake(const RecordedCamera *camera) {
    const bool is_moved_by_trauma =
        camera->trauma_track >= 0 &&
        vec_length(camera->shake.max_angle) + vec_length(camera->shake.max_offset) > 0;
    return camera->unshaken_track >= 0 && camera->shaken_track >= 0 && !is_moved_by_trauma;
}

RetakeRig rt_recorded_rig(const RecordedCamera *camera) {
    RetakeRig rig = retake_rig_default();
    rt_properties_apply(camera->declaration, rt_rig_settings, &rig);
    return rig;
}

void rt_recorded_rig_apply_tuning(Take *take, const RecordedCamera *camera, double time,
                                  RetakeRig *rig) {
    const double *row = rt_sample_latest_row(take, camera->tuning_track, time);
    if (row)
        rt_rig_load_settings(row, rig);
}

RetakeRigInput rt_recorded_rig_input(Take *take, const RecordedCamera *camera, const double *row,
                                     double previous_time) {
    double inputs[RIG_INPUT_COUNT];
    for (RigInputId input = 0; input < RIG_INPUT_COUNT; input++) {
        int track = camera->rig_input_tracks[input];
        inputs[input] = rig_input_is_delta(input)
                            ? rt_sample_input_delta(take, track, previous_time, row[ROW_TIME])
                            : rt_sample_input_level(take, track, row[ROW_TIME]);
    }
    return rt_rig_load_input(row, inputs);
}
