#include "shot/result_cache.h"

#include "base/names.h"

typedef struct {
    void *value;
    void (*release)(void *value);
} Entry;

struct ResultCache {
    NameMap index; // into the entries
    ARRAY(Entry) entries;
};

ResultCache *result_cache_create(void) {
    return rt_alloc(1, sizeof(ResultCache));
}

void result_cache_destroy(ResultCache *memo) {
    if (!memo)
        return;
    EACH (entry, memo->entries) {
        if (entry->release)
            entry->release(entry->value);
        free(entry->value);
    }
    free(memo->entries.items);
    rt_name_map_free(&memo->index);
    free(memo);
}

void *result_cache_get(ResultCache *memo, char *key, CachedResultType type, bool *is_new) {
    int number = rt_name_map_find(&memo->index, key);
    if (is_new)
        *is_new = number < 0;
    if (number < 0) {
        number = (int)memo->entries.count;
        rt_name_map_set(&memo->index, key, number);
        PUSH(memo->entries, (Entry){.value = rt_alloc(1, type.size), .release = type.release});
    }
    free(key);
    return memo->entries.items[number].value;
}

bool result_cache_is_first_use(ResultCache *memo, char *key) {
    bool is_new;
    result_cache_get(memo, key, (CachedResultType){.size = 1}, &is_new);
    return is_new;
}
