// Converts the properties and rows of a builder's items to Retake's axes and units.
#include "import/convert_axes.h"

static bool is_camera(DefinitionKind kind) {
    return kind == KIND_CAMERA || kind == KIND_SHAKEN_CAMERA;
}

static void convert_position(double *position, CoordinateFrame frame) {
    vec_store(rt_axes_convert_position(frame, vec_load(position)), position);
}

static void convert_row(double *row, DefinitionKind kind, CoordinateFrame frame) {
    if (kind == KIND_EVENT) {
        convert_position(row + EVENT_POSITION, frame);
    } else if (kind_is_sound(kind)) {
        if (row[SOUND_POSITION] != NO_POSITION)
            convert_position(row + SOUND_POSITION, frame);
        row[SOUND_DISTANCE] *= rt_axes_metres_per_unit(frame.axes);
        row[SOUND_MAX_DISTANCE] *= rt_axes_metres_per_unit(frame.axes);
    } else if (is_camera(kind)) {
        convert_position(row + POSE_POSITION, frame);
        quat_store(rt_axes_convert_camera_rotation(frame.axes, quat_load(row + POSE_ROTATION)),
                   row + POSE_ROTATION);
        row[CAMERA_ORTHO_HEIGHT] *= rt_axes_metres_per_unit(frame.axes);
    } else if (kind == KIND_ENTITY) {
        convert_position(row + POSE_POSITION, frame);
        quat_store(rt_axes_convert_entity_rotation(frame, quat_load(row + POSE_ROTATION)),
                   row + POSE_ROTATION);
        vec_store(rt_axes_convert_scale(frame.axes, vec_load(row + ENTITY_SCALE)),
                  row + ENTITY_SCALE);
        vec_store(rt_axes_convert_spin(frame, vec_load(row + ENTITY_SPIN)), row + ENTITY_SPIN);
    }
}

void take_builder_convert_axes(TakeBuilder *builder, Axes axes) {
    if (axes == RETAKE_AXES_GLTF)
        return;
    EACH (item, builder->items) {
        const CoordinateFrame frame = rt_axes_entity_frame(axes, &item->props);
        rt_axes_convert_properties(axes, &item->props);
        for (size_t at = 0; at < item->rows.count; at += rt_track_layout(item->kind)->width)
            convert_row(item->rows.items + at, item->kind, frame);
        // The conversion may turn an omitted rotation into one that is not the identity, so the
        // first rotation is marked as recorded.
        if (item->rows.count && (item->kind == KIND_ENTITY || is_camera(item->kind)))
            row_set_rotation(item->rows.items, quat_load(item->rows.items + POSE_ROTATION));
    }
}
