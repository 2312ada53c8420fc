// Wildcards in a command's arguments, for systems whose shells pass them on as they are.
#pragma once

#include "base/string_list.h"

// The existing paths that match `pattern`, in order, or else the pattern itself. In any of its
// names, * stands for any letters and ? for one. Letter case is ignored, and neither matches a
// leading dot.
StringList os_expand_wildcards(const char *pattern);
