// Keeps the folders of the machine that wrote a take out of it, since takes are shared, and a
// folder's name may be a person's. The writer applies all of this. No function here ends the
// process when memory runs out.
#pragma once

#include "base/bytes.h"
#include "base/names.h"

// The last part of a path that is absolute or has "..", on any system. Any other path is returned
// whole.
const char *rt_scrub_path(const char *path);

// The names under which one take stores its assets. All zeroes is empty.
typedef struct {
    NameMap indices;      // into `stored_names`, by the name that was given
    NameMap last_numbers; // by stored name: the last number given to another asset of that name
    ARRAY(char *) stored_names;
} AssetNames;

// Different names stay different: "/a/car.glb" and "/b/car.glb" become "car.glb" and
// "car (2).glb". `names` owns the result. NULL if memory has run out.
const char *rt_asset_names_get(AssetNames *names, const char *given_name);
void rt_asset_names_free(AssetNames *names);

// Appends a definition's properties, with their assets' stored names.
void rt_scrub_properties(AssetNames *names, ByteCursor properties, Bytes *scrubbed);
