// Records a ball that bounces three times.
#include <retake/retake.h>
#include <stdio.h>

int main(void) {
    RetakeRecorder *recorder = retake_open(&(RetakeRecording){.path = "ball.take"});
    RetakeEntity sphere = {.name = "ball", .shape = RETAKE_SHAPE_SPHERE, .color = "#ff8030"};
    RetakeId ball = retake_declare_entity(recorder, &sphere);
    for (int tick = 0; tick <= 180; tick++) {
        double time = tick / 60.0;
        double phase = tick % 60 / 60.0; // from 0 to 1 in each bounce
        RetakeVec3 position = {0, 0.5 + 8 * phase * (1 - phase), 4 * time};
        retake_tick(recorder, time);
        retake_record_pose(recorder, ball, position, (RetakeQuat){0, 0, 0, 1});
        if (tick % 60 == 0)
            retake_record_trauma(recorder, NULL, 0.6); // each landing shakes the camera
    }
    char error[256];
    if (retake_close(recorder, error, sizeof error) != RETAKE_OK) {
        fprintf(stderr, "%s\n", error);
        return 1;
    }
    return 0;
}
