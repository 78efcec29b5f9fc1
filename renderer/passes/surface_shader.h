// The program for a surface, compiled with the features that a draw needs, and the setting of its uniforms.
#pragma once

#include "renderer/core/oriented_box.h"
#include "renderer/gl/portal_outline_textures.h"
#include "renderer/passes/shadow_pass.h"

namespace limen::renderer {

/// What lights a view, about its site's focus so that floats are exact enough.
struct ViewLight {
  const Space* space = nullptr;
  const View* view = nullptr;
  const LightingRegion* site = nullptr;
  const ShadowMaps* shadows = nullptr;
  const QualitySettings* effort = nullptr;
  glm::dvec3 up{0, 1, 0};
  std::uint32_t sceneFeatures = 0;  ///< as SurfaceShader::featuresOf() gives them
  std::uint64_t number = 0;         ///< no other that a shader has met has the same
};

/// What reaches one instance. Lamps with a gate come first.
struct InstanceLight {
  std::vector<const VirtualLight*> lamps;
  std::size_t gates = 0;
  std::vector<std::pair<const PortalSun*, glm::ivec2>> beams;
  std::vector<const PortalAmbient*> spills;

  bool operator==(const InstanceLight&) const = default;
};

/// The strongest that the effort allows, of `lamps` and of the site's beams and spills.
void chooseLight(const ViewLight& light, std::span<const VirtualLight* const> lamps, const OrientedBox& extent,
                 InstanceLight& chosen);

class SurfaceShader : public MeshProgram {
 public:
  /// A bit for each definition in its shaders. 0 is flat.
  using Features = std::uint32_t;
  /// A software rasteriser takes most of a second to compile one, so they come in few sets. Light has two: the sun
  /// alone, and everything that the scene has. Materials have four.
  static Features featuresOf(const Scene& scene, const Frame& frame);
  static Features featuresFor(const Material& material, const ViewLight& light, const InstanceLight& chosen);
  /// Those that a frame has in any mode.
  static Features effectsOf(const Material& material);
  static Features everyFeature();

  explicit SurfaceShader(Features features);

  // It must be in use.
  void setView(const ViewLight& light);
  void setLight(const ViewLight& light, const InstanceLight& chosen, const Scene& scene,
                PortalOutlineTextures& masks) const;
  void setMaterial(const Material& material, bool isRuled, const QualitySettings& effort,
                   GpuResourceCache& copies) const;
  /// Of its motion, figures or mist.
  void setEffects(const Material& material, const Mesh& mesh, const View& view, double seconds) const;

 private:
  void setLamps(const InstanceLight& chosen, const glm::dmat4& fromFocus, const Scene& scene,
                PortalOutlineTextures& masks) const;
  void setBeams(const InstanceLight& chosen, const glm::dmat4& fromFocus, const ViewLight& light) const;
  void setSpills(const InstanceLight& chosen, const glm::dmat4& fromFocus) const;

  Features features_;
  std::uint64_t viewNumber_ = 0;
};

/// Sets the uniforms of shaders/fog.glsl for a view, about a point of its space.
void setFog(const ShaderProgram& program, const Space& space, const View& view, const glm::dvec3& origin);
/// Orthographic views are for measuring, and have none.
inline bool hasFog(const Space& space, const View& view) {
  return space.fog.density > 0 && !view.camera.orthographic();
}

}  // namespace limen::renderer
