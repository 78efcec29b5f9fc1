#include "editor/tools/editor_camera.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/tool_context.h"

namespace limen::tools {
namespace {

constexpr double kRollSpeed = 9;  // the exponential decay rate of the roll, per second
constexpr double kScaleLimit = 64;

double distanceToFit(const Aabb& bounds, double aspect) {
  const double halfAngle = std::atan(std::tan(glm::radians(renderer::Camera().fov / 2)) * std::min(aspect, 1.0));
  return std::max(glm::length(bounds.size()) / 2, 0.5) / std::sin(halfAngle) * 1.15;
}

}  // namespace

glm::dmat3 EditorCamera::uprightOrientation() const {
  switch (projection_) {
    case Projection::top: return basis_ * rotationMatrix({-90, 0, 0});
    case Projection::front: return basis_;
    case Projection::side: return basis_ * rotationMatrix({0, 90, 0});
    case Projection::perspective: break;
  }
  return basis_ * rotationMatrix({pitch_, yaw_, 0});
}

glm::dmat3 EditorCamera::orientation() const {
  return isOrthographic() ? uprightOrientation() : uprightOrientation() * glm::mat3_cast(roll_);
}

renderer::Camera EditorCamera::camera(renderer::SpaceIndex space) const {
  renderer::Camera camera{space, poseFrom(position_, orientation() * scale_)};
  camera.up = orientation() * (up() * uprightOrientation());
  if (isOrthographic()) {
    camera.pose = poseFrom(position_ - forward() * (camera.farDistance / 2), orientation());
    // A little in front of the slice, so that a floor at exactly that height still shows.
    if (slice())
      camera.pose = poseFrom(position_ - forward() * (*slice() + glm::dot(position_, forward()) + 2 * kFlushTolerance),
                             orientation());
    camera.orthographic = true;
    camera.height = orthoHeight_;
  }
  return camera;
}

void EditorCamera::place(const Id& space, const glm::dvec3& eye, const glm::dvec3& forward, const glm::dvec3& up) {
  space_ = space;
  position_ = eye;
  basis_ = rotationBetween({0, 1, 0}, up);
  roll_ = {1, 0, 0, 0};
  scale_ = 1;
  lookAlong(forward);
}

void EditorCamera::setFromPose(const Id& space, const glm::dmat4& pose, const glm::dvec3& up) {
  space_ = space;
  position_ = pose[3];
  scale_ = scaleOf(pose);
  setOrientation(rotationOf(pose), up);
}

void EditorCamera::lookAlong(const glm::dvec3& forward) {
  const glm::dvec3 local = glm::transpose(basis_) * forward;
  const double horizontal = std::hypot(local.x, local.z);
  pitch_ = glm::degrees(std::atan2(local.y, horizontal));
  if (horizontal > 1e-4) yaw_ = glm::degrees(std::atan2(-local.x, -local.z));
}

void EditorCamera::setOrientation(const glm::dmat3& orientation, const glm::dvec3& up) {
  basis_ = rotationBetween({0, 1, 0}, up);
  lookAlong(-orientation[2]);
  roll_ = glm::quat_cast(glm::transpose(basis_ * rotationMatrix({pitch_, yaw_, 0})) * orientation);
  updateRoll(0);
}

void EditorCamera::setUpDirection(const glm::dvec3& up) {
  setOrientation(basis_ * rotationMatrix({pitch_, yaw_, 0}) * glm::mat3_cast(roll_), up);
}

void EditorCamera::rotate(const glm::dvec2& degrees) {
  yaw_ = std::remainder(yaw_ + degrees.x, 360);
  pitch_ = std::clamp(pitch_ + degrees.y, -90.0, 90.0);
}

glm::dmat4 EditorCamera::move(const Geometry& geometry, const glm::dvec3& offset) {
  const PortalPath path =
      isOrthographic() ? PortalPath{space_} : tracePortals(geometry, space_, position_, position_ + offset);
  position_ = transformPoint(path.warp, position_ + offset);
  if (path.portals.empty()) return path.warp;
  setOrientation(rotationOf(path.warp) * orientation(), upBeyond(geometry.level(), space_, up(), path));
  space_ = path.space;
  scale_ = std::clamp(scale_ * scaleOf(path.warp), 1 / kScaleLimit, kScaleLimit);
  return path.warp;
}

void EditorCamera::orbit(const Geometry& geometry, glm::dvec3& pivot, const glm::dvec2& degrees) {
  const glm::dvec3 offset = glm::transpose(orientation()) * (position_ - pivot);
  rotate(degrees);
  pivot = transformPoint(move(geometry, pivot + orientation() * offset - position_), pivot);
}

void EditorCamera::zoom(double factor, const glm::dvec3& fixed) {
  const double height = std::clamp(orthoHeight_ * factor, 0.05, 20000.0);
  const glm::dvec3 lateral = fixed - position_ - forward() * glm::dot(fixed - position_, forward());
  position_ += lateral * (1 - height / orthoHeight_);
  orthoHeight_ = height;
}

bool EditorCamera::updateRoll(double seconds) {
  const glm::dquat upright(1, 0, 0, 0);
  roll_ = glm::normalize(glm::slerp(roll_, upright, 1 - std::exp(-kRollSpeed * seconds)));
  if (std::abs(roll_.w) > 1 - 1e-7) roll_ = upright;
  return isRolling();
}

void EditorCamera::frameEntries(const Geometry& geometry, const Selection& entries, double aspect) {
  const Level& level = geometry.level();
  const auto isHere = [&](const Ref& ref) { return spaceOf(level, ref) == space_; };
  const Id space = entries.empty() || std::ranges::any_of(entries, isHere) ? space_ : spaceOf(level, entries.back());
  const Aabb bounds = entries.empty() ? geometry.boundsOf(space) : boundsOf(level, entries, space);
  if (bounds.empty()) {
    if (level.spaces.contains(space)) moveToSpace(geometry, space);
    return;
  }
  const glm::dvec3 up = space == space_ ? this->up() : upOf(level, space);
  if (isOrthographic()) {
    place(space, bounds.centre(), {0, 0, -1}, up);
    const glm::dvec3 size = transformed(bounds, glm::dmat4(glm::transpose(orientation()))).size();
    orthoHeight_ = std::max({size.y, size.x / aspect, 1.0}) * 1.3;
    return;
  }
  const Portal* portal =
      entries.size() == 1 && entries[0].kind == Kind::portal ? level.portals.find(entries[0].key) : nullptr;
  place(space, bounds.centre(), portal ? -frontOf(*portal) : forward(), up);
  if (!portal) pitch_ = std::min(pitch_, entries.empty() ? -35.0 : -15.0);

  // Stop short of any wall between the entries and the wanted camera position.
  const Selection contents = withContents(level, entries);
  const auto isFramed = [&](const Ref& ref, const SpaceEntry& /*entry*/) {
    return entries.empty() || std::ranges::count(contents, ref) > 0;
  };
  const double wanted = distanceToFit(bounds, aspect);
  const double clearance = raycast(geometry, space, {position_, -forward()}, {isFramed, false}).segments[0].to * 0.9;
  position_ -= forward() * (clearance > wanted / 4 ? std::min(wanted, clearance) : wanted);
}

void EditorCamera::moveToSpace(const Geometry& geometry, const Id& space) {
  const Level& level = geometry.level();
  const glm::dvec3 up = upOf(level, space);
  const Spawn spawn = spawnOf(level);
  const std::vector<const Portal*> portals = geometry.portalsOf(space);
  if (level.settings.spawn && spawn.space == space) {
    place(space, spawn.position + up * level.settings.player.eyeHeight, -rotationMatrix(spawn.rotation)[2], up);
  } else if (!portals.empty()) {
    const Portal& portal = *portals.front();
    place(space, portal.position + (frontOf(portal) + up) * (portal.size.y / 5), frontOf(portal), up);
  } else if (const Aabb bounds = geometry.boundsOf(space); !bounds.empty()) {
    const glm::dvec3 down = rotationBetween({0, 1, 0}, up) * -rotationMatrix({-35, 20, 0})[2];
    place(space, bounds.centre() - down * distanceToFit(bounds, 1), down, up);
  } else {
    place(space, {0, 4, 8}, {0, -0.4, -1}, up);
  }
}

void EditorCamera::alignWith(const Geometry& geometry, const EditorCamera& other, double aspect) {
  constexpr double kViewWidth = 16;  // metres across
  const Ray ahead{other.position(), other.forward()};
  const double width = kViewWidth * other.scale();
  const double clearance = raycast(geometry, other.space(), ahead, {{}, false}).segments[0].to;
  place(other.space(), ahead.at(std::min(clearance, width / 3)), ahead.direction, other.up());
  orthoHeight_ = width / std::min(aspect, 1.0);
  const Aabb bounds = geometry.boundsOf(space_);
  if (!bounds.empty() && glm::length(bounds.size()) < 3 * width) frameEntries(geometry, {}, aspect);
}

void EditorCamera::saveTo(Bookmark& bookmark) const {
  const auto rounded = [](const glm::dvec3& vector) { return glm::round(vector * 1000.0) / 1000.0 + 0.0; };
  bookmark.space = space_;
  bookmark.position = rounded(position_);
  bookmark.rotation = rounded(eulerAnglesOf(uprightOrientation()));
  bookmark.up = roundNoise(up());
}

void EditorCamera::restoreFrom(const Bookmark& bookmark) {
  const glm::dvec3 up = glm::length(bookmark.up) > 1e-9 ? glm::normalize(bookmark.up) : glm::dvec3(0, 1, 0);
  const glm::dmat3 rotation = rotationMatrix(bookmark.rotation);
  // When looking straight up or down, only the view's up vector gives the yaw.
  place(bookmark.space, bookmark.position, rotation[1] * glm::dot(rotation[2], up), up);
  lookAlong(-rotation[2]);
}

}  // namespace limen::tools
