#include "import/convert.h"

#include <string.h>

#include "base/choice.h"

#define LENGTH_KEYS "size|shake.max_offset|interest.inner|interest.outer|fog.start|fog.end"

static void convert_props(Bytes *props, Axes axes) {
    Bytes converted = {0};
    Cursor cursor = rt_cursor(props);
    double metres = rt_axes_metres(axes);
    for (Prop prop; rt_props_next(&cursor, &prop);) {
        Vec3 vector = rt_props_vector(props, prop.key, (Vec3){0});
        if (strcmp(prop.key, "sun.direction") == 0)
            rt_props_put_vector(&converted, prop.key, rt_axes_direction((Frame){axes}, vector));
        else if (rt_choice_place(LENGTH_KEYS, prop.key) < 0)
            rt_props_put(&converted, prop);
        else if (prop.value.left == sizeof(double))
            rt_props_put_number(&converted, prop.key, rt_get_double(&prop.value) * metres);
        else
            rt_props_put_vector(&converted, prop.key,
                                vec_scale(rt_axes_scale(axes, vector), metres));
    }
    rt_bytes_free(props);
    *props = converted;
}

static void convert_row(double *row, Kind kind, Frame frame) {
    if (kind == KIND_EVENT) {
        vec_store(rt_axes_position(frame, vec_load(row + EVENT_POS)), row + EVENT_POS);
    } else if (kind == KIND_CAMERA || kind == KIND_SHAKEN) {
        vec_store(rt_axes_position(frame, vec_load(row + POSE_POS)), row + POSE_POS);
        quat_store(rt_axes_camera_rotation(frame.axes, quat_load(row + POSE_ROT)), row + POSE_ROT);
    } else if (kind == KIND_ENTITY) {
        vec_store(rt_axes_position(frame, vec_load(row + POSE_POS)), row + POSE_POS);
        quat_store(rt_axes_entity_rotation(frame, quat_load(row + POSE_ROT)), row + POSE_ROT);
        vec_store(rt_axes_scale(frame.axes, vec_load(row + ENTITY_SCALE)), row + ENTITY_SCALE);
        vec_store(rt_axes_spin(frame, vec_load(row + ENTITY_SPIN)), row + ENTITY_SPIN);
    }
}

void draft_convert(Draft *draft, Axes axes) {
    if (axes == AXES_GLTF)
        return;
    EACH (item, draft->items) {
        Frame frame = {axes, rt_props_text(&item->props, "parent") != NULL};
        convert_props(&item->props, axes);
        for (size_t at = 0; at < item->rows.count; at += rt_layout(item->kind)->width)
            convert_row(item->rows.items + at, item->kind, frame);
        // A rotation that was left out may no longer be the identity, so it counts as given.
        if (item->rows.count &&
            (item->kind == KIND_ENTITY || item->kind == KIND_CAMERA || item->kind == KIND_SHAKEN))
            draft_set_rotation(item->rows.items, quat_load(item->rows.items + POSE_ROT));
    }
}
