// Writes a level so that one change to it changes one line.
#include <unordered_map>

#include "editor/engine/level/annotations.h"
#include "editor/engine/level/file_layout.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/file_io.h"
#include "editor/io/yaml/json_writer.h"
#include "editor/io/yaml/level_file.h"
#include "editor/io/yaml/yaml_writer.h"

namespace limen::io {
namespace {

const Comments& commentsOf(const Entry& entry, const std::string& key) {
  static const Comments none;
  const auto& keys = annotationsOf(entry).keys;
  const auto found = keys.find(key);
  return found == keys.end() ? none : found->second;
}

/// What the text is written for. JSON is made from the YAML afterwards.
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
  for (const UnknownKey& unknown : annotationsOf(entry).unknown) {
    if (unknown.section == section) fields.emplace_back(unknown.key, unknown.value);
  }
}

/// The value of the property, or of the section that `rows` make up. Empty where it is left out.
std::string textOf(Kind kind, const Entry& entry, std::span<const Property> rows) {
  const Property& first = rows.front();
  const auto isWanted = [&] { return !commentsOf(entry, first.key.substr(0, first.key.find('.'))).empty(); };
  if (sectionOf(first).empty()) {
    const Value value = first.get(entry);
    return first.required || value != defaultOf(kind, first) || isWanted() ? yamlValue(value) : "";
  }
  const bool isOptional = first.type == PropertyType::section;
  if (isOptional && !std::get<bool>(first.get(entry))) return {};
  Fields fields;
  for (const Property& row : rows.subspan(isOptional ? 1 : 0)) {
    if (const Value value = row.get(entry); value != defaultOf(kind, row))
      fields.emplace_back(leafOf(row), yamlValue(value));
  }
  addUnknown(fields, entry, sectionOf(first));
  return isOptional || !fields.empty() || isWanted() ? flowMap(fields) : "";
}

/// A key that is left out is listed with an empty value if it has comments, which outlive it.
Fields ownFieldsOf(Kind kind, const Entry& entry, Syntax syntax) {
  Fields fields;
  const auto add = [&](std::string_view key, std::string text) {
    if (!text.empty() || !commentsOf(entry, std::string(key)).empty()) fields.emplace_back(key, std::move(text));
  };
  for (auto rows = propertiesOf(kind); !rows.empty();) {
    const std::string_view section = sectionOf(rows.front());
    std::size_t count = 1;
    while (!section.empty() && count < rows.size() && sectionOf(rows[count]) == section) ++count;
    add(section.empty() ? rows.front().key : section, textOf(kind, entry, rows.first(count)));
    rows = rows.subspan(count);
  }
  Fields custom;
  const auto& spellings = annotationsOf(entry).spellings;
  for (const auto& property : entry.properties) {
    // In JSON, a bare 1.10 or 0x10 would not stay the same text.
    const auto spelt = syntax == Syntax::yaml ? spellings.find(property) : spellings.end();
    custom.emplace_back(yamlText(property.first),
                        spelt == spellings.end() ? yamlCustomValue(property.second) : spelt->second);
  }
  add(kCustomKey, custom.empty() ? "" : flowMap(custom));
  addUnknown(fields, entry, {});
  return fields;
}

Fields fieldsOf(Kind kind, const Entry& entry, Syntax syntax) {
  Fields fields = ownFieldsOf(kind, entry, syntax);
  std::string items;
  withItems(kind, entry, [&](Kind itemKind, const Entry& item) {
    if (isItem(itemKind)) items.append(items.empty() ? "[" : ", ").append(flowMap(ownFieldsOf(itemKind, item, syntax)));
  });
  if (const auto list = itemListOf(kind); list && !items.empty()) fields.emplace_back(list->key, items + ']');
  return fields;
}

class LevelWriter {
 public:
  LevelWriter(Level level, Syntax syntax) : level_(std::move(level)), syntax_(syntax) {
    for (const Kind kind : kMemberKinds) {
      for (const Entry* entry : entriesOf(kind)) {
        const Id& space = static_cast<const SpaceEntry*>(entry)->space;
        // A part of a level, such as one on the clipboard, may lack the spaces of its things.
        if (!level_.spaces.contains(space)) level_.spaces.put(Space{{.id = space}});
        members_[space][kind].push_back(entry);
      }
    }
  }

  std::string write() && {
    const Annotations& remarks = annotationsOf(level_.settings);
    hold(remarks.own);
    line(0, kVersionKey, std::to_string(kFormatVersion), commentsOf(level_.settings, kVersionKey));
    writeBlock(0, Kind::settings, level_.settings);
    hold(remarks.closing);
    writeHeld(0);
    if (text_.ends_with("\n\n")) text_.pop_back();
    return std::move(text_);
  }

 private:
  std::vector<const Entry*> entriesOf(Kind kind) const {
    std::vector<const Entry*> entries;
    visitTable(level_, kind,
               [&](const auto& table) { std::ranges::copy(table.inOrder(), std::back_inserter(entries)); });
    return entries;
  }

  /// Keeps comments for the next line that is written.
  void hold(const Comments& comments) {
    held_.insert(held_.end(), comments.above.begin(), comments.above.end());
    if (!comments.beside.empty()) held_.push_back(comments.beside);
  }

  void writeHeld(int depth) {
    for (const std::string& comment : std::exchange(held_, {})) {
      if (!comment.empty()) text_.append(2 * depth, ' ').append(comment);
      if (!text_.empty() && !text_.ends_with("\n\n")) text_ += '\n';
    }
  }

  void line(int depth, std::string_view key, std::string_view value, const Comments& comments) {
    held_.insert(held_.end(), comments.above.begin(), comments.above.end());
    writeHeld(depth);
    text_.append(2 * depth, ' ').append(key).append(value.empty() ? ":" : ": ").append(value);
    if (!comments.beside.empty()) text_.append("  ").append(comments.beside);
    text_ += '\n';
  }

  void writeBlock(int depth, Kind kind, const Entry& entry) {
    for (const auto& [key, value] : fieldsOf(kind, entry, syntax_)) {
      if (value.empty()) {
        hold(commentsOf(entry, key));
      } else {
        line(depth, key, value, commentsOf(entry, key));
      }
    }
    for (const auto& [key, heldKind] : collectionsOf(kind)) {
      const auto entries = kind == Kind::space ? members_[entry.id][heldKind] : entriesOf(heldKind);
      const Comments comments = commentsOf(entry, key);
      if (entries.empty() && comments.empty() && heldKind != Kind::space) continue;
      line(depth, key, entries.empty() ? "{}" : "", comments);
      for (const Entry* held : entries) {
        writeEntry(depth + 1, heldKind, *held);
        if (annotationsOf(*held).closing.empty()) continue;
        hold(annotationsOf(*held).closing);
        writeHeld(depth + 1);
      }
    }
  }

  void writeEntry(int depth, Kind kind, const Entry& entry) {
    const Comments& comments = annotationsOf(entry).own;
    if (!isSavedAsBlock(kind))
      return line(depth, yamlText(entry.id), flowMap(fieldsOf(kind, entry, syntax_)), comments);
    line(depth, yamlText(entry.id), "", comments);
    const std::size_t end = text_.size();
    writeBlock(depth + 1, kind, entry);
    if (text_.size() > end) return;
    text_.insert(end - 1 - (comments.beside.empty() ? 0 : comments.beside.size() + 2), " {}");
  }

  Level level_;
  Syntax syntax_;
  std::unordered_map<Id, std::map<Kind, std::vector<const Entry*>>> members_;
  std::vector<std::string> held_;
  std::string text_;
};

}  // namespace

std::string writeLevel(const Level& level) { return LevelWriter(level, Syntax::yaml).write(); }

std::string writeLevelFor(const Level& level, const std::filesystem::path& path) {
  if (!sameButForCase(path.extension().string(), ".json")) return writeLevel(level);
  std::string yaml = LevelWriter(level, Syntax::json).write();
  // Only a text that is too large fails, and saving refuses that.
  const auto tree = parseYaml(yaml, {});
  return tree ? jsonText(tree->root) : yaml;
}

Result<> saveLevelText(std::string_view text, const std::filesystem::path& path) {
  if (text.size() <= kMaxFileBytes) return writeFile(path, text);
  return tl::unexpected(Failure{"the file would be larger than the limit of " + std::to_string(kMaxFileBytes >> 20) +
                                    " MB, and could not be opened again",
                                path.string()});
}

Result<> saveLevel(const Level& level, const std::filesystem::path& path) {
  return saveLevelText(writeLevelFor(level, path), path);
}

}  // namespace limen::io
