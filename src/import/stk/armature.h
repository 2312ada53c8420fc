// Reads the skeleton at the end of a skinned .spm mesh, and bakes the driver's two steering poses
// into morph targets.
#pragma once

#include "model/model.h"

enum { STEERING_POSE_COUNT = 2 }; // full left, and then full right

// For each joint that vertices can name, the transforms from the pose in which the mesh is stored
// to each steering pose, in Retake's axes. Indexed by joint * STEERING_POSE_COUNT + pose.
typedef ARRAY(Affine) JointTransforms;

// `steering_frames` are the frames of the mesh's animation that have those poses. A damaged
// skeleton marks the cursor as failed. The caller frees the array in either case.
JointTransforms armature_read(ByteCursor *input, const double steering_frames[STEERING_POSE_COUNT]);
// Replaces a primitive's joint weights with a morph target for each pose. It gets none if the poses
// do not move it.
void armature_bake_morph_targets(const JointTransforms *transforms, Primitive *primitive);
