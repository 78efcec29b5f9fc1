#include "editor/io/models/gltf_primitive.h"

#include <draco/compression/decode.h>

#include <QRegularExpression>
#include <glm/gtc/color_space.hpp>
#include <numeric>

namespace limen::io {
namespace {

enum PrimitiveMode { kTriangles = 4, kTriangleStrip = 5, kTriangleFan = 6 };

struct PrimitiveData {
  std::map<QString, GltfValues> attributes;
  std::optional<std::vector<double>> indices;

  const GltfValues* find(const QString& name) const {
    const auto found = attributes.find(name);
    return found == attributes.end() ? nullptr : &found->second;
  }
};

Result<> decodeDraco(GltfFile& file, const QJsonValue& primitive, const QJsonValue& compression, PrimitiveData& data) {
  const Result<QByteArray> bytes = file.bufferView(compression["bufferView"]);
  if (!bytes) return tl::unexpected(bytes.error());
  draco::DecoderBuffer buffer;
  buffer.Init(bytes->constData(), bytes->size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) return fail("its KHR_draco_mesh_compression data is damaged");
  const draco::Mesh& mesh = *decoded.value();
  std::vector<double>& indices = data.indices.emplace();
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& point : mesh.face(face)) indices.push_back(point.value());
  }
  for (const QString& name : compression["attributes"].toObject().keys()) {
    const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(compression["attributes"][name].toInt());
    if (!attribute || attribute->num_components() == 0)
      return fail("its KHR_draco_mesh_compression data lacks an attribute");
    GltfValues& values = data.attributes[name] = {attribute->num_components()};
    values.numbers.resize(std::size_t{mesh.num_points()} * values.components);
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
      attribute->ConvertValue(attribute->mapped_index(point),
                              &values.numbers[std::size_t{point.value()} * values.components]);
    }
    const QJsonValue accessor = file.item("accessors", primitive["attributes"][name]);
    if (!accessor["normalized"].toBool() || attribute->normalized()) continue;
    const double divisor = normalisingDivisorOf(accessor["componentType"].toInt());
    for (double& number : values.numbers) number /= divisor;
  }
  return {};
}

Result<PrimitiveData> readPrimitiveData(GltfFile& file, const QJsonValue& primitive) {
  PrimitiveData data;
  if (const QJsonValue compression = primitive["extensions"]["KHR_draco_mesh_compression"]; compression.isObject()) {
    if (auto read = decodeDraco(file, primitive, compression, data); !read) return tl::unexpected(read.error());
  } else if (!primitive["indices"].isUndefined()) {
    Result<GltfValues> indices = file.accessor(primitive["indices"]);
    if (!indices) return tl::unexpected(indices.error());
    data.indices = std::move(indices->numbers);
  }
  for (const QString& name : primitive["attributes"].toObject().keys()) {
    // Tangents are not read: the renderer derives them.
    static const QRegularExpression used("^(POSITION|NORMAL|COLOR_0|(TEXCOORD|JOINTS|WEIGHTS)_[0-7])$");
    if (data.attributes.contains(name) || !used.match(name).hasMatch()) continue;
    Result<GltfValues> values = file.accessor(primitive["attributes"][name]);
    if (!values) return tl::unexpected(values.error());
    data.attributes[name] = std::move(*values);
  }
  return data;
}

Result<> applyMorphTargets(GltfFile& file, const QJsonArray& targets, const QJsonArray& weights, PrimitiveData& data) {
  for (qsizetype target = 0; target < targets.size(); ++target) {
    const double weight = weights.at(target).toDouble();
    for (auto& [name, values] : data.attributes) {
      if (weight == 0 || targets.at(target)[name].isUndefined()) continue;
      const Result<GltfValues> deltas = file.accessor(targets.at(target)[name]);
      if (!deltas) return tl::unexpected(deltas.error());
      if (deltas->numbers.size() != values.numbers.size()) return fail("a morph target does not fit its primitive");
      for (std::size_t index = 0; index < values.numbers.size(); ++index)
        values.numbers[index] += weight * deltas->numbers[index];
    }
  }
  return {};
}

Result<std::vector<std::uint32_t>> triangleIndicesOf(const PrimitiveData& data, int mode, std::size_t vertexCount) {
  std::vector<std::uint32_t> indices(data.indices ? 0 : vertexCount);
  std::iota(indices.begin(), indices.end(), 0);
  for (const double index : data.indices ? std::span(*data.indices) : std::span<const double>()) {
    if (!(index >= 0 && index < static_cast<double>(vertexCount)))
      return fail("an index of a primitive is out of range");
    indices.push_back(static_cast<std::uint32_t>(index));
  }
  if (mode == kTriangles) {
    indices.resize(indices.size() / 3 * 3);
    return indices;
  }
  std::vector<std::uint32_t> triangles;
  for (std::size_t last = 2; last < indices.size(); ++last) {
    const bool isFlipped = mode == kTriangleStrip && last % 2 == 1;
    triangles.insert(triangles.end(), {indices[mode == kTriangleFan ? 0 : last - 2],
                                       indices[isFlipped ? last : last - 1], indices[isFlipped ? last - 1 : last]});
  }
  return triangles;
}

std::vector<BoneWeights> boneWeightsOf(const PrimitiveData& data) {
  std::vector<BoneWeights> all;
  for (int set = 0;; ++set) {
    const GltfValues* joints = data.find("JOINTS_" + QString::number(set));
    const GltfValues* weights = data.find("WEIGHTS_" + QString::number(set));
    if (!joints || !weights) return all;
    all.resize(joints->count());
    for (std::size_t index = 0; index < all.size(); ++index) {
      for (int slot = 0; slot < 4; ++slot) {
        const double joint = joints->at(index)[slot];
        if (joint >= 0 && joint < 1e6) all[index].add(static_cast<std::uint32_t>(joint), weights->at(index)[slot]);
      }
    }
  }
}

std::vector<renderer::Vertex> verticesIn(const PrimitiveData& data, const SourceMaterial& material) {
  const GltfValues& positions = *data.find("POSITION");
  const GltfValues* normals = data.find("NORMAL");
  const GltfValues* colors = data.find("COLOR_0");
  std::vector<const GltfValues*> uvSets;
  while (const GltfValues* uvs = data.find("TEXCOORD_" + QString::number(uvSets.size()))) uvSets.push_back(uvs);
  std::vector<renderer::Vertex> vertices(positions.count());
  for (std::size_t index = 0; index < vertices.size(); ++index) {
    renderer::Vertex& vertex = vertices[index];
    vertex.position = positions.at(index);
    if (normals) vertex.normal = normals->at(index);
    material.setUvs(vertex, [&](int set) -> std::optional<glm::vec2> {
      return set >= 0 && set < std::ssize(uvSets) ? std::optional<glm::vec2>(uvSets[set]->at(index)) : std::nullopt;
    });
    if (!colors) continue;
    const glm::dvec4 color = glm::convertLinearToSRGB(glm::clamp(colors->at(index, glm::dvec4(1)), 0.0, 1.0));
    if (!glm::any(glm::isnan(color))) vertex.color = color * 255.0 + 0.5;
  }
  return vertices;
}

}  // namespace

Result<SourcePrimitive> readGltfPrimitive(GltfFile& file, const QJsonValue& primitive, const QJsonArray& morphWeights,
                                          const SourceMaterial& material) {
  const int mode = primitive["mode"].toInt(kTriangles);
  if (mode < kTriangles || mode > kTriangleFan || primitive["attributes"]["POSITION"].isUndefined())
    return SourcePrimitive();
  Result<PrimitiveData> data = readPrimitiveData(file, primitive);
  if (!data) return tl::unexpected(data.error());
  const std::size_t count = data->attributes["POSITION"].count();
  for (const auto& [name, values] : data->attributes) {
    if (values.count() != count) return fail("the attributes of a primitive differ in length");
  }
  return applyMorphTargets(file, primitive["targets"].toArray(), morphWeights, *data)
      .and_then([&] { return triangleIndicesOf(*data, mode, count); })
      .map([&](std::vector<std::uint32_t> indices) {
        return SourcePrimitive{.vertices = verticesIn(*data, material),
                               .weights = boneWeightsOf(*data),
                               .indices = std::move(indices),
                               .hasNormals = data->attributes.contains("NORMAL")};
      });
}

}  // namespace limen::io
