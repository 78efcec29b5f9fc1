"""Imports a model, and writes its objects as JSON: blender --python THIS -- LIGHTING_MODE MODEL RESULTS.json"""

import json
import sys

import bpy
import numpy
from mathutils import Vector

numpy.bool = bool  # Debian 12's glTF importer is older than its NumPy
lighting_mode, model, results = sys.argv[-3:]
bpy.ops.wm.read_factory_settings(use_empty=True)
importers = {"glb": bpy.ops.import_scene.gltf, "fbx": bpy.ops.import_scene.fbx, "obj": bpy.ops.import_scene.obj}
options = {"glb": {"convert_lighting_mode": lighting_mode}, "fbx": {}, "obj": {"use_split_groups": True}}[model[-3:]]
importers[model[-3:]](filepath=model, **options)
bpy.context.view_layer.update()


def describe(obj):
    corners = numpy.array([obj.matrix_world @ Vector(corner) for corner in obj.bound_box])
    return {
        "type": obj.type,
        "size": numpy.ptp(corners, axis=0).tolist(),
        "properties": dict(obj.items()),
        "energy": getattr(obj.data, "energy", None),
    }


def to_json(value):
    return value.to_dict() if hasattr(value, "to_dict") else value.to_list()


with open(results, "w", encoding="utf-8") as file:
    json.dump({obj.name: describe(obj) for obj in bpy.data.objects}, file, default=to_json)
