// Another run of this program, spoken to in lines of JSON without ever waiting for it.
#pragma once

#include <sys/types.h>

#include "base/bytes.h"
#include "base/json.h"

enum { CHILD_FILE = 3 }; // the descriptor under which it has the shared file

// All zeroes is none.
typedef struct {
    pid_t process;
    int socket; // its standard input, output and error
    FILE *file; // a nameless one, which both can read and write
    Bytes heard;
    char complaint[1024]; // the last thing that it said which was no warning
} WorkerProcess;

// Gives it its file, so that that can be filled before it starts.
bool child_prepare(WorkerProcess *child, Report *report);
// `arguments` start with the command, and end with NULL.
bool child_start(WorkerProcess *child, const char *const *arguments, Report *report);
void child_say(WorkerProcess *child, json_t *json); // NULL sends an empty line
// Its next line of JSON, or NULL. Its warnings go to the report's listener. Sets `ended` once it
// has closed its output, and all has been read.
json_t *child_listen(WorkerProcess *child, bool *ended, Report *report);
// Sends it a signal, unless that is 0, and waits for it. Says whether it exited with 0.
bool child_end(WorkerProcess *child, int signal);
