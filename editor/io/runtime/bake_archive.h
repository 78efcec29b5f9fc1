// Baked light as bytes, for its file and for the web page.
#pragma once

#include "editor/engine/scene/bake.h"

namespace limen::io {

std::string writeBakeArchive(const scene::Bake& bake);

/// Null if the sizes in it do not agree. Bytes that are no archive make cereal throw.
scene::SharedBake readBakeArchive(std::string_view bytes);

}  // namespace limen::io
