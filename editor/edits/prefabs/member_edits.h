// Takes the values of an instance's copies back to its prefab or its overrides.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// Where a change to a member goes, unless it is overridden already.
enum class EditScope { prefab, instance };

/// Keys that are about one copy, such as `hidden`, and so are always overrides.
inline constexpr std::array kPerInstanceKeys{"hidden", "locked", "mask_id"};
inline bool isPerInstanceKey(const std::string& key) { return std::ranges::count(kPerInstanceKeys, key) > 0; }

/// Whether an entry names one that is in a space but not in the instance.
bool refersOutside(const Level& level, Kind kind, const Entry& entry, const Group& instance);

/// The member that a copy would be of `instance`'s prefab. It names nothing outside the instance, and still has the
/// copy's id.
std::shared_ptr<Entry> asMember(const Level& level, Kind kind, const Entry& copy, const Group& instance);

/// Stores one key of a copy, as `edited` has it, in `level`. A key that names something outside an instance becomes an
/// override of that instance.
void storeMemberKey(Level& level, const Level& edited, const Ref& copy, const std::string& key, EditScope scope);

/// Drops the overrides that only clear what the member does not have.
void dropIdleOverrides(const Level& level, Group& instance);

struct OverriddenKey {
  Ref copy;
  std::string key;

  auto operator<=>(const OverriddenKey&) const = default;
};

/// Of the selected copies, and of all the copies in the selected instances.
std::vector<OverriddenKey> overriddenKeysOf(const Level& level, const Selection& selection);
Result<> revertOverrides(Level& level, const std::vector<OverriddenKey>& keys);
/// Makes them the prefab's own values. One that names something outside its instance stays.
Result<> applyOverridesToPrefab(Level& level, const std::vector<OverriddenKey>& keys);

}  // namespace limen::inline edits
