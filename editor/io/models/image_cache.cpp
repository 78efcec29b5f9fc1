#include "editor/io/models/image_cache.h"

#include <stb_image.h>

#include <QBuffer>
#include <QCryptographicHash>
#include <QImageReader>
#include <cstring>

#include "editor/engine/level/value_text.h"
#include "editor/io/file_io.h"

namespace limen::io {
namespace {

constexpr std::size_t kMaxImageBytes = std::size_t{512} << 20;
constexpr int kMaxDecodedSide = 16384;

std::string digestOf(std::span<const std::byte> bytes) {
  return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha1).toStdString();
}

tl::unexpected<Failure> tooLarge() {
  return fail("has more than the limit of " + std::to_string(kMaxDecodedSide) + " pixels a side");
}

Result<SharedImage> imageFrom(QImage decoded, const std::string& errorText, bool isJpeg = false) {
  if (decoded.isNull()) return fail("cannot be read as an image: " + errorText);
  const QSize size = decoded.size().boundedTo({kMaxImageSide, kMaxImageSide});
  decoded = decoded.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
  decoded.convertTo(QImage::Format_RGBA8888);
  renderer::Image image{{size.width(), size.height()}, std::vector<glm::u8vec4>(decoded.sizeInBytes() / 4), isJpeg};
  std::memcpy(&image.pixels[0].r, decoded.constBits(), decoded.sizeInBytes());
  return std::make_shared<const renderer::Image>(std::move(image));
}

Result<SharedImage> decodeImage(std::span<const char> bytes, const char* extension) {
  // Qt cannot read compressed TGA, which is the usual kind.
  if (equalsIgnoreCase(extension, "tga")) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto length = static_cast<int>(bytes.size());
    glm::ivec2 size(0);
    stbi_info_from_memory(data, length, &size.x, &size.y, nullptr);
    if (std::max(size.x, size.y) > kMaxDecodedSide) return tooLarge();
    stbi_uc* pixels = stbi_load_from_memory(data, length, &size.x, &size.y, nullptr, 4);
    return imageFrom(QImage(pixels, size.x, size.y, QImage::Format_RGBA8888, stbi_image_free, pixels),
                     "it is damaged, or not a TGA");
  }
  // In MB: the largest image, at 16 bits a channel. Qt's default limit refuses an image of 8192 pixels a side.
  static std::once_flag raised;
  std::call_once(raised, QImageReader::setAllocationLimit, 2048);
  QBuffer buffer;
  buffer.setData(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)));
  QImageReader reader(&buffer);
  if (std::max(reader.size().width(), reader.size().height()) > kMaxDecodedSide) return tooLarge();
  const bool isJpeg = reader.format() == "jpeg";
  QImage decoded = reader.read();
  return imageFrom(std::move(decoded), reader.errorString().toStdString(), isJpeg);
}

}  // namespace

Result<SharedImage> ImageCache::read(const std::filesystem::path& file) {
  const Result<std::string> bytes = readFile(file, kMaxImageBytes);
  if (!bytes) return fail("fails to load: " + bytes.error().cause);
  return decode(*bytes, file.extension().string().erase(0, 1).c_str());
}

Result<SharedImage> ImageCache::decode(std::span<const char> bytes, const char* extension) {
  return findOrCreate(digestOf(std::as_bytes(bytes)), [&] { return decodeImage(bytes, extension); });
}

SharedImage ImageCache::intern(renderer::Image image) {
  const std::string key = digestOf(std::as_bytes(std::span(image.pixels))) + std::to_string(image.size.x);
  return findOrCreate(key, [&] { return std::make_shared<const renderer::Image>(std::move(image)); }).value();
}

Result<SharedImage> ImageCache::findOrCreate(const std::string& key,
                                             const std::function<Result<SharedImage>()>& create) {
  std::shared_ptr<Slot> slot;
  {
    const std::scoped_lock lock(mutex_);
    std::erase_if(slots_,
                  [](const auto& pair) { return pair.second.use_count() == 1 && pair.second->image.expired(); });
    slot = slots_.try_emplace(key, std::make_shared<Slot>()).first->second;
  }
  // A second thread that wants the same image waits for the first.
  const std::scoped_lock lock(slot->mutex);
  if (SharedImage cached = slot->image.lock()) return cached;
  Result<SharedImage> created = create();
  if (created) slot->image = *created;
  return created;
}

}  // namespace limen::io
