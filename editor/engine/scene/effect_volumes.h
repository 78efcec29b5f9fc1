// Builds renderer instances for particle emitters and ground fog.
#pragma once

#include "editor/engine/scene/render_conversion.h"

namespace limen::scene {

/// The object must be an effect volume.
renderer::Instance effectInstanceOf(const Object& object);

/// The part of a ground fog that spills out of a portal's exit. `source` is the fog's effectInstanceOf(). Nothing if
/// the entrance portal does not stand in the fog.
std::optional<renderer::Instance> fogSpillOf(const Object& fog, const renderer::Instance& source,
                                             const Portal& entrance, const Portal& exit);

}  // namespace limen::scene
