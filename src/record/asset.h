// The checks that the recorder can make of a model or an image without parsing it.
#pragma once

#include "base/bytes.h"
#include "base/report.h"

// Fails, naming the asset, unless it is a PNG, a JPEG, or a .glb that needs no other file.
bool rt_asset_check(const char *name, ByteCursor content, Report *report);
// Reads a file into `content`, and checks it in the same way. A failure leaves `content` zeroed.
bool rt_asset_load(const char *path, Bytes *content, Report *report);
