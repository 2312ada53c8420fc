// Camera files: .chan, as Nuke and Blender have it, and the .cam of HLAE, a film-making tool for
// Source games. One row is one frame.
#pragma once

#include "import/mapping.h"
#include "take/block.h"
#include "take/sample.h"

typedef enum {
    CAMERA_AXES_AUTO,
    CAMERA_AXES_SOURCE, // a Source game's own axes, in inches
    CAMERA_AXES_BLENDER // Z is up
} CameraAxes;

#define DEFAULT_FOV_DEGREES 55.0 // where nothing gives a field of view
#define CAM_SIGNATURE "advancedfx Cam"

// What is needed to interpret a camera file, and is not stored in it.
typedef struct {
    bool is_cam; // and not a .chan; camera_file_read finds this out for itself
    CameraAxes axes;
    EulerOrder euler_order; // of a .chan
    LengthUnit length_unit;
    double fps;          // of a .chan, whose rows have frame numbers
    double aspect_ratio; // of a .cam, whose field of view is horizontal
    double fov_degrees;  // of a .chan with seven columns
} CameraFileFormat;

// The columns that follow the time in a row. The angles and the field of view are in degrees.
enum { CAMERA_FILE_POSITION, CAMERA_FILE_ANGLES = 3, CAMERA_FILE_FOV = 6, CAMERA_FILE_WIDTH };

View camera_file_decode_row(const CameraFileFormat *format, const double row[CAMERA_FILE_WIDTH]);
// On entry `row` holds the previous row, or zeroes. The new angles are continuous with those.
void camera_file_encode_row(const CameraFileFormat *format, View view,
                            double row[CAMERA_FILE_WIDTH]);

// Fills `rows`, which must be empty, with rows of KIND_CAMERA whose times start at zero, and
// reports how it read them. A failure names the file and the line, and leaves nothing to free.
bool camera_file_read(const char *path, CameraFileFormat format, DoubleArray *rows, Report *report);

// The field of view of a picture that is `ratio` times as large.
static inline double fov_of_scaled_image(double degrees, double ratio) {
    return 2 * atan(tan(degrees * RADIANS_PER_DEGREE / 2) * ratio) / RADIANS_PER_DEGREE;
}
