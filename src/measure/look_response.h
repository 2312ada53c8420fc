// Fits the camera's response to look input: its delay and its gain. It uses only the recorded input
// and the recorded camera, so it works for a game with a rig of its own.
#pragma once

#include "measure/trace.h"

// Fills in the trace's look_responses, and each tick's input_turn_degrees. Call motion_measure
// first.
void look_response_measure(Trace *trace);
// The response, of the mouse or the stick, that explains the most turning; or NULL.
const LookResponse *look_response_strongest(const Trace *trace);
