#include "shot/memo.h"

#include "base/names.h"

typedef struct {
    void *value;
    void (*release)(void *value);
} Entry;

struct Memo {
    Names index; // into the entries
    ARRAY(Entry) entries;
};

Memo *memo_create(void) {
    return rt_alloc(1, sizeof(Memo));
}

void memo_destroy(Memo *memo) {
    if (!memo)
        return;
    EACH (entry, memo->entries) {
        if (entry->release)
            entry->release(entry->value);
        free(entry->value);
    }
    free(memo->entries.items);
    rt_names_free(&memo->index);
    free(memo);
}

void *memo_get(Memo *memo, char *key, MemoType type, bool *is_new) {
    int number = rt_names_find(&memo->index, key);
    if (is_new)
        *is_new = number < 0;
    if (number < 0) {
        number = (int)memo->entries.count;
        rt_names_set(&memo->index, key, number);
        PUSH(memo->entries, (Entry){.value = rt_alloc(1, type.size), .release = type.release});
    }
    free(key);
    return memo->entries.items[number].value;
}

bool memo_is_first(Memo *memo, char *key) {
    bool is_new;
    memo_get(memo, key, (MemoType){.size = 1}, &is_new);
    return is_new;
}
