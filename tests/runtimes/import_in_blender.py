"""Imports a model, and writes what Blender made of it: blender --python THIS -- MODEL RESULTS.json"""

import json
import sys

import bpy
import numpy
from mathutils import Vector

numpy.bool = bool  # Debian 12's glTF importer is older than its NumPy
model, results = sys.argv[-2:]
bpy.ops.wm.read_factory_settings(use_empty=True)
importers = {"glb": bpy.ops.import_scene.gltf, "fbx": bpy.ops.import_scene.fbx, "obj": bpy.ops.import_scene.obj}
options = {"use_split_groups": True} if model.endswith("obj") else {}
importers[model[-3:]](filepath=model, **options)
bpy.context.view_layer.update()


def describe(thing):
    corners = numpy.array([thing.matrix_world @ Vector(corner) for corner in thing.bound_box])
    return {"type": thing.type, "size": numpy.ptp(corners, axis=0).tolist(), "properties": dict(thing.items())}


def plain(value):
    return value.to_dict() if hasattr(value, "to_dict") else value.to_list()


with open(results, "w", encoding="utf-8") as file:
    json.dump({thing.name: describe(thing) for thing in bpy.data.objects}, file, default=plain)
