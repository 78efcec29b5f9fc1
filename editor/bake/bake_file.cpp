#include "editor/bake/bake_file.h"

#include <QByteArray>
#include <QCryptographicHash>

#include "editor/io/file_io.h"
#include "editor/io/runtime/bake_archive.h"

namespace limen::bake {
namespace {

/// The file is this line, the SHA-1 of the rest, and a compressed archive. Raise the number when the archive, the
/// meshes of shapes or the meaning of the light changes.
constexpr std::string_view kHeader = "Limen bake 1\n";
constexpr std::size_t kChecksumBytes = 20;
constexpr std::size_t kMaxBakeBytes = std::size_t{1} << 30;

std::string checksumOf(std::string_view bytes) {
  return QCryptographicHash::hash(bytes, QCryptographicHash::Sha1).toStdString();
}

scene::SharedBake decode(std::string_view bytes) {
  if (bytes.size() < kChecksumBytes || !bytes.starts_with(checksumOf(bytes.substr(kChecksumBytes)))) return nullptr;
  bytes.remove_prefix(kChecksumBytes);
  try {
    return io::readBakeArchive(
        qUncompress(reinterpret_cast<const uchar*>(bytes.data()), std::ssize(bytes)).toStdString());
  } catch (const std::exception&) {
    return nullptr;
  }
}

}  // namespace

std::filesystem::path bakeFileOf(const std::filesystem::path& level) {
  std::filesystem::path file = level;
  return level.extension() == ".bake" ? file.concat(".bake") : file.replace_extension(".bake");
}

Result<scene::SharedBake> loadBake(const std::filesystem::path& level) {
  const std::filesystem::path file = bakeFileOf(level);
  if (std::error_code error; !std::filesystem::is_regular_file(file, error)) return nullptr;
  return io::readFile(file, kMaxBakeBytes).and_then([&](std::string_view bytes) -> Result<scene::SharedBake> {
    if (!bytes.starts_with(kHeader))
      return io::failIn(file, "it is not baked light of this version of Limen; bake the level again");
    if (scene::SharedBake bake = decode(bytes.substr(kHeader.size()))) return bake;
    return io::failIn(file, "the baked light is damaged; bake the level again");
  });
}

std::string encodeBake(const scene::Bake& bake) {
  const std::string archive = io::writeBakeArchive(bake);
  const std::string compressed =
      qCompress(reinterpret_cast<const uchar*>(archive.data()), std::ssize(archive)).toStdString();
  return std::string(kHeader) + checksumOf(compressed) + compressed;
}

Result<> saveBake(const scene::Bake& bake, const std::filesystem::path& level) {
  return io::writeFile(bakeFileOf(level), encodeBake(bake));
}

}  // namespace limen::bake
