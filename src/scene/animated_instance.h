// Figures: entities whose model's nodes move.
#pragma once

#include "scene/scene.h"

// Places the bodies of a figure's nodes, in `nodes`, given the placement of its own.
void animated_instance_place_nodes(const Scene *scene, const AnimatedInstance *figure,
                                   SampleTime moment, const Placement *own, Placement *nodes);
// How far into one of its clips a level is at a moment. No clip, for any other figure.
PlayingAnimation animated_instance_autoplay(const AnimatedInstance *figure, const Animation *clip,
                                            SampleTime moment);
