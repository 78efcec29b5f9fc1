// Random sequences of brush edits, as undo steps.
#include <random>

#include "editor/document/document.h"
#include "editor/edits/brushes/vertex_edits.h"
#include "editor/edits/transform/arrange.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/shapes.h"
#include "tests/io/yaml/level_text_helpers.h"
#include "tests/support/suite.h"

namespace limen::test {
namespace {

constexpr const char* kShapesToReshape = R"(limen: 1
materials: {brick: {texture: "builtin:bricks"}, red: {color: "#ff0000"}}
spaces:
  here:
    objects:
      box: {shape: box, size: [2, 2, 2], material: brick, faces: {top: red}}
      ramp: {shape: ramp, position: [1, 0, 0.5], rotation: [0, 30, 0], size: [2, 1, 3]}
      post: {shape: cylinder, position: [-1, 0, 0], size: [1, 3, 1], sides: 7, material: brick}
      step: {shape: prism, position: [0, -1, 0], corners: [[0, 0], [3, 0], [3, 1], [1, 1], [1, 3], [0, 3]], height: 1}
    portals:
      door: {position: [0, 0, 1], size: [1, 1]}
)";

class RandomBrushEdits {
 public:
  explicit RandomBrushEdits(unsigned seed) : engine_(seed) {}

  Result<> edit(Draft& draft) {
    const Level level = draft.level;
    const Object& object = *oneOf(level.objects.inOrder());
    const Object& other = *oneOf(level.objects.inOrder());
    draft.selection = {refOf(object)};
    if (&other != &object) draft.selection.push_back(refOf(other));
    const Component part = oneOf(componentsOf(object));
    const Polygon face = oneOf(oneOf(brushesOf(object)).solid.faces);
    const Plane plane = Plane::through(meanOf(part), glm::normalize(offset() + glm::dvec3(0, 0, 0.01)));
    switch (engine_() % 14) {
      case 0: return addVertex(draft, "here", part, meanOf(part) + offset());
      case 1: return mergeComponents(draft, "here", {part});
      case 2: return removeComponents(draft, "here", {part});
      case 3: return bevelComponents(draft, "here", {part}, 0.25);
      case 4: return clipSelection(draft, "here", plane, static_cast<ClipSide>(engine_() % 3));
      case 5: return pushFaces(draft, face.plane, offset().x);
      case 6: return extrudeFace(draft, object.id, face, offset().x);
      case 7: return deformSelection(draft, "here", glm::dmat3(1) + glm::outerProduct(offset(), plane.normal / 4.0));
      case 8: return mergeSelection(draft);
      case 9: return intersectSelection(draft);
      case 10: return hollowSelection(draft, 0.125);
      case 11: mirrorSelection(draft.level, draft.selection, "here", plane); return {};
      default: return moveComponents(draft, "here", {part}, offset());
    }
  }

 private:
  template <class T>
  T oneOf(const std::vector<T>& options) {
    return options.at(engine_() % options.size());
  }

  /// Half are on a coarse grid, where points often fall on one line or in one plane.
  glm::dvec3 offset() {
    const unsigned steps = engine_() % 2 == 0 ? 4 : 9973;
    glm::dvec3 result(0);
    for (int axis = 0; axis < 3; ++axis) result[axis] = 4.0 * static_cast<double>(engine_() % (steps + 1)) / steps - 2;
    return result;
  }

  std::mt19937 engine_;
};

/// Whether each edge is also an edge of exactly one other face, the other way round.
bool isClosed(const Solid& solid) {
  std::vector<std::pair<glm::dvec3, glm::dvec3>> edges;
  for (const Polygon& face : solid.faces) {
    for (std::size_t index = 0; index < face.vertices.size(); ++index)
      edges.emplace_back(face.vertices[index], face.vertices[(index + 1) % face.vertices.size()]);
  }
  return solid.faces.size() >= 4 && std::ranges::all_of(edges, [&](const auto& edge) {
           return std::ranges::count(edges, std::pair(edge.second, edge.first)) == 1;
         });
}

bool isConvexSolid(const Solid& solid) {
  return std::ranges::all_of(verticesOf(solid),
                             [&](const glm::dvec3& vertex) { return contains(solid, vertex, 1e-5); });
}

}  // namespace

class RandomBrushEditsTest : public QObject {
  Q_OBJECT

 private slots:
  void everyBrushStaysClosedAndConvexAndUndoIsExact() {
    int steps = 0;
    VERIFY_PROPERTY([&](unsigned seed) {
      RandomBrushEdits random(seed);
      Document document;
      document.file().replace(levelOf(kShapesToReshape));
      std::vector<std::string> texts{writeLevel(document.level())};
      for (int step = 0; step < 12; ++step) {
        const Level before = document.level();
        document.history().apply("Edit", [&](Draft& draft) { return random.edit(draft); });
        document.level().objects.forEachChangeSince(before.objects, [](const Object*, const Object* object) {
          if (!object || object->shape() != Shape::brush) return;
          const Solid solid = solidsOf(*object).at(0);
          RC_ASSERT(isClosed(solid));
          RC_ASSERT(isConvexSolid(solid));
          RC_ASSERT(volumeOf(solid) > 0);
        });
        if (document.history().index() == std::ssize(texts)) texts.push_back(writeLevel(document.level()));
        RC_ASSERT(writeLevel(document.level()) == texts.back());
      }
      RC_ASSERT(changesBetween(document.level(), levelOf(texts.back())).empty());
      for (texts.pop_back(); !texts.empty(); texts.pop_back(), ++steps) {
        document.history().undo();
        RC_ASSERT(writeLevel(document.level()) == texts.back());
      }
    });
    QVERIFY(steps > 600);
  }
};

LIMEN_TEST(RandomBrushEditsTest)

}  // namespace limen::test

#include "random_brush_edits_test.moc"
