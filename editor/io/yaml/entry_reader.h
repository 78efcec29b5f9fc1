// Reads a level's settings and entries from their YAML maps.
#pragma once

#include "editor/io/yaml/comment_reader.h"
#include "editor/io/yaml/known_keys.h"
#include "editor/io/yaml/level_file.h"

namespace limen::io {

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
inline Ref sourceRefOf(const Id& prefab, const Ref& ref) {
  return prefab.empty() ? ref : Ref{ref.kind, prefab + '\n' + ref.key};
}

/// Adds what it reads to a report. It continues past errors, so that one run reports them all.
class EntryReader {
 public:
  EntryReader(const YamlTree& tree, const std::string& file, ParseReport& report)
      : root_(tree.root), file_(file), report_(report), comments_(tree.comments) {}

  /// Reads the settings and all entries, but leaves the overrides pending. The root must be a map with a key.
  void readRoot(bool needsSpaces);
  /// Whether reading has stopped at kMaxEntries.
  bool hasTooManyEntries() const { return entryCount_ > kMaxEntries; }
  const std::vector<PendingOverrides>& pendingOverrides() const { return pendingOverrides_; }

  /// `section` is the map's key within the entry, or empty for the entry's own map.
  void readMap(PendingEntry& pending, const YamlNode& map, const std::vector<KnownKey>& keys,
               const std::string& section);
  /// Reports an error and returns false, unless the node is a map or empty.
  bool expectMap(PendingEntry& pending, const YamlNode& node, const std::string& what);
  void addError(SourceLocation location, std::string cause, const Id& id = {});
  /// Puts the entry's kind and id before the cause.
  void addError(PendingEntry& pending, SourceLocation location, const std::string& cause);
  ParseReport& report() { return report_; }

 private:
  void readCollection(const Collection& collection, const YamlNode& map, PendingEntry& parent);
  void readEntry(const Collection& collection, Entry& entry, const YamlPair& pair);
  void finishEntry(PendingEntry& pending, const YamlNode& map);
  bool checkUniqueId(const Level& holder, const Id& prefab, const Ref& ref, SourceLocation location);
  void readKey(PendingEntry& pending, const KnownKey& key, const YamlNode& value);
  void readItems(PendingEntry& owner, const std::string& key, Kind kind, const YamlNode& list);
  void readProperty(PendingEntry& pending, const Property& property, const YamlNode& node);
  void readCustomProperties(PendingEntry& pending, const YamlNode& map);
  void keepUnknown(PendingEntry& pending, const YamlPair& pair, const std::vector<KnownKey>& keys,
                   const std::string& section);

  const YamlNode& root_;
  const std::string& file_;
  ParseReport& report_;
  CommentReader comments_;
  Id openPrefab_;
  std::vector<PendingOverrides> pendingOverrides_;
  std::size_t entryCount_ = 0;
};

}  // namespace limen::io
