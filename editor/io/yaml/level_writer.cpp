// Writes a level with one line per entry, so that diffs stay small.
#include <unordered_map>

#include "editor/engine/level/annotations.h"
#include "editor/engine/level/file_layout.h"
#include "editor/engine/level/prefabs/members.h"
#include "editor/engine/level/prefabs/overrides.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/file_io.h"
#include "editor/io/yaml/json_writer.h"
#include "editor/io/yaml/level_file.h"
#include "editor/io/yaml/linked_files.h"
#include "editor/io/yaml/yaml_writer.h"

namespace limen::io {
namespace {

const Comments& commentsOf(const Entry& entry, const std::string& key) {
  static const Comments none;
  const auto& keys = annotationsOf(entry).keyComments;
  const auto found = keys.find(key);
  return found == keys.end() ? none : found->second;
}

/// The final format. JSON is converted from the YAML afterwards.
enum class Syntax { yaml, json };

/// Keys and their values, both as YAML.
using Fields = std::vector<std::pair<std::string, std::string>>;

std::string flowMap(const Fields& fields) {
  std::string text = "{";
  for (const auto& [key, value] : fields)
    text.append(text.size() > 1 ? ", " : "").append(key).append(": ").append(value);
  return text + '}';
}

void addUnknown(Fields& fields, const Entry& entry, std::string_view section) {
  for (const UnknownKey& unknown : annotationsOf(entry).unknownKeys) {
    if (unknown.section == section) fields.emplace_back(unknown.key, unknown.value);
  }
}

/// The YAML of a single property, or of the section that `rows` make up. Empty if it is omitted.
std::string propertyText(Kind kind, const Entry& entry, std::span<const Property> rows) {
  const Property& first = rows.front();
  const auto hasComments = [&] { return !commentsOf(entry, first.key.substr(0, first.key.find('.'))).empty(); };
  if (sectionOf(first).empty()) {
    const Value value = first.get(entry);
    return first.required || value != defaultOf(kind, first) || hasComments() ? yamlValue(value) : "";
  }
  const bool isOptional = first.type == PropertyType::section;
  if (isOptional && !std::get<bool>(first.get(entry))) return {};
  Fields fields;
  for (const Property& row : rows.subspan(isOptional ? 1 : 0)) {
    if (const Value value = row.get(entry); value != defaultOf(kind, row))
      fields.emplace_back(leafKeyOf(row), yamlValue(value));
  }
  addUnknown(fields, entry, sectionOf(first));
  return isOptional || !fields.empty() || hasComments() ? flowMap(fields) : "";
}

/// An omitted key that has comments is listed with an empty value, so that the comments are kept.
Fields ownFieldsOf(Kind kind, const Entry& entry, Syntax syntax) {
  Fields fields;
  const auto add = [&](std::string_view key, std::string text) {
    if (!text.empty() || !commentsOf(entry, std::string(key)).empty()) fields.emplace_back(key, std::move(text));
  };
  for (auto rows = propertiesOf(kind); !rows.empty();) {
    const std::string_view section = sectionOf(rows.front());
    std::size_t count = 1;
    while (!section.empty() && count < rows.size() && sectionOf(rows[count]) == section) ++count;
    add(section.empty() ? rows.front().key : section, propertyText(kind, entry, rows.first(count)));
    rows = rows.subspan(count);
  }
  Fields custom;
  const auto& originals = annotationsOf(entry).originalYaml;
  for (const auto& property : entry.properties) {
    // In JSON, an unquoted 1.10 or 0x10 would not read back as the same text.
    const auto original = syntax == Syntax::yaml ? originals.find(property) : originals.end();
    custom.emplace_back(yamlText(property.first),
                        original == originals.end() ? yamlCustomValue(property.second) : original->second);
  }
  add(kCustomKey, custom.empty() ? "" : flowMap(custom));
  addUnknown(fields, entry, {});
  return fields;
}

Fields fieldsOf(Kind kind, const Entry& entry, Syntax syntax) {
  Fields fields = ownFieldsOf(kind, entry, syntax);
  std::string items;
  visitEntryAndItems(kind, entry, [&](Kind itemKind, const Entry& item) {
    if (isItem(itemKind)) items.append(items.empty() ? "[" : ", ").append(flowMap(ownFieldsOf(itemKind, item, syntax)));
  });
  if (const auto list = itemListOf(kind); list && !items.empty()) fields.emplace_back(list->key, items + ']');
  return fields;
}

/// Unlike an entry's, an override's keys are written even if they have their default values.
std::string overrideText(const Override& one, Syntax syntax) {
  if (!one.values) return one.yaml;
  Fields fields = fieldsOf(one.kind, *one.values, syntax);
  std::erase_if(fields, [&](const auto& field) {
    return findProperty(one.kind, field.first) && !one.keys.contains(field.first);
  });
  for (const std::string& key : one.keys) {
    if (key.starts_with(kCustomKeyPrefix) || std::ranges::count(fields, key, &Fields::value_type::first) > 0) continue;
    const Property* property = findProperty(one.kind, key);
    const auto list = itemListOf(one.kind);
    fields.emplace_back(key, property ? yamlValue(property->get(*one.values)) : list && key == list->key ? "[]" : "{}");
  }
  return flowMap(fields);
}

std::string overridesText(const Level& level, const Group& instance, Syntax syntax) {
  Fields fields;
  for (const Override& one : instance.overrides) {
    const bool isAmbiguous = one.values && findMembers(level, instance.prefab, one.member).size() > 1;
    fields.emplace_back(yamlText(isAmbiguous ? one.member + " (" + nameOf(one.kind) + ')' : one.member),
                        overrideText(one, syntax));
  }
  return flowMap(fields);
}

class LevelWriter {
 public:
  LevelWriter(Level level, Syntax syntax) : level_(std::move(level)), syntax_(syntax) {
    for (const Kind kind : kSpaceEntryKinds) {
      for (const Entry* entry : entriesOf(level_, kind)) {
        if (!entry->owner.empty()) continue;
        const Id& space = static_cast<const SpaceEntry*>(entry)->space;
        // A partial level, such as the clipboard's, may lack the spaces of its entries.
        if (!level_.spaces.contains(space)) level_.spaces.put(Space{{.id = space}});
        spaceEntries_[space][kind].push_back(entry);
      }
    }
    for (const Prefab* prefab : level_.prefabs.inOrder()) {
      if (isWritten(Kind::prefab, *prefab) && hasUnsavedChanges(level_, *prefab)) changedPrefabs_.insert(prefab->id);
    }
  }

  std::string write() && {
    const Annotations& annotations = annotationsOf(level_.settings);
    queueComments(annotations.own);
    writeLine(0, kVersionKey, std::to_string(kFormatVersion), commentsOf(level_.settings, kVersionKey));
    writeBlock(0, Kind::settings, level_.settings);
    queueComments(annotations.trailing);
    flushComments(0);
    if (text_.ends_with("\n\n")) text_.pop_back();
    return std::move(text_);
  }

 private:
  /// What is derived from an instance or a file is left out, unless that file does not have its changes yet.
  bool isWritten(Kind kind, const Entry& entry) const {
    return entry.owner.empty() ||
           ((kind == Kind::material || kind == Kind::prefab) && changedPrefabs_.contains(entry.owner));
  }

  std::vector<const Entry*> childrenOf(Kind kind, const Entry& entry, const Collection& collection) {
    const bool isPrefab = kind == Kind::prefab;
    if (isPrefab && !static_cast<const Prefab&>(entry).file.empty() && !changedPrefabs_.contains(entry.id)) return {};
    std::vector<const Entry*> children =
        kind == Kind::space ? spaceEntries_[entry.id][collection.kind]
                            : entriesOf(isPrefab ? contentsOf(level_, entry.id) : level_, collection.kind);
    std::erase_if(children, [&](const Entry* child) {
      const bool isInstance = collection.kind == Kind::group && static_cast<const Group*>(child)->isInstance();
      return !isWritten(collection.kind, *child) || isInstance != collection.holdsInstances;
    });
    return children;
  }

  /// The comments are written above the next line.
  void queueComments(const Comments& comments) {
    queuedComments_.insert(queuedComments_.end(), comments.above.begin(), comments.above.end());
    if (!comments.beside.empty()) queuedComments_.push_back(comments.beside);
  }

  void flushComments(int depth) {
    for (const std::string& comment : std::exchange(queuedComments_, {})) {
      if (!comment.empty()) text_.append(2 * depth, ' ').append(comment);
      if (!text_.empty() && !text_.ends_with("\n\n")) text_ += '\n';
    }
  }

  void writeLine(int depth, std::string_view key, std::string_view value, const Comments& comments) {
    queuedComments_.insert(queuedComments_.end(), comments.above.begin(), comments.above.end());
    flushComments(depth);
    text_.append(2 * depth, ' ').append(key).append(value.empty() ? ":" : ": ").append(value);
    if (!comments.beside.empty()) text_.append("  ").append(comments.beside);
    text_ += '\n';
  }

  void writeBlock(int depth, Kind kind, const Entry& entry) {
    for (const auto& [key, value] : fieldsOf(kind, entry, syntax_)) {
      if (value.empty()) {
        queueComments(commentsOf(entry, key));
      } else {
        writeLine(depth, key, value, commentsOf(entry, key));
      }
    }
    for (const Collection& collection : collectionsOf(kind)) {
      const auto [key, childKind, holdsInstances] = collection;
      const std::vector<const Entry*> entries = childrenOf(kind, entry, collection);
      const Comments comments = commentsOf(entry, key);
      // Unsaved changes may have removed every member, which must not read as none.
      const bool isEmptied = kind == Kind::prefab && childKind == Kind::object && changedPrefabs_.contains(entry.id);
      if (entries.empty() && comments.empty() && childKind != Kind::space && !isEmptied) continue;
      writeLine(depth, key, entries.empty() ? "{}" : "", comments);
      for (const Entry* child : entries) {
        writeEntry(depth + 1, childKind, *child);
        if (annotationsOf(*child).trailing.empty()) continue;
        queueComments(annotationsOf(*child).trailing);
        flushComments(depth + 1);
      }
    }
  }

  void writeEntry(int depth, Kind kind, const Entry& entry) {
    const Comments& comments = annotationsOf(entry).own;
    if (!isSavedAsBlock(kind)) {
      Fields fields = fieldsOf(kind, entry, syntax_);
      if (kind == Kind::group && !static_cast<const Group&>(entry).overrides.empty())
        fields.emplace_back(kOverridesKey, overridesText(level_, static_cast<const Group&>(entry), syntax_));
      return writeLine(depth, yamlText(entry.id), flowMap(fields), comments);
    }
    writeLine(depth, yamlText(entry.id), "", comments);
    const std::size_t end = text_.size();
    writeBlock(depth + 1, kind, entry);
    if (text_.size() > end) return;
    text_.insert(end - 1 - (comments.beside.empty() ? 0 : comments.beside.size() + 2), " {}");
  }

  Level level_;
  Syntax syntax_;
  std::unordered_map<Id, std::map<Kind, std::vector<const Entry*>>> spaceEntries_;
  std::set<Id> changedPrefabs_;
  std::vector<std::string> queuedComments_;
  std::string text_;
};

}  // namespace

std::string writeLevel(const Level& level) { return LevelWriter(level, Syntax::yaml).write(); }

std::string writeLevelFor(const Level& level, const std::filesystem::path& path) {
  if (!equalsIgnoreCase(path.extension().string(), ".json")) return writeLevel(level);
  std::string yaml = LevelWriter(level, Syntax::json).write();
  // Parsing fails only if the text is too large, and saving rejects that anyway.
  const auto tree = parseYaml(yaml, {});
  return tree ? jsonText(tree->root) : yaml;
}

Result<> saveLevelText(std::string_view text, const std::filesystem::path& path) {
  if (text.size() <= kMaxFileBytes) return writeFile(path, text);
  const std::string limit = std::to_string(kMaxFileBytes >> 20) + " MB";
  return failIn(path, "the file would be larger than the limit of " + limit + ", and could not be opened again");
}

Result<> saveLevel(const Level& level, const std::filesystem::path& path) {
  return saveLevelText(writeLevelFor(level, path), path);
}

}  // namespace limen::io
