// What rules watch and what they can change, for play, the checks and the editor alike.
#pragma once

#include <map>
#include <set>

#include "editor/engine/level/level.h"

namespace limen::inline level {

/// The things that its event concerns.
std::vector<Ref> watchedBy(const Rule& rule);
/// The things that an action names.
std::vector<Ref> targetsOf(const Action& action);

/// The other portal that an action changes, beside the one that it names; empty if none.
Id partnerOf(const Level& level, const Action& action);
/// Relinks, opens or closes. Any other action, and one that names no portal of the level, changes nothing.
void actOnPortals(Level& level, const Action& action);

/// Where a portal leads only once a rule has relinked it.
struct RuleLink {
  Id entry;
  Id exit;
  Id rule;  ///< the first that makes it
};
std::vector<RuleLink> ruledLinksOf(const Level& level);
/// The portals at either end of those.
std::set<Id> ruledEndsOf(const Level& level);

/// For each portal that is closed or that a rule can change, where it can lead: first where it does at the start.
/// An empty id stands for nowhere.
std::map<Id, std::vector<Id>> linkStatesOf(const Level& level);

/// Those that are absent, or that a rule shows, hides or moves.
std::set<Id> changeableObjectsOf(const Level& level);

/// Those that a rule moves.
std::set<Id> movingObjectsOf(const Level& level);

/// As play finds it: without its absent objects.
Level atStart(const Level& level);

/// "When the player enters hall", with its condition.
std::string describeCause(const Rule& rule);
/// "relink door ⇄ attic-door".
std::string describeAction(const Action& action);

}  // namespace limen::inline level
