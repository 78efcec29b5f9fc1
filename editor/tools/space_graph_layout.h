// Lays out a level's spaces as cards, with a row for each portal, and its links as edges between the rows.
#pragma once

#include <map>

#include "editor/engine/level/level.h"

namespace limen::tools {

/// Lengths are in rows, right and down.
struct SpaceGraphLayout {
  struct Card {
    Id space;
    glm::dvec2 corner{0};
    glm::dvec2 size{0};
    std::vector<Id> portals;  ///< one a row, under the row of the title
  };
  /// Where an edge leaves a card.
  struct Port {
    glm::dvec2 place{0};
    double side = 1;  ///< −1 on the left
  };
  struct Edge {
    Id entry;
    Id exit;
    bool isTwoWay = false;
    std::string marks;     ///< what entering does to the player's size and gravity: "size ×0.5", or nothing
    bool isRuled = false;  ///< it is open only at times
  };

  std::vector<Card> cards;
  std::vector<Edge> edges;
  std::map<Id, Port> ports;  ///< by portal
};

/// Columns count the links from the spawn's space. What cannot be reached stands below the rest.
/// `widthOf` measures a name, in rows.
SpaceGraphLayout mapOf(const Level& level, const std::function<double(const Id&)>& widthOf);

}  // namespace limen::tools
