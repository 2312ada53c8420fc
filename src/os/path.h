// Taking paths apart and putting them together, by the rules of the system.
//
// A result of type `char *` is memory for free(). Only the functions with "real", "hidden" or
// "backslashes" in their names look at the disk. On Windows both "/" and "\" separate names. The
// paths that are made here have "/", which every system accepts.
#pragma once

#include <stdbool.h>

// Separates the paths of a list in an environment variable.
extern const char OS_PATH_LIST_SEPARATOR;
// The root folder, which on Windows is that of the working drive.
extern const char OS_PATH_ROOT[];

bool os_path_is_separator(char character);
bool os_path_is_absolute(const char *path);
// Whether the path is more than a file's name.
bool os_path_has_folder(const char *path);
// Whether `name` stays in any folder that it is joined to. It is not empty, has no folder part and
// does not name the parent folder.
bool os_path_is_plain_name(const char *name);
// `extension` includes its dot, as in ".png". Letter case is ignored.
bool os_path_has_extension(const char *path, const char *extension);
// Whether any file or folder that is named in `rest`, which points into `path`, is hidden: by a
// leading dot, or by its attribute on Windows.
bool os_path_has_hidden_part(const char *path, const char *rest);
// Orders names as a file manager does: letter case is ignored, and "2" comes before "10".
int os_path_compare_naturally(const char *a, const char *b);
// If using `path` would make the system contact a server and offer it the user's credentials,
// returns the share, as in "//server/share". Otherwise returns NULL.
char *os_path_network_share(const char *path);

// The part of `path` after its last separator.
const char *os_path_base_name(const char *path);
// The folder that holds `path`. A bare name gives the working folder, ".".
char *os_path_folder(const char *path);
// Puts a separator between the two, unless `folder` ends in one.
char *os_path_join(const char *folder, const char *name);
// Interprets `path` as if it were written inside `file`: a relative path starts at that file's
// folder.
char *os_path_beside(const char *file, const char *path);
// Gives slashes to a path that `file` holds, which may have been written on Windows. Call it once,
// before the path is checked: a second call, with a folder's name added, could lead elsewhere.
void os_path_convert_backslashes(const char *file, char *reference);
// The opposite of os_path_beside, for two absolute paths. Returns NULL if they share no folder but
// the root.
char *os_path_relative(const char *path, const char *file);
// If `path` is `folder` or lies below it, returns the rest of `path`, which is empty or starts with
// a separator. Otherwise returns NULL. Both must be real paths.
const char *os_path_below(const char *folder, const char *path);
// Replaces a first part of "~" with the home folder, if there is one.
char *os_path_expand_home(const char *path);
// Makes a path absolute and removes its "." and ".." parts, without following links.
char *os_path_normalize(const char *path);

// The real path of an existing file: absolute, with every link followed. Returns NULL and sets
// errno on failure.
char *os_path_real(const char *path);
// A path that names the same file in a child process, as /dev/stdin would not.
char *os_path_for_other_process(const char *path);
// Makes the folder of `path` real, and keeps its name, which need not exist. Returns a plain copy
// if the folder has no real path.
char *os_path_with_real_folder(const char *path);
