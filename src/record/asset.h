// What the recorder can tell of a model or a picture without parsing it. Failures name it.
#pragma once

#include "base/bytes.h"
#include "base/report.h"

// Whether it is a PNG, a JPEG, or a .glb that needs no other file.
bool rt_asset_check(const char *name, ByteCursor content, Report *report);
bool rt_asset_load(const char *path, Bytes *content, Report *report); // and checks it
