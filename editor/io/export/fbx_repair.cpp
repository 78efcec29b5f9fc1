#include "editor/io/export/fbx_repair.h"

#include <QtEndian>

namespace limen::io {
namespace {

constexpr std::size_t kFileHeaderSize = 27;
/// End offset, value count and values' length (64 bits each), and name length. Name, values and children follow.
constexpr std::size_t kRecordHeaderSize = 25;
/// The file ends with an id, zeros up to a multiple of its length, and a tail.
constexpr std::size_t kFooterIdSize = 16;
constexpr std::size_t kFooterTailSize = 144;

/// Copies the records from `at` up to `limit`, and adds a null record. Returns the offset where the last one ended.
std::size_t copyRecords(std::string_view bytes, std::size_t at, std::size_t limit, bool isDate, std::string& copy) {
  while (at + kRecordHeaderSize <= limit) {
    const auto end = qFromLittleEndian<quint64>(&bytes[at]);
    if (end <= at || end > limit) break;
    const auto valuesLength = qFromLittleEndian<quint64>(&bytes[at + 16]);
    const std::string_view name = bytes.substr(at + kRecordHeaderSize, static_cast<unsigned char>(bytes[at + 24]));
    const std::size_t children = at + kRecordHeaderSize + name.size() + valuesLength;
    const std::size_t start = copy.size();
    copy += bytes.substr(at, children - at);
    if (isDate && name != "Version") qToLittleEndian<qint32>(name == "Year" ? 2000 : 1, &copy[copy.size() - 4]);
    if (children < end || valuesLength == 0) copyRecords(bytes, children, end, name == "CreationTimeStamp", copy);
    qToLittleEndian<quint64>(copy.size(), &copy[start]);
    at = end;
  }
  copy.append(kRecordHeaderSize, '\0');
  return at;
}

}  // namespace

std::string repairFbx(std::string_view bytes) {
  std::string copy(bytes.substr(0, kFileHeaderSize));
  const std::size_t end = copyRecords(bytes, kFileHeaderSize, bytes.size(), false, copy);
  copy += bytes.substr(bytes.find_first_not_of('\0', end), kFooterIdSize);
  copy.append(kFooterIdSize - copy.size() % kFooterIdSize, '\0');
  return copy += bytes.substr(bytes.size() - kFooterTailSize);
}

}  // namespace limen::io
