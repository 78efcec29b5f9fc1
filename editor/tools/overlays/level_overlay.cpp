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

using renderer::Occlusion;

constexpr std::size_t kMaxLabels = 16;
constexpr int kDeepestLabel = 2;
/// Beyond this many selected things, each is outlined by its box alone.
constexpr std::size_t kMaxExactOutlines = 200;
/// Beyond this many, the lines are thinner.
constexpr std::size_t kFewOutlines = 4;
/// A mark of fewer pixels across is left out.
constexpr double kSmallestMark = 6;

glm::vec4 inkOf(const Geometry& geometry, const Portal& portal) {
  const Level& level = geometry.level();
  if (portal.closed || geometry.linkOverrides().contains(portal.id)) return ink::kRule;
  if (!exitOf(level, portal)) return ink::kLoose;
  return isPaired(level, portal) ? ink::kPaired : ink::kOneWay;
}

double linkScale(const Level& level, const Portal& portal) {
  const Portal* exit = exitOf(level, portal);
  return exit ? warpScale(portal, *exit) : 1;
}

/// The player as large as it would be at this end, if it is full size at the end that is more like a door.
void markScale(const Level& level, const Portal& portal, OverlayPen& pen) {
  const double scale = linkScale(level, portal);
  if (std::abs(scale - 1) < 1e-6) return;
  const double door = standardPortal(level, {}, glm::dmat4(1)).size.y;
  const bool isFullSize = std::abs(std::log(portal.size.y / door)) <= std::abs(std::log(portal.size.y * scale / door));
  const double size = isFullSize ? 1 : 1 / scale;
  const double radius = level.settings.player.radius * size;
  const glm::dvec3 feet(portal.size.x / 2 + portal.frame + 1.5 * radius, -portal.size.y / 2, 1.5 * radius);
  pen.lines(placed(playerFigure(level.settings.player, false),
                   glm::scale(poseOf(portal) * translation(feet), glm::dvec3(size))),
            ink::kSpawn, 2.5);
}

void markPortal(const ToolContext& scope, const Portal& portal, OverlayPen& pen) {
  const glm::dmat4 pose = poseOf(portal);
  const glm::vec4 color = inkOf(scope.geometry, portal);
  pen.lines(linesOf(scope.geometry, refOf(portal)), color, scope.lens.orthographic() ? 4 : 2);
  const glm::dvec3 sill(0, -portal.size.y / 2, 0);
  const glm::dvec3 out(0, 0, std::min(portal.size.x, portal.size.y) * 0.4);
  pen.lines(placed(arrow(sill, sill + out, {1, 0, 0}), pose), color, 2);
  markScale(scope.level(), portal, pen);
  if (portal.twoSided) pen.lines(placed(arrow(sill, sill - out, {1, 0, 0}), pose), color, 2);
}

bool isInSight(const renderer::View& view, const glm::dvec3& centre, double radius) {
  const auto holds = [&](const renderer::HalfSpace& side) { return glm::dot(side, glm::dvec4(centre, 1)) >= -radius; };
  return std::ranges::all_of(view.frustum, holds) &&
         2 * radius >= kSmallestMark * std::abs(view.camera.pixelSizeAt(centre));
}

/// The views are of one space. Only an orthographic one marks what walls hide.
std::vector<const Portal*> portalsIn(const ToolContext& scope, const scene::LevelScene& scene,
                                     const std::vector<const renderer::View*>& views) {
  if (scope.lens.orthographic()) return scope.geometry.portalsOf(scene.spaceId(views[0]->space));
  std::set<renderer::PortalIndex> indices;
  for (const renderer::View* view : views) indices.insert(view->portals.begin(), view->portals.end());
  std::vector<const Portal*> portals(indices.size());
  std::ranges::transform(indices, portals.begin(), [&](renderer::PortalIndex index) {
    return scope.level().portals.find(scene.portalId(index));
  });
  return portals;
}

void markSpace(const ToolContext& scope, const Id& space, const std::vector<const renderer::View*>& views,
               OverlayBuilder& book) {
  const auto worthMarking = [&](const auto& thing, double radius) {
    const auto sees = [&](const renderer::View* view) { return isInSight(*view, thing.position, radius); };
    return std::ranges::any_of(views, sees) && scope.shows(refOf(thing), thing);
  };
  // From above or from the side, marks are all that shows of what stands under a roof or lies edge on.
  OverlayPen pen =
      book.everywhere(space, scope.lens.orthographic() ? renderer::Occlusion::dimmed : renderer::Occlusion::hidden);
  for (const Object* object : scope.geometry.facelessOf(space)) {
    if (worthMarking(*object, glm::length(object->size)))
      pen.lines(linesOf(scope.geometry, refOf(*object)), object->cut ? ink::kCut : ink::kAiry, 1);
  }
  for (const Portal* portal : portalsIn(scope, book.scene(), views)) {
    if (worthMarking(*portal, glm::length(portal->size))) markPortal(scope, *portal, pen);
  }
  scope.level().lights.forEach([&](const Light& light) {
    if (light.space != space || !worthMarking(light, 0.2)) return;
    pen.lines(linesOf(scope.geometry, refOf(light)), {glm::vec3(scene::rgbOf(light.color)) / 255.0F, 1});
  });
  scope.level().volumes.forEach([&](const Volume& volume) {
    if (volume.space != space || !worthMarking(volume, glm::length(volume.size))) return;
    pen.lines(linesOf(scope.geometry, refOf(volume)), ink::faint(ink::kRule, 0.8F));
  });
  if (showsSpawn(scope, {space})) pen.lines(linesOf(scope.geometry, spawnRef()), ink::kSpawn, 2);
}

PortalPath passageTo(const renderer::ViewTree& plan, int view, const scene::LevelScene& scene) {
  PortalPath passage{scene.spaceId(plan.views[view].space), plan.views[view].warp};
  for (; plan.views[view].parent != renderer::kNone; view = plan.views[view].parent) {
    passage.portals.insert(passage.portals.begin(), scene.portalId(plan.views[view].portal));
  }
  return passage;
}

void labelPortals(const ToolContext& scope, const renderer::ViewTree& plan, OverlayBuilder& book) {
  struct Candidate {
    const Portal* portal;
    int view;
    double pixels;
  };
  std::vector<Candidate> candidates;
  for (int index = 0; index < std::ssize(plan.views); ++index) {
    const renderer::View& view = plan.views[index];
    if (!view.open() || view.depth >= kDeepestLabel) continue;
    for (const Portal* portal : portalsIn(scope, book.scene(), {&view})) {
      const double pixels = portal->size.y / view.camera.pixelSizeAt(portal->position);
      const bool isExit =
          index > 0 && std::abs(glm::dot(view.frustum[0], glm::dvec4(portal->position, 1))) < kFlushTolerance;
      if (isExit || pixels < 24 || !view.pixelOf(portal->position, kFlushTolerance)) continue;
      if (scope.shows(refOf(*portal), *portal)) candidates.push_back({portal, index, pixels});
    }
  }
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::pixels);
  candidates.resize(std::min(candidates.size(), kMaxLabels));
  std::set<const Portal*> named;
  for (const auto& [portal, view, pixels] : candidates) {
    const PortalPath passage = passageTo(plan, view, book.scene());
    const glm::dvec3 front = frontOf(*portal);
    if (!scope.sees(passage, portal->position) || !named.insert(portal).second) continue;
    const renderer::ViewCamera lens = scope.lensIn(passage);
    glm::dvec2 top = lens.pixelOf(portal->position).value_or(glm::dvec2(0));
    for (const glm::dvec3& corner : openingOf(*portal).corners)
      top.y = std::min(top.y, lens.pixelOf(corner).value_or(top).y);
    book.labels.push_back({top, describeLink(scope.geometry, *portal), inkOf(scope.geometry, *portal),
                           RayHit{refOf(*portal), passage, portal->position, front}});
  }
}

}  // namespace

std::vector<PortalPath> passagesOf(const renderer::ViewTree& plan, const scene::LevelScene& scene) {
  std::vector<PortalPath> passages;
  for (int view = 0; view < std::ssize(plan.views); ++view) {
    if (plan.views[view].open()) passages.push_back(passageTo(plan, view, scene));
  }
  return passages;
}

void markLevel(const ToolContext& scope, const renderer::ViewTree& plan, OverlayBuilder& book) {
  std::map<renderer::SpaceIndex, std::vector<const renderer::View*>> seen;
  for (const renderer::View& view : plan.views) {
    if (view.open()) seen[view.space].push_back(&view);
  }
  for (const auto& [space, views] : seen) markSpace(scope, book.scene().spaceId(space), views, book);
  labelPortals(scope, plan, book);
}

void markSelection(const ToolContext& scope, OverlayBuilder& book) {
  Selection things = scope.selection;
  std::erase_if(things, [](const Ref& ref) { return ref.kind == Kind::space; });
  things = withContents(scope.level(), things);
  std::map<Id, OverlayPen> pens;
  for (const Ref& ref : things) {
    const Object* object = ref.kind == Kind::object ? scope.level().objects.find(ref.key) : nullptr;
    if (ref == spawnRef() && !showsSpawn(scope, {spaceOf(scope.level(), ref)})) continue;
    const Lines lines = object && things.size() > kMaxExactOutlines
                            ? placed(boxEdges(localBoundsOf(*object)), poseOf(*object))
                            : linesOf(scope.geometry, ref);
    const Id space = object ? object->space : spaceOf(scope.level(), ref);
    if (!pens.contains(space)) pens.emplace(space, book.everywhere(space, renderer::Occlusion::dimmed));
    pens.at(space).lines(lines, ink::kSelected, things.size() > kFewOutlines ? 1.5 : 2.5);
  }
}

std::string describeScaling(double scale) {
  if (std::abs(scale - 1) <= 1e-6) return {};
  return (scale < 1 ? "shrinks you ×" : "grows you ×") + shortNumber(scale);
}

std::string describeLink(const Geometry& geometry, const Portal& portal) {
  const Level& level = geometry.level();
  if (const Id& link = geometry.visibleLinkOf(portal); geometry.linkOverrides().contains(portal.id))
    return portal.id + (link.empty() ? " closed" : " → " + link) + " (previewed)";
  if (portal.link.empty()) return portal.id + " (unlinked)";
  if (!exitOf(level, portal)) return portal.id + " → " + portal.link + " (missing)";
  const std::string effect = describeScaling(linkScale(level, portal));
  return portal.id + (isPaired(level, portal) ? " ⇄ " : " → ") + portal.link +
         (effect.empty() ? "" : " · entering " + effect) + (portal.closed ? " (closed)" : "");
}

}  // namespace limen::tools
