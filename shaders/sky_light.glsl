// The light of the sun and the sky.
//
// Option HAS_LIGHT_GRID: the ambient light is read from a grid of ambient cubes.
layout(std140) uniform LightUniforms {
    vec3 to_sun;
    float reflection_strength; // the share of a mirror's image that reflections.frag replaces
    vec3 sun_color;
    // The ambient cube, with a column for each axis: the mean of the light on the two faces, and
    // half of their difference. With a light grid, it is only what is added to that.
    mat3 ambient_mean;
    mat3 ambient_half_difference;
    // What a mirror shows of the sky.
    vec3 zenith_reflection;
    vec3 horizon_reflection;
    vec3 ground_reflection;
} lights;

// Six blocks lie side by side, for the faces towards -X, +X, +Y, -Y, +Z and -Z.
uniform sampler3D light_grid;

layout(std140) uniform LightGridUniforms {
    vec3 origin; // of the first point, in frame space
    float intensity;
    vec3 inverse_spacing;
    vec3 counts;
} grid;

vec3 grid_face(vec3 cell, float face) {
    vec3 texel = cell + vec3(face * grid.counts.x, 0.0, 0.0) + 0.5;
    return textureLod(light_grid, texel / (grid.counts * vec3(6.0, 1.0, 1.0)), 0.0).rgb;
}

vec3 ambient_light(vec3 position, vec3 normal) {
    vec3 light = lights.ambient_mean * (normal * normal) + lights.ambient_half_difference * normal;
#ifdef HAS_LIGHT_GRID
    vec3 cell =
        clamp((position - grid.origin) * grid.inverse_spacing, vec3(0.0), grid.counts - 1.0);
    vec3 faces = mix(vec3(0.0, 3.0, 5.0), vec3(1.0, 2.0, 4.0), greaterThan(normal, vec3(0.0)));
    light += mat3(grid_face(cell, faces.x), grid_face(cell, faces.y), grid_face(cell, faces.z)) *
             (normal * normal * grid.intensity);
#endif
    return light;
}

// What the sky and the ground look like in a surface of this roughness.
vec3 sky_reflection(vec3 direction, float roughness, vec3 ambient) {
    float above_horizon = clamp(0.5 + direction.y / (0.04 + 2.0 * roughness * roughness), 0.0, 1.0);
    float towards_zenith = clamp(direction.y, 0.0, 1.0);
    towards_zenith *= 2.0 - towards_zenith;
    vec3 reflection = lights.zenith_reflection * (above_horizon * towards_zenith) +
                      lights.horizon_reflection * (above_horizon * (1.0 - towards_zenith)) +
                      lights.ground_reflection * (1.0 - above_horizon);
    return mix(reflection, ambient, roughness * roughness);
}

// The share of what a surface mirrors that is taken from the scene. src/render/material_table.c has
// the same limit on the roughness.
float scene_reflection_share(float roughness) {
    return lights.reflection_strength * clamp((0.35 - roughness) * 6.0, 0.0, 1.0);
}
