// Finds the velocities that respect the contacts, with Bullet's solver.
#pragma once

#include <span>

#include "editor/engine/physics/contacts.h"

namespace limen::physics {

class ContactSolver {
 public:
  ContactSolver();
  ~ContactSolver();

  /// Adds a tick of gravity to the bodies and applies the contacts, which must concern no others.
  void solve(std::span<RigidBody* const> bodies, std::span<Contact> contacts);

 private:
  class Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace limen::physics
