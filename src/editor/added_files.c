// Files that go into the open document: replays, music, pictures, models, and the value of any
// setting that names a file.
#include "editor/edit/edits.h"
#include "editor/editor.h"
#include "os/path.h"

static const char *const SOUND_EXTENSIONS[] = {".mp3",  ".ogg", ".wav",  ".flac", ".m4a",
                                               ".opus", ".aac", ".aiff", ".oga",  NULL};
static const char *const PICTURE_EXTENSIONS[] = {".png", ".jpg", ".jpeg", ".webp", NULL};
static const char *const MODEL_EXTENSIONS[] = {".glb", ".gltf", NULL};
static const char *const CAMERA_EXTENSIONS[] = {".chan", ".cam", NULL};

bool has_any_extension(const char *path, const char *const *extensions) {
    while (*extensions && !os_path_has_extension(path, *extensions))
        extensions++;
    return *extensions != NULL;
}

bool is_camera_file(const char *path) {
    return has_any_extension(path, CAMERA_EXTENSIONS);
}

const char *const *file_request_extensions(FileRequest request) {
    static const char *const *const by_use[] = {[FILE_USE_MUSIC] = SOUND_EXTENSIONS,
                                                [FILE_USE_PICTURE] = PICTURE_EXTENSIONS,
                                                [FILE_USE_MODEL] = MODEL_EXTENSIONS,
                                                [FILE_USE_SETTING] = NULL};
    return by_use[request.use];
}

void editor_ask_for_file(Editor *editor, FileRequest request) {
    editor->playhead.rate = 0;
    editor->file_request = request;
    editor->dialog = DIALOG_CHOOSE_FILE;
}

static void add_picture(Editor *editor, const char *path) {
    editor_close_source(editor);
    TimelineHandleId id;
    if (!editor_report_result(editor,
                              edit_add_picture(editor->document, editor_clip(editor), path, &id)))
        return;
    editor_select_handle(editor, id);
    editor->uses_free_camera = false;
}

static bool set_file_setting(Document *document, FileRequest request, const char *full_path) {
    const Clip *clip =
        request.clip_index == WHOLE_FILM_INDEX ? NULL : document_clip(document, request.clip_index);
    json_t *value = json_string_nocheck(full_path);
    const bool is_set =
        request.list ? edit_set_item_setting(document, clip, request.list->key, &request.list_index,
                                             request.setting->key, value)
                     : edit_set_setting(document, clip, request.setting->key, value);
    json_decref(value);
    return is_set;
}

void editor_use_file(Editor *editor, FileRequest request, const char *path) {
    char *full_path = os_path_with_real_folder(path);
    if (!g_utf8_validate(full_path, -1, NULL))
        editor_notify(editor, NOTICE_ERROR, "%s: a shot can only name files whose paths are UTF-8",
                      full_path);
    else if (request.use == FILE_USE_REPLAY)
        editor_add_replay(editor, full_path);
    else if (request.use == FILE_USE_MUSIC)
        editor_set_music(editor, full_path);
    else if (request.use == FILE_USE_PICTURE)
        add_picture(editor, full_path);
    else if (request.use == FILE_USE_MODEL)
        editor_report_result(editor, edit_set_model(editor->document, request.entity, full_path));
    else
        editor_report_result(editor, set_file_setting(editor->document, request, full_path));
    free(full_path);
}

void editor_drop_file(Editor *editor, const char *path) {
    if (!editor->document || is_camera_file(path) || shot_recognise(path)) {
        editor_request_open(editor, path, /*is_example=*/false);
        return;
    }
    FileUse use = has_any_extension(path, SOUND_EXTENSIONS) ? FILE_USE_MUSIC : FILE_USE_REPLAY;
    if (has_any_extension(path, PICTURE_EXTENSIONS))
        use = FILE_USE_PICTURE;
    editor->next_dialog = DIALOG_NONE;
    editor_dismiss_dialog(editor);
    editor_use_file(editor, (FileRequest){.use = use}, path);
}
