#include "editor/io/export/gltf_resources.h"

#include <QBuffer>
#include <QImage>
#include <glm/gtx/component_wise.hpp>
#include <glm/gtx/hash.hpp>

#include "renderer/planning/light_assignment.h"

namespace limen::io {
namespace {

template <class Item>
int placeIn(std::vector<Item>& items, const Item& item) {
  const auto place = static_cast<int>(std::ranges::find(items, item) - items.begin());
  if (place == std::ssize(items)) items.push_back(item);
  return place;
}

QByteArray pngOf(const renderer::Image& image) {
  const QImage picture(reinterpret_cast<const uchar*>(image.pixels.data()), image.size.x, image.size.y,
                       QImage::Format_RGBA8888);
  const bool isOpaque = std::ranges::all_of(image.pixels, [](const glm::u8vec4& pixel) { return pixel.a == 0xff; });
  QImage saved = picture.convertToFormat(isOpaque ? QImage::Format_RGB888 : QImage::Format_RGBA8888);
  // Qt would note the resolution of the screen, where there is one.
  saved.setDotsPerMeterX(2835);
  saved.setDotsPerMeterY(2835);
  QBuffer buffer;
  saved.save(&buffer, "PNG");
  return buffer.data();
}

}  // namespace

tinygltf::Value valueOf(const QJsonValue& json, bool isInList) {
  if (json.isBool()) return tinygltf::Value(json.toBool());
  if (json.isString()) return tinygltf::Value(json.toString().toStdString());
  if (json.isDouble()) {
    return !isInList && json.toInt() == json.toDouble() ? tinygltf::Value(json.toInt())
                                                        : tinygltf::Value(json.toDouble());
  }
  if (json.isArray()) {
    tinygltf::Value::Array items;
    for (const auto& item : json.toArray()) items.push_back(valueOf(item, true));
    return items.empty() ? tinygltf::Value() : tinygltf::Value(std::move(items));
  }
  tinygltf::Value::Object members;
  const QJsonObject object = json.toObject();
  for (auto member = object.begin(); member != object.end(); ++member) {
    tinygltf::Value value = valueOf(member.value());
    if (value.Type() != tinygltf::NULL_TYPE) members[member.key().toStdString()] = std::move(value);
  }
  return members.empty() ? tinygltf::Value() : tinygltf::Value(std::move(members));
}

GltfResources::GltfResources(tinygltf::Model& model, const ExportScene& bundle, const ExportMetadata& facts)
    : model_(model), bundle_(bundle) {
  for (const ExportMaterial& finish : bundle.finishes) model.materials.push_back(materialOf(finish, facts));
}

void GltfResources::extend(tinygltf::ExtensionMap& extensions, const std::string& name, const tinygltf::Value& value) {
  extensions[name] = value;
  placeIn(model_.extensionsUsed, name);
}

int GltfResources::viewOf(std::span<const std::byte> bytes, int target) {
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

template <class Vector>
int GltfResources::accessorOf(const std::vector<Vector>& vectors) {
  constexpr bool kIsIndex = std::is_integral_v<Vector>;
  tinygltf::Accessor& accessor = model_.accessors.emplace_back();
  accessor.bufferView = viewOf(std::as_bytes(std::span(vectors)),
                               kIsIndex ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER : TINYGLTF_TARGET_ARRAY_BUFFER);
  accessor.count = vectors.size();
  accessor.componentType = kIsIndex ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT : TINYGLTF_COMPONENT_TYPE_FLOAT;
  // TINYGLTF_TYPE_VEC2 is 2, and so on.
  accessor.type = kIsIndex ? TINYGLTF_TYPE_SCALAR : sizeof(Vector) / sizeof(float);
  return static_cast<int>(model_.accessors.size()) - 1;
}

tinygltf::Primitive GltfResources::primitiveOf(const std::vector<glm::vec3>& positions,
                                               const std::vector<std::uint32_t>& indices) {
  tinygltf::Primitive primitive;
  primitive.mode = TINYGLTF_MODE_TRIANGLES;
  primitive.indices = accessorOf(indices);
  primitive.attributes["POSITION"] = accessorOf(positions);
  Aabb bounds;
  for (const glm::vec3& position : positions) bounds.include(glm::dvec3(position));
  model_.accessors.back().minValues = {bounds.low.x, bounds.low.y, bounds.low.z};
  model_.accessors.back().maxValues = {bounds.high.x, bounds.high.y, bounds.high.z};
  return primitive;
}

int GltfResources::meshFor(const SharedPrimitives& skins, const std::string& name) {
  const auto [known, isNew] = meshes_.try_emplace(skins, model_.meshes.size());
  if (!isNew) return known->second;
  tinygltf::Mesh& mesh = model_.meshes.emplace_back();
  mesh.name = name;
  for (const Primitive& skin : *skins) {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> uvs;
    std::vector<glm::vec2> secondUvs;
    std::vector<glm::vec4> colors;
    for (const renderer::Vertex& vertex : skin.vertices) {
      positions.push_back(vertex.position);
      normals.push_back(vertex.normal);
      uvs.push_back(vertex.uv);
      secondUvs.push_back(vertex.secondUv);
      colors.emplace_back(renderer::lightOf(vertex.color), vertex.color.a / 255.0F);
    }
    tinygltf::Primitive& primitive = mesh.primitives.emplace_back(primitiveOf(positions, skin.indices));
    primitive.material = static_cast<int>(skin.finish);
    primitive.attributes["NORMAL"] = accessorOf(normals);
    if (hasPictures(*bundle_.finishes[skin.finish].look)) primitive.attributes["TEXCOORD_0"] = accessorOf(uvs);
    if (usesSecondUv(*bundle_.finishes[skin.finish].look)) primitive.attributes["TEXCOORD_1"] = accessorOf(secondUvs);
    if (std::ranges::count(skin.vertices, glm::u8vec4(0xff), &renderer::Vertex::color) < std::ssize(colors)) {
      primitive.attributes["COLOR_0"] = accessorOf(colors);
    }
  }
  return known->second;
}

int GltfResources::meshFor(const std::vector<Polygon>& faces) {
  std::vector<glm::vec3> positions;
  std::vector<std::uint32_t> indices;
  std::unordered_map<glm::vec3, std::uint32_t> numbers;
  for (const Polygon& face : faces) {
    for (std::size_t last = 2; last < face.corners.size(); ++last) {
      for (const glm::vec3 corner : {face.corners[0], face.corners[last - 1], face.corners[last]}) {
        const auto [entry, isNew] = numbers.try_emplace(corner, positions.size());
        if (isNew) positions.push_back(corner);
        indices.push_back(entry->second);
      }
    }
  }
  std::string bytes(reinterpret_cast<const char*>(positions.data()), std::span(positions).size_bytes());
  bytes.append(reinterpret_cast<const char*>(indices.data()), std::span(indices).size_bytes());
  const auto [known, isNew] = hulls_.try_emplace(std::move(bytes), model_.meshes.size());
  if (isNew) {
    model_.meshes.emplace_back().name = "collider-" + std::to_string(hulls_.size());
    model_.meshes.back().primitives = {primitiveOf(positions, indices)};
  }
  return known->second;
}

int GltfResources::textureFor(const renderer::Texture& texture) {
  if (!texture.image) return -1;
  const auto [image, isNew] = images_.try_emplace(texture.image.get(), model_.images.size());
  if (isNew) {
    const QByteArray png = pngOf(*texture.image);
    model_.images.emplace_back().mimeType = "image/png";
    model_.images.back().bufferView = viewOf(std::as_bytes(std::span(png.data(), png.size())), 0);
  }
  constexpr std::array kWraps{TINYGLTF_TEXTURE_WRAP_REPEAT, TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE,
                              TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT};
  tinygltf::Sampler sampler;
  sampler.magFilter = texture.sharp ? TINYGLTF_TEXTURE_FILTER_NEAREST : TINYGLTF_TEXTURE_FILTER_LINEAR;
  sampler.minFilter = TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
  sampler.wrapS = kWraps[static_cast<std::size_t>(texture.wrap[0])];
  sampler.wrapT = kWraps[static_cast<std::size_t>(texture.wrap[1])];
  tinygltf::Texture entry;
  entry.source = image->second;
  entry.sampler = placeIn(model_.samplers, sampler);
  return placeIn(model_.textures, entry);
}

tinygltf::Material GltfResources::materialOf(const ExportMaterial& finish, const ExportMetadata& facts) {
  const renderer::Material& look = *finish.look;
  tinygltf::Material material;
  material.name = finish.name;
  if (finish.source) material.extras = valueOf(facts.of(refOf(*finish.source)));
  // Godot's importer does not keep which coordinates an occlusion map has.
  if (look.occlusionMap.usesSecondUv) material.extras = valueOf(QJsonObject{{"occlusion_on_uv2", true}});
  tinygltf::PbrMetallicRoughness& surface = material.pbrMetallicRoughness;
  const glm::vec3 color = glm::min(renderer::lightOf(look.color), 1.0F);
  surface.baseColorFactor = {color.r, color.g, color.b, look.blend == renderer::Blend::opaque ? 1 : look.opacity};
  const auto setTexture = [&](auto& info, const renderer::Texture& texture) {
    info.index = textureFor(texture);
    info.texCoord = texture.usesSecondUv ? 1 : 0;
  };
  setTexture(surface.baseColorTexture, look.texture);
  surface.metallicFactor = look.metalness;
  surface.roughnessFactor = look.roughness;
  setTexture(surface.metallicRoughnessTexture, look.metallicRoughnessMap);
  setTexture(material.normalTexture, look.normalMap);
  setTexture(material.emissiveTexture, look.emissionMap);
  setTexture(material.occlusionTexture, look.occlusionMap);
  material.normalTexture.scale = look.normalStrength;
  material.occlusionTexture.strength = look.occlusionStrength;
  material.doubleSided = look.twoSided;
  if (look.showsThrough()) material.alphaMode = "BLEND";
  if (look.blend == renderer::Blend::cutout) {
    material.alphaMode = "MASK";
    material.alphaCutoff = look.cutoff;
  }
  if (look.unlit) {
    extend(material.extensions, "KHR_materials_unlit", tinygltf::Value(tinygltf::Value::Object()));
    return material;
  }
  const float strength = std::max(glm::compMax(look.emission), 1.0F);
  material.emissiveFactor = {look.emission.r / strength, look.emission.g / strength, look.emission.b / strength};
  if (strength > 1) {
    extend(material.extensions, "KHR_materials_emissive_strength",
           valueOf(QJsonObject{{"emissiveStrength", strength}}));
  }
  return material;
}

}  // namespace limen::io
