// The skeleton at the end of a skinned .spm mesh.
#pragma once

#include "model/model.h"

enum { POSES = 2 };

// For each joint that vertices can name, what takes it from its stored pose to each of two others.
// These are in Retake's axes.
typedef ARRAY(Affine) JointMoves; // POSES for the first joint, then for the next

// Leaves the cursor failed if it is damaged.
void armature_read(ByteCursor *in, const double frames[POSES], JointMoves *moves);
// Gives a primitive a morph target for each pose, unless they do not move it. Uses up its pulls.
void armature_morph(const JointMoves *moves, Primitive *primitive);
