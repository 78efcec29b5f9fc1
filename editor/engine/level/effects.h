// Settings for the visual effects of materials, objects, portals and the whole frame.
#pragma once

#include "editor/engine/level/basic_types.h"

namespace limen::inline level {

enum class MotionKind { noise, waves };
enum class MotionWeight { none, height, uv, color };

struct VertexAnimation {
  MotionKind kind = MotionKind::noise;
  glm::dvec3 amount{0.05};
  double size = 1;
  double speed = 1;
  MotionWeight weight = MotionWeight::none;

  bool operator==(const VertexAnimation&) const = default;
};

struct Emitter {
  Color color{0x9f, 0xd0, 0xff};
  double opacity = 1;
  AssetRef picture;
  int count = 24;
  glm::dvec2 size{0.3};
  double life = 4;
  double rise = 2;
  double wobble = 0.15;

  bool operator==(const Emitter&) const = default;
};

struct GroundFog {
  Color color{0xe4, 0xea, 0xf2};
  double opacity = 0.8;
  int layers = 6;
  double border = 1;
  double size = 1.5;
  glm::dvec2 drift{0.1, 0.15};
  AssetRef lightMap;
  double spill = 3;
  double pour = 0;

  bool operator==(const GroundFog&) const = default;
};

struct Animation {
  std::string clip;  ///< empty for the model's first clip
  double speed = 1;

  bool operator==(const Animation&) const = default;
};

struct LookAt {
  std::string joint;  ///< empty for the first joint with "head" in its name
  double limit = 75;

  bool operator==(const LookAt&) const = default;
};

enum class PortalDrawMode { stencil, texture };

// The next three apply only to PortalDrawMode::texture.

struct PortalEdge {
  double softness = 0;
  AssetRef mask;

  bool operator==(const PortalEdge&) const = default;
};

struct Rim {
  Color color{0x6f, 0xd8, 0xff};
  double width = 0.15;

  bool operator==(const Rim&) const = default;
};

struct ViewEffects {
  Color tint{0xff, 0xff, 0xff};
  double greyscale = 0;
  double blur = 0;
  double ripple = 0;

  bool operator==(const ViewEffects&) const = default;
};

struct PostEffects {
  double bloom = 0;
  double vignette = 0;

  bool operator==(const PostEffects&) const = default;
};

}  // namespace limen::inline level
