#include "media/film_part.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"

FilmPart film_part_split(FilmPart whole, int number, int count) {
    const int64_t frames = whole.last_frame + 1 - whole.first_frame;
    FilmPart part = whole;
    part.first_frame = whole.first_frame + frames * (number - 1) / count;
    part.last_frame = whole.first_frame + frames * number / count - 1;
    part.film_first_frame = whole.first_frame;
    part.film_last_frame = whole.last_frame;
    part.part_number = number;
    part.part_count = count;
    return part;
}

char *film_part_to_text(const FilmPart *part) {
    return rt_format("retake film %s at %d/%d, part %d/%d, frames %" PRId64 "-%" PRId64
                     " of %" PRId64 "-%" PRId64,
                     part->fingerprint, part->fps.numerator, part->fps.denominator,
                     part->part_number, part->part_count, part->first_frame, part->last_frame,
                     part->film_first_frame, part->film_last_frame);
}

bool film_part_from_text(const char *text, FilmPart *part) {
    static const char start[] = "retake film ";
    if (!text || strncmp(text, start, strlen(start)) != 0 ||
        strlen(text += strlen(start)) < FINGERPRINT_SIZE)
        return false;
    int64_t numbers[8];
    char *at = (char *)text + FINGERPRINT_SIZE;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        numbers[i] = strtoll(at + strcspn(at, "0123456789"), &at, 10);
        if (numbers[i] > INT32_MAX)
            return false;
    }
    *part = (FilmPart){"",
                       {(int)numbers[0], (int)numbers[1]},
                       numbers[4],
                       numbers[5],
                       numbers[6],
                       numbers[7],
                       (int)numbers[2],
                       (int)numbers[3]};
    memcpy(part->fingerprint, text, FINGERPRINT_SIZE - 1);
    return numbers[0] && numbers[1] && numbers[0] < 1001 * numbers[1] &&
           numbers[1] < 101 * numbers[0] && part->first_frame <= part->last_frame;
}
