// Keeps an object's textures and face styles in place while it is moved, mirrored or reshaped.
#pragma once

#include "editor/edits/selection.h"
#include "editor/engine/level/entry_transforms.h"
#include "editor/engine/level/level_diff.h"

namespace limen::inline edits {

/// Whether it is a body or a mover, or follows one. Its default mapping is then in its own frame, not its space's.
bool movesInPlay(const Level& level, const Object& object);

/// Whether it replaces the default mapping.
bool hasMapping(const SurfaceStyle& surface);

/// Gives each textured face that has the default mapping one of its own that looks the same, and so moves with it.
void lockTextures(const Level& level, Object& object);
/// Call before moving an object. It locks those of a brush, and of a shape that has an aligned face. The default
/// mapping of other shapes stays in the space, so that it matches their neighbours'.
void lockTexturesIfAligned(const Level& level, Object& object);

/// Call once after every edit. If it resized an object, the styles go to the new faces, and their textures stay put.
void updateSurfaces(const LevelDiff& diff, Level& after);

}  // namespace limen::inline edits
