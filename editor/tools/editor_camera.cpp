#include "editor/tools/editor_camera.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/tool_context.h"

namespace limen::tools {
namespace {

constexpr double kRollSpeed = 9;  // the share of the lean that goes in a second, as a rate of decay
constexpr double kScaleLimit = 64;

double distanceToFit(const Aabb& bounds, double aspect) {
  const double halfAngle = std::atan(std::tan(glm::radians(renderer::Camera().fov / 2)) * std::min(aspect, 1.0));
  return std::max(glm::length(bounds.size()) / 2, 0.5) / std::sin(halfAngle) * 1.15;
}

}  // namespace

glm::dmat3 EditorCamera::uprightOrientation() const {
  switch (projection_) {
    case Projection::top: return frame_ * rotationMatrix({-90, 0, 0});
    case Projection::front: return frame_;
    case Projection::side: return frame_ * rotationMatrix({0, 90, 0});
    case Projection::perspective: break;
  }
  return frame_ * rotationMatrix({pitch_, yaw_, 0});
}

glm::dmat3 EditorCamera::orientation() const {
  return isOrthographic() ? uprightOrientation() : uprightOrientation() * glm::mat3_cast(lean_);
}

renderer::Camera EditorCamera::camera(renderer::SpaceIndex space) const {
  renderer::Camera camera{space, poseFrom(position_, orientation() * scale_)};
  camera.up = orientation() * (up() * uprightOrientation());
  if (isOrthographic()) {
    camera.pose = poseFrom(position_ - forward() * (camera.reach / 2), orientation());
    camera.orthographic = true;
    camera.height = height_;
  }
  return camera;
}

void EditorCamera::place(const Id& space, const glm::dvec3& eye, const glm::dvec3& forward, const glm::dvec3& up) {
  space_ = space;
  position_ = eye;
  frame_ = turnBetween({0, 1, 0}, up);
  lean_ = {1, 0, 0, 0};
  scale_ = 1;
  aim(forward);
}

void EditorCamera::takeOver(const Id& space, const glm::dmat4& pose, const glm::dvec3& up) {
  space_ = space;
  position_ = pose[3];
  scale_ = scaleOf(pose);
  orient(rotationOf(pose), up);
}

void EditorCamera::aim(const glm::dvec3& forward) {
  const glm::dvec3 local = glm::transpose(frame_) * forward;
  const double level = std::hypot(local.x, local.z);
  pitch_ = glm::degrees(std::atan2(local.y, level));
  if (level > 1e-4) yaw_ = glm::degrees(std::atan2(-local.x, -local.z));
}

void EditorCamera::orient(const glm::dmat3& orientation, const glm::dvec3& up) {
  frame_ = turnBetween({0, 1, 0}, up);
  aim(-orientation[2]);
  lean_ = glm::quat_cast(glm::transpose(frame_ * rotationMatrix({pitch_, yaw_, 0})) * orientation);
  settle(0);
}

void EditorCamera::adoptUp(const glm::dvec3& up) {
  orient(frame_ * rotationMatrix({pitch_, yaw_, 0}) * glm::mat3_cast(lean_), up);
}

void EditorCamera::turn(const glm::dvec2& degrees) {
  yaw_ = std::remainder(yaw_ + degrees.x, 360);
  pitch_ = std::clamp(pitch_ + degrees.y, -90.0, 90.0);
}

glm::dmat4 EditorCamera::move(const Geometry& geometry, const glm::dvec3& offset) {
  const PortalPath passage =
      isOrthographic() ? PortalPath{space_} : travel(geometry, space_, position_, position_ + offset);
  position_ = transformPoint(passage.warp, position_ + offset);
  if (passage.portals.empty()) return passage.warp;
  orient(rotationOf(passage.warp) * orientation(), upBeyond(geometry.level(), space_, up(), passage));
  space_ = passage.space;
  scale_ = std::clamp(scale_ * scaleOf(passage.warp), 1 / kScaleLimit, kScaleLimit);
  return passage.warp;
}

void EditorCamera::orbit(const Geometry& geometry, glm::dvec3& pivot, const glm::dvec2& degrees) {
  const glm::dvec3 arm = glm::transpose(orientation()) * (position_ - pivot);
  turn(degrees);
  pivot = transformPoint(move(geometry, pivot + orientation() * arm - position_), pivot);
}

void EditorCamera::zoom(double factor, const glm::dvec3& fixed) {
  const double height = std::clamp(height_ * factor, 0.05, 20000.0);
  const glm::dvec3 across = fixed - position_ - forward() * glm::dot(fixed - position_, forward());
  position_ += across * (1 - height / height_);
  height_ = height;
}

bool EditorCamera::settle(double seconds) {
  const glm::dquat upright(1, 0, 0, 0);
  lean_ = glm::normalize(glm::slerp(lean_, upright, 1 - std::exp(-kRollSpeed * seconds)));
  if (std::abs(lean_.w) > 1 - 1e-7) lean_ = upright;
  return isLeaning();
}

void EditorCamera::frameThings(const Geometry& geometry, const Selection& things, double aspect) {
  const Level& level = geometry.level();
  const auto isHere = [&](const Ref& ref) { return spaceOf(level, ref) == space_; };
  const Id space = things.empty() || std::ranges::any_of(things, isHere) ? space_ : spaceOf(level, things.back());
  const Aabb bounds = things.empty() ? geometry.boundsOf(space) : boundsOf(level, things, space);
  if (bounds.empty()) {
    if (level.spaces.contains(space)) visit(geometry, space);
    return;
  }
  const glm::dvec3 up = space == space_ ? this->up() : upOf(level, space);
  if (isOrthographic()) {
    place(space, bounds.centre(), {0, 0, -1}, up);
    const glm::dvec3 size = transformed(bounds, glm::dmat4(glm::transpose(orientation()))).size();
    height_ = std::max({size.y, size.x / aspect, 1.0}) * 1.3;
    return;
  }
  const Portal* portal =
      things.size() == 1 && things[0].kind == Kind::portal ? level.portals.find(things[0].key) : nullptr;
  place(space, bounds.centre(), portal ? -frontOf(*portal) : forward(), up);
  if (!portal) pitch_ = std::min(pitch_, things.empty() ? -35.0 : -15.0);

  // Stop short of a wall between the things and where the camera would stand.
  const Selection contents = withContents(level, things);
  const auto isFramed = [&](const Ref& ref, const SpaceEntry& /*member*/) {
    return things.empty() || std::ranges::count(contents, ref) > 0;
  };
  const double wanted = distanceToFit(bounds, aspect);
  const double clear = raycast(geometry, space, {position_, -forward()}, {isFramed, false}).segments[0].to * 0.9;
  position_ -= forward() * (clear > wanted / 4 ? std::min(wanted, clear) : wanted);
}

void EditorCamera::visit(const Geometry& geometry, const Id& space) {
  const Level& level = geometry.level();
  const glm::dvec3 up = upOf(level, space);
  const Spawn spawn = spawnOf(level);
  const std::vector<const Portal*> portals = geometry.portalsOf(space);
  if (level.settings.spawn && spawn.space == space) {
    place(space, spawn.position + up * level.settings.player.eyeHeight, -rotationMatrix(spawn.rotation)[2], up);
  } else if (!portals.empty()) {
    const Portal& door = *portals.front();
    place(space, door.position + (frontOf(door) + up) * (door.size.y / 5), frontOf(door), up);
  } else if (const Aabb bounds = geometry.boundsOf(space); !bounds.empty()) {
    const glm::dvec3 down = turnBetween({0, 1, 0}, up) * -rotationMatrix({-35, 20, 0})[2];
    place(space, bounds.centre() - down * distanceToFit(bounds, 1), down, up);
  } else {
    place(space, {0, 4, 8}, {0, -0.4, -1}, up);
  }
}

void EditorCamera::join(const Geometry& geometry, const EditorCamera& other, double aspect) {
  constexpr double kSurroundings = 16;  // metres across
  const Ray ahead{other.position(), other.forward()};
  const double across = kSurroundings * other.scale();
  const double clear = raycast(geometry, other.space(), ahead, {{}, false}).segments[0].to;
  place(other.space(), ahead.at(std::min(clear, across / 3)), ahead.direction, other.up());
  height_ = across / std::min(aspect, 1.0);
  const Aabb bounds = geometry.boundsOf(space_);
  if (!bounds.empty() && glm::length(bounds.size()) < 3 * across) frameThings(geometry, {}, aspect);
}

void EditorCamera::storeIn(Bookmark& bookmark) const {
  const auto rounded = [](const glm::dvec3& vector) { return glm::round(vector * 1000.0) / 1000.0 + 0.0; };
  bookmark.space = space_;
  bookmark.position = rounded(position_);
  bookmark.rotation = rounded(anglesOf(uprightOrientation()));
  bookmark.up = tidy(up());
}

void EditorCamera::returnTo(const Bookmark& bookmark) {
  const glm::dvec3 up = glm::length(bookmark.up) > 1e-9 ? glm::normalize(bookmark.up) : glm::dvec3(0, 1, 0);
  const glm::dmat3 turn = rotationMatrix(bookmark.rotation);
  // Straight down or up, only the top of the picture tells which way the camera was turned.
  place(bookmark.space, bookmark.position, turn[1] * glm::dot(turn[2], up), up);
  aim(-turn[2]);
}

}  // namespace limen::tools
