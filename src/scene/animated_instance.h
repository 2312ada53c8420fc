// Poses the nodes of an animated model, from its animations and from joint entities, which are
// entities whose recorded poses each drive one node.
#pragma once

#include "scene/scene.h"

// Fills `nodes`, which has an entry for each node of the instance's model. `root` is the placement
// of the instance's own body.
void animated_instance_place_nodes(const Scene *scene, const AnimatedInstance *instance,
                                   SampleTime time, const Placement *root, Placement *nodes);
// How far an instance that autoplays (plays all its animations on the world's clock) is into one of
// them. The result has no animation if the instance does not autoplay, or that animation is
// overridden.
PlayingAnimation animated_instance_autoplay(const AnimatedInstance *instance,
                                            const Animation *animation, SampleTime time);
