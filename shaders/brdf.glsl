// How a surface reflects light. Its results are pi times a BRDF's, since a light's colour is what
// it gives to a white surface that faces it.
//
// Option HAS_SPECULAR: surfaces have highlights, and reflect the sky.
// Option HAS_EXTRA_LOBES: they may have sheen, a clear coat or a specular colour.
#include "surface.glsl"

// How much a surface reflects towards the eye, and in which way.
struct Reflectance {
    vec3 diffuse;
    vec3 f0;   // specular, seen head on
    float f90; // specular, seen at a grazing angle
    float n_dot_v;
    vec3 mirror;       // of what lies along the reflected ray, by the base
    float coat_mirror; // of the same, by the clear coat
};

float schlick_weight(float cosine) {
    float square = (1.0 - cosine) * (1.0 - cosine);
    return square * square * (1.0 - cosine);
}

// A rough surface is hardly brighter at a grazing angle.
float grazing_weight(float n_dot_v, float roughness) {
    return schlick_weight(n_dot_v) * (1.0 - roughness) * (1.0 - roughness);
}

Reflectance reflectance_of(Surface surface, vec3 to_eye) {
    Reflectance result = Reflectance(surface.color, vec3(0.0), 0.0,
                                     clamp(dot(surface.normal, to_eye), 0.0, 1.0), vec3(0.0), 0.0);
#ifdef HAS_SPECULAR
#ifdef HAS_EXTRA_LOBES
    vec3 dielectric = surface.specular_color;
#else
    vec3 dielectric = vec3(DIELECTRIC_REFLECTANCE);
#endif
    result.f0 = mix(dielectric * surface.specular, surface.color, surface.metallic);
    result.f90 = max(surface.specular, surface.metallic);
    result.mirror =
        mix(result.f0, vec3(result.f90), grazing_weight(result.n_dot_v, surface.roughness));
    result.diffuse *= (1.0 - surface.metallic) * (1.0 - result.mirror);
#endif
#ifdef HAS_EXTRA_LOBES
    result.coat_mirror =
        surface.clear_coat * mix(DIELECTRIC_REFLECTANCE, 1.0,
                                 grazing_weight(result.n_dot_v, surface.clear_coat_roughness));
    float under_coat = 1.0 - result.coat_mirror;
    result.diffuse *= under_coat * (1.0 - 0.16 * max_abs(surface.sheen_color));
    result.f0 *= under_coat;
    result.mirror *= under_coat;
#endif
    return result;
}

// GGX, with Kelemen's visibility term, and without the Fresnel term.
float ggx(float roughness, float n_dot_h, float v_dot_h) {
    float alpha = max(roughness * roughness, 0.02);
    float lobe = alpha / (n_dot_h * n_dot_h * (alpha * alpha - 1.0) + 1.0);
    return lobe * lobe * 0.25 / max(v_dot_h * v_dot_h, 0.1 + 0.9 * alpha);
}

// The "Charlie" distribution, with Neubelt's visibility term.
float sheen(float roughness, float n_dot_h, float n_dot_v, float n_dot_l) {
    float exponent = 1.0 / max(roughness * roughness, 0.01);
    float distribution =
        (2.0 + exponent) * 0.5 * pow(max(1.0 - n_dot_h * n_dot_h, 1e-6), 0.5 * exponent);
    return distribution * 0.25 / max(n_dot_l + n_dot_v - n_dot_l * n_dot_v, 0.05);
}

vec3 brdf(Surface surface, Reflectance reflectance, vec3 to_eye, vec3 to_light) {
    vec3 result = reflectance.diffuse * (1.0 - surface.transmission);
    vec3 halfway = safe_normalize(to_eye + to_light);
    float n_dot_h = dot(surface.normal, halfway);
    float v_dot_h = dot(halfway, to_eye);
#ifdef HAS_SPECULAR
    result += mix(reflectance.f0, vec3(reflectance.f90), schlick_weight(v_dot_h)) *
              ggx(surface.roughness, n_dot_h, v_dot_h);
#endif
#ifdef HAS_EXTRA_LOBES
    result += surface.clear_coat * mix(DIELECTRIC_REFLECTANCE, 1.0, schlick_weight(v_dot_h)) *
              ggx(surface.clear_coat_roughness, n_dot_h, v_dot_h);
    result += surface.sheen_color * sheen(surface.sheen_roughness, n_dot_h, reflectance.n_dot_v,
                                          max(dot(surface.normal, to_light), 0.0));
#endif
    return result;
}

// The fraction of an even light that the sheen reflects, roughly.
vec3 sheen_albedo(Surface surface, float n_dot_v) {
    float rim = (1.0 - n_dot_v) * (1.0 - n_dot_v);
    return surface.sheen_color * (0.2 * surface.sheen_roughness + 0.55 * rim);
}
