// Adds one view's light to the whole picture, in the cells that show it, and draws their borders.
out vec4 out_color;

uniform sampler2D color;
uniform vec2 corner;  // of that, in the picture
uniform mat4 cells;   // a row each: its site and handicap, in pixels, and 1 if it shows this view
uniform mat4 borders; // their strengths
uniform float count;
uniform vec4 border; // its colour, and half of its width

// Pixels on the first one's side of the border between two cells.
float side_of(vec4 own, vec4 other, bool is_first) {
    vec2 way = other.xy - own.xy;
    float apart = length(way);
    if (apart < 1e-3)
        return is_first ? 1e6 : -1e6;
    return apart / 2.0 + ((other.z - own.z) / 2.0 - dot(way, gl_FragCoord.xy - own.xy)) / apart;
}

void main() {
    vec4 seen = texelFetch(color, ivec2(gl_FragCoord.xy - corner), 0);
    mat4 rows = transpose(cells);
    vec4 kept = vec4(0.0);
    float total = 1e-9;
    for (int i = 0; i < int(count); i++) {
        float cover = 1.0, line = 0.0;
        for (int j = 0; j < int(count); j++) {
            float side = side_of(rows[i], rows[j], i <= j), reach = border.a * borders[i][j];
            cover *= clamp(0.5 + side, 0.0, 1.0);
            line = max(line, borders[i][j] * clamp(reach + 0.5 - abs(side), 0.0, min(2.0 * reach, 1.0)));
        }
        kept += rows[i].w * cover * vec4(mix(seen.rgb / seen.a, border.rgb, line), 1.0);
        total += cover;
    }
    out_color = kept / total;
}
