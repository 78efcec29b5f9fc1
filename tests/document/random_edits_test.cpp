
#include <glm/gtc/matrix_transform.hpp>
#include <random>

#include "editor/document/document.h"
#include "editor/edits/add_remove.h"
#include "editor/edits/grouping.h"
#include "editor/edits/naming.h"
#include "editor/edits/portal_edits.h"
#include "editor/edits/portal_links.h"
#include "editor/edits/property_edits.h"
#include "editor/edits/templates/templates.h"
#include "editor/edits/transform/move_between_spaces.h"
#include "editor/edits/transform/repeat.h"
#include "editor/edits/transform/resize.h"
#include "editor/engine/level/warp.h"
#include "tests/support/suite.h"

namespace limen::test {
namespace {

class RandomEdits {
 public:
  explicit RandomEdits(unsigned seed) : engine_(seed) {}

  int below(std::size_t count) { return static_cast<int>(engine_() % count); }

  Result<> edit(Draft& draft, const Geometry& geometry) {
    Level& level = draft.level;
    const Id space = oneOf(level.spaces.inOrder())->id;
    const Id portal = level.portals.empty() ? Id() : oneOf(level.portals.inOrder())->id;
    const Selection entries = withContents(level, {{Kind::space, space}});
    draft.selection = {oneOf(entries), oneOf(entries)};
    const Ref first = draft.selection[0];
    switch (below(portal.empty() ? 10 : 14)) {
      case 0: addObject(level, defaultObject(level, static_cast<Shape>(below(7)), space, pose())); break;
      case 1: addPortal(level, defaultPortal(level, space, pose())); break;
      case 2: return remove(level, {first});
      case 3: return applyRepeatStep(draft, {below(2) == 0, pose(), space});
      case 4: moveToSpace(draft, space, oneOf(level.spaces.inOrder())->id, glm::scale(pose(), glm::dvec3(0.7))); break;
      case 5: {
        const SelectionBox selectionBox = selectionBoxOf(level, draft.selection, space, glm::dmat3(pose()));
        resizeSelection(level, draft.selection, space, selectionBox,
                        {selectionBox.box.min, selectionBox.box.max + point()});
        break;
      }
      case 6: return rename(level, first, word()).map([](const Ref&) {});
      case 7: return group(level, draft.selection).map([](const Selection&) {});
      case 8:
      case 9: {
        const Property& property = oneOf(propertiesOf(first.kind));
        if (!property.applies(*findEntry(level, first))) return {};
        return setProperty(level, {first}, property, valueFor(property));
      }
      case 10: return link(level, portal, oneOf(level.portals.inOrder())->id);
      case 11: return addSpaceBehind(level, portal).map([](const Ref&) {});
      case 12: flipPortal(level, geometry, portal); break;
      default: rollPortal(level, Geometry(level), portal);
    }
    return {};
  }

 private:
  template <class T>
  T oneOf(const std::vector<T>& options) {
    return options[below(options.size())];
  }
  const Property& oneOf(std::span<const Property> options) { return options[below(options.size())]; }

  double number() { return (below(20001) - 10000) / 997.0; }
  glm::dvec3 point() { return {number(), number(), number()}; }
  glm::dmat4 pose() { return poseOf(point(), below(2) == 0 ? glm::dvec3(0, 90 * below(4), 0) : point() * 18.0); }
  std::string word() {
    return oneOf<std::string>({"007", "no", "Tür 1", "a: b", "#x", "~", "it's \"so\"", "<<", "1e3"});
  }

  Value valueFor(const Property& property) {
    switch (property.type) {
      case PropertyType::flag:
      case PropertyType::section: return below(2) == 0;
      case PropertyType::integer: return static_cast<double>(below(40));
      case PropertyType::number: return number();
      case PropertyType::vector2: return glm::abs(glm::dvec2(point()));
      case PropertyType::vector3: return glm::abs(point());
      case PropertyType::color: return Color{static_cast<std::uint8_t>(below(256)), 7, 200};
      case PropertyType::choice: return oneOf(property.choices);
      case PropertyType::integers: return std::vector<int>{static_cast<int>(number()), 2};
      case PropertyType::ids: return std::vector<Id>{word(), word()};
      case PropertyType::positions: return std::vector<glm::dvec3>{{number(), 0, 1}, {2, number(), 0}};
      case PropertyType::points: return std::vector<glm::dvec2>{{-0.5, -0.5}, {0.5, -0.5}, {number() / 21, 0.5}};
      default: return word();
    }
  }

  std::mt19937 engine_;
};

}  // namespace

class RandomEditsTest : public QObject {
  Q_OBJECT

 private slots:
  void afterAnyEditsUndosAndRedosTheLevelSavesAndReloadsEqual() {
    int steps = 0;
    VERIFY_PROPERTY([&](unsigned seed) {
      RandomEdits random(seed);
      Document document;
      document.file().replace(shortLoopLevel(2));
      QUndoStack& history = document.history();
      std::vector<std::string> texts{writeLevel(document.level())};
      for (int step = 0; step < 25; ++step) {
        const int choice = random.below(6);
        if (choice == 0) history.undo();
        if (choice == 1) history.redo();
        const int index = history.index();
        if (choice > 1)
          document.history().apply("Edit", [&](Draft& draft) { return random.edit(draft, document.geometry()); });
        const std::string text = writeLevel(document.level());
        if (history.index() > index) {
          texts.resize(history.index());
          texts.push_back(text);
          ++steps;
        }
        RC_ASSERT(text == texts[history.index()]);
        const auto parsed = readLevel(text, "level.yaml");
        if (!parsed) RC_FAIL(describe(parsed.error().front()));
        RC_ASSERT(changesBetween(document.level(), parsed->level).empty());
        RC_ASSERT(writeLevel(parsed->level) == text);
      }
    });
    QVERIFY(steps > 500);
  }
};

LIMEN_TEST(RandomEditsTest)

}  // namespace limen::test

#include "random_edits_test.moc"
