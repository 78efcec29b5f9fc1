// Each face's own material and mapping, as they are drawn.
#include "editor/edits/brushes/brush_edits.h"
#include "editor/edits/brushes/face_edits.h"
#include "editor/edits/duplicate.h"
#include "editor/edits/transform/arrange.h"
#include "editor/edits/transform/transform.h"
#include "editor/io/models/asset_binding.h"
#include "tests/io/yaml/level_text_helpers.h"
#include "tests/renderer/render_fixture.h"

namespace limen::test {

class FaceStylesTest : public QObject {
  Q_OBJECT

  static constexpr const char* kCanvasLevel = R"(limen: 1
materials:
  brick: {texture: "builtin:bricks", unlit: true}
  red: {color: "#ff0000", unlit: true}
spaces:
  here:
    objects:
      wall: {shape: box, position: [0.3, 1.1, -3], size: [3, 2, 1], material: brick}
)";

  Draft draft_;

  FaceRef faceOf(const Id& id, const glm::dvec3& normal) const {
    return std::ranges::max(facesOf(*draft_.level.objects.find(id)), {},
                            [&](const FaceRef& face) { return glm::dot(face.plane.normal, normal); });
  }
  /// The camera is moved by `matrix`.
  renderer::RgbImage picture(const glm::dmat4& matrix = glm::dmat4(1)) const {
    RenderFixture fixture(withAssetsLoaded(draft_.level, "level.yaml"), renderer::Mode::lit);
    return fixture.drawFrom(transformPoint(matrix, {0, 1, 0}), eulerAnglesOf(glm::dmat3(matrix)));
  }

 private slots:
  void init() { draft_ = {levelOf(kCanvasLevel), {{Kind::object, "wall"}}}; }

  void aShapeLooksTheSameAsBrushes() {
    transformTextures(draft_.level, {faceOf("wall", {0, 0, 1})}, {0.1, 0.2}, {2, 1}, 20);
    const renderer::RgbImage before = picture();
    QVERIFY(clipSelection(draft_, "here", {glm::normalize(glm::dvec3(1, 1, 0)), 0.5}, ClipSide::both));
    QVERIFY(differences(picture(), before, 8) < 20);
    init();
    QVERIFY(differences(picture(), before, 8) > 500);
  }

  void aBrushKeepsItsTextureWhenItIsCopiedMovedAndTurned() {
    const renderer::RgbImage before = picture();
    QVERIFY(convertToBrushes(draft_));
    const Selection copy = duplicate(draft_.level, draft_.selection).value();
    const glm::dmat4 matrix = poseOf({20.3, 0.17, 0}, {0, -50, 0});
    transformSelection(draft_.level, copy, "here", matrix);
    QVERIFY(differences(picture(matrix), before, 8) < 20);
  }

  void aMirroredBrushHasTheMirroredTexture() {
    QVERIFY(convertToBrushes(draft_));
    const glm::dvec2 before = mappingInSpaceOf(draft_.level, faceOf("wall", {0, 0, 1})).at({0.7, 1.3, -2.5});
    mirrorSelection(draft_.level, draft_.selection, "here", {{1, 0, 0}, 2});
    COMPARE_NEAR(mappingInSpaceOf(draft_.level, faceOf("wall", {0, 0, 1})).at({3.3, 1.3, -2.5}), before, 1e-6);
  }

  void aTextureIsFittedAndJustified() {
    const FaceRef front = faceOf("wall", {0, 0, 1});
    const auto uvAt = [&](const glm::dvec3& point) {
      return followedBy(mappingInSpaceOf(draft_.level, front), matrixOf(UvMapping())).at(point);
    };
    changeMapping(draft_.level, {front}, justify(0, 1));
    COMPARE_NEAR(uvAt({1.8, 0, -2.5}).x, 1, 1e-6);
    changeMapping(draft_.level, {front}, fitToFace);
    COMPARE_NEAR(uvAt({-1.2, 2.1, -2.5}), glm::dvec2(0, 0), 1e-6);
    COMPARE_NEAR(uvAt({1.8, 0.1, -2.5}), glm::dvec2(1, 1), 1e-6);
  }

  void aTextureContinuesRoundACorner() {
    const FaceRef front = faceOf("wall", {0, 0, 1});
    const FaceRef side = faceOf("wall", {1, 0, 0});
    transformTextures(draft_.level, {front}, {0.1, 0.2}, {2, 1}, 20);
    continueTexture(draft_.level, front, side, glm::dmat4(1));
    COMPARE_NEAR(mappingInSpaceOf(draft_.level, side).at({1.8, 1, -3}),
                 mappingInSpaceOf(draft_.level, front).at({2.3, 1, -2.5}), 1e-5);
  }

  void aFaceThatACutExposesHasItsOwnMaterialAndKeepsItWhenTheCutIsApplied() {
    draft_.level.objects.put(asCut(makeObject("niche", Shape::box, {0, 1, -2.5}, {1, 1, 1})));
    QCOMPARE(countOf(picture(), kRed), 0);
    editFaces(draft_.level, {faceOf("niche", {0, 0, -1})}, [](FaceStyle& style) { style.material = "red"; });
    const renderer::RgbImage painted = picture();
    QCOMPARE(centrePixel(painted), kRed);
    draft_.selection = {{Kind::object, "niche"}};
    QVERIFY(applyCuts(draft_));
    QVERIFY(differences(picture(), painted, 8) < 20);
  }

  void aFaceOrAnObjectThatIsNotDrawnHidesNothing() {
    draft_.level.objects.put(withMaterial(makeObject("far", Shape::box, {0, 1, -8}, {1, 1, 1}), "red"));
    const Level whole = draft_.level;
    editFaces(draft_.level, {faceOf("wall", {0, 0, 1})}, [](FaceStyle& style) { style.isDrawn = false; });
    QCOMPARE(centrePixel(picture()), kRed);
    draft_.level = whole;
    draft_.level.objects.edit("wall", [](Object& wall) { wall.edit().isVisible = false; });
    QCOMPARE(centrePixel(picture()), kRed);
  }
};

LIMEN_TEST(FaceStylesTest)

}  // namespace limen::test

#include "face_styles_test.moc"
