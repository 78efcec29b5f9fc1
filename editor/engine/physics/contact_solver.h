// Solves contacts with Bullet's sequential impulse solver.
#pragma once

#include <span>

#include "editor/engine/physics/contacts.h"

namespace limen::physics {

class ContactSolver {
 public:
  ContactSolver();
  ~ContactSolver();

  /// Applies one tick of gravity and solves the contacts, which must involve only these bodies.
  void solve(std::span<RigidBody* const> bodies, std::span<Contact> contacts);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace limen::physics
