// Takes a path's view apart into channels, and puts it together again.
#include "editor/key_channels.h"

#include "editor/edit/edits.h"
#include "editor/view_angles.h"

const KeyChannelInfo key_channel_table[KEY_CHANNEL_COUNT] = {
    [KEY_CHANNEL_X] = {"X", " m", 2, false},
    [KEY_CHANNEL_Y] = {"Y", " m", 2, false},
    [KEY_CHANNEL_Z] = {"Z", " m", 2, false},
    [KEY_CHANNEL_YAW] = {"Yaw", "\u00b0", 30, true},
    [KEY_CHANNEL_PITCH] = {"Pitch", "\u00b0", 30, false},
    [KEY_CHANNEL_ROLL] = {"Roll", "\u00b0", 30, true},
    [KEY_CHANNEL_FOV] = {"Field of view", "\u00b0", 30, false},
    [KEY_CHANNEL_EXPOSURE] = {"Exposure", " stops", 2, false},
};

// Fills in all but the exposure.
static void read_channels(Camera *camera, double clip_seconds, double values[KEY_CHANNEL_COUNT]) {
    const View view =
        camera_view_to_path_key(camera, clip_seconds, camera_path_view(camera, clip_seconds));
    const ViewAngles angles = view_angles_from_rotation(view.rotation);
    vec_store(view.position, &values[KEY_CHANNEL_X]);
    values[KEY_CHANNEL_YAW] = angles.yaw / RADIANS_PER_DEGREE;
    values[KEY_CHANNEL_PITCH] = angles.pitch / RADIANS_PER_DEGREE;
    values[KEY_CHANNEL_ROLL] = angles.roll / RADIANS_PER_DEGREE;
    values[KEY_CHANNEL_FOV] = view.fov_degrees;
}

double key_channel_value(Camera *camera, double clip_seconds, KeyChannel channel) {
    if (channel == KEY_CHANNEL_EXPOSURE)
        return camera_exposure_stops(camera, clip_seconds);
    double values[KEY_CHANNEL_COUNT];
    read_channels(camera, clip_seconds, values);
    return values[channel];
}

bool key_channel_add(Document *document, TimelineHandleId id, KeyChannel channel, double change) {
    if (channel == KEY_CHANNEL_ROLL || channel == KEY_CHANNEL_EXPOSURE)
        return edit_add_to_camera_key(document, id,
                                      channel == KEY_CHANNEL_ROLL ? "roll" : "exposure", change);
    Camera *camera = document_camera(document, document_clip(document, id.clip_index));
    double values[KEY_CHANNEL_COUNT];
    read_channels(camera, camera_path_spline(camera)->waypoints[id.list_index].clip_seconds,
                  values);
    values[channel] += change;
    const ViewAngles angles = {values[KEY_CHANNEL_YAW] * RADIANS_PER_DEGREE,
                               clamp(values[KEY_CHANNEL_PITCH], -90, 90) * RADIANS_PER_DEGREE,
                               values[KEY_CHANNEL_ROLL] * RADIANS_PER_DEGREE};
    const View view = {.position = vec_load(&values[KEY_CHANNEL_X]),
                       .rotation = view_angles_to_rotation(angles),
                       .fov_degrees = values[KEY_CHANNEL_FOV]};
    KeyPart part = channel == KEY_CHANNEL_FOV ? KEY_PART_FOV : KEY_PART_ROTATION;
    if (channel <= KEY_CHANNEL_Z)
        part = KEY_PART_POSITION;
    return edit_pose_camera_key(document, id, view, part);
}
