// Short names for the public types of the shake. docs/shake.md specifies it.
#pragma once

#include <retake/feel.h>

#include "base/vector.h"

typedef RetakeView View;
typedef RetakeShake Shake;
typedef RetakeTrauma Trauma;
