// Which files a replay or a shot may name, so that one from a stranger cannot make Retake read the
// user's private files. This is a security boundary; docs/limits.md has its rules.
//
// A path can be allowed for this run, for the shot that is open, or for good
// (io/remembered_paths.h). The first two are kept in environment variables, so the processes that
// this one starts allow the same paths.
#pragma once

#include "base/report.h"
#include "io/path_set.h"

// Allows a folder or a file for this run, by adding it to $RETAKE_ALLOW. Fails if it is absent, or
// if its path holds the separator of that list.
bool allowed_paths_add(const char *path, Report *report);
// Allows a folder or a file, if it exists, until the next call of allowed_paths_clear_for_shot.
void allowed_paths_add_for_shot(const char *path);
void allowed_paths_clear_for_shot(void);
// Whether the path is in $RETAKE_ALLOW, and not also allowed for the shot.
bool allowed_paths_is_for_this_run_only(const char *real_path);

// Confines this run, by setting $RETAKE_CONFINE. A confined run is one that ignores the paths that
// are allowed for good.
void allowed_paths_confine(void);
bool allowed_paths_is_confined(void);

// Fails unless `path` is in `extra_paths`, in the folder of `naming_file`, or allowed in one of the
// three ways above. `naming_file` is the file that refers to `path`. It and `extra_paths` may be
// NULL. A path that does not exist passes, so that its reader reports it. A refusal advises
// allowing the file's folder, which will hold its siblings too.
bool allowed_paths_check(const PathSet *extra_paths, const char *naming_file, const char *path,
                         Report *report);
// Checks all the files that a shot names at once. A refusal advises allowing just those files.
bool allowed_paths_check_all(const char *naming_file, char *const *paths, size_t count,
                             Report *report);
// Returns the paths that this thread's refusals have advised allowing since the last call, for
// path_set_free.
PathSet allowed_paths_collect_refused(void);

// Fails if a reference to a file, as it was written, is a URL.
bool allowed_paths_check_not_url(const char *reference, Report *report);
