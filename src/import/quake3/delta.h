// Delta compression: a snapshot holds only how each state differs from an earlier one.
#pragma once

#include "import/quake3/bit_reader.h"
#include "import/quake3/game_state.h"

// Each of these changes the earlier state in place. The first returns false if the entity is
// removed.
bool delta_read_entity(BitReader *reader, QuakeEntityState *state);
void delta_read_player(BitReader *reader, QuakePlayerState *state);
