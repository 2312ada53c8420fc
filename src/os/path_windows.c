// Real paths and network shares on Windows. Both come back with "/" between their names, as the
// paths in a shot have on every system.
#include "os/common_windows.h"

#include <errno.h>
#include <string.h>

#include "base/memory.h"
#include "os/file.h"
#include "os/path.h"

static char *plain_path(const wchar_t *extended) {
    const bool is_on_share = windows_has_prefix(extended, WINDOWS_EXTENDED_SHARE_PREFIX);
    if (is_on_share)
        extended += wcslen(WINDOWS_EXTENDED_SHARE_PREFIX);
    else if (windows_has_prefix(extended, WINDOWS_EXTENDED_PREFIX))
        extended += wcslen(WINDOWS_EXTENDED_PREFIX);
    char *rest = windows_utf8_text(extended);
    char *path = rt_format("%s%s", is_on_share ? "//" : "", rest);
    free(rest);
    for (char *character = strchr(path, '\\'); character; character = strchr(character, '\\'))
        *character = '/';
    return path;
}

// Each name comes back in its long form, and in the letter case that it has on the disk.
char *os_path_real(const char *path) {
    OsFileInfo info;
    if (!os_file_info(path, &info))
        return NULL;
    if (info.kind == OS_FILE_SPECIAL) {
        errno = EINVAL;
        return NULL;
    }
    HANDLE handle =
        windows_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (!handle)
        return NULL;
    wchar_t *extended = rt_alloc(WINDOWS_MAX_PATH_LENGTH, sizeof *extended);
    char *real_path = NULL;
    if (GetFinalPathNameByHandleW(handle, extended, WINDOWS_MAX_PATH_LENGTH,
                                  FILE_NAME_NORMALIZED) ||
        windows_fail_with_errno())
        real_path = plain_path(extended);
    free(extended);
    CloseHandle(handle);
    return real_path;
}

char *os_path_normalize(const char *path) {
    wchar_t *extended = windows_extended_path(path);
    char *normalized = extended ? plain_path(extended) : rt_copy_text(path);
    free(extended);
    return normalized;
}

char *os_path_for_other_process(const char *path) {
    return rt_copy_text(path);
}

// Any path that starts with two separators counts, since "\\?\UNC\" and "\\.\" reach shares too.
char *os_path_network_share(const char *path) {
    if (!os_path_is_separator(path[0]) || !os_path_is_separator(path[1]))
        return NULL;
    char *share = os_path_normalize(path);
    const bool is_on_drive = share[0] && share[1] == ':';
    if (is_on_drive) {
        free(share);
        return NULL;
    }
    char *end = share + strspn(share, "/\\");
    end += strcspn(end, "/\\"); // past the server
    if (*end)
        end[1 + strcspn(end + 1, "/\\")] = '\0';
    return share;
}
