// Lays out the graph of spaces: a node for each space, a row in it for each portal, and an edge for each link.
#pragma once

#include <map>

#include "editor/engine/level/level.h"

namespace limen::tools {

/// Lengths are in row heights. X points right and Y down.
struct SpaceGraphLayout {
  struct Node {
    Id space;
    glm::dvec2 position{0};
    glm::dvec2 size{0};
    std::vector<Id> portals;  ///< one per row, below the title row
    std::string wrapNote;     ///< such as " · wraps XZ"; empty if it does not
  };
  struct Port {
    glm::dvec2 position{0};
    double side = 1;  ///< −1 on the left
  };
  struct Edge {
    Id entrance;
    Id exit;
    bool isTwoWay = false;
    std::string label;          ///< the effect on the player's size and gravity, such as "size ×0.5"
    bool isRuleDriven = false;  ///< a rule opens, closes or changes the link
  };

  std::vector<Node> nodes;
  std::vector<Edge> edges;
  std::map<Id, Port> ports;  ///< by portal
};

/// A node's column is its breadth-first depth from the spawn's space. Other connected components go below. `widthOf`
/// measures a name, in row heights.
SpaceGraphLayout layOutSpaceGraph(const Level& level, const std::function<double(const Id&)>& widthOf);

}  // namespace limen::tools
