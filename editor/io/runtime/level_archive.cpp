#include "editor/io/runtime/level_archive.h"

#include <cereal/types/map.hpp>
#include <cereal/types/variant.hpp>
#include <sstream>

#include "editor/engine/level/file_layout.h"
#include "editor/io/runtime/asset_serialization.h"
#include "editor/io/runtime/bake_archive.h"

namespace limen::inline level {

template <class Archive>
void serialize(Archive& archive, Color& color) {
  archive(color.red, color.green, color.blue);
}

}  // namespace limen::inline level

namespace limen::io {
namespace {

/// An entry's values that are not defaults, and its assets, by their row in its kind's property table.
struct EntryRecord {
  Id id;
  Id space;
  std::map<std::uint16_t, Value> values;
  std::map<std::uint16_t, SharedAsset> assets;
  std::vector<EntryRecord> items;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(id, space, values, assets, items);
  }
};

using LevelRecord = std::map<Kind, std::vector<EntryRecord>>;

EntryRecord recordOf(Kind kind, const Entry& entry) {
  EntryRecord record{entry.id, isSpaceEntry(kind) ? static_cast<const SpaceEntry&>(entry).space : Id()};
  const std::span<const Property> properties = propertiesOf(kind);
  for (std::size_t row = 0; row < properties.size(); ++row) {
    const Property& property = properties[row];
    Value value = property.get(entry);
    if (value == defaultOf(kind, property)) continue;
    if (property.type == PropertyType::path) {
      // Play shows no entity.
      if (property.assetKind == AssetKind::folder || kind == Kind::entityType) continue;
      value = std::filesystem::path(std::get<std::string>(value)).filename().string();
      record.assets[row] = property.getAsset(entry);
    }
    record.values[row] = std::move(value);
  }
  if (const std::optional<Collection> list = itemListOf(kind)) {
    visitItems(kind, entry, [&](const auto& items) {
      for (const Entry& item : items) record.items.push_back(recordOf(list->kind, item));
    });
  }
  return record;
}

void applyRecord(const EntryRecord& record, Kind kind, Entry& entry) {
  entry.id = record.id;
  if (isSpaceEntry(kind)) static_cast<SpaceEntry&>(entry).space = record.space;
  for (const auto& [row, value] : record.values) propertiesOf(kind)[row].set(entry, value);
  for (const auto& [row, asset] : record.assets) propertiesOf(kind)[row].setAsset(entry, asset);
  if (const std::optional<Collection> list = itemListOf(kind)) {
    visitItems(kind, entry, [&](auto& items) {
      for (const EntryRecord& item : record.items) applyRecord(item, list->kind, items.emplace_back());
    });
  }
}

}  // namespace

std::string writeLevelArchive(const Level& level, const ImageEncoder& encodeImage, const scene::SharedBake& bake) {
  LevelRecord records{{Kind::settings, {recordOf(Kind::settings, level.settings)}}};
  for (std::size_t index = 0; index < kKindCount; ++index) {
    const auto kind = static_cast<Kind>(index);
    visitTable(level, kind, [&](const auto& table) {
      for (const Entry* entry : table.inOrder()) records[kind].push_back(recordOf(kind, *entry));
    });
  }
  std::ostringstream stream;
  cereal::UserDataAdapter<const ImageEncoder, cereal::PortableBinaryOutputArchive> archive(encodeImage, stream);
  archive(records, bake ? writeBakeArchive(*bake) : "");
  return std::move(stream).str();
}

LevelArchive readLevelArchive(std::string_view bytes) {
  std::istringstream stream{std::string(bytes)};
  cereal::PortableBinaryInputArchive archive(stream);
  LevelRecord records;
  std::string bake;
  archive(records, bake);
  Level level;
  applyRecord(records.at(Kind::settings).at(0), Kind::settings, level.settings);
  for (const auto& ofKind : records) {
    visitTable(level, ofKind.first, [&]<class T>(Table<T>& table) {
      for (const EntryRecord& record : ofKind.second) {
        T entry;
        applyRecord(record, ofKind.first, entry);
        table.put(std::move(entry));
      }
    });
  }
  return {level, bake.empty() ? nullptr : readBakeArchive(bake)};
}

}  // namespace limen::io
