#include "editor/engine/level/mask_ids.h"

#include <bitset>

namespace limen::inline level {
namespace {

struct MaskIdAllocator {
  std::bitset<kMaxMaskId + 1> explicitIds;
  std::size_t next = 0;

  int allocate(const std::vector<int>& allowed) {
    while (next < allowed.size() && explicitIds[allowed[next]]) ++next;
    return allowed[next++ % allowed.size()];
  }
};

}  // namespace

std::unordered_map<Id, int> maskIdsOf(const Level& level) {
  const std::vector<const Portal*> portals = level.portals.inOrder();
  std::unordered_map<Id, MaskIdAllocator> allocators;
  for (const Portal* portal : portals) {
    if (portal->maskId) allocators[portal->space].explicitIds[std::clamp(*portal->maskId, 0, kMaxMaskId)] = true;
  }
  std::vector<int> allowed;
  for (int maskId = 1; maskId <= kMaxMaskId; ++maskId) {
    // Keep at least one: a level that reserves them all is invalid, but the checks still run on it.
    if (!isReserved(level, maskId) || (allowed.empty() && maskId == kMaxMaskId)) allowed.push_back(maskId);
  }
  std::unordered_map<Id, int> ids;
  ids.reserve(portals.size());
  for (const Portal* portal : portals)
    ids[portal->id] = portal->maskId ? *portal->maskId : allocators[portal->space].allocate(allowed);
  return ids;
}

}  // namespace limen::inline level
