// Camera files: .chan, as Nuke and Blender have it, and HLAE's .cam. One row is one frame.
#pragma once

#include "import/mapping.h"
#include "take/block.h"
#include "take/sample.h"

// `source` is the game's own axes and inches; `blender` has Z up.
typedef enum { CAMERA_AXES_AUTO, CAMERA_AXES_SOURCE, CAMERA_AXES_BLENDER } CameraAxes;
#define CAMERA_AXES_NAMES "auto|source|blender"

#define DEFAULT_FOV_DEGREES 55.0 // degrees, where nothing gives one
#define CAM_SIGNATURE "advancedfx Cam"

// What the files do not store.
typedef struct {
    bool is_cam; // the reader finds this out
    CameraAxes axes;
    EulerOrder euler_order; // of a .chan
    LengthUnit length_unit;
    double fps, aspect_ratio; // the first of a .chan, and the second of a .cam
    double fov_degrees;       // of a .chan with seven columns
} CameraFileFormat;

// What follows the time in a row.
enum { CAMERA_FILE_POSITION, CAMERA_FILE_ANGLES = 3, CAMERA_FILE_FOV = 6, CAMERA_FILE_WIDTH };

View camera_file_decode_row(const CameraFileFormat *file, const double row[CAMERA_FILE_WIDTH]);
// `row` comes in as the row before, or zeroes, and its angles are carried on from there.
void camera_file_encode_row(const CameraFileFormat *file, View view, double row[CAMERA_FILE_WIDTH]);

// Appends rows of KIND_CAMERA, whose times start at zero, and says how it read them. A failure
// names the file and the line.
bool camera_file_read(const char *path, CameraFileFormat file, DoubleArray *rows, Report *report);

// The field of view of a picture that is `ratio` times as large.
static inline double fov_of_scaled_image(double degrees, double ratio) {
    return 2 * atan(tan(degrees * RADIANS_PER_DEGREE / 2) * ratio) / RADIANS_PER_DEGREE;
}
