// A map from text to blocks of memory, each with its own clean-up.
#include "shot/result_cache.h"

#include "base/names.h"
#include "os/file.h"

typedef struct {
    void *result;
    void (*release)(void *result);
} CachedResult;

struct ResultCache {
    NameMap entry_indices; // by key
    ARRAY(CachedResult) entries;
};

ResultCache *result_cache_create(void) {
    return rt_alloc(1, sizeof(ResultCache));
}

void result_cache_destroy(ResultCache *cache) {
    if (!cache)
        return;
    EACH (entry, cache->entries) {
        if (entry->release)
            entry->release(entry->result);
        free(entry->result);
    }
    free(cache->entries.items);
    rt_name_map_free(&cache->entry_indices);
    free(cache);
}

void *result_cache_lookup(ResultCache *cache, const char *key, CachedResultType type,
                          bool *is_new) {
    int index = rt_name_map_find(&cache->entry_indices, key);
    if (is_new)
        *is_new = index < 0;
    if (index < 0) {
        index = (int)cache->entries.count;
        rt_name_map_set(&cache->entry_indices, key, index);
        PUSH(cache->entries,
             (CachedResult){.result = rt_alloc(1, type.size), .release = type.release});
    }
    return cache->entries.items[index].result;
}

void *result_cache_lookup_file(ResultCache *cache, const char *purpose, const char *path,
                               CachedResultType type) {
    OsFileInfo info;
    os_file_info(path, &info);
    char *key = rt_format("%s\n%s\n%lld.%d", purpose, path, (long long)info.modified_seconds,
                          (int)info.modified_nanoseconds);
    void *result = result_cache_lookup(cache, key, type, NULL);
    free(key);
    return result;
}
