// The drags of the select, push/pull, shape and doorway tools, without widgets.
#include "editor/engine/level/warp.h"
#include "editor/tools/editor_camera.h"
#include "editor/tools/opening_tool.h"
#include "editor/tools/select_tool.h"
#include "editor/tools/shape_tool.h"
#include "tests/io/yaml/level_text_helpers.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

namespace limen::test {
namespace {

/// An 800 × 600 view of kShedLevel, with the default snapping. Every drag starts from the unedited level.
class DragFixture {
 public:
  DragFixture(const Id& space, const glm::dvec3& eye, const glm::dvec3& target, Selection selection = {})
      : geometry_(levelOf(kShedLevel)), selection_(std::move(selection)), paths_(2, PortalPath{space}) {
    camera_.place(space, eye, glm::normalize(target - eye), {0, 1, 0});
    const Portal& portal = *geometry_.portalsOf(space).front();
    paths_[1].enter(portal, *geometry_.effectiveExitOf(portal));
  }

  ToolContext context() const {
    const renderer::ViewCamera view(camera_.camera(0), {800, 600});
    return {geometry_, selection_, camera_.space(), view, camera_.basis(), {}, {}, [this] { return paths_; }};
  }

  Pointer at(const glm::dvec3& point) const { return {context().camera.pixelOf(point).value()}; }
  /// For a point of the space beyond the portal.
  Pointer throughPortal(const glm::dvec3& point) const {
    return {context().cameraIn(paths_[1]).pixelOf(point).value()};
  }

  Draft drag(Tool& tool, const Pointer& from, const Pointer& to, const std::vector<double>& typed = {}) const {
    const std::unique_ptr<Drag> started = tool.drag(context(), {from});
    if (!started) throw std::runtime_error("the tool started no drag");
    return started->update(context(), to, typed).value();
  }

 private:
  Geometry geometry_;
  Selection selection_;
  std::vector<PortalPath> paths_;
  EditorCamera camera_;
};

}  // namespace

class DragsTest : public QObject {
  Q_OBJECT

  static DragFixture inHall() { return {"hall", {4, 3, 3.5}, {2, 0.5, 0}, {{Kind::object, "chest"}}}; }
  static Object selected(const Draft& draft) { return *draft.level.objects.find(draft.selection.at(0).key); }
  static void compareBox(const Draft& draft, const glm::dvec3& position, const glm::dvec3& size) {
    COMPARE_NEAR(selected(draft).position, position, 0);
    COMPARE_NEAR(selected(draft).size(), size, 0);
  }

 private slots:
  void aMoveSnapsToTheGridUnlessNumbersAreTyped() {
    const DragFixture view("yard", {4, 7, 8}, {0, 1, 0});
    SelectTool tool;
    const Pointer from = view.at({1, 3, -1});
    const Pointer to = view.at({3.1, 3, -0.4});
    compareBox(view.drag(tool, from, to), {2, 1.5, -0.5}, {3, 3, 2});
    compareBox(view.drag(tool, from, {.pixel = to.pixel, .shift = true}), {2, 1.5, -1}, {3, 3, 2});
    compareBox(view.drag(tool, from, to, {1.3}), {1.3, 1.5, -1}, {3, 3, 2});
    compareBox(view.drag(tool, from, to, {1, 2, 3}), {1, 3.5, 2}, {3, 3, 2});
  }

  void anObjectMovesBeyondAPortalAndOutOfIt() {
    const DragFixture view("yard", {0, 2.2, 4}, {0, 0.5, 0});
    SelectTool tool;
    const Pointer from = view.throughPortal({2.5, 0.25, 0});
    const Draft beyond = view.drag(tool, from, view.throughPortal({3.5, 0.25, 0.5}));
    QCOMPARE(selected(beyond).space, "hall");
    compareBox(beyond, {3, 0.5, 0.5}, {1, 1, 1});
    const Draft outside = view.drag(tool, from, view.at({0.5, 0.25, 1.5}));
    QCOMPARE(selected(outside).space, "yard");
    compareBox(outside, {0.5, 0.5, 1}, {1, 1, 1});
  }

  void aRingRotatesInAngleStepsOrByATypedAngle() {
    const DragFixture view = inHall();
    SelectTool tool(Gizmo::Mode::rotate);
    const glm::dvec3 pivot(2, 0.5, 0);
    const glm::dvec3 onRing = tool.gizmo(view.context()).value().handles().at(1).anchor;  // the Y ring
    const Pointer to = view.at(pivot + rotationMatrix({0, -34, 0}) * (onRing - pivot));
    QCOMPARE(selected(view.drag(tool, view.at(onRing), to)).rotation, glm::dvec3(0, -30, 0));
    QCOMPARE(selected(view.drag(tool, view.at(onRing), to, {12.5})).rotation, glm::dvec3(0, -12.5, 0));
  }

  void aKnobResizesOneSideBothSidesOrUniformly() {
    const DragFixture view = inHall();
    SelectTool tool(Gizmo::Mode::resize);
    const Pointer from = view.at({2.5, 0.5, 0});
    const Pointer to = view.at({3.55, 0.5, 0});
    compareBox(view.drag(tool, from, to), {2.5, 0.5, 0}, {2, 1, 1});
    compareBox(view.drag(tool, from, {.pixel = to.pixel, .alt = true}), {2, 0.5, 0}, {3, 1, 1});
    compareBox(view.drag(tool, from, {.pixel = to.pixel, .shift = true}), {2.5, 1, 0}, {2, 2, 2});
    compareBox(view.drag(tool, from, to, {0.4}), {1.7, 0.5, 0}, {0.4, 1, 1});
  }

  void aFaceIsPulledAndAWallIsPushedFromInside() {
    const DragFixture view = inHall();
    PushPullTool tool;
    compareBox(view.drag(tool, view.at({2, 1, 0.2}), view.at({2, 2.55, 0.2})), {2, 1.25, 0}, {1, 2.5, 1});
    compareBox(view.drag(tool, view.at({0, 2, -4}), view.at({0, 2, -6})), {0, 2, -1}, {12, 4, 10});
    compareBox(view.drag(tool, view.at({0, 2, -4}), view.at({0, 2, -6}), {0.6}), {0, 2, -0.3}, {12, 4, 8.6});
  }

  void aBoxIsDrawnOnTheFloor() {
    const DragFixture view = inHall();
    ShapeTool tool(Shape::box);
    const Pointer from = view.at({3.1, 0, 1.9});
    const Pointer to = view.at({4, 0, -0.1});
    compareBox(view.drag(tool, from, to), {3.5, 1, 1}, {1, 2, 2});
    compareBox(view.drag(tool, from, to, {0.5, 3, 1.4}), {3.25, 0.7, 0.5}, {0.5, 1.4, 3});
  }

  void aDoorwayGoesThroughItsWallAndSnapsToTheFloor() {
    const DragFixture view = inHall();
    OpeningTool tool(OpeningTool::Mode::doorways);
    const Pointer from = view.at({-2.1, 2.45, -4});
    const Pointer to = view.at({-0.5, 0.2, -4});
    const Draft draft = view.drag(tool, from, to);
    QVERIFY(selected(draft).cut() && selected(draft).cutTargets() == std::vector<Id>{"walls"});
    compareBox(draft, {-1.25, 1.25, -4.1}, {1.5, 2.5, 0.2});
    compareBox(view.drag(tool, from, to, {1, 2}), {-1.5, 1, -4.1}, {1, 2, 0.2});
  }

  void aMarqueeSelectsWhatIsWhollyInsideItThroughPortalsToo() {
    const DragFixture view("yard", {0, 1.65, 4}, {0, 1.65, 0});
    SelectTool tool;
    const Pointer from = view.at({-0.8, 1.6, 0});
    QCOMPARE(view.drag(tool, from, view.at({0.8, 0.3, 0})).selection, Selection({{Kind::object, "chest"}}));
    QVERIFY(view.drag(tool, from, view.at({0, 0.3, 0})).selection.empty());
    const Selection expected{{Kind::object, "shed"}, {Kind::portal, "door"}, {Kind::object, "chest"}};
    const Draft all = view.drag(tool, view.at({-1.9, 3.3, 0}), view.at({1.9, -0.3, 0}));
    QVERIFY(std::ranges::is_permutation(all.selection, expected));
  }
};

LIMEN_TEST(DragsTest)

}  // namespace limen::test

#include "drags_test.moc"
