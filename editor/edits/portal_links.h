// Joining and parting portals.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// Each leads out of the other. Their former partners come loose. The two may be one portal.
Result<> link(Level& level, const Id& one, const Id& other);

/// Cuts its link, and the link back.
void unlink(Level& level, const Id& portal);

/// It still leads to its exit, which no longer leads back.
Result<> makeOneWay(Level& level, const Id& entry);

/// Adds both and links them.
Selection addPair(Level& level, Portal one, Portal other);

/// Writes a mask ID into every portal, so that no two in a space share one while values last.
void assignMaskIds(Level& level);

/// Whether the two name each other.
bool isPaired(const Level& level, const Portal& portal);

}  // namespace limen::inline edits
