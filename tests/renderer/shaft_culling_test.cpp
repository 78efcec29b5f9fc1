// Curved and uneven meshes hide what is behind them, and nothing else.

#include "editor/engine/level/warp.h"
#include "tests/renderer/render_fixture.h"
#include "tests/support/model_files.h"

namespace limen::test {

class ShaftCullingTest : public QObject {
  Q_OBJECT

  /// Around the Y axis: `profile` gives the radius and the height.
  static std::string revolvedObj(const std::function<glm::dvec2(double)>& profile, int squares) {
    const auto surface = [&](const glm::dvec2& at) {
      return rotationMatrix({0, 360 * at.x, 0}) * glm::dvec3(0, profile(at.y).y, profile(at.y).x);
    };
    return surfaceObj(surface, squares);
  }

  /// A torus of outer radius 4, with a hole of the given radius.
  static std::string torusObj(double hole) {
    const double tube = (4 - hole) / 2;
    const auto profile = [&](double at) {
      return glm::dvec2(hole + tube, 0) + glm::dvec2(rotationMatrix({0, 0, 360 * at})[0]) * tube;
    };
    return revolvedObj(profile, 40);
  }

  /// Each stands around the origin, and is at least 6 m wide and 3 m high.
  Object occluder(const QString& name) const {
    const auto hill = [](const glm::dvec2& at) {
      const glm::dvec2 ground = (at - 0.5) * 40.0;
      return glm::dvec3(ground.x, 5 * std::exp(-glm::dot(ground, ground) / 20) - 2, -ground.y);
    };
    const auto outside = [](double at) { return glm::dvec2(4 + 0.2 * std::sin(9 * at), 8 * at - 4); };
    const auto inside = [&](double at) { return outside(1 - at) - glm::dvec2(0.02, 0); };
    if (name == "rock") return art_.mesh("rock.obj", rockObj(4, 24));
    if (name == "dense rock") return art_.mesh("dense.obj", rockObj(4, 110));
    if (name == "hill") return art_.mesh("hill.obj", surfaceObj(hill, 60));
    if (name == "thin tower") return art_.mesh("tower.obj", revolvedObj(outside, 30) + revolvedObj(inside, 30));
    if (name == "cave") return art_.mesh("cave.obj", revolvedObj(inside, 30));
    if (name == "torus") return art_.mesh("torus.obj", torusObj(1));
    return makeObject("round", name == "sphere" ? Shape::sphere : Shape::cylinder, {}, glm::dvec3(8));
  }

  /// The view toward a crate and a portal at z = −9 and −10, with every surface in one material.
  static renderer::ViewTree viewPast(const Object& object, const renderer::Material& material = {}, double eyeZ = 9) {
    RenderFixture fixture(levelWith(
        {object, makeObject("crate", Shape::box, {0, 0, -9}, glm::dvec3(0.5))},
        {makePortal("in", {0, 0, -10}, {}, {1, 1}, "out"), makePortal("out", {}, {}, {1, 1}, "in", "there")}));
    fixture.setCamera({0, 0, eyeZ});
    renderer::Scene scene = fixture.scene.scene();
    for (renderer::Instance& instance : scene.spaces[fixture.frame.camera.space].instances)
      instance.materials = {std::make_shared<renderer::Material>(material)};
    return buildViewTree(scene, fixture.frame.camera, fixture.frame.size, fixture.frame.limits);
  }

  static bool hidesBoth(const renderer::ViewTree& tree) {
    return tree.opened == 0 && tree.views[0].instances.size() == 1;
  }
  static bool showsBoth(const renderer::ViewTree& tree) {
    return tree.opened == 1 && tree.views[0].instances.size() == 2;
  }

  static std::size_t instanceCountOf(const RenderFixture& fixture, const renderer::Scene& scene) {
    std::size_t count = 0;
    for (const auto& view : buildViewTree(scene, fixture.frame.camera, fixture.frame.size, fixture.frame.limits).views)
      count += view.instances.size();
    return count;
  }

  AssetFolder art_;

 private slots:
  void anOpaqueMeshHidesObjectsAndPortals_data() {
    QTest::addColumn<QString>("name");
    for (const char* name : {"rock", "dense rock", "hill", "thin tower", "cave", "torus", "sphere", "cylinder"})
      QTest::newRow(name) << name;
  }

  void anOpaqueMeshHidesObjectsAndPortals() {
    QFETCH(const QString, name);
    QVERIFY(hidesBoth(viewPast(occluder(name))));
    QVERIFY(showsBoth(viewPast(occluder(name), {.blend = renderer::Blend::cutout})));
    QVERIFY(showsBoth(viewPast(occluder(name), {.vertexAnimation = renderer::VertexAnimation{}})));
  }

  void aHoleOfAnySizeShowsWhatIsBehindIt() {
    for (const double hole : {1.0, 0.01}) {
      Object ring = art_.mesh("ring" + std::to_string(hole) + ".obj", torusObj(hole));
      ring.rotation.x = 90;
      QVERIFY(showsBoth(viewPast(ring)));
      QVERIFY(showsBoth(viewPast(ring, {.twoSided = true})));
    }
  }

  void aCrackShowsWhatIsBehindIt() {
    const auto withCrack = [&](double width) {
      const auto half = [](double start) {
        const auto surface = [&](const glm::dvec2& at) {
          return glm::dvec3(start + 4 * at.x, 8 * at.y - 4, std::sin(5 * at.y) + std::sin(std::numbers::pi * at.x));
        };
        return surfaceObj(surface, 20);
      };
      return art_.mesh("wall" + std::to_string(width) + ".obj", half(-3.9) + half(0.1 + width));
    };
    QVERIFY(hidesBoth(viewPast(withCrack(0))));
    QVERIFY(showsBoth(viewPast(withCrack(0.001))));
  }

  void aWindowShowsWhatIsBehindIt() {
    const auto band = [](double bottom, double top) {
      return revolvedObj([&](double at) { return glm::dvec2(4, glm::mix(bottom, top, at)); }, 30);
    };
    const auto crateCountBehind = [&](const std::string& opacity) {
      art_.write(opacity + ".mtl", "newmtl wall\nKd 1 0 0\nnewmtl pane\nKd 0 0 1\nd " + opacity + '\n');
      const Object tower = art_.mesh(opacity + ".obj", "mtllib " + opacity + ".mtl\nusemtl wall\n" + band(-4, 1.02) +
                                                           band(1.04, 4) + "usemtl pane\n" + band(1.02, 1.04));
      RenderFixture fixture(levelWith({tower, makeObject("crate", Shape::box, {0, 1, -9}, glm::dvec3(0.5))}));
      fixture.setCamera({0, 1, 9});
      return fixture.viewTree().views[0].instances.size() - 1;
    };
    QCOMPARE(crateCountBehind("1"), 0U);
    QCOMPARE(crateCountBehind("0.5"), 1U);
  }

  void largerTransparentMeshesDoNotTakeAnOccludersPlace() {
    Level level = levelWith({occluder("rock"), makeObject("crate", Shape::box, {0, 0, -9}, glm::dvec3(0.5))});
    level.materials.put(blended({{"glass"}}));
    for (int index = 0; index < 20; ++index)
      level.objects.put(withMaterial(makeObject(std::to_string(index), Shape::sphere, {}, glm::dvec3(12)), "glass"));
    RenderFixture fixture(level);
    fixture.setCamera({0, 0, 9});
    QCOMPARE(fixture.viewTree().views[0].instances.size(), 21U);
  }

  void aRoomWithARoundCutHidesNothingWhenItIsCutAway() {
    const Object room = makeObject("room", Shape::room, {}, glm::dvec3(8));
    const Object niche = asCut(makeObject("niche", Shape::sphere, {4, 0, 0}, glm::dvec3(2)));
    RenderFixture fixture(levelWith({room, niche, makeObject("crate", Shape::box, {}, glm::dvec3(0.5))}));
    fixture.setCamera({0, 0, 12});
    QCOMPARE(fixture.viewTree().views[0].instances.size(), 1U);
    fixture.frame.camera.cutAway = true;
    QCOMPARE(fixture.viewTree().views[0].instances.size(), 2U);
  }

  void theBackOfASurfaceHidesOnlyIfItIsDrawn() {
    QVERIFY(showsBoth(viewPast(occluder("rock"), {}, 0)));
    QVERIFY(hidesBoth(viewPast(occluder("rock"), {.twoSided = true}, 0)));
  }

  void aSurfaceOnTheNearSideOfAnExitHidesNothing() {
    const auto instancesSeenFrom = [&](double exitZ) {
      Object ball = occluder("sphere");
      ball.space = "there";
      const Portal in = makePortal("in", {0, 0, -9}, {}, {4, 4}, "out");
      const Portal out = makePortal("out", {0, 0, exitZ}, {0, 180, 0}, {4, 4}, "in", "there");
      const Object crate = makeObject("crate", Shape::box, {0, 0, -9}, glm::dvec3(0.5), "there");
      return RenderFixture(levelWith({ball, crate}, {in, out})).viewTree().views.at(1).instances.size();
    };
    QCOMPARE(instancesSeenFrom(5), 1U);
    QCOMPARE(instancesSeenFrom(2), 2U);
  }

  void cullingChangesNoPixel_data() { anOpaqueMeshHidesObjectsAndPortals_data(); }

  /// Among crates, beside a mirror and a pair of portals that scale.
  void cullingChangesNoPixel() {
    QFETCH(const QString, name);
    Object stretched = occluder(name);
    stretched.rotation = {10, 25, -15};
    if (name != "hill") stretched.edit().size = {10, 6, 8};
    Portal mirror = makePortal("mirror", {0, 0, -9}, {}, {16, 12});
    mirror.isMirror = true;
    Level level = levelWith({stretched}, {mirror, makePortal("large", {-9, 0, 0}, {0, 90, 0}, {12, 12}, "small"),
                                          makePortal("small", {5, 0, 1}, {0, -70, 0}, {6, 6}, "large")});
    for (int index = 0; index < 125; ++index) {
      const glm::dvec3 position = glm::dvec3(glm::ivec3(index, index / 5, index / 25) % 5 - 2) * 3.1;
      const Object crate = makeObject(std::to_string(index), Shape::box, position, glm::dvec3(0.3 + index % 3 * 0.3));
      level.materials.put({{crate.id}, {0xff, static_cast<std::uint8_t>(index), 0}});
      level.objects.put(withMaterial(withYaw(crate, index * 7), crate.id));
    }
    RenderFixture fixture(level);
    fixture.frame.limits = {2, 1000, 0};
    const renderer::Scene expected = withoutOccluders(fixture.scene.scene(), true);
    std::size_t culled = 0;
    VERIFY_PROPERTY([&] {
      const glm::dvec3 rotation(randomFraction() * 90 - 60, randomFraction() * 360, randomFraction() * 40);
      const glm::dvec3 aside(randomFraction() * 6 - 3, 0, randomFraction() * 14 - 3);
      fixture.setCamera(rotationMatrix(rotation) * aside, rotation);
      fixture.frame.camera.orthographic = randomFraction() < 0.15;
      RC_ASSERT(differences(fixture.draw(), fixture.draw(expected)) == 0);
      culled += instanceCountOf(fixture, expected) - instanceCountOf(fixture, fixture.scene.scene());
    });
    QVERIFY(culled > 100);
  }
};

LIMEN_TEST(ShaftCullingTest)

}  // namespace limen::test

#include "shaft_culling_test.moc"
