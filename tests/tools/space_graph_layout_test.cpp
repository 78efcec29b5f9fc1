#include "editor/tools/space_graph_layout.h"

#include "editor/edits/templates/templates.h"
#include "tests/io/yaml/level_text_helpers.h"
#include "tests/support/entry_factories.h"
#include "tests/support/rule_levels.h"
#include "tests/support/suite.h"

namespace limen::test {

class SpaceGraphLayoutTest : public QObject {
  Q_OBJECT

  static SpaceGraphLayout layoutOf(const Level& level) {
    return layOutSpaceGraph(level, [](const Id& name) { return 0.4 * name.size(); });
  }

 private slots:
  void edgesAreLabelledWithDirectionScaleAndGravity() {
    Level tunnel = findTemplate("shrinking-tunnel")->make(1);
    QCOMPARE(layoutOf(tunnel).edges.at(0).label, "");
    QCOMPARE(layoutOf(tunnel).edges.at(1).entrance, "small-mouth");
    QCOMPARE(layoutOf(tunnel).edges.at(1).label, "size ×2");
    tunnel.spaces.edit("tunnel", [](Space& space) { space.gravity /= 4; });
    QCOMPARE(layoutOf(tunnel).edges.at(0).label, "gravity ×0.25");
    QCOMPARE(layoutOf(findTemplate("wall-walk")->make(1)).edges.at(0).label, "gravity turns 90°");
    const SpaceGraphLayout fling = layoutOf(findTemplate("fling")->make(1));
    QCOMPARE(fling.edges.at(0).label, "tips you 90°");
    QVERIFY(fling.edges.at(1).isTwoWay && !fling.edges.at(2).isTwoWay);
  }

  void aLinkThatARuleMakesIsAnEdgeOfItsOwn() {
    const SpaceGraphLayout graph =
        layoutOf(levelOf(std::string(kRulesYard) + "  swap: {then: [{do: relink, portal: door, to: attic-door}]}"));
    QCOMPARE(graph.edges.size(), 2U);
    QVERIFY(graph.edges[1].isRuleDriven && graph.edges[1].isTwoWay);
    QCOMPARE(graph.edges[1].label, "by swap");
    QCOMPARE(graph.ports.at("attic-door").side, -1);
  }

  void everySpaceHasItsOwnNodeAndEveryPortalAPortOnIt() {
    VERIFY_PROPERTY([] {
      std::vector<Portal> portals(*rc::gen::inRange(0, 30));
      for (std::size_t index = 0; index < portals.size(); ++index) {
        portals[index] = makePortal(std::to_string(index), {}, {}, {1, 2}, std::to_string(*rc::gen::inRange(0, 35)),
                                    std::string(*rc::gen::inRange(1, 14), 's'));
      }
      const Level level = levelWith({}, portals);
      const SpaceGraphLayout graph = layoutOf(level);
      RC_ASSERT(graph.nodes.size() == level.spaces.size());
      RC_ASSERT(graph.ports.size() == portals.size());
      const auto boxOf = [](const SpaceGraphLayout::Node& node) {
        return QRectF(node.position.x, node.position.y, node.size.x, node.size.y);
      };
      for (const SpaceGraphLayout::Node& node : graph.nodes) {
        for (const SpaceGraphLayout::Node& other : graph.nodes)
          RC_ASSERT(boxOf(node).intersects(boxOf(other)) == (&node == &other));
        for (const Id& portal : node.portals) {
          const glm::dvec2 port = graph.ports.at(portal).position;
          RC_ASSERT(boxOf(node).adjusted(-0.01, 1, 0.01, 0).contains(port.x, port.y));
        }
      }
    });
  }
};

LIMEN_TEST(SpaceGraphLayoutTest)

}  // namespace limen::test

#include "space_graph_layout_test.moc"
