// The bin, and the source viewer, which shows one of the bin's replays whole so that a clip can be
// marked in it.
#include "editor/edit/edits.h"
#include "editor/editor.h"
#include "os/path.h"

// A clip that has only one mark is this long.
static const double DEFAULT_CLIP_SECONDS = 3;

// A replay is opened again when the settings under `import` change, and keeps its entry.
static size_t add_to_bin(Bin *bin, Replay *replay) {
    size_t index = 0;
    while (index < bin->count &&
           !replay_paths_equal(&bin->items[index].replay->paths, &replay->paths))
        index++;
    if (index == bin->count)
        PUSH(*bin, (BinEntry){.mark_in = NAN, .mark_out = NAN});
    bin->items[index].replay = replay;
    return index;
}

void editor_update_bin(Editor *editor) {
    EACH (clip, document_timeline(editor->document)->clips)
        add_to_bin(&editor->bin, clip->replay);
}

static Replay *open_replay(Document *document, const StringList *paths) {
    replay_cache_adopt_mapping(&document->replay_cache,
                               shot_import_mapping(document->snapshot->shot));
    return replay_cache_open(&document->replay_cache, paths);
}

static ShotSnapshot *create_source_snapshot(Document *document, BinEntry *entry) {
    Replay *replay = open_replay(document, &entry->replay->paths);
    if (!replay)
        return NULL;
    entry->replay = replay;
    json_t *json = create_source_shot(document, replay);
    ShotSnapshot *snapshot = snapshot_create(&document->replay_cache, json);
    json_decref(json);
    return snapshot;
}

static void start_new_view(Editor *editor) {
    editor->playhead.rate = 0;
    editor->selection = (Selection){0};
    editor->uses_free_camera = false;
    editor->view_serial++;
}

void editor_close_source(Editor *editor) {
    SourceViewer *viewer = &editor->source_viewer;
    if (!viewer->snapshot)
        return;
    editor_source_entry(editor)->frame = editor->playhead.frame;
    editor->playhead = viewer->film_playhead;
    document_adopt_retired_snapshot(editor->document, viewer->snapshot);
    *viewer = (SourceViewer){0};
    start_new_view(editor);
    editor_update(editor, 0);
}

void editor_open_source(Editor *editor, size_t bin_index) {
    BinEntry *entry = &editor->bin.items[bin_index];
    ShotSnapshot *snapshot = create_source_snapshot(editor->document, entry);
    if (snapshot) {
        editor_close_source(editor);
        editor_stop_review(editor);
        editor->source_viewer = (SourceViewer){
            .snapshot = snapshot, .bin_index = bin_index, .film_playhead = editor->playhead};
        start_new_view(editor);
        editor_go_to_frame(editor, editor_source_entry(editor)->frame);
    }
    editor_report_result(editor, snapshot != NULL);
}

static void retry_add_replay(Editor *editor, const void *path) {
    editor_add_replay(editor, path);
}

void editor_add_replay(Editor *editor, const char *path) {
    char *full_path = os_path_with_real_folder(path);
    free(editor->path_to_add);
    editor->path_to_add = full_path;
    const StringList paths = {.items = &full_path, .count = 1};
    Replay *replay = open_replay(editor->document, &paths);
    const RetryCallback retry = {.run = retry_add_replay, .user = full_path};
    if (editor_report_result_with_retry(editor, replay != NULL, retry))
        editor_open_source(editor, add_to_bin(&editor->bin, replay));
}

// A mark on the wrong side of the other one clears that.
void editor_mark_source(Editor *editor, SourceMark mark, double world_time) {
    BinEntry *entry = editor_source_entry(editor);
    const Take *take = entry->replay->take;
    *(mark == MARK_IN ? &entry->mark_in : &entry->mark_out) =
        clamp(world_time, rt_take_start(take), rt_take_end(take));
    if (entry->mark_in >= entry->mark_out)
        *(mark == MARK_IN ? &entry->mark_out : &entry->mark_in) = NAN;
}

TimeRange editor_marked_range(const Editor *editor) {
    const BinEntry *entry = editor_source_entry(editor);
    const Take *take = entry->replay->take;
    const double start = number_or(entry->mark_in, number_or(entry->mark_out - DEFAULT_CLIP_SECONDS,
                                                             editor_world_time(editor)));
    return (TimeRange){
        fmax(start, rt_take_start(take)),
        fmin(number_or(entry->mark_out, start + DEFAULT_CLIP_SECONDS), rt_take_end(take))};
}

// A clip that cannot end on a beat is added as it was marked.
static bool add_clip(Editor *editor, const Replay *replay, TimeRange range, size_t *index) {
    Document *document = editor->document;
    const BeatGrid *beats = editor_snapping_beats(editor);
    const DocumentTransaction transaction = document_begin_transaction(document);
    const bool is_added = edit_add_clip(document, replay, range, index);
    if (is_added && beats)
        edit_end_clip_on_beat(document, document_clip(document, *index), beats);
    return document_end_transaction(document, transaction, is_added, "Add clip");
}

void editor_add_marked_clip(Editor *editor) {
    BinEntry *entry = editor_source_entry(editor);
    const Timeline *film = document_timeline(editor->document);
    const int64_t film_frame = editor->source_viewer.film_playhead.frame;
    size_t index = timeline_clip_at_frame(film, film_frame)->index + 1;
    if (!editor_report_result(editor,
                              add_clip(editor, entry->replay, editor_marked_range(editor), &index)))
        return;
    entry = editor_source_entry(editor);
    entry->mark_in = entry->mark_out = NAN;
    editor_close_source(editor);
    const Clip *clip = document_clip(editor->document, index);
    editor_go_to_frame(editor, clip->first_frame);
    editor_notify(editor, NOTICE_INFO, "Clip %zu is added, and lasts %.2f s", index + 1,
                  clip->length_seconds);
}
