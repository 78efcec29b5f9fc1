#include "editor/io/yaml/override_reader.h"

#include "editor/engine/level/prefabs/members.h"
#include "editor/engine/level/prefabs/overrides.h"
#include "editor/engine/level/references.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/yaml/yaml_writer.h"

namespace limen::io {
namespace {

/// The members that an override's name stands for. It is "NAME (KIND)" where several kinds have that name.
std::vector<std::pair<Kind, const Entry*>> membersNamed(const Level& level, const Id& prefab, Id& name) {
  auto members = findMembers(level, prefab, name);
  const std::size_t bracket = name.rfind(" (");
  if (!members.empty() || bracket == Id::npos) return members;
  members = findMembers(level, prefab, name.substr(0, bracket));
  std::erase_if(
      members, [&](const auto& member) { return name.substr(bracket + 2) != std::string(nameOf(member.first)) + ')'; });
  if (!members.empty()) name.resize(bracket);
  return members;
}

/// Of several members with one name, it is for the one that has the most of its keys.
void readOverride(EntryReader& reader, PendingEntry& owner, const std::vector<std::pair<Kind, const Entry*>>& members,
                  const YamlNode& map, Override& read) {
  const auto isGiven = [&](const KnownKey& key) { return findPair(map, key.name) != nullptr; };
  const auto [kind, member] =
      std::ranges::max(members, {}, [&](const auto& one) { return std::ranges::count_if(keysOf(one.first), isGiven); });
  const std::shared_ptr<Entry> values = withOnlyKey(kind, {}, *member);
  PendingEntry pending{.kind = kind, .entry = *values, .location = map.location, .owner = &owner};
  reader.readMap(pending, map, keysOf(kind), {});
  changeAnnotations(*values, [&](Annotations& annotations) { annotations = pending.annotations; });
  for (const KnownKey& key : keysOf(kind)) {
    if (key.name != kCustomKey && isGiven(key)) read.keys.insert(key.name);
  }
  for (const auto& [name, text] : values->properties) read.keys.insert(std::string(kCustomKeyPrefix) + name);
  if (read.keys.contains("prefab") || read.keys.contains(kOverridesKey))
    reader.addError(
        pending, map.location,
        "a nested instance's 'prefab' and 'overrides' cannot be overridden; name its members as INSTANCE/MEMBER");
  read.kind = kind;
  read.values = values;
}

/// It is read as the first kind that has all its keys, so that its ids and paths are kept up to date meanwhile.
void readOverrideOfUnknownMember(EntryReader& reader, PendingEntry& owner, const YamlNode& map, Override& read) {
  ParseReport& report = reader.report();
  const std::pair counts(report.failures.size(), report.warnings.size());
  for (const Kind kind : kMemberKinds) {
    Override guess = read;
    readOverride(reader, owner, {{kind, makeEntry(kind).get()}}, map, guess);
    const bool fits = counts == std::pair(report.failures.size(), report.warnings.size());
    report.failures.resize(counts.first);
    report.warnings.resize(counts.second);
    if (!fits) continue;
    read = guess;
    return;
  }
  read.yaml = yamlNode(map);
}

void readOverrides(EntryReader& reader, Group& instance, const YamlNode& map) {
  PendingEntry owner{Kind::group, instance, map.location};
  for (const auto& [name, node] : map.pairs()) {
    Override read{Id(name.text())};
    const auto members = membersNamed(reader.report().level, instance.prefab, read.member);
    if (!reader.expectMap(owner, node, "the override of " + inQuotes(read.member))) continue;
    members.empty() ? readOverrideOfUnknownMember(reader, owner, node, read)
                    : readOverride(reader, owner, members, node, read);
    instance.overrides.push_back(std::move(read));
  }
}

}  // namespace

void readPendingOverrides(EntryReader& reader) {
  Level& level = reader.report().level;
  std::map<Id, Level> edited;
  for (const auto& [prefab, instance, map] : reader.pendingOverrides()) {
    Level& holder = prefab.empty() ? level : edited.try_emplace(prefab, contentsOf(level, prefab)).first->second;
    holder.groups.edit(instance, [&, overrides = map](Group& group) { readOverrides(reader, group, *overrides); });
  }
  for (const auto& [prefab, contents] : edited)
    editContents(level, prefab, [&, changed = &contents](Level& old) { old = *changed; });
}

}  // namespace limen::io
