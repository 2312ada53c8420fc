// Splits a film into parts, and converts a part to and from text.
#include "media/film_part.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"

#define TEXT_PREFIX "retake film "

// The numbers that follow the fingerprint in the text, in order.
enum {
    FIELD_FPS_NUMERATOR,
    FIELD_FPS_DENOMINATOR,
    FIELD_PART_NUMBER,
    FIELD_PART_COUNT,
    FIELD_FIRST_FRAME,
    FIELD_LAST_FRAME,
    FIELD_FILM_FIRST_FRAME,
    FIELD_FILM_LAST_FRAME,
    FIELD_COUNT
};

// A frame rate that is read must be below the first of these, and its inverse below the second.
enum { FRAMES_PER_SECOND_LIMIT = 1001, SECONDS_PER_FRAME_LIMIT = 101 };

FilmPart film_part_split(FilmPart whole, int number, int count) {
    const int64_t frame_count = film_part_frame_count(&whole);
    FilmPart part = whole;
    part.first_frame = whole.first_frame + frame_count * (number - 1) / count;
    part.last_frame = whole.first_frame + frame_count * number / count - 1;
    part.film_first_frame = whole.first_frame;
    part.film_last_frame = whole.last_frame;
    part.part_number = number;
    part.part_count = count;
    return part;
}

char *film_part_to_text(const FilmPart *part) {
    return rt_format(TEXT_PREFIX "%s at %d/%d, part %d/%d, frames %" PRId64 "-%" PRId64
                                 " of %" PRId64 "-%" PRId64,
                     part->fingerprint, part->fps.numerator, part->fps.denominator,
                     part->part_number, part->part_count, part->first_frame, part->last_frame,
                     part->film_first_frame, part->film_last_frame);
}

// Skips whatever lies between the numbers. One that is missing is 0.
static bool parse_fields(const char *text, int64_t fields[FIELD_COUNT]) {
    for (int i = 0; i < FIELD_COUNT; i++) {
        char *end;
        fields[i] = strtoll(text + strcspn(text, "0123456789"), &end, 10);
        if (fields[i] > INT32_MAX)
            return false;
        text = end;
    }
    return true;
}

static bool is_usable_frame_rate(int64_t numerator, int64_t denominator) {
    return numerator > 0 && denominator > 0 && numerator < FRAMES_PER_SECOND_LIMIT * denominator &&
           denominator < SECONDS_PER_FRAME_LIMIT * numerator;
}

bool film_part_from_text(const char *text, FilmPart *part) {
    if (!text || strncmp(text, TEXT_PREFIX, strlen(TEXT_PREFIX)) != 0)
        return false;
    const char *fingerprint = text + strlen(TEXT_PREFIX);
    int64_t fields[FIELD_COUNT];
    if (strlen(fingerprint) <= FINGERPRINT_LENGTH ||
        !parse_fields(fingerprint + FINGERPRINT_LENGTH + 1, fields))
        return false;
    *part = (FilmPart){
        .fps = {.numerator = (int)fields[FIELD_FPS_NUMERATOR],
                .denominator = (int)fields[FIELD_FPS_DENOMINATOR]},
        .first_frame = fields[FIELD_FIRST_FRAME],
        .last_frame = fields[FIELD_LAST_FRAME],
        .film_first_frame = fields[FIELD_FILM_FIRST_FRAME],
        .film_last_frame = fields[FIELD_FILM_LAST_FRAME],
        .part_number = (int)fields[FIELD_PART_NUMBER],
        .part_count = (int)fields[FIELD_PART_COUNT],
    };
    memcpy(part->fingerprint, fingerprint, FINGERPRINT_LENGTH);
    return is_usable_frame_rate(part->fps.numerator, part->fps.denominator) &&
           part->first_frame <= part->last_frame;
}
