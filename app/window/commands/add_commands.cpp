// The Add menu. Things go where its context menu was opened, or else on the floor ahead of the camera.
#include "app/window/menus.h"
#include "editor/edits/add_remove.h"
#include "editor/edits/rule_edits.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"
#include "editor/ui/actions/command_registry.h"
#include "editor/ui/state/tool_state.h"

namespace limen::app {
namespace {

using Addition = std::function<Ref(Level&, const ui::InsertionPoint&)>;

Ref addRoomSpace(Level& level) {
  Ref space = addSpace(level);
  addObject(level, standardObject(level, Shape::room, space.key, glm::dmat4(1)));
  return space;
}

Addition addingShape(Shape shape, void (*adjust)(Object&) = nullptr) {
  return [=](Level& level, const ui::InsertionPoint& spot) {
    Object object = standardObject(level, shape, spot.space, spot.ground);
    if (adjust) adjust(object);
    return addObject(level, object);
  };
}

}  // namespace

void addAddMenuCommands(ui::CommandRegistry& commands, Document& document, ui::ToolState& toolState) {
  const auto offer = [&](const QString& name, const QString& text, const QString& icon, const Addition& add,
                         const QString& help = {}) {
    const auto run = [&, text, add] {
      const ui::InsertionPoint spot = toolState.spotToAdd();
      document.history().apply(QObject::tr("Add %1").arg(QString(text).remove('&')), [&](Draft& draft) -> Result<> {
        ui::InsertionPoint place = spot;
        if (!draft.level.spaces.contains(place.space)) place.space = addSpace(draft.level).key;
        draft.selection = {add(draft.level, place)};
        if (place.surface) settleOnSurface(draft.level, draft.selection, *place.surface);
        return {};
      });
    };
    commands.add({.id = "add." + name, .text = text, .icon = icon, .help = help, .run = run});
  };
  offer("room", QObject::tr("&Room"), "room", addingShape(Shape::room));
  offer("box", QObject::tr("Bo&x"), "box", addingShape(Shape::box));
  offer("ramp", QObject::tr("Ra&mp"), "ramp", addingShape(Shape::ramp));
  offer("stairs", QObject::tr("S&tairs"), "stairs", addingShape(Shape::stairs));
  offer("cylinder", QObject::tr("C&ylinder"), "cylinder", addingShape(Shape::cylinder));
  offer("arch", QObject::tr("&Arch"), "arch", addingShape(Shape::arch));
  offer("sphere", QObject::tr("Sp&here"), "sphere", addingShape(Shape::sphere));
  offer("cut", QObject::tr("C&ut"), "cut", addingShape(Shape::box, [](Object& cut) { cut.cut = true; }),
        QObject::tr("A hole in the static shapes that it overlaps."));
  offer("crate", QObject::tr("&Crate"), "box-seam",
        addingShape(Shape::box,
                    [](Object& crate) {
                      crate.id = "crate";
                      crate.size = glm::dvec3(0.5);
                      crate.body = Body{};
                      setPose(crate, poseOf(crate) * translation({0, -0.25, 0}));
                    }),
        QObject::tr("A box that is a rigid body."));
  offer("emitter", QObject::tr("&Emitter"), "stars",
        addingShape(Shape::box,
                    [](Object& box) {
                      box.id = "emitter";
                      box.emitter.emplace();
                    }),
        QObject::tr("Glowing figures that rise and fade. View > Animate shows them move."));
  offer("groundFog", QObject::tr("&Ground Fog"), "cloud-fog2",
        addingShape(Shape::box,
                    [](Object& box) {
                      box.id = "fog";
                      box.groundFog.emplace();
                      const double height = std::exchange(box.size, {6, 0.5, 6}).y;
                      setPose(box, poseOf(box) * translation({0, (box.size.y - height) / 2, 0}));
                    }),
        QObject::tr("Layers of drifting fog. Pull its box through a portal, and it spills out beyond."));
  offer("light", QObject::tr("&Light"), "lightbulb", [](Level& level, const ui::InsertionPoint& spot) {
    Light light;
    light.space = spot.space;
    light.intensity = 3;
    light.position = tidy(transformPoint(spot.ground, {0, 2, 0}));
    return addLight(level, light);
  });
  offer("spot", QObject::tr("Sp&ot Light"), "lamp", [](Level& level, const ui::InsertionPoint& spot) {
    Light light;
    light.id = "spot";
    light.space = spot.space;
    light.type = LightType::spot;
    light.intensity = 8;
    setPose(light, spot.ground * poseOf({0, 2.5, 0}, {-90, 0, 0}));
    return addLight(level, light);
  });
  offer(
      "probe", QObject::tr("Tra&jectory Probe"), "bezier2",
      [](Level& level, const ui::InsertionPoint& spot) {
        Probe probe;
        probe.space = spot.space;
        probe.speed = level.settings.player.throwSpeed;
        setPose(probe, spot.ground * poseOf({0, 1, 0}, {30, 0, 0}));
        return addProbe(level, probe);
      },
      QObject::tr("Shows the arc of a thrown ball or a flung player, through portals, as you edit."));
  offer(
      "volume", QObject::tr("&Volume"), "bounding-box",
      [](Level& level, const ui::InsertionPoint& spot) {
        Volume volume;
        volume.space = spot.space;
        setPose(volume, spot.ground * translation({0, volume.size.y / 2, 0}));
        return addVolume(level, volume);
      },
      QObject::tr("An unseen box. A rule can tell when someone enters or leaves it."));
  offer(
      "button", QObject::tr("Butto&n"), "record-circle",
      [](Level& level, const ui::InsertionPoint& spot) { return addButton(level, spot.space, spot.ground); },
      QObject::tr("A post that the player presses with E, and its rule."));
  offer(
      "plate", QObject::tr("&Floor Plate"), "square-half",
      [](Level& level, const ui::InsertionPoint& spot) { return addPlate(level, spot.space, spot.ground); },
      QObject::tr("A slab that feels the player or a crate, and its rule."));
  offer(
      "spawn", QObject::tr("Spa&wn"), "person",
      [](Level& level, const ui::InsertionPoint& spot) {
        level.settings.spawn =
            Spawn{spot.space, tidy(glm::dvec3(spot.ground[3])), tidy(anglesOf(glm::dmat3(spot.ground)))};
        return spawnRef();
      },
      QObject::tr("Moves the place where play starts."));
  offer("portal", QObject::tr("&Portal"), "portal", [](Level& level, const ui::InsertionPoint& spot) {
    return addPortal(level, standardPortal(level, spot.space, spot.ground));
  });
  offer(
      "space", QObject::tr("&Space"), "globe2",
      [](Level& level, const ui::InsertionPoint& /*spot*/) { return addRoomSpace(level); },
      QObject::tr("Another world, with one room in it. Double-click it in the Level dock to go there."));
  offer("material", QObject::tr("Material"), "palette",
        [](Level& level, const ui::InsertionPoint& /*spot*/) { return addMaterial(level); });
}

}  // namespace limen::app
