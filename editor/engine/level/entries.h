// A level's entries as plain values, in metres, seconds, kilograms and degrees. Their defaults are the file format's.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "editor/engine/level/effects.h"
#include "editor/engine/level/failure.h"
#include "editor/engine/level/object.h"

namespace limen::inline level {

inline constexpr Color kDefaultMaterialColor{0xb0, 0xb0, 0xb0};

enum class Blend { opaque, cutout, blended, additive };

struct UvMapping {
  glm::dvec2 scale{1};  ///< the size of one repeat
  glm::dvec2 offset{0};
  double rotation = 0;

  bool operator==(const UvMapping&) const = default;
};

struct Material : Entry {
  Color color = kDefaultMaterialColor;
  AssetRef texture;
  AssetRef normalMap;
  UvMapping mapping;
  double roughness = 1;
  double metalness = 0;
  Color emission;
  double emissionStrength = 1;
  bool unlit = false;
  Blend blend = Blend::opaque;
  double opacity = 1;
  bool takesPortals = false;  ///< from the portal gun
  std::optional<VertexAnimation> motion;

  bool operator==(const Material&) const = default;
};

/// A directional light. Its angles are relative to the horizon defined by the space's gravity.
struct Sun {
  Color color{0xff, 0xf1, 0xdc};
  double intensity = 0.8;
  double heading = 30;
  double elevation = 50;
  bool shadows = true;

  bool operator==(const Sun&) const = default;
};

struct Ambient {
  Color color{0xf4, 0xf7, 0xff};
  double intensity = 0.65;

  bool operator==(const Ambient&) const = default;
};

struct Fog {
  Color color{0xc8, 0xd4, 0xe0};
  double distance = 60;  ///< at which it is 95% opaque
  double height = 0;     ///< over which its density falls to 1/e; 0 for uniform fog
  double base = 0;

  bool operator==(const Fog&) const = default;
};

inline constexpr double kMinWrapPeriod = 0.5;
inline constexpr double kMaxWrapPeriod = 2e5;
/// For a space that wraps along this many axes. It keeps the cells that are seen under 20,000.
inline constexpr int maxRepeatsAlong(int axes) { return axes == 3 ? 13 : (axes == 2 ? 70 : 100); }

/// `first` stands for the first axis along which the space wraps.
enum class OffsetAxis { first, x, y, z };

/// The space repeats with these periods. latticeOf() gives its cells.
struct Wrap {
  glm::dvec3 size{0};  ///< 0 along an axis that does not wrap
  int repeats = 4;
  glm::dvec3 offset{0};  ///< added with each period along `offsetAxis`
  OffsetAxis offsetAxis = OffsetAxis::first;

  bool operator==(const Wrap&) const = default;
};

struct Space : Entry {
  Color sky{0x87, 0xb5, 0xe5};
  glm::dvec3 gravity{0, -9.81, 0};
  Sun sun;
  Ambient ambient;
  std::optional<Fog> fog;
  std::optional<Wrap> wrap;

  bool operator==(const Space&) const = default;
};

enum class Outline { rect, ellipse, arch, polygon };

/// Its front is its local +Z.
struct Portal : PlacedEntry {
  glm::dvec2 size{0};
  Outline outline = Outline::rect;
  std::vector<glm::dvec2> points;  ///< a convex polygon's vertices, as fractions of `size` from −0.5 to 0.5
  Id link;
  bool twoSided = false;
  std::optional<int> maskId;
  std::optional<int> maxDepth;
  Color color{0xff, 0x8c, 0x1a};
  bool carryGravity = false;
  double frame = 0;  ///< the width of a frame around the opening
  Id frameMaterial;
  /// The object that it moves with in the editor, if any. By default, the object whose face it lies on.
  std::optional<std::vector<Id>> mountedOn;
  bool closed = false;  ///< in play, until a rule opens it
  bool passable = true;
  PortalDrawMode draw = PortalDrawMode::stencil;
  double resolution = 1;
  PortalEdge edge;
  std::optional<Rim> rim;
  ViewEffects view;
  bool isSeamless = false;  ///< the player is not meant to notice it
  bool isMirror = false;    ///< it is solid, and shows its own space reflected; its link is ignored

  bool operator==(const Portal&) const = default;
};

enum class LightType { point, spot };

/// Unlike other ids, a light's need only be unique in its space.
struct Light : PlacedEntry {
  LightType type = LightType::point;
  Color color{0xff, 0xff, 0xff};
  double intensity = 1;  ///< 1 lights a white surface fully at 1 m
  double range = 10;
  double angle = 60;      ///< the full angle of a spot's cone, around its −Z
  double softness = 0.3;  ///< the fraction of the angle over which it fades
  bool shadows = true;

  bool operator==(const Light&) const = default;
};

enum class ProbeTraveller { ball, player };

/// Shows in the editor the trajectory of a traveller launched along its −Z.
struct Probe : PlacedEntry {
  ProbeTraveller traveller = ProbeTraveller::ball;
  double speed = 8;
  double seconds = 3;
  double diameter = 0.3;  ///< of the ball
  double bounce = 0;      ///< of the ball

  bool operator==(const Probe&) const = default;
};

/// An invisible trigger box without collision.
struct Volume : PlacedEntry {
  glm::dvec3 size{2};
  std::optional<glm::dvec3> gravity;  ///< along its own axes, for a traveller whose centre is inside

  bool operator==(const Volume&) const = default;
};

enum class Kind;

/// The keys of one member that an instance replaces.
struct Override {
  Id member;
  Kind kind{};
  std::set<std::string> keys;  ///< see overrides.h
  /// An entry of the member's kind that holds those keys. Lengths are the prefab's, and ids are those of whatever
  /// holds the instance. Null if the keys fit no kind of entry.
  std::shared_ptr<const Entry> values;
  std::string yaml;  ///< in that case, the text to save

  bool operator==(const Override& other) const;
};

/// Entries that are selected and moved together. They refer to it by their `group`.
/// A group that names a prefab is an instance, and holds a copy of each of the prefab's members.
struct Group : SpaceEntry {
  std::optional<glm::dvec3> pivot;  ///< what a rule turns it about; by default the middle of its members
  glm::dvec3 rotation{0};

  Id prefab;
  glm::dvec3 position{0};
  double scale = 1;
  bool isMirrored = false;  ///< along the prefab's X axis
  Id parent;
  std::vector<Override> overrides;

  bool isInstance() const { return !prefab.empty(); }
  bool operator==(const Group&) const = default;
};

struct Level;

/// Entries that instances place.
struct Prefab : Entry {
  /// The members, with those of nested instances. They are in no space. Null while it has none.
  std::shared_ptr<const Level> contents;
  std::string file;  ///< empty for a prefab that is saved in the level
  /// What `file` holds, with paths relative to this level. Null if it has not been read.
  std::shared_ptr<const Level> source;
  std::size_t fileHash = 0;  ///< of the bytes that were last read
  std::string fileError;     ///< why `file` could not be read

  bool operator==(const Prefab& other) const;
};

/// A saved pose of the editor's camera.
struct Bookmark : Entry {
  Id space;
  glm::dvec3 position{0};
  glm::dvec3 rotation{0};
  glm::dvec3 up{0, 1, 0};

  bool operator==(const Bookmark&) const = default;
};

enum class AtLimit { color, fade, feedback };

struct Recursion {
  int maxDepth = 16;
  int maxViews = 256;
  double minPixels = 4;
  AtLimit atLimit = AtLimit::fade;
  double maxCameraError = 0;

  bool operator==(const Recursion&) const = default;
};

struct Spawn {
  Id space;                ///< empty for the level's first
  glm::dvec3 position{0};  ///< the feet
  glm::dvec3 rotation{0};

  bool operator==(const Spawn&) const = default;
};

struct PlayerSettings {
  double height = 1.8;
  double radius = 0.3;
  double eyeHeight = 1.65;
  double walkSpeed = 4;
  double stepHeight = 0.35;
  double jumpHeight = 0.8;
  double runSpeed = 7;
  double crouchHeight = 1.1;
  double crouchSpeed = 2;
  double carryMass = 50;
  double throwSpeed = 8;
  bool climbOut = true;  ///< assists the player out of a floor portal that was entered from a wall
  double mass = 70;
  bool walksOnWalls = false;  ///< Use turns its gravity toward the wall ahead

  bool operator==(const PlayerSettings&) const = default;
};

struct Gun {
  glm::dvec2 size{1.5, 2.5};  ///< of the portals that it places

  bool operator==(const Gun&) const = default;
};

enum class BakeQuality { draft, normal, high };

struct BakeSettings {
  double texelSize = 0.25;
  BakeQuality quality = BakeQuality::normal;

  bool operator==(const BakeSettings&) const = default;
};

/// Level-wide settings. Its id is empty.
struct Settings : Entry {
  std::string name;
  Recursion recursion;
  std::optional<Spawn> spawn;
  PlayerSettings player;
  std::optional<Gun> gun;
  std::vector<int> reservedMaskIds;  ///< stencil values that the export's target engine uses for other effects
  PostEffects post;
  BakeSettings bake;
  std::string entityFile;       ///< defines entity types
  std::string entityFileError;  ///< why it could not be read

  bool operator==(const Settings&) const = default;
};

}  // namespace limen::inline level
