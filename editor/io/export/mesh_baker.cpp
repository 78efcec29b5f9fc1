#include "editor/io/export/mesh_baker.h"

#include <QHashFunctions>
#include <glm/gtc/type_ptr.hpp>
#include <glm/gtx/hash.hpp>
#include <numeric>

#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/assets/builtin_textures.h"
#include "editor/engine/level/warp.h"
#include "editor/engine/scene/mesh_builder.h"

namespace limen::io {
namespace {

/// In metres. A face is tested this far in front of itself, so that coincident faces do not occlude each other.
constexpr double kFaceOffset = 1e-5;

/// The editor draws a grid on surfaces without a material. Other programs need a texture for that.
scene::SharedMaterial withGridIfPlain(const scene::SharedMaterial& shading) {
  if (!shading->isDefault || shading->isTransparent()) return shading;
  renderer::Material gridded = *shading;
  gridded.texture = {gridImage()};
  return std::make_shared<const renderer::Material>(std::move(gridded));
}

using VertexKey = std::tuple<glm::vec3, glm::vec3, glm::vec2, glm::u8vec4, glm::vec2>;
struct VertexHash {
  std::size_t operator()(const VertexKey& key) const {
    return qHashMulti(0, std::hash<glm::vec3>()(std::get<0>(key)), std::hash<glm::vec3>()(std::get<1>(key)));
  }
};

renderer::Vertex vertexAt(const std::array<renderer::Vertex, 3>& vertices, const glm::dvec3& weights) {
  const auto interpolate = [&]<class Vector>(auto renderer::Vertex::* member, Vector sum) {
    for (int index = 0; index < 3; ++index) sum += Vector(vertices[index].*member) * static_cast<float>(weights[index]);
    return sum;
  };
  return {interpolate(&renderer::Vertex::position, glm::vec3()),
          interpolate(&renderer::Vertex::normal, glm::vec3()),
          interpolate(&renderer::Vertex::uv, glm::vec2()),
          interpolate(&renderer::Vertex::color, glm::vec4(0.5)),
          vertices[0].uvSource,
          interpolate(&renderer::Vertex::secondUv, glm::vec2())};
}

glm::dvec3 barycentricAt(const std::vector<glm::dvec3>& triangle, const glm::dvec3& point) {
  glm::dvec3 areas;
  for (int index = 0; index < 3; ++index) {
    areas[index] = glm::length(glm::cross(triangle[(index + 1) % 3] - point, triangle[(index + 2) % 3] - point));
  }
  return areas / (areas.x + areas.y + areas.z);
}

std::shared_ptr<const renderer::Mesh> modelWithHoles(const Object& object,
                                                     const std::vector<PortalClearance>& clearances) {
  const renderer::Mesh& whole = *modelOf(object)->mesh();
  renderer::Mesh mesh;
  for (const renderer::Submesh& submesh : whole.submeshes) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (std::uint32_t at = submesh.first; at < submesh.first + submesh.count; at += 3) {
      const Polygon triangle = triangleOf(object, at / 3);
      if (triangle.vertices.empty()) continue;
      const std::array vertices{whole.vertices[whole.indices[at]], whole.vertices[whole.indices[at + 1]],
                                whole.vertices[whole.indices[at + 2]]};
      for (const Polygon& polygon : outsideHoles(triangle, clearances)) {
        for (const Triangle& fragment : trianglesOf(polygon)) {
          for (const glm::dvec3& point : fragment)
            mesh.vertices.push_back(vertexAt(vertices, barycentricAt(triangle.vertices, point)));
        }
      }
    }
    mesh.submeshes.push_back({first, static_cast<std::uint32_t>(mesh.vertices.size()) - first, submesh.slot});
  }
  mesh.indices.resize(mesh.vertices.size());
  std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
  return std::make_shared<const renderer::Mesh>(std::move(mesh));
}

}  // namespace

SharedPrimitives MeshBaker::primitivesOf(const Object& object, const std::vector<PortalClearance>& clearances) {
  if (!object.isVisible()) return nullptr;
  renderer::Instance instance = levelScene_.instanceOf(geometry_, object);
  const FaceStyler styler(geometry_, object);
  const bool isModel = modelOf(object) != nullptr;
  if (isModel && hasHoles(clearances)) instance.mesh = modelWithHoles(object, clearances);
  if (!isModel && !object.body()) {
    const std::shared_ptr<const CsgResult> csg = csgWithHoles(geometry_, object, clearances);
    const CsgResult visible{{}, withoutOccludedFaces(object, csg->surface)};
    if (hasHoles(clearances) || visible.surface.size() < csg->surface.size())
      instance.mesh = scene::meshOf(object, visible, 0, &styler);
  }
  const std::string fallbackName =
      object.shape() == Shape::mesh ? std::filesystem::path(object.file().path).stem().string() : "plain";
  std::vector<std::size_t> materials;
  for (const renderer::Submesh& submesh : instance.mesh->submeshes) {
    const auto& shading = instance.materials[std::min<std::size_t>(submesh.slot, instance.materials.size() - 1)];
    const Id& material = isModel ? object.material() : styler.materials().at(submesh.slot);
    materials.push_back(
        materialIndexFor(shading, isModel || object.shape() != Shape::mesh ? material : Id(), fallbackName));
  }
  if (scene_.isForGodot && isModel && animatedPaddingOf(object))
    return skinnedPrimitivesOf(*modelOf(object), materials);
  const std::optional<int> lightmap = addLightmapUvs(refOf(object), instance);
  return bake(instance, isModel ? modelToObject(object) : glm::dmat4(1), materials, lightmap);
}

SharedPrimitives MeshBaker::skinnedPrimitivesOf(const Model& model, const std::vector<std::size_t>& materials) const {
  const renderer::Mesh& mesh = *model.mesh();
  std::vector<Primitive> primitives;
  for (std::size_t index = 0; index < mesh.submeshes.size(); ++index) {
    const renderer::Submesh& submesh = mesh.submeshes[index];
    if (submesh.count == 0) continue;
    Primitive& primitive = primitives.emplace_back(Primitive{.material = materials[index]});
    std::unordered_map<std::uint32_t, std::uint32_t> places;
    for (const std::uint32_t source : std::span(mesh.indices).subspan(submesh.first, submesh.count)) {
      const auto [place, isNew] = places.try_emplace(source, primitive.vertices.size());
      primitive.indices.push_back(place->second);
      if (!isNew) continue;
      renderer::Vertex& vertex = primitive.vertices.emplace_back(mesh.vertices[source]);
      vertex.position = model.skeleton()->bindPose[source].position;
      vertex.normal = model.skeleton()->bindPose[source].normal;
      vertex.uv = scene_.materials[primitive.material].shading->uvTransform * glm::vec3(vertex.uv, 1);
      primitive.skinnedVertices.push_back(source);
    }
  }
  return primitives.empty() ? nullptr : std::make_shared<const std::vector<Primitive>>(std::move(primitives));
}

SharedPrimitives MeshBaker::frameOf(const Portal& portal) {
  if (portal.frame <= 0) return nullptr;
  renderer::Instance instance = levelScene_.frameOf(portal);
  const std::optional<int> lightmap = addLightmapUvs(refOf(portal), instance);
  const Id material = portal.frameMaterial.empty() ? "\nframe" : portal.frameMaterial;  // no id has a line break
  return bake(instance, glm::dmat4(1),
              std::vector(instance.mesh->submeshes.size(), materialIndexFor(instance.materials[0], material, "frame")),
              lightmap);
}

std::optional<int> MeshBaker::addLightmapUvs(const Ref& ref, renderer::Instance& instance) const {
  if (!light_ || !light_->objects.contains(ref) || scene_.reshapedObjects.contains(ref.key)) return {};
  const std::optional<glm::ivec3> origin = light_->packed->objects.at(ref)->lightmapOrigin;
  const std::shared_ptr<const scene::LightmapLayout>& layout = light_->objects.at(ref)->layout;
  if (!origin) return {};
  instance.mesh = withLightmapUvs(*instance.mesh, *layout, *origin, light_->packed->atlas->size);
  return origin->z;
}

std::size_t MeshBaker::materialIndexFor(const scene::SharedMaterial& shading, const Id& material,
                                        const std::string& fallbackName) {
  const auto [found, isNew] = materialIndices_.try_emplace(
      {material, shading->twoSided, material.empty() ? shading : nullptr}, scene_.materials.size());
  const Material* source = scene_.level.materials.find(material);
  if (isNew)
    scene_.materials.push_back({names_.claim(source ? material : fallbackName),
                                scene_.isForGodot ? withGridIfPlain(shading) : shading, source});
  return found->second;
}

SharedPrimitives MeshBaker::bake(const renderer::Instance& instance, const glm::dmat4& toObject,
                                 const std::vector<std::size_t>& materials, std::optional<int> lightmap) {
  const renderer::Mesh& mesh = *instance.mesh;
  const auto isTextured = [&](std::size_t material) { return usesTextures(*scene_.materials[material].shading); };
  const bool usesSpaceUvs =
      !instance.localUvs && std::ranges::any_of(materials, isTextured) &&
      std::ranges::count(mesh.vertices, renderer::UvSource::planar, &renderer::Vertex::uvSource) > 0;
  glm::dmat4 uvPose = usesSpaceUvs ? instance.pose : glm::dmat4(1);
  // The grid repeats every metre, so shapes that are whole metres apart can share their mesh.
  const auto repeatsEveryMetre = [&](std::size_t material) {
    const renderer::Material& shading = *scene_.materials[material].shading;
    return !isTextured(material) || (shading.texture.image == gridImage() && shading.uvTransform == glm::mat3(1));
  };
  if (std::ranges::all_of(materials, repeatsEveryMetre)) uvPose[3] = {glm::fract(glm::dvec3(uvPose[3])), 1};
  std::vector<double> matrices(glm::value_ptr(toObject), glm::value_ptr(toObject) + 16);
  matrices.insert(matrices.end(), glm::value_ptr(uvPose), glm::value_ptr(uvPose) + 16);
  const auto [found, isNew] = baked_.try_emplace({instance.mesh, materials, matrices});
  if (!isNew) return found->second;

  const glm::dmat3 toModel = glm::inverse(glm::dmat3(toObject));
  const glm::dmat3 inverseUvPose = glm::inverse(glm::dmat3(uvPose));
  std::vector<Primitive> primitives;
  std::vector<std::unordered_map<VertexKey, std::uint32_t, VertexHash>> welded;
  for (std::size_t index = 0; index < mesh.submeshes.size(); ++index) {
    const renderer::Submesh& submesh = mesh.submeshes[index];
    if (submesh.count == 0) continue;
    const auto target = std::ranges::find(primitives, materials[index], &Primitive::material) - primitives.begin();
    if (target == std::ssize(primitives)) primitives.push_back({.material = materials[index], .lightmap = lightmap});
    welded.resize(primitives.size());
    Primitive& primitive = primitives[target];
    const renderer::Material& shading = *scene_.materials[primitive.material].shading;
    for (const std::uint32_t vertexIndex : std::span(mesh.indices).subspan(submesh.first, submesh.count)) {
      renderer::Vertex vertex = mesh.vertices[vertexIndex];
      const glm::dvec3 normal = glm::length(vertex.normal) > 1e-6F ? vertex.normal : glm::vec3(0, 1, 0);
      if (vertex.uvSource == renderer::UvSource::planar) {
        vertex.uv = planarUvAxes(glm::normalize(normal * inverseUvPose)).at(transformPoint(uvPose, vertex.position));
      }
      vertex.uv = shading.uvTransform * glm::vec3(vertex.uv, 1);
      if (!usesTextures(shading) || !std::isfinite(vertex.uv.x + vertex.uv.y)) vertex.uv = {};
      if ((!lightmap && !usesSecondUv(shading)) || !std::isfinite(vertex.secondUv.x + vertex.secondUv.y))
        vertex.secondUv = {};
      vertex.position = transformPoint(toObject, vertex.position);
      vertex.normal = glm::normalize(normal * toModel);
      const auto [slot, isFirst] = welded[target].try_emplace(
          {vertex.position, vertex.normal, vertex.uv, vertex.color, vertex.secondUv}, primitive.vertices.size());
      if (isFirst) primitive.vertices.push_back(vertex);
      primitive.indices.push_back(slot->second);
    }
  }
  if (!primitives.empty()) found->second = std::make_shared<const std::vector<Primitive>>(std::move(primitives));
  return found->second;
}

/// Drops only whole polygons: clipping one against a neighbour would add triangles and T-junctions.
std::vector<Polygon> MeshBaker::withoutOccludedFaces(const Object& object, std::vector<Polygon> surface) {
  for (const Object* other : geometry_.objectsIn(object.space, boundsOf(object).grown(2 * kFaceOffset))) {
    if (other->id == object.id || !isOccluder(*other)) continue;
    const glm::dmat4 toOther = glm::inverse(poseOf(*other)) * poseOf(object);
    const std::shared_ptr<const CsgResult> csg = geometry_.csgOf(*other);
    const Aabb bounds = localBoundsOf(*other).grown(kFaceOffset);
    std::erase_if(surface, [&](const Polygon& polygon) {
      const auto liesIn = [&](const auto& test) {
        return std::ranges::all_of(polygon.vertices, [&](const glm::dvec3& vertex) {
          return test(transformPoint(toOther, vertex + polygon.plane.normal * kFaceOffset));
        });
      };
      return liesIn([&](const glm::dvec3& point) { return bounds.contains(point); }) &&
             std::ranges::any_of(csg->solids, [&](const Solid& solid) {
               return liesIn([&](const glm::dvec3& point) { return contains(solid, point, kEpsilon); });
             });
    });
  }
  return surface;
}

/// False for an object that can move or vanish, is not opaque, has a portal facing into it, or has a portal's hole.
bool MeshBaker::isOccluder(const Object& object) {
  const auto [found, isNew] = occluders_.try_emplace(object.id, false);
  if (!isNew || object.cut() || object.body() || object.shape() == Shape::mesh || changeable_.contains(object.id) ||
      scene_.reshapedObjects.contains(object.id) || !object.isVisible() ||
      !std::ranges::all_of(object.surfaces(), &SurfaceStyle::isDrawn))
    return found->second;
  const auto isOpaque = [](const scene::SharedMaterial& shading) { return shading->blend == renderer::Blend::opaque; };
  if (!std::ranges::all_of(levelScene_.instanceOf(geometry_, object).materials, isOpaque)) return false;
  if (hasHoles(clearances_.overlapping(object))) return false;
  const glm::dmat4 toObject = glm::inverse(poseOf(object));
  for (const Portal* portal : geometry_.portalsOf(object.space)) {
    const glm::dvec3 ahead = transformPoint(toObject, portal->position + frontOf(*portal) * (2 * kFlushTolerance));
    const auto containsIt = [&](const Solid& solid) { return contains(solid, ahead); };
    if (std::ranges::any_of(geometry_.csgOf(object)->solids, containsIt)) return false;
  }
  return found->second = true;
}

}  // namespace limen::io
