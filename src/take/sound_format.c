// Recognises a sound file by its signature.
#include "take/sound_format.h"

#include <string.h>

static bool has_text_at(ByteCursor content, size_t offset, const char *text) {
    return content.remaining >= offset + strlen(text) &&
           memcmp(content.data + offset, text, strlen(text)) == 0;
}

const char *rt_sound_file_extension(ByteCursor content) {
    if (has_text_at(content, 0, "RIFF") && has_text_at(content, 8, "WAVE"))
        return "wav";
    if (has_text_at(content, 0, "OggS"))
        return "ogg";
    if (has_text_at(content, 0, "fLaC"))
        return "flac";
    // An MP3 without tags starts with a frame: eleven set bits, a version, and layer III.
    const bool has_mp3_frame =
        content.remaining > 2 && content.data[0] == 0xff && (content.data[1] & 0xe6) == 0xe2;
    return has_mp3_frame || has_text_at(content, 0, "ID3") ? "mp3" : NULL;
}
