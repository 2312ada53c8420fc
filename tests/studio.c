#include "studio.h"

#include "base/color.h"

void studio_log(void) {
    write_text("a.jsonl",
               "{'retake_log':1,'background':'#000000'}\n" STUDIO_CAMERA "{'t':1,'event':'end'}\n");
}

void studio_card(const char *look, double width, double height, Vec3 at, Vec3 velocity) {
    static int number;
    append_text("a.jsonl", "{'entity':'%d','unlit':true,'size':[%g,%g,0.0001],%s}\n", ++number,
                width, height, look);
    for (int time = 0; time <= 1; time++) {
        Vec3 place = vec_add(at, vec_scale(velocity, time - 0.5));
        append_text("a.jsonl", "{'t':%d,'entity':'%d','pos':[%.9g,%.9g,%.9g]}\n", time, number,
                    place.x, place.y, place.z);
    }
}

const Image *shoot_frame(const char *replay, int frame, const char *options) {
    static Image pictures[2];
    static int calls;
    if (retake("export %s --preset plain --size 320x180 --frames %d %s -o frame.png", replay, frame,
               options) != 0)
        fail_msg("%s", read_text("stderr"));
    Image *picture = &pictures[calls++ % 2];
    free(picture->pixels);
    *picture = load_picture("frame.png");
    return picture;
}

double light_at(const Image *image, int x, int y) {
    return rt_linear_from_srgb(image_pixel(image, x, y)[1] / 255.0);
}
