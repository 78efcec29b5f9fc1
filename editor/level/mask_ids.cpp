#include "editor/level/mask_ids.h"

#include <bitset>

namespace limen {
namespace {

constexpr int kMostMaskId = 255;

struct MaskDealer {
  std::bitset<kMostMaskId + 1> chosen;
  int dealt = 0;

  int deal() {
    ++dealt;
    while (dealt <= kMostMaskId && chosen[dealt]) ++dealt;
    return (dealt - 1) % kMostMaskId + 1;
  }
};

}  // namespace

std::unordered_map<Id, int> maskIdsOf(const Level& level) {
  const std::vector<const Portal*> portals = level.portals.inOrder();
  std::unordered_map<Id, MaskDealer> dealers;
  for (const Portal* portal : portals) {
    if (portal->maskId) dealers[portal->space].chosen[std::clamp(*portal->maskId, 0, kMostMaskId)] = true;
  }
  std::unordered_map<Id, int> ids;
  ids.reserve(portals.size());
  for (const Portal* portal : portals)
    ids[portal->id] = portal->maskId ? *portal->maskId : dealers[portal->space].deal();
  return ids;
}

}  // namespace limen
