// Reads a level from its YAML tree. It continues past errors, so that one run reports them all.
#include "editor/engine/level/file_layout.h"
#include "editor/engine/level/prefabs/expansion.h"
#include "editor/engine/level/prefabs/overrides.h"
#include "editor/engine/level/rule_analysis.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/file_io.h"
#include "editor/io/yaml/comment_reader.h"
#include "editor/io/yaml/level_file.h"
#include "editor/io/yaml/linked_files.h"
#include "editor/io/yaml/property_reader.h"
#include "editor/io/yaml/yaml_source.h"
#include "editor/io/yaml/yaml_writer.h"

namespace limen::io {
namespace {

/// A key that the reader recognises. The version and custom properties keys have only a name.
struct KnownKey {
  std::string name;
  const Property* property = nullptr;
  const Collection* collection = nullptr;
  std::vector<KnownKey> children;  ///< of a section
  std::optional<Kind> itemKind;    ///< of a list
};

std::vector<KnownKey> listKeys(Kind kind) {
  std::vector<KnownKey> keys{{kCustomKey}};
  if (kind == Kind::settings) keys.push_back({kVersionKey});
  if (kind == Kind::group) keys.push_back({kOverridesKey});
  for (const Collection& collection : collectionsOf(kind)) keys.push_back({collection.key, nullptr, &collection});
  if (const auto list = itemListOf(kind)) keys.push_back({.name = list->key, .itemKind = list->kind});
  for (const Property& property : propertiesOf(kind)) {
    if (leafKeyOf(property) == property.key) {
      keys.push_back({property.key, &property});
      continue;
    }
    if (keys.back().name != sectionOf(property)) keys.push_back({std::string(sectionOf(property))});
    keys.back().children.push_back({std::string(leafKeyOf(property)), &property});
  }
  return keys;
}

const std::vector<KnownKey>& keysOf(Kind kind) {
  static const auto tables = [] {
    std::array<std::vector<KnownKey>, kKindCount> all;
    for (std::size_t index = 0; index < all.size(); ++index) all[index] = listKeys(static_cast<Kind>(index));
    return all;
  }();
  return tables[static_cast<std::size_t>(kind)];
}

/// Ignores case. The map's own key takes precedence over one merged in with `<<`.
const YamlPair* findPair(const YamlNode& map, std::string_view key) {
  const YamlPair* merged = nullptr;
  for (const YamlPair& pair : map.pairs()) {
    if (!equalsIgnoreCase(pair.key.text(), key)) continue;
    if (!pair.key.merged) return &pair;
    if (!merged) merged = &pair;
  }
  return merged;
}

/// An entity's value is text, so a vector that is written as a list is joined by spaces.
Result<std::string> readFieldText(const YamlNode& node) {
  if (!node.isList()) return readText(node);
  return readEach(node.items(), readText).map([](const std::vector<std::string>& words) {
    std::string text;
    for (const std::string& word : words) text.append(text.empty() ? "" : " ").append(word);
    return text;
  });
}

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

class LevelReader {
 public:
  LevelReader(const YamlTree& tree, const std::string& file, FileRole role, LinkedFileReads& reads)
      : tree_(tree), root_(tree.root), file_(file), role_(role), reads_(reads), comments_(tree.comments) {}

  ParseReport read() && {
    if (!readVersion()) return {{}, isNewer_ ? failures_ : tree_.failuresWith(failures_)};
    readSettings();
    if (role_ != FileRole::entityTypes && entryCount_ <= kMaxEntries) linkAndExpand();
    for (const Group* group : groupsInCycles(level_)) {
      if (group->group == group->id) continue;
      addError(sourceMap_.locationOf(refOf(*group)),
               "group " + inQuotes(group->id) + " contains itself, through " + inQuotes(group->group), group->id);
    }
    for (const Object* object : parentsInCycles(level_)) {
      if (object->parent == object->id) continue;
      addError(sourceMap_.locationOf(refOf(*object)),
               "object " + inQuotes(object->id) + " follows itself, through its parent " + inQuotes(object->parent),
               object->id);
    }
    resolveLightSpaces(level_);
    std::ranges::stable_sort(warnings_, {}, &Failure::location);
    if (entryCount_ > kMaxEntries) level_ = {};
    return {{std::move(level_), std::move(warnings_), std::move(sourceMap_)}, tree_.failuresWith(std::move(failures_))};
  }

 private:
  /// The state of an entry that is being read.
  struct PendingEntry {
    Kind kind;
    Entry& entry;
    SourceLocation location;
    Annotations annotations;
    std::string hint;  ///< the first misspelt key, which may explain why a required one is missing
    bool hasErrors = false;
    PendingEntry* owner = nullptr;  ///< of an item or an override
    std::optional<Level> contents;  ///< of a prefab
  };

  /// Overrides are read last, since their keys depend on the kinds of the prefabs' members.
  struct PendingOverrides {
    Id prefab;  ///< that holds the instance; empty for the level
    Id instance;
    const YamlNode* map = nullptr;
  };

  /// The key under which a member of a prefab is in the source map.
  static Ref sourceRefOf(const Id& prefab, const Ref& ref) {
    return prefab.empty() ? ref : Ref{ref.kind, prefab + '\n' + ref.key};
  }

  void linkAndExpand() {
    readEntityFile(level_, file_);
    std::vector<Id> linked;
    for (const Prefab* prefab : level_.prefabs.inOrder()) {
      if (!prefab->file.empty()) linked.push_back(prefab->id);
    }
    if (const Result<> read = readPrefabFiles(level_, linked, file_, reads_); !read) {
      const Id& id = read.error().id;
      return addError(sourceMap_.locationOf({Kind::prefab, id}), "prefab " + inQuotes(id) + ": " + read.error().cause,
                      id);
    }
    std::map<Id, Level> edited;
    for (const auto& [prefab, instance, map] : pendingOverrides_) {
      Level& holder = prefab.empty() ? level_ : edited.try_emplace(prefab, contentsOf(level_, prefab)).first->second;
      holder.groups.edit(instance, [&, overrides = map](Group& group) { readOverrides(group, *overrides); });
    }
    for (const auto& [prefab, contents] : edited)
      editContents(level_, prefab, [&, changed = &contents](Level& old) { old = *changed; });
    if (!failures_.empty()) return;
    if (const Result<> expanded =
            role_ == FileRole::level ? expandInstances(level_) : orderPrefabs(level_).map([](const auto&) {});
        !expanded) {
      const Failure& failure = expanded.error();
      if (role_ == FileRole::prefab) reads_.refusal = failure;
      return addError(sourceMap_.locationOf(sourceRefOf(failure.key, {Kind::group, failure.id})), failure.cause,
                      failure.id);
    }
    checkCopies();
  }

  /// A scale or an override may make a member invalid. Only the first is reported, since many may be.
  void checkCopies() {
    for (const Kind kind : kMemberKinds) {
      for (const Entry* entry : level_.prefabs.empty() ? std::vector<const Entry*>() : entriesOf(level_, kind)) {
        if (entry->owner.empty()) continue;
        Result<> valid = checkEntry(kind, *entry);
        if (isSpaceEntry(kind) && enclosingInstanceOf(level_, static_cast<const SpaceEntry&>(*entry)) != entry->owner)
          valid = fail("its 'group' must be one of its own prefab's");
        if (valid) continue;
        return addError(sourceMap_.locationOf(refOf(kind, *entry)),
                        nameOf(kind) + (" " + inQuotes(entry->id)) + ": " + valid.error().cause, entry->id);
      }
    }
  }

  void readOverrides(Group& instance, const YamlNode& map) {
    PendingEntry owner{Kind::group, instance, map.location};
    for (const auto& [name, node] : map.pairs()) {
      Override read{Id(name.text())};
      const auto members = membersNamed(level_, instance.prefab, read.member);
      if (!expectMap(owner, node, "the override of " + inQuotes(read.member))) continue;
      members.empty() ? readOverrideOfUnknownMember(owner, node, read) : readOverride(owner, members, node, read);
      instance.overrides.push_back(std::move(read));
    }
  }

  /// It is read as the first kind that has all its keys, so that its ids and paths are kept up to date meanwhile.
  void readOverrideOfUnknownMember(PendingEntry& owner, const YamlNode& map, Override& read) {
    const std::pair counts(failures_.size(), warnings_.size());
    for (const Kind kind : kMemberKinds) {
      Override guess = read;
      readOverride(owner, {{kind, makeEntry(kind).get()}}, map, guess);
      const bool fits = counts == std::pair(failures_.size(), warnings_.size());
      failures_.resize(counts.first);
      warnings_.resize(counts.second);
      if (!fits) continue;
      read = guess;
      return;
    }
    read.yaml = yamlNode(map);
  }

  /// Of several members with one name, it is for the one that has the most of its keys.
  void readOverride(PendingEntry& owner, const std::vector<std::pair<Kind, const Entry*>>& members, const YamlNode& map,
                    Override& read) {
    const auto isGiven = [&](const KnownKey& key) { return findPair(map, key.name) != nullptr; };
    const auto [kind, member] = std::ranges::max(
        members, {}, [&](const auto& one) { return std::ranges::count_if(keysOf(one.first), isGiven); });
    const std::shared_ptr<Entry> values = withOnlyKey(kind, {}, *member);
    PendingEntry pending{.kind = kind, .entry = *values, .location = map.location, .owner = &owner};
    readMap(pending, map, keysOf(kind), {});
    changeAnnotations(*values, [&](Annotations& annotations) { annotations = pending.annotations; });
    for (const KnownKey& key : keysOf(kind)) {
      if (key.name != kCustomKey && isGiven(key)) read.keys.insert(key.name);
    }
    for (const auto& [name, text] : values->properties) read.keys.insert(std::string(kCustomKeyPrefix) + name);
    if (read.keys.contains("prefab") || read.keys.contains(kOverridesKey))
      addError(
          pending, map.location,
          "a nested instance's 'prefab' and 'overrides' cannot be overridden; name its members as INSTANCE/MEMBER");
    read.kind = kind;
    read.values = values;
  }

  void addError(SourceLocation location, std::string cause, const Id& id = {}) {
    failures_.push_back({std::move(cause), file_, location, id});
  }

  static std::string withEntryPrefix(const PendingEntry& pending, const std::string& cause) {
    if (pending.owner) return withEntryPrefix(*pending.owner, cause);
    if (pending.kind == Kind::settings) return cause;
    return kindNameOf(pending.kind, pending.entry) + (" " + inQuotes(pending.entry.id)) + ": " + cause;
  }

  void addError(PendingEntry& pending, SourceLocation location, const std::string& cause) {
    PendingEntry& reported = pending.owner ? *pending.owner : pending;
    pending.hasErrors = reported.hasErrors = true;
    addError(location, withEntryPrefix(pending, cause), reported.entry.id);
  }

  bool expectMap(PendingEntry& pending, const YamlNode& node, const std::string& what) {
    if (node.isMap() || node.isNull()) return true;
    addError(pending, node.location, what + " must be a map of keys and values, not " + describe(node));
    return false;
  }

  /// Returns whether it is worth reading the rest of the file.
  bool readVersion() {
    const std::string supported = std::to_string(kFormatVersion);
    const YamlPair* pair = findPair(root_, kVersionKey);
    if (!pair && role_ == FileRole::entityTypes) {
      if (!findPair(root_, "entity_types")) addError(root_.location, "'entity_types' is missing");
      return failures_.empty();
    }
    if (!pair) {
      const std::string what = root_.isNull() ? "the file is empty" : "the format version is missing";
      addError(root_.location, what + ": a level starts with 'limen: " + supported + "'");
      return findPair(root_, "spaces") != nullptr;
    }
    const double version = parseNumber(pair->value.text()).value_or(0);
    if (version > kFormatVersion) {
      isNewer_ = true;
      addError(pair->value.location, "the level is of format version " + numberText(version) +
                                         ", which needs a newer Limen; this one reads version " + supported);
      return false;
    }
    if (version != kFormatVersion) {
      addError(pair->value.location,
               "'limen' must be the format version " + supported + ", not " + describe(pair->value));
    }
    return true;
  }

  void readSettings() {
    PendingEntry pending{Kind::settings, level_.settings, root_.location};
    sourceMap_.locations[{}] = root_.location;
    pending.annotations.own = comments_.takeAbove(root_.pairs().front().key);
    readMap(pending, root_, keysOf(Kind::settings), {});
    pending.annotations.trailing = comments_.takeRest();
    if (!findPair(root_, "spaces") && role_ != FileRole::entityTypes)
      addError(pending, root_.location, "'spaces' is missing" + pending.hint);
    finishEntry(pending, root_);
  }

  void finishEntry(PendingEntry& pending, const YamlNode& map) {
    for (const Property& property : propertiesOf(pending.kind)) {
      if (!property.required) continue;
      const YamlPair* pair = findPair(map, property.key);
      if (!pair || pair->value.isNull())
        addError(pending, pending.location, inQuotes(property.key) + " is missing" + pending.hint);
    }
    if (pending.kind == Kind::rule) {
      Trigger& when = static_cast<Rule&>(pending.entry).when;
      when.who = when.effectiveActivator();
    }
    if (const Result<> checked = pending.hasErrors ? Result<>() : checkEntry(pending.kind, pending.entry); !checked) {
      const YamlPair* pair = checked.error().key.empty() ? nullptr : findPair(map, checked.error().key);
      addError(pending, pair ? pair->key.location : pending.location, checked.error().cause + pending.hint);
    }
    changeAnnotations(pending.entry, [&](Annotations& annotations) { annotations = std::move(pending.annotations); });
  }

  void readMap(PendingEntry& pending, const YamlNode& map, const std::vector<KnownKey>& keys,
               const std::string& section) {
    std::vector<bool> seen(keys.size());
    for (const YamlPair& pair : map.pairs()) {
      const auto found =
          std::ranges::find_if(keys, [&](const KnownKey& key) { return equalsIgnoreCase(key.name, pair.key.text()); });
      const KnownKey* key = found == keys.end() ? nullptr : &*found;
      if (key && pair.key.merged && findPair(map, key->name) != &pair) continue;
      if (section.empty() && isSavedAsBlock(pending.kind)) {
        Comments comments = key && key->collection ? comments_.takeForKey(pair.key) : comments_.takeForPair(pair);
        if (key && pending.kind == Kind::settings)
          sourceMap_.locations[{Kind::settings, key->name}] = pair.key.location;
        if (!comments.empty())
          pending.annotations.keyComments[key ? key->name : yamlNode(pair.key)] = std::move(comments);
      }
      if (!key) {
        keepUnknown(pending, pair, keys, section);
      } else if (seen[key - keys.data()]) {
        addError(pending, pair.key.location, "duplicate key " + inQuotes(key->name));
      } else {
        seen[key - keys.data()] = true;
        readKey(pending, *key, pair.value);
      }
    }
  }

  void readKey(PendingEntry& pending, const KnownKey& key, const YamlNode& value) {
    if (key.collection) {
      if (expectMap(pending, value, inQuotes(key.name))) readCollection(*key.collection, value, pending);
    } else if (key.name == kOverridesKey) {
      if (expectMap(pending, value, inQuotes(key.name)) && !pending.owner)
        pendingOverrides_.push_back({openPrefab_, pending.entry.id, &value});
    } else if (key.itemKind) {
      readItems(pending, key.name, *key.itemKind, value);
    } else if (!key.children.empty() && !(key.property && readBool(value))) {
      if (key.property) key.property->set(pending.entry, true);
      if (expectMap(pending, value, inQuotes(key.name))) readMap(pending, value, key.children, key.name);
    } else if (key.property) {
      readProperty(pending, *key.property, value);
    } else if (key.name == kCustomKey && expectMap(pending, value, inQuotes(key.name))) {
      readCustomProperties(pending, value);
    }
  }

  void readItems(PendingEntry& owner, const std::string& key, Kind kind, const YamlNode& list) {
    if (list.isScalar())
      addError(owner, list.location, inQuotes(key) + " must be a list of maps, not " + describe(list));
    // A single item needs no brackets.
    for (const YamlNode& node : list.isMap() ? std::span(&list, 1) : list.items()) {
      visitItems(owner.kind, owner.entry, [&](auto& items) {
        PendingEntry pending{.kind = kind, .entry = items.emplace_back(), .location = node.location, .owner = &owner};
        if (!expectMap(pending, node, "each item of " + inQuotes(key))) return;
        if (kind == Kind::action) readActionType(pending, node);
        readMap(pending, node, keysOf(kind), {});
        finishEntry(pending, node);
      });
    }
  }

  /// The type determines the action's fields, so it is read first.
  static void readActionType(PendingEntry& pending, const YamlNode& map) {
    const Property& type = *findProperty(Kind::action, "do");
    const YamlPair* pair = findPair(map, type.key);
    if (const Result<Value> value = pair ? readValue(type, pair->value) : fail({})) type.set(pending.entry, *value);
  }

  void readProperty(PendingEntry& pending, const Property& property, const YamlNode& node) {
    if (node.isNull()) {
      const YamlComment* comment = comments_.commentOnLine(node.location.line);
      if (!comment || property.type != PropertyType::color) return;
      if (const auto cause = unquotedColorCause(comment->text)) addError(pending, comment->location, *cause);
    } else if (const auto text =
                   pending.kind == Kind::field && property.key == "default" ? readFieldText(node) : fail({})) {
      property.set(pending.entry, *text);
    } else if (const Result<Value> value = readValue(property, node)) {
      property.set(pending.entry, *value);
      // A key of another action type has no field here. Keep it as an unknown key, so that saving loses nothing.
      if (pending.kind == Kind::action && !property.applies(pending.entry))
        pending.annotations.unknownKeys.push_back({"", property.key, yamlValue(*value)});
    } else {
      addError(pending, value.error().location, value.error().cause);
    }
  }

  void readCustomProperties(PendingEntry& pending, const YamlNode& map) {
    for (const auto& [name, node] : map.pairs()) {
      if (const auto text = pending.kind == Kind::entity ? readFieldText(node) : readText(node)) {
        pending.entry.properties.emplace_back(name.text(), *text);
        if ((parseNumber(*text) || readBool(node) || node.tag || node.isList()) &&
            yamlNode(node) != yamlCustomValue(*text)) {
          pending.annotations.originalYaml[{std::string(name.text()), *text}] = yamlNode(node);
        }
      } else {
        addError(pending, node.location, "the custom property " + describe(name) + " " + text.error().cause);
      }
    }
  }

  void keepUnknown(PendingEntry& pending, const YamlPair& pair, const std::vector<KnownKey>& keys,
                   const std::string& section) {
    const std::string_view name = pair.key.text();
    if (pair.value.isNull() && parseNumber(name)) {
      return addError(pending, pair.key.location, "a stray number " + inQuotes(name) + kDecimalAdvice);
    }
    pending.annotations.unknownKeys.push_back({section, yamlNode(pair.key), yamlNode(pair.value)});
    if (name.starts_with("x-") || (pending.kind == Kind::settings && name == kSchemaKey)) return;
    std::vector<std::string> names(keys.size());
    std::ranges::transform(keys, names.begin(), &KnownKey::name);
    const std::string suggestion = didYouMean(name, names);
    const std::string cause = "unknown key " + inQuotes(name) + (section.empty() ? "" : " in " + inQuotes(section));
    warnings_.push_back({withEntryPrefix(pending, cause + suggestion), file_, pair.key.location,
                         (pending.owner ? pending.owner : &pending)->entry.id});
    if (!suggestion.empty() && pending.hint.empty()) pending.hint = " (" + cause + suggestion + ")";
  }

  void readCollection(const Collection& collection, const YamlNode& map, PendingEntry& parent) {
    const Kind kind = collection.kind;
    const bool isInPrefab = parent.kind == Kind::prefab;
    if (isInPrefab && !parent.contents) parent.contents.emplace();
    Level& holder = isInPrefab ? *parent.contents : level_;
    const Id prefab = isInPrefab ? parent.entry.id : Id();
    for (const YamlPair& pair : map.pairs()) {
      if (++entryCount_ == kMaxEntries + 1) {
        addError(pair.key.location,
                 "the level holds more than the limit of " + std::to_string(kMaxEntries) + " entries");
      }
      if (entryCount_ > kMaxEntries) return;
      const std::shared_ptr<Entry> entry = makeEntry(kind);
      if (parent.kind == Kind::space) static_cast<SpaceEntry&>(*entry).space = parent.entry.id;
      openPrefab_ = prefab;
      readEntry(collection, *entry, pair);
      if (!checkUniqueId(holder, prefab, refOf(kind, *entry), pair.key.location)) continue;
      sourceMap_.locations[sourceRefOf(prefab, refOf(kind, *entry))] = pair.key.location;
      putEntry(holder, kind, *entry);
    }
  }

  void readEntry(const Collection& collection, Entry& entry, const YamlPair& pair) {
    const Kind kind = collection.kind;
    entry.id = pair.key.text();
    PendingEntry pending{kind, entry, pair.key.location};
    pending.annotations.own = isSavedAsBlock(kind) ? comments_.takeForKey(pair.key) : comments_.takeForPair(pair);
    if (!expectMap(pending, pair.value, "it")) return;
    readMap(pending, pair.value, keysOf(kind), {});
    if (collection.holdsInstances && !static_cast<Group&>(entry).isInstance())
      addError(pending, pending.location, "'prefab' is missing" + pending.hint);
    if (pending.contents) static_cast<Prefab&>(entry).contents = std::make_shared<const Level>(*pending.contents);
    finishEntry(pending, pair.value);
  }

  /// Reports a duplicate id and returns false. Objects and portals share one id namespace.
  bool checkUniqueId(const Level& holder, const Id& prefab, const Ref& ref, SourceLocation location) {
    Ref existing = ref;
    if (ref.kind == Kind::object || ref.kind == Kind::portal) {
      existing.kind = holder.objects.contains(ref.key) ? Kind::object : Kind::portal;
    }
    const Entry* first = findEntry(holder, existing);
    if (!first) return true;
    const std::string line = std::to_string(sourceMap_.locationOf(sourceRefOf(prefab, existing)).line);
    const std::string owner = nameOf(existing.kind) + (" on line " + line);
    addError(location, "duplicate id " + inQuotes(first->id) + "; the " + owner + " already has it", first->id);
    return false;
  }

  const YamlTree& tree_;
  const YamlNode& root_;
  const std::string& file_;
  FileRole role_;
  LinkedFileReads& reads_;
  CommentReader comments_;
  Id openPrefab_;
  std::vector<PendingOverrides> pendingOverrides_;
  Level level_;
  SourceMap sourceMap_;
  std::size_t entryCount_ = 0;
  bool isNewer_ = false;
  Failures failures_;
  Failures warnings_;
};

tl::expected<ParsedLevel, Failures> toExpected(ParseReport report) {
  if (!report.failures.empty()) return tl::unexpected(std::move(report.failures));
  return ParsedLevel(std::move(report));
}

}  // namespace

SourceLocation SourceMap::locationOf(const Ref& ref) const {
  auto found = locations.find(ref);
  const Id id = idOf(ref);
  for (std::size_t slash = id.find('/'); found == locations.end() && slash != Id::npos; slash = id.find('/', slash + 1))
    found = locations.find({isMemberKind(ref.kind) ? Kind::group : Kind::prefab, id.substr(0, slash)});
  if (found == locations.end()) found = locations.find({});
  return found == locations.end() ? SourceLocation() : found->second;
}

ParseReport parseLevel(std::string_view text, const std::string& file, FileRole role, LinkedFileReads& reads) {
  const auto tree = parseYaml(text, file);
  return tree ? LevelReader(*tree, file, role, reads).read() : ParseReport{{}, tree.error()};
}

ParseReport parseLevel(std::string_view text, const std::string& file) {
  LinkedFileReads reads;
  return parseLevel(text, file, FileRole::level, reads);
}

ParseReport parseLevelFile(const std::filesystem::path& path) {
  const auto bytes = readFile(path);
  return bytes ? parseLevel(*bytes, path.string()) : ParseReport{{}, {bytes.error()}};
}

tl::expected<ParsedLevel, Failures> readLevel(std::string_view text, const std::string& file) {
  return toExpected(parseLevel(text, file));
}

tl::expected<ParsedLevel, Failures> loadLevel(const std::filesystem::path& path) {
  return toExpected(parseLevelFile(path));
}

}  // namespace limen::io
