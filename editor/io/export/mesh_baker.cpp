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

/// A face is looked at this far outside itself, in metres, so that two that coincide do not bury each other.
constexpr double kLift = 1e-5;

/// As onFace() in shaders/mesh.glsl.
glm::dvec2 onFace(const glm::dvec3& point, const glm::dvec3& normal) {
  const glm::dvec3 along =
      std::abs(normal.y) > 0.9999 ? glm::dvec3(1, 0, 0) : glm::normalize(glm::dvec3(normal.z, 0, -normal.x));
  return {glm::dot(point, along), glm::dot(point, glm::cross(along, normal))};
}

/// The editor draws a grid on what has no material. Other programs need a texture for that.
scene::SharedMaterial withGridIfPlain(const scene::SharedMaterial& look) {
  if (!look->plain || look->showsThrough()) return look;
  renderer::Material gridded = *look;
  gridded.texture = {gridImage()};
  return std::make_shared<const renderer::Material>(std::move(gridded));
}

using VertexKey = std::tuple<glm::vec3, glm::vec3, glm::vec2, glm::u8vec4, glm::vec2>;
struct VertexHash {
  std::size_t operator()(const VertexKey& key) const {
    return qHashMulti(0, std::hash<glm::vec3>()(std::get<0>(key)), std::hash<glm::vec3>()(std::get<1>(key)));
  }
};

/// The vertex at a point of a triangle.
renderer::Vertex vertexAt(const std::array<renderer::Vertex, 3>& corners, const glm::dvec3& weights) {
  const auto mixed = [&]<class Vector>(auto renderer::Vertex::* member, Vector sum) {
    for (int index = 0; index < 3; ++index) sum += Vector(corners[index].*member) * static_cast<float>(weights[index]);
    return sum;
  };
  return {mixed(&renderer::Vertex::position, glm::vec3()),
          mixed(&renderer::Vertex::normal, glm::vec3()),
          mixed(&renderer::Vertex::uv, glm::vec2()),
          mixed(&renderer::Vertex::color, glm::vec4(0.5)),
          corners[0].unwrap,
          mixed(&renderer::Vertex::secondUv, glm::vec2())};
}

glm::dvec3 weightsAt(const std::vector<glm::dvec3>& triangle, const glm::dvec3& point) {
  glm::dvec3 areas;
  for (int index = 0; index < 3; ++index) {
    areas[index] = glm::length(glm::cross(triangle[(index + 1) % 3] - point, triangle[(index + 2) % 3] - point));
  }
  return areas / (areas.x + areas.y + areas.z);
}

std::shared_ptr<const renderer::Mesh> holedModel(const Object& object, const std::vector<PortalClearance>& ways) {
  const renderer::Mesh& whole = *modelOf(object)->mesh();
  renderer::Mesh mesh;
  for (const renderer::Submesh& part : whole.submeshes) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (std::uint32_t at = part.first; at < part.first + part.count; at += 3) {
      const Polygon triangle = triangleOf(object, at / 3);
      if (triangle.corners.empty()) continue;
      const std::array corners{whole.vertices[whole.indices[at]], whole.vertices[whole.indices[at + 1]],
                               whole.vertices[whole.indices[at + 2]]};
      for (const Polygon& polygon : outsideHoles(triangle, ways)) {
        for (const Triangle& left : trianglesOf(polygon)) {
          for (const glm::dvec3& point : left)
            mesh.vertices.push_back(vertexAt(corners, weightsAt(triangle.corners, point)));
        }
      }
    }
    mesh.submeshes.push_back({first, static_cast<std::uint32_t>(mesh.vertices.size()) - first, part.slot});
  }
  mesh.indices.resize(mesh.vertices.size());
  std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
  return std::make_shared<const renderer::Mesh>(std::move(mesh));
}

}  // namespace

SharedPrimitives MeshBaker::skinsOf(const Object& object, const std::vector<PortalClearance>& ways) {
  renderer::Instance instance = scene_.instanceOf(geometry_, object);
  const bool isModel = modelOf(object) != nullptr;
  if (isModel && hasHoles(ways)) instance.mesh = holedModel(object, ways);
  if (!isModel && !object.body) {
    const std::shared_ptr<const CsgResult> form = holedForm(geometry_, object, ways);
    const CsgResult seen{{}, unburied(object, form->surface)};
    if (hasHoles(ways) || seen.surface.size() < form->surface.size()) instance.mesh = scene::meshOf(object, seen);
  }
  const std::string otherName =
      object.shape == Shape::mesh ? std::filesystem::path(object.file.path).stem().string() : "plain";
  std::vector<std::size_t> finishes;
  for (const renderer::Submesh& part : instance.mesh->submeshes) {
    const scene::SharedMaterial& look =
        instance.materials[std::min<std::size_t>(part.slot, instance.materials.size() - 1)];
    const Id& material = isModel ? object.material : object.materialOf(static_cast<Face>(part.slot));
    finishes.push_back(finishFor(look, isModel || object.shape != Shape::mesh ? material : Id(), otherName));
  }
  return bake(instance, isModel ? fitOf(object) : glm::dmat4(1), finishes);
}

SharedPrimitives MeshBaker::frameOf(const Portal& portal) {
  if (portal.frame <= 0) return nullptr;
  const renderer::Instance instance = scene_.frameOf(portal);
  const Id material = portal.frameMaterial.empty() ? "\nframe" : portal.frameMaterial;  // which no id can be
  return bake(instance, glm::dmat4(1),
              std::vector(instance.mesh->submeshes.size(), finishFor(instance.materials[0], material, "frame")));
}

std::size_t MeshBaker::finishFor(const scene::SharedMaterial& look, const Id& material, const std::string& otherName) {
  const auto [known, isNew] =
      finishes_.try_emplace({material, look->twoSided, material.empty() ? look : nullptr}, bundle_.finishes.size());
  const Material* source = bundle_.level.materials.find(material);
  if (isNew)
    bundle_.finishes.push_back(
        {names_.take(source ? material : otherName), addsGrid_ ? withGridIfPlain(look) : look, source});
  return known->second;
}

SharedPrimitives MeshBaker::bake(const renderer::Instance& instance, const glm::dmat4& fit,
                                 const std::vector<std::size_t>& finishes) {
  const renderer::Mesh& mesh = *instance.mesh;
  const auto isPictured = [&](std::size_t finish) { return hasPictures(*bundle_.finishes[finish].look); };
  const bool isAligned = !instance.carriesPictures && std::ranges::any_of(finishes, isPictured) &&
                         std::ranges::count(mesh.vertices, renderer::UvSource::flat, &renderer::Vertex::unwrap) > 0;
  glm::dmat4 picturePose = isAligned ? instance.pose : glm::dmat4(1);
  // The grid repeats every metre, so shapes that stand whole metres apart can share their mesh.
  const auto repeatsEveryMetre = [&](std::size_t finish) {
    const renderer::Material& look = *bundle_.finishes[finish].look;
    return !isPictured(finish) || (look.texture.image == gridImage() && look.mapping == glm::mat3(1));
  };
  if (std::ranges::all_of(finishes, repeatsEveryMetre)) picturePose[3] = {glm::fract(glm::dvec3(picturePose[3])), 1};
  std::vector<double> matrices(glm::value_ptr(fit), glm::value_ptr(fit) + 16);
  matrices.insert(matrices.end(), glm::value_ptr(picturePose), glm::value_ptr(picturePose) + 16);
  const auto [known, isNew] = baked_.try_emplace({instance.mesh, finishes, matrices});
  if (!isNew) return known->second;

  const glm::dmat3 unfit = glm::inverse(glm::dmat3(fit));
  const glm::dmat3 unposed = glm::inverse(glm::dmat3(picturePose));
  std::vector<Primitive> skins;
  std::vector<std::unordered_map<VertexKey, std::uint32_t, VertexHash>> welded;
  for (std::size_t index = 0; index < mesh.submeshes.size(); ++index) {
    const renderer::Submesh& part = mesh.submeshes[index];
    if (part.count == 0) continue;
    const std::size_t place = std::ranges::find(skins, finishes[index], &Primitive::finish) - skins.begin();
    if (place == skins.size()) skins.push_back({finishes[index]});
    welded.resize(skins.size());
    Primitive& skin = skins[place];
    const renderer::Material& look = *bundle_.finishes[skin.finish].look;
    for (const std::uint32_t number : std::span(mesh.indices).subspan(part.first, part.count)) {
      renderer::Vertex vertex = mesh.vertices[number];
      const glm::dvec3 normal = glm::length(vertex.normal) > 1e-6F ? vertex.normal : glm::vec3(0, 1, 0);
      if (vertex.unwrap == renderer::UvSource::flat) {
        vertex.uv = onFace(transformPoint(picturePose, vertex.position), glm::normalize(normal * unposed));
      }
      vertex.uv = look.mapping * glm::vec3(vertex.uv, 1);
      if (!hasPictures(look) || !std::isfinite(vertex.uv.x + vertex.uv.y)) vertex.uv = {};
      if (!usesSecondUv(look) || !std::isfinite(vertex.secondUv.x + vertex.secondUv.y)) vertex.secondUv = {};
      vertex.position = transformPoint(fit, vertex.position);
      vertex.normal = glm::normalize(normal * unfit);
      const auto [entry, isFirst] = welded[place].try_emplace(
          {vertex.position, vertex.normal, vertex.uv, vertex.color, vertex.secondUv}, skin.vertices.size());
      if (isFirst) skin.vertices.push_back(vertex);
      skin.indices.push_back(entry->second);
    }
  }
  if (!skins.empty()) known->second = std::make_shared<const std::vector<Primitive>>(std::move(skins));
  return known->second;
}

/// Whole polygons alone: cutting one along its neighbour would add triangles, and corners in the middle of sides.
std::vector<Polygon> MeshBaker::unburied(const Object& object, std::vector<Polygon> surface) {
  for (const Object* other : geometry_.objectsIn(object.space, boundsOf(object).grown(2 * kLift))) {
    if (other->id == object.id || !canBury(*other)) continue;
    const glm::dmat4 intoOther = glm::inverse(poseOf(*other)) * poseOf(object);
    const std::shared_ptr<const CsgResult> form = geometry_.csgOf(*other);
    const Aabb bounds = localBoundsOf(*other).grown(kLift);
    std::erase_if(surface, [&](const Polygon& polygon) {
      const auto liesIn = [&](const auto& holds) {
        return std::ranges::all_of(polygon.corners, [&](const glm::dvec3& corner) {
          return holds(transformPoint(intoOther, corner + polygon.plane.normal * kLift));
        });
      };
      return liesIn([&](const glm::dvec3& point) { return bounds.contains(point); }) &&
             std::ranges::any_of(form->solids, [&](const Solid& solid) {
               return liesIn([&](const glm::dvec3& point) { return contains(solid, point, kEpsilon); });
             });
    });
  }
  return surface;
}

/// Not what moves, comes and goes or is seen through, nor what a portal leads into or has a real hole cut in.
bool MeshBaker::canBury(const Object& object) {
  const auto [known, isNew] = buriers_.try_emplace(object.id, false);
  if (!isNew || object.cut || object.body || object.shape == Shape::mesh || changeable_.contains(object.id))
    return known->second;
  const auto isOpaque = [](const scene::SharedMaterial& look) { return look->blend == renderer::Blend::opaque; };
  if (!std::ranges::all_of(scene_.instanceOf(geometry_, object).materials, isOpaque)) return false;
  if (hasHoles(ways_.through(object))) return false;
  const glm::dmat4 intoObject = glm::inverse(poseOf(object));
  for (const Portal* portal : geometry_.portalsOf(object.space)) {
    const glm::dvec3 ahead = transformPoint(intoObject, portal->position + frontOf(*portal) * (2 * kFlushTolerance));
    const auto holdsIt = [&](const Solid& solid) { return contains(solid, ahead); };
    if (std::ranges::any_of(geometry_.csgOf(object)->solids, holdsIt)) return false;
  }
  return known->second = true;
}

}  // namespace limen::io
