// Chooses the sequence of cameras that is best as a whole, by their scores and the rules of
// editing.
#pragma once

#include "director/candidates.h"

// The rules that a cut breaks. It breaks one only where no other camera could show the subject.
typedef struct {
    bool is_jump_cut; // the camera goes less than 30 degrees round the subject
    bool crosses_line_of_action;
} CutFaults;

CutFaults cut_faults(const CameraCandidate *before, const CameraCandidate *after);
// The angle by which the camera goes round the subject at a cut.
double cut_degrees(const CameraCandidate *before, const CameraCandidate *after);

// Points chosen[i] at one of candidates[i], for each clip. Every clip must have candidates.
void sequence_choose(const CameraCandidates *candidates, size_t clip_count,
                     CameraCandidate **chosen);
