#include "editor/bake/ray_scene.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <glm/gtc/type_ptr.hpp>
#include <numbers>
#include <numeric>
#include <utility>

#include "editor/engine/level/assets/asset.h"
#include "renderer/planning/virtual_lights.h"

namespace limen::bake {
namespace {

using Triangles = std::vector<std::array<glm::vec3, 3>>;

#if RTC_VERSION_MAJOR >= 4
void embreeIntersect(RTCScene bvh, RTCRayHit& query) { rtcIntersect1(bvh, &query); }
void embreeOccluded(RTCScene bvh, RTCRay& ray) { rtcOccluded1(bvh, &ray); }
#else
void embreeIntersect(RTCScene bvh, RTCRayHit& query) {
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  rtcIntersect1(bvh, &context, &query);
}
void embreeOccluded(RTCScene bvh, RTCRay& ray) {
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  rtcOccluded1(bvh, &context, &ray);
}
#endif

RTCRay embreeRayOf(const BakeRay& ray, float from, float to) {
  const auto& [space, origin, direction] = ray;
  return {origin.x, origin.y, origin.z, from, direction.x, direction.y, direction.z, 0, to, ~0U, 0, 0};
}

void ignoreBackFaces(const RTCFilterFunctionNArguments* query) {
  for (unsigned index = 0; index < query->N; ++index) {
    const RTCRay ray = rtcGetRayFromRayN(query->ray, query->N, index);
    const RTCHit hit = rtcGetHitFromHitN(query->hit, query->N, index);
    if (ray.dir_x * hit.Ng_x + ray.dir_y * hit.Ng_y + ray.dir_z * hit.Ng_z >= 0) query->valid[index] = 0;
  }
}

std::shared_ptr<RTCSceneTy> makeBvh(RTCDevice device) {
  std::shared_ptr<RTCSceneTy> bvh(rtcNewScene(device), rtcReleaseScene);
  rtcSetSceneFlags(bvh.get(), RTC_SCENE_FLAG_ROBUST);
  return bvh;
}

void attach(RTCScene bvh, RTCGeometry geometry) {
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(bvh, geometry);
  rtcReleaseGeometry(geometry);
}

RTCGeometry geometryOf(RTCDevice device, const Triangles& triangles) {
  RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
  const std::size_t count = 3 * triangles.size();
  void* vertices =
      rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(glm::vec3), count);
  auto* indices = static_cast<unsigned*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                                 3 * sizeof(unsigned), triangles.size()));
  if (vertices && indices) {
    std::ranges::copy(triangles, static_cast<Triangles::value_type*>(vertices));
    std::iota(indices, indices + count, 0U);
  }
  return geometry;
}

/// The level without objects, and without the lights, portals and links that change in play.
Level lightsAndPortalsOf(const BakeInputs& inputs) {
  const Level& level = inputs.level();
  Level kept{.spaces = level.spaces};
  for (const Light* light : level.lights.inOrder()) {
    if (inputs.entries().contains(refOf(*light))) kept.lights.put(*light);
  }
  for (const Portal* original : level.portals.inOrder()) {
    Portal portal = *original;
    portal.frame = 0;
    portal.closed = !inputs.openPortals().contains(portal.id);
    if (inputs.entries().contains(refOf(portal))) kept.portals.put(portal);
  }
  return kept;
}

glm::vec3 averageVertexColorOf(const renderer::Mesh& mesh, const renderer::Submesh& submesh) {
  glm::dvec3 sum(0);
  for (const std::uint32_t index : std::span(mesh.indices).subspan(submesh.first, submesh.count))
    sum += glm::dvec3(mesh.vertices[index].color);
  return renderer::toLinear(glm::round(sum / static_cast<double>(submesh.count)));
}

EmissiveSurface emitterOf(const renderer::Instance& instance, const renderer::Submesh& submesh,
                          const SurfaceColors& colors) {
  EmissiveSurface emitter{.emission = colors.emission, .blocksLight = colors.blocksLight};
  float area = 0;
  Aabb bounds;
  forEachTriangle(*instance.mesh, submesh, instance.pose, [&](const std::array<glm::vec3, 3>& triangle) {
    emitter.triangles.push_back(triangle);
    emitter.cumulativeAreas.push_back(area += glm::length(normalOf(triangle)) / 2);
    for (const glm::vec3& corner : triangle) bounds.include(glm::dvec3(corner));
  });
  constexpr float kFaintestSampledLight = 5e-4F;
  emitter.power = renderer::luminanceOf(colors.emission) * area;
  emitter.centre = bounds.centre();
  emitter.radius = static_cast<float>(glm::length(bounds.size()) / 2);
  emitter.range = emitter.radius + std::sqrt(emitter.power / (std::numbers::pi_v<float> * kFaintestSampledLight));
  return emitter;
}

}  // namespace

Result<std::unique_ptr<RayScene>> RayScene::create(const BakeInputs& inputs) {
  std::unique_ptr<RayScene> rays(new RayScene(inputs));
  const RTCError error = rtcGetDeviceError(rays->device_.get());
  if (error == RTC_ERROR_OUT_OF_MEMORY) return fail("there is not enough memory to bake the level");
  if (!rays->device_ || error != RTC_ERROR_NONE) return fail("Embree failed with error " + std::to_string(error));
  return rays;
}

RayScene::RayScene(const BakeInputs& inputs)
    : levelScene_(Geometry(lightsAndPortalsOf(inputs))),
      scene_(levelScene_.scene()),
      device_(rtcNewDevice(nullptr), rtcReleaseDevice),
      spaces_(scene_.spaces.size()) {
  if (!device_) return;
  for (SpaceData& space : spaces_) space.bvh = makeBvh(device_.get());
  for (const auto& [ref, instance] : inputs.instances()) addInstance(inputs, ref, instance);
  for (SpaceIndex space = 0; space < std::ssize(spaces_); ++space) {
    addPortals(space);
    rtcCommitScene(spaces_[space].bvh.get());
    const Aabb contents = scene_.spaces[space].bounds().grown(kFlushTolerance);
    const Lattice& lattice = scene_.spaces[space].lattice;
    lattice.forEachOverlap(contents, lattice.cellBounds(contents),
                           [&](const glm::dvec3& offset) { spaces_[space].overlappingCells.push_back(offset); });
  }
}

void RayScene::addInstance(const BakeInputs& inputs, const Ref& ref, const renderer::Instance& instance) {
  const scene::BakeInput& input = inputs.entries().at(ref);
  const SpaceIndex index = spaceIndex(input.space);
  SpaceData& space = spaces_[index];
  // One box around all instances tells VirtualLightCache how far sunlight goes.
  Aabb extent = scene_.spaces[index].instanceBvh.bounds();
  extent.include(input.bounds);
  scene_.spaces[index].instanceBvh.put(0, extent);
  const bool isModel = ref.kind == Kind::object && modelOf(*inputs.level().objects.find(ref.key));

  TriangleSet set;
  std::vector<bool> isIncluded;
  std::uint32_t count = 0;
  for (const renderer::Submesh& submesh : instance.mesh->submeshes) {
    BakeSurface surface{inputs.colorsOf(instance.materialOf(submesh)), !isModel};
    const glm::vec3 tint = submesh.count > 0 ? averageVertexColorOf(*instance.mesh, submesh) : glm::vec3(0);
    (instance.materialOf(submesh).unlit ? surface.colors.emission : surface.colors.albedo) *= tint;
    isIncluded.push_back(surface.colors.blocksLight && submesh.count > 0);
    if (submesh.count > 0 && surface.colors.emission != glm::vec3(0)) {
      surface.emitter = static_cast<int>(space.emitters.size());
      space.emitters.push_back(emitterOf(instance, submesh, surface.colors));
    }
    if (!isIncluded.back()) continue;
    set.surfaces.push_back(surface);
    set.firstTriangles.push_back(std::exchange(count, count + submesh.count / 3));
  }
  if (count == 0) return;
  const auto geometryAt = [&](const glm::dmat4& pose) {
    Triangles triangles;
    for (std::size_t submesh = 0; submesh < isIncluded.size(); ++submesh) {
      if (isIncluded[submesh])
        forEachTriangle(*instance.mesh, instance.mesh->submeshes[submesh], pose,
                        [&](const auto& triangle) { triangles.push_back(triangle); });
    }
    return geometryOf(device_.get(), triangles);
  };

  if (isModel) {
    std::shared_ptr<RTCSceneTy>& shared = modelBvhs_[{instance.mesh.get(), isIncluded}];
    if (!shared) {
      shared = makeBvh(device_.get());
      attach(shared.get(), geometryAt(glm::dmat4(1)));
      rtcCommitScene(shared.get());
    }
    RTCGeometry placed = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE);
    const glm::mat4 pose(instance.pose);
    rtcSetGeometryInstancedScene(placed, shared.get());
    rtcSetGeometryTransform(placed, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, glm::value_ptr(pose));
    attach(space.bvh.get(), placed);
    set.normalMatrix = glm::transpose(glm::inverse(glm::mat3(pose)));
  } else {
    attach(space.bvh.get(), geometryAt(instance.pose));
  }
  space.sets.push_back(std::move(set));
}

void RayScene::addPortals(SpaceIndex space) {
  TriangleSet set;
  Triangles triangles;
  for (const PortalIndex index : scene_.spaces[space].portals) {
    const renderer::Portal& portal = scene_.portals[index];
    set.portals.push_back(index);
    set.firstTriangles.push_back(triangles.size());
    for (int side = 0; side < (portal.twoSided ? 2 : 1); ++side) {
      // It lies in front of the wall that it is on, and of where rays start from that wall.
      const double ahead = (kFlushTolerance + 2 * surfaceOffsetAt(portal.pose[3])) * (side == 0 ? 1 : -1);
      const auto cornerAt = [&](std::size_t corner) {
        return glm::vec3(transformPoint(portal.pose, {portal.outline[corner], ahead}));
      };
      for (std::size_t last = 2; last < portal.outline.size(); ++last)
        triangles.push_back({cornerAt(0), cornerAt(last - 1 + side), cornerAt(last - side)});
    }
  }
  if (triangles.empty()) return;
  RTCGeometry geometry = geometryOf(device_.get(), triangles);
  rtcSetGeometryIntersectFilterFunction(geometry, ignoreBackFaces);
  rtcSetGeometryOccludedFilterFunction(geometry, ignoreBackFaces);
  attach(spaces_[space].bvh.get(), geometry);
  spaces_[space].sets.push_back(std::move(set));
}

std::optional<SurfaceHit> RayScene::intersect(const BakeRay& ray, float maxDistance) const {
  const Lattice& lattice = scene_.spaces[ray.space].lattice;
  if (!lattice.isPeriodic()) return intersectOriginals(ray, 0, maxDistance);
  std::optional<SurfaceHit> nearest;
  const auto searchCell = [&](const glm::dvec3& cell, double from, double to) {
    // A surface may lie in the face between two cells.
    const float margin = surfaceOffsetAt(cell);
    float end = std::min(static_cast<float>(to) + margin, maxDistance);
    for (const glm::dvec3& overlapping : spaces_[ray.space].overlappingCells) {
      const glm::vec3 offset = cell + overlapping;
      const std::optional<SurfaceHit> hit = intersectOriginals({ray.space, ray.origin - offset, ray.direction},
                                                               std::max(static_cast<float>(from) - margin, 0.0F), end);
      if (!hit) continue;
      nearest = hit;
      nearest->cellOffset = offset;
      end = hit->distance;
    }
    return nearest.has_value();
  };
  lattice.forEachCellAlong(ray.origin, ray.direction, maxDistance, std::cref(searchCell));
  return nearest;
}

std::optional<SurfaceHit> RayScene::intersectOriginals(const BakeRay& ray, float from, float to) const {
  const SpaceData& space = spaces_[ray.space];
  RTCRayHit query{embreeRayOf(ray, from, to), {}};
  query.hit.geomID = query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
  embreeIntersect(space.bvh.get(), query);
  const RTCHit& found = query.hit;
  if (found.geomID == RTC_INVALID_GEOMETRY_ID) return {};
  const TriangleSet& set = space.sets[found.instID[0] == RTC_INVALID_GEOMETRY_ID ? found.geomID : found.instID[0]];
  const glm::vec3 normal = glm::normalize(set.normalMatrix * glm::vec3(found.Ng_x, found.Ng_y, found.Ng_z));
  const bool isBackFace = glm::dot(normal, ray.direction) > 0;
  SurfaceHit hit{query.ray.tfar, isBackFace ? -normal : normal, isBackFace};
  const auto part = std::ranges::upper_bound(set.firstTriangles, found.primID) - set.firstTriangles.begin() - 1;
  if (set.portals.empty()) {
    hit.surface = &set.surfaces[part];
  } else {
    hit.portal = set.portals[part];
  }
  return hit;
}

bool RayScene::isOccluded(const BakeRay& ray, float maxDistance) const {
  if (scene_.spaces[ray.space].lattice.isPeriodic()) return intersect(ray, std::max(maxDistance, 0.0F)).has_value();
  RTCRay query = embreeRayOf(ray, 0, std::max(maxDistance, 0.0F));
  embreeOccluded(spaces_[ray.space].bvh.get(), query);
  return query.tfar < 0;
}

bool RayScene::isOccluded(SpaceIndex space, const glm::vec3& from, const glm::vec3& to) const {
  const float distance = glm::distance(from, to);
  return distance > 0 && isOccluded({space, from, (to - from) / distance}, distance);
}

BakeRay RayScene::throughPortal(const BakeRay& ray, const SurfaceHit& hit) const {
  const renderer::Portal& portal = scene_.portals[hit.portal];
  const glm::dvec3 normal = portal.pose[2];
  glm::dvec3 point = ray.origin - hit.cellOffset + ray.direction * hit.distance;
  point -= normal * glm::dot(normal, point - glm::dvec3(portal.pose[3]));
  const glm::mat3 rotation = rotationOf(portal.warp);
  const glm::vec3 exit = transformPoint(portal.warp, point);
  const float ahead = static_cast<float>(kFlushTolerance) + surfaceOffsetAt(exit);
  return {portal.exitSpace, exit - rotation * hit.normal * ahead, glm::normalize(rotation * ray.direction)};
}

bool RayScene::isInsideSolid(SpaceIndex space, const glm::vec3& point, float emitterGap) const {
  // The corners of a tilted cube. Where solids overlap, some rays meet the front of another.
  static const glm::mat3 tilt = rotationMatrix({17, 11, 23}) / std::sqrt(3.0);
  int backFaces = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const auto hit =
        intersect({space, point, tilt * (glm::vec3(corner & 1, corner >> 1 & 1, corner >> 2) * 2.0F - 1.0F)});
    if (hit && hit->distance < emitterGap && hit->surface && hit->surface->emitter != renderer::kNone) return true;
    if (hit && hit->isBackFace && hit->surface && hit->surface->isSolid && ++backFaces == 2) return true;
  }
  return false;
}

}  // namespace limen::bake
