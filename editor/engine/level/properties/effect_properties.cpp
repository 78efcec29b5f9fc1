// The effect properties that extend the tables of materials, objects and portals.
#include "editor/engine/level/properties/property_builder.h"

namespace limen::inline level {
namespace {

bool isMeshObject(const Object& object) { return object.shape() == Shape::mesh; }
bool isStaticBox(const Object& object) { return object.shape() == Shape::box && !object.cut() && !object.body(); }
bool canBeEmitter(const Object& object) { return object.emitter() || (isStaticBox(object) && !object.groundFog()); }
bool canBeFog(const Object& object) { return object.groundFog() || (isStaticBox(object) && !object.emitter()); }
bool isTexturePortal(const Portal& portal) { return portal.draw == PortalDrawMode::texture; }
bool canBeTinted(const Portal& portal) { return isTexturePortal(portal) || portal.isMirror; }
bool hasRim(const Portal& portal) { return isTexturePortal(portal) && portal.rim; }

}  // namespace

// clang-format off

PropertyRows vertexAnimationRows() {
  return {
    PropertyBuilder("motion", "Motion", "Animates the vertices of everything with this material. Collision is not affected.").section(&Material::motion),
    PropertyBuilder("motion.kind", "Kind", "Rising noise, as in a flame, or waves that travel along X and Z.")
        .choice({"noise", "waves"}, &Material::motion, &VertexAnimation::kind),
    PropertyBuilder("motion.amount", "Amount", "The maximum displacement along each of the object's local axes.")
        .field(&Material::motion, &VertexAnimation::amount).range(0, 100, "m"),
    PropertyBuilder("motion.size", "Size", "The wavelength of the waves or the noise.").field(&Material::motion, &VertexAnimation::size).range(0.001, 1e4, "m"),
    PropertyBuilder("motion.speed", "Speed", "The number of wavelengths that pass per second.").field(&Material::motion, &VertexAnimation::speed).range(0, 100),
    PropertyBuilder("motion.weight", "Weight", "What scales each vertex's motion: nothing, its height in the object, its height in the model's UV map, or its red vertex colour.")
        .choice({"none", "height", "uv", "color"}, &Material::motion, &VertexAnimation::weight),
  };
}

PropertyRows objectEffectRows() {
  return {
    PropertyBuilder("animation", "Animation", "Loops one of the model's animation clips.").section(&ObjectData::animation).when(isMeshObject),
    PropertyBuilder("animation.clip", "Clip", "The clip's name. The default is the first clip.").field(&ObjectData::animation, &Animation::clip),
    PropertyBuilder("animation.speed", "Speed", "The playback speed; 1 is the original speed.").field(&ObjectData::animation, &Animation::speed).range(-100, 100),
    PropertyBuilder("look_at", "Watches", "Rotates a joint of the model toward the viewer. The model must face +Z.").section(&ObjectData::lookAt).when(isMeshObject),
    PropertyBuilder("look_at.joint", "Joint", "The bone or node that rotates. The default is the first with 'head' in its name.")
        .field(&ObjectData::lookAt, &LookAt::joint),
    PropertyBuilder("look_at.limit", "Limit", "The maximum rotation in each direction.").field(&ObjectData::lookAt, &LookAt::limit).range(0, 180, "°"),
    PropertyBuilder("emitter", "Emitter", "Makes a box an invisible emitter of glowing particles that rise and fade.").section(&ObjectData::emitter).when(canBeEmitter),
    PropertyBuilder("emitter.color", "Colour", "The particles' colour, blended additively.").field(&ObjectData::emitter, &Emitter::color),
    PropertyBuilder("emitter.opacity", "Opacity", "A particle's peak opacity.").field(&ObjectData::emitter, &Emitter::opacity).range(0, 1),
    PropertyBuilder("emitter.picture", "Picture", "The particles' texture. The default is a soft disc.")
        .path(AssetKind::image, &ObjectData::emitter, &Emitter::picture),
    PropertyBuilder("emitter.count", "Count", "The number of particles alive at once.").field(&ObjectData::emitter, &Emitter::count).range(1, 10000),
    PropertyBuilder("emitter.size", "Size", "A particle's width and height.").field(&ObjectData::emitter, &Emitter::size).range(0.001, 1000, "m"),
    PropertyBuilder("emitter.life", "Life", "A particle's lifetime, after which it respawns.").field(&ObjectData::emitter, &Emitter::life).range(0.05, 1000, "s"),
    PropertyBuilder("emitter.rise", "Rise", "How far a particle rises in its lifetime, along the box's Y.").field(&ObjectData::emitter, &Emitter::rise).range(-1000, 1000, "m"),
    PropertyBuilder("emitter.wobble", "Wobble", "How far a particle sways to each side.").field(&ObjectData::emitter, &Emitter::wobble).range(0, 1000, "m"),
    PropertyBuilder("ground_fog", "Ground fog", "Fills a box with layers of drifting fog, densest at the bottom.").section(&ObjectData::groundFog).when(canBeFog),
    PropertyBuilder("ground_fog.color", "Colour", "The fog's colour in white light.").field(&ObjectData::groundFog, &GroundFog::color),
    PropertyBuilder("ground_fog.opacity", "Opacity", "The fog's approximate opacity when seen from above.").field(&ObjectData::groundFog, &GroundFog::opacity).range(0, 1),
    PropertyBuilder("ground_fog.layers", "Layers", "The number of layers. More look smoother but render more slowly.").field(&ObjectData::groundFog, &GroundFog::layers).range(1, 32),
    PropertyBuilder("ground_fog.border", "Border", "The distance over which the fog fades out toward the box's sides.").field(&ObjectData::groundFog, &GroundFog::border).range(0, 1e4, "m"),
    PropertyBuilder("ground_fog.size", "Billows", "The size of the billows in the fog's noise pattern.").field(&ObjectData::groundFog, &GroundFog::size).range(0.01, 1e4, "m"),
    PropertyBuilder("ground_fog.drift", "Drift", "The fog's velocity along the box's X and Z.").field(&ObjectData::groundFog, &GroundFog::drift).range(-100, 100, "m/s"),
    PropertyBuilder("ground_fog.light_map", "Light map", "A top-down texture, with −Z up, that lights the fog instead of the level's lights.")
        .path(AssetKind::image, &ObjectData::groundFog, &GroundFog::lightMap),
    PropertyBuilder("ground_fog.spill", "Spill", "How far the fog spreads from the other end of a portal that stands in it.")
        .field(&ObjectData::groundFog, &GroundFog::spill).range(0, 1000, "m"),
    PropertyBuilder("ground_fog.pour", "Pour", "How far the spilled fog sinks, for an exit above the floor.").field(&ObjectData::groundFog, &GroundFog::pour).range(0, 1000, "m"),
  };
}

PropertyRows portalTextureRows() {
  return {
    PropertyBuilder("draw", "Drawn as", "How the view is rendered. Stencil is fastest; a texture allows a soft edge, a rim and view effects.")
        .choice({"stencil", "texture"}, &Portal::draw),
    PropertyBuilder("resolution", "Resolution", "The texture's width and height, as a fraction of the screen's resolution.").field(&Portal::resolution).range(0.02, 1).when(isTexturePortal),
    PropertyBuilder("edge.softness", "Softness", "The width over which the view fades in, as a fraction of the distance from edge to centre.").field(&Portal::edge, &PortalEdge::softness).range(0, 1).when(isTexturePortal),
    PropertyBuilder("edge.mask", "Mask", "A mask texture over the opening. The view shows where it is white and opaque.")
        .path(AssetKind::image, &Portal::edge, &PortalEdge::mask).when(isTexturePortal),
    PropertyBuilder("rim", "Rim", "A glow along the edges of the opening and of its mask.").section(&Portal::rim).when(isTexturePortal),
    PropertyBuilder("rim.color", "Colour", "The rim's colour, blended additively.").field(&Portal::rim, &Rim::color).when(hasRim),
    PropertyBuilder("rim.width", "Width", "The rim's width, as a fraction of the distance from edge to centre.").field(&Portal::rim, &Rim::width).range(0.001, 1).when(hasRim),
    PropertyBuilder("view.tint", "Tint", "The view is multiplied by this colour. So is the light that a mirror reflects.").field(&Portal::view, &ViewEffects::tint).when(canBeTinted),
    PropertyBuilder("view.greyscale", "Greyscale", "Desaturates the view before the tint; 1 removes all colour.").field(&Portal::view, &ViewEffects::greyscale).range(0, 1).when(isTexturePortal),
    PropertyBuilder("view.blur", "Blur", "Blurs the view; 1 looks like frosted glass.").field(&Portal::view, &ViewEffects::blur).range(0, 1).when(isTexturePortal),
    PropertyBuilder("view.ripple", "Ripple", "How strongly ripples from the centre distort the view.").field(&Portal::view, &ViewEffects::ripple).range(0, 1).when(isTexturePortal),
  };
}

// clang-format on

}  // namespace limen::inline level
