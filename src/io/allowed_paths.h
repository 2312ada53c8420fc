// Which files a file may name, so that one from a stranger cannot have Retake read the user's own.
// docs/limits.md has the rules. What a process allows, the processes that it starts allow too.
#pragma once

#include "io/path_set.h"

// Adds a folder or a file to $RETAKE_ALLOW. Fails if it is absent, or has a colon in its path.
bool allowed_paths_add(const char *path, Report *report);
// Allows a folder or a file, if it exists, until the next call of allowed_paths_clear_for_shot.
void allowed_paths_add_for_shot(const char *path);
void allowed_paths_clear_for_shot(void);
// Whether it is in $RETAKE_ALLOW, and not among those.
bool allowed_paths_is_for_this_run_only(const char *real_path);
// Whether $RETAKE_CONFINE says to ignore what is remembered.
bool allowed_paths_is_confined(void);

// Whether `path` is in `places`, in the folder of the file `holder`, or in a place that is allowed
// or remembered. The first two may be NULL. What does not exist passes, and so is reported by
// whatever reads it. A refusal advises allowing the file's folder, where its siblings will be too.
bool allowed_paths_check(const PathSet *places, const char *holder, const char *path,
                         Report *report);
// The same for all the files that a shot names. A refusal advises allowing just those files.
bool allowed_paths_check_all(const char *holder, char *const *paths, size_t count, Report *report);
// What refusals have advised allowing since the last call. For path_set_free.
PathSet allowed_paths_collect_refused(void);

// Fails if a reference, as it was written, is a URL.
bool allowed_paths_check_not_url(const char *reference, Report *report);
