// Where the user says that games' own data is: the levels and models that their replays refer to.
#pragma once

typedef enum { GAME_SUPERTUXKART, GAME_QUAKE3, GAME_COUNT } Game;

// It borrows its lists, so it may be copied. All zeroes names no folder.
typedef struct {
    // The folders to search before a game's usual places. Each list ends with NULL, or is NULL.
    const char *const *by_game[GAME_COUNT];
} GameFolders;

// The command-line option that adds a folder for a game, such as "--stk-data".
static inline const char *game_folder_option(Game game) {
    static const char *const options[GAME_COUNT] = {
        [GAME_SUPERTUXKART] = "--stk-data", [GAME_QUAKE3] = "--quake-data"};
    return options[game];
}
