// Reads a level out of its YAML tree, and goes on past a fault so that one run finds them all.
#include "editor/engine/level/file_layout.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/file_io.h"
#include "editor/io/yaml/comment_reader.h"
#include "editor/io/yaml/level_file.h"
#include "editor/io/yaml/property_reader.h"
#include "editor/io/yaml/yaml_source.h"
#include "editor/io/yaml/yaml_writer.h"

namespace limen::io {
namespace {

/// What a key stands for. The version and the custom properties are known by their names alone.
struct KnownKey {
  std::string name;
  const Property* property = nullptr;
  const Collection* collection = nullptr;
  std::vector<KnownKey> inside;  ///< of a section
  std::optional<Kind> items;     ///< of a list
};

std::vector<KnownKey> listKeys(Kind kind) {
  std::vector<KnownKey> keys{{kCustomKey}};
  if (kind == Kind::settings) keys.push_back({kVersionKey});
  for (const Collection& collection : collectionsOf(kind)) keys.push_back({collection.key, nullptr, &collection});
  if (const auto list = itemListOf(kind)) keys.push_back({.name = list->key, .items = list->kind});
  for (const Property& property : propertiesOf(kind)) {
    if (leafOf(property) == property.key) {
      keys.push_back({property.key, &property});
      continue;
    }
    if (keys.back().name != sectionOf(property)) keys.push_back({std::string(sectionOf(property))});
    keys.back().inside.push_back({std::string(leafOf(property)), &property});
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

/// The map's own key wins over a merged one, whatever their letter case.
const YamlPair* findPair(const YamlNode& map, std::string_view key) {
  const YamlPair* merged = nullptr;
  for (const YamlPair& pair : map.pairs()) {
    if (!sameButForCase(pair.key.text(), key)) continue;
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
      refuse(sourceMap_.placeOf(refOf(*group)),
             "group " + inQuotes(group->id) + " lies in itself, by way of " + inQuotes(group->group), group->id);
    }
    std::ranges::stable_sort(warnings_, {}, &Failure::location);
    if (things_ > kMaxThings) level_ = {};
    return {{std::move(level_), std::move(warnings_), std::move(sourceMap_)}, tree_.failuresWith(std::move(failures_))};
  }

 private:
  /// An entry while it is read.
  struct Draft {
    Kind kind;
    Entry& entry;
    SourceLocation place;
    Annotations remarks;
    std::string hint;  ///< the misspelt keys, which may explain why a needed one is missing
    bool faulty = false;
    Draft* owner = nullptr;  ///< of an item
  };

  void refuse(SourceLocation place, std::string cause, const Id& id = {}) {
    failures_.push_back({std::move(cause), file_, place, id});
  }

  static std::string about(const Draft& draft, const std::string& cause) {
    if (draft.owner) return nameOf(draft.owner->kind) + (" " + inQuotes(draft.owner->entry.id)) + ": " + cause;
    return draft.kind == Kind::settings ? cause : nameOf(draft.kind) + (" " + inQuotes(draft.entry.id)) + ": " + cause;
  }

  void refuse(Draft& draft, SourceLocation place, const std::string& cause) {
    Draft& named = draft.owner ? *draft.owner : draft;
    draft.faulty = named.faulty = true;
    refuse(place, about(draft, cause), named.entry.id);
  }

  bool expectMap(Draft& draft, const YamlNode& node, const std::string& what) {
    if (node.isMap() || node.isNothing()) return true;
    refuse(draft, node.place, what + " must be a map of keys and values, not " + describe(node));
    return false;
  }

  /// Returns whether the rest can be understood.
  bool readVersion() {
    const std::string known = std::to_string(kFormatVersion);
    const YamlPair* pair = findPair(root_, kVersionKey);
    if (!pair) {
      const std::string what = root_.isNothing() ? "the file is empty" : "the format version is missing";
      refuse(root_.place, what + ": a level starts with 'limen: " + known + "'");
      return findPair(root_, "spaces") != nullptr;
    }
    const double version = parseNumber(pair->value.text()).value_or(0);
    if (version > kFormatVersion) {
      isNewer_ = true;
      refuse(pair->value.place, "the level is of format version " + numberText(version) +
                                    ", which needs a newer Limen; this one reads version " + known);
      return false;
    }
    if (version != kFormatVersion) {
      refuse(pair->value.place, "'limen' must be the format version " + known + ", not " + describe(pair->value));
    }
    return true;
  }

  void readSettings() {
    Draft draft{Kind::settings, level_.settings, root_.place};
    sourceMap_.places[{}] = root_.place;
    draft.remarks.own = comments_.takeAbove(root_.pairs().front().key);
    readMap(draft, root_, keysOf(Kind::settings), {});
    draft.remarks.closing = comments_.takeRest();
    if (!findPair(root_, "spaces")) refuse(draft, root_.place, "'spaces' is missing" + draft.hint);
    finish(draft, root_);
  }

  void finish(Draft& draft, const YamlNode& map) {
    for (const Property& property : propertiesOf(draft.kind)) {
      if (!property.required) continue;
      const YamlPair* pair = findPair(map, property.key);
      if (!pair || pair->value.isNothing())
        refuse(draft, draft.place, inQuotes(property.key) + " is missing" + draft.hint);
    }
    if (draft.kind == Kind::rule) {
      Trigger& when = static_cast<Rule&>(draft.entry).when;
      when.who = when.travellers();
    }
    if (const Result<> checked = draft.faulty ? Result<>() : checkEntry(draft.kind, draft.entry); !checked) {
      const std::string& key = checked.error().key;
      refuse(draft, key.empty() ? draft.place : sourceMap_.placeOf({Kind::settings, key}),
             checked.error().cause + draft.hint);
    }
    changeAnnotations(draft.entry, [&](Annotations& remarks) { remarks = std::move(draft.remarks); });
  }

  void readMap(Draft& draft, const YamlNode& map, const std::vector<KnownKey>& keys, const std::string& section) {
    std::vector<bool> seen(keys.size());
    for (const YamlPair& pair : map.pairs()) {
      const auto found =
          std::ranges::find_if(keys, [&](const KnownKey& key) { return sameButForCase(key.name, pair.key.text()); });
      const KnownKey* key = found == keys.end() ? nullptr : &*found;
      if (key && pair.key.merged && findPair(map, key->name) != &pair) continue;
      if (section.empty() && isSavedAsBlock(draft.kind)) {
        Comments comments = key && key->collection ? comments_.takeHeading(pair.key) : comments_.takeWhole(pair);
        if (key && draft.kind == Kind::settings) sourceMap_.places[{Kind::settings, key->name}] = pair.key.place;
        if (!comments.empty()) draft.remarks.keys[key ? key->name : yamlNode(pair.key)] = std::move(comments);
      }
      if (!key) {
        keepUnknown(draft, pair, keys, section);
      } else if (seen[key - keys.data()]) {
        refuse(draft, pair.key.place, "duplicate key " + inQuotes(key->name));
      } else {
        seen[key - keys.data()] = true;
        readKey(draft, *key, pair.value);
      }
    }
  }

  void readKey(Draft& draft, const KnownKey& key, const YamlNode& value) {
    if (key.collection) {
      if (expectMap(draft, value, inQuotes(key.name))) readCollection(key.collection->kind, value, draft.entry.id);
    } else if (key.items) {
      readItems(draft, key.name, *key.items, value);
    } else if (!key.inside.empty() && !(key.property && readFlag(value))) {
      if (key.property) key.property->set(draft.entry, true);
      if (expectMap(draft, value, inQuotes(key.name))) readMap(draft, value, key.inside, key.name);
    } else if (key.property) {
      readProperty(draft, *key.property, value);
    } else if (key.name == kCustomKey && expectMap(draft, value, inQuotes(key.name))) {
      readCustomProperties(draft, value);
    }
  }

  void readItems(Draft& owner, const std::string& key, Kind kind, const YamlNode& list) {
    if (list.isText()) refuse(owner, list.place, inQuotes(key) + " must be a list of maps, not " + describe(list));
    // One item alone needs no brackets.
    for (const YamlNode& node : list.isMap() ? std::span(&list, 1) : list.items()) {
      visitItems(owner.kind, owner.entry, [&](auto& items) {
        Draft draft{.kind = kind, .entry = items.emplace_back(), .place = node.place, .owner = &owner};
        if (!expectMap(draft, node, "each item of " + inQuotes(key))) return;
        if (kind == Kind::action) readActionType(draft, node);
        readMap(draft, node, keysOf(kind), {});
        finish(draft, node);
      });
    }
  }

  /// The type says which fields the action has, so it is read before them.
  static void readActionType(Draft& draft, const YamlNode& map) {
    const Property& type = *findProperty(Kind::action, "do");
    const YamlPair* pair = findPair(map, type.key);
    if (const Result<Value> value = pair ? readValue(type, pair->value) : fail({})) type.set(draft.entry, *value);
  }

  void readProperty(Draft& draft, const Property& property, const YamlNode& node) {
    if (node.isNothing()) {
      const YamlComment* comment = property.type == PropertyType::color ? comments_.on(node.place.line) : nullptr;
      if (const auto cause = comment ? unquotedColorCause(comment->text) : std::nullopt)
        refuse(draft, comment->place, *cause);
    } else if (const Result<Value> value = readValue(property, node)) {
      property.set(draft.entry, *value);
      // An action has no field for another type's key. It is kept as text, so that saving loses nothing.
      if (draft.kind == Kind::action && !property.applies(draft.entry))
        draft.remarks.unknown.push_back({"", property.key, yamlValue(*value)});
    } else {
      refuse(draft, value.error().location, value.error().cause);
    }
  }

  void readCustomProperties(Draft& draft, const YamlNode& map) {
    for (const auto& [name, node] : map.pairs()) {
      if (const auto text = readText(node)) {
        draft.entry.properties.emplace_back(name.text(), *text);
        if ((parseNumber(*text) || readFlag(node) || node.tag) && yamlNode(node) != yamlCustomValue(*text)) {
          draft.remarks.spellings[{std::string(name.text()), *text}] = yamlNode(node);
        }
      } else {
        refuse(draft, node.place, "the custom property " + describe(name) + " " + text.error().cause);
      }
    }
  }

  void keepUnknown(Draft& draft, const YamlPair& pair, const std::vector<KnownKey>& keys, const std::string& section) {
    const std::string_view name = pair.key.text();
    if (pair.value.isNothing() && parseNumber(name)) {
      return refuse(draft, pair.key.place, "a stray number " + inQuotes(name) + "; decimals take a point, as in 1.5");
    }
    draft.remarks.unknown.push_back({section, yamlNode(pair.key), yamlNode(pair.value)});
    if (name.starts_with("x-") || (draft.kind == Kind::settings && name == kSchemaKey)) return;
    std::vector<std::string> names(keys.size());
    std::ranges::transform(keys, names.begin(), &KnownKey::name);
    const std::string suggestion = didYouMean(name, names);
    const std::string cause = "unknown key " + inQuotes(name) + (section.empty() ? "" : " in " + inQuotes(section));
    warnings_.push_back(
        {about(draft, cause + suggestion), file_, pair.key.place, (draft.owner ? draft.owner : &draft)->entry.id});
    if (!suggestion.empty() && draft.hint.empty()) draft.hint = " (" + cause + suggestion + ")";
  }

  void readCollection(Kind kind, const YamlNode& map, const Id& space) {
    for (const YamlPair& pair : map.pairs()) {
      if (++things_ == kMaxThings + 1) {
        refuse(pair.key.place, "the level holds more than the limit of " + std::to_string(kMaxThings) + " things");
      }
      if (things_ > kMaxThings) return;
      visitTable(level_, kind, [&]<class Thing>(Table<Thing>& table) {
        Thing thing;
        if constexpr (std::is_base_of_v<SpaceEntry, Thing>) thing.space = space;
        readEntry(kind, thing, pair);
        if (!isFree(refOf(thing), pair.key.place)) return;
        sourceMap_.places[refOf(thing)] = pair.key.place;
        table.put(std::move(thing));
      });
    }
  }

  void readEntry(Kind kind, Entry& entry, const YamlPair& pair) {
    entry.id = pair.key.text();
    Draft draft{kind, entry, pair.key.place};
    draft.remarks.own = isSavedAsBlock(kind) ? comments_.takeHeading(pair.key) : comments_.takeWhole(pair);
    if (!expectMap(draft, pair.value, "it")) return;
    readMap(draft, pair.value, keysOf(kind), {});
    finish(draft, pair.value);
  }

  /// Objects and portals share their ids.
  bool isFree(const Ref& ref, SourceLocation place) {
    Ref rival = ref;
    if (ref.kind == Kind::object || ref.kind == Kind::portal) {
      rival.kind = level_.objects.contains(ref.key) ? Kind::object : Kind::portal;
    }
    const Entry* first = findEntry(level_, rival);
    if (!first) return true;
    refuse(place,
           "duplicate id " + inQuotes(first->id) + "; the " + nameOf(rival.kind) + " on line " +
               std::to_string(sourceMap_.placeOf(rival).line) + " already has it",
           first->id);
    return false;
  }

  const YamlTree& tree_;
  const YamlNode& root_;
  const std::string& file_;
  CommentReader comments_;
  Level level_;
  SourceMap sourceMap_;
  std::size_t things_ = 0;
  bool isNewer_ = false;
  Failures failures_;
  Failures warnings_;
};

tl::expected<ParsedLevel, Failures> readingOf(ParseReport examination) {
  if (!examination.failures.empty()) return tl::unexpected(std::move(examination.failures));
  return ParsedLevel(std::move(examination));
}

}  // namespace

ParseReport examineLevel(std::string_view text, const std::string& file) {
  const auto tree = parseYaml(text, file);
  return tree ? LevelReader(*tree, file).read() : ParseReport{{}, tree.error()};
}

ParseReport examineFile(const std::filesystem::path& path) {
  const auto bytes = readFile(path);
  return bytes ? examineLevel(*bytes, path.string()) : ParseReport{{}, {bytes.error()}};
}

tl::expected<ParsedLevel, Failures> readLevel(std::string_view text, const std::string& file) {
  return readingOf(examineLevel(text, file));
}

tl::expected<ParsedLevel, Failures> loadLevel(const std::filesystem::path& path) {
  return readingOf(examineFile(path));
}

}  // namespace limen::io
