// What rules watch and can change, and their descriptions. Shared by gameplay, the checks and the editor.
#pragma once

#include <map>
#include <set>

#include "editor/engine/level/level.h"

namespace limen::inline level {

/// The entries that the rule's trigger refers to.
std::vector<Ref> watchedBy(const Rule& rule);
std::vector<Ref> targetsOf(const Action& action);

/// The second portal that a two-way action changes; empty if none.
Id pairedPortalOf(const Level& level, const Action& action);
/// Applies a relink, open or close action. Ignores other actions, and those that name a missing portal.
void applyPortalAction(Level& level, const Action& action);

/// A link that exists only after a rule has relinked the entrance portal.
struct RuleLink {
  Id entrance;
  Id exit;
  Id rule;  ///< the first rule that creates it
};
std::vector<RuleLink> ruleLinksOf(const Level& level);
/// The entrance and exit portals of those links.
std::set<Id> ruleLinkedPortalsOf(const Level& level);

/// The possible exits of each portal that is closed or that a rule can change, the initial one first. An empty id means
/// no exit.
std::map<Id, std::vector<Id>> linkStatesOf(const Level& level);

/// Objects that are absent, or that a rule shows or hides, by themselves or with a group.
std::set<Id> removableObjectsOf(const Level& level);
/// Those, and the objects that move.
std::set<Id> changeableObjectsOf(const Level& level);

/// By the entry's own flag, or that of an ancestor group.
bool isAbsent(const Level& level, const SpaceEntry& entry);
/// The level as it is when play starts.
Level withoutAbsentEntries(const Level& level);

/// Gives each action that names a light but no space the first space with such a light.
void resolveLightSpaces(Level& level);

/// "When the player enters hall", with its condition.
std::string describeTrigger(const Rule& rule);
/// "relink door ⇄ attic-door".
std::string describeAction(const Action& action);

}  // namespace limen::inline level
