// The sentence that describes a finding to the user.
#pragma once

#include "review/findings.h"

char *finding_describe(const Trace *trace, const Finding *finding);
