#include "editor/tools/overlays/level_overlay.h"

#include <glm/gtc/matrix_transform.hpp>
#include <map>
#include <set>

#include "editor/edits/add_remove.h"
#include "editor/edits/portal_links.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/picking.h"

namespace limen::tools {
namespace {

constexpr std::size_t kMaxLabels = 16;
constexpr int kLabelDepthLimit = 2;
/// With more selected entries than this, objects are outlined by their bounding boxes.
constexpr std::size_t kMaxExactOutlines = 200;
constexpr std::size_t kMaxThickOutlines = 4;
constexpr double kMinMarkerPixels = 6;
constexpr std::size_t kMaxMarkedCells = 27;

glm::vec4 portalColorOf(const Geometry& geometry, const Portal& portal) {
  const Level& level = geometry.level();
  if (portal.closed || geometry.linkOverrides().contains(portal.id)) return colors::kRule;
  if (portal.isMirror) return colors::kMirror;
  if (!exitOf(level, portal)) return colors::kUnlinked;
  return isPaired(level, portal) ? colors::kPaired : colors::kOneWay;
}

double linkScale(const Level& level, const Portal& portal) {
  const Portal* exit = exitOf(level, portal);
  return exit ? warpScale(portal, *exit) : 1;
}

/// Beside a scaling portal, draws the player at its size there, assuming full size at the more door-sized end.
void drawScaleReference(const Level& level, const Portal& portal, OverlayPen& pen) {
  const double scale = linkScale(level, portal);
  if (std::abs(scale - 1) < 1e-6) return;
  const double doorHeight = defaultPortal(level, {}, glm::dmat4(1)).size.y;
  const bool isFullSize =
      std::abs(std::log(portal.size.y / doorHeight)) <= std::abs(std::log(portal.size.y * scale / doorHeight));
  const double size = isFullSize ? 1 : 1 / scale;
  const double radius = level.settings.player.radius * size;
  const glm::dvec3 feet(portal.size.x / 2 + portal.frame + 1.5 * radius, -portal.size.y / 2, 1.5 * radius);
  pen.drawLines(transformedLines(playerWireframe(level.settings.player, false),
                                 glm::scale(poseOf(portal) * translation(feet), glm::dvec3(size))),
                colors::kSpawn, 2.5);
}

void drawPortal(const ToolContext& context, const Portal& portal, OverlayPen& pen) {
  const glm::dmat4 pose = poseOf(portal);
  const glm::vec4 color = portalColorOf(context.geometry, portal);
  pen.drawLines(wireframeOf(context.geometry, refOf(portal)), color, context.camera.orthographic() ? 4 : 2);
  const glm::dvec3 sill(0, -portal.size.y / 2, 0);
  const glm::dvec3 out(0, 0, std::min(portal.size.x, portal.size.y) * 0.4);
  pen.drawLines(transformedLines(arrow(sill, sill + out, {1, 0, 0}), pose), color, 2);
  drawScaleReference(context.level(), portal, pen);
  if (portal.twoSided) pen.drawLines(transformedLines(arrow(sill, sill - out, {1, 0, 0}), pose), color, 2);
}

bool isInFrustum(const renderer::View& view, const glm::dvec3& centre, double radius) {
  return std::ranges::any_of(
      std::span(view.cells).first(std::min(view.cells.size(), kMaxMarkedCells)), [&](const glm::dvec3& cell) {
        const auto isInside = [&](const auto& side) { return glm::dot(side, glm::dvec4(centre + cell, 1)) >= -radius; };
        return std::ranges::all_of(view.frustum, isInside) &&
               2 * radius >= kMinMarkerPixels * std::abs(view.camera.pixelSizeAt(centre + cell));
      });
}

/// All `views` must show the same space. Only an orthographic camera includes occluded portals.
std::vector<const Portal*> portalsIn(const ToolContext& context, const scene::LevelScene& scene,
                                     const std::vector<const renderer::View*>& views) {
  if (context.camera.orthographic()) return context.geometry.portalsOf(scene.spaceId(views[0]->space));
  std::set<renderer::PortalIndex> indices;
  for (const renderer::View* view : views) indices.insert(view->portals.begin(), view->portals.end());
  std::vector<const Portal*> portals(indices.size());
  std::ranges::transform(indices, portals.begin(), [&](renderer::PortalIndex index) {
    return context.level().portals.find(scene.portalId(index));
  });
  return portals;
}

void drawSpaceMarkers(const ToolContext& context, const Id& space, const std::vector<const renderer::View*>& views,
                      OverlayBuilder& overlay) {
  const auto isVisible = [&](const auto& entry, double radius) {
    const auto isInView = [&](const renderer::View* view) { return isInFrustum(*view, entry.position, radius); };
    return std::ranges::any_of(views, isInView) && context.isShown(refOf(entry), entry);
  };
  OverlayPen pen = overlay.penInSpace(space, overlay.markerOcclusion());
  for (const Object* object : context.geometry.wireframeObjectsOf(space)) {
    const Aabb box = localBoundsOf(*object);
    if (isVisible(*object, glm::length(glm::abs(box.centre()) + box.size())))
      pen.drawLines(wireframeOf(context.geometry, refOf(*object)), object->cut() ? colors::kCut : colors::kEffectVolume,
                    1);
  }
  for (const Portal* portal : portalsIn(context, overlay.scene(), views)) {
    if (isVisible(*portal, glm::length(portal->size))) drawPortal(context, *portal, pen);
  }
  context.level().lights.forEach([&](const Light& light) {
    if (light.space != space || !isVisible(light, 0.2)) return;
    pen.drawLines(wireframeOf(context.geometry, refOf(light)), {glm::vec3(scene::rgbOf(light.color)) / 255.0F, 1});
  });
  context.level().volumes.forEach([&](const Volume& volume) {
    if (volume.space != space || !isVisible(volume, glm::length(volume.size))) return;
    pen.drawLines(wireframeOf(context.geometry, refOf(volume)), colors::withAlpha(colors::kRule, 0.8F));
  });
  context.level().entities.forEach([&](const Entity& entity) {
    if (entity.space != space || !isVisible(entity, glm::length(boundsOf(context.level(), refOf(entity)).size())))
      return;
    const EntityType* type = context.level().entityTypes.find(entity.type);
    pen.drawLines(wireframeOf(context.geometry, refOf(entity)),
                  type ? glm::vec4(glm::vec3(scene::rgbOf(type->color)) / 255.0F, 1) : colors::kUnlinked);
  });
  if (isSpawnShown(context, {space})) pen.drawLines(wireframeOf(context.geometry, spawnRef()), colors::kSpawn, 2);
}

PortalPath portalPathTo(const renderer::ViewTree& viewTree, int view, const scene::LevelScene& scene) {
  PortalPath path{scene.spaceId(viewTree.views[view].space), viewTree.views[view].warp};
  for (; viewTree.views[view].parent != renderer::kNone; view = viewTree.views[view].parent) {
    path.portals.insert(path.portals.begin(), scene.portalId(viewTree.views[view].portal));
  }
  return path;
}

void addPortalLabels(const ToolContext& context, const renderer::ViewTree& viewTree, OverlayBuilder& overlay) {
  struct Candidate {
    const Portal* portal;
    int view;
    glm::dvec3 cell;
    double pixels;
  };
  std::vector<Candidate> candidates;
  for (int index = 0; index < std::ssize(viewTree.views); ++index) {
    const renderer::View& view = viewTree.views[index];
    if (!view.isOpen() || view.depth >= kLabelDepthLimit) continue;
    for (const Portal* portal : portalsIn(context, overlay.scene(), {&view})) {
      for (const glm::dvec3& cell : view.nearestCells(kMaxMarkedCells)) {
        const glm::dvec3 centre = portal->position + cell;
        const double pixels = portal->size.y / view.camera.pixelSizeAt(centre);
        const bool isExit = index > 0 && std::abs(glm::dot(view.frustum[0], glm::dvec4(centre, 1))) < kFlushTolerance;
        if (isExit || pixels < 24 || !view.pixelOf(centre, kFlushTolerance)) continue;
        if (context.isShown(refOf(*portal), *portal)) candidates.push_back({portal, index, cell, pixels});
      }
    }
  }
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::pixels);
  candidates.resize(std::min(candidates.size(), kMaxLabels));
  std::set<const Portal*> labelled;
  for (const auto& [portal, view, cell, pixels] : candidates) {
    const PortalPath path = portalPathTo(viewTree, view, overlay.scene()).toCopy(cell);
    if (!context.isVisible(path, portal->position) || !labelled.insert(portal).second) continue;
    const renderer::ViewCamera camera = context.cameraIn(path);
    glm::dvec2 top = camera.pixelOf(portal->position).value_or(glm::dvec2(0));
    for (const glm::dvec3& vertex : openingOf(*portal).vertices)
      top.y = std::min(top.y, camera.pixelOf(vertex).value_or(top).y);
    const bool isSelected = context.isSelected(refOf(*portal));
    const bool isPlain = isPaired(context.level(), *portal) && !context.geometry.linkOverrides().contains(portal->id);
    const std::string effect = describeScaling(linkScale(context.level(), *portal));
    const std::string text = isSelected || !isPlain ? describeLink(context.geometry, *portal)
                                                    : portal->id + (effect.empty() ? "" : " · " + effect);
    overlay.labels.push_back({top, text, portalColorOf(context.geometry, *portal),
                              RayHit{refOf(*portal), path, portal->position, frontOf(*portal)}, !isSelected});
  }
}

}  // namespace

std::vector<PortalPath> portalPathsOf(const renderer::ViewTree& viewTree, const scene::LevelScene& scene) {
  std::vector<PortalPath> paths;
  for (int view = 0; view < std::ssize(viewTree.views); ++view) {
    if (viewTree.views[view].isOpen()) paths.push_back(portalPathTo(viewTree, view, scene));
  }
  return paths;
}

void drawLevelMarkers(const ToolContext& context, const renderer::ViewTree& viewTree, OverlayBuilder& overlay) {
  std::map<renderer::SpaceIndex, std::vector<const renderer::View*>> viewsBySpace;
  for (const renderer::View& view : viewTree.views) {
    if (view.isOpen()) viewsBySpace[view.space].push_back(&view);
  }
  for (const auto& [space, views] : viewsBySpace)
    drawSpaceMarkers(context, overlay.scene().spaceId(space), views, overlay);
  addPortalLabels(context, viewTree, overlay);
}

void drawSelection(const ToolContext& context, OverlayBuilder& overlay) {
  Selection entries = context.selection;
  std::erase_if(entries, [](const Ref& ref) { return ref.kind == Kind::space; });
  entries = withContents(context.level(), entries);
  std::map<Id, OverlayPen> pens;
  for (const Ref& ref : entries) {
    const Object* object = ref.kind == Kind::object ? context.level().objects.find(ref.key) : nullptr;
    if (ref == spawnRef() && !isSpawnShown(context, {spaceOf(context.level(), ref)})) continue;
    const Lines lines = object && entries.size() > kMaxExactOutlines
                            ? transformedLines(boxEdges(localBoundsOf(*object)), poseOf(*object))
                            : wireframeOf(context.geometry, ref);
    const Id space = object ? object->space : spaceOf(context.level(), ref);
    if (!pens.contains(space)) pens.emplace(space, overlay.penInSpace(space, renderer::Occlusion::dimmed));
    pens.at(space).drawLines(lines, colors::kSelected, entries.size() > kMaxThickOutlines ? 1.5 : 2.5);
  }
}

std::string describeScaling(double scale) {
  if (std::abs(scale - 1) <= 1e-6) return {};
  return (scale < 1 ? "shrinks you ×" : "grows you ×") + shortNumber(scale);
}

std::string describeLink(const Geometry& geometry, const Portal& portal) {
  const Level& level = geometry.level();
  if (const Id& link = geometry.effectiveLinkOf(portal); geometry.linkOverrides().contains(portal.id))
    return portal.id + (link.empty() ? " closed" : " → " + link) + " (previewed)";
  if (portal.isMirror) return portal.id + (portal.closed ? " (closed mirror)" : " (mirror)");
  if (portal.link.empty()) return portal.id + " (unlinked)";
  if (!exitOf(level, portal)) return portal.id + " → " + portal.link + " (missing)";
  const std::string effect = describeScaling(linkScale(level, portal));
  return portal.id + (isPaired(level, portal) ? " ⇄ " : " → ") + portal.link +
         (effect.empty() ? "" : " · entering " + effect) + (portal.closed ? " (closed)" : "");
}

}  // namespace limen::tools
