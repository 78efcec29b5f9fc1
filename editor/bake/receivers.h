// The things that receive baked light, and the points at which it is sampled.
#pragma once

#include "editor/bake/lightmap_charts.h"
#include "editor/bake/path_tracer.h"

namespace limen::bake {

/// A texel of a lightmap, a point on a model, or one side of a probe.
struct SamplePoint {
  glm::vec3 position{0};
  glm::vec3 normal{0};
  std::uint32_t index = 0;  ///< of its texel in the lightmap; for a probe, 6 × its index + its side
  float area = 0;
  bool isBuried = false;  ///< inside a solid

  glm::vec3 sum{0};  ///< of its paths
  float sumOfSquares = 0;
  float nearest = INFINITY;  ///< the distance to the closest thing that a path has hit
  glm::vec3 light{0};        ///< the mean, denoised
};

/// An object with a lightmap, an object with an ambient cube, or a block of probes.
struct Receiver {
  Ref ref;  ///< the space, for a block
  std::optional<renderer::ProbeGrid::Key> block;
  SpaceIndex space = renderer::kNone;
  std::uint64_t seed = 0;
  const renderer::Instance* instance = nullptr;  ///< null for a block
  std::shared_ptr<const ChartedMesh> charted;    ///< null without a lightmap
  float albedo = 1;                              ///< the highest of its materials
  std::vector<SamplePoint> points;
  scene::LightFingerprint fingerprint{};
};

/// Neighbouring points of one receiver, which get the same number of paths.
struct SampleBatch {
  const Receiver* receiver = nullptr;
  std::span<SamplePoint> points;
  Aabb bounds;
  int paths = 0;  ///< so far, for each point
  int wantedPaths = 0;
  float varianceFactor = 1;  ///< see Denoiser::varianceFactorOf()
  float noise = 0;           ///< the standard error of a point, in sRGB steps
};

double probeSpacingOf(const BakeSettings& settings);

/// They have no points yet. Fails if the lightmaps would be too large.
Result<std::vector<Receiver>> receiversOf(const BakeInputs& inputs, const RayScene& rays);
void addPoints(Receiver& receiver, const BakeSettings& settings);
std::vector<SampleBatch> batchesOf(Receiver& receiver);

/// The direction of a side of an AmbientCube.
glm::vec3 directionOfSide(std::size_t side);

/// About how many sRGB steps an error in linear light makes: the slope of 255 × light^0.45, kept finite at black.
inline float srgbErrorOf(float error, float light) { return 116 * error * std::pow(light + 0.004F, -0.55F); }

}  // namespace limen::bake
