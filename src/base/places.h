// Which files a file may name, so that one from a stranger cannot have Retake read the user's own.
// docs/limits.md has the rules. Every path is judged by where it leads once links are followed.
#pragma once

#include "base/memory.h"

// Real paths, each of which stands for all below it that is not hidden. All zeroes is empty.
typedef ARRAY(char *) Places;

void rt_places_add(Places *places, const char *folder); // if it exists
void rt_places_add_beside(Places *places, const char *file);
void rt_places_free(Places *places);

// Adds a folder or a file to $RETAKE_ALLOW, for this process and those it starts. Fails if it is
// absent, or has a colon in its path.
bool rt_allow(const char *path, Report *report);
bool rt_is_confined(void); // by $RETAKE_CONFINE

// Whether `path` is in `places`, the folder of the file `holder`, the working folder or one that
// $RETAKE_ALLOW lists. The first two may be NULL. What does not exist passes, and so is reported
// by whatever reads it.
bool rt_places_check(const Places *places, const char *holder, const char *path, Report *report);
// Fails if a reference, as it was written, is a URL.
bool rt_check_not_url(const char *reference, Report *report);
