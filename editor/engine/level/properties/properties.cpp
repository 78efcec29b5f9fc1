#include "editor/engine/level/properties/properties.h"

#include "editor/engine/level/properties/property_builder.h"

namespace limen::inline level {
namespace {

using rows::kFarthest;
using rows::kSmallest;
using rows::PropertyBuilder;
using rows::Rows;

template <Shape... shapes>
bool hasShape(const Object& object) {
  return ((object.shape == shapes) || ...);
}
bool hasSurface(const Object& object) { return !object.cut && !object.isEffectVolume(); }
bool hasFaces(const Object& object) { return hasSurface(object) && !hasShape<Shape::sphere, Shape::mesh>(object); }
bool canCut(const Object& object) {
  return object.cut || (!object.body && !object.isEffectVolume() && object.shape != Shape::mesh);
}
bool isCut(const Object& object) { return object.cut; }
bool intendsAny(const Entry& entry) { return !entry.intended.empty(); }
bool isPolygon(const Portal& portal) { return portal.outline == Outline::polygon; }
bool hasFrame(const Portal& portal) { return portal.frame > 0; }
bool launchesBall(const Probe& probe) { return probe.traveller == ProbeTraveller::ball; }
bool isSpot(const Light& light) { return light.type == LightType::spot; }
bool takesLight(const Material& material) { return !material.unlit; }
bool emits(const Material& material) { return !material.unlit && material.emission != Color(); }
bool hasPictures(const Material& material) {
  return !material.texture.path.empty() || !material.normalMap.path.empty();
}
bool showsThrough(const Material& material) { return material.blend >= Blend::blended; }
bool hasLayeredFog(const Space& space) { return space.fog && space.fog->height > 0; }

PropertyBuilder positionRow() {
  return PropertyBuilder("position", "Position", "Where its centre is, in its space.")
      .field(&PlacedEntry::position)
      .position();
}

PropertyBuilder rotationRow() {
  return PropertyBuilder("rotation", "Rotation", "Its pitch, yaw and roll, about X, Y and Z.")
      .field(&PlacedEntry::rotation)
      .angles();
}

PropertyBuilder intendedRow() {
  PropertyBuilder row("intended_problems", "Intended",
                      "The codes of problems that it has on purpose, with spaces between.");
  return row.field(&Entry::intended).when(intendsAny);
}

/// An object's size is zero where it is left out.
PropertyBuilder objectSizeRow() {
  PropertyBuilder row("size", "Size",
                      "Its full extent along its own axes; for a room, the hollow inside. Only a mesh needs none.");
  row.field(&Object::size).length().optional("the model's own");
  row.get = [](const Entry& entry) {
    const glm::dvec3& size = static_cast<const Object&>(entry).size;
    return size == glm::dvec3(0) ? Value() : Value(size);
  };
  row.set = [](Entry& entry, const Value& value) {
    const auto* size = std::get_if<glm::dvec3>(&value);
    static_cast<Object&>(entry).size = size ? *size : glm::dvec3(0);
  };
  return row;
}

PropertyBuilder faceRow(Face face, const char* key, const char* label, const char* help) {
  const auto index = static_cast<std::size_t>(face);
  PropertyBuilder row(key, label, help);
  row.get = [=](const Entry& entry) { return static_cast<const Object&>(entry).faces[index]; };
  row.set = [=](Entry& entry, const Value& value) {
    static_cast<Object&>(entry).faces[index] = std::get<std::string>(value);
  };
  return row.naming(Kind::material).when(hasFaces);
}

// clang-format off

Rows joined(Rows rows, const Rows& more) {
  rows.insert(rows.end(), more.begin(), more.end());
  return rows;
}

Rows withMemberRows(Rows rows, const Rows& effects = {}) {
  return joined(joined(std::move(rows), effects), {
    PropertyBuilder("group", "Group", "The group with which it is selected and moved.").field(&SpaceEntry::group).naming(Kind::group),
    PropertyBuilder("hidden", "Hidden", "Hides it while editing; it is still there in play.").field(&SpaceEntry::hidden),
    PropertyBuilder("locked", "Locked", "Keeps it from being picked or moved in the viewport.").field(&SpaceEntry::locked),
  });
}

Rows settingsRows() {
  return {
    PropertyBuilder("name", "Name", "The level's title.").field(&Settings::name),
    PropertyBuilder("reserved_mask_ids", "Reserved masks", "Stencil values that your engine uses. No portal is assigned one.")
        .field(&Settings::reservedMaskIds).range(1, 255),
    PropertyBuilder("recursion.max_depth", "Max depth", "How many portals a sight line may pass through.")
        .field(&Settings::recursion, &Recursion::maxDepth).range(0, 254),
    PropertyBuilder("recursion.max_views", "Max views", "How many portal views a frame may draw; the largest come first.")
        .field(&Settings::recursion, &Recursion::maxViews).range(0, 1e6),
    PropertyBuilder("recursion.min_pixels", "Min pixels", "A portal whose view covers fewer pixels stays closed.")
        .field(&Settings::recursion, &Recursion::minPixels).range(0, 1e9, "px"),
    PropertyBuilder("recursion.at_limit", "At the limit", "Whether the views end in the portal's plain colour, fade out, or repeat a larger view of it.")
        .choice<Settings>({"color", "fade", "feedback"}, &Settings::recursion, &Recursion::atLimit),
    PropertyBuilder("recursion.max_camera_error", "Camera error", "A portal seen through itself repeats its outer view once the step between the two cameras, over its distance, is below this.")
        .field(&Settings::recursion, &Recursion::maxCameraError).range(0, 1),
    PropertyBuilder("post.bloom", "Bloom", "How much the brightest parts of the picture glow.").field(&Settings::post, &PostEffects::bloom).range(0, 1),
    PropertyBuilder("post.vignette", "Vignette", "How much its corners darken.").field(&Settings::post, &PostEffects::vignette).range(0, 1),
    PropertyBuilder("spawn", "Spawn", "Where play starts. Without one, it starts at the origin of the first space.")
        .section(&Settings::spawn),
    PropertyBuilder("spawn.space", "Space", "The space in which play starts; the first if none is named.")
        .field(&Settings::spawn, &Spawn::space).naming(Kind::space),
    PropertyBuilder("spawn.position", "Position", "Where the player's feet start.")
        .field(&Settings::spawn, &Spawn::position).position(),
    PropertyBuilder("spawn.rotation", "Rotation", "Which way the player first looks; unturned, along −Z.")
        .field(&Settings::spawn, &Spawn::rotation).angles(),
    PropertyBuilder("player.height", "Height", "How tall the player is.")
        .field(&Settings::player, &PlayerSettings::height).range(0.01, 100, "m"),
    PropertyBuilder("player.radius", "Radius", "Half the player's width.")
        .field(&Settings::player, &PlayerSettings::radius).range(0.005, 50, "m"),
    PropertyBuilder("player.eye_height", "Eye height", "How far above the feet the camera is.")
        .field(&Settings::player, &PlayerSettings::eyeHeight).range(0, 100, "m"),
    PropertyBuilder("player.walk_speed", "Walk speed", "How fast the player walks.")
        .field(&Settings::player, &PlayerSettings::walkSpeed).range(0, 1000, "m/s"),
    PropertyBuilder("player.step_height", "Step height", "The highest step that the player climbs without jumping.")
        .field(&Settings::player, &PlayerSettings::stepHeight).range(0, 100, "m"),
    PropertyBuilder("player.jump_height", "Jump height", "How far a jump lifts the feet.")
        .field(&Settings::player, &PlayerSettings::jumpHeight).range(0, 1000, "m"),
    PropertyBuilder("player.run_speed", "Run speed", "How fast the player runs; never slower than it walks.")
        .field(&Settings::player, &PlayerSettings::runSpeed).range(0, 1000, "m/s"),
    PropertyBuilder("player.crouch_height", "Crouch height", "How tall the player is when it crouches; at least its width.")
        .field(&Settings::player, &PlayerSettings::crouchHeight).range(0.01, 100, "m"),
    PropertyBuilder("player.crouch_speed", "Crouch speed", "How fast the player moves when it crouches.")
        .field(&Settings::player, &PlayerSettings::crouchSpeed).range(0, 1000, "m/s"),
    PropertyBuilder("player.carry_mass", "Carry mass", "The heaviest body that the player can pick up.")
        .field(&Settings::player, &PlayerSettings::carryMass).range(0, 1e9, "kg"),
    PropertyBuilder("player.throw_speed", "Throw speed", "How fast a thrown body leaves the player.")
        .field(&Settings::player, &PlayerSettings::throwSpeed).range(0, 1000, "m/s"),
    PropertyBuilder("player.climb_out", "Climb out", "Helps a player who walks into a wall portal out of the floor portal beyond.")
        .field(&Settings::player, &PlayerSettings::climbOut),
    PropertyBuilder("gun", "Portal gun", "Lets the player place a pair of portals on materials that take them.").section(&Settings::gun),
    PropertyBuilder("gun.size", "Size", "The width and height of the portals that it places.").field(&Settings::gun, &Gun::size).range(0.01, 100, "m"),
  };
}

Rows materialRows() {
  return {
    PropertyBuilder("color", "Colour", "The colour of the surfaces that have it. It tints the texture.").field(&Material::color),
    PropertyBuilder("texture", "Texture", "A picture, as a path from the level's folder or a name such as builtin:bricks.")
        .path(AssetKind::image, &Material::texture),
    PropertyBuilder("normal_map", "Normal map", "A picture of its bumps, with green up, named as a texture is.")
        .path(AssetKind::image, &Material::normalMap).when(takesLight),
    PropertyBuilder("roughness", "Roughness", "From 0, polished, to 1, without any highlight.")
        .field(&Material::roughness).range(0, 1).when(takesLight),
    PropertyBuilder("metalness", "Metalness", "1 for bare metal, whose highlights have its colour.")
        .field(&Material::metalness).range(0, 1).when(takesLight),
    PropertyBuilder("emission", "Emission", "The colour that it glows in. It lights nothing else.")
        .field(&Material::emission).when(takesLight),
    PropertyBuilder("emission_strength", "Strength", "How brightly it glows.")
        .field(&Material::emissionStrength).range(0, 1e4).when(emits),
    PropertyBuilder("unlit", "Unlit", "Shows its colour and texture as they are, for light that is painted in.").field(&Material::unlit),
    PropertyBuilder("blend", "Blend", "Solid; holed where its texture is under half opaque; seen through; or adding its light.")
        .choice<Material>({"opaque", "cutout", "blended", "additive"}, &Material::blend),
    PropertyBuilder("opacity", "Opacity", "How much of it shows, if it is blended or additive.")
        .field(&Material::opacity).range(0, 1).when(showsThrough),
    PropertyBuilder("takes_portals", "Takes portals", "The portal gun can place a portal on it.").field(&Material::takesPortals),
    PropertyBuilder("mapping.scale", "Scale", "The width and height of one repeat of its pictures.")
        .field(&Material::mapping, &UvMapping::scale).length().when(hasPictures),
    PropertyBuilder("mapping.offset", "Offset", "How far they are shifted right and up.")
        .field(&Material::mapping, &UvMapping::offset).position().when(hasPictures),
    PropertyBuilder("mapping.rotation", "Rotation", "How far they are turned, anticlockwise.")
        .field(&Material::mapping, &UvMapping::rotation).angles().when(hasPictures),
  };
}

Rows spaceRows() {
  return {
    PropertyBuilder("sky", "Sky", "The colour seen where there is nothing else.").field(&Space::sky),
    PropertyBuilder("gravity", "Gravity", "Which way things fall here, and how hard.")
        .field(&Space::gravity).range(-1e4, 1e4, "m/s²"),
    PropertyBuilder("sun.color", "Colour", "The colour of the sunlight.").field(&Space::sun, &Sun::color),
    PropertyBuilder("sun.intensity", "Intensity", "1 lights a white surface that faces the sun fully; 0 is no sun.")
        .field(&Space::sun, &Sun::intensity).range(0, 1e4),
    PropertyBuilder("sun.heading", "Heading", "Where it stands: 0 toward +Z, 90 toward +X.").field(&Space::sun, &Sun::heading).angles(),
    PropertyBuilder("sun.elevation", "Elevation", "How high it stands over the horizon, which gravity sets.")
        .field(&Space::sun, &Sun::elevation).range(-90, 90, "°"),
    PropertyBuilder("sun.shadows", "Shadows", "Without them, it shines through roofs and walls.").field(&Space::sun, &Sun::shadows),
    PropertyBuilder("ambient.color", "Colour", "The colour of the light that comes from all around.")
        .field(&Space::ambient, &Ambient::color),
    PropertyBuilder("ambient.intensity", "Intensity", "1 lights a white floor fully.")
        .field(&Space::ambient, &Ambient::intensity).range(0, 1e4),
    PropertyBuilder("fog", "Fog", "Hides what is far away, through portals too.").section(&Space::fog),
    PropertyBuilder("fog.color", "Colour", "What distant things fade to.").field(&Space::fog, &Fog::color),
    PropertyBuilder("fog.distance", "Distance", "How far one can see: there it hides 95%.").field(&Space::fog, &Fog::distance).length(),
    PropertyBuilder("fog.height", "Height", "It thins to 37% with each rise of this much. 0 is an even fog, which hides the sky.")
        .field(&Space::fog, &Fog::height).range(0, kFarthest, "m"),
    PropertyBuilder("fog.base", "Base", "The height at which a fog that thins has its given distance.")
        .field(&Space::fog, &Fog::base).position().when(hasLayeredFog),
  };
}

Rows objectRows() {
  return withMemberRows({
    PropertyBuilder("shape", "Shape", "What kind of solid it is.")
        .choice<Object>({"box", "room", "ramp", "stairs", "sphere", "cylinder", "arch", "mesh"}, &Object::shape).needed(),
    positionRow(),
    rotationRow(),
    objectSizeRow(),
    PropertyBuilder("thickness", "Thickness", "How thick a room's walls are, or an arch's band.")
        .field(&Object::thickness).length().when(hasShape<Shape::room, Shape::arch>),
    PropertyBuilder("steps", "Steps", "How many equal steps the stairs have.")
        .field(&Object::steps).range(1, 1000).when(hasShape<Shape::stairs>),
    PropertyBuilder("sides", "Sides", "How many flat sides make a full circle of a cylinder or an arch.")
        .field(&Object::sides).range(3, 256).when(hasShape<Shape::cylinder, Shape::arch>),
    PropertyBuilder("taper", "Taper", "The width and height of a box's or room's back, as shares of its front's.")
        .field(&Object::taper).range(0.01, 100).when(hasShape<Shape::box, Shape::room>),
    PropertyBuilder("file", "File", "A mesh's model, as a path from the level's folder.")
        .path(AssetKind::model, &Object::file).when(hasShape<Shape::mesh>),
    PropertyBuilder("texture_folder", "Textures", "Another folder to search for the model's textures, as a path from the level's folder.")
        .folder(&Object::textureFolder).when(hasShape<Shape::mesh>),
    PropertyBuilder("collision", "Collision", "What of a mesh is solid. A rigid body has its hull in place of its triangles.")
        .choice<Object>({"mesh", "hull", "box", "none"}, &Object::collision).when(hasShape<Shape::mesh>),
    PropertyBuilder("material", "Material", "What its surface looks like. Without one it is plain grey, or as its model says.")
        .field(&Object::material).naming(Kind::material).when(hasSurface),
    faceRow(Face::top, "faces.top", "Top", "Another material for its +Y face, a ramp's slope or a room's ceiling."),
    faceRow(Face::bottom, "faces.bottom", "Bottom", "Another material for its −Y face, or a room's floor."),
    faceRow(Face::right, "faces.right", "Right", "Another material for its +X face or wall."),
    faceRow(Face::left, "faces.left", "Left", "Another material for its −X face or wall."),
    faceRow(Face::front, "faces.front", "Front", "Another material for its +Z face or wall."),
    faceRow(Face::back, "faces.back", "Back", "Another material for its −Z face or wall."),
    PropertyBuilder("cut", "Cut", "Makes it a hole in the static shapes of its space.").field(&Object::cut).when(canCut),
    PropertyBuilder("only", "Cuts through", "The objects that a cut holes. Without the list it holes every static shape, except one that moves in play or lies wholly inside it.")
        .field(&Object::only).naming(Kind::object).optional("automatic").when(isCut),
    PropertyBuilder("absent", "Absent", "It is not there in play until a rule shows it.").field(&Object::absent),
    PropertyBuilder("body", "Rigid body", "Lets it fall, be pushed and travel through portals.")
        .section(&Object::body).when(hasSurface),
    PropertyBuilder("body.mass", "Mass", "How heavy it is.").field(&Object::body, &Body::mass).range(kSmallest, 1e9, "kg"),
    PropertyBuilder("body.velocity", "Velocity", "How it is moving when play starts.")
        .field(&Object::body, &Body::velocity).range(-1e4, 1e4, "m/s"),
    PropertyBuilder("body.friction", "Friction", "How well it grips; 0 slides for ever.")
        .field(&Object::body, &Body::friction).range(0, 100),
    PropertyBuilder("body.bounce", "Bounce", "The share of its speed that it keeps when it rebounds.")
        .field(&Object::body, &Body::bounce).range(0, 1),
  }, rows::objectEffectRows());
}

Rows portalRows() {
  return withMemberRows({
    positionRow(),
    rotationRow(),
    PropertyBuilder("size", "Size", "Its width and height. Travellers are scaled by the exit's height over this one.")
        .field(&Portal::size).length().needed(),
    PropertyBuilder("outline", "Outline", "The shape of the opening.")
        .choice<Portal>({"rect", "ellipse", "arch", "polygon"}, &Portal::outline),
    PropertyBuilder("points", "Points", "A polygon's corners, in order around a convex outline, as shares of its size.")
        .field(&Portal::points).range(-0.5, 0.5).when(isPolygon),
    PropertyBuilder("link", "Link", "The portal that it leads out of. Without one it is a solid panel.")
        .field(&Portal::link).naming(Kind::portal),
    PropertyBuilder("closed", "Closed", "It is a solid panel until a rule opens it.").field(&Portal::closed),
    PropertyBuilder("passable", "Passable", "Without it, it is a window: seen through, but solid.").field(&Portal::passable),
    PropertyBuilder("two_sided", "Two-sided", "Opens its back too, which leads out of the link's back.").field(&Portal::twoSided),
    PropertyBuilder("mask_id", "Mask ID", "The stencil value under which its view is drawn.")
        .field(&Portal::maskId).range(1, 255).optional("assigned"),
    PropertyBuilder("max_depth", "Max depth", "A lower recursion limit for this portal alone.")
        .field(&Portal::maxDepth).range(0, 254).optional("the level's"),
    PropertyBuilder("color", "Colour", "What it shows where it does not open.").field(&Portal::color),
    PropertyBuilder("carry_gravity", "Carry gravity", "Whoever enters keeps their own down, turned with them.")
        .field(&Portal::carryGravity),
    PropertyBuilder("frame", "Frame", "The width of a frame around the opening; 0 for none.")
        .field(&Portal::frame).range(0, 1000, "m"),
    PropertyBuilder("frame_material", "Frame material", "What the frame looks like. Without one it is dark grey.")
        .field(&Portal::frameMaterial).naming(Kind::material).when(hasFrame),
    PropertyBuilder("mounted_on", "Mounted on", "The object that it follows in the editor; an empty list for none. The editor writes it when another object is put flush behind the portal.")
        .field(&Portal::mountedOn).naming(Kind::object).optional("automatic").recorded(),
  }, rows::paneRows());
}

Rows lightRows() {
  return withMemberRows({
    PropertyBuilder("type", "Type", "A point light shines in every direction, a spot in a cone about its −Z.")
        .choice<Light>({"point", "spot"}, &Light::type),
    positionRow(),
    rotationRow().when(isSpot),
    PropertyBuilder("color", "Colour", "The colour of its light.").field(&Light::color),
    PropertyBuilder("intensity", "Intensity", "How bright it is; 1 lights a white surface fully at 1 m.")
        .field(&Light::intensity).range(0, 1e9),
    PropertyBuilder("range", "Range", "How far its light reaches.").field(&Light::range).range(0, 2 * kFarthest, "m"),
    PropertyBuilder("angle", "Angle", "The whole width of a spot's cone.").field(&Light::angle).range(1, 180, "°").when(isSpot),
    PropertyBuilder("softness", "Softness", "The share of the cone over which a spot fades out.")
        .field(&Light::softness).range(0, 1).when(isSpot),
  });
}

Rows bookmarkRows() {
  return {
    PropertyBuilder("space", "Space", "The space that the camera is in.").field(&Bookmark::space).naming(Kind::space),
    PropertyBuilder("position", "Position", "Where the camera is.").field(&Bookmark::position).position(),
    PropertyBuilder("rotation", "Rotation", "Which way the camera looks.").field(&Bookmark::rotation).angles(),
    PropertyBuilder("up", "Up", "Which way is up for the camera.").field(&Bookmark::up).range(-kFarthest, kFarthest),
  };
}

Rows probeRows() {
  return withMemberRows({
    PropertyBuilder("traveller", "Traveller", "What it launches: a ball or the player.")
        .choice<Probe>({"ball", "player"}, &Probe::traveller),
    PropertyBuilder("position", "Position", "Where the ball's centre or the player's feet start.").field(&PlacedEntry::position).position(),
    PropertyBuilder("rotation", "Rotation", "Which way it launches; unturned, along −Z.").field(&PlacedEntry::rotation).angles(),
    PropertyBuilder("speed", "Speed", "How fast the traveller sets off.").field(&Probe::speed).range(0, 1000, "m/s"),
    PropertyBuilder("seconds", "Duration", "For how long the arc is followed.").field(&Probe::seconds).range(0, 60, "s"),
    PropertyBuilder("diameter", "Diameter", "How large the ball is.").field(&Probe::diameter).range(0.001, 100, "m").when(launchesBall),
    PropertyBuilder("bounce", "Bounce", "The share of its speed that the ball keeps when it rebounds.")
        .field(&Probe::bounce).range(0, 1).when(launchesBall),
  });
}

Rows volumeRows() {
  return withMemberRows({
    positionRow(),
    rotationRow(),
    PropertyBuilder("size", "Size", "Its full extent along its own axes.").field(&Volume::size).length(),
  });
}

// clang-format on

}  // namespace

std::span<const Property> propertiesOf(Kind kind) {
  static const auto tables = [] {
    std::array all{settingsRows(),     joined(materialRows(), rows::motionRows()),
                   spaceRows(),        objectRows(),
                   portalRows(),       lightRows(),
                   withMemberRows({}), bookmarkRows(),
                   probeRows(),        volumeRows(),
                   rows::ruleRows(),   rows::walkRows(),
                   rows::actionRows(), rows::waypointRows()};
    for (std::size_t index = 0; !isItem(static_cast<Kind>(index)); ++index) all[index].push_back(intendedRow());
    return all;
  }();
  return tables[static_cast<std::size_t>(kind)];
}

const Property* findProperty(Kind kind, std::string_view key) {
  const auto rows = propertiesOf(kind);
  const auto row = std::ranges::find(rows, key, &Property::key);
  return row == rows.end() ? nullptr : &*row;
}

Value defaultOf(Kind kind, const Property& property) {
  static const std::tuple<Settings, Material, Space, Object, Portal, Light, Group, Bookmark, Probe, Volume, Rule, Walk,
                          Action, Waypoint>
      fresh;
  static const auto entries =
      std::apply([](const auto&... entry) { return std::array{static_cast<const Entry*>(&entry)...}; }, fresh);
  return property.get(*entries[static_cast<std::size_t>(kind)]);
}

}  // namespace limen::inline level
