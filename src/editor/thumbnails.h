// Small pictures of clips. A panel asks for those that it shows, and the preview draws the missing
// ones when it has nothing more urgent to do.
#pragma once

#include "editor/snapshot.h"
#include "model/image.h"

enum { MAX_THUMBNAILS = 96, THUMBNAIL_SHORT_SIDE = 90 };

// What a thumbnail shows.
typedef struct {
    const Replay *replay;
    double world_time;
    unsigned settings_hash;
} ThumbnailKey;

typedef struct {
    ThumbnailKey key;
    Image image;     // with no pixels if it could not be drawn
    unsigned serial; // differs for every image; 0 for an unused slot
    unsigned last_use;
} Thumbnail;

typedef struct {
    ThumbnailKey key;
    unsigned revision; // of the snapshot, or 0 for no request
    int64_t frame;
} ThumbnailRequest;

// All zeroes is empty.
typedef struct {
    Thumbnail slots[MAX_THUMBNAILS];
    unsigned clock;
    ThumbnailRequest request; // for the first that has been found missing
} Thumbnails;

// The clip's thumbnail. Until that is drawn, it is the nearest one from within the clip, or NULL.
const Thumbnail *thumbnails_find(Thumbnails *thumbnails, const ShotSnapshot *snapshot,
                                 const Clip *clip);
// The earliest drawn of a replay's thumbnails, or NULL.
const Thumbnail *thumbnails_find_of_replay(Thumbnails *thumbnails, const Replay *replay);
// Takes the request, if there is one for this snapshot that has not been met meanwhile.
bool thumbnails_take_request(Thumbnails *thumbnails, const ShotSnapshot *snapshot,
                             ThumbnailRequest *request);
// The image replaces the one that was used longest ago.
void thumbnails_adopt(Thumbnails *thumbnails, ThumbnailKey key, Image image);
void thumbnails_clear(Thumbnails *thumbnails);
