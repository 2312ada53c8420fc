#include "feel/strict_float.h"

#include "feel/portable_math.h"

static const double LN2 = 0.6931471805599453;

// The Taylor series of sin(x) / x (first = 3) or cos(x) (first = 2), nested so that it needs no
// table of coefficients.
static double series(double x, int first) {
    double square = x * x, sum = 1;
    for (int n = first + 16; n >= first; n -= 2)
        sum = 1 - sum * square / (double)(n * (n - 1));
    return sum;
}

// Reducing in degrees is exact, and makes right angles come out as exactly 0 and 1.
static double sine(double degrees, int quarters_ahead) {
    double quarters = floor(degrees / 90 + 0.5);
    double x = (degrees - quarters * 90) * RADIANS_PER_DEGREE;
    int quadrant = isfinite(x) ? (int)(quarters - 4 * floor(quarters / 4)) + quarters_ahead : 0;
    double value = quadrant & 1 ? series(x, 2) : x * series(x, 3);
    return quadrant & 2 ? -value : value;
}

double retake_sin(double degrees) {
    return sine(degrees, 0);
}

double retake_cos(double degrees) {
    return sine(degrees, 1);
}

// For a ratio from 0 to 1. Halving the angle three times leaves a series that ends quickly.
static double arctangent(double ratio) {
    for (int i = 0; i < 3; i++)
        ratio = ratio / (1 + sqrt(1 + ratio * ratio));
    double sum = 0;
    for (int n = 17; n >= 1; n -= 2)
        sum = 1 / (double)n - sum * ratio * ratio;
    return 8 * ratio * sum / RADIANS_PER_DEGREE;
}

double retake_atan2(double y, double x) {
    double across = fabs(x), up = fabs(y);
    if (across == 0 && up == 0)
        return 0;
    double angle = up <= across ? arctangent(up / across) : 90 - arctangent(across / up);
    if (x < 0)
        angle = 180 - angle;
    return y < 0 ? -angle : angle;
}

double retake_wrap(double degrees) {
    return degrees - 360 * floor(degrees / 360 + 0.5);
}

double rt_exp2(double x) {
    if (isnan(x))
        return x;
    x = clamp(x, -1100, 1100);
    double whole = floor(x + 0.5), y = (x - whole) * LN2, sum = 1;
    for (int n = 14; n >= 1; n--)
        sum = 1 + sum * y / n;
    return ldexp(sum, (int)whole);
}

double rt_log2(double x) {
    int exponent;
    double mantissa = frexp(x, &exponent);
    if (mantissa < 0.75) {
        mantissa *= 2;
        exponent--;
    }
    double z = (mantissa - 1) / (mantissa + 1), square = z * z, sum = 0;
    for (int n = 23; n >= 1; n -= 2)
        sum = 1 / (double)n + sum * square;
    return exponent + 2 * z * sum / LN2;
}

double rt_power(double base, double exponent) {
    if (base == 0)
        return 0;
    if (exponent != floor(exponent) || exponent > 16)
        return rt_exp2(exponent * rt_log2(base));
    double product = base;
    for (int n = 1; n < (int)exponent; n++)
        product *= base;
    return product;
}

Quat retake_rotation(double yaw, double pitch, double roll) {
    Quat y = {0, retake_sin(yaw / 2), 0, retake_cos(yaw / 2)};
    Quat x = {retake_sin(pitch / 2), 0, 0, retake_cos(pitch / 2)};
    Quat z = {0, 0, retake_sin(roll / 2), retake_cos(roll / 2)};
    return quat_mul(quat_mul(y, x), z);
}

Vec3 retake_rotate(Quat rotation, Vec3 vector) {
    return quat_rotate(rotation, vector);
}

Quat retake_slerp(Quat a, Quat b, double weight) {
    Quat step = quat_mul(quat_inverse(a), b);
    Vec3 axis = {step.x, step.y, step.z};
    double half = weight * retake_atan2(vec_length(axis), fabs(step.w));
    axis = vec_scale(vec_normalize(axis), step.w < 0 ? -retake_sin(half) : retake_sin(half));
    return quat_normalize(quat_mul(a, (Quat){axis.x, axis.y, axis.z, retake_cos(half)}));
}

YawPitch rt_yaw_pitch_along(Vec3 direction) {
    double level = sqrt(direction.x * direction.x + direction.z * direction.z);
    return (YawPitch){retake_atan2(direction.x, direction.z), retake_atan2(direction.y, level)};
}

Quat rt_yaw_pitch_rotation(YawPitch aiming) {
    return retake_rotation(aiming.yaw + 180, aiming.pitch, 0);
}

Quat retake_look(Vec3 direction) {
    return rt_yaw_pitch_rotation(rt_yaw_pitch_along(direction));
}
