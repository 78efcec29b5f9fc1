#include "editor/tools/space_graph_layout.h"

#include <rapidcheck.h>

#include "editor/edits/templates/templates.h"
#include "tests/io/yaml/level_text_helpers.h"
#include "tests/support/entry_factories.h"
#include "tests/support/rule_levels.h"
#include "tests/support/suite.h"

namespace limen::test {

class SpaceMapTest : public QObject {
  Q_OBJECT

  static SpaceGraphLayout mapped(const Level& level) {
    return mapOf(level, [](const Id& name) { return 0.4 * name.size(); });
  }

 private slots:
  void edgesAreMarkedWithDirectionScaleAndGravity() {
    Level tunnel = findTemplate("shrinking-tunnel")->make(1);
    QCOMPARE(mapped(tunnel).edges.at(0).marks, "");
    QCOMPARE(mapped(tunnel).edges.at(1).entry, "small-mouth");
    QCOMPARE(mapped(tunnel).edges.at(1).marks, "size ×2");
    tunnel.spaces.edit("tunnel", [](Space& space) { space.gravity /= 4; });
    QCOMPARE(mapped(tunnel).edges.at(0).marks, "gravity ×0.25");
    QCOMPARE(mapped(findTemplate("wall-walk")->make(1)).edges.at(0).marks, "gravity turns 90°");
    const SpaceGraphLayout fling = mapped(findTemplate("fling")->make(1));
    QCOMPARE(fling.edges.at(0).marks, "tips you 90°");
    QVERIFY(fling.edges.at(1).isTwoWay && !fling.edges.at(2).isTwoWay);
  }

  void aLinkThatARuleMakesIsAnEdgeOfItsOwn() {
    const SpaceGraphLayout map =
        mapped(levelOf(std::string(kRuledYard) + "  swap: {then: [{do: relink, portal: door, to: attic-door}]}"));
    QCOMPARE(map.edges.size(), 2U);
    QVERIFY(map.edges[1].isRuled && map.edges[1].isTwoWay);
    QCOMPARE(map.edges[1].marks, "by swap");
    QCOMPARE(map.ports.at("attic-door").side, -1);
  }

  void everySpaceHasACardOfItsOwnAndEveryPortalAPortOnIt() {
    VERIFY_PROPERTY([] {
      std::vector<Portal> portals(*rc::gen::inRange(0, 30));
      for (std::size_t index = 0; index < portals.size(); ++index) {
        portals[index] = makePortal(std::to_string(index), {}, {}, {1, 2}, std::to_string(*rc::gen::inRange(0, 35)),
                                    std::string(*rc::gen::inRange(1, 14), 's'));
      }
      const Level level = levelWith({}, portals);
      const SpaceGraphLayout map = mapped(level);
      RC_ASSERT(map.cards.size() == level.spaces.size());
      RC_ASSERT(map.ports.size() == portals.size());
      const auto boxOf = [](const SpaceGraphLayout::Card& card) {
        return QRectF(card.corner.x, card.corner.y, card.size.x, card.size.y);
      };
      for (const SpaceGraphLayout::Card& card : map.cards) {
        for (const SpaceGraphLayout::Card& other : map.cards)
          RC_ASSERT(boxOf(card).intersects(boxOf(other)) == (&card == &other));
        for (const Id& portal : card.portals) {
          const glm::dvec2 port = map.ports.at(portal).place;
          RC_ASSERT(boxOf(card).adjusted(-0.01, 1, 0.01, 0).contains(port.x, port.y));
        }
      }
    });
  }
};

LIMEN_TEST(SpaceMapTest)

}  // namespace limen::test

#include "space_graph_layout_test.moc"
