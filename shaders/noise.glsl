// Value noise, for the clouds and the ground of the default stage.

// Four values from 0 to 1 for each cell of a lattice that repeats after `period`, a power of two.
vec4 hash_cell(vec2 cell, int period) {
    uvec2 wrapped = uvec2(ivec2(cell) & (period - 1));
    uint bits = (wrapped.x * 0x9e3779b1u) ^ (wrapped.y * 0x7feb352du + uint(period));
    bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
    bits = (bits ^ (bits >> 13)) * 0x2c1b3c6du;
    return vec4(ivec4(uvec4(bits >> 6, bits >> 12, bits >> 18, bits >> 24) & 255u)) / 255.0;
}

// Four independent values from -0.5 to 0.5, which vary smoothly from cell to cell.
vec4 value_noise(vec2 point, int period) {
    vec2 cell = floor(point);
    vec2 weight = smoothstep(0.0, 1.0, point - cell);
    vec4 below = mix(hash_cell(cell, period), hash_cell(cell + vec2(1.0, 0.0), period), weight.x);
    vec4 above =
        mix(hash_cell(cell + vec2(0.0, 1.0), period), hash_cell(cell + 1.0, period), weight.x);
    return mix(below, above, weight.y) - 0.5;
}
