#include "take/cameras.h"

#include <string.h>

#include "take/members.h"
#include "take/sample.h"

static bool is_claimed(const Catalog *catalog, const char *camera) {
    EACH (definition, catalog->definitions) {
        const char *own =
            definition->kind == KIND_ENTITY ? rt_props_text(&definition->props, "camera") : NULL;
        if (own && strcmp(own, camera) == 0)
            return true;
    }
    return false;
}

const char *rt_main_camera(const Take *take) {
    if (rt_take_find(take, KIND_CAMERA, MAIN_CAMERA) >= 0 ||
        rt_take_find(take, KIND_SHAKEN, MAIN_CAMERA) >= 0)
        return MAIN_CAMERA;
    const Catalog *catalog = rt_take_catalog(take);
    EACH (definition, catalog->definitions) {
        if ((definition->kind == KIND_CAMERA || definition->kind == KIND_SHAKEN) &&
            !is_claimed(catalog, definition->name))
            return definition->name;
    }
    return MAIN_CAMERA;
}

const char *rt_camera_of(const Take *take, const char *entity) {
    const Definition *declared =
        rt_take_referent(take, KIND_ENTITY, rt_take_find(take, KIND_ENTITY, entity));
    const char *own = declared ? rt_props_text(&declared->props, "camera") : NULL;
    return own ? own : rt_main_camera(take);
}

RecordedCamera rt_recorded_camera(const Take *take, const char *name) {
    static const Bytes undeclared;
    RecordedCamera camera = {name,
                             &undeclared,
                             rt_take_find(take, KIND_CAMERA, name),
                             rt_take_find(take, KIND_SHAKEN, name),
                             rt_take_find(take, KIND_FOCUS, name),
                             rt_take_find(take, KIND_TRAUMA, name),
                             rt_take_find(take, KIND_RIG, name),
                             rt_take_find(take, KIND_TUNING, name)};
    if (camera.focus >= 0)
        camera.declaration = &rt_take_referent(take, KIND_FOCUS, camera.focus)->props;
    // Trauma that names no camera is the main one's, whatever that is called.
    if (camera.trauma < 0 && strcmp(name, rt_main_camera(take)) == 0)
        camera.trauma = rt_take_find(take, KIND_TRAUMA, MAIN_CAMERA);
    for (RigInput input = 0; input < RIG_INPUTS; input++)
        camera.rig_inputs[input] =
            rt_take_find(take, KIND_INPUT, rt_rig_input_name(camera.declaration, input));
    camera.shake = rt_props_shake(camera.declaration,
                                  rt_props_shake(rt_take_header(take), retake_shake_default(0)));
    return camera;
}

RetakeRig rt_recorded_rig(const RecordedCamera *camera) {
    RetakeRig rig = retake_rig_default();
    rt_members_get(camera->declaration, rt_rig_members, &rig);
    return rig;
}

void rt_retune_rig(Take *take, const RecordedCamera *camera, double time, RetakeRig *rig) {
    const double *row = rt_sample_latest(take, camera->tuning, time);
    if (row)
        rt_rig_load_settings(row, rig);
}

RetakeRigInput rt_recorded_rig_input(Take *take, const RecordedCamera *camera, const double *row,
                                     double previous) {
    double inputs[RIG_INPUTS];
    for (RigInput input = 0; input < RIG_INPUTS; input++) {
        int track = camera->rig_inputs[input];
        inputs[input] = rig_input_is_delta(input)
                            ? rt_sample_delta(take, track, previous, row[ROW_TIME])
                            : rt_sample_level(take, track, row[ROW_TIME]);
    }
    return rt_rig_load_input(row, inputs);
}
