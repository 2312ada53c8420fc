#include "import/convert.h"

static void convert_row(double *row, Kind kind, Frame frame) {
    if (kind == KIND_EVENT) {
        vec_store(rt_axes_position(frame, vec_load(row + EVENT_POS)), row + EVENT_POS);
    } else if (kind == KIND_CAMERA || kind == KIND_SHAKEN) {
        vec_store(rt_axes_position(frame, vec_load(row + POSE_POS)), row + POSE_POS);
        quat_store(rt_axes_camera_rotation(frame.axes, quat_load(row + POSE_ROT)), row + POSE_ROT);
        row[CAMERA_HEIGHT] *= rt_axes_metres(frame.axes);
    } else if (kind == KIND_ENTITY) {
        vec_store(rt_axes_position(frame, vec_load(row + POSE_POS)), row + POSE_POS);
        quat_store(rt_axes_entity_rotation(frame, quat_load(row + POSE_ROT)), row + POSE_ROT);
        vec_store(rt_axes_scale(frame.axes, vec_load(row + ENTITY_SCALE)), row + ENTITY_SCALE);
        vec_store(rt_axes_spin(frame, vec_load(row + ENTITY_SPIN)), row + ENTITY_SPIN);
    }
}

void draft_convert(Draft *draft, Axes axes) {
    if (axes == RETAKE_AXES_GLTF)
        return;
    EACH (item, draft->items) {
        Frame frame = rt_axes_entity_frame(axes, &item->props);
        rt_axes_props(axes, &item->props);
        for (size_t at = 0; at < item->rows.count; at += rt_layout(item->kind)->width)
            convert_row(item->rows.items + at, item->kind, frame);
        // A rotation that was left out may no longer be the identity, so it counts as given.
        if (item->rows.count &&
            (item->kind == KIND_ENTITY || item->kind == KIND_CAMERA || item->kind == KIND_SHAKEN))
            draft_set_rotation(item->rows.items, quat_load(item->rows.items + POSE_ROT));
    }
}
