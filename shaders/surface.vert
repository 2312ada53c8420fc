// Options: TEXTURED LIT
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;
layout(location = 4) in vec3 bend; // how far the position moves in a slice

uniform mat4 to_clip;
uniform mat4 to_clip_change;
// Sun space is centred on the camera, in metres, with +Z towards the sun.
uniform mat4 to_sun;
uniform mat4 normal_to_sun;
uniform vec4 tint;

out vec3 sun_position;
out vec3 clip_change;
out vec4 surface_color;
#ifdef TEXTURED
out vec2 surface_uv;
#endif
#ifdef LIT
out vec3 sun_normal;
#endif

void main() {
    vec4 point = vec4(position, 1.0);
    gl_Position = to_clip * point;
    clip_change = (to_clip_change * point + to_clip * vec4(bend, 0.0)).xyw;
    sun_position = (to_sun * point).xyz;
    surface_color = color * tint;
#ifdef TEXTURED
    surface_uv = uv;
#endif
#ifdef LIT
    sun_normal = mat3(normal_to_sun) * normal;
#endif
}
