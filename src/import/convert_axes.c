#include "import/convert_axes.h"

static void convert_row(double *row, DefinitionKind kind, CoordinateFrame frame) {
    if (kind == KIND_EVENT) {
        vec_store(rt_axes_convert_position(frame, vec_load(row + EVENT_POSITION)),
                  row + EVENT_POSITION);
    } else if (kind == KIND_CAMERA || kind == KIND_SHAKEN_CAMERA) {
        vec_store(rt_axes_convert_position(frame, vec_load(row + POSE_POSITION)),
                  row + POSE_POSITION);
        quat_store(rt_axes_convert_camera_rotation(frame.axes, quat_load(row + POSE_ROTATION)),
                   row + POSE_ROTATION);
        row[CAMERA_ORTHO_HEIGHT] *= rt_axes_metres_per_unit(frame.axes);
    } else if (kind == KIND_ENTITY) {
        vec_store(rt_axes_convert_position(frame, vec_load(row + POSE_POSITION)),
                  row + POSE_POSITION);
        quat_store(rt_axes_convert_entity_rotation(frame, quat_load(row + POSE_ROTATION)),
                   row + POSE_ROTATION);
        vec_store(rt_axes_convert_scale(frame.axes, vec_load(row + ENTITY_SCALE)),
                  row + ENTITY_SCALE);
        vec_store(rt_axes_convert_spin(frame, vec_load(row + ENTITY_SPIN)), row + ENTITY_SPIN);
    }
}

void take_builder_convert_axes(TakeBuilder *draft, Axes axes) {
    if (axes == RETAKE_AXES_GLTF)
        return;
    EACH (item, draft->items) {
        CoordinateFrame frame = rt_axes_entity_frame(axes, &item->props);
        rt_axes_convert_properties(axes, &item->props);
        for (size_t at = 0; at < item->rows.count; at += rt_track_layout(item->kind)->width)
            convert_row(item->rows.items + at, item->kind, frame);
        // A rotation that was left out may no longer be the identity, so it counts as given.
        if (item->rows.count && (item->kind == KIND_ENTITY || item->kind == KIND_CAMERA ||
                                 item->kind == KIND_SHAKEN_CAMERA))
            row_set_rotation(item->rows.items, quat_load(item->rows.items + POSE_ROTATION));
    }
}
