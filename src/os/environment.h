// Environment variables, the user's folders and the machine's name.
//
// The text that these functions return is borrowed. A variable's value lasts until it is next set.
// Set variables only while the process has one thread.
#pragma once

const char *os_environment_get(const char *name); // NULL if it is not set
// The processes that this one starts inherit the variable.
void os_environment_set(const char *name, const char *value);
// Sets the variable unless it has a value already.
void os_environment_set_default(const char *name, const char *value);
void os_environment_unset(const char *name);

// The home folder that the environment names, or NULL if it names none.
const char *os_home_folder(void);
// The same folder, or else the one that the system lists for the user's account. Never NULL.
const char *os_home_folder_or_default(void);
// The folder in which the user's programs keep their settings.
const char *os_settings_folder(void);
const char *os_host_name(void);
