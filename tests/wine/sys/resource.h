// MinGW has no such header. ../posix_windows.h has what the tests use of it.
