// Adds one band of one view to the whole picture, in the split screen's cells that show that view,
// and draws the borders between cells. The cells are those of src/camera/partition.h.
out vec4 out_color;

uniform sampler2D band_sum; // its alpha is the total weight

layout(std140) uniform CompositeUniforms {
    // Each of these four has a component for each cell.
    vec4 site_x;        // pixels
    vec4 site_y;        // pixels
    vec4 distance_bias; // square pixels
    vec4 shows_view;    // 1 or 0
    mat4 border_strengths; // from 0 to 1, for each pair of cells
    vec3 border_color;
    float border_half_width; // pixels, at full strength
    vec2 band_origin;        // its bottom left, in the picture
    int cell_count;
} composite;

const int MAX_CELLS = 4;

vec2 site_of(int cell) {
    return vec2(composite.site_x[cell], composite.site_y[cell]);
}

// The signed distance in pixels from the border between two cells, positive on the side of `cell`.
float border_distance(int cell, int other) {
    vec2 to_other = site_of(other) - site_of(cell);
    float separation = length(to_other);
    if (separation < 1e-3) // of two cells with one site, the first is shown
        return cell <= other ? 1e6 : -1e6;
    float bias = (composite.distance_bias[other] - composite.distance_bias[cell]) / 2.0;
    return separation / 2.0 + (bias - dot(to_other, gl_FragCoord.xy - site_of(cell))) / separation;
}

void main() {
    vec4 texel = texelFetch(band_sum, ivec2(gl_FragCoord.xy - composite.band_origin), 0);
    vec3 color = texel.rgb / texel.a;
    vec4 sum = vec4(0.0);
    float total_coverage = 1e-9;
    int cell_count = min(composite.cell_count, MAX_CELLS);
    for (int cell = 0; cell < cell_count; cell++) {
        float coverage = 1.0;
        float border_opacity = 0.0;
        for (int other = 0; other < cell_count; other++) {
            float inset = border_distance(cell, other);
            float strength = composite.border_strengths[cell][other];
            float half_width = composite.border_half_width * strength;
            float line = clamp(half_width + 0.5 - abs(inset), 0.0, min(2.0 * half_width, 1.0));
            coverage *= clamp(0.5 + inset, 0.0, 1.0);
            border_opacity = max(border_opacity, strength * line);
        }
        sum += composite.shows_view[cell] * coverage *
               vec4(mix(color, composite.border_color, border_opacity), 1.0);
        total_coverage += coverage;
    }
    out_color = sum / total_coverage;
}
