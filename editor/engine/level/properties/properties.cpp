#include "editor/engine/level/properties/properties.h"

#include "editor/engine/level/properties/property_builder.h"

namespace limen::inline level {
namespace {

template <Shape... shapes>
bool hasShape(const Object& object) {
  return ((object.shape() == shapes) || ...);
}
bool hasFaces(const Object& object) { return hasSurface(object) && !hasShape<Shape::sphere, Shape::mesh>(object); }
bool canCut(const Object& object) {
  return object.cut() || (!object.body() && !object.isEffectVolume() && object.shape() != Shape::mesh);
}
bool hasSize(const Object& object) { return !object.isFreeShape(); }
bool hasCorners(const Object& object) { return object.hasCorners(); }
bool isStaticSurface(const Object& object) { return hasSurface(object) && !object.body(); }
bool keepsModelSize(const Object& object) { return object.shape() == Shape::mesh && object.size() == glm::dvec3(0); }
bool isInstance(const Group& group) { return group.isInstance(); }
bool hasVolume(const Entity& entity) { return entity.size.has_value(); }
bool isCut(const Object& object) { return object.cut(); }
bool hasIntendedProblems(const Entry& entry) { return !entry.intendedProblems.empty(); }
bool isPolygon(const Portal& portal) { return portal.outline == Outline::polygon; }
bool hasFrame(const Portal& portal) { return portal.frame > 0; }
bool leadsSomewhere(const Portal& portal) { return !portal.isMirror; }
bool launchesBall(const Probe& probe) { return probe.traveller == ProbeTraveller::ball; }
bool isSpot(const Light& light) { return light.type == LightType::spot; }
bool isLit(const Material& material) { return !material.unlit; }
bool isEmissive(const Material& material) { return !material.unlit && material.emission != Color(); }
bool hasTextures(const Material& material) {
  return !material.texture.path.empty() || !material.normalMap.path.empty();
}
bool isTransparent(const Material& material) { return material.blend >= Blend::blended; }
bool hasWrapOffset(const Space& space) { return space.wrap && space.wrap->offset != glm::dvec3(0); }
bool hasHeightFog(const Space& space) { return space.fog && space.fog->height > 0; }

PropertyBuilder positionRow() {
  PropertyBuilder row("position", "Position",
                      "Where it is in its space: its centre, or the origin of its vertices or corners.");
  return row.field(&PlacedEntry::position).position();
}

PropertyBuilder rotationRow() {
  PropertyBuilder row("rotation", "Rotation", "Its pitch, yaw and roll, about X, Y and Z.");
  return row.field(&PlacedEntry::rotation).angles();
}

PropertyBuilder parentRow() {
  PropertyBuilder row("parent", "Parent", "An object of the same space. When that moves, this follows it.");
  return row.field(&PlacedEntry::parent).refersTo(Kind::object);
}

PropertyBuilder intendedRow() {
  PropertyBuilder row("intended_problems", "Intended",
                      "Space-separated codes of problems that are intentional and are not reported.");
  return row.field(&Entry::intendedProblems).when(hasIntendedProblems);
}

/// A size of zero stands for an omitted `size`.
PropertyBuilder objectSizeRow() {
  PropertyBuilder row("size", "Size",
                      "Its full size along its local axes; for a room, the interior. Optional for a mesh. A brush, a "
                      "plan, a prism and a trim have none.");
  row.field(&ObjectData::size).length().optional("the model's own").when(hasSize);
  row.get = [](const Entry& entry) {
    const glm::dvec3& size = static_cast<const Object&>(entry).size();
    return size == glm::dvec3(0) ? Value() : Value(size);
  };
  row.set = [](Entry& entry, const Value& value) {
    const auto* size = std::get_if<glm::dvec3>(&value);
    static_cast<Object&>(entry).edit().size = size ? *size : glm::dvec3(0);
  };
  return row;
}

PropertyBuilder faceRow(Face face, const char* key, const char* label, const char* help) {
  const auto index = static_cast<std::size_t>(face);
  PropertyBuilder row(key, label, help);
  row.get = [=](const Entry& entry) { return static_cast<const Object&>(entry).faces()[index]; };
  row.set = [=](Entry& entry, const Value& value) {
    static_cast<Object&>(entry).edit().faces[index] = std::get<std::string>(value);
  };
  return row.refersTo(Kind::material).when(hasFaces);
}

// clang-format off

PropertyRows joined(PropertyRows rows, const PropertyRows& more) {
  rows.insert(rows.end(), more.begin(), more.end());
  return rows;
}

PropertyRows withSpaceEntryRows(PropertyRows rows, const PropertyRows& effects = {}) {
  return joined(joined(std::move(rows), effects), {
    PropertyBuilder("group", "Group", "The group with which it is selected and moved.").field(&SpaceEntry::group).refersTo(Kind::group),
    PropertyBuilder("hidden", "Hidden", "Hides it while editing; it is still there in play.").field(&SpaceEntry::hidden),
    PropertyBuilder("locked", "Locked", "Prevents picking or moving it in the viewport.").field(&SpaceEntry::locked),
  });
}

PropertyRows settingsRows() {
  return {
    PropertyBuilder("name", "Name", "The level's title.").field(&Settings::name),
    PropertyBuilder("entity_file", "Entity file", "A YAML or FGD file of entity types, relative to the level's folder.")
        .folder(&Settings::entityFile).hideInForm(),
    PropertyBuilder("reserved_mask_ids", "Reserved masks", "Stencil values that your engine uses. They are never assigned to portals.")
        .field(&Settings::reservedMaskIds).range(1, 255),
    PropertyBuilder("recursion.max_depth", "Max depth", "The maximum number of portals that a line of sight passes through.")
        .field(&Settings::recursion, &Recursion::maxDepth).range(0, 254),
    PropertyBuilder("recursion.max_views", "Max views", "The maximum number of portal views per frame; the largest have priority.")
        .field(&Settings::recursion, &Recursion::maxViews).range(0, 1e6),
    PropertyBuilder("recursion.min_pixels", "Min pixels", "A portal's view is not rendered if it covers fewer pixels than this.")
        .field(&Settings::recursion, &Recursion::minPixels).range(0, 1e9, "px"),
    PropertyBuilder("recursion.at_limit", "At the limit", "What a portal shows at the recursion limit: its flat colour, a fade-out, or a copy of a larger view through it.")
        .choice({"color", "fade", "feedback"}, &Settings::recursion, &Recursion::atLimit),
    PropertyBuilder("recursion.max_camera_error", "Camera error", "A portal seen through itself reuses its outer view when the distance between the two cameras, divided by the distance to the portal, is below this.")
        .field(&Settings::recursion, &Recursion::maxCameraError).range(0, 1),
    PropertyBuilder("post.bloom", "Bloom", "How much the brightest parts of the frame glow.").field(&Settings::post, &PostEffects::bloom).range(0, 1),
    PropertyBuilder("post.vignette", "Vignette", "How much the frame's corners darken.").field(&Settings::post, &PostEffects::vignette).range(0, 1),
    PropertyBuilder("bake.texel_size", "Texel size", "The spacing of the samples of baked light. Halving it takes four times as long.")
        .field(&Settings::bake, &BakeSettings::texelSize).range(0.01, 100, "m"),
    PropertyBuilder("bake.quality", "Quality", "How much noise a bake may leave. Each step takes up to four times as long.")
        .choice({"draft", "normal", "high"}, &Settings::bake, &BakeSettings::quality),
    PropertyBuilder("spawn", "Spawn", "Where play starts. The default is the origin of the first space.")
        .section(&Settings::spawn),
    PropertyBuilder("spawn.space", "Space", "The space in which play starts. The default is the first space.")
        .field(&Settings::spawn, &Spawn::space).refersTo(Kind::space),
    PropertyBuilder("spawn.position", "Position", "Where the player's feet start.")
        .field(&Settings::spawn, &Spawn::position).position(),
    PropertyBuilder("spawn.rotation", "Rotation", "The player's initial view direction; along −Z with no rotation.")
        .field(&Settings::spawn, &Spawn::rotation).angles(),
    PropertyBuilder("player.height", "Height", "How tall the player is.")
        .field(&Settings::player, &PlayerSettings::height).range(0.01, 100, "m"),
    PropertyBuilder("player.radius", "Radius", "Half the player's width.")
        .field(&Settings::player, &PlayerSettings::radius).range(0.005, 50, "m"),
    PropertyBuilder("player.eye_height", "Eye height", "How far above the feet the camera is.")
        .field(&Settings::player, &PlayerSettings::eyeHeight).range(0, 100, "m"),
    PropertyBuilder("player.mass", "Mass", "How much the player weighs on bodies, and resists their pushes.")
        .field(&Settings::player, &PlayerSettings::mass).range(kMinPositive, 1e9, "kg"),
    PropertyBuilder("player.walk_speed", "Walk speed", "How fast the player walks.")
        .field(&Settings::player, &PlayerSettings::walkSpeed).range(0, 1000, "m/s"),
    PropertyBuilder("player.step_height", "Step height", "The highest step that the player climbs without jumping.")
        .field(&Settings::player, &PlayerSettings::stepHeight).range(0, 100, "m"),
    PropertyBuilder("player.jump_height", "Jump height", "How far a jump lifts the feet.")
        .field(&Settings::player, &PlayerSettings::jumpHeight).range(0, 1000, "m"),
    PropertyBuilder("player.run_speed", "Run speed", "How fast the player runs; never less than the walk speed.")
        .field(&Settings::player, &PlayerSettings::runSpeed).range(0, 1000, "m/s"),
    PropertyBuilder("player.crouch_height", "Crouch height", "The player's height when crouching; never less than twice the radius.")
        .field(&Settings::player, &PlayerSettings::crouchHeight).range(0.01, 100, "m"),
    PropertyBuilder("player.crouch_speed", "Crouch speed", "How fast the player moves when crouching.")
        .field(&Settings::player, &PlayerSettings::crouchSpeed).range(0, 1000, "m/s"),
    PropertyBuilder("player.carry_mass", "Carry mass", "The heaviest body that the player can pick up.")
        .field(&Settings::player, &PlayerSettings::carryMass).range(0, 1e9, "kg"),
    PropertyBuilder("player.throw_speed", "Throw speed", "How fast a thrown body leaves the player.")
        .field(&Settings::player, &PlayerSettings::throwSpeed).range(0, 1000, "m/s"),
    PropertyBuilder("player.climb_out", "Climb out", "Helps a player who walks into a wall portal to climb out of its exit in a floor.")
        .field(&Settings::player, &PlayerSettings::climbOut),
    PropertyBuilder("player.wall_walk", "Walks on walls", "Use turns the player's gravity toward the wall or ceiling ahead.")
        .field(&Settings::player, &PlayerSettings::walksOnWalls),
    PropertyBuilder("gun", "Portal gun", "Lets the player place a pair of portals on materials that allow it.").section(&Settings::gun),
    PropertyBuilder("gun.size", "Size", "The width and height of the portals that the gun places.").field(&Settings::gun, &Gun::size).range(0.01, 100, "m"),
  };
}

PropertyRows materialRows() {
  return joined({
    PropertyBuilder("color", "Colour", "The base colour. It tints the texture.").field(&Material::color),
    PropertyBuilder("texture", "Texture", "The base colour texture: a path relative to the level's folder, or a name such as builtin:bricks.")
        .path(AssetKind::image, &Material::texture),
    PropertyBuilder("normal_map", "Normal map", "A normal map (OpenGL convention, +Y up): a path, or a name such as builtin:bricks-normal.")
        .path(AssetKind::image, &Material::normalMap).when(isLit),
    PropertyBuilder("roughness", "Roughness", "From 0 (polished) to 1 (matte, with no highlight).")
        .field(&Material::roughness).range(0, 1).when(isLit),
    PropertyBuilder("metalness", "Metalness", "From 0 (not metal) to 1 (metal, with highlights in the base colour).")
        .field(&Material::metalness).range(0, 1).when(isLit),
    PropertyBuilder("emission", "Emission", "The emissive colour. It lights other surfaces only in a bake.")
        .field(&Material::emission).when(isLit),
    PropertyBuilder("emission_strength", "Strength", "A multiplier for the emissive colour.")
        .field(&Material::emissionStrength).range(0, 1e4).when(isEmissive),
    PropertyBuilder("unlit", "Unlit", "Shows the colour and texture without lighting, as for baked light.").field(&Material::unlit),
    PropertyBuilder("blend", "Blend", "The blend mode: opaque, cut out where alpha is below 0.5, alpha-blended, or additive.")
        .choice({"opaque", "cutout", "blended", "additive"}, &Material::blend),
    PropertyBuilder("opacity", "Opacity", "The opacity of a blended or additive material.")
        .field(&Material::opacity).range(0, 1).when(isTransparent),
    PropertyBuilder("takes_portals", "Takes portals", "The portal gun can place a portal on it.").field(&Material::takesPortals),
    PropertyBuilder("mapping.scale", "Scale", "The width and height of one repeat of the textures.")
        .field(&Material::mapping, &UvMapping::scale).length().when(hasTextures),
    PropertyBuilder("mapping.offset", "Offset", "How far the textures are shifted right and up.")
        .field(&Material::mapping, &UvMapping::offset).position().when(hasTextures),
    PropertyBuilder("mapping.rotation", "Rotation", "The textures' rotation, anticlockwise.")
        .field(&Material::mapping, &UvMapping::rotation).angles().when(hasTextures),
  }, vertexAnimationRows());
}

PropertyRows spaceRows() {
  return {
    PropertyBuilder("sky", "Sky", "The background colour.").field(&Space::sky),
    PropertyBuilder("gravity", "Gravity", "The acceleration of gravity in this space.")
        .field(&Space::gravity).range(-kMaxGravity, kMaxGravity, "m/s²"),
    PropertyBuilder("wrap", "Wrap", "The space repeats: whatever leaves its cell comes in at the other side.").section(&Space::wrap),
    PropertyBuilder("wrap.size", "Size", "The period along each axis: at least 0.5 m, or 0 for an axis that does not wrap. The cell is centred on the origin.")
        .field(&Space::wrap, &Wrap::size).range(0, kMaxWrapPeriod, "m"),
    PropertyBuilder("wrap.repeats", "Repeats", "How many copies are seen each way. The furthest fade into the sky. At most 70 with two axes, and 13 with three.")
        .field(&Space::wrap, &Wrap::repeats).range(0, maxRepeatsAlong(1)),
    PropertyBuilder("wrap.offset", "Offset", "How far each copy is shifted sideways from the last, as for stairs that climb for ever.")
        .field(&Space::wrap, &Wrap::offset).position(),
    PropertyBuilder("wrap.offset_axis", "Offset axis", "The axis along which each period adds the offset. The default is the first that wraps.")
        .choice({"first", "x", "y", "z"}, &Space::wrap, &Wrap::offsetAxis).when(hasWrapOffset),
    PropertyBuilder("sun.color", "Colour", "The colour of the sunlight.").field(&Space::sun, &Sun::color),
    PropertyBuilder("sun.intensity", "Intensity", "The sun's brightness; 1 fully lights a white surface that faces it, and 0 switches it off.")
        .field(&Space::sun, &Sun::intensity).range(0, 1e4),
    PropertyBuilder("sun.heading", "Heading", "The sun's azimuth: 0 toward +Z, 90 toward +X.").field(&Space::sun, &Sun::heading).angles(),
    PropertyBuilder("sun.elevation", "Elevation", "The sun's angle above the horizon, which is perpendicular to gravity.")
        .field(&Space::sun, &Sun::elevation).range(-90, 90, "°"),
    PropertyBuilder("sun.shadows", "Shadows", "Whether the sun casts shadows. If not, it shines through roofs and walls.").field(&Space::sun, &Sun::shadows),
    PropertyBuilder("ambient.color", "Colour", "The colour of the ambient light.")
        .field(&Space::ambient, &Ambient::color),
    PropertyBuilder("ambient.intensity", "Intensity", "The ambient light's brightness; 1 fully lights a white floor.")
        .field(&Space::ambient, &Ambient::intensity).range(0, 1e4),
    PropertyBuilder("fog", "Fog", "Distance fog, which also applies through portals.").section(&Space::fog),
    PropertyBuilder("fog.color", "Colour", "The colour that distant surfaces fade to.").field(&Space::fog, &Fog::color),
    PropertyBuilder("fog.distance", "Distance", "The distance at which the fog is 95% opaque.").field(&Space::fog, &Fog::distance).length(),
    PropertyBuilder("fog.height", "Height", "The height over which the fog's density falls to 37%. 0 gives uniform fog, which hides the sky.")
        .field(&Space::fog, &Fog::height).range(0, kMaxCoordinate, "m"),
    PropertyBuilder("fog.base", "Base", "For height fog, the height at which its distance applies.")
        .field(&Space::fog, &Fog::base).position().when(hasHeightFog),
  };
}

PropertyRows objectRows() {
  return withSpaceEntryRows({
    PropertyBuilder("shape", "Shape", "What kind of solid it is.")
        .choice({"box", "room", "ramp", "stairs", "sphere", "cylinder", "arch", "mesh", "brush", "plan", "prism", "trim"}, &ObjectData::shape).require(),
    positionRow(),
    rotationRow(),
    objectSizeRow(),
    PropertyBuilder("vertices", "Vertices", "A brush is the convex hull of these points, which are along its own axes from its position.")
        .field(&ObjectData::vertices).position().atMost(1024).when(hasShape<Shape::brush>).hideInForm(),
    PropertyBuilder("corners", "Corners", "Each corner as [x, z]: of a plan's interior, of a prism, or of the line that a trim runs to the left of.")
        .field(&ObjectData::corners).position().when(hasCorners),
    PropertyBuilder("height", "Height", "How far a plan's interior, a prism or a trim reaches up from its position.")
        .field(&ObjectData::height).length().when(hasCorners),
    PropertyBuilder("thickness", "Thickness", "How thick the walls of a room or a plan are, or an arch's band, or a trim.")
        .field(&ObjectData::thickness).length().when(hasShape<Shape::room, Shape::arch, Shape::plan, Shape::trim>),
    PropertyBuilder("steps", "Steps", "How many equal steps the stairs have.")
        .field(&ObjectData::steps).range(1, 1000).when(hasShape<Shape::stairs>),
    PropertyBuilder("sides", "Sides", "The number of segments in a full circle of a cylinder or an arch.")
        .field(&ObjectData::sides).range(3, 256).when(hasShape<Shape::cylinder, Shape::arch>),
    PropertyBuilder("taper", "Taper", "The width and height of a box's or room's back, as fractions of its front's.")
        .field(&ObjectData::taper).range(0.01, 100).when(hasShape<Shape::box, Shape::room>),
    PropertyBuilder("file", "File", "A mesh's model file, relative to the level's folder.")
        .path(AssetKind::model, &ObjectData::file).when(hasShape<Shape::mesh>),
    PropertyBuilder("model_scale", "Scale", "Multiplies the size of a model, if the mesh has no size.")
        .field(&ObjectData::modelScale).range(kMinPositive, 1e6).when(keepsModelSize),
    PropertyBuilder("texture_folder", "Textures", "An extra folder to search for the model's textures, relative to the level's folder.")
        .folder(&ObjectData::textureFolder).when(hasShape<Shape::mesh>),
    PropertyBuilder("collision", "Collision", "A mesh's collision shape. A rigid body uses the convex hull instead of the triangles.")
        .choice({"mesh", "hull", "box", "none"}, &ObjectData::collision).when(hasShape<Shape::mesh>),
    PropertyBuilder("material", "Material", "Its material. The default is plain grey, or a model's own materials.")
        .field(&ObjectData::material).refersTo(Kind::material).when(hasSurface),
    faceRow(Face::top, "faces.top", "Top", "Overrides the material of its +Y face, a ramp's slope or a room's ceiling."),
    faceRow(Face::bottom, "faces.bottom", "Bottom", "Overrides the material of its −Y face, or a room's floor."),
    faceRow(Face::right, "faces.right", "Right", "Overrides the material of its +X face or wall."),
    faceRow(Face::left, "faces.left", "Left", "Overrides the material of its −X face or wall."),
    faceRow(Face::front, "faces.front", "Front", "Overrides the material of its +Z face or wall."),
    faceRow(Face::back, "faces.back", "Back", "Overrides the material of its −Z face or wall."),
    PropertyBuilder("solid", "Solid", "Whether travellers collide with it.").field(&ObjectData::isSolid).when(isStaticSurface),
    PropertyBuilder("visible", "Visible", "Whether it is drawn. The editor shows an invisible object's edges.").field(&ObjectData::isVisible).when(isStaticSurface),
    PropertyBuilder("cut", "Cut", "Subtracts it from the static shapes of its space, leaving a hole.").field(&ObjectData::cut).when(canCut),
    PropertyBuilder("only", "Cuts through", "The objects that the cut is subtracted from. The default is every static shape that neither moves in play nor lies wholly inside the cut.")
        .field(&ObjectData::cutTargets).refersTo(Kind::object).optional("automatic").when(isCut),
    PropertyBuilder("absent", "Absent", "It does not exist in play until a rule shows it.").field(&SpaceEntry::absent),
    PropertyBuilder("label", "Prompt", "What the player reads when aiming at it as a button or a body, such as: Ring the bell. The default is Press, or Pick up.")
        .field(&ObjectData::label).when(hasSurface),
    parentRow(),
  }, joined(joined(objectMotionRows(), bodyRows()), objectEffectRows()));
}

PropertyRows surfaceRows() {
  return {
    PropertyBuilder("normal", "Normal", "The direction that the face looks in, along the object's own axes. Without it, this is the curved surface of a round shape.")
        .field(&SurfaceStyle::normal).range(-kMaxCoordinate, kMaxCoordinate),
    PropertyBuilder("point", "Point", "A point on the face's plane, to tell it from others with the same normal.").field(&SurfaceStyle::point).position().optional("any plane"),
    PropertyBuilder("material", "Material", "The face's material. The default is the object's.").field(&SurfaceStyle::material).refersTo(Kind::material),
    PropertyBuilder("drawn", "Drawn", "Whether the face is drawn. It is solid either way.").field(&SurfaceStyle::isDrawn),
    PropertyBuilder("u", "U axis", "A point is as many metres to the right on the texture as its dot product with this.").field(&SurfaceStyle::u).range(-1e9, 1e9),
    PropertyBuilder("v", "V axis", "A point is as many metres down the texture as its dot product with this.").field(&SurfaceStyle::v).range(-1e9, 1e9),
    PropertyBuilder("shift", "Shift", "An offset that is added to those two distances.").field(&SurfaceStyle::shift).range(-1e12, 1e12, "m"),
  };
}

PropertyRows portalRows() {
  return withSpaceEntryRows({
    positionRow(),
    rotationRow(),
    PropertyBuilder("size", "Size", "Its width and height. Travellers are scaled by the exit's height divided by this height.")
        .field(&Portal::size).length().require(),
    PropertyBuilder("outline", "Outline", "The shape of the opening.")
        .choice({"rect", "ellipse", "arch", "polygon"}, &Portal::outline),
    PropertyBuilder("points", "Points", "The vertices of a convex polygon, in order, as fractions of the portal's size.")
        .field(&Portal::points).range(-0.5, 0.5).when(isPolygon),
    PropertyBuilder("link", "Link", "The exit portal. An unlinked portal is a solid panel.")
        .field(&Portal::link).refersTo(Kind::portal).when(leadsSomewhere),
    PropertyBuilder("mirror", "Mirror", "It is solid, and shows its own space reflected. It needs no link.").field(&Portal::isMirror),
    PropertyBuilder("closed", "Closed", "It is a solid panel until a rule opens it.").field(&Portal::closed),
    PropertyBuilder("passable", "Passable", "Whether travellers can pass. If not, it is see-through but solid.").field(&Portal::passable).when(leadsSomewhere),
    PropertyBuilder("seamless", "Seamless", "The player must not notice it. The checks compare what is seen with it and without it.").field(&Portal::isSeamless).when(leadsSomewhere),
    PropertyBuilder("two_sided", "Two-sided", "Makes its back a portal too, which leads out of the exit's back.").field(&Portal::twoSided),
    PropertyBuilder("mask_id", "Mask ID", "The stencil value under which its view is drawn.")
        .field(&Portal::maskId).range(1, 255).optional("assigned"),
    PropertyBuilder("max_depth", "Max depth", "A lower recursion limit for this portal alone.")
        .field(&Portal::maxDepth).range(0, 254).optional("the level's"),
    PropertyBuilder("color", "Colour", "The flat colour shown where its view is not rendered.").field(&Portal::color),
    PropertyBuilder("carry_gravity", "Carry gravity", "Travellers keep their own gravity direction, rotated by the warp.")
        .field(&Portal::carryGravity).when(leadsSomewhere),
    PropertyBuilder("frame", "Frame", "The width of a frame around the opening; 0 for none.")
        .field(&Portal::frame).range(0, 1000, "m"),
    PropertyBuilder("frame_material", "Frame material", "The frame's material. The default is dark grey.")
        .field(&Portal::frameMaterial).refersTo(Kind::material).when(hasFrame),
    PropertyBuilder("mounted_on", "Mounted on", "The object that it moves with in the editor; an empty list for none. The editor sets this when another object is placed flush behind the portal.")
        .field(&Portal::mountedOn).refersTo(Kind::object).optional("automatic").hideInForm(),
    parentRow(),
  }, portalTextureRows());
}

PropertyRows lightRows() {
  return withSpaceEntryRows({
    PropertyBuilder("type", "Type", "A point light shines in every direction, a spot in a cone around its −Z.")
        .choice({"point", "spot"}, &Light::type),
    positionRow(),
    rotationRow().when(isSpot),
    PropertyBuilder("color", "Colour", "The colour of its light.").field(&Light::color),
    PropertyBuilder("intensity", "Intensity", "Its brightness; 1 fully lights a white surface at 1 m.")
        .field(&Light::intensity).range(0, 1e9),
    PropertyBuilder("range", "Range", "How far its light reaches.").field(&Light::range).range(0, 2 * kMaxCoordinate, "m"),
    PropertyBuilder("angle", "Angle", "The full angle of a spot's cone.").field(&Light::angle).range(1, 180, "°").when(isSpot),
    PropertyBuilder("softness", "Softness", "The fraction of the cone's angle over which a spot fades out.")
        .field(&Light::softness).range(0, 1).when(isSpot),
    PropertyBuilder("shadows", "Shadows", "Whether things block its light. Portals always do.").field(&Light::shadows),
    PropertyBuilder("absent", "Starts off", "It is off in play until a rule switches it on.").field(&SpaceEntry::absent),
    parentRow(),
  });
}

PropertyRows bookmarkRows() {
  return {
    PropertyBuilder("space", "Space", "The space that the camera is in.").field(&Bookmark::space).refersTo(Kind::space),
    PropertyBuilder("position", "Position", "Where the camera is.").field(&Bookmark::position).position(),
    PropertyBuilder("rotation", "Rotation", "Which way the camera looks.").field(&Bookmark::rotation).angles(),
    PropertyBuilder("up", "Up", "Which way is up for the camera.").field(&Bookmark::up).range(-kMaxCoordinate, kMaxCoordinate),
  };
}

PropertyRows probeRows() {
  return withSpaceEntryRows({
    PropertyBuilder("traveller", "Traveller", "What it launches: a ball or the player.")
        .choice({"ball", "player"}, &Probe::traveller),
    PropertyBuilder("position", "Position", "Where the ball's centre or the player's feet start.").field(&PlacedEntry::position).position(),
    PropertyBuilder("rotation", "Rotation", "The launch direction; along −Z with no rotation.").field(&PlacedEntry::rotation).angles(),
    PropertyBuilder("speed", "Speed", "The traveller's initial speed.").field(&Probe::speed).range(0, 1000, "m/s"),
    PropertyBuilder("seconds", "Duration", "How long the trajectory is simulated.").field(&Probe::seconds).range(0, 60, "s"),
    PropertyBuilder("diameter", "Diameter", "The ball's diameter.").field(&Probe::diameter).range(0.001, 100, "m").when(launchesBall),
    PropertyBuilder("bounce", "Bounce", "Restitution: the fraction of its speed that the ball keeps in a bounce.")
        .field(&Probe::bounce).range(0, 1).when(launchesBall),
  });
}

PropertyRows volumeRows() {
  return withSpaceEntryRows({
    positionRow(),
    rotationRow(),
    PropertyBuilder("size", "Size", "Its full size along its local axes.").field(&Volume::size).length(),
    PropertyBuilder("gravity", "Gravity", "The acceleration of gravity inside it, along its own axes. Where volumes overlap, the smallest counts.")
        .field(&Volume::gravity).range(-kMaxGravity, kMaxGravity, "m/s²").optional("the space's"),
    parentRow(),
  });
}

PropertyRows groupRows() {
  return withSpaceEntryRows({
    PropertyBuilder("prefab", "Prefab", "The prefab that an instance places.").field(&Group::prefab).refersTo(Kind::prefab).when(isInstance),
    PropertyBuilder("position", "Position", "Where an instance puts the prefab's origin.").field(&Group::position).position().when(isInstance),
    PropertyBuilder("rotation", "Rotation", "How it is turned. These are the axes that a rule turns it about.").field(&Group::rotation).angles(),
    PropertyBuilder("scale", "Scale", "An instance's size, as a multiple of the prefab's.").field(&Group::scale).range(1e-4, 1e4).when(isInstance),
    PropertyBuilder("mirror", "Mirrored", "Mirrors an instance along the prefab's X axis.").field(&Group::isMirrored).when(isInstance),
    PropertyBuilder("parent", "Parent", "An object of the same space. When that moves, an instance follows it.")
        .field(&Group::parent).refersTo(Kind::object).when(isInstance),
    PropertyBuilder("absent", "Absent", "What it holds does not exist in play until a rule shows it.").field(&SpaceEntry::absent),
    PropertyBuilder("pivot", "Pivot", "The point of its space that a rule turns it about.").field(&Group::pivot).position().optional("the middle"),
  });
}

PropertyRows prefabRows() {
  return {
    PropertyBuilder("file", "File", "The level file that holds its members, relative to this level's folder.").folder(&Prefab::file).hideInForm(),
  };
}

PropertyRows entityRows() {
  return withSpaceEntryRows({
    PropertyBuilder("type", "Type", "Its entity type.").field(&Entity::type).refersTo(Kind::entityType).require(),
    positionRow(),
    PropertyBuilder("rotation", "Rotation", "Which way it faces; along −Z with no rotation.").field(&PlacedEntry::rotation).angles(),
    PropertyBuilder("size", "Size", "The full size of a volume along its local axes.").field(&Entity::size).length().optional("a point").when(hasVolume),
    parentRow(),
  });
}
// clang-format on

}  // namespace

std::span<const Property> propertiesOf(Kind kind) {
  static const auto tables = [] {
    std::array all{settingsRows(), materialRows(), spaceRows(),    objectRows(),     portalRows(),
                   lightRows(),    groupRows(),    bookmarkRows(), probeRows(),      volumeRows(),
                   ruleRows(),     walkRows(),     prefabRows(),   entityTypeRows(), entityRows(),
                   actionRows(),   surfaceRows(),  fieldRows(),    waypointRows()};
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

Ref referenceOf(const Property& property, const Entry& entry) {
  const Id id = std::get<Id>(property.get(entry));
  if (property.refKind != Kind::light || id.empty()) return {property.refKind, id};
  return {Kind::light, lightKeyOf(static_cast<const Action&>(entry).as<LightAction>()->space, id)};
}

void setReference(const Property& property, Entry& entry, const Id& key) {
  if (property.refKind != Kind::light) return property.set(entry, key);
  if (auto* action = static_cast<Action&>(entry).as<LightAction>())
    std::tie(action->space, action->light) = splitLightKey(key);
}

Value defaultOf(Kind kind, const Property& property) {
  static const std::tuple<Settings, Material, Space, Object, Portal, Light, Group, Bookmark, Probe, Volume, Rule, Walk,
                          Prefab, EntityType, Entity, Action, SurfaceStyle, EntityField, Waypoint>
      defaults;
  static const auto entries =
      std::apply([](const auto&... entry) { return std::array{static_cast<const Entry*>(&entry)...}; }, defaults);
  return property.get(*entries[static_cast<std::size_t>(kind)]);
}

}  // namespace limen::inline level
