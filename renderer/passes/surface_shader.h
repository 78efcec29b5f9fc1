// The variants of the surface shader, and their uniforms.
#pragma once

#include "renderer/core/oriented_box.h"
#include "renderer/gl/portal_outline_textures.h"
#include "renderer/passes/shadow_pass.h"

namespace limen::renderer {

/// The lighting of one view. Uniforms are relative to the region's focus, for float precision.
struct ViewLighting {
  const Space* space = nullptr;
  const View* view = nullptr;
  const LightingRegion* region = nullptr;
  const ShadowMaps* shadows = nullptr;
  const QualitySettings* quality = nullptr;
  glm::dvec3 up{0, 1, 0};
  std::uint32_t sceneFeatures = 0;  ///< from SurfaceShader::featuresOf()
  std::uint64_t serial = 0;         ///< unique, so that a shader can skip uniforms that it has already set
};

/// The lights that affect one instance. The first `portalLights` of `lights` are masked by a portal.
struct InstanceLighting {
  std::vector<const VirtualLight*> lights;
  std::size_t portalLights = 0;
  std::vector<std::pair<const PortalSun*, glm::ivec2>> portalSuns;
  std::vector<const PortalAmbient*> portalAmbients;

  bool empty() const { return lights.empty() && portalSuns.empty() && portalAmbients.empty(); }
  bool operator==(const InstanceLighting&) const = default;
};

/// Picks the strongest of `lights`, and the region's portal suns and ambients, up to the quality's limits.
void selectLights(const ViewLighting& lighting, std::span<const VirtualLight* const> lights, const OrientedBox& obb,
                  InstanceLighting& selected);

class SurfaceShader : public MeshProgram {
 public:
  /// One bit per #define. 0 is flat shading.
  using Features = std::uint32_t;
  /// A software rasteriser takes most of a second per variant, so features come in few sets. Lighting has two: the sun
  /// alone, and everything in the scene. Materials have four.
  static Features featuresOf(const Scene& scene, const Frame& frame);
  static Features featuresFor(const Material& material, const ViewLighting& lighting, bool hasOnlySun);
  /// The features that apply in every Mode.
  static Features effectsOf(const Material& material);
  static Features allFeatures();

  explicit SurfaceShader(Features features);

  // The setters need the program to be in use.
  void setView(const ViewLighting& lighting);
  void setLighting(const ViewLighting& lighting, const InstanceLighting& selected, const Scene& scene,
                   PortalOutlineTextures& outlines) const;
  void setMaterial(const Material& material, bool showsGrid, const QualitySettings& quality,
                   GpuResourceCache& resources) const;
  /// For vertex animation, particles or ground fog.
  void setEffects(const Material& material, const Mesh& mesh, const View& view, double seconds) const;

 private:
  void setLights(const InstanceLighting& selected, const glm::dmat4& fromFocus, const Scene& scene,
                 PortalOutlineTextures& outlines) const;
  void setPortalSuns(const InstanceLighting& selected, const glm::dmat4& fromFocus, const ViewLighting& lighting) const;
  void setPortalAmbients(const InstanceLighting& selected, const glm::dmat4& fromFocus) const;

  Features features_;
  std::uint64_t viewSerial_ = 0;
};

/// Sets the uniforms of shaders/fog.glsl, relative to `origin`.
void setFog(const ShaderProgram& program, const Space& space, const View& view, const glm::dvec3& origin);
/// Orthographic views are for measuring, so they have no fog.
inline bool hasFog(const Space& space, const View& view) {
  return space.fog.density > 0 && !view.camera.orthographic();
}

}  // namespace limen::renderer
