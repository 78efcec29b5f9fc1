// Where a traveller is drawn: once, and again beyond each portal that it lies in.
#pragma once

#include "editor/play/simulation.h"
#include "editor/play/surroundings.h"

namespace limen::play {

/// `shape` is in the traveller's own frame, and `reach` holds it in the space.
std::vector<BodyPlacement> placementsOf(const Id& id, const std::vector<Hull>& shape, const Whereabouts& where,
                                        const Reach& reach);

}  // namespace limen::play
