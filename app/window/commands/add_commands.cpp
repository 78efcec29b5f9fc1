// The Add menu. New entries go where the context menu was opened, or else on the floor ahead of the camera.
#include "app/window/menus.h"
#include "editor/edits/add_remove.h"
#include "editor/edits/asset_edits.h"
#include "editor/edits/property_edits.h"
#include "editor/edits/rule_edits.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"

namespace limen::app {
namespace {

using AddFunction = std::function<Ref(Level&, const ui::InsertionPoint&)>;

Ref addRoomSpace(Level& level, const ui::InsertionPoint& /*point*/) {
  Ref space = addSpace(level);
  addObject(level, defaultObject(level, Shape::room, space.key, glm::dmat4(1)));
  return space;
}

AddFunction shapeAdder(Shape shape, void (*adjust)(Object&) = nullptr) {
  return [=](Level& level, const ui::InsertionPoint& point) {
    Object object = defaultObject(level, shape, point.space, point.groundPose);
    if (adjust) adjust(object);
    return addObject(level, object);
  };
}

void makeCrate(Object& box) {
  box.id = "crate";
  box.edit().size = glm::dvec3(0.5);
  box.edit().body = Body{};
  setPose(box, poseOf(box) * translation({0, -0.25, 0}));
}

void makeBall(Object& sphere) {
  makeCrate(sphere);
  sphere.id = "ball";
  sphere.edit().body = Body{.rollingResistance = kBallRollingResistance};
}

}  // namespace

void addAddMenuCommands(ui::CommandRegistry& commands, Document& document, ui::ToolState& toolState) {
  const auto addCommand = [&](const QString& name, const QString& text, const QString& icon, const AddFunction& add,
                              const QString& help = {}) {
    const auto run = [&, text, add] {
      const ui::InsertionPoint point = toolState.insertionPoint();
      document.history().apply(tr("Add %1").arg(QString(text).remove('&')), [&](Draft& draft) -> Result<> {
        ui::InsertionPoint target = point;
        if (!draft.level.spaces.contains(target.space)) target.space = addSpace(draft.level).key;
        draft.selection = {add(draft.level, target)};
        // An object that has no material of its own takes the current one.
        if (const Object* added = draft.level.objects.find(draft.selection[0].key);
            added && added->material().empty() && findProperty(Kind::object, "material")->applies(*added))
          paintMaterial(draft.level, draft.selection[0], {}, useMaterial(draft.level, toolState.material()));
        if (target.surface) placeOnSurface(draft.level, draft.selection, *target.surface);
        return {};
      });
    };
    commands.add({.id = "add." + name, .text = text, .icon = icon, .help = help, .run = run});
  };
  addCommand("room", tr("&Room"), "room", shapeAdder(Shape::room));
  addCommand("box", tr("Bo&x"), "box", shapeAdder(Shape::box));
  addCommand("ramp", tr("Ra&mp"), "ramp", shapeAdder(Shape::ramp));
  addCommand("stairs", tr("S&tairs"), "stairs", shapeAdder(Shape::stairs));
  addCommand("cylinder", tr("C&ylinder"), "cylinder", shapeAdder(Shape::cylinder));
  addCommand("arch", tr("&Arch"), "arch", shapeAdder(Shape::arch));
  addCommand("sphere", tr("Sp&here"), "sphere", shapeAdder(Shape::sphere));
  addCommand("cut", tr("C&ut"), "cut", shapeAdder(Shape::box, [](Object& cut) { cut.edit().cut = true; }),
             tr("A hole in the static shapes that it overlaps."));
  addCommand("crate", tr("&Crate"), "box-seam", shapeAdder(Shape::box, makeCrate), tr("A box that is a rigid body."));
  addCommand("ball", tr("Ball"), "sphere", shapeAdder(Shape::sphere, makeBall), tr("A sphere that is a rigid body."));
  const auto makeEmitter = [](Object& box) {
    box.id = "emitter";
    box.edit().emitter.emplace();
  };
  addCommand("emitter", tr("&Emitter"), "stars", shapeAdder(Shape::box, makeEmitter),
             tr("Glowing particles that rise and fade. View > Animate shows them moving."));
  const auto makeFog = [](Object& box) {
    box.id = "fog";
    box.edit().groundFog.emplace();
    const double height = std::exchange(box.edit().size, {6, 0.5, 6}).y;
    setPose(box, poseOf(box) * translation({0, (box.size().y - height) / 2, 0}));
  };
  addCommand("groundFog", tr("&Ground Fog"), "cloud-fog2", shapeAdder(Shape::box, makeFog),
             tr("Layers of drifting fog. Pull its box through a portal, and it spills out beyond."));
  addCommand("light", tr("&Light"), "lightbulb", [](Level& level, const ui::InsertionPoint& point) {
    Light light;
    light.space = point.space;
    light.intensity = 3;
    light.position = roundNoise(transformPoint(point.groundPose, {0, 2, 0}));
    return addLight(level, light);
  });
  addCommand("spot", tr("Sp&ot Light"), "lamp", [](Level& level, const ui::InsertionPoint& point) {
    Light light;
    light.id = "spot";
    light.space = point.space;
    light.type = LightType::spot;
    light.intensity = 8;
    setPose(light, point.groundPose * poseOf({0, 2.5, 0}, {-90, 0, 0}));
    return addLight(level, light);
  });
  const auto placeProbe = [](Level& level, const ui::InsertionPoint& point) {
    Probe probe;
    probe.space = point.space;
    probe.speed = level.settings.player.throwSpeed;
    setPose(probe, point.groundPose * poseOf({0, 1, 0}, {30, 0, 0}));
    return addProbe(level, probe);
  };
  addCommand("probe", tr("Tra&jectory Probe"), "bezier2", placeProbe,
             tr("Shows the arc of a thrown ball or a flung player, through portals, as you edit."));
  const auto placeVolume = [](Level& level, const ui::InsertionPoint& point) {
    Volume volume;
    volume.space = point.space;
    setPose(volume, point.groundPose * translation({0, volume.size.y / 2, 0}));
    return addVolume(level, volume);
  };
  addCommand("volume", tr("&Volume"), "bounding-box", placeVolume,
             tr("An invisible trigger box. A rule can fire when a traveller enters or leaves it."));
  addCommand(
      "button", tr("Butto&n"), "record-circle",
      [](Level& level, const ui::InsertionPoint& point) { return addButton(level, point.space, point.groundPose); },
      tr("A post that the player presses with E, and its rule."));
  addCommand(
      "plate", tr("&Floor Plate"), "square-half",
      [](Level& level, const ui::InsertionPoint& point) { return addPlate(level, point.space, point.groundPose); },
      tr("A pressure plate that detects the player or a crate, and its rule."));
  const auto moveSpawn = [](Level& level, const ui::InsertionPoint& point) {
    level.settings.spawn = Spawn{point.space, roundNoise(glm::dvec3(point.groundPose[3])),
                                 roundNoise(eulerAnglesOf(glm::dmat3(point.groundPose)))};
    return spawnRef();
  };
  addCommand("spawn", tr("Spa&wn"), "person", moveSpawn, tr("Moves the place where play starts."));
  addCommand("portal", tr("&Portal"), "portal", [](Level& level, const ui::InsertionPoint& point) {
    return addPortal(level, defaultPortal(level, point.space, point.groundPose));
  });
  addCommand("space", tr("&Space"), "globe2", addRoomSpace,
             tr("Another world, with one room in it. Double-click it in the Level dock to go there."));
  addCommand("material", tr("Material"), "palette",
             [](Level& level, const ui::InsertionPoint& /*point*/) { return addMaterial(level); });
}

}  // namespace limen::app
