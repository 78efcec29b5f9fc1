// Removes the noise from lightmaps by fitting a gradient to the points around each one in space, not in the image. So
// it runs on across the edges of charts, objects and portals, and leaves no seam there. It mixes only points that face
// alike and see each other.
#pragma once

#include "editor/bake/receivers.h"

namespace limen::bake {

class Denoiser {
 public:
  /// The batches must outlive it.
  Denoiser(const RayScene& rays, const std::vector<SampleBatch>& batches);

  /// How many times the variance of a large flat face remains here, after denoising. A small face has fewer points to
  /// average, and a finely divided one has more.
  float varianceFactorOf(const SampleBatch& batch) const;

  /// Sets the `light` of the batch's points. It may be called for several batches at once.
  void denoise(const SampleBatch& batch) const;

 private:
  /// A point that may count for those of a batch, in that batch's space.
  struct Neighbour {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec3 light;
    float area;
    PortalIndex portal;  // that it is seen through, or kNone
  };

  /// Near a portal that scales, that of the finer side, so that both sides are blurred alike.
  float texelSizeOf(const SampleBatch& batch) const;
  std::vector<Neighbour> neighboursOf(const SampleBatch& batch, double radius) const;
  /// Ignores walls between them.
  static float weightOf(const SamplePoint& point, const Neighbour& neighbour, float width);
  bool sees(SpaceIndex space, const SamplePoint& point, const Neighbour& neighbour) const;

  const RayScene& rays_;
  const std::vector<SampleBatch>& batches_;
  std::vector<renderer::DynamicBvh> bvhs_;  // of each space's lightmap batches
};

}  // namespace limen::bake
