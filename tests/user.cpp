// A C++ game at its smallest. tools/check-portable builds it against the installed library.
#include <retake/retake.h>

int main(int, char **argv) {
    RetakeRecording recording{};
    recording.path = argv[1];
    RetakeRecorder *recorder = retake_open(&recording);
    const RetakeId entity = retake_declare_entity(recorder, nullptr);
    retake_tick(recorder, 0);
    retake_record_pose(recorder, entity, {1, 2, 3}, retake_rotation(90, 0, 0));
    return retake_close(recorder, nullptr, 0);
}
