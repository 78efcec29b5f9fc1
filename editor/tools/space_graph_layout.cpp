#include "editor/tools/space_graph_layout.h"

#include <ranges>

#include "editor/checks/analysis/reachability.h"
#include "editor/edits/portal_links.h"
#include "editor/engine/level/rule_analysis.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/overlays/overlay_builder.h"

namespace limen::tools {
namespace {

constexpr double kColumnGap = 9;
constexpr double kCardGap = 1.2;

std::string crossingMarksOf(const Level& level, const Portal& entry, const Portal& exit) {
  std::string marks;
  const auto add = [&](const std::string& mark) { marks += (marks.empty() ? "" : ", ") + mark; };
  if (const double scale = warpScale(entry, exit); std::abs(scale - 1) > 1e-3) add("size ×" + shortNumber(scale));
  const glm::dvec3 carried = rotationOf(warpOf(entry, exit)) * upOf(level, entry.space);
  const double tilt =
      std::round(glm::degrees(std::acos(std::clamp(glm::dot(carried, upOf(level, exit.space)), -1.0, 1.0))));
  if (tilt > 0) add((entry.carryGravity ? "gravity turns " : "tips you ") + shortNumber(tilt) + "°");
  const double here = glm::length(level.spaces.find(entry.space)->gravity);
  const double there = glm::length(level.spaces.find(exit.space)->gravity);
  if (std::abs(there - here) > 0.01 * here) {
    add(entry.carryGravity ? "gravity kept" : here == 0 ? "gravity begins" : "gravity ×" + shortNumber(there / here));
  }
  return marks;
}

class MapMaker {
 public:
  MapMaker(const Level& level, const std::function<double(const Id&)>& widthOf)
      : level_(level), widthOf_(widthOf), portals_(checks::portalsBySpace(level)) {
    for (const Portal* portal : level.portals.inOrder()) {
      const Portal* exit = exitOf(level, *portal);
      if (!exit) continue;
      // A portal's own link counts before those that only lead to it.
      partners_[portal->id] = exit;
      partners_.emplace(exit->id, portal);
      const bool isTwoWay = isPaired(level, *portal);
      if (isTwoWay && level.portals.rank(exit->id) < level.portals.rank(portal->id)) continue;
      map_.edges.push_back({portal->id, exit->id, isTwoWay, crossingMarksOf(level, *portal, *exit)});
    }
    addRuledEdges();
  }

  SpaceGraphLayout make() && {
    if (level_.spaces.contains(spawnOf(level_).space)) placeIsland(spawnOf(level_).space);
    for (const Space* space : level_.spaces.inOrder()) {
      if (!cardOf_.contains(space->id)) placeIsland(space->id);
    }
    for (SpaceGraphLayout::Card& card : map_.cards) placePorts(card);
    return std::move(map_);
  }

 private:
  void addRuledEdges() {
    const std::map<Id, std::vector<Id>> states = linkStatesOf(level_);
    for (SpaceGraphLayout::Edge& edge : map_.edges)
      edge.isRuled = states.contains(edge.entry) || (edge.isTwoWay && states.contains(edge.exit));
    const std::size_t first = map_.edges.size();
    for (const RuleLink& link : ruledLinksOf(level_)) {
      const auto back = std::ranges::find_if(
          map_.edges.begin() + static_cast<std::ptrdiff_t>(first), map_.edges.end(),
          [&](const SpaceGraphLayout::Edge& edge) { return edge.entry == link.exit && edge.exit == link.entry; });
      if (back != map_.edges.end()) {
        back->isTwoWay = true;
        continue;
      }
      const Portal* entry = level_.portals.find(link.entry);
      const Portal* exit = level_.portals.find(link.exit);
      partners_.emplace(link.entry, exit);
      partners_.emplace(link.exit, entry);
      ruledBeyond_[link.entry].push_back(exit->space);
      const std::string marks = crossingMarksOf(level_, *entry, *exit);
      map_.edges.push_back(
          {link.entry, link.exit, false, "by " + link.rule + (marks.empty() ? "" : ", " + marks), true});
    }
  }

  const Portal* partnerOf(const Id& portal) const {
    const auto found = partners_.find(portal);
    return found == partners_.end() ? nullptr : found->second;
  }

  void addCard(const Id& space) {
    SpaceGraphLayout::Card card{space, {}, {std::max(widthOf_(space) + 1.6, 4.0), 1.0 + portals_.at(space).size()}};
    for (const Portal* portal : portals_.at(space)) {
      card.portals.push_back(portal->id);
      card.size.x = std::max(card.size.x, widthOf_(portal->id) + 1);
    }
    cardOf_[space] = map_.cards.size();
    map_.cards.push_back(std::move(card));
  }

  /// Each column lists the spaces in the order in which the one before leads to them, which keeps edges from crossing.
  void placeIsland(const Id& start) {
    const std::size_t first = map_.cards.size();
    addCard(start);
    double left = 0;
    double tallest = 0;
    for (std::size_t column = first; column < map_.cards.size();) {
      const std::size_t end = map_.cards.size();
      glm::dvec2 size(0, -kCardGap);
      for (std::size_t index = column; index < end; ++index) {
        map_.cards[index].corner = {left, size.y + kCardGap};
        size = {std::max(size.x, map_.cards[index].size.x), size.y + kCardGap + map_.cards[index].size.y};
        for (const Portal* portal : portals_.at(map_.cards[index].space)) {
          const Portal* partner = partnerOf(portal->id);
          if (partner && !cardOf_.contains(partner->space)) addCard(partner->space);
          for (const Id& space : ruledBeyond_[portal->id]) {
            if (!cardOf_.contains(space)) addCard(space);
          }
        }
      }
      for (; column < end; ++column) {
        map_.cards[column].corner.y -= size.y / 2;
        map_.cards[column].size.x = size.x;
      }
      left += size.x + kColumnGap;
      tallest = std::max(tallest, size.y);
    }
    for (SpaceGraphLayout::Card& card : map_.cards | std::views::drop(first)) card.corner.y += bottom_ + tallest / 2;
    bottom_ += tallest + 2 * kCardGap;
  }

  /// Rows stand in the order of the cards that they lead to, and the two ends of a link within a card stand together.
  void placePorts(SpaceGraphLayout::Card& card) {
    const auto cardBeyond = [&](const Id& portal) -> const SpaceGraphLayout::Card& {
      return partnerOf(portal) ? map_.cards[cardOf_.at(partnerOf(portal)->space)] : card;
    };
    std::ranges::stable_sort(card.portals, {}, [&](const Id& portal) {
      const Id& partner = partnerOf(portal) ? partnerOf(portal)->id : portal;
      return std::tuple(!partnerOf(portal), cardBeyond(portal).corner.x >= card.corner.x, &cardBeyond(portal) == &card,
                        cardBeyond(portal).corner.y,
                        std::min(level_.portals.rank(portal), level_.portals.rank(partner)));
    });
    double row = 1.5;
    for (const Id& portal : card.portals) {
      // The first column has its left side free for the links within a card.
      const bool isWithin = partnerOf(portal) && &cardBeyond(portal) == &card;
      const bool isLeft = isWithin ? card.corner.x == 0 : cardBeyond(portal).corner.x < card.corner.x;
      map_.ports[portal] = {card.corner + glm::dvec2(isLeft ? 0 : card.size.x, row++), isLeft ? -1.0 : 1.0};
    }
  }

  const Level& level_;
  const std::function<double(const Id&)>& widthOf_;
  checks::PortalsBySpace portals_;
  std::map<Id, const Portal*> partners_;
  std::map<Id, std::vector<Id>> ruledBeyond_;  // the spaces that rules make a portal lead to
  std::map<Id, std::size_t> cardOf_;
  SpaceGraphLayout map_;
  double bottom_ = 0;
};

}  // namespace

SpaceGraphLayout mapOf(const Level& level, const std::function<double(const Id&)>& widthOf) {
  return MapMaker(level, widthOf).make();
}

}  // namespace limen::tools
