// Finds which parts of a bake the edits since then have made stale.
#pragma once

#include "editor/bake/bake_inputs.h"

namespace limen::bake {

struct StaleParts {
  std::set<Ref> objects;
  std::set<std::pair<Id, renderer::ProbeGrid::Key>> probeBlocks;

  bool operator==(const StaleParts&) const = default;
};

/// What lies within reach of an entry that has changed, through portals too. The next bake also finds fainter effects.
StaleParts stalePartsOf(const scene::Bake& bake, const BakeInputs& inputs);

/// The rest of the bake, for showing it on that level. It has no `inputs`.
scene::SharedBake withoutStaleParts(const scene::Bake& bake, const StaleParts& stale, const BakeInputs& inputs);

/// Both of those. The level's assets must be loaded. Null without a bake.
scene::SharedBake freshPartsOf(const scene::SharedBake& bake, const Level& level);

/// Whether the bake was made from these same inputs.
bool isUpToDate(const scene::Bake& bake, const BakeInputs& inputs);

}  // namespace limen::bake
