#include "renderer/planning/light_assignment.h"

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "renderer/core/oriented_box.h"

namespace limen::renderer {
namespace {

// Half the widths of the cascades, in the viewer's scale.
constexpr double kNearShadows = 16;
constexpr double kFarShadows = 192;
/// Each costs a shadow map. In the smallest views of a frame that has more, a sun that casts shadows is left out.
constexpr std::size_t kMaxSunnySites = 12;
constexpr std::size_t kMaxGates = 32;
constexpr std::size_t kFewInstances = 64;

/// A box in a frame whose Z runs with the sunlight.
struct SunBox {
  glm::dmat3 turn{1};
  glm::dvec3 low{std::numeric_limits<double>::max()};
  glm::dvec3 high = -low;

  SunBox(const glm::dvec3& towardSun, const glm::dvec3& upward) {
    glm::dvec3 right = glm::cross(towardSun, upward);
    if (glm::length(right) < 1e-3) right = glm::cross(towardSun, glm::dvec3(upward.y, -upward.z, upward.x));
    right = glm::normalize(right);
    turn = glm::transpose(glm::dmat3(right, glm::cross(towardSun, right), -towardSun));
  }

  void include(const glm::dvec3& point, const glm::dvec3& reach = {}) {
    low = glm::min(low, turn * point - reach);
    high = glm::max(high, turn * point + reach);
  }

  void include(const Space& space) {
    const glm::dmat3 axes = glm::transpose(turn);
    const auto take = [&](const OrientedBox& extent) {
      include(extent.centre, {extent.along(axes[0]), extent.along(axes[1]), extent.along(axes[2])});
    };
    // That of a crowded space changes in steps, so that an edit seldom moves its maps.
    if (space.instances.size() > kFewInstances) {
      const Aabb all = space.instanceBoxes.bounds();
      const double step = std::exp2(std::ceil(std::log2(glm::length(all.size()) / 32)));
      take(OrientedBox(Aabb{glm::floor(all.low / step) * step, glm::ceil(all.high / step) * step}));
      return;
    }
    for (const Instance& instance : space.instances) {
      if (!isEmpty(instance)) take(OrientedBox(instance));
    }
  }

  /// With a margin, so that its own edges can be filtered.
  ShadowProjection frame() const {
    const glm::dvec3 half = glm::max(high - low, 1e-6) * 0.52;
    return {
        glm::scale(glm::dmat4(1), 1.0 / half) * glm::translate(glm::dmat4(1), (low + high) / -2.0) * glm::dmat4(turn),
        2 * std::max(half.x, half.y)};
  }
};

/// The part of the box within `reach` of a point, across the sunlight. It moves in steps, so that it can be kept.
SunBox partAround(SunBox box, const glm::dvec3& point, double reach) {
  const glm::dvec3 centre = glm::round(box.turn * point / (reach * 0.26)) * (reach * 0.26);
  for (int axis = 0; axis < 2; ++axis) {
    if (box.high[axis] - box.low[axis] <= 2 * reach) continue;
    box.low[axis] = centre[axis] - reach;
    box.high[axis] = centre[axis] + reach;
  }
  return box;
}

std::vector<ShadowProjection> cascadesOf(const Space& space, const LightingRegion& site) {
  SunBox all(space.sun.direction, space.up);
  all.include(space);
  if (all.low.x > all.high.x) return {};
  // Bodies move about outside what stands still.
  all.low -= 4 * site.scale;
  all.high += 4 * site.scale;
  const ShadowProjection near = partAround(all, site.focus, kNearShadows * site.scale).frame();
  const ShadowProjection far = partAround(all, site.focus, kFarShadows * site.scale).frame();
  return far.width < near.width * 1.25 ? std::vector{far} : std::vector{near, far};
}

/// Those that look largest from the site's focus first.
std::vector<LightPortal> gatesOf(const Scene& scene, const LightingRegion& site) {
  std::vector<std::pair<double, PortalIndex>> ranked;
  for (const PortalIndex index : scene.spaces[site.space].portals) {
    const Portal& portal = scene.portals[index];
    ranked.emplace_back(glm::distance(glm::dvec3(portal.pose[3]), site.focus) / glm::length(portal.outline[0]), index);
  }
  const auto last = ranked.begin() + std::min(ranked.size(), kMaxGates);
  std::ranges::partial_sort(ranked, last);
  std::vector<LightPortal> gates;
  for (const auto& entry : std::span(ranked.begin(), last)) {
    const Portal& portal = scene.portals[entry.second];
    const auto [low, high] = boundsOf(portal.outline);
    const glm::dmat4 pose = glm::translate(portal.pose, glm::dvec3((low + high) / 2.0, 0));
    gates.push_back({entry.second, glm::inverse(pose), (high - low) / 2.0, pose[3]});
    if (!portal.twoSided) continue;
    gates.push_back(gates.back());
    gates.back().frame = glm::scale(glm::dmat4(1), {1, 1, -1}) * gates.back().frame;
  }
  return gates;
}

/// Whether the light stands at least `depth` behind the gate, and within range of its opening.
bool shinesInto(const Light& light, const LightPortal& gate, double depth) {
  const glm::dvec3 at = gate.frame * glm::dvec4(light.position, 1);
  const glm::dvec3 away(glm::max(glm::abs(glm::dvec2(at)) - gate.half, 0.0), at.z);
  return light.intensity > 0 && -at.z >= depth && glm::length(away) < light.range;
}

void addOwnLamps(const Space& space, const std::vector<LightPortal>& gates, LightingRegion& site) {
  for (const Light& light : space.lights) {
    if (light.intensity <= 0 || light.range <= 0) continue;
    VirtualLight lamp{light, {}, true};
    double most = 0;
    for (const LightPortal& gate : gates) {
      const double share = std::sqrt(gate.half.x * gate.half.y) / glm::distance(gate.centre, light.position);
      if (share <= most || !shinesInto(light, gate, 2 * kFlushDepth)) continue;
      most = share;
      lamp.gate = gate;
    }
    site.lamps.push_back(lamp);
  }
}

/// `all` holds the space that it falls in.
PortalSun beamThrough(const Scene& scene, const SunBox& all, const LightPortal& gate, const Sun& sun) {
  const Portal& portal = scene.portals[gate.portal];
  SunBox box(sun.direction, portal.pose[1]);
  for (const glm::dvec2& corner : portal.outline) box.include(portal.pose * glm::dvec4(corner, 0, 1));
  const glm::dvec3 onward = all.turn * -sun.direction;
  if (all.low.x <= all.high.x) {
    box.high.z = std::max(box.high.z, glm::dot(glm::max(onward * all.low, onward * all.high), glm::dvec3(1)));
  }
  box.high.z += 4 * glm::length(gate.half);
  return {gate, sun, box.frame()};
}

void addLightFromBeyond(const Scene& scene, const LightPortal& gate, std::optional<SunBox>& all, LightingRegion& site) {
  const Portal& portal = scene.portals[gate.portal];
  const Space& beyond = scene.spaces[portal.exitSpace];
  const glm::dmat4 back = glm::inverse(portal.warp);
  const double scale = glm::length(back[0]);
  const glm::dmat3 turn = glm::dmat3(back) / scale;
  const glm::dvec3 exit = portal.warp * glm::dvec4(gate.centre, 1);
  for (Light light : beyond.lights) {
    if (glm::distance(light.position, exit) > light.range + glm::length(gate.half) / scale) continue;
    light.position = back * glm::dvec4(light.position, 1);
    light.aim = turn * light.aim;
    light.range *= scale;
    light.intensity *= scale * scale;
    if (shinesInto(light, gate, -kFlushDepth)) site.lamps.push_back({light, gate});
  }
  if (const glm::vec3 surplus = beyond.ambient - scene.spaces[site.space].ambient; surplus != glm::vec3(0)) {
    site.spills.push_back({gate, surplus, 5 * std::sqrt(gate.half.x * gate.half.y)});
  }
  Sun sun = beyond.sun;
  sun.direction = turn * sun.direction;
  const bool comesIn = sun.light != glm::vec3(0) && glm::dot(sun.direction, glm::dvec3(gate.front())) < -0.01;
  if (!comesIn) return;
  if (!all) all.emplace(glm::dvec3(0, 0, 1), glm::dvec3(0, 1, 0)).include(scene.spaces[site.space]);
  site.beams.push_back(beamThrough(scene, *all, gate, sun));
}

/// A little way into what the view shows.
LightingRegion siteFor(const Scene& scene, const View& view) {
  const ViewCamera& lens = view.camera;
  const double size = lens.orthographic() ? glm::length(lens.spread()) / kNearShadows : lens.scale();
  LightingRegion site{view.space, lens.eye(), std::exp2(std::clamp(std::round(std::log2(size)), -6.0, 6.0))};
  if (view.parent != kNone) {
    site.focus = scene.portals[view.portal].warp * scene.portals[view.portal].pose[3];
  } else if (lens.orthographic()) {
    site.focus += glm::dvec3(lens.ahead()) * (lens.reach() / 2);
  }
  site.focus += glm::dvec3(view.frustum.front()) * (kNearShadows * site.scale * 0.4);
  return site;
}

}  // namespace

Lighting planLighting(const Scene& scene, const ViewTree& plan) {
  Lighting lighting{{}, std::vector(plan.views.size(), kNone)};
  std::vector<const View*> views;
  for (const View& view : plan.views) {
    if (view.open()) views.push_back(&view);
  }
  std::ranges::stable_sort(views, std::greater(), &View::pixels);

  std::size_t sunny = 0;
  for (const View* view : views) {
    LightingRegion site = siteFor(scene, *view);
    const auto isShared = [&](const LightingRegion& other) {
      const double reach = other.cascades.size() == 2 && sunny < kMaxSunnySites / 3 ? kNearShadows : kFarShadows / 2;
      return other.space == site.space && glm::distance(other.focus, site.focus) < reach * other.scale;
    };
    const auto shared = std::ranges::find_if(lighting.sites, isShared);
    lighting.siteOfView[view - plan.views.data()] = static_cast<int>(shared - lighting.sites.begin());
    if (shared != lighting.sites.end()) continue;

    const Space& space = scene.spaces[site.space];
    const std::vector<LightPortal> gates = gatesOf(scene, site);
    addOwnLamps(space, gates, site);
    std::optional<SunBox> all;
    for (const LightPortal& gate : gates) {
      if (scene.portals[gate.portal].exitSpace != kNone) addLightFromBeyond(scene, gate, all, site);
    }
    const bool castsShadows = space.sun.shadows && space.sun.light != glm::vec3(0);
    if (sunny < kMaxSunnySites || !castsShadows) site.sun = space.sun;
    if (sunny >= kMaxSunnySites) site.beams.clear();
    if (sunny < kMaxSunnySites && castsShadows) site.cascades = cascadesOf(space, site);
    if (!site.cascades.empty() || !site.beams.empty()) ++sunny;
    lighting.sites.push_back(std::move(site));
  }
  return lighting;
}

glm::vec3 lightOf(const Rgb& color) { return glm::convertSRGBToLinear(glm::vec3(color) / 255.0F); }

}  // namespace limen::renderer
