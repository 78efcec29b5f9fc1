#include "renderer/passes/shadow_pass.h"

#include <utility>

#include "renderer/core/oriented_box.h"

namespace limen::renderer {
namespace {

constexpr int kFramesKept = 30;
/// Later sites lie in small views, and get maps of half the side.
constexpr std::size_t kSharpSites = 3;
constexpr std::size_t kMaxBeams = 8;  // of one site
/// The cosine over which a beam carries on a space's own sun. shaders/light.glsl has it too.
constexpr double kSameSun = 0.9999;

const Aabb kWholeMap{glm::dvec3(-1), glm::dvec3(1)};

glm::dvec3 middleOf(const glm::dmat4& toMap) { return glm::inverse(toMap)[3]; }

Aabb onMap(const OrientedBox& extent, const glm::dmat4& toMap) {
  if (!extent.showsIn(toMap)) return {};
  const glm::dmat4 rows = glm::transpose(toMap);
  const glm::dvec3 centre(glm::dvec2(toMap * glm::dvec4(extent.centre, 1)), 0);
  const glm::dvec3 half(extent.along(rows[0]), extent.along(rows[1]), 0);
  return {centre - half, centre + half};
}

/// With a margin, for the rounding of the rasteriser.
Rect texelsOf(const Aabb& part, int side) {
  const auto texelOf = [&](const glm::dvec3& point, int margin) {
    return glm::clamp(
        glm::ivec2(glm::floor((glm::clamp(glm::dvec2(point), -1.0, 1.0) + 1.0) / 2.0 * double(side))) + margin, 0,
        side);
  };
  return {texelOf(part.low, -1), texelOf(part.high, 2) - texelOf(part.low, -1)};
}

glm::dmat4 ontoPart(const Rect& part, int side) {
  const glm::dvec2 middle = glm::dvec2(2 * part.corner + part.size) / double(side) - 1.0;
  return glm::translate(glm::scale(glm::dmat4(1), {double(side) / glm::dvec2(part.size + 2), 1}), {-middle, 0});
}

}  // namespace

ShadowPass::ShadowPass(GpuResourceCache& copies) : copies_(copies) { unshaded_.begin({0, 0}, unshaded_.size().x, 1); }

std::vector<ShadowMaps> ShadowPass::paint(const Scene& scene, const Frame& frame, const Lighting& lighting,
                                          FrameStats& stats) {
  scene_ = &scene;
  frame_ = &frame;
  stats_ = &stats;
  std::erase_if(kept_, [](Kept& kept) { return ++kept.framesIdle > kFramesKept; });
  for (const GLenum feature : {GL_DEPTH_CLAMP, GL_DEPTH_TEST, GL_SCISSOR_TEST, GL_CLIP_DISTANCE0}) turn(feature, true);
  const int fullSide = settingsOf(frame.quality).shadowSide;
  const int beamSide = fullSide * 3 / 8;
  if (beamMaps_ && beamMaps_->size().x != beamSide * kBeamTiles) {
    beamMaps_.reset();
    kept_.clear();
  }
  std::vector<ShadowMaps> all;
  for (const LightingRegion& site : lighting.sites) {
    const int side = fullSide / (all.size() < kSharpSites ? 1 : 2);
    ShadowMaps& shadows = all.emplace_back();
    std::vector<PortalIndex> narrowed;
    for (const PortalSun& beam : site.beams) {
      const auto tile = shadows.beams.size() < kMaxBeams ? paintBeam(site, beam, beamSide) : std::nullopt;
      if (tile) shadows.beams.emplace_back(&beam, *tile);
      if (tile && glm::dot(beam.sun.direction, site.sun.direction) > kSameSun) narrowed.push_back(beam.gate.portal);
    }
    std::ranges::sort(narrowed);
    shadows.sun = site.cascades.empty() ? &unshaded_ : paintCascades(site, side, narrowed);
    shadows.beamMaps = beamMaps_ ? &*beamMaps_ : &unshaded_;
  }
  stopSlicing();
  return all;
}

ShadowPass::Kept& ShadowPass::keptFor(SpaceIndex space, PortalIndex portal, int side) {
  const std::pair owner(space, portal);
  auto found = std::ranges::find_if(
      kept_, [&](const Kept& kept) { return kept.owner == owner && kept.side == side && kept.framesIdle > 0; });
  if (found == kept_.end()) found = kept_.insert(found, Kept{owner, side});
  found->framesIdle = 0;
  return *found;
}

const DepthMap* ShadowPass::paintCascades(const LightingRegion& site, int side,
                                          const std::vector<PortalIndex>& narrowed) {
  Kept& kept = keptFor(site.space, kNone, side);
  if (!kept.map) kept.map = std::make_unique<DepthMap>(glm::ivec2(2 * side, side));
  for (int index = 0; index < std::ssize(site.cascades); ++index) {
    const bool isNear = index == 0;
    Casting casting{.space = site.space,
                    .toMap = site.cascades[index].toMap,
                    .narrowed = narrowed,
                    .seconds = isNear ? frame_->seconds : 0};
    const std::vector<const DynamicInstance*> movers =
        isNear ? moversIn(casting) : std::vector<const DynamicInstance*>();
    Contents& contents = kept.contents[index];
    auto [stale, moved] = renew(contents, casting, movers);
    stale.include(moved);
    if (stale.empty()) continue;
    const Rect part = texelsOf(stale, side);
    casting.toPart = ontoPart(part, side) * casting.toMap;
    kept.map->begin({index * side, 0}, side, 1, part);
    std::erase_if(contents.actors, [&](const Aabb& box) { return OrientedBox(box).showsIn(casting.toPart); });
    std::ranges::copy(castStill(casting, site.cascades[index].width / side), std::back_inserter(contents.actors));
    cast(casting, movers);
  }
  return kept.map.get();
}

std::optional<glm::ivec2> ShadowPass::freeTile() {
  for (int index = 0; index < kBeamTiles * kBeamTiles; ++index) {
    const std::optional tile = glm::ivec2(index % kBeamTiles, index / kBeamTiles);
    if (std::ranges::count(kept_, tile, &Kept::tile) == 0) return tile;
  }
  // One that this frame has not asked for yet may still be wanted.
  const auto idle = std::ranges::find_if(kept_, [](const Kept& kept) { return kept.tile && kept.framesIdle > 1; });
  if (idle == kept_.end()) return {};
  const std::optional<glm::ivec2> tile = idle->tile;
  kept_.erase(idle);
  return tile;
}

std::optional<glm::ivec2> ShadowPass::paintBeam(const LightingRegion& site, const PortalSun& beam, int side) {
  const Portal& portal = scene_->portals[beam.gate.portal];
  const glm::dmat4 back = glm::inverse(portal.warp);
  // Neither side is shaded by the wall that its end lies on.
  const Casting here{site.space, beam.frame.toMap, advanced(beam.gate.front(), 2 * kFlushDepth)};
  const HalfSpace exit = -beam.gate.front() * back;
  const Casting beyond{portal.exitSpace, here.toMap * back,
                       advanced(exit / glm::length(glm::dvec3(exit)), 2 * kFlushDepth)};

  Kept& kept = keptFor(site.space, beam.gate.portal, side);
  const std::array movers{moversIn(here), moversIn(beyond)};
  const std::array stale{renew(kept.contents[0], here, movers[0]), renew(kept.contents[1], beyond, movers[1])};
  const bool isSame = stale[0][0].empty() && stale[1][0].empty();
  if (isSame && (!kept.tile || (stale[0][1].empty() && stale[1][1].empty()))) return kept.tile;
  if (!kept.tile) kept.tile = freeTile();
  if (!kept.tile) {
    kept.contents = {};
    return {};
  }

  if (!beamMaps_) beamMaps_.emplace(glm::ivec2(side * kBeamTiles));
  beamMaps_->begin(*kept.tile * side, side, 0);
  const auto paintOpening = [&](GLenum test) {
    testDepth(test);
    glDepthRange(1, 1);
    castPortal({site.space, here.toMap}, portal);
    glDepthRange(0, 1);
    testDepth(GL_LESS);
  };
  paintOpening(GL_ALWAYS);
  if (beam.sun.shadows) castStill(beyond, 0);
  // Most exits lie indoors. Waiting once to learn that spares every later pixel a look at the map.
  if (!isSame && !drawsAnything([&] { paintOpening(GL_LEQUAL); })) {
    kept.tile.reset();
    return {};
  }
  if (!beam.sun.shadows) return kept.tile;
  castStill(here, 0);
  cast(here, movers[0]);
  cast(beyond, movers[1]);
  return kept.tile;
}

std::vector<const DynamicInstance*> ShadowPass::moversIn(const Casting& casting) const {
  std::vector<const DynamicInstance*> movers;
  for (const DynamicInstance& mover : frame_->dynamicInstances) {
    if (mover.space == casting.space && !isEmpty(mover.instance) && OrientedBox(mover.instance).showsIn(casting.toMap))
      movers.push_back(&mover);
  }
  return movers;
}

std::array<Aabb, 2> ShadowPass::renew(Contents& contents, const Casting& casting,
                                      std::span<const DynamicInstance* const> movers) const {
  const Space& space = scene_->spaces[casting.space];
  Aabb still;
  if (!space.version || contents.version != space.version || contents.toMap != casting.toMap ||
      !std::ranges::equal(contents.narrowed, casting.narrowed)) {
    contents = {space.version, space.touched.size(), casting.toMap, {casting.narrowed.begin(), casting.narrowed.end()}};
    still = kWholeMap;
  }
  for (; contents.touches < space.touched.size(); ++contents.touches)
    still.include(onMap(OrientedBox(space.touched[contents.touches]), casting.toMap));

  Aabb moved;
  const bool isLater = std::exchange(contents.seconds, casting.seconds) != casting.seconds;
  for (const Aabb& actor : isLater ? contents.actors : std::span<const Aabb>())
    moved.include(onMap(OrientedBox(actor), casting.toMap));
  const std::vector<Instance> before = std::exchange(contents.movers, {});
  for (const DynamicInstance* mover : movers) contents.movers.push_back(mover->instance);
  for (std::size_t index = 0; index < std::max(before.size(), movers.size()); ++index) {
    const Instance* then = index < before.size() ? &before[index] : nullptr;
    const Instance* now = index < movers.size() ? &contents.movers[index] : nullptr;
    if (then && now && then->mesh == now->mesh && then->pose == now->pose && !(isLater && now->animation)) continue;
    for (const Instance* instance : {then, now}) {
      if (instance) moved.include(onMap(OrientedBox(*instance), casting.toMap));
    }
  }
  return {still, moved};
}

std::vector<Aabb> ShadowPass::castStill(const Casting& casting, double texel) {
  const Space& space = scene_->spaces[casting.space];
  const auto reaches = [&](const Aabb& box) {
    return OrientedBox(box).reachesInto(casting.kept) && OrientedBox(box).showsIn(casting.toPart);
  };
  std::vector<const Instance*> casters;
  std::vector<Aabb> actors;
  space.instanceBoxes.query(reaches, [&](int index) {
    const Instance& instance = space.instances[index];
    if (OrientedBox(instance).radius > texel / 2) casters.push_back(&instance);
    if (instance.animation) actors.push_back(OrientedBox(instance).box());
  });
  std::ranges::sort(casters, {}, [](const Instance* one) { return std::tie(one->mesh, one->materials); });
  for (auto first = casters.begin(); first != casters.end();) {
    auto last = first + 1;
    while (last != casters.end() && last - first < std::ptrdiff_t{kMaxInstances} && areAlike(**first, **last)) ++last;
    cast(casting, std::span(std::exchange(first, last), last));
  }

  const glm::dvec3 onward = glm::transpose(casting.toMap)[2];
  space.portalBoxes.query(reaches, [&](PortalIndex index) {
    const Portal& portal = scene_->portals[index];
    // Seen from the shade, a portal shows another space and not this sun. A back that is not seen casts none.
    if (!portal.twoSided && glm::dot(glm::dvec3(portal.pose[2]), onward) <= 0) return;
    Portal cast = portal;
    if (std::ranges::binary_search(casting.narrowed, index)) {
      const auto [low, high] = boundsOf(portal.outline);
      const glm::dvec2 middle = (low + high) / 2.0;
      const glm::dvec2 share = glm::max(1.0 - 8 * texel / (high - low), 0.0);
      for (glm::dvec2& corner : cast.outline) corner = middle + (corner - middle) * share;
    }
    castPortal(casting, cast);
  });
  return actors;
}

void ShadowPass::cast(const Casting& casting, std::span<const DynamicInstance* const> movers) {
  for (const DynamicInstance* mover : movers) {
    if (OrientedBox(mover->instance).showsIn(casting.toPart))
      cast(casting, std::array{&mover->instance}, mover->slices);
  }
}

void ShadowPass::cast(const Casting& casting, std::span<const Instance* const> instances,
                      std::span<const HalfSpace> slices) {
  const Instance& instance = *instances[0];
  const VertexBuffer& vertices = copies_.of(instance, casting.seconds, {});
  // What is cut open shows its inside to the sun.
  const bool isWhole = slices.empty() && casting.kept == Casting().kept;
  forEachRun(instance, instance.mesh->submeshes.size(), [&](const Material& material, const Submesh& run) {
    if (material.showsThrough()) return;
    const bool isHoled = material.blend == Blend::cutout && material.texture.image;
    const MeshProgram& program = isHoled ? holed_ : solid_;
    program.use();
    program.place(instances, casting.toMap, middleOf(casting.toMap), casting.kept, slices);
    if (isHoled) {
      program.set("mapping", material.mapping);
      program.set("cutoff", material.cutoff);
      copies_.bind(kColorUnit, material.texture, settingsOf(frame_->quality));
    }
    turn(GL_CULL_FACE, isWhole && !material.twoSided);
    vertices.drawIndexed(run, instances.size(), *stats_);
  });
}

void ShadowPass::castPortal(const Casting& casting, const Portal& portal) {
  std::vector<glm::vec3> corners;
  corners.reserve(portal.outline.size());
  for (const glm::dvec2& corner : portal.outline) corners.emplace_back(corner, 0);
  outline_.fill(std::as_bytes(std::span(corners)), GL_STREAM_DRAW);
  solid_.use();
  const Instance placed{.pose = portal.pose};
  solid_.place(std::array{&placed}, casting.toMap, middleOf(casting.toMap), casting.kept, {});
  turn(GL_CULL_FACE, false);
  outline_.draw(GL_TRIANGLE_FAN, 0, corners.size(), *stats_);
}

}  // namespace limen::renderer
