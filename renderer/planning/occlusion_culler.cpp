#include "renderer/planning/occlusion_culler.h"

#include <glm/gtc/matrix_transform.hpp>
#include <ranges>
#include <utility>

namespace limen::renderer {
namespace {

constexpr std::size_t kMaxCells = 64;
constexpr int kMaxOccluders = 96;
/// In pixels. Rounding leaves thinner cracks between two silhouettes, and no sample falls in them.
constexpr double kMinCellWidth = 1e-3;
// The fraction of the view that a face must cover to split a cell that is already occluded, and one that is not.
constexpr double kLargeOccluder = 0.2;
constexpr double kSmallOccluder = 0.004;
/// The fraction of the view that the square around a curved mesh must cover for it to occlude.
constexpr double kSmallOccluderMesh = 0.05;

bool isDegenerate(const ScreenPolygon& polygon) {
  if (polygon.size() < 3) return true;
  const auto [min, max] = boundsOf(polygon);
  return areaOf(polygon) <= kMinCellWidth * glm::distance(min, max);
}

bool hasOpaquePart(const Instance& instance) {
  return std::ranges::any_of(instance.mesh->submeshes,
                             [&](const Submesh& submesh) { return instance.materialOf(submesh).canOcclude(); });
}

}  // namespace

OcclusionCuller::OcclusionCuller(const View& view, bool cutAway)
    : view_(view), cutAway_(cutAway), frustum_(view.frustum), shaftCuller_(view) {
  frustum_.front() = offsetPlane(frustum_.front(), view.parent == kNone ? 1e-9 : 1e-7);
  addCell(view.outline, {});
}

void OcclusionCuller::addOccluders(const Instance& instance, const glm::dvec3& offset) {
  const ViewCamera& camera = view_.camera;
  const OrientedBox obb = OrientedBox(instance).moved(offset);
  const glm::dmat4 pose = glm::translate(glm::dmat4(1), offset) * instance.pose;
  const double diameter = 2 * obb.radius / camera.pixelSizeAt(obb.closestPoint(camera.eye()));
  const double pixels = diameter * diameter;
  if (instance.animation || pixels < kSmallOccluder * view_.pixels) return;
  const bool isCutAway = cutAway_ && !instance.mesh->interiorPlanes.empty();
  if (instance.mesh->occluderMesh && !isCutAway && pixels >= kSmallOccluderMesh * view_.pixels &&
      hasOpaquePart(instance))
    shaftCuller_.addOccluder(instance, pose, pixels);
  if (!instance.mesh->occluders.empty()) addFaces(instance, pose);
}

void OcclusionCuller::addFaces(const Instance& instance, const glm::dmat4& pose) {
  const ViewCamera& camera = view_.camera;
  const glm::dmat3 normalMatrix = glm::transpose(glm::inverse(glm::dmat3(pose)));
  for (const OccluderFace& face : instance.mesh->occluders) {
    if (cells_.size() >= kMaxCells || occluderCount_ >= kMaxOccluders) return;
    if (!instance.materialOf({.slot = face.slot}).canOcclude()) continue;
    if (cutAway_ && !face.isInterior && !instance.mesh->interiorPlanes.empty()) continue;
    const glm::dvec3 normal = glm::normalize(normalMatrix * face.normal);
    const glm::dvec3 point = pose * glm::dvec4(face.vertices[0], 1);
    if (glm::dot(camera.directionTo(point), normal) > -1e-5 * camera.scale()) continue;
    std::vector<glm::dvec3> vertices;
    for (const glm::dvec3& vertex : std::views::reverse(face.vertices))
      vertices.emplace_back(pose * glm::dvec4(vertex, 1));
    if (camera.isMirrored()) std::ranges::reverse(vertices);
    // A face in the exit's plane is not drawn, so it occludes nothing.
    const auto isAtExit = [&](const glm::dvec3& vertex) {
      return signedDistance(frustum_.front(), vertex) < kOccluderBias;
    };
    if (std::ranges::all_of(vertices, isAtExit)) continue;
    clipPolygon(vertices, frustum_);
    const ScreenPolygon silhouette = projectPolygon(vertices, camera);
    if (areaOf(silhouette) < kSmallOccluder * view_.pixels || !isVisible(vertices)) continue;
    ++occluderCount_;
    splitCells(silhouette, {normal, kOccluderBias - glm::dot(normal, point)});
  }
}

void OcclusionCuller::splitCells(const ScreenPolygon& silhouette, const HalfSpace& farPlane) {
  const bool isLarge = areaOf(silhouette) >= kLargeOccluder * view_.pixels;
  for (Cell& cell : std::exchange(cells_, {})) {
    const bool canSplit = (cell.farPlaneCount == 0 || isLarge) && mayOverlap(silhouette, cell.polygon);
    ScreenPolygon inside = canSplit ? cell.polygon : ScreenPolygon();
    std::vector<ScreenPolygon> outside;
    for (std::size_t side = 0; side < silhouette.size() && !inside.empty(); ++side) {
      const glm::dvec2& next = silhouette[(side + 1) % silhouette.size()];
      if (isRightOf(inside, silhouette[side], next)) continue;
      outside.push_back(clipRightOf(inside, next, silhouette[side]));
      inside = clipRightOf(inside, silhouette[side], next);
    }
    if (isDegenerate(inside)) {
      cells_.push_back(std::move(cell));
      continue;
    }
    cell.planes.resize(cell.farPlaneCount);
    for (ScreenPolygon& part : outside) addCell(std::move(part), cell.planes);
    cell.planes.push_back(farPlane);
    addCell(std::move(inside), cell.planes);
  }
}

void OcclusionCuller::addCell(ScreenPolygon polygon, std::span<const HalfSpace> farPlanes) {
  if (isDegenerate(polygon)) return;
  Cell& cell = cells_.emplace_back(Cell{std::move(polygon), {farPlanes.begin(), farPlanes.end()}, farPlanes.size()});
  addSidePlanes(cell.polygon, view_.camera, cell.planes);
}

bool OcclusionCuller::overlapsCells(const OrientedBox& obb) const {
  const auto overlapsCell = [&](const Cell& cell) { return obb.overlaps(cell.planes); };
  return obb.overlaps(view_.frustum) && (occluderCount_ == 0 || std::ranges::any_of(cells_, overlapsCell));
}

bool OcclusionCuller::isVisible(const std::vector<glm::dvec3>& vertices) const {
  std::vector<glm::dvec3> clipped;
  return occluderCount_ == 0 || std::ranges::any_of(cells_, [&](const Cell& cell) {
           clipPolygon(clipped = vertices, cell.planes);
           return clipped.size() >= 3;
         });
}

std::optional<double> OcclusionCuller::visiblePixels(const std::vector<glm::dvec3>& vertices) const {
  Aabb bounds;
  for (const glm::dvec3& vertex : vertices) bounds.include(vertex);
  if (shaftCuller_.hides(OrientedBox(bounds.grown(kOccluderBias)))) return {};
  if (occluderCount_ == 0) return areaOf(projectPolygon(vertices, view_.camera));
  std::optional<double> pixels;
  std::vector<glm::dvec3> clipped;
  for (const Cell& cell : cells_) {
    clipPolygon(clipped = vertices, cell.planes);
    if (clipped.size() >= 3) pixels = pixels.value_or(0) + std::abs(areaOf(projectPolygon(clipped, view_.camera)));
  }
  return pixels;
}

}  // namespace limen::renderer
