#include "editor/io/yaml/entry_reader.h"

#include "editor/engine/level/value_text.h"
#include "editor/io/yaml/property_reader.h"
#include "editor/io/yaml/yaml_source.h"
#include "editor/io/yaml/yaml_writer.h"

namespace limen::io {
namespace {

/// An entity's value is text, so a vector that is written as a list is joined by spaces.
Result<std::string> readFieldText(const YamlNode& node) {
  if (!node.isList()) return readText(node);
  return readEach(node.items(), readText).map([](const std::vector<std::string>& words) {
    std::string text;
    for (const std::string& word : words) text.append(text.empty() ? "" : " ").append(word);
    return text;
  });
}

std::string withEntryPrefix(const PendingEntry& pending, const std::string& cause) {
  if (pending.owner) return withEntryPrefix(*pending.owner, cause);
  if (pending.kind == Kind::settings) return cause;
  return kindNameOf(pending.kind, pending.entry) + (" " + inQuotes(pending.entry.id)) + ": " + cause;
}

/// The type determines the action's fields, so it is read first.
void readActionType(PendingEntry& pending, const YamlNode& map) {
  const Property& type = *findProperty(Kind::action, "do");
  const YamlPair* pair = findPair(map, type.key);
  if (const Result<Value> value = pair ? readValue(type, pair->value) : fail({})) type.set(pending.entry, *value);
}

}  // namespace

void EntryReader::readRoot(bool needsSpaces) {
  PendingEntry pending{Kind::settings, report_.level.settings, root_.location};
  report_.sourceMap.locations[{}] = root_.location;
  pending.annotations.own = comments_.takeAbove(root_.pairs().front().key);
  readMap(pending, root_, keysOf(Kind::settings), {});
  pending.annotations.trailing = comments_.takeRest();
  if (needsSpaces && !findPair(root_, "spaces"))
    addError(pending, root_.location, "'spaces' is missing" + pending.hint);
  finishEntry(pending, root_);
}

void EntryReader::readCollection(const Collection& collection, const YamlNode& map, PendingEntry& parent) {
  const Kind kind = collection.kind;
  const bool isInPrefab = parent.kind == Kind::prefab;
  if (isInPrefab && !parent.contents) parent.contents.emplace();
  Level& holder = isInPrefab ? *parent.contents : report_.level;
  const Id prefab = isInPrefab ? parent.entry.id : Id();
  for (const YamlPair& pair : map.pairs()) {
    if (++entryCount_ == kMaxEntries + 1) {
      addError(pair.key.location, "the level holds more than the limit of " + std::to_string(kMaxEntries) + " entries");
    }
    if (hasTooManyEntries()) return;
    const std::shared_ptr<Entry> entry = makeEntry(kind);
    if (parent.kind == Kind::space) static_cast<SpaceEntry&>(*entry).space = parent.entry.id;
    openPrefab_ = prefab;
    readEntry(collection, *entry, pair);
    if (!checkUniqueId(holder, prefab, refOf(kind, *entry), pair.key.location)) continue;
    report_.sourceMap.locations[sourceRefOf(prefab, refOf(kind, *entry))] = pair.key.location;
    putEntry(holder, kind, *entry);
  }
}

void EntryReader::readEntry(const Collection& collection, Entry& entry, const YamlPair& pair) {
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

void EntryReader::finishEntry(PendingEntry& pending, const YamlNode& map) {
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

/// Reports a duplicate id and returns false. Objects and portals share one id namespace.
bool EntryReader::checkUniqueId(const Level& holder, const Id& prefab, const Ref& ref, SourceLocation location) {
  Ref existing = ref;
  if (ref.kind == Kind::object || ref.kind == Kind::portal) {
    existing.kind = holder.objects.contains(ref.key) ? Kind::object : Kind::portal;
  }
  const Entry* first = findEntry(holder, existing);
  if (!first) return true;
  const std::string line = std::to_string(report_.sourceMap.locationOf(sourceRefOf(prefab, existing)).line);
  const std::string owner = nameOf(existing.kind) + (" on line " + line);
  addError(location, "duplicate id " + inQuotes(first->id) + "; the " + owner + " already has it", first->id);
  return false;
}

void EntryReader::readMap(PendingEntry& pending, const YamlNode& map, const std::vector<KnownKey>& keys,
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
        report_.sourceMap.locations[{Kind::settings, key->name}] = pair.key.location;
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

void EntryReader::readKey(PendingEntry& pending, const KnownKey& key, const YamlNode& value) {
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

void EntryReader::readItems(PendingEntry& owner, const std::string& key, Kind kind, const YamlNode& list) {
  if (list.isScalar()) addError(owner, list.location, inQuotes(key) + " must be a list of maps, not " + describe(list));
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

void EntryReader::readProperty(PendingEntry& pending, const Property& property, const YamlNode& node) {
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

void EntryReader::readCustomProperties(PendingEntry& pending, const YamlNode& map) {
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

void EntryReader::keepUnknown(PendingEntry& pending, const YamlPair& pair, const std::vector<KnownKey>& keys,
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
  report_.warnings.push_back({withEntryPrefix(pending, cause + suggestion), file_, pair.key.location,
                              (pending.owner ? pending.owner : &pending)->entry.id});
  if (!suggestion.empty() && pending.hint.empty()) pending.hint = " (" + cause + suggestion + ")";
}

bool EntryReader::expectMap(PendingEntry& pending, const YamlNode& node, const std::string& what) {
  if (node.isMap() || node.isNull()) return true;
  addError(pending, node.location, what + " must be a map of keys and values, not " + describe(node));
  return false;
}

void EntryReader::addError(SourceLocation location, std::string cause, const Id& id) {
  report_.failures.push_back({std::move(cause), file_, location, id});
}

void EntryReader::addError(PendingEntry& pending, SourceLocation location, const std::string& cause) {
  PendingEntry& reported = pending.owner ? *pending.owner : pending;
  pending.hasErrors = reported.hasErrors = true;
  addError(location, withEntryPrefix(pending, cause), reported.entry.id);
}

}  // namespace limen::io
