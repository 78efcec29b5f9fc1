#include "editor/assets/images.h"

#include <stb_image.h>

#include <QBuffer>
#include <QImageReader>
#include <cstring>

#include "editor/level/files.h"
#include "editor/level/value_text.h"

namespace limen {
namespace {

constexpr std::size_t kMostImageBytes = std::size_t{512} << 20;

Result<SharedImage> imageFrom(QImage picture, const std::string& whyNull) {
  if (picture.isNull()) return fail("cannot be read as a picture: " + whyNull);
  const QSize size = picture.size().boundedTo({kLargestImageSide, kLargestImageSide});
  picture = picture.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
  picture.convertTo(QImage::Format_RGBA8888);
  render::Image image{{size.width(), size.height()}, std::vector<glm::u8vec4>(picture.sizeInBytes() / 4)};
  std::memcpy(&image.pixels[0].r, picture.constBits(), picture.sizeInBytes());
  return std::make_shared<const render::Image>(std::move(image));
}

}  // namespace

Result<SharedImage> readImage(const std::filesystem::path& file) {
  const Result<std::string> bytes = readFile(file, kMostImageBytes);
  if (!bytes) return fail("fails to load: " + bytes.error().cause);
  return decodeImage(*bytes, file.extension().string().erase(0, 1).c_str());
}

Result<SharedImage> decodeImage(std::span<const char> bytes, const char* ending) {
  // Qt reads no compressed TGA, and that is the usual kind.
  if (sameButForCase(ending, "tga")) {
    glm::ivec2 size(0);
    stbi_uc* pixels = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                                            static_cast<int>(bytes.size()), &size.x, &size.y, nullptr, 4);
    return imageFrom(QImage(pixels, size.x, size.y, QImage::Format_RGBA8888, stbi_image_free, pixels),
                     "it is damaged, or no TGA");
  }
  QBuffer buffer;
  buffer.setData(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)));
  QImageReader reader(&buffer);
  const QImage picture = reader.read();
  return imageFrom(picture, reader.errorString().toStdString());
}

render::Texture missingPicture() {
  constexpr glm::u8vec4 kLoud{0xff, 0x30, 0xd0, 0xff};
  constexpr glm::u8vec4 kDark{0x30, 0x20, 0x38, 0xff};
  static const auto image = std::make_shared<const render::Image>(render::Image{{2, 2}, {kLoud, kDark, kDark, kLoud}});
  return {.image = image, .sharp = true};
}

}  // namespace limen
