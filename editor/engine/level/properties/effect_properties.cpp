// The rows for effects, which go on from those of materials, objects and portals.
#include "editor/engine/level/properties/property_builder.h"

namespace limen::inline level::rows {
namespace {

bool isModel(const Object& object) { return object.shape == Shape::mesh; }
bool isStillBox(const Object& object) { return object.shape == Shape::box && !object.cut && !object.body; }
bool mayEmit(const Object& object) { return object.emitter || (isStillBox(object) && !object.groundFog); }
bool mayBeFog(const Object& object) { return object.groundFog || (isStillBox(object) && !object.emitter); }
bool isPane(const Portal& portal) { return portal.draw == PortalDrawMode::texture; }
bool hasRim(const Portal& portal) { return isPane(portal) && portal.rim; }

}  // namespace

// clang-format off

Rows motionRows() {
  return {
    PropertyBuilder("motion", "Motion", "Moves the vertices of whatever has this material. What is solid stays put.").section(&Material::motion),
    PropertyBuilder("motion.kind", "Kind", "Noise that rises, as in a flame, or waves that run along X and Z.")
        .choiceIn({"noise", "waves"}, &Material::motion, &VertexAnimation::kind),
    PropertyBuilder("motion.amount", "Amount", "How far they move at most, along the object's own axes.")
        .field(&Material::motion, &VertexAnimation::amount).range(0, 100, "m"),
    PropertyBuilder("motion.size", "Size", "The length of one wave or eddy.").field(&Material::motion, &VertexAnimation::size).range(0.001, 1e4, "m"),
    PropertyBuilder("motion.speed", "Speed", "How many of those pass in a second.").field(&Material::motion, &VertexAnimation::speed).range(0, 100),
    PropertyBuilder("motion.weight", "Weight", "What moves most: all alike, the object's top, the top of a model's UV map, or its reddest vertices.")
        .choiceIn({"none", "height", "uv", "color"}, &Material::motion, &VertexAnimation::weight),
  };
}

Rows objectEffectRows() {
  return {
    PropertyBuilder("animation", "Animation", "Plays one of its model's clips over and over.").section(&Object::animation).when(isModel),
    PropertyBuilder("animation.clip", "Clip", "The clip's name. Without one it is the first.").field(&Object::animation, &Animation::clip),
    PropertyBuilder("animation.speed", "Speed", "1 is as it was made.").field(&Object::animation, &Animation::speed).range(-100, 100),
    PropertyBuilder("look_at", "Watches", "Turns a joint of its model, which must face +Z, toward whoever sees it.").section(&Object::lookAt).when(isModel),
    PropertyBuilder("look_at.joint", "Joint", "The bone or node that turns. Without one it is the first with head in its name.")
        .field(&Object::lookAt, &LookAt::joint),
    PropertyBuilder("look_at.limit", "Limit", "How far it turns each way.").field(&Object::lookAt, &LookAt::limit).range(0, 180, "°"),
    PropertyBuilder("emitter", "Emitter", "Makes a box the unseen birthplace of glowing figures that rise and fade.").section(&Object::emitter).when(mayEmit),
    PropertyBuilder("emitter.color", "Colour", "The light that each figure adds.").field(&Object::emitter, &Emitter::color),
    PropertyBuilder("emitter.opacity", "Opacity", "How much of it shows at its brightest.").field(&Object::emitter, &Emitter::opacity).range(0, 1),
    PropertyBuilder("emitter.picture", "Picture", "What a figure looks like. Without one it is a round blur.")
        .picture(&Object::emitter, &Emitter::picture),
    PropertyBuilder("emitter.count", "Count", "How many are alive at once.").field(&Object::emitter, &Emitter::count).range(1, 10000),
    PropertyBuilder("emitter.size", "Size", "A figure's width and height.").field(&Object::emitter, &Emitter::size).range(0.001, 1000, "m"),
    PropertyBuilder("emitter.life", "Life", "How long one lasts before it is born again.").field(&Object::emitter, &Emitter::life).range(0.05, 1000, "s"),
    PropertyBuilder("emitter.rise", "Rise", "How far it climbs in that time, along the box's Y.").field(&Object::emitter, &Emitter::rise).range(-1000, 1000, "m"),
    PropertyBuilder("emitter.wobble", "Wobble", "How far it sways to each side.").field(&Object::emitter, &Emitter::wobble).range(0, 1000, "m"),
    PropertyBuilder("ground_fog", "Ground fog", "Fills a box with layers of drifting fog, thickest at its bottom.").section(&Object::groundFog).when(mayBeFog),
    PropertyBuilder("ground_fog.color", "Colour", "Its colour in white light.").field(&Object::groundFog, &GroundFog::color),
    PropertyBuilder("ground_fog.opacity", "Opacity", "About how much it hides from above.").field(&Object::groundFog, &GroundFog::opacity).range(0, 1),
    PropertyBuilder("ground_fog.layers", "Layers", "More are softer, and cost more.").field(&Object::groundFog, &GroundFog::layers).range(1, 32),
    PropertyBuilder("ground_fog.border", "Border", "How far in from its sides it fades.").field(&Object::groundFog, &GroundFog::border).range(0, 1e4, "m"),
    PropertyBuilder("ground_fog.size", "Billows", "The size of its billows.").field(&Object::groundFog, &GroundFog::size).range(0.01, 1e4, "m"),
    PropertyBuilder("ground_fog.drift", "Drift", "How fast they move along the box's X and Z.").field(&Object::groundFog, &GroundFog::drift).range(-100, 100, "m/s"),
    PropertyBuilder("ground_fog.light_map", "Light map", "A picture of its light from above, with −Z up, in place of the level's lights.")
        .picture(&Object::groundFog, &GroundFog::lightMap),
    PropertyBuilder("ground_fog.spill", "Spill", "How far it comes out at the far end of a portal that stands in it.")
        .field(&Object::groundFog, &GroundFog::spill).range(0, 1000, "m"),
    PropertyBuilder("ground_fog.pour", "Pour", "How far it sinks there, for an exit above the floor.").field(&Object::groundFog, &GroundFog::pour).range(0, 1000, "m"),
  };
}

Rows paneRows() {
  return {
    PropertyBuilder("draw", "Drawn as", "A stencil is quickest. A texture can have a soft edge, a rim and effects on its view.")
        .choice<Portal>({"stencil", "texture"}, &Portal::draw),
    PropertyBuilder("resolution", "Resolution", "The share of the screen's pixels, each way, that its texture has.").field(&Portal::resolution).range(0.02, 1).when(isPane),
    PropertyBuilder("edge.softness", "Softness", "Over what share of the way to its middle the view fades in.").field(&Portal::edge, &PortalEdge::softness).range(0, 1).when(isPane),
    PropertyBuilder("edge.mask", "Mask", "A picture over the opening. The view shows where that is white and opaque.")
        .picture(&Portal::edge, &PortalEdge::mask).when(isPane),
    PropertyBuilder("rim", "Rim", "A glow along its edge, and along its mask's.").section(&Portal::rim).when(isPane),
    PropertyBuilder("rim.color", "Colour", "The light that it adds.").field(&Portal::rim, &Rim::color).when(hasRim),
    PropertyBuilder("rim.width", "Width", "As a share of the way to its middle.").field(&Portal::rim, &Rim::width).range(0.001, 1).when(hasRim),
    PropertyBuilder("view.tint", "Tint", "The view is multiplied by this colour.").field(&Portal::view, &ViewEffects::tint).when(isPane),
    PropertyBuilder("view.greyscale", "Greyscale", "1 takes all colour out of it, before the tint.").field(&Portal::view, &ViewEffects::greyscale).range(0, 1).when(isPane),
    PropertyBuilder("view.blur", "Blur", "1 is frosted glass.").field(&Portal::view, &ViewEffects::blur).range(0, 1).when(isPane),
    PropertyBuilder("view.ripple", "Ripple", "How much rings that run out from its middle bend it.").field(&Portal::view, &ViewEffects::ripple).range(0, 1).when(isPane),
  };
}

// clang-format on

}  // namespace limen::inline level::rows
