// Small model files as text, for tests.
#pragma once

#include "tests/support/model_files.h"

namespace limen::test {

/// A glTF file of one triangle, (0 0 0) (1 0 0) (0 1 0), whose UVs are its X and Y.
inline std::string gltfWith(const std::string& nodes, const std::string& material = "{}",
                            const std::string& more = "") {
  const std::array<float, 15> numbers{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1};
  const QByteArray bytes(reinterpret_cast<const char*>(numbers.data()), sizeof numbers);
  return R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [)" + nodes +
         R"(], "materials": [)" + material + "], " + more + R"(
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]},
                    {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"}],
      "bufferViews": [{"buffer": 0, "byteLength": 60}],
      "buffers": [{"byteLength": 60, "uri": "data:application/octet-stream;base64,)" +
         bytes.toBase64().toStdString() + "\"}]}";
}

/// A unit square with UVs, in the material "a".
inline std::string squareObj(const std::string& library) {
  return "mtllib " + library +
         "\nusemtl a\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";
}

/// A triangle 1 m wide and 3 m tall, in centimetres with Z up.
inline constexpr const char* kTallCollada = R"(<?xml version="1.0"?>
      <COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
      <asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
      <library_geometries><geometry id="g"><mesh>
        <source id="p"><float_array id="a" count="9">0 0 0 100 0 0 0 50 300</float_array><technique_common>
          <accessor source="#a" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
          <param name="Z" type="float"/></accessor></technique_common></source>
        <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
        <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
      </mesh></geometry></library_geometries>
      <library_visual_scenes><visual_scene id="s"><node id="n"><instance_geometry url="#g"/></node></visual_scene>
      </library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)";

/// The same in units of 2 cm.
inline constexpr const char* kTallFbx = R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
  FBXVersion: 7400
}
GlobalSettings: {
  Properties70: {
    P: "UpAxis", "int", "Integer", "",2
    P: "UpAxisSign", "int", "Integer", "",1
    P: "FrontAxis", "int", "Integer", "",1
    P: "FrontAxisSign", "int", "Integer", "",-1
    P: "CoordAxis", "int", "Integer", "",0
    P: "CoordAxisSign", "int", "Integer", "",1
    P: "UnitScaleFactor", "double", "Number", "",2
  }
}
Objects: {
  Geometry: 1, "Geometry::g", "Mesh" {
    Vertices: *9 {
      a: 0,0,0,50,0,0,0,25,150
    }
    PolygonVertexIndex: *3 {
      a: 0,1,-3
    }
  }
  Model: 2, "Model::m", "Mesh" {
    Version: 232
  }
}
Connections: {
  C: "OO",2,0
  C: "OO",1,2
}
)";

inline constexpr const char* kNestedNodes = R"({"children": [1], "translation": [10, 0, 0], "scale": [2, 2, 2]},
                                                            {"mesh": 0, "translation": [0, 1, 0], "scale": [-1, 1, 1]})";

inline constexpr const char* kPbrMaterial = R"({"alphaMode": "BLEND", "doubleSided": true,
        "emissiveFactor": [0, 0.5, 0], "pbrMetallicRoughness": {"baseColorFactor": [1, 0.2158, 0, 0.25],
        "metallicFactor": 0.75, "roughnessFactor": 0.5}})";

inline constexpr const char* kGlowingGlass = R"(, "materials": [{
        "pbrMetallicRoughness": {"metallicFactor": 0}, "emissiveFactor": [0.5, 0, 0], "extensions": {
        "KHR_materials_transmission": {"transmissionFactor": 1}, "KHR_materials_emissive_strength": {"emissiveStrength": 8}}}])";

inline QString quartersImage() {
  return R"("textures": [{"source": 0}], "images": [{"uri": "data:image/png;base64,)" +
         QByteArray::fromStdString(quartersPng()).toBase64() + R"("}])";
}

/// With quartersPng() embedded, and a texture transform.
inline std::string quarteredGltf(const std::string& transform) {
  const std::string images = R"("extensionsUsed": ["KHR_texture_transform"], )" + quartersImage().toStdString() + ',';
  return gltfWith(
      R"({"mesh": 0})",
      R"({"pbrMetallicRoughness": {"metallicFactor": 0, "baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": )" +
          transform + "}}}}",
      images);
}

}  // namespace limen::test
