layout(location = 0) in vec3 position;
layout(location = 2) in vec2 uv;

uniform mat4 to_clip;

out vec2 surface_uv;

void main() {
    gl_Position = to_clip * vec4(position, 1.0);
    surface_uv = uv;
}
