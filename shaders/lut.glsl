// Applies a colour look-up table to an sRGB colour.
//
// Option HAS_CURVES: there is a 1D table, which applies first.
// Option HAS_CUBE: there is a 3D table.
uniform sampler2D lut_curves; // its entries run on from one row to the next
uniform sampler3D lut_cube;

layout(std140) uniform LutUniforms {
    vec3 curves_domain_min;
    float curves_last_index;
    vec3 curves_inverse_domain_size;
    float strength;
    vec3 cube_domain_min;
    float cube_last_index;
    vec3 cube_inverse_domain_size;
} lut;

float curve_entry(int index, int channel) {
    int width = textureSize(lut_curves, 0).x;
    return texelFetch(lut_curves, ivec2(index % width, index / width), 0)[channel];
}

float curve_at(float index, int channel) {
    int next = min(int(index) + 1, int(lut.curves_last_index));
    return mix(curve_entry(int(index), channel), curve_entry(next, channel), fract(index));
}

vec3 apply_curves(vec3 color) {
    vec3 fraction = (color - lut.curves_domain_min) * lut.curves_inverse_domain_size;
    vec3 index = clamp(fraction, 0.0, 1.0) * lut.curves_last_index;
    return vec3(curve_at(index.r, 0), curve_at(index.g, 1), curve_at(index.b, 2));
}

vec3 apply_cube(vec3 color) {
    vec3 fraction = (color - lut.cube_domain_min) * lut.cube_inverse_domain_size;
    vec3 index = clamp(fraction, 0.0, 1.0) * lut.cube_last_index;
    return textureLod(lut_cube, (index + 0.5) / (lut.cube_last_index + 1.0), 0.0).rgb;
}

vec3 apply_lut(vec3 color) {
#if defined(HAS_CURVES) || defined(HAS_CUBE)
    vec3 graded = color;
#ifdef HAS_CURVES
    graded = apply_curves(graded);
#endif
#ifdef HAS_CUBE
    graded = apply_cube(graded);
#endif
    color = mix(color, graded, lut.strength);
#endif
    return color;
}
