// Random sequences of edits on instances and their members, as undo steps.
#include <rapidcheck.h>

#include <random>

#include "editor/document/document.h"
#include "editor/edits/add_remove.h"
#include "editor/edits/brushes/brush_edits.h"
#include "editor/edits/duplicate.h"
#include "editor/edits/grouping.h"
#include "editor/edits/naming.h"
#include "editor/edits/portal_links.h"
#include "editor/edits/prefabs/prefab_edits.h"
#include "editor/edits/transform/arrange.h"
#include "editor/edits/transform/transform.h"
#include "tests/support/prefab_levels.h"
#include "tests/support/suite.h"

namespace limen::test {
namespace {

Result<> randomPrefabEdit(Draft& draft, std::mt19937& random) {
  Level& level = draft.level;
  Selection entries = withContents(level, {{Kind::space, "yard"}});
  std::erase(entries, Ref{Kind::space, "yard"});
  if (entries.empty()) return {};
  const auto anyOf = [&](const Selection& refs) { return refs.empty() ? entries[0] : refs[random() % refs.size()]; };
  const Ref ref = anyOf(random() % 3 == 0 ? ofKind(entries, Kind::group) : entries);
  const auto ignoring = [](const auto& /*value*/) {};
  draft.selection = {ref};
  switch (random() % 16) {
    case 0: return remove(level, withOpenings(level, {ref}));
    case 1: return duplicate(level, {ref}).map(ignoring);
    case 2: return rename(level, ref, "name-" + std::to_string(random() % 9)).map(ignoring);
    case 3: return link(level, anyOf(ofKind(entries, Kind::portal)).key, anyOf(ofKind(entries, Kind::portal)).key);
    case 4: return reparent(level, {ref}, anyOf(ofKind(entries, Kind::group)));
    case 5: draft.selection.push_back(anyOf(entries)); return makePrefab(draft);
    case 6: return unpackInstances(level, {ref});
    case 7: return revertOverrides(level, overriddenKeysOf(level, {ref}));
    case 8: return applyOverridesToPrefab(level, overriddenKeysOf(level, {ref}));
    case 9: return group(level, {ref}).map(ignoring);
    case 10: return setting(anyOf(ofKind(entries, Kind::object)), "hidden", true)(draft);
    case 11: mirrorSelection(level, {ref}, "yard", Plane::through({}, {1, 0, 0})); return {};
    case 12:
    case 13:
      return clipSelection(draft, "yard", {{0, 1, 0}, 0.125 * static_cast<double>(random() % 4)}, ClipSide::both);
    default:
      transformSelection(level, {ref}, "yard", poseOf({1, 0, 0.5}, {0, 15.0 * static_cast<double>(random() % 7), 0}));
      return {};
  }
}

}  // namespace

class RandomPrefabEditsTest : public QObject {
  Q_OBJECT

 private slots:
  void whatIsShownIsWhatWouldBeReopenedAndUndoIsExact() {
    int steps = 0;
    VERIFY_PROPERTY([&](unsigned seed) {
      std::mt19937 random(seed);
      Document document;
      document.file().replace(levelOf(kBoothYard));
      std::vector<std::string> texts{kBoothYard};
      for (int step = 0; step < 12; ++step) {
        document.setEditScope(random() % 4 == 0 ? EditScope::instance : EditScope::prefab);
        document.history().apply("Edit", [&](Draft& draft) { return randomPrefabEdit(draft, random); });
        const std::string text = writeLevel(document.level());
        if (document.history().index() == std::ssize(texts)) texts.push_back(text);
        std::string differing;
        for (const Ref& ref : changesBetween(document.level(), levelOf(text)))
          differing.append(nameOf(ref.kind)).append(" ").append(ref.key).append("; ");
        RC_LOG() << text;
        RC_ASSERT(differing == std::string());
      }
      for (texts.pop_back(); !texts.empty(); texts.pop_back(), ++steps) {
        document.history().undo();
        RC_ASSERT(writeLevel(document.level()) == texts.back());
      }
    });
    QVERIFY(steps > 500);
  }
};

LIMEN_TEST(RandomPrefabEditsTest)

}  // namespace limen::test

#include "random_prefab_edits_test.moc"
