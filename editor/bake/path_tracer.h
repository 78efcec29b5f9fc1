// Estimates the indirect light at a point by path tracing, through portals. It may be used on any thread.
#pragma once

#include <random>

#include "editor/bake/ray_scene.h"
#include "renderer/planning/virtual_lights.h"
#include "renderer/planning/wrap_fade.h"

namespace limen::bake {

/// The same seeds give the same numbers on any machine.
class Random {
 public:
  Random(std::uint64_t seed, std::uint64_t stream) : engine_(seed ^ (stream + 1) * 0x9e3779b97f4a7c15) {
    engine_.seed(engine_() >> 20 ^ engine_());
  }
  /// From 0 to under 1.
  float next() { return static_cast<float>(engine_() >> 40) * 0x1p-24F; }
  glm::vec2 nextPair() { return glm::vec2{next(), next()}; }

 private:
  std::linear_congruential_engine<std::uint64_t, 6364136223846793005, 1442695040888963407, 0> engine_;
};

/// A point just off a surface, or in the air, and the way that it faces.
struct ShadingPoint {
  SpaceIndex space = renderer::kNone;
  glm::vec3 position{0};
  glm::vec3 normal{0};
};

struct PathSample {
  glm::vec3 light{0};
  float firstDistance = INFINITY;  ///< to the first surface or portal
};

class PathTracer {
 public:
  explicit PathTracer(const RayScene& rays);
  const RayScene& rays() const { return rays_; }

  /// All light but what comes straight from lights and suns: the sky's, that of glowing materials, and every bounce.
  /// `direction` in the unit square chooses the first ray.
  PathSample trace(ShadingPoint point, glm::vec2 direction, Random& random) const;

 private:
  struct SpaceLighting {
    renderer::WrapFade wrapFade;
    renderer::SpaceLights lights;     // with the copies that reach into the home cell
    std::vector<bool> isEnclosed;     // for each light: whether it lies in a solid, such as its bulb
    renderer::DynamicBvh emitterBvh;  // of the places where each is bright enough to be sampled
  };
  /// Light from one random point of the glowing surfaces.
  struct EmitterSample {
    glm::vec3 light{0};
    float totalWeight = 0;
  };

  glm::vec3 directLightAt(ShadingPoint point, Random& random) const;
  bool seesLight(const ShadingPoint& point, const glm::vec3& direction, int index) const;
  EmitterSample sampleEmitters(const ShadingPoint& point, Random& random) const;

  const RayScene& rays_;
  std::vector<SpaceLighting> spaces_;
};

}  // namespace limen::bake
