// Grades an sRGB colour: contrast, lift, gain, gamma and saturation, in that order.
#include "common.glsl"

layout(std140) uniform GradeUniforms {
    vec3 lift;
    float contrast;
    vec3 gain;
    float saturation;
    vec3 inverse_gamma;
} grade;

vec3 apply_grade(vec3 color) {
    const float MIDDLE_GREY = 0.4614; // 18% of white
    vec3 end = step(MIDDLE_GREY, color); // black or white, whichever is on this side of grey
    color = mix(end, vec3(MIDDLE_GREY),
                pow(max((color - end) / (MIDDLE_GREY - end), 1e-12), vec3(grade.contrast)));
    color = grade.gain * (color + grade.lift * (1.0 - color));
    color = pow(clamp(color, 1e-12, 1.0), grade.inverse_gamma);
    return clamp(mix(vec3(luminance(color)), color, grade.saturation), 0.0, 1.0);
}
