// An open take: its definitions, and the rows of any track around any time.
//
// A take is Retake's file of a recording. It stores its tracks (take/track_layout.h) in chunks of
// up to two seconds each.
//
// Only the chunks in use are held in memory. Reading fills caches, so one thread uses a take at a
// time; what it returns never depends on what was asked before.
#pragma once

#include "take/take_file.h"

typedef struct Take Take;

// Owns `stream`, even on failure. `report` receives warnings of damage for as long as the take is
// open.
Take *rt_take_adopt_stream(FILE *stream, const char *name, Report *report);
// The same for only the first `size` bytes, which are the take as it was at that size if a game is
// still recording it.
Take *rt_take_adopt_stream_prefix(FILE *stream, uint64_t size, const char *name, Report *report);
void rt_take_destroy(Take *take);

const char *rt_take_name(const Take *take);
FILE *rt_take_stream(const Take *take);
uint64_t rt_take_size(const Take *take); // in bytes, when it was opened
const Catalog *rt_take_catalog(const Take *take);
const Bytes *rt_take_header(const Take *take); // its properties
// The times of the first and last samples. The header may put the start later.
double rt_take_start(const Take *take);
double rt_take_end(const Take *take);
bool rt_take_is_damaged(const Take *take); // as far as it has been read

// Compares every byte with its checksum, and returns whether the take is intact.
bool rt_take_check(Take *take);

// The number of a definition, or -1. `name` may be NULL.
int rt_take_find(const Take *take, DefinitionKind kind, const char *name);
// The definition that a row refers to, or NULL if it is none of that kind.
const Definition *rt_take_definition(const Take *take, DefinitionKind kind, double number);
// Replaces `content` with an asset's. Fails, with a warning, if it is absent or damaged.
bool rt_take_read_asset(Take *take, const char *name, Bytes *content);

// Borrowed rows of one track, in time order.
typedef struct {
    const double *first;
    size_t count; // of rows
    size_t width; // doubles in each row
} RowSpan;

static inline const double *rows_at(RowSpan rows, size_t index) {
    return rows.first + index * rows.width;
}

// How many of the rows are at or before `time`.
size_t rt_rows_count_until(RowSpan rows, double time);
// Every row of a track from `from` to `to`, with the two before and the two after where they exist.
// There may be more. They are valid until the next call for the same track.
RowSpan rt_take_rows(Take *take, int track, double from, double to);

typedef ARRAY(int) TrackList;

// Appends every entity that exists at some time from `from` to `to`, along with any others that
// the same chunks hold. An entity may be appended more than once.
void rt_take_list_entities(Take *take, double from, double to, TrackList *entities);

enum { ALL_TRACKS = -1 };
typedef void RowVisitor(void *user, int track, const double *row);

// Calls `visit` for each row of one track, or of ALL_TRACKS, in time order. After a lost chunk, the
// rows are amended so that a copy plays as this take does.
void rt_take_visit_rows(Take *take, int track, RowVisitor *visit, void *user);
// The same for all the tracks of one kind.
void rt_take_visit_kind(Take *take, DefinitionKind kind, RowVisitor *visit, void *user);
