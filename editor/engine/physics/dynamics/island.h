// Bodies that touch each other, and so are solved and put to sleep together.
#pragma once

#include "editor/engine/physics/dynamics/contacts.h"

namespace limen::physics {

/// It is solved in the space of its first body. The others are warped there, through the portals by which they touch.
struct Island {
  struct Member {
    RigidBody* body = nullptr;
    std::optional<MovingTransform> warp;  ///< from its space to the island's; empty for the identity
  };

  std::vector<Member> members;
  std::vector<Contact> contacts;
};

}  // namespace limen::physics
