// Checks a driver: draws frames whose pixels are known, through the frame function, and times a
// fixed scene.
#pragma once

#include <stdio.h>

#include "base/report.h"

// These need a current GL context, and print their results to `stream` as they go. They stop at an
// interrupt.

// Names the device and its driver.
void self_test_print_driver(FILE *stream);
// Prints a line for each known frame, and counts those that were wrong or that the driver could not
// draw. It fails only if the test itself could not be run.
bool self_test_check_frames(FILE *stream, int *failure_count, Report *report);
bool self_test_measure_speed(FILE *stream, Report *report);
