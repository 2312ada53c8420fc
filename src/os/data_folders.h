// Where another program, such as a game, may keep its data on this system.
#pragma once

#include "base/string_list.h"

// The folders in which the program's data usually is: first the user's, and then the system's. They
// need not exist. `name` is what the program calls its folder, and `application_id` is its
// reverse-DNS name, by which Flatpak knows it. Release the list with string_list_free.
StringList os_program_data_folders(const char *name, const char *application_id);
