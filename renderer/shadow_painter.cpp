#include "renderer/shadow_painter.h"

#include "renderer/extent.h"

namespace limen::render {
namespace {

constexpr int kFramesKept = 30;
/// Later sites lie in small views, and get maps of half the side.
constexpr std::size_t kSharpSites = 3;
constexpr std::size_t kMostBeams = 8;  // of one site
/// The cosine over which a beam carries on a space's own sun. shaders/light.glsl has it too.
constexpr double kSameSun = 0.9999;

}  // namespace

ShadowPainter::ShadowPainter(Copies& copies) : copies_(copies) { unshaded_.begin({0, 0}, unshaded_.size().x, 1); }

std::vector<Shadows> ShadowPainter::paint(const Scene& scene, const Frame& frame, const Lighting& lighting,
                                          Stats& stats) {
  scene_ = &scene;
  frame_ = &frame;
  stats_ = &stats;
  std::erase_if(kept_, [](Kept& kept) { return ++kept.framesIdle > kFramesKept; });
  for (const GLenum feature : {GL_DEPTH_CLAMP, GL_DEPTH_TEST, GL_SCISSOR_TEST, GL_CLIP_DISTANCE0}) glEnable(feature);
  const int fullSide = effortOf(frame.quality).shadowSide;
  const int beamSide = fullSide * 3 / 8;
  if (beamMaps_ && beamMaps_->size().x != beamSide * kBeamTiles) {
    beamMaps_.reset();
    kept_.clear();
  }
  std::vector<Shadows> all;
  for (const Site& site : lighting.sites) {
    const int side = fullSide / (all.size() < kSharpSites ? 1 : 2);
    Shadows& shadows = all.emplace_back();
    std::vector<PortalIndex> narrowed;
    for (const Beam& beam : site.beams) {
      const auto tile = shadows.beams.size() < kMostBeams ? paintBeam(site, beam, beamSide) : std::nullopt;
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

ShadowPainter::Kept& ShadowPainter::keptFor(SpaceIndex space, PortalIndex portal, int side) {
  const std::pair owner(space, portal);
  auto found = std::ranges::find_if(
      kept_, [&](const Kept& kept) { return kept.owner == owner && kept.side == side && kept.framesIdle > 0; });
  if (found == kept_.end()) found = kept_.insert(found, Kept{owner, side});
  found->framesIdle = 0;
  return *found;
}

const DepthMap* ShadowPainter::paintCascades(const Site& site, int side, const std::vector<PortalIndex>& narrowed) {
  Kept& kept = keptFor(site.space, kNone, side);
  if (!kept.map) kept.map = std::make_unique<DepthMap>(glm::ivec2(2 * side, side));
  const auto& version = scene_->spaces[site.space].version;
  for (int index = 0; index < std::ssize(site.cascades); ++index) {
    const Casting casting{.space = site.space, .toMap = site.cascades[index].toMap, .narrowed = narrowed};
    Contents contents{.versions = {version}, .toMap = casting.toMap, .narrowed = narrowed};
    const std::vector<const Mover*> movers = index == 0 ? moversIn(casting, contents) : std::vector<const Mover*>();
    if (version && contents == kept.contents[index]) continue;
    kept.contents[index] = std::move(contents);
    kept.map->begin({index * side, 0}, side, 1);
    castStill(casting, site.cascades[index].width / side);
    for (const Mover* mover : movers) cast(casting, mover->instance, mover->slices);
  }
  return kept.map.get();
}

std::optional<glm::ivec2> ShadowPainter::freeTile() {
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

std::optional<glm::ivec2> ShadowPainter::paintBeam(const Site& site, const Beam& beam, int side) {
  const Portal& portal = scene_->portals[beam.gate.portal];
  const glm::dmat4 back = glm::inverse(portal.warp);
  // Neither side is shaded by the wall that its end lies on.
  const Casting here{site.space, beam.frame.toMap, advanced(beam.gate.front(), 2 * kFlushDepth)};
  const HalfSpace exit = -beam.gate.front() * back;
  const Casting beyond{portal.exitSpace, here.toMap * back,
                       advanced(exit / glm::length(glm::dvec3(exit)), 2 * kFlushDepth)};

  Kept& kept = keptFor(site.space, beam.gate.portal, side);
  Contents contents{{scene_->spaces[here.space].version, scene_->spaces[beyond.space].version}, here.toMap};
  const bool isSame = contents.versions[0] && contents.versions[1] && contents.versions == kept.contents[0].versions &&
                      contents.toMap == kept.contents[0].toMap;
  if (isSame && !kept.tile) return {};
  const std::array movers{moversIn(here, contents), moversIn(beyond, contents)};
  if (isSame && contents == kept.contents[0]) return kept.tile;
  if (!kept.tile) kept.tile = freeTile();
  if (!kept.tile) return {};
  kept.contents[0] = std::move(contents);

  if (!beamMaps_) beamMaps_.emplace(glm::ivec2(side * kBeamTiles));
  beamMaps_->begin(*kept.tile * side, side, 0);
  const auto paintOpening = [&](GLenum test) {
    glDepthFunc(test);
    glDepthRange(1, 1);
    castPortal({site.space, here.toMap}, portal);
    glDepthRange(0, 1);
    glDepthFunc(GL_LESS);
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
  for (const Mover* mover : movers[0]) cast(here, mover->instance, mover->slices);
  for (const Mover* mover : movers[1]) cast(beyond, mover->instance, mover->slices);
  return kept.tile;
}

std::vector<const Mover*> ShadowPainter::moversIn(const Casting& casting, Contents& contents) const {
  std::vector<const Mover*> movers;
  for (const Mover& mover : frame_->movers) {
    if (mover.space != casting.space || isEmpty(mover.instance)) continue;
    if (!Extent(mover.instance).showsIn(casting.toMap)) continue;
    movers.push_back(&mover);
    contents.movers.emplace_back(mover.instance.mesh.get(), mover.instance.pose);
  }
  return movers;
}

void ShadowPainter::castStill(const Casting& casting, double texel) {
  const Space& space = scene_->spaces[casting.space];
  for (const Instance& instance : space.instances) {
    if (isEmpty(instance)) continue;
    const Extent extent(instance);
    if (extent.radius > texel / 2 && extent.reachesInto(casting.kept) && extent.showsIn(casting.toMap)) {
      cast(casting, instance);
    }
  }
  const glm::dvec3 onward = glm::transpose(casting.toMap)[2];
  for (const PortalIndex index : space.portals) {
    const Portal& portal = scene_->portals[index];
    const glm::dvec3 centre = casting.toMap * portal.pose[3];
    const auto [low, high] = boundsOf(portal.outline);
    const glm::dmat4 rows = glm::transpose(casting.toMap);
    const glm::dvec2 reach =
        glm::distance(low, high) * glm::dvec2(glm::length(glm::dvec3(rows[0])), glm::length(glm::dvec3(rows[1])));
    if (glm::any(glm::greaterThan(glm::abs(glm::dvec2(centre)), reach + 1.0))) continue;
    // Seen from the shade, a portal shows another space and not this sun. A back that is not seen casts none.
    if (!portal.twoSided && glm::dot(glm::dvec3(portal.pose[2]), onward) <= 0) continue;
    Portal cast = portal;
    if (std::ranges::binary_search(casting.narrowed, index)) {
      const glm::dvec2 middle = (low + high) / 2.0;
      const glm::dvec2 share = glm::max(1.0 - 8 * texel / (high - low), 0.0);
      for (glm::dvec2& corner : cast.outline) corner = middle + (corner - middle) * share;
    }
    castPortal(casting, cast);
  }
}

void ShadowPainter::cast(const Casting& casting, const Instance& instance, std::span<const HalfSpace> slices) {
  const Vertices& vertices = copies_.of(instance.mesh);
  // What is cut open shows its inside to the sun.
  const bool isWhole = slices.empty() && casting.kept == Casting().kept;
  forEachRun(instance, instance.mesh->parts.size(), [&](const Material& material, const Part& run) {
    if (material.showsThrough()) return;
    const bool isHoled = material.blend == Blend::cutout && material.texture.image;
    const MeshProgram& program = isHoled ? holed_ : solid_;
    program.use();
    program.place(instance, casting.toMap, casting.kept, slices);
    if (isHoled) {
      program.map(material);
      glUniform1f(program.uniform("cutoff"), material.cutoff);
      copies_.bind(kColorUnit, material.texture, effortOf(frame_->quality));
    }
    turn(GL_CULL_FACE, isWhole && !material.twoSided);
    vertices.drawIndexed(run, *stats_);
  });
}

void ShadowPainter::castPortal(const Casting& casting, const Portal& portal) {
  std::vector<glm::vec3> corners;
  corners.reserve(portal.outline.size());
  for (const glm::dvec2& corner : portal.outline) corners.emplace_back(corner, 0);
  outline_.fill(std::as_bytes(std::span(corners)), GL_STREAM_DRAW);
  solid_.use();
  solid_.place({.pose = portal.pose}, casting.toMap, casting.kept, {});
  glDisable(GL_CULL_FACE);
  outline_.draw(GL_TRIANGLE_FAN, 0, corners.size(), *stats_);
}

}  // namespace limen::render
