// Short names for the public types of the camera shake, which docs/shake.md specifies.
#pragma once

#include <retake/feel.h>

#include "base/vector.h"

typedef RetakeView View;
typedef RetakeShake Shake;
typedef RetakeTrauma Trauma;
