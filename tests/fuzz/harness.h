// What the libFuzzer targets share. Each works in a scratch folder of its own, which starts with
// a copy of fixtures/. Run them with `./dev fuzz`.
#pragma once

#include "base/bytes.h"
#include "shot/replay_cache.h"

// libFuzzer's interface, for which it ships no C header.
int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

// Writes a file in the scratch folder. Returns its path, which is valid until the next call.
const char *fuzz_write_file(const char *name, ByteCursor content);
// Puts a fixture back as it was. Fails if there is none of that name.
bool fuzz_restore_fixture(const char *name);
// Takes the first line off `input`, and returns it without its newline, for free(). If there is no
// newline, it takes nothing and returns an empty string.
char *fuzz_read_line(ByteCursor *input);

// Opens `input` as a replay of that name, and uses all that is in it.
void fuzz_replay(const char *name, ByteCursor input);
// The same, after a first line that is JSON for the keys of a shot's `import`.
void fuzz_mapped_replay(const char *name, ByteCursor input);
// As fuzz_replay, for a file that is there already. `mapping` is such JSON.
void fuzz_open_replay(const char *path, const char *mapping);
// As fuzz_replay, for formats that can hold a game's own cameras. It also evaluates the default
// shot, and for some inputs loads the replay twice, as its own ghost.
void fuzz_recording(const char *name, ByteCursor input);
// Builds the shot's timeline from its replays, and asks for a few frames' cameras.
void fuzz_evaluate_shot(const Shot *shot, ReplayCache *replays);

// A random number below `limit`, which is above 0.
size_t fuzz_random_below(unsigned *seed, size_t limit);
// A number that arithmetic is likely to get wrong.
double fuzz_edge_case_number(unsigned *seed);
// Copies a mutation into `data`, and returns its size. If it does not fit, libFuzzer mutates
// instead.
size_t fuzz_return_mutation(ByteCursor mutated, uint8_t *data, size_t size, size_t max_size);
