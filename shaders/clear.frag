// Clears a part of the transparent layer or, with no colour attachments, of the depth buffer.
#include "common.glsl"

layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_motion;

void main() {
    out_color = vec4(0.0);
    out_motion = vec4(0.0, 0.0, EMPTY_DEPTH, 0.0);
}
