// Resolves `auto` to a camera file, or else the game's own camera, or else a following camera.
#include "shot/automatic_camera.h"

CameraType automatic_camera_type(bool has_file, const RecordedCamera *recorded) {
    if (has_file)
        return CAMERA_FILE;
    const bool has_game_camera = recorded->unshaken_track >= 0 || recorded->shaken_track >= 0;
    return has_game_camera ? CAMERA_GAME : CAMERA_FOLLOW;
}
