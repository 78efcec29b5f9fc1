#include "editor/engine/level/mask_ids.h"

#include <bitset>

namespace limen::inline level {
namespace {

struct MaskDealer {
  std::bitset<kMaxMaskId + 1> chosen;
  std::size_t dealt = 0;

  int deal(const std::vector<int>& allowed) {
    while (dealt < allowed.size() && chosen[allowed[dealt]]) ++dealt;
    return allowed[dealt++ % allowed.size()];
  }
};

}  // namespace

std::unordered_map<Id, int> maskIdsOf(const Level& level) {
  const std::vector<const Portal*> portals = level.portals.inOrder();
  std::unordered_map<Id, MaskDealer> dealers;
  for (const Portal* portal : portals) {
    if (portal->maskId) dealers[portal->space].chosen[std::clamp(*portal->maskId, 0, kMaxMaskId)] = true;
  }
  std::vector<int> allowed;
  for (int maskId = 1; maskId <= kMaxMaskId; ++maskId) {
    // A level that reserves them all is refused, but is still checked.
    if (!isReserved(level, maskId) || (allowed.empty() && maskId == kMaxMaskId)) allowed.push_back(maskId);
  }
  std::unordered_map<Id, int> ids;
  ids.reserve(portals.size());
  for (const Portal* portal : portals)
    ids[portal->id] = portal->maskId ? *portal->maskId : dealers[portal->space].deal(allowed);
  return ids;
}

}  // namespace limen::inline level
