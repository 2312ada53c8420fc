"""Run in Blender: imports FILE, and writes what it finds at FRAME to "probe".

The arguments after `--` are FILE FRAME WIDTH HEIGHT X Y Z. The first line is
the pixel at which the camera sees that point. Each mesh then has its name and
its bounds, in glTF's axes.
"""
import sys

import addon_utils
import bpy
import numpy
from bpy_extras.object_utils import world_to_camera_view
from mathutils import Vector

numpy.bool = bool  # Blender 3.4's importer is older than Debian's NumPy
path, *words = sys.argv[sys.argv.index("--") + 1:]
frame, width, height, x, y, z = map(float, words)
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps = 30
scene.render.resolution_x, scene.render.resolution_y = int(width), int(height)
if path.endswith(".glb"):
    bpy.ops.import_scene.gltf(filepath=path)
else:
    addon_utils.enable("io_anim_nuke_chan")
    bpy.ops.object.camera_add()
    bpy.ops.import_scene.import_chan(filepath=path, rotation_order="ZXY")
    bpy.context.object.data.sensor_fit = "VERTICAL"
scene.frame_set(int(frame))
graph = bpy.context.evaluated_depsgraph_get()
camera = next(o for o in scene.objects if o.type == "CAMERA")
seen = world_to_camera_view(scene, camera, Vector((x, -z, y)))
with open("probe", "w", encoding="utf-8") as out:
    print(seen.x * width, (1 - seen.y) * height, file=out)
    for thing in scene.objects:
        if thing.type == "MESH":
            posed = thing.evaluated_get(graph)
            points = numpy.array([posed.matrix_world @ v.co
                                  for v in posed.to_mesh().vertices])
            points = points[:, (0, 2, 1)] * (1, 1, -1)
            print(thing.name, *points.min(0), *points.max(0), file=out)
