// Which type of camera the type `auto` stands for.
#pragma once

#include "shot/settings.h"
#include "take/recorded_camera.h"

// `has_file` says whether the shot gives `camera.file`.
CameraType automatic_camera_type(bool has_file, const RecordedCamera *recorded);
