// A record is three 64-bit numbers (where it ends, how many values it has, their length), a name with its length
// before it, the values, and then its own records.
#include "editor/io/export/fbx_repair.h"

#include <QtEndian>

namespace limen::io {
namespace {

constexpr std::size_t kFileHead = 27;
constexpr std::size_t kRecordHead = 25;
/// The file ends with an id, zeros up to a multiple of its length, and a tail.
constexpr std::size_t kFooterId = 16;
constexpr std::size_t kFooterTail = 144;

/// Copies the records from `at` up to `limit`, and ends their list. Returns where the last one ended.
std::size_t copyRecords(std::string_view bytes, std::size_t at, std::size_t limit, bool isDate, std::string& copy) {
  while (at + kRecordHead <= limit) {
    const auto end = qFromLittleEndian<quint64>(&bytes[at]);
    if (end <= at || end > limit) break;
    const auto valuesLength = qFromLittleEndian<quint64>(&bytes[at + 16]);
    const std::string_view name = bytes.substr(at + kRecordHead, static_cast<unsigned char>(bytes[at + 24]));
    const std::size_t children = at + kRecordHead + name.size() + valuesLength;
    const std::size_t start = copy.size();
    copy += bytes.substr(at, children - at);
    if (isDate && name != "Version") qToLittleEndian<qint32>(name == "Year" ? 2000 : 1, &copy[copy.size() - 4]);
    if (children < end || valuesLength == 0) copyRecords(bytes, children, end, name == "CreationTimeStamp", copy);
    qToLittleEndian<quint64>(copy.size(), &copy[start]);
    at = end;
  }
  copy.append(kRecordHead, '\0');
  return at;
}

}  // namespace

std::string mendedFbx(std::string_view bytes) {
  std::string copy(bytes.substr(0, kFileHead));
  const std::size_t end = copyRecords(bytes, kFileHead, bytes.size(), false, copy);
  copy += bytes.substr(bytes.find_first_not_of('\0', end), kFooterId);
  copy.append(kFooterId - copy.size() % kFooterId, '\0');
  return copy += bytes.substr(bytes.size() - kFooterTail);
}

}  // namespace limen::io
