// Fits portals and doorways onto a face.
#pragma once

#include "editor/tools/work_plane.h"

namespace limen::tools {

/// A rectangle in a work plane's coordinates.
struct Opening {
  glm::dvec2 min{0};
  glm::dvec2 max{0};

  glm::dvec2 size() const { return max - min; }
  glm::dvec2 centre() const { return (min + max) / 2.0; }
};

/// The rectangle between two corners, clamped to a room's face. Its bottom edge snaps to a floor that is near.
Opening openingBetween(const ToolContext& context, const WorkPlane& plane, const glm::dvec2& from,
                       const glm::dvec2& to);

/// A rectangle as near to `centre` as the face allows. A bottom edge within `floorSnap` of the floor snaps to it.
Opening openingCentredNear(const ToolContext& context, const WorkPlane& plane, const glm::dvec2& centre,
                           const glm::dvec2& size, double floorSnap);

/// A cut deep enough to go through the wall and any wall that touches it.
Object makeDoorwayCut(const ToolContext& context, const WorkPlane& plane, const Opening& opening);

/// A portal or a cut that lies flush on a face.
struct FaceAttachment {
  WorkPlane plane;
  glm::dmat4 frontPose{1};  ///< the pose of the centre of its front
  glm::dvec2 size{0};       ///< along the plane's axes
};
std::optional<FaceAttachment> faceAttachmentOf(const ToolContext& context, const PortalPath& path, const Ref& ref);

}  // namespace limen::tools
