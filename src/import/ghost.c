// Merges one draft into another, so that several recordings play together.
#include <string.h>

#include "base/choice.h"
#include "import/draft.h"
#include "take/rig.h"

typedef struct {
    Draft *draft, *ghost;
    int ordinal;  // of the ghost among the recordings, from 2
    int *numbers; // in the draft, by number in the ghost
} Merge;

// Tracks of these kinds belong together by name, so a name must be free in all of them.
static Kind family_of(Kind kind) {
    if (kind == KIND_SHAKEN || kind == KIND_FOCUS || kind == KIND_TRAUMA || kind == KIND_RIG ||
        kind == KIND_TUNING)
        return KIND_CAMERA;
    return kind == KIND_ANIMATION ? KIND_ENTITY : kind;
}

static bool family_has(const Draft *draft, Kind kind, const char *name) {
    for (Kind other = 0; other < KIND_COUNT; other++) {
        if (family_of(other) == family_of(kind) && rt_names_find(&draft->names[other], name) >= 0)
            return true;
    }
    return false;
}

static bool is_shared(const Draft *draft, const DraftItem *item) {
    if (item->kind != KIND_ASSET)
        return item->kind == KIND_HEADER || item->kind == KIND_WORD || item->kind == KIND_EVENT;
    int twin = rt_names_find(&draft->names[KIND_ASSET], item->name);
    const Bytes *content = twin >= 0 ? &draft->items.items[twin].content : NULL;
    return content && content->count == item->content.count &&
           (!content->count || memcmp(content->items, item->content.items, content->count) == 0);
}

// A ghost's camera always gets a number, so that it cannot pass for the first recording's.
static char *name_in_draft(const Merge *merge, Kind kind, const char *own) {
    char *name = rt_copy_text(own);
    bool taken = family_of(kind) == KIND_CAMERA || family_has(merge->draft, kind, name);
    for (int number = merge->ordinal; taken; number++) {
        free(name);
        name = rt_format("%s (%d)", own, number);
        taken = family_has(merge->draft, kind, name) || family_has(merge->ghost, kind, name);
    }
    return name;
}

// Names are chosen before any is added, so that a family agrees on them.
static void add_items(Merge *merge) {
    size_t count = merge->ghost->items.count;
    char **names = rt_alloc(count, sizeof *names);
    for (size_t i = 0; i < count; i++) {
        const DraftItem *item = &merge->ghost->items.items[i];
        names[i] = is_shared(merge->draft, item) ? rt_copy_text(item->name)
                                                 : name_in_draft(merge, item->kind, item->name);
    }
    for (size_t i = 0; i < count; i++) {
        merge->numbers[i] = draft_item(merge->draft, merge->ghost->items.items[i].kind, names[i]);
        free(names[i]);
    }
    free(names);
}

// Ties each of the ghost's entities to a camera of the ghost's own, if only an empty one.
static void claim_cameras(Draft *ghost) {
    const char *name = MAIN_CAMERA;
    for (size_t i = ghost->items.count;
         i-- > 0 && rt_names_find(&ghost->names[KIND_CAMERA], MAIN_CAMERA) < 0;) {
        if (ghost->items.items[i].kind == KIND_CAMERA)
            name = ghost->items.items[i].name;
    }
    for (int i = 0; i < (int)ghost->items.count; i++) {
        if (ghost->items.items[i].kind != KIND_ENTITY)
            continue;
        if (!rt_props_text(draft_props(ghost, i), "camera"))
            rt_props_put_text(draft_props(ghost, i), "camera", name);
        draft_item(ghost, KIND_FOCUS, rt_props_text(draft_props(ghost, i), "camera"));
    }
}

// Spells out what the ghost's cameras had from its header, and by default, before both are
// replaced.
static void declare_cameras(Draft *ghost, Report *report) {
    for (size_t i = 0; i < ghost->items.count; i++) {
        Kind kind = ghost->items.items[i].kind;
        if (kind != KIND_TRAUMA && kind != KIND_RIG)
            continue;
        const char *name = ghost->items.items[i].name;
        int camera = draft_item(ghost, KIND_FOCUS, name);
        Shake shake = draft_shake(ghost, name);
        if (kind == KIND_TRAUMA)
            rt_props_put_shake(draft_props(ghost, camera), &shake, report);
        for (RigInput input = 0; kind == KIND_RIG && input < RIG_INPUTS; input++) {
            int track =
                draft_item(ghost, KIND_INPUT, rt_rig_input_name(draft_props(ghost, camera), input));
            rt_props_put_text(draft_props(ghost, camera), rt_rig_input_key(input),
                              ghost->items.items[track].name);
        }
    }
}

static void copy_prop(const Merge *merge, Prop prop, Bytes *props) {
    Kind kind = rt_key_names_asset(prop.key)                ? KIND_ASSET
                : strcmp(prop.key, "parent") == 0           ? KIND_ENTITY
                : strcmp(prop.key, "camera") == 0           ? KIND_FOCUS
                : strncmp(prop.key, "rig.inputs.", 11) == 0 ? KIND_INPUT
                                                            : KIND_UNKNOWN;
    Cursor value = prop.value;
    int named = prop.type == PROP_TEXT && kind != KIND_UNKNOWN
                    ? rt_names_find(&merge->ghost->names[kind], rt_get_text(&value))
                    : -1;
    if (named >= 0)
        rt_props_put_text(props, prop.key, merge->draft->items.items[merge->numbers[named]].name);
    else
        rt_props_put(props, prop);
}

static void copy_rows(const Merge *merge, const DraftItem *from, DraftItem *to) {
    const Layout *layout = rt_layout(from->kind);
    for (size_t at = 0; at < from->rows.count; at += layout->width) {
        double *row = from->rows.items + at;
        for (const Value *value = layout->values; value->key; value++) {
            double *cell = &row[value->column];
            if ((value->type == VALUE_WORD || value->type == VALUE_ENTITY) && *cell >= 0)
                *cell =
                    *cell < (double)merge->ghost->items.count ? merge->numbers[(size_t)*cell] : -1;
        }
        for (size_t i = 0; i < layout->width; i++)
            PUSH(to->rows, row[i]);
    }
}

static bool describes_place(const char *key) {
    return rt_key_names_asset(key) || strncmp(key, "sun.", 4) == 0 ||
           strncmp(key, "fog.", 4) == 0 ||
           rt_choice_place("ambient|zenith|horizon|level_once|stage|ground|ground_height", key) >=
               0;
}

static void find_span(const Draft *draft, double span[2]) {
    span[0] = INFINITY;
    span[1] = -INFINITY;
    for (int i = 0; i < (int)draft->items.count; i++) {
        if (draft_last_row(draft, i)) {
            span[0] = fmin(span[0], draft->items.items[i].rows.items[ROW_TIME]);
            span[1] = fmax(span[1], draft_last_row(draft, i)[ROW_TIME]);
        }
    }
    span[0] = rt_props_number(&draft->items.items[DRAFT_HEADER].props, "start", span[0]);
}

static void join_spans(Draft *draft, const Draft *ghost, Report *report) {
    double first[2], second[2];
    find_span(draft, first);
    find_span(ghost, second);
    if (rt_props_number(draft_props(draft, DRAFT_HEADER), "start", NAN) == first[0] ||
        rt_props_number(&ghost->items.items[DRAFT_HEADER].props, "start", NAN) == second[0])
        rt_props_put_number(draft_props(draft, DRAFT_HEADER), "start", fmin(first[0], second[0]));
    if (second[0] > first[1] || second[1] < first[0])
        rt_warn(report,
                "a ghost runs from %g s to %g s, and so never meets the replay before it (%g s to "
                "%g s)",
                second[0], second[1], first[0], first[1]);
}

// A level may have been recorded on Windows, and with or without its folders.
static const char *file_name(const char *path) {
    for (const char *separator; (separator = strpbrk(path, "/\\"));)
        path = separator + 1;
    return path;
}

bool draft_add_ghost(Draft *draft, Draft *ghost, Report *report) {
    const char *level = rt_props_text(draft_props(draft, DRAFT_HEADER), "level");
    const char *ghost_level = rt_props_text(draft_props(ghost, DRAFT_HEADER), "level");
    if (level && ghost_level && strcmp(file_name(level), file_name(ghost_level)) != 0)
        return rt_fail(report, "it was recorded on %s, so it cannot play with a replay on %s",
                       ghost_level, level);
    bool brings_place = !level && ghost_level;
    join_spans(draft, ghost, report);
    claim_cameras(ghost);
    declare_cameras(ghost, report);
    Merge merge = {draft, ghost, 2 + draft->ghosts++, rt_alloc(ghost->items.count, sizeof(int))};
    add_items(&merge);
    for (size_t i = 0; i < ghost->items.count; i++) {
        DraftItem *from = &ghost->items.items[i], *to = &draft->items.items[merge.numbers[i]];
        Cursor cursor = rt_cursor(&from->props);
        for (Prop prop; rt_props_next(&cursor, &prop);) {
            if (i != DRAFT_HEADER || (brings_place && describes_place(prop.key)))
                copy_prop(&merge, prop, &to->props);
        }
        if (from->kind == KIND_ENTITY)
            rt_props_put_number(&to->props, "ghost", draft->ghosts);
        if (!to->content.count)
            rt_put(&to->content, from->content.items, from->content.count);
        copy_rows(&merge, from, to);
    }
    free(merge.numbers);
    return true;
}
