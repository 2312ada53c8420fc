// Figures: entities whose model's nodes move.
#pragma once

#include "scene/scene.h"

// Places the bodies of a figure's nodes, in `nodes`, given the placement of its own.
void figure_place(const Scene *scene, const Figure *figure, Moment moment, const Placement *own,
                  Placement *nodes);
// How far into one of its clips a level is at a moment. No clip, for any other figure.
Play figure_scenery_play(const Figure *figure, const Animation *clip, Moment moment);
