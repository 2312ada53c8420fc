// Trigonometry, exponentials and rotations that give the same bits on every platform.
#include "feel/strict_float.h"

#include "feel/portable_math.h"

static const double LN2 = 0.6931471805599453;

// The highest power in each truncated series.
enum {
    SINE_DEGREE = 19,
    COSINE_DEGREE = 18,
    ARCTANGENT_DEGREE = 17,
    EXP_DEGREE = 14,
    LOG_DEGREE = 23,
};

// The Taylor series of cos(x) if `degree` is even, or of sin(x) / x if it is odd. It is nested so
// that it needs no table of coefficients.
static double sine_cosine_series(double radians, int degree) {
    const double square = radians * radians;
    double sum = 1;
    for (int n = degree; n >= 2; n -= 2)
        sum = 1 - sum * square / (double)(n * (n - 1));
    return sum;
}

// The sine of `degrees` plus a number of right angles. Reducing the angle in degrees is exact, and
// makes right angles come out as exactly 0 and 1.
static double shifted_sine(double degrees, int added_quadrants) {
    const double quarter_turns = floor(degrees / 90 + 0.5);
    const double radians = (degrees - quarter_turns * 90) * RADIANS_PER_DEGREE;
    int quadrant = 0;
    if (isfinite(radians))
        quadrant = (int)(quarter_turns - 4 * floor(quarter_turns / 4)) + added_quadrants;
    const double value = quadrant & 1 ? sine_cosine_series(radians, COSINE_DEGREE)
                                      : radians * sine_cosine_series(radians, SINE_DEGREE);
    return quadrant & 2 ? -value : value;
}

double retake_sin(double degrees) {
    return shifted_sine(degrees, 0);
}

double retake_cos(double degrees) {
    return shifted_sine(degrees, 1);
}

// `tangent` is from 0 to 1. Halving the angle a few times leaves a series that converges quickly.
static double arctangent_degrees(double tangent) {
    enum { HALVINGS = 3 };
    for (int i = 0; i < HALVINGS; i++)
        tangent = tangent / (1 + exact_sqrt(1 + tangent * tangent));
    double sum = 0;
    for (int n = ARCTANGENT_DEGREE; n >= 1; n -= 2)
        sum = 1 / (double)n - sum * tangent * tangent;
    return (1 << HALVINGS) * tangent * sum / RADIANS_PER_DEGREE;
}

double retake_atan2(double y, double x) {
    const double abs_x = fabs(x), abs_y = fabs(y);
    if (abs_x == 0 && abs_y == 0)
        return 0;
    double degrees =
        abs_y <= abs_x ? arctangent_degrees(abs_y / abs_x) : 90 - arctangent_degrees(abs_x / abs_y);
    if (x < 0)
        degrees = 180 - degrees;
    return y < 0 ? -degrees : degrees;
}

double retake_wrap(double degrees) {
    return degrees - 360 * floor(degrees / 360 + 0.5);
}

double rt_exp2(double x) {
    // Beyond this a double overflows or underflows anyway, and within it the exponent fits an int.
    const double max_exponent = 1100;
    if (isnan(x))
        return x;
    x = clamp(x, -max_exponent, max_exponent);
    const double whole_part = floor(x + 0.5);
    const double natural_exponent = (x - whole_part) * LN2;
    double sum = 1;
    for (int n = EXP_DEGREE; n >= 1; n--)
        sum = 1 + sum * natural_exponent / n;
    return ldexp(sum, (int)whole_part);
}

// ln(m) = 2 atanh(z), where z = (m - 1) / (m + 1). That series converges quickly for a mantissa
// from 0.75 to 1.5.
double rt_log2(double x) {
    int exponent;
    double mantissa = frexp(x, &exponent);
    if (mantissa < 0.75) {
        mantissa *= 2;
        exponent--;
    }
    const double z = (mantissa - 1) / (mantissa + 1);
    const double square = z * z;
    double sum = 0;
    for (int n = LOG_DEGREE; n >= 1; n -= 2)
        sum = 1 / (double)n + sum * square;
    return exponent + 2 * z * sum / LN2;
}

double rt_power(double base, double exponent) {
    enum { MAX_MULTIPLIED_EXPONENT = 16 };
    if (base == 0)
        return 0;
    if (exponent != floor(exponent) || exponent > MAX_MULTIPLIED_EXPONENT)
        return rt_exp2(exponent * rt_log2(base));
    double product = base;
    for (int n = 1; n < (int)exponent; n++)
        product *= base;
    return product;
}

Quat retake_rotation(double yaw, double pitch, double roll) {
    const Quat about_y = {0, retake_sin(yaw / 2), 0, retake_cos(yaw / 2)};
    const Quat about_x = {retake_sin(pitch / 2), 0, 0, retake_cos(pitch / 2)};
    const Quat about_z = {0, 0, retake_sin(roll / 2), retake_cos(roll / 2)};
    return quat_mul(quat_mul(about_y, about_x), about_z);
}

Vec3 retake_rotate(Quat rotation, Vec3 vector) {
    return quat_rotate(rotation, vector);
}

Quat retake_slerp(Quat a, Quat b, double weight) {
    const Quat a_to_b = quat_mul(quat_inverse(a), b);
    const Vec3 axis = {a_to_b.x, a_to_b.y, a_to_b.z};
    const double half_degrees = weight * retake_atan2(vec_length(axis), fabs(a_to_b.w));
    const double sine = retake_sin(half_degrees);
    const Vec3 scaled_axis = vec_scale(vec_normalize(axis), a_to_b.w < 0 ? -sine : sine);
    const Quat part_way = {scaled_axis.x, scaled_axis.y, scaled_axis.z, retake_cos(half_degrees)};
    return quat_normalize(quat_mul(a, part_way));
}

YawPitch rt_yaw_pitch_along(Vec3 direction) {
    const double horizontal_length =
        exact_sqrt(direction.x * direction.x + direction.z * direction.z);
    return (YawPitch){.yaw = retake_atan2(direction.x, direction.z),
                      .pitch = retake_atan2(direction.y, horizontal_length)};
}

// A camera that is not rotated looks along -Z, which is half a turn from a yaw of 0.
Quat rt_yaw_pitch_rotation(YawPitch angles) {
    return retake_rotation(angles.yaw + 180, angles.pitch, 0);
}

Quat retake_look(Vec3 direction) {
    return rt_yaw_pitch_rotation(rt_yaw_pitch_along(direction));
}
