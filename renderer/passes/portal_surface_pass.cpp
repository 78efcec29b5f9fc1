#include "renderer/passes/portal_surface_pass.h"

#include "renderer/core/clipping.h"
#include "renderer/passes/atmosphere.h"
#include "renderer/planning/projection.h"

namespace limen::renderer {
namespace {

/// The depth of the portal's plane, biased forward enough to pass a wall that it is sunk into.
double portalDepthAt(const glm::dvec2& pixel, const View& view, const ViewCamera& camera,
                     const Projection& projection) {
  constexpr double kEpsilon = 2e-6;
  const double gap = -signedDistance(view.entrancePlane, camera.rayOrigin(pixel));
  const double slope = std::max(glm::dot(glm::dvec3(view.entrancePlane), camera.rayDirection(pixel)), 1e-12);
  const double nearer = gap * (1 - kEpsilon) - kFlushDepth;
  return projection.depthAt((camera.orthographic() ? nearer : std::max(nearer, gap * 1e-3)) / slope);
}

/// Clamps a convex polygon's depth to 1. It gets a vertex wherever an edge crosses that depth, and starts at one of the
/// two, so that no triangle of its fan is partly clamped.
std::vector<glm::dvec3> withClampedDepth(const std::vector<glm::dvec3>& polygon) {
  std::vector<glm::dvec3> fan;
  std::ptrdiff_t start = 0;
  for (std::size_t index = 0; index < polygon.size(); ++index) {
    const glm::dvec3& from = polygon[index];
    const glm::dvec3& to = polygon[(index + 1) % polygon.size()];
    fan.emplace_back(from.x, from.y, std::min(from.z, 1.0));
    if ((from.z > 1) == (to.z > 1)) continue;
    start = std::ssize(fan);
    fan.emplace_back(glm::dvec2(glm::mix(from, to, (1 - from.z) / (to.z - from.z))), 1);
  }
  std::rotate(fan.begin(), fan.begin() + start, fan.end());
  return fan;
}

void setViewRays(const ShaderProgram& program, const ViewCamera& camera) {
  // Parallel rays would all sample one point of the sky, so they are fanned out a little.
  const glm::dvec2 halfExtent =
      camera.orthographic() ? camera.halfExtent() / camera.halfExtent().y * 0.3 : camera.halfExtent();
  glm::dmat3 toViewRay = glm::transpose(glm::dmat3(camera.viewMatrix()));
  toViewRay[0] *= halfExtent.x;
  toViewRay[1] *= halfExtent.y;
  program.set("toViewRay", glm::mat3(toViewRay));
}

}  // namespace

bool isBehindFog(const Scene& scene, const ViewTree& viewTree, int view) {
  const View& parent = viewTree.views[viewTree.views[view].parent];
  return hasFog(scene.spaces[parent.space], parent) || parent.wrapFade.isActive();
}

void setPortalFog(const ShaderProgram& program, const Scene& scene, const ViewTree& viewTree, int view) {
  const HalfSpace& entrancePlane = viewTree.views[view].entrancePlane;
  const View& parent = viewTree.views[viewTree.views[view].parent];
  setViewRays(program, parent.camera);
  setFog(program, scene.spaces[parent.space], parent, parent.camera.eye());
  setWrapFade(program, scene.spaces[parent.space], parent, parent.camera.eye());
  program.set("entrancePlane",
              glm::vec4(glm::dvec3(entrancePlane), signedDistance(entrancePlane, parent.camera.eye())));
}

void PortalSurfacePass::uploadOutlines(const ViewTree& viewTree) {
  std::vector<glm::vec3> vertices;
  firstVertex_.assign(1, 0);
  for (const View& view : viewTree.views) {
    const bool isRoot = view.parent == kNone;
    const View& outer = isRoot ? view : viewTree.views[view.parent];
    const Projection projection(outer, glFeatures().clipControl);
    std::vector<glm::dvec3> fan;
    for (const glm::dvec2& pixel : view.outline)
      fan.emplace_back(projection.toNdc(pixel), isRoot ? 0 : portalDepthAt(pixel, view, outer.camera, projection));
    if (!glFeatures().depthClamp) fan = withClampedDepth(fan);
    vertices.insert(vertices.end(), fan.begin(), fan.end());
    firstVertex_.push_back(vertices.size());
  }
  buffer_.setData(std::as_bytes(std::span(vertices)), GL_STREAM_DRAW);
}

void PortalSurfacePass::drawColor(int view, Depth depth, const glm::vec4& color, FrameStats& stats) const {
  colorProgram_.use();
  colorProgram_.set("atInfinity", depth == Depth::infinite ? 1 : 0);
  colorProgram_.set("fillColor", color);
  draw(view, stats);
}

void PortalSurfacePass::drawFogged(const Scene& scene, const ViewTree& viewTree, int view, const glm::vec4& color,
                                   FrameStats& stats) const {
  fogProgram_.use();
  setPortalFog(fogProgram_, scene, viewTree, view);
  fogProgram_.set("portalColor", color);
  draw(view, stats);
}

void PortalSurfacePass::drawSky(const ViewTree& viewTree, int view, const Space& space, FrameStats& stats) const {
  const View& current = viewTree.views[view];
  const ShaderProgram& program = hasFog(space, current) ? foggySkyProgram_ : skyProgram_;
  program.use();
  program.set("atInfinity", 1);
  setViewRays(program, current.camera);
  if (hasFog(space, current)) setFog(program, space, current, current.camera.eye());
  setSky(program, space);
  draw(view, stats);
}

void PortalSurfacePass::draw(int view, FrameStats& stats) const {
  buffer_.draw(GL_TRIANGLE_FAN, firstVertex_[view], firstVertex_[view + 1] - firstVertex_[view], stats);
}

}  // namespace limen::renderer
