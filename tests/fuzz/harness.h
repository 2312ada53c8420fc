// What the libFuzzer targets share. Each works in a scratch folder of its own, which starts with
// a copy of props/. Run them with `./dev fuzz`.
#pragma once

#include "base/bytes.h"
#include "shot/replay_cache.h"

// libFuzzer's interface, for which it ships no C header.
int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

// Writes a file in the scratch folder. Returns its path, which is valid until the next call.
const char *fuzz_write(const char *name, ByteCursor content);
// Puts a prop back as it was. Fails if there is none of that name.
bool fuzz_restore(const char *name);
// Takes the first line off `input`, and returns it for free().
char *fuzz_first_line(ByteCursor *input);

// Opens `input` as a replay of that name, and uses all that is in it.
void fuzz_replay(const char *name, ByteCursor input);
// The same, after a first line that is JSON for the keys of a shot's `import`.
void fuzz_mapped_replay(const char *name, ByteCursor input);
void fuzz_open_replay(const char *path, const char *mapping);
// For what can hold a game's own cameras: films it too, at times beside a ghost of itself.
void fuzz_recording(const char *name, ByteCursor input);
// Lays the shot over its replays, and asks for a few frames' cameras.
void fuzz_film(const Shot *shot, ReplayCache *reels);

// A random number below `limit`, which is above 0.
size_t fuzz_below(unsigned *seed, size_t limit);
// A number that arithmetic is likely to get wrong.
double fuzz_awkward_number(unsigned *seed);
// Gives libFuzzer a mutation, or one of its own if that does not fit.
size_t fuzz_offer(ByteCursor mutated, uint8_t *data, size_t size, size_t room);
