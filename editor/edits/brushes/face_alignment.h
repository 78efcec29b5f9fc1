// A face's mapping as numbers: the size, offset and rotation of its texture, as in a material's `mapping`.
#pragma once

#include "editor/edits/brushes/face_edits.h"

namespace limen::inline edits {

/// The face must exist. A shear is left out.
UvMapping faceAlignmentOf(const Level& level, const FaceRef& face);
void setFaceAlignment(Level& level, const FaceRef& face, const UvMapping& alignment);

}  // namespace limen::inline edits
