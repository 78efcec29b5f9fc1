#include "editor/io/models/gltf_file.h"

#include <meshoptimizer.h>

#include <QJsonDocument>
#include <QUrl>
#include <QtEndian>

#include "editor/engine/level/value_text.h"
#include "editor/io/file_io.h"
#include "editor/io/models/model_source.h"

namespace limen::io {
namespace {

constexpr std::size_t kMaxGltfBytes = std::size_t{2} << 30;
constexpr qint64 kMaxElements = 3 * kMaxModelTriangles;

struct ComponentType {
  int size = 0;
  double (*read)(const char* bytes) = nullptr;
  double divisor = 1;
};

template <class Number>
ComponentType componentTypeFor() {
  return {sizeof(Number), [](const char* bytes) -> double { return qFromLittleEndian<Number>(bytes); },
          std::is_integral_v<Number> ? static_cast<double>(std::numeric_limits<Number>::max()) : 1};
}

/// An unknown code gives a size of 0.
ComponentType componentTypeOf(int code) {
  switch (code) {
    case 5120: return componentTypeFor<qint8>();
    case 5121: return componentTypeFor<quint8>();
    case 5122: return componentTypeFor<qint16>();
    case 5123: return componentTypeFor<quint16>();
    case 5125: return componentTypeFor<quint32>();
    case 5126: return componentTypeFor<float>();
    default: return {};
  }
}

/// A size or an offset. An out-of-range one gives a value that exceeds every buffer.
qint64 sizeIn(const QJsonValue& value) {
  const qint64 size = value.toInteger();
  return size >= 0 && size < qint64{kMaxGltfBytes} ? size : qint64{kMaxGltfBytes};
}

std::string describePart(const char* kind, const QJsonValue& index) {
  return kind + (' ' + std::to_string(index.toInt(-1)));
}

struct GlbChunks {
  QByteArray json;
  QByteArray binary;
};

Result<GlbChunks> chunksOf(const QByteArray& bytes) {
  if (!bytes.startsWith("glTF")) return GlbChunks{bytes};
  GlbChunks chunks;
  for (qsizetype at = 12; at + 8 <= bytes.size();) {
    const qsizetype length = qFromLittleEndian<quint32>(bytes.data() + at);
    const QByteArray type = bytes.mid(at + 4, 4);
    if (length > bytes.size() - at - 8) return fail("it is cut short");
    if (type == "JSON") chunks.json = bytes.mid(at + 8, length);
    if (type.startsWith("BIN")) chunks.binary = bytes.mid(at + 8, length);
    at += 8 + length;
  }
  return chunks;
}

Result<QByteArray> readBytes(const std::filesystem::path& file) {
  if (std::error_code error; !is_regular_file(file, error)) return fail("the file does not exist");
  return readFile(file, kMaxGltfBytes).map(QByteArray::fromStdString);
}

Result<QByteArray> decodeMeshopt(const QByteArray& compressed, const QJsonValue& settings) {
  const qint64 count = sizeIn(settings["count"]);
  const qint64 stride = sizeIn(settings["byteStride"]);
  const QString mode = settings["mode"].toString();
  const QString filter = settings["filter"].toString("NONE");
  // meshoptimizer asserts these conditions.
  const bool isValid = mode == "TRIANGLES" || mode == "INDICES"
                           ? (stride == 2 || stride == 4) && (mode == "INDICES" || count % 3 == 0)
                           : stride % 4 == 0 && stride > 0 && stride <= 256;
  const bool fitsFilter = filter == "NONE" || (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) ||
                          (filter == "QUATERNION" && stride == 8) || (filter == "EXPONENTIAL" && stride % 4 == 0);
  const auto damaged = fail("is damaged, or in a newer kind of meshopt compression");
  if (!isValid || !fitsFilter || count * stride >= qint64{kMaxGltfBytes}) return damaged;

  QByteArray bytes(count * stride, 0);
  auto* decode = meshopt_decodeVertexBuffer;
  if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
  const auto* source = reinterpret_cast<const unsigned char*>(compressed.data());
  if (decode(bytes.data(), count, stride, source, compressed.size()) != 0) return damaged;
  if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
  if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
  if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
  return bytes;
}

}  // namespace

glm::dvec4 GltfValues::at(std::size_t index, glm::dvec4 fallback) const {
  for (int axis = 0; axis < std::min(components, 4); ++axis) fallback[axis] = numbers[index * components + axis];
  return fallback;
}

double normalisingDivisorOf(int componentType) { return componentTypeOf(componentType).divisor; }

std::optional<QByteArray> bytesOfDataUri(const QString& uri) {
  if (!uri.startsWith("data:")) return {};
  return QByteArray::fromBase64(QStringView(uri).sliced(uri.indexOf(',') + 1).toLatin1());
}

Result<GltfFile> GltfFile::open(const std::filesystem::path& file, Asset& asset) {
  const Result<GlbChunks> chunks = readBytes(file).and_then(chunksOf);
  if (!chunks) return tl::unexpected(chunks.error());
  QJsonParseError error;
  GltfFile gltf;
  gltf.root_ = QJsonDocument::fromJson(chunks->json, &error).object();
  if (error.error != QJsonParseError::NoError) {
    const qsizetype line = chunks->json.left(error.offset).count('\n') + 1;
    return fail("its JSON is invalid at line " + std::to_string(line) + ": " + error.errorString().toStdString());
  }
  for (const QJsonValue buffer : gltf.root_.value("buffers").toArray()) {
    const QString uri = buffer["uri"].toString();
    if (buffer["extensions"]["EXT_meshopt_compression"]["fallback"].toBool()) {
      gltf.buffers_.emplace_back();
    } else if (uri.isEmpty()) {
      gltf.buffers_.push_back(gltf.buffers_.empty() ? chunks->binary : QByteArray());
    } else if (const std::optional<QByteArray> embedded = bytesOfDataUri(uri)) {
      gltf.buffers_.push_back(*embedded);
    } else {
      const std::string name = QUrl::fromPercentEncoding(uri.toUtf8()).replace('\\', '/').toStdString();
      const std::filesystem::path bin = (file.parent_path() / name).lexically_normal();
      const Result<QByteArray> bytes = readBytes(asset.files.emplace_back(bin));
      if (!bytes) return fail("its buffer is in " + inQuotes(bin.filename().string()) + ", and " + bytes.error().cause);
      gltf.buffers_.push_back(*bytes);
    }
  }
  return gltf;
}

Result<QByteArray> GltfFile::bytesOf(const QJsonValue& range) const {
  const auto buffer = static_cast<std::size_t>(range["buffer"].toInt(-1));
  const qint64 offset = sizeIn(range["byteOffset"]);
  const qint64 length = sizeIn(range["byteLength"]);
  if (buffer >= buffers_.size()) return fail("does not exist, or names no buffer");
  if (offset + length > buffers_[buffer].size()) return fail("reaches past the end of its buffer");
  return QByteArray::fromRawData(buffers_[buffer].constData() + offset, length);
}

Result<QByteArray> GltfFile::bufferView(const QJsonValue& index) {
  if (const auto cached = views_.find(index.toInt(-1)); cached != views_.end()) return cached->second;
  const QJsonValue view = item("bufferViews", index);
  QJsonValue compression = view["extensions"]["EXT_meshopt_compression"];
  if (!compression.isObject()) compression = view["extensions"]["KHR_meshopt_compression"];
  Result<QByteArray> bytes = bytesOf(compression.isObject() ? compression : view);
  if (bytes && compression.isObject()) bytes = decodeMeshopt(*bytes, compression);
  if (!bytes) return fail(describePart("buffer view", index) + ' ' + bytes.error().cause);
  return views_[index.toInt()] = *bytes;
}

Result<> GltfFile::readElements(const QJsonValue& source, int componentType, bool isNormalised, GltfValues& values) {
  const Result<QByteArray> bytes = bufferView(source["bufferView"]);
  if (!bytes) return tl::unexpected(bytes.error());
  const ComponentType type = componentTypeOf(componentType);
  if (type.size == 0) return fail("its componentType is unknown");
  const qint64 size = type.size * values.components;
  const qint64 stride = std::max(sizeIn(item("bufferViews", source["bufferView"])["byteStride"]), size);
  const qint64 offset = sizeIn(source["byteOffset"]);
  const auto count = static_cast<qint64>(values.count());
  if (count > 0 && offset + (count - 1) * stride + size > bytes->size())
    return fail("it reaches past the end of its buffer view");
  for (qint64 index = 0; index < std::ssize(values.numbers); ++index) {
    const double number = type.read(bytes->constData() + offset + index / values.components * stride +
                                    index % values.components * type.size);
    values.numbers[index] = isNormalised ? std::max(number / type.divisor, -1.0) : number;
  }
  return {};
}

Result<GltfValues> GltfFile::accessor(const QJsonValue& index) {
  static const std::map<QString, int> widths{{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
  const QJsonValue entry = item("accessors", index);
  const auto invalid = [&](const std::string& cause) { return fail(describePart("accessor", index) + ": " + cause); };
  const auto width = widths.find(entry["type"].toString());
  if (width == widths.end()) return invalid("it does not exist, or its type is unknown");
  const qint64 count = sizeIn(entry["count"]);
  if (count * width->second > 4 * kMaxElements) return invalid("it has too many elements");
  // Checked before allocating: each component takes at least one byte.
  const qint64 available = entry["bufferView"].isUndefined()
                               ? kMaxElements / 4
                               : sizeIn(item("bufferViews", entry["bufferView"])["byteLength"]);
  if (count * width->second > available) return invalid("it reaches past the end of its buffer view");
  const int componentType = entry["componentType"].toInt();
  const bool isNormalised = entry["normalized"].toBool();
  GltfValues values{width->second, std::vector<double>(count * width->second)};
  Result<> read;
  if (!entry["bufferView"].isUndefined()) read = readElements(entry, componentType, isNormalised, values);
  if (!read) return invalid(read.error().cause);

  const QJsonValue sparse = entry["sparse"];
  if (!sparse.isObject()) return values;
  const qint64 sparseCount = std::min(sizeIn(sparse["count"]), count);
  GltfValues indices{1, std::vector<double>(sparseCount)};
  GltfValues replacements{values.components, std::vector<double>(sparseCount * values.components)};
  read = readElements(sparse["indices"], sparse["indices"]["componentType"].toInt(), false, indices);
  if (read) read = readElements(sparse["values"], componentType, isNormalised, replacements);
  if (!read) return invalid(read.error().cause);
  for (qint64 element = 0; element < sparseCount; ++element) {
    const double target = indices.numbers[element];
    if (!(target >= 0 && target < static_cast<double>(count))) return invalid("a sparse index is out of range");
    std::copy_n(&replacements.numbers[element * values.components], values.components,
                &values.numbers[static_cast<std::size_t>(target) * values.components]);
  }
  return values;
}

}  // namespace limen::io
