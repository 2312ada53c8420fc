"""Runs in Blender: imports FILE, and writes what it finds at FRAME to "probe".

FILE is a .glb, or a .chan camera. The arguments after `--` are FILE FRAME WIDTH
HEIGHT X Y Z. The first line of the output is the pixel at which the camera sees
that point. Each mesh then has a line of its name and its bounds. The point and
the bounds are in glTF's axes, where Y is up; in Blender's, Z is up.
"""
import sys

import addon_utils
import bpy
import numpy
from bpy_extras.object_utils import world_to_camera_view
from mathutils import Vector


def import_file(path):
    """Adds the contents of a .glb, or a camera that follows a .chan file."""
    if path.endswith(".glb"):
        bpy.ops.import_scene.gltf(filepath=path)
    else:
        addon_utils.enable("io_anim_nuke_chan")
        bpy.ops.object.camera_add()
        bpy.ops.import_scene.import_chan(filepath=path, rotation_order="ZXY")
        bpy.context.object.data.sensor_fit = "VERTICAL"


def project_to_pixel(scene, gltf_point):
    """Returns where the first camera sees a point, from the top left corner."""
    x, y, z = gltf_point
    camera = next(item for item in scene.objects if item.type == "CAMERA")
    projected = world_to_camera_view(scene, camera, Vector((x, -z, y)))
    return (projected.x * scene.render.resolution_x,
            (1 - projected.y) * scene.render.resolution_y)


def posed_bounds(mesh_object, depsgraph):
    """Returns the lowest corner and then the highest, in glTF's axes."""
    posed = mesh_object.evaluated_get(depsgraph)
    points = numpy.array([posed.matrix_world @ vertex.co
                          for vertex in posed.to_mesh().vertices])
    gltf_points = points[:, (0, 2, 1)] * (1, 1, -1)
    return (*gltf_points.min(0), *gltf_points.max(0))


def main():
    """Reads the arguments, and writes the file "probe"."""
    numpy.bool = bool  # Blender 3.4's importer is older than Debian's NumPy
    path, *numbers = sys.argv[sys.argv.index("--") + 1:]
    frame, width, height, *point = map(float, numbers)
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps = 30
    scene.render.resolution_x = int(width)
    scene.render.resolution_y = int(height)
    import_file(path)
    scene.frame_set(int(frame))
    depsgraph = bpy.context.evaluated_depsgraph_get()
    with open("probe", "w", encoding="utf-8") as output:
        print(*project_to_pixel(scene, point), file=output)
        for item in scene.objects:
            if item.type == "MESH":
                print(item.name, *posed_bounds(item, depsgraph), file=output)


main()
