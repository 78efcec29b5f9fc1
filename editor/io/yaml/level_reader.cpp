// Reads a level from its YAML tree: the version, the entries, the linked files, and then the instances.
#include "editor/engine/level/prefabs/expansion.h"
#include "editor/engine/level/rules/rule_analysis.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/file_io.h"
#include "editor/io/yaml/linked_files.h"
#include "editor/io/yaml/override_reader.h"

namespace limen::io {
namespace {

class LevelReader {
 public:
  LevelReader(const YamlTree& tree, const std::string& file, FileRole role, LinkedFileReads& reads)
      : tree_(tree), root_(tree.root), file_(file), role_(role), reads_(reads) {}

  ParseReport read() && {
    if (!readVersion()) return {{}, isNewer_ ? report_.failures : tree_.failuresWith(report_.failures)};
    entries_.readRoot(role_ != FileRole::entityTypes);
    if (role_ != FileRole::entityTypes && !entries_.hasTooManyEntries()) linkAndExpand();
    checkCycles();
    resolveLightSpaces(level_);
    std::ranges::stable_sort(report_.warnings, {}, &Failure::location);
    if (entries_.hasTooManyEntries()) level_ = {};
    report_.failures = tree_.failuresWith(std::move(report_.failures));
    return std::move(report_);
  }

 private:
  /// Returns whether it is worth reading the rest of the file.
  bool readVersion() {
    const std::string supported = std::to_string(kFormatVersion);
    const YamlPair* pair = findPair(root_, kVersionKey);
    if (!pair && role_ == FileRole::entityTypes) {
      if (!findPair(root_, "entity_types")) entries_.addError(root_.location, "'entity_types' is missing");
      return report_.failures.empty();
    }
    if (!pair) {
      const std::string what = root_.isNull() ? "the file is empty" : "the format version is missing";
      entries_.addError(root_.location, what + ": a level starts with 'limen: " + supported + "'");
      return findPair(root_, "spaces") != nullptr;
    }
    const double version = parseNumber(pair->value.text()).value_or(0);
    if (version > kFormatVersion) {
      isNewer_ = true;
      entries_.addError(pair->value.location, "the level is of format version " + numberText(version) +
                                                  ", which needs a newer Limen; this one reads version " + supported);
      return false;
    }
    if (version != kFormatVersion) {
      entries_.addError(pair->value.location,
                        "'limen' must be the format version " + supported + ", not " + describe(pair->value));
    }
    return true;
  }

  void linkAndExpand() {
    readEntityFile(level_, file_);
    std::vector<Id> linked;
    for (const Prefab* prefab : level_.prefabs.inOrder()) {
      if (!prefab->file.empty()) linked.push_back(prefab->id);
    }
    if (const Result<> read = readPrefabFiles(level_, linked, file_, reads_); !read) {
      const Id& id = read.error().id;
      return entries_.addError(report_.sourceMap.locationOf({Kind::prefab, id}),
                               "prefab " + inQuotes(id) + ": " + read.error().cause, id);
    }
    readPendingOverrides(entries_);
    if (!report_.failures.empty()) return;
    if (const Result<> expanded =
            role_ == FileRole::level ? expandInstances(level_) : orderPrefabs(level_).map([](const auto&) {});
        !expanded) {
      const Failure& failure = expanded.error();
      if (role_ == FileRole::prefab) reads_.refusal = failure;
      return entries_.addError(report_.sourceMap.locationOf(sourceRefOf(failure.key, {Kind::group, failure.id})),
                               failure.cause, failure.id);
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
        return entries_.addError(report_.sourceMap.locationOf(refOf(kind, *entry)),
                                 nameOf(kind) + (" " + inQuotes(entry->id)) + ": " + valid.error().cause, entry->id);
      }
    }
  }

  void checkCycles() {
    for (const Group* group : groupsInCycles(level_)) {
      if (group->group == group->id) continue;
      entries_.addError(report_.sourceMap.locationOf(refOf(*group)),
                        "group " + inQuotes(group->id) + " contains itself, through " + inQuotes(group->group),
                        group->id);
    }
    for (const Object* object : parentsInCycles(level_)) {
      if (object->parent == object->id) continue;
      entries_.addError(
          report_.sourceMap.locationOf(refOf(*object)),
          "object " + inQuotes(object->id) + " follows itself, through its parent " + inQuotes(object->parent),
          object->id);
    }
  }

  const YamlTree& tree_;
  const YamlNode& root_;
  const std::string& file_;
  FileRole role_;
  LinkedFileReads& reads_;
  ParseReport report_;
  Level& level_ = report_.level;
  EntryReader entries_{tree_, file_, report_};
  bool isNewer_ = false;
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
