#include "editor/tools/space_graph_layout.h"

#include <ranges>

#include "editor/checks/analysis/reachability.h"
#include "editor/edits/portal_links.h"
#include "editor/engine/level/rules/rule_analysis.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/overlays/overlay_builder.h"

namespace limen::tools {
namespace {

constexpr double kColumnGap = 9;
constexpr double kNodeGap = 1.2;

std::string edgeLabelOf(const Level& level, const Portal& entrance, const Portal& exit) {
  std::string label;
  const auto add = [&](const std::string& part) { label += (label.empty() ? "" : ", ") + part; };
  if (const double scale = warpScale(entrance, exit); std::abs(scale - 1) > 1e-3) add("size ×" + shortNumber(scale));
  const glm::dvec3 warpedUp = rotationOf(warpOf(entrance, exit)) * upOf(level, entrance.space);
  const double tilt =
      std::round(glm::degrees(std::acos(std::clamp(glm::dot(warpedUp, upOf(level, exit.space)), -1.0, 1.0))));
  if (tilt > 0) add((entrance.carryGravity ? "gravity turns " : "tips you ") + shortNumber(tilt) + "°");
  const double entranceGravity = glm::length(level.spaces.find(entrance.space)->gravity);
  const double exitGravity = glm::length(level.spaces.find(exit.space)->gravity);
  if (std::abs(exitGravity - entranceGravity) > 0.01 * entranceGravity) {
    add(entrance.carryGravity  ? "gravity kept"
        : entranceGravity == 0 ? "gravity begins"
                               : "gravity ×" + shortNumber(exitGravity / entranceGravity));
  }
  return label;
}

std::string wrapNoteOf(const Lattice& lattice) {
  std::string axes;
  for (int axis = 0; axis < 3; ++axis) {
    if (lattice.size[axis] > 0) axes += "XYZ"[axis];
  }
  return axes.empty() ? "" : " · wraps " + axes;
}

class SpaceGraphBuilder {
 public:
  SpaceGraphBuilder(const Level& level, const std::function<double(const Id&)>& widthOf)
      : level_(level), widthOf_(widthOf), portals_(checks::portalsBySpace(level)) {
    for (const Portal* portal : level.portals.inOrder()) {
      const Portal* exit = exitOf(level, *portal);
      if (!exit) continue;
      // A portal's own exit takes precedence over portals that only lead to it.
      partners_[portal->id] = exit;
      partners_.emplace(exit->id, portal);
      const bool isTwoWay = isPaired(level, *portal);
      if (isTwoWay && level.portals.rank(exit->id) < level.portals.rank(portal->id)) continue;
      layout_.edges.push_back({portal->id, exit->id, isTwoWay, edgeLabelOf(level, *portal, *exit)});
    }
    addRuleEdges();
  }

  SpaceGraphLayout build() && {
    if (level_.spaces.contains(spawnOf(level_).space)) placeComponent(spawnOf(level_).space);
    for (const Space* space : level_.spaces.inOrder()) placeComponent(space->id);
    for (SpaceGraphLayout::Node& node : layout_.nodes) placePorts(node);
    return std::move(layout_);
  }

 private:
  void addRuleEdges() {
    const std::map<Id, std::vector<Id>> states = linkStatesOf(level_);
    for (SpaceGraphLayout::Edge& edge : layout_.edges)
      edge.isRuleDriven = states.contains(edge.entrance) || (edge.isTwoWay && states.contains(edge.exit));
    const std::ptrdiff_t first = std::ssize(layout_.edges);
    for (const RuleLink& link : ruleLinksOf(level_)) {
      const auto isReverse = [&](const auto& edge) { return edge.entrance == link.exit && edge.exit == link.entrance; };
      const auto reverse = std::find_if(layout_.edges.begin() + first, layout_.edges.end(), isReverse);
      if (reverse != layout_.edges.end()) {
        reverse->isTwoWay = true;
        continue;
      }
      const Portal* entrance = level_.portals.find(link.entrance);
      const Portal* exit = level_.portals.find(link.exit);
      partners_.emplace(link.entrance, exit);
      partners_.emplace(link.exit, entrance);
      ruleTargets_[link.entrance].push_back(exit->space);
      const std::string label = edgeLabelOf(level_, *entrance, *exit);
      layout_.edges.push_back(
          {link.entrance, link.exit, false, "by " + link.rule + (label.empty() ? "" : ", " + label), true});
    }
  }

  const Portal* partnerOf(const Id& portal) const {
    const auto found = partners_.find(portal);
    return found == partners_.end() ? nullptr : found->second;
  }

  void addNode(const Id& space) {
    if (nodeOf_.contains(space)) return;
    const std::string note = wrapNoteOf(latticeOf(level_, space));
    const double width = widthOf_(space) + (note.empty() ? 0 : widthOf_(note)) + 1.6;
    SpaceGraphLayout::Node node{space, {}, {std::max(width, 4.0), 1.0 + portals_.at(space).size()}, {}, note};
    for (const Portal* portal : portals_.at(space)) {
      node.portals.push_back(portal->id);
      node.size.x = std::max(node.size.x, widthOf_(portal->id) + 1);
    }
    nodeOf_[space] = layout_.nodes.size();
    layout_.nodes.push_back(std::move(node));
  }

  /// Breadth-first layout. Each column is in the order of the previous column's portals, to reduce edge crossings.
  void placeComponent(const Id& start) {
    if (nodeOf_.contains(start)) return;
    const std::size_t first = layout_.nodes.size();
    addNode(start);
    double left = 0;
    double tallest = 0;
    for (std::size_t column = first; column < layout_.nodes.size();) {
      const std::size_t end = layout_.nodes.size();
      glm::dvec2 size(0, -kNodeGap);
      for (std::size_t index = column; index < end; ++index) {
        layout_.nodes[index].position = {left, size.y + kNodeGap};
        size = {std::max(size.x, layout_.nodes[index].size.x), size.y + kNodeGap + layout_.nodes[index].size.y};
        for (const Portal* portal : portals_.at(layout_.nodes[index].space)) {
          if (const Portal* partner = partnerOf(portal->id)) addNode(partner->space);
          for (const Id& space : ruleTargets_[portal->id]) addNode(space);
        }
      }
      for (; column < end; ++column) {
        layout_.nodes[column].position.y -= size.y / 2;
        layout_.nodes[column].size.x = size.x;
      }
      left += size.x + kColumnGap;
      tallest = std::max(tallest, size.y);
    }
    for (SpaceGraphLayout::Node& node : layout_.nodes | std::views::drop(first))
      node.position.y += bottom_ + tallest / 2;
    bottom_ += tallest + 2 * kNodeGap;
  }

  /// Sorts the rows by the nodes that they lead to, and keeps both ends of an internal link adjacent.
  void placePorts(SpaceGraphLayout::Node& node) {
    const auto linkedNode = [&](const Id& portal) -> const SpaceGraphLayout::Node& {
      return partnerOf(portal) ? layout_.nodes[nodeOf_.at(partnerOf(portal)->space)] : node;
    };
    std::ranges::stable_sort(node.portals, {}, [&](const Id& portal) {
      const Id& partner = partnerOf(portal) ? partnerOf(portal)->id : portal;
      return std::tuple(!partnerOf(portal), linkedNode(portal).position.x >= node.position.x,
                        &linkedNode(portal) == &node, linkedNode(portal).position.y,
                        std::min(level_.portals.rank(portal), level_.portals.rank(partner)));
    });
    double row = 1.5;
    for (const Id& portal : node.portals) {
      // Internal links use the left side in the first column, where it is free.
      const bool isInternal = partnerOf(portal) && &linkedNode(portal) == &node;
      const bool isLeft = isInternal ? node.position.x == 0 : linkedNode(portal).position.x < node.position.x;
      layout_.ports[portal] = {node.position + glm::dvec2(isLeft ? 0 : node.size.x, row++), isLeft ? -1.0 : 1.0};
    }
  }

  const Level& level_;
  const std::function<double(const Id&)>& widthOf_;
  checks::PortalsBySpace portals_;
  std::map<Id, const Portal*> partners_;
  std::map<Id, std::vector<Id>> ruleTargets_;  // by portal: the spaces that rules link it to
  std::map<Id, std::size_t> nodeOf_;
  SpaceGraphLayout layout_;
  double bottom_ = 0;
};

}  // namespace

SpaceGraphLayout layOutSpaceGraph(const Level& level, const std::function<double(const Id&)>& widthOf) {
  return SpaceGraphBuilder(level, widthOf).build();
}

}  // namespace limen::tools
