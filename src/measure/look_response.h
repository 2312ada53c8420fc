// How a camera answers look input: how late, and by how much. It is found from the two alone, so it
// holds for a game with a rig of its own.
#pragma once

#include "measure/trace.h"

// Fills in the trace's responses, and what each tick's input asks for. Needs the ticks' turns.
void look_response_measure(Trace *trace);
// Of the mouse or the stick, whichever the evidence is best for; or NULL.
const LookResponse *look_response_strongest(const Trace *trace);
