// Models as ground, as walls with portals, and as bodies.
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"
#include "tests/support/model_files.h"
#include "tests/support/play_fixture.h"

namespace limen::test {

class MeshCollisionTest : public QObject {
  Q_OBJECT

  AssetFolder art_;

  Object groundMesh(int squares) const {
    return art_.mesh("ground.obj", gridObj({-20, 0, 20}, {40, 0, 0}, {0, 0, -40}, squares));
  }

 private slots:
  void aCrateComesToRestOnThousandsOfTriangles_data() {
    QTest::addColumn<double>("bumpHeight");
    QTest::newRow("flat") << 0.0;
    QTest::newRow("on four bumps") << 0.03;
  }
  void aCrateComesToRestOnThousandsOfTriangles() {
    QFETCH(const double, bumpHeight);
    constexpr int kSide = 101;
    QString text;
    for (int index = 0; index < kSide * kSide; ++index) {
      const glm::dvec2 at = glm::dvec2(glm::ivec2(index % kSide, index / kSide)) * 0.008 - 0.4;
      const glm::dvec2 wave = glm::sin(at * (glm::pi<double>() / 0.4));
      text += QString("v %1 %2 %3\n").arg(at.x).arg(0.5 + bumpHeight * std::abs(wave.x * wave.y)).arg(at.y);
      if (index % kSide > 0 && index > kSide) text += QString("f -1 %1 %2 -2\n").arg(-1 - kSide).arg(-2 - kSide);
    }
    PlayFixture game(with(lawn(), {art_.mesh("fine.obj", text.toStdString()), crate("crate", {0.01, 0.9, 0.02})}));
    game.wait(1.5);
    COMPARE_NEAR(game.body().position, glm::dvec3(0.01, 0.8 + bumpHeight, 0.02), 0.003);
    QVERIFY(game.range(bodyHeight)[0] > 0.797 + bumpHeight);
    QCOMPARE(game.body().velocity, glm::dvec3(0));
  }

  void aCrateSlidesOverAFlatMeshAsOverABox_data() {
    QTest::addColumn<int>("squares");
    QTest::addColumn<double>("yaw");
    QTest::newRow("large triangles") << 20 << 0.0;
    QTest::newRow("large triangles, turned") << 20 << 31.0;
    QTest::newRow("triangles smaller than the crate") << 160 << 17.0;
  }
  void aCrateSlidesOverAFlatMeshAsOverABox() {
    QFETCH(const int, squares);
    QFETCH(const double, yaw);
    Object mesh = withYaw(groundMesh(squares), yaw);
    mesh.position = {0.03, 0, 0.07};
    Object sliding = withYaw(crate("crate", {-6, 0.3, -2}, {6, 0, 2}), 20);
    sliding.edit().body->friction = 0.2;
    PlayFixture onMesh(levelWith({mesh, sliding}), {0, 0, 10});
    PlayFixture onBox(with(lawn(), {sliding}));
    onMesh.wait(2);
    QVERIFY(onMesh.body().position.x > 3);
    COMPARE_NEAR(onMesh.range(bodyHeight), glm::dvec2(0.3), 2e-4);
    COMPARE_NEAR(onMesh.range([](const TickSnapshot& moment) { return moment.bodies[0].velocity.y; }), glm::dvec2(0),
                 0.01);
    COMPARE_NEAR(onMesh.body().position, onBox.wait(2).body().position, 0.01);
  }

  void aModelOfABallRollsLikeASphere() {
    std::string text;
    const std::vector<Solid> solids = solidsOf(ball("ball", {}, {}, 1));
    for (const Polygon& face : solids.at(0).faces) {
      std::string indices = "f";
      for (std::size_t index = 0; index < face.vertices.size(); ++index) {
        const glm::dvec3& vertex = face.vertices[index];
        text += QString("v %1 %2 %3\n").arg(vertex.x).arg(vertex.y).arg(vertex.z).toStdString();
        indices += " -" + std::to_string(face.vertices.size() - index);
      }
      text += indices + "\n";
    }
    const Object sphere = ball("ball", {0, 0.5, 0}, {3, 0, 1}, 1);
    Object model = art_.mesh("ball.obj", text);
    model.position = sphere.position;
    model.edit().body = sphere.body();
    COMPARE_NEAR(PlayFixture(with(lawn(), {model})).wait(3).body().position,
                 PlayFixture(with(lawn(), {sphere})).wait(3).body().position, 0.05);
  }

  void aBallRollsAndThePlayerWalksOverAFlatMesh() {
    PlayFixture game(levelWith({groundMesh(80), ball("ball", {-6, 0.2, -3}, {5, 0, 1})}), {1, 0, 10}, {0, 13, 0});
    game.walk(2);
    COMPARE_NEAR(game.range(bodyHeight), glm::dvec2(0.2), 5e-4);
    COMPARE_NEAR(game.range(playerHeight), glm::dvec2(0), 1e-3);
    COMPARE_NEAR(glm::distance(game.player().position, {1, 0, 10}), 7.9, 0.15);
  }

  void theSeamsOfASteepMeshAreNoSteps() {
    const Object cliff = art_.mesh("cliff.obj", gridObj({-5, 0, 0}, {10, 0, 0}, {0, 6, -3}, 30));
    QVERIFY(PlayFixture(with(lawn(), {cliff}), {0.1, 0, 2}).walk(3).range(playerHeight).y < 0.4);
  }

  void collisionIsTheMeshItsHullItsBoxOrNothing() {
    // A gateway with its way through at x = 0. Its hull leaves out the corner at the front right.
    Object gateway = art_.mesh("gate.obj", boxObj({-4, 0, -1}, {-1, 3, 1}) + boxObj({1, 0, -1}, {4, 3, -0.5}));
    const auto stopsAt = [&](Collision collision, double x) {
      gateway.edit().collision = collision;
      return PlayFixture(with(lawn(), {gateway}), {x, 0, 3}).walk(x == 0 ? 2 : 0.8).player().position.z;
    };
    QVERIFY(stopsAt(Collision::mesh, 0) < -4);
    COMPARE_NEAR(stopsAt(Collision::mesh, -2), 1.3, 0.01);
    QVERIFY(stopsAt(Collision::hull, 0) > -1);
    QVERIFY(stopsAt(Collision::hull, 3) < 0.5);
    COMPARE_NEAR(stopsAt(Collision::box, 3), 1.3, 0.01);
    QVERIFY(stopsAt(Collision::none, -2) < 0);
  }

  void aPortalOnAModelsWallIsWalkedThroughAndTheRestOfItIsNot_data() {
    QTest::addColumn<bool>("isThin");
    QTest::addColumn<double>("sunk");
    QTest::newRow("a block") << false << 0.0;
    QTest::newRow("a block, sunk") << false << 0.0008;
    QTest::newRow("a sheet that faces away") << true << 0.0;
    QTest::newRow("a sheet, sunk") << true << 0.0008;
  }
  void aPortalOnAModelsWallIsWalkedThroughAndTheRestOfItIsNot() {
    QFETCH(const bool, isThin);
    QFETCH(const double, sunk);
    Object wall = art_.mesh("wall.obj",
                            isThin ? gridObj({-5, 0, 0}, {0, 4, 0}, {10, 0, 0}, 7) : boxObj({-5, 0, -0.3}, {5, 4, 0}));
    wall.rotation.y = 25;
    Object other = wall;
    other.id = "other";
    other.space = "there";
    const glm::dmat3 rotation = rotationMatrix(wall.rotation);
    const glm::dvec3 door = rotation * glm::dvec3(0, 1.1, -sunk);
    const Level level = levelWith({groundMesh(10), wall, other, block("lawn", {0, -0.5, 0}, {40, 1, 40}, "there")},
                                  {makePortal("in", door, wall.rotation, {1.2, 2.2}, "out"),
                                   makePortal("out", door, wall.rotation, {1.2, 2.2}, "in", "there")});
    PlayFixture through(level, rotation * glm::dvec3(0.1, 0, 2), wall.rotation);
    QCOMPARE(through.walk(1).player().space, "there");
    COMPARE_NEAR((through.player().position * rotation).z, 1.9, 0.15);
    PlayFixture beside(level, rotation * glm::dvec3(0.75, 0, 2), wall.rotation);
    COMPARE_NEAR((beside.walk(1).player().position * rotation).z, 0.3, 0.01);
    PlayFixture behind(level, rotation * glm::dvec3(0, 0, -2), {0, 205, 0});
    QVERIFY((behind.walk(1).player().position * rotation).z < -0.29);
  }

  void aModelWithItsOriginAtACornerIsABodyLikeABox() {
    Object model = art_.mesh("crate.obj", boxObj({}, glm::dvec3(0.6)));
    model.position = {-0.3, 1, 1.7};
    model.edit().body = Body{.velocity = {0, 0, -5}};
    PlayFixture asModel(with(hut(), {model}));
    PlayFixture asBox(with(hut(), {crate("crate", {0, 1.3, 2}, {0, 0, -5})}));
    COMPARE_NEAR(asModel.body().position, model.position, 1e-9);
    const BodyState body = asModel.wait(2).body();
    QCOMPARE(body.space, "hall");
    COMPARE_NEAR(body.position + body.rotation * glm::dvec3(0.3), asBox.wait(2).body().position, 0.01);
    COMPARE_NEAR(glm::dvec3(asModel.simulation().placements(1).at(0).pose[3]), body.position, 1e-9);
  }

  void aRoundModelComesToRestAndOneWithoutCollisionFalls() {
    Object duck = meshFrom(kTestModels / "Collada/duck.dae");
    duck.position.y = 1;
    duck.edit().body = Body{};
    PlayFixture game(levelWith({groundMesh(20), duck}), {0, 0, 10});
    QVERIFY(glm::length(game.wait(5).body().velocity) < 0.01);
    QVERIFY(std::abs(game.body().position.y) < 1);
    duck.edit().collision = Collision::none;
    QVERIFY(PlayFixture(with(lawn(), {duck})).wait(2).body().position.y < -10);
  }
};

LIMEN_TEST(MeshCollisionTest)

}  // namespace limen::test

#include "mesh_collision_test.moc"
