// Film grammar: the run of cameras that is best as a whole.
#pragma once

#include "director/candidates.h"

// What a cut breaks. Each is allowed only where no other camera could show the subject.
enum { BREAKS_THIRTY_DEGREES = 1, BREAKS_LINE = 2 };
unsigned cut_breaks(const CameraCandidate *before, const CameraCandidate *after);
double cut_degrees(const CameraCandidate *before,
                   const CameraCandidate *after); // by which the camera goes round

// Sets one of each slot's angles in `chosen`.
void sequence_choose(const CameraCandidates *angles, size_t count, CameraCandidate **chosen);
