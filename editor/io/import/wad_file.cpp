#include "editor/io/import/wad_file.h"

#include <QtEndian>

namespace limen::io {
namespace {

constexpr std::size_t kHeaderBytes = 12;
constexpr std::size_t kDirectoryEntryBytes = 32;
constexpr std::size_t kTextureHeaderBytes = 40;
constexpr std::size_t kPaletteBytes = 768;
constexpr std::size_t kMaxTextureSide = 4096;

/// The red, green and blue of each colour index, for a WAD2 that holds no palette.
constexpr const char* kQuakePalette =
    "0000000f0f0f1f1f1f2f2f2f3f3f3f4b4b4b5b5b5b6b6b6b7b7b7b8b8b8b9b9b9babababbbbbbbcbcbcbdbdbdbebebeb"
    "0f0b07170f0b1f170b271b0f2f2313372b173f2f174b371b533b1b5b431f634b1f6b531f73571f7b5f238367238f6f23"
    "0b0b0f13131b1b1b272727332f2f3f37374b3f3f574747674f4f735b5b7f63638b6b6b977373a37b7baf8383bb8b8bcb"
    "0000000707000b0b001313001b1b002323002b2b072f2f073737073f3f074747074b4b0b53530b5b5b0b63630b6b6b0f"
    "0700000f00001700001f00002700002f00003700003f00004700004f00005700005f00006700006f00007700007f0000"
    "1313001b1b002323002f2b00372f004337004b3b075743075f47076b4b0b77530f8357138b5b13975f1ba3631faf6723"
    "2313072f170b3b1f0f4b2313572b17632f1f7337237f3b2b8f43339f4f33af632fbf772fcf8f2bdfab27efcb1ffff31b"
    "0b07001b13002b230f372b1347331b533723633f2b6f47337f533f8b5f479b6b53a77b5fb7876bc3937bd3a38be3b397"
    "ab8ba39f7f979373878b677b7f5b6f7753636b4b575f3f4b5737434b2f3743272f371f232b171b231313170b0b0f0707"
    "bb739faf6b8fa35f839757778b4f6b7f4b5f7343536b3b4b5f333f532b3747232b3b1f232f171b231313170b0b0f0707"
    "dbc3bbcbb3a7bfa39baf978ba3877b977b6f876f5f7b63536b57475f4b3b533f33433327372b1f271f171b130f0f0b07"
    "6f837b677b6f5f7367576b5f4f6357475b4f3f5347374b3f2f43372b3b2f2333271f2b1f1723170f1b130b130b070b07"
    "fff31befdf17dbcb13cbb70fbba70fab970b9b83078b73077b63076b53005b47004b37003b2b002b1f001b0f000b0700"
    "0000ff0b0bef1313df1b1bcf2323bf2b2baf2f2f9f2f2f8f2f2f7f2f2f6f2f2f5f2b2b4f23233f1b1b2f13131f0b0b0f"
    "2b00003b00004b07005f07006f0f007f1707931f07a3270bb7330fc34b1bcf632bdb7f3be3974fe7ab5fefbf77f7d38b"
    "a77b3bb79b37c7c337e7e3577fbfffabe7ffd7ffff6700008b0000b30000d70000ff0000fff393fff7c7ffffff9f5b53";

std::size_t integerAt(std::string_view bytes, std::size_t offset) {
  return qFromLittleEndian<quint32>(bytes.data() + offset);
}

bool holds(std::string_view bytes, std::size_t offset, std::size_t count) {
  return offset <= bytes.size() && count <= bytes.size() - offset;
}

}  // namespace

Result<WadFile> WadFile::parse(std::string bytes) {
  if (bytes.size() < kHeaderBytes || (!bytes.starts_with("WAD2") && !bytes.starts_with("WAD3")))
    return fail("it is not a WAD2 or WAD3 file");
  const std::size_t count = integerAt(bytes, 4);
  const std::size_t directory = integerAt(bytes, 8);
  if (!holds(bytes, directory, count * kDirectoryEntryBytes)) return fail("its directory is cut off");
  WadFile wad;
  wad.hasOwnPalettes_ = bytes.starts_with("WAD3");
  wad.palette_ = QByteArray::fromHex(kQuakePalette);
  for (std::size_t index = 0; index < count; ++index) {
    const std::size_t entry = directory + index * kDirectoryEntryBytes;
    const std::size_t offset = integerAt(bytes, entry);
    const char type = bytes[entry + 12];
    const std::string name = QByteArray(bytes.substr(entry + 16, 16).c_str()).toLower().toStdString();
    if (name == "palette" && holds(bytes, offset, kPaletteBytes))
      wad.palette_ = QByteArray(&bytes[offset], kPaletteBytes);
    if (type == 'D' || type == 'C') wad.offsets_.emplace(name, offset);
  }
  wad.bytes_ = std::move(bytes);
  return wad;
}

QImage WadFile::texture(const std::string& name) const {
  const auto found = offsets_.find(name);
  if (found == offsets_.end() || !holds(bytes_, found->second, kTextureHeaderBytes)) return {};
  const std::string_view lump = std::string_view(bytes_).substr(found->second);
  const std::size_t width = integerAt(lump, 16);
  const std::size_t height = integerAt(lump, 20);
  const std::size_t pixels = integerAt(lump, 24);
  if (std::min(width, height) == 0 || std::max(width, height) > kMaxTextureSide || !holds(lump, pixels, width * height))
    return {};
  // A WAD3 texture's palette follows its smallest mipmap and a count.
  const std::size_t ownPalette = integerAt(lump, 36) + (width / 8) * (height / 8) + 2;
  if (hasOwnPalettes_ && !holds(lump, ownPalette, kPaletteBytes)) return {};
  const auto* palette = reinterpret_cast<const uchar*>(hasOwnPalettes_ ? &lump[ownPalette] : palette_.constData());
  QList<QRgb> colors;
  for (std::size_t index = 0; index < kPaletteBytes; index += 3)
    colors << qRgb(palette[index], palette[index + 1], palette[index + 2]);
  if (name.starts_with('{')) colors.back() = qRgba(0, 0, 0, 0);
  QImage image = QImage(reinterpret_cast<const uchar*>(&lump[pixels]), static_cast<int>(width),
                        static_cast<int>(height), static_cast<qsizetype>(width), QImage::Format_Indexed8)
                     .copy();
  image.setColorTable(colors);
  return image;
}

}  // namespace limen::io
