#include "editor/io/export/gltf_resources.h"

#include <QBuffer>
#include <QImage>
#include <glm/gtx/component_wise.hpp>
#include <glm/gtx/hash.hpp>

#include "renderer/planning/light_assignment.h"

namespace limen::io {
namespace {

template <class Item>
int findOrAdd(std::vector<Item>& items, const Item& item) {
  const auto index = static_cast<int>(std::ranges::find(items, item) - items.begin());
  if (index == std::ssize(items)) items.push_back(item);
  return index;
}

template <class T>
std::vector<T> attributeOf(const Primitive& primitive, T renderer::Vertex::* member) {
  std::vector<T> values(primitive.vertices.size());
  std::ranges::transform(primitive.vertices, values.begin(), member);
  return values;
}

}  // namespace

QByteArray pngOf(const renderer::Image& image) {
  const QImage view(reinterpret_cast<const uchar*>(image.pixels.data()), image.size.x, image.size.y,
                    QImage::Format_RGBA8888);
  const bool isOpaque = std::ranges::all_of(image.pixels, [](const glm::u8vec4& pixel) { return pixel.a == 0xff; });
  QImage saved = view.convertToFormat(isOpaque ? QImage::Format_RGB888 : QImage::Format_RGBA8888);
  // By default Qt would store the screen's resolution, which differs between machines.
  saved.setDotsPerMeterX(2835);
  saved.setDotsPerMeterY(2835);
  QBuffer buffer;
  saved.save(&buffer, "PNG");
  return buffer.data();
}

tinygltf::Value toTinyGltf(const QJsonValue& json, bool isInList) {
  if (json.isBool()) return tinygltf::Value(json.toBool());
  if (json.isString()) return tinygltf::Value(json.toString().toStdString());
  if (json.isDouble() && !isInList && json.toInt() == json.toDouble()) return tinygltf::Value(json.toInt());
  if (json.isDouble()) return tinygltf::Value(json.toDouble());
  if (json.isArray()) {
    tinygltf::Value::Array items;
    for (const auto& item : json.toArray()) items.push_back(toTinyGltf(item, true));
    return items.empty() ? tinygltf::Value() : tinygltf::Value(std::move(items));
  }
  tinygltf::Value::Object members;
  const QJsonObject object = json.toObject();
  for (auto member = object.begin(); member != object.end(); ++member) {
    tinygltf::Value value = toTinyGltf(member.value());
    if (value.Type() != tinygltf::NULL_TYPE) members[member.key().toStdString()] = std::move(value);
  }
  return members.empty() ? tinygltf::Value() : tinygltf::Value(std::move(members));
}

GltfResources::GltfResources(tinygltf::Model& model, const ExportScene& scene, const ExportMetadata& metadata)
    : model_(model), scene_(scene) {
  for (const ExportMaterial& exported : scene.materials) model.materials.push_back(materialOf(exported, metadata));
}

void GltfResources::addExtension(tinygltf::ExtensionMap& extensions, const std::string& name, const QJsonObject& json) {
  extensions[name] = json.isEmpty() ? tinygltf::Value(tinygltf::Value::Object()) : toTinyGltf(json);
  findOrAdd(model_.extensionsUsed, name);
}

int GltfResources::addBufferView(std::span<const std::byte> bytes, int target) {
  model_.buffers.resize(1);
  std::vector<unsigned char>& data = model_.buffers[0].data;
  tinygltf::BufferView& view = model_.bufferViews.emplace_back();
  view.buffer = 0;
  view.byteOffset = data.size();
  view.byteLength = bytes.size();
  view.target = target;
  data.resize((data.size() + bytes.size() + 3) / 4 * 4);
  std::memcpy(&data[view.byteOffset], bytes.data(), bytes.size());
  return static_cast<int>(model_.bufferViews.size()) - 1;
}

int GltfResources::addAccessor(std::span<const std::byte> bytes, int type, int componentType, int target) {
  tinygltf::Accessor& accessor = model_.accessors.emplace_back();
  accessor.bufferView = addBufferView(bytes, target);
  accessor.count =
      bytes.size() / tinygltf::GetNumComponentsInType(type) / tinygltf::GetComponentSizeInBytes(componentType);
  accessor.componentType = componentType;
  accessor.type = type;
  return static_cast<int>(model_.accessors.size()) - 1;
}

template <class Vector>
int GltfResources::addAccessor(const std::vector<Vector>& vectors) {
  const auto bytes = std::as_bytes(std::span(vectors));
  if constexpr (std::is_integral_v<Vector>)
    return addAccessor(bytes, TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT,
                       TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
  // TINYGLTF_TYPE_VEC2 is 2, and so on.
  return addAccessor(bytes, sizeof(Vector) / sizeof(float), TINYGLTF_COMPONENT_TYPE_FLOAT,
                     TINYGLTF_TARGET_ARRAY_BUFFER);
}

tinygltf::Primitive GltfResources::makePrimitive(const std::vector<glm::vec3>& positions,
                                                 const std::vector<std::uint32_t>& indices) {
  tinygltf::Primitive primitive;
  primitive.mode = TINYGLTF_MODE_TRIANGLES;
  primitive.indices = addAccessor(indices);
  primitive.attributes["POSITION"] = addAccessor(positions);
  Aabb bounds;
  for (const glm::vec3& position : positions) bounds.include(glm::dvec3(position));
  model_.accessors.back().minValues = {bounds.min.x, bounds.min.y, bounds.min.z};
  model_.accessors.back().maxValues = {bounds.max.x, bounds.max.y, bounds.max.z};
  return primitive;
}

int GltfResources::meshFor(const SharedPrimitives& primitives, const std::string& name) {
  const auto [found, isNew] = meshes_.try_emplace(primitives, model_.meshes.size());
  if (!isNew) return found->second;
  tinygltf::Mesh& mesh = model_.meshes.emplace_back();
  mesh.name = name;
  for (const Primitive& source : *primitives) {
    using renderer::Vertex;
    tinygltf::Primitive& primitive =
        mesh.primitives.emplace_back(makePrimitive(attributeOf(source, &Vertex::position), source.indices));
    primitive.material = static_cast<int>(source.material);
    primitive.attributes["NORMAL"] = addAccessor(attributeOf(source, &Vertex::normal));
    const renderer::Material& shading = *scene_.materials[source.material].shading;
    if (usesTextures(shading) || source.lightmap)
      primitive.attributes["TEXCOORD_0"] = addAccessor(attributeOf(source, &Vertex::uv));
    if (usesSecondUv(shading) || source.lightmap)
      primitive.attributes["TEXCOORD_1"] = addAccessor(attributeOf(source, &Vertex::secondUv));
    if (std::ranges::count(source.vertices, glm::u8vec4(0xff), &Vertex::color) == std::ssize(source.vertices)) continue;
    std::vector<glm::vec4> colors;
    colors.reserve(source.vertices.size());
    for (const Vertex& one : source.vertices) colors.emplace_back(renderer::toLinear(one.color), one.color.a / 255.0F);
    primitive.attributes["COLOR_0"] = addAccessor(colors);
  }
  return found->second;
}

int GltfResources::meshFor(const Collider& collider) {
  if (const auto known = meshOfCollider_.find(&collider); known != meshOfCollider_.end()) return known->second;
  std::vector<glm::vec3> positions;
  std::vector<std::uint32_t> indices;
  std::unordered_map<glm::vec3, std::uint32_t> vertexIndices;
  for (const Polygon& face : collider.faces) {
    for (std::size_t last = 2; last < face.vertices.size(); ++last) {
      for (const glm::vec3 vertex : {face.vertices[0], face.vertices[last - 1], face.vertices[last]}) {
        const auto [slot, isNew] = vertexIndices.try_emplace(vertex, positions.size());
        if (isNew) positions.push_back(vertex);
        indices.push_back(slot->second);
      }
    }
  }
  std::string bytes(reinterpret_cast<const char*>(positions.data()), std::span(positions).size_bytes());
  bytes.append(reinterpret_cast<const char*>(indices.data()), std::span(indices).size_bytes());
  const auto [found, isNew] = colliderMeshes_.try_emplace(std::move(bytes), model_.meshes.size());
  if (isNew) {
    model_.meshes.emplace_back().name = "collider-" + std::to_string(colliderMeshes_.size());
    model_.meshes.back().primitives = {makePrimitive(positions, indices)};
  }
  return meshOfCollider_[&collider] = found->second;
}

int GltfResources::textureFor(const renderer::Texture& texture) {
  if (!texture.image) return -1;
  const auto [image, isNew] = images_.try_emplace(texture.image.get(), model_.images.size());
  if (isNew) {
    const QByteArray png = pngOf(*texture.image);
    model_.images.emplace_back().mimeType = "image/png";
    model_.images.back().bufferView = addBufferView(std::as_bytes(std::span(png.data(), png.size())), 0);
  }
  constexpr std::array kWraps{TINYGLTF_TEXTURE_WRAP_REPEAT, TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE,
                              TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT};
  tinygltf::Sampler sampler;
  sampler.magFilter = texture.pixelated ? TINYGLTF_TEXTURE_FILTER_NEAREST : TINYGLTF_TEXTURE_FILTER_LINEAR;
  sampler.minFilter = TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
  sampler.wrapS = kWraps[static_cast<std::size_t>(texture.wrap[0])];
  sampler.wrapT = kWraps[static_cast<std::size_t>(texture.wrap[1])];
  tinygltf::Texture result;
  result.source = image->second;
  result.sampler = findOrAdd(model_.samplers, sampler);
  return findOrAdd(model_.textures, result);
}

tinygltf::Material GltfResources::materialOf(const ExportMaterial& exported, const ExportMetadata& metadata) {
  const renderer::Material& shading = *exported.shading;
  tinygltf::Material material;
  material.name = exported.name;
  if (exported.source) material.extras = toTinyGltf(metadata.of(refOf(*exported.source)));
  // Godot's importer drops an occlusion map's UV set.
  if (shading.occlusionMap.usesSecondUv) material.extras = toTinyGltf(QJsonObject{{"occlusion_on_uv2", true}});
  tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
  const glm::vec3 color = glm::min(renderer::toLinear(shading.color), 1.0F);
  pbr.baseColorFactor = {color.r, color.g, color.b, shading.blend == renderer::Blend::opaque ? 1 : shading.opacity};
  const auto setTexture = [&](auto& info, const renderer::Texture& texture) {
    info.index = textureFor(texture);
    info.texCoord = texture.usesSecondUv ? 1 : 0;
  };
  setTexture(pbr.baseColorTexture, shading.texture);
  pbr.metallicFactor = shading.metalness;
  pbr.roughnessFactor = shading.roughness;
  setTexture(pbr.metallicRoughnessTexture, shading.metallicRoughnessMap);
  setTexture(material.normalTexture, shading.normalMap);
  setTexture(material.emissiveTexture, shading.emissionMap);
  setTexture(material.occlusionTexture, shading.occlusionMap);
  material.normalTexture.scale = shading.normalStrength;
  material.occlusionTexture.strength = shading.occlusionStrength;
  material.doubleSided = shading.twoSided;
  if (shading.isTransparent()) material.alphaMode = "BLEND";
  if (shading.blend == renderer::Blend::cutout) {
    material.alphaMode = "MASK";
    material.alphaCutoff = shading.cutoff;
  }
  if (shading.unlit) {
    addExtension(material.extensions, "KHR_materials_unlit", {});
    return material;
  }
  const float strength = std::max(glm::compMax(shading.emission), 1.0F);
  material.emissiveFactor = {shading.emission.r / strength, shading.emission.g / strength,
                             shading.emission.b / strength};
  if (strength > 1) {
    addExtension(material.extensions, "KHR_materials_emissive_strength", {{"emissiveStrength", strength}});
  }
  return material;
}

}  // namespace limen::io
