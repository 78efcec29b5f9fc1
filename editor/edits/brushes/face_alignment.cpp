#include "editor/edits/brushes/face_alignment.h"

#include "editor/engine/level/warp.h"

namespace limen::inline edits {
namespace {

/// The coordinates that an alignment is relative to: those of the default mapping.
struct AlignmentFrame {
  UvAxes axes;
  glm::dvec3 origin{0};
  glm::dmat4 pose{1};  ///< from the object's frame to that of the axes
  glm::dmat3 toRepeats{1};
};

AlignmentFrame alignmentFrameOf(const Level& level, const FaceRef& face) {
  const Object& object = *level.objects.find(face.object);
  const Material* material = level.materials.find(materialOf(level, face));
  const glm::dmat3 toRepeats = matrixOf(material ? material->mapping : UvMapping());
  if (face.isCurved) return {.toRepeats = toRepeats};
  const Plane plane = transformed(object.cut() ? face.plane.flipped() : face.plane, poseOf(object));
  return {planarUvAxes(plane.normal), plane.normal * plane.offset, poseOf(object), toRepeats};
}

}  // namespace

UvMapping faceAlignmentOf(const Level& level, const FaceRef& face) {
  const AlignmentFrame frame = alignmentFrameOf(level, face);
  const glm::dmat4 fromSpace = frame.pose * glm::inverse(poseOf(*level.objects.find(face.object)));
  const UvAxes repeats = followedBy(transformed(mappingInSpaceOf(level, face), fromSpace), frame.toRepeats);
  const glm::dvec2 u(glm::dot(repeats.u, frame.axes.u), glm::dot(repeats.u, frame.axes.v));
  const glm::dvec2 v(glm::dot(repeats.v, frame.axes.u), glm::dot(repeats.v, frame.axes.v));
  if (std::abs(u.x * v.y - u.y * v.x) < 1e-18) return {};
  UvMapping alignment;
  alignment.rotation = glm::degrees(std::atan2(-u.y, u.x)) + 0.0;
  alignment.scale = {1 / glm::length(u), glm::length(u) / (u.x * v.y - u.y * v.x)};
  const glm::dvec2 shift = glm::inverse(glm::dmat2(matrixOf(alignment))) * repeats.at(frame.origin);
  alignment.offset = glm::dvec2(-shift.x, shift.y) + 0.0;
  return alignment;
}

void setFaceAlignment(Level& level, const FaceRef& face, const UvMapping& alignment) {
  const AlignmentFrame frame = alignmentFrameOf(level, face);
  const UvAxes axes = followedBy(frame.axes, glm::inverse(frame.toRepeats) * matrixOf(alignment));
  editFaces(level, {face}, [&](FaceStyle& style) { style.uv = transformed(axes, glm::inverse(frame.pose)); });
}

}  // namespace limen::inline edits
