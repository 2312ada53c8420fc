// Converts the motion of a mouse or a stick to degrees of turning.
#include "feel/strict_float.h"

#include "feel/portable_math.h"

static const double LOG2_OF_10 = 3.321928094887362;
static const double CM_PER_INCH = 2.54;
// With RETAKE_MOUSE_EXPONENTIAL, adding this to the player's sensitivity setting makes the camera
// turn ten times as fast.
static const double SETTING_PER_DECADE = 50;

double retake_mouse_degrees(RetakeMouse mouse) {
    if (mouse.rule == RETAKE_MOUSE_EXPONENTIAL)
        return mouse.degrees_per_count * rt_exp2(mouse.setting / SETTING_PER_DECADE * LOG2_OF_10);
    return mouse.degrees_per_count * mouse.setting;
}

double retake_cm_per_360(RetakeMouse mouse, double dpi) {
    return 360 / retake_mouse_degrees(mouse) / dpi * CM_PER_INCH;
}

double retake_horizontal_fov(double vertical_fov, double aspect) {
    return 2 * retake_atan2(aspect * retake_sin(vertical_fov / 2), retake_cos(vertical_fov / 2));
}

static double tangent_of_half(double degrees) {
    return retake_sin(degrees / 2) / retake_cos(degrees / 2);
}

double retake_zoom_factor(RetakeZoomRule rule, double usual_fov, double zoomed_fov) {
    if (rule == RETAKE_ZOOM_TANGENT)
        return tangent_of_half(zoomed_fov) / tangent_of_half(usual_fov);
    return rule == RETAKE_ZOOM_ANGLE ? zoomed_fov / usual_fov : 1;
}

RetakeVec2 retake_dead_zone(RetakeVec2 stick, double dead_zone) {
    const double length = exact_sqrt(stick.x * stick.x + stick.y * stick.y);
    const double capped_length = clamp(length, 0, 1);
    if (capped_length <= dead_zone || length == 0)
        return (RetakeVec2){0, 0};
    const double factor = (capped_length - dead_zone) / (1 - dead_zone) / length;
    return (RetakeVec2){stick.x * factor, stick.y * factor};
}
