// Drives a page in headless Chromium, through the DevTools protocol on its debugging pipe.
// $RETAKE_CHROMIUM names the program, if that is not `chromium` on the PATH.
#pragma once

#include "support.h"

void browser_open(const char *file);
// The text of a JavaScript expression's value. Valid until the next call of any function here.
const char *browser_evaluate(const char *expression);
void browser_press_key(const char *key);                 // as KeyboardEvent.key names it
void browser_drag(double from_x, double to_x, double y); // in CSS pixels
// Fails the test if the page has logged anything, thrown, opened a dialog or requested another
// file.
void browser_close(void);
