// The variants of the surface shader, and their uniforms.
#pragma once

#include "renderer/gl/render_target_region.h"
#include "renderer/passes/atmosphere.h"
#include "renderer/passes/lighting_pass.h"

namespace limen::renderer {

/// The lighting of one view. Uniforms are relative to the region's focus, for float precision.
struct ViewLighting {
  const Space* space = nullptr;
  const View* view = nullptr;
  const LightingRegion* region = nullptr;
  const DepthMap* sunMap = nullptr;
  const ClusterGrid* clusters = nullptr;  ///< null if no light reaches the view
  Aabb lightBounds;                       ///< of all that those lights reach
  RenderTargetRegion occlusion;           ///< its target is null without ambient occlusion
  const QualitySettings* quality = nullptr;
  glm::dvec3 up{0, 1, 0};
  std::uint32_t sceneFeatures = 0;  ///< from SurfaceShader::featuresOf()
  std::uint64_t serial = 0;         ///< unique, so that a shader can skip uniforms that it has already set
};

enum class IndirectSource { ambient, lightmap, ambientCube };

/// How one instance is lit. Instances are drawn together only if this is equal.
struct InstanceLighting {
  bool hasLights = false;
  IndirectSource source = IndirectSource::ambient;
  AmbientCube cube{};
  std::vector<const PortalAmbient*> portalAmbients;

  bool operator==(const InstanceLighting&) const = default;
};

/// `dynamic` is null for an instance of the scene. It leaves `hasLights` to the caller.
InstanceLighting lightingOf(const ViewLighting& lighting, const Instance& instance, const DynamicInstance* dynamic,
                            const OrientedBox& obb);

class SurfaceShader : public MeshProgram {
 public:
  /// One bit per #define. 0 is flat shading.
  using Features = std::uint32_t;
  /// A software rasteriser takes most of a second per variant, so features come in few sets. Lighting has two: the sun
  /// alone, and everything in the scene. Materials have four, and indirect light has three.
  static Features featuresOf(const Scene& scene, const Frame& frame);
  static Features featuresFor(const Material& material, const ViewLighting& lighting, IndirectSource source,
                              bool hasOnlySun);
  /// The features that apply in every Mode.
  static Features effectsOf(const Material& material);
  static Features distanceFeatures();

  explicit SurfaceShader(Features features);

  // The setters need the program to be in use.
  void setView(const ViewLighting& lighting);
  void setLighting(const ViewLighting& lighting, const InstanceLighting& selected,
                   std::span<const Instance* const> instances) const;
  void setMaterial(const Material& material, bool showsGrid, const QualitySettings& quality,
                   GpuResourceCache& resources) const;
  /// For vertex animation, particles or ground fog.
  void setEffects(const Material& material, const Mesh& mesh, const View& view, double seconds) const;

 private:
  void setSunShadows(const ViewLighting& lighting) const;
  void setPortalAmbients(const InstanceLighting& selected, const glm::dmat4& fromFocus) const;

  Features features_;
  std::uint64_t viewSerial_ = 0;
  bool hasOcclusion_ = false;  // in that view
};

}  // namespace limen::renderer
