// Reads a level from its YAML tree. It continues past errors, so that one run reports them all.
#include "editor/engine/level/file_layout.h"
#include "editor/engine/level/rule_analysis.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/file_io.h"
#include "editor/io/yaml/comment_reader.h"
#include "editor/io/yaml/level_file.h"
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

class LevelReader {
 public:
  LevelReader(const YamlTree& tree, const std::string& file)
      : tree_(tree), root_(tree.root), file_(file), comments_(tree.comments) {}

  ParseReport read() && {
    if (!readVersion()) return {{}, isNewer_ ? failures_ : tree_.failuresWith(failures_)};
    readSettings();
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
    PendingEntry* owner = nullptr;  ///< of an item
  };

  void addError(SourceLocation location, std::string cause, const Id& id = {}) {
    failures_.push_back({std::move(cause), file_, location, id});
  }

  static std::string withEntryPrefix(const PendingEntry& pending, const std::string& cause) {
    if (pending.owner) return withEntryPrefix(*pending.owner, cause);
    return pending.kind == Kind::settings ? cause
                                          : nameOf(pending.kind) + (" " + inQuotes(pending.entry.id)) + ": " + cause;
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
    if (!findPair(root_, "spaces")) addError(pending, root_.location, "'spaces' is missing" + pending.hint);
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
      const std::string& key = checked.error().key;
      addError(pending, key.empty() ? pending.location : sourceMap_.locationOf({Kind::settings, key}),
               checked.error().cause + pending.hint);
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
      if (expectMap(pending, value, inQuotes(key.name))) readCollection(key.collection->kind, value, pending.entry.id);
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
      if (const auto text = readText(node)) {
        pending.entry.properties.emplace_back(name.text(), *text);
        if ((parseNumber(*text) || readBool(node) || node.tag) && yamlNode(node) != yamlCustomValue(*text)) {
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

  void readCollection(Kind kind, const YamlNode& map, const Id& space) {
    for (const YamlPair& pair : map.pairs()) {
      if (++entryCount_ == kMaxEntries + 1) {
        addError(pair.key.location,
                 "the level holds more than the limit of " + std::to_string(kMaxEntries) + " entries");
      }
      if (entryCount_ > kMaxEntries) return;
      visitTable(level_, kind, [&]<class T>(Table<T>& table) {
        T entry;
        if constexpr (std::is_base_of_v<SpaceEntry, T>) entry.space = space;
        readEntry(kind, entry, pair);
        if (!checkUniqueId(refOf(entry), pair.key.location)) return;
        sourceMap_.locations[refOf(entry)] = pair.key.location;
        table.put(std::move(entry));
      });
    }
  }

  void readEntry(Kind kind, Entry& entry, const YamlPair& pair) {
    entry.id = pair.key.text();
    PendingEntry pending{kind, entry, pair.key.location};
    pending.annotations.own = isSavedAsBlock(kind) ? comments_.takeForKey(pair.key) : comments_.takeForPair(pair);
    if (!expectMap(pending, pair.value, "it")) return;
    readMap(pending, pair.value, keysOf(kind), {});
    finishEntry(pending, pair.value);
  }

  /// Reports a duplicate id and returns false. Objects and portals share one id namespace.
  bool checkUniqueId(const Ref& ref, SourceLocation location) {
    Ref existing = ref;
    if (ref.kind == Kind::object || ref.kind == Kind::portal) {
      existing.kind = level_.objects.contains(ref.key) ? Kind::object : Kind::portal;
    }
    const Entry* first = findEntry(level_, existing);
    if (!first) return true;
    const std::string line = std::to_string(sourceMap_.locationOf(existing).line);
    const std::string owner = nameOf(existing.kind) + (" on line " + line);
    addError(location, "duplicate id " + inQuotes(first->id) + "; the " + owner + " already has it", first->id);
    return false;
  }

  const YamlTree& tree_;
  const YamlNode& root_;
  const std::string& file_;
  CommentReader comments_;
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

ParseReport parseLevel(std::string_view text, const std::string& file) {
  const auto tree = parseYaml(text, file);
  return tree ? LevelReader(*tree, file).read() : ParseReport{{}, tree.error()};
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
