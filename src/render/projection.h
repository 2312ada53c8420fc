// The matrices between frame space and the screen, for one sub-frame.
#pragma once

#include "render/frame.h"
#include "render/shader_bindings.h"

// The block of camera.glsl, with no limit on velocities.
CameraUniforms projection_camera_uniforms(const RenderFrame *frame, const SubFrame *sub_frame,
                                          bool uses_frozen_camera);
// For surfaces that stand still: shortens their velocities where the camera is too fast for a
// straight blur to be right.
void projection_limit_velocities(CameraUniforms *camera, const RenderFrame *frame,
                                 const SubFrame *sub_frame);
// The members of the sky's block that describe the camera. The others are zero.
SkyUniforms projection_sky_uniforms(const RenderFrame *frame, const SubFrame *sub_frame);
