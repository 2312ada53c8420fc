#include "feel/portable.h"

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
    int quadrant = (int)(quarters - 4 * floor(quarters / 4)) + quarters_ahead;
    double value = quadrant & 1 ? series(x, 2) : x * series(x, 3);
    return quadrant & 2 ? -value : value;
}

double rt_sin_degrees(double degrees) {
    return sine(degrees, 0);
}

double rt_cos_degrees(double degrees) {
    return sine(degrees, 1);
}

double rt_exp2(double x) {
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

Quat rt_quat_from_angles(double yaw, double pitch, double roll) {
    Quat y = {0, rt_sin_degrees(yaw / 2), 0, rt_cos_degrees(yaw / 2)};
    Quat x = {rt_sin_degrees(pitch / 2), 0, 0, rt_cos_degrees(pitch / 2)};
    Quat z = {0, 0, rt_sin_degrees(roll / 2), rt_cos_degrees(roll / 2)};
    return quat_mul(quat_mul(y, x), z);
}
