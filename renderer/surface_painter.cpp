#include "renderer/surface_painter.h"

#include <algorithm>
#include <glm/gtc/color_space.hpp>
#include <utility>

#include "renderer/clipping.h"

namespace limen::render {
namespace {

constexpr std::size_t kLampsPerInstance = 8;

/// The sky's hue, but not its brightness: a space under a black sky is as easy to work in as any.
glm::vec3 skyLightOf(const Rgb& sky) {
  const glm::vec3 color = toUnit(sky) + 0.15F;
  return glm::mix(glm::vec3(1), color / std::max({color.r, color.g, color.b}), 0.4F) * 0.72F;
}

bool isOutsideOf(const Instance& room, const Lens& lens) {
  if (room.mesh->hollow.empty()) return false;
  const auto isBehind = [&](const HalfSpace& wall) {
    return heightAbove(wall, glm::inverse(room.pose) * glm::dvec4(lens.eye(), 1)) < -kFlushDepth;
  };
  return lens.orthographic() || std::ranges::any_of(room.mesh->hollow, isBehind);
}

/// The view's exit and the mover's own slices, in the mesh's frame. A portal hides the last kFlushDepth, and part of a
/// pixel, of what goes into it. So a mover that comes out of the exit reaches back by `overlap` to close the gap.
std::array<glm::vec4, kMaxSlices + 1> slicesOf(const Instance& instance, const Mover* mover, const HalfSpace& exit,
                                               double overlap) {
  std::array<glm::vec4, kMaxSlices + 1> slices{glm::vec4(exit * instance.pose)};
  for (std::size_t index = 0; mover && index < std::min(mover->slices.size(), kMaxSlices); ++index) {
    const HalfSpace& own = mover->slices[index];
    slices[index + 1] = own * instance.pose;
    if (glm::distance(own, exit) < overlap) {
      slices[0] = slices[index + 1] = (exit + HalfSpace(0, 0, 0, overlap)) * instance.pose;
    }
  }
  return slices;
}

void switchSlices(const Mover* mover, bool on) {
  for (std::size_t index = 0; mover && index < std::min(mover->slices.size(), kMaxSlices); ++index) {
    (on ? glEnable : glDisable)(GL_CLIP_DISTANCE1 + index);
  }
}

}  // namespace

void SurfacePainter::paint(const Scene& scene, const Frame& frame, const View& view, const Projection& projection,
                           Stats& stats) {
  const Space& space = scene.spaces[view.space];
  const bool root = view.parent == kNone;
  visible_.clear();
  for (const Instance& instance : space.instances) collect(instance, nullptr, view);
  for (const Mover& mover : frame.movers) {
    const bool isOwn = mover.ownEye && glm::distance(*mover.ownEye, view.lens.eye()) < 1e-3 * view.lens.scale();
    if (mover.space == view.space && !isOwn) collect(mover.instance, &mover, view);
  }
  // Rooms and floors come last, so that what they would shade is mostly covered already.
  std::ranges::stable_sort(visible_, {}, &Visible::farthest);

  const HalfSpace exit = root && !view.lens.orthographic() ? HalfSpace(0, 0, 0, 1) : view.frustum.front();
  const double flush = root ? 0 : kFlushDepth * glm::length(scene.portals[view.portal].warp[0]);
  const bool lit = frame.mode == Mode::lit;
  const Shader* inUse = nullptr;
  glEnable(GL_CULL_FACE);
  glEnable(GL_CLIP_DISTANCE0);
  for (const Visible& visible : visible_) {
    const Instance& instance = *visible.instance;
    if (lit) findLamps(space, visible);
    const Shader& shader = !lit ? flat_ : nearLamps_.empty() ? lit_ : lamps_;
    if (std::exchange(inUse, &shader) != &shader) {
      shader.program.use();
      setUniform(shader.sun, kSun);
      glUniform1f(shader.perLength, view.lens.orthographic() ? 0 : static_cast<float>(1 / view.lens.scale()));
      setUniform(shader.skyLight, skyLightOf(space.sky));
    }
    if (&shader == &lamps_) setLamps();

    const double overlap = root || !visible.mover ? 0 : flush + view.lens.pixelSizeAt(instance.pose[3]) / 2;
    const auto slices = slicesOf(instance, visible.mover, exit, overlap);
    std::array<glm::vec3, kMaterialSlots> colors{};
    if (frame.mode != Mode::masks) {
      std::ranges::transform(instance.materials, colors.begin(), [](const Material& m) { return toUnit(m.color); });
    }
    glUniform4fv(shader.slices, slices.size(), &slices[0].x);
    glUniform3fv(shader.colors, colors.size(), &colors[0].x);
    setUniform(shader.toClip, glm::mat4(projection.toClip() * instance.pose));
    setUniform(shader.pose, glm::mat4(instance.pose));
    setUniform(shader.gridPose, visible.mover ? glm::mat4(1) : glm::mat4(instance.pose));

    const bool cutAway = frame.cutAway && root && isOutsideOf(instance, view.lens);
    switchSlices(visible.mover, true);
    verticesOf(instance.mesh)
        .draw(GL_TRIANGLES, 0, cutAway ? instance.mesh->lining : instance.mesh->vertices.size(), stats);
    switchSlices(visible.mover, false);
  }
  glDisable(GL_CLIP_DISTANCE0);
  glDisable(GL_CULL_FACE);
}

void SurfacePainter::collect(const Instance& instance, const Mover* mover, const View& view) {
  if (!instance.mesh || instance.mesh->vertices.empty()) return;
  const glm::dvec3 centre = instance.pose * glm::dvec4((instance.mesh->low + instance.mesh->high) / 2.0, 1);
  const glm::dvec3 half = (instance.mesh->high - instance.mesh->low) / 2.0;
  const glm::dmat3 axes(instance.pose);
  for (const HalfSpace& side : view.frustum) {
    if (heightAbove(side, centre) + glm::dot(glm::abs(glm::dvec3(side) * axes), half) < 0) return;
  }
  const double radius = glm::length(axes * half);
  visible_.push_back({&instance, mover, centre, radius, heightAbove(view.lens.ahead(), centre) + radius});
}

void SurfacePainter::findLamps(const Space& space, const Visible& visible) {
  nearLamps_.clear();
  for (const Light& light : space.lights) {
    const bool reaches = glm::distance(light.position, visible.centre) < light.range + visible.radius;
    if (reaches && light.intensity > 0 && light.range > 0) nearLamps_.push_back(&light);
  }
  if (nearLamps_.size() <= kLampsPerInstance) return;
  std::ranges::stable_sort(nearLamps_, {}, [&](const Light* light) {
    return glm::distance(light->position, visible.centre) / std::sqrt(light->intensity);
  });
  nearLamps_.resize(kLampsPerInstance);
}

void SurfacePainter::setLamps() const {
  std::array<glm::vec4, kLampsPerInstance> places;
  std::array<glm::vec3, kLampsPerInstance> lights;
  for (std::size_t index = 0; index < nearLamps_.size(); ++index) {
    const Light& light = *nearLamps_[index];
    places[index] = glm::vec4(light.position, 1 / (light.range * light.range));
    lights[index] = glm::convertSRGBToLinear(toUnit(light.color)) * static_cast<float>(light.intensity);
  }
  const auto count = static_cast<GLsizei>(nearLamps_.size());
  glUniform1i(lamps_.lampCount, count);
  glUniform4fv(lamps_.lampPlaces, count, &places[0].x);
  glUniform3fv(lamps_.lampLights, count, &lights[0].x);
}

const Vertices& SurfacePainter::verticesOf(const std::shared_ptr<const Mesh>& mesh) {
  Copy& copy = copies_[mesh.get()];
  // A new mesh may have the address of one that is gone.
  if (copy.mesh.expired()) {
    copy.mesh = mesh;
    copy.vertices = std::make_unique<Vertices>(
        sizeof(Vertex), std::initializer_list<Vertices::Attribute>{{3, GL_FLOAT, offsetof(Vertex, position)},
                                                                   {3, GL_FLOAT, offsetof(Vertex, normal)},
                                                                   {2, GL_UNSIGNED_BYTE, offsetof(Vertex, slot)}});
    copy.vertices->fill(std::as_bytes(std::span(mesh->vertices)), GL_STATIC_DRAW);
    ++madeSinceTidy_;
  }
  return *copy.vertices;
}

void SurfacePainter::tidy() {
  if (madeSinceTidy_ * 4 <= copies_.size()) return;
  std::erase_if(copies_, [](const auto& entry) { return entry.second.mesh.expired(); });
  madeSinceTidy_ = 0;
}

}  // namespace limen::render
