// All of libretake: the recorder and the feel kit.
#ifndef RETAKE_RETAKE_H
#define RETAKE_RETAKE_H

#include "feel.h"
#include "record.h"
#include "rig.h"

#endif
