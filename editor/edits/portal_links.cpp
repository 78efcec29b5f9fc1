#include "editor/edits/portal_links.h"

#include <set>

#include "editor/edits/add_remove.h"
#include "editor/engine/level/mask_ids.h"

namespace limen::inline edits {
namespace {

void setLink(Level& level, const Id& portal, const Id& exit) {
  if (!exit.empty()) setMirror(level, portal, false);
  level.portals.edit(portal, [&](Portal& changed) { changed.link = exit; });
}

}  // namespace

Result<> link(Level& level, const Id& one, const Id& other) {
  if (!level.portals.contains(one) || !level.portals.contains(other)) return fail("Choose two portals to link.");
  const std::array ends{one, other};  // Copied, since the arguments may refer into edited portals.
  for (const Id& end : ends) unlink(level, end);
  setLink(level, ends[0], ends[1]);
  setLink(level, ends[1], ends[0]);
  return {};
}

void unlink(Level& level, const Id& portal) {
  const Level before = level;
  const Portal* found = before.portals.find(portal);
  if (!found) return;
  if (isPaired(before, *found)) setLink(level, found->link, {});
  setLink(level, found->id, {});
}

Result<> makeOneWay(Level& level, const Id& entrance) {
  const Portal* portal = level.portals.find(entrance);
  if (!portal || !isPaired(level, *portal) || portal->link == entrance) {
    return fail("Choose the end of a pair that is to stay open.");
  }
  setLink(level, portal->link, {});
  return {};
}

void setMirror(Level& level, const Id& portal, bool isMirror) {
  constexpr Color kMirrorColor{0x9a, 0xa6, 0xb0};
  if (const Portal* found = level.portals.find(portal); !found || found->isMirror == isMirror) return;
  unlink(level, portal);
  level.portals.edit(portal, [&](Portal& changed) {
    changed.isMirror = isMirror;
    if (changed.color == (isMirror ? Portal().color : kMirrorColor))
      changed.color = isMirror ? kMirrorColor : Portal().color;
  });
}

Selection addPair(Level& level, Portal one, Portal other) {
  Selection ends{addPortal(level, std::move(one))};
  other.link = ends[0].key;
  ends.push_back(addPortal(level, std::move(other)));
  setLink(level, ends[0].key, ends[1].key);
  return ends;
}

void assignMaskIds(Level& level) {
  const Level before = level;
  std::set<std::pair<Id, int>> used;
  for (const Portal* portal : before.portals.inOrder()) {
    if (!portal->maskId) continue;
    if (!isReserved(level, *portal->maskId) && used.emplace(portal->space, *portal->maskId).second) continue;
    level.portals.edit(portal->id, [](Portal& changed) { changed.maskId.reset(); });
  }
  for (const auto& [id, mask] : maskIdsOf(level)) {
    level.portals.edit(id, [value = mask](Portal& changed) { changed.maskId = value; });
  }
}

bool isPaired(const Level& level, const Portal& portal) {
  const Portal* exit = exitOf(level, portal);
  return exit && exit->link == portal.id;
}

}  // namespace limen::inline edits
