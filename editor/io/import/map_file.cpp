#include "editor/io/import/map_file.h"

#include <QStringDecoder>
#include <QStringList>

#include "editor/engine/level/value_text.h"

namespace limen::io {
namespace {

constexpr std::size_t kMaxBrushFaces = 512;
constexpr double kMaxMapNumber = 5e9;

/// The Standard format projects a texture along the nearest axis, and then rotates it in that plane.
UvAxes standardAxesOf(const glm::dvec3& normal, double degrees) {
  const glm::dvec3 size = glm::abs(normal);
  const bool isFloor = size.z >= std::max(size.x, size.y) - 1e-9;
  const glm::dvec3 first = !isFloor && size.x >= size.y - 1e-9 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0);
  const glm::dvec3 second = isFloor ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, 1);
  const double sine = std::sin(glm::radians(degrees));
  const double cosine = std::cos(glm::radians(degrees));
  return {first * cosine + second * sine, first * sine - second * cosine};
}

/// After an error it reads nothing more, and each of its functions returns an empty value.
class MapParser {
 public:
  explicit MapParser(std::string_view text) : text_(text) {}

  Result<MapFile> parse() && {
    for (advance(); !isAtEnd();) readEntity();
    if (map_.entities.empty()) refuse("the file holds no entities; a map starts with '{'");
    return failure_ ? Result<MapFile>(tl::unexpected(*failure_)) : std::move(map_);
  }

 private:
  bool isAtEnd() const { return failure_ || (token_.empty() && !isQuoted_); }
  bool isAt(std::string_view symbol) const { return !failure_ && !isQuoted_ && token_ == symbol; }

  void refuse(const std::string& cause) {
    if (!failure_) failure_ = Failure{cause, {}, location_};
  }
  void refuseToken(const std::string& expected) {
    refuse("expected " + expected + ", not " + (isAtEnd() ? "the end of the file" : inQuotes(token_)));
  }

  void skipSpaceAndComments() {
    for (; offset_ < text_.size(); ++offset_) {
      if (text_.substr(offset_).starts_with("//"))
        offset_ = std::min(text_.find_first_of("\r\n", offset_), text_.size()) - 1;
      else if (static_cast<unsigned char>(text_[offset_]) > ' ')
        break;
      if (text_[offset_] == '\n' || (text_[offset_] == '\r' && !text_.substr(offset_).starts_with("\r\n"))) {
        ++line_;
        lineStart_ = offset_ + 1;
      }
    }
  }

  /// A texture's name may hold brackets, as in "{fence".
  void advance(bool isTextureNext = false) {
    skipSpaceAndComments();
    location_ = {line_, static_cast<int>(offset_ - lineStart_) + 1};
    const std::string_view rest = text_.substr(offset_);
    isQuoted_ = rest.starts_with('"');
    std::size_t length = 0;
    if (isQuoted_) {
      // An escaped quote is one that more text follows. A value may also end in a backslash.
      const auto isEscaped = [&](std::size_t at) {
        return rest[at - 1] == '\\' && at + 1 < rest.size() && rest[at + 1] != '\r' && rest[at + 1] != '\n';
      };
      length = rest.find_first_of("\"\r\n", 1);
      while (length != std::string_view::npos && rest[length] == '"' && isEscaped(length))
        length = rest.find_first_of("\"\r\n", length + 1);
      if (length == std::string_view::npos || rest[length] != '"')
        return refuse("this quote is not closed on its line");
      token_ = rest.substr(1, length++ - 1);
    } else {
      const auto isBracket = [&](std::size_t at) {
        return !isTextureNext && std::string_view("(){}[]").find(rest[at]) != std::string_view::npos;
      };
      while (length < rest.size() && static_cast<unsigned char>(rest[length]) > ' ' && !isBracket(length)) ++length;
      token_ = rest.substr(0, std::max<std::size_t>(length, 1));
      length = token_.size();
    }
    offset_ += length;
  }

  void expect(const char* symbol, bool isTextureNext = false) {
    isAt(symbol) ? advance(isTextureNext) : refuseToken(inQuotes(symbol));
  }

  double readNumber() {
    const double number = parseNumber(token_).value_or(std::numeric_limits<double>::infinity());
    std::abs(number) <= kMaxMapNumber ? advance() : refuseToken("a number");
    return failure_ ? 0 : number;
  }

  glm::dvec3 readVector() { return glm::dvec3{readNumber(), readNumber(), readNumber()}; }

  void readEntity() {
    MapEntity& entity = map_.entities.emplace_back(MapEntity{.location = location_});
    expect("{");
    while (!isAtEnd() && !isAt("}")) {
      if (isAt("{")) {
        readBrush(entity);
        continue;
      }
      if (!isQuoted_) return refuseToken("a key in quotes, a brush or '}'");
      const std::string key(token_);
      advance();
      if (!isQuoted_) return refuseToken("the value of " + inQuotes(key) + " in quotes");
      entity.keys.emplace_back(key, token_);
      advance();
    }
    expect("}");
  }

  void readBrush(MapEntity& entity) {
    expect("{");
    if (!isQuoted_ && (token_.starts_with("patchDef") || token_.starts_with("brushDef"))) {
      ++map_.patches;
      for (int depth = 1; depth > 0 && !failure_; advance()) {
        if (isAtEnd()) refuseToken("'}'");
        depth += isAt("{") ? 1 : isAt("}") ? -1 : 0;
      }
      return;
    }
    std::vector<MapFace>& faces = entity.brushes.emplace_back();
    while (!isAtEnd() && !isAt("}")) {
      if (faces.size() == kMaxBrushFaces)
        return refuse("a brush may have at most " + std::to_string(kMaxBrushFaces) + " faces");
      if (std::optional<MapFace> face = readFace()) faces.push_back(std::move(*face));
    }
    expect("}");
  }

  /// Nothing if its three points lie on one line.
  std::optional<MapFace> readFace() {
    std::array<glm::dvec3, 3> points{};
    for (glm::dvec3& point : points) {
      expect("(");
      point = readVector();
      expect(")", &point == &points.back());
    }
    const glm::dvec3 normal = glm::cross(points[2] - points[0], points[1] - points[0]);
    MapFace face{Plane::through(points[0], glm::normalize(normal)), std::string(token_)};
    if (isAtEnd()) refuseToken("a texture's name");
    advance();
    const bool isValve = isAt("[");
    for (int axis = 0; axis < 2; ++axis) {
      if (isValve) expect("[");
      if (isValve) (axis == 0 ? face.texels.u : face.texels.v) = readVector();
      face.texels.shift[axis] = readNumber();
      if (isValve) expect("]");
    }
    const double degrees = readNumber();
    if (!isValve) {
      const UvAxes axes = standardAxesOf(face.plane.normal, degrees);
      face.texels = {axes.u, axes.v, face.texels.shift};
    }
    for (glm::dvec3* axis : {&face.texels.u, &face.texels.v}) {
      if (const double scale = readNumber(); std::abs(scale) > 1e-6) *axis /= scale;
    }
    for (int index = 0; !isAtEnd() && !isAt("(") && !isAt("}"); ++index) {
      const auto number = static_cast<std::uint32_t>(static_cast<std::int64_t>(readNumber()));
      if (index < 2) (index == 0 ? face.contents : face.flags) = number;
    }
    return glm::length(normal) > 1e-9 ? std::optional(std::move(face)) : std::nullopt;
  }

  std::string_view text_;
  std::size_t offset_ = 0;
  std::size_t lineStart_ = 0;
  int line_ = 1;
  std::string_view token_;
  bool isQuoted_ = false;
  SourceLocation location_;  // of the token
  MapFile map_;
  std::optional<Failure> failure_;
};

}  // namespace

const std::string& MapEntity::value(std::string_view key) const {
  static const std::string none;
  const auto found = std::ranges::find(keys, key, &CustomProperties::value_type::first);
  return found == keys.end() ? none : found->second;
}

std::optional<glm::dvec3> MapEntity::vector(std::string_view key) const {
  const QStringList parts = QString::fromStdString(value(key)).split(' ', Qt::SkipEmptyParts);
  glm::dvec3 numbers(0);
  for (int axis = 0; axis < 3; ++axis) {
    const std::optional<double> number = parseNumber(parts.value(axis).toStdString());
    if (!number) return {};
    numbers[axis] = *number;
  }
  return numbers;
}

Result<MapFile> parseMap(std::string_view bytes, const std::string& file) {
  const QByteArrayView view(bytes.data(), static_cast<qsizetype>(bytes.size()));
  const std::string text =
      QString(QStringDecoder(QStringConverter::encodingForData(view).value_or(QStringConverter::Utf8))(view))
          .toStdString();
  Result<MapFile> map = MapParser(text).parse();
  if (!map) map.error().file = file;
  return map;
}

}  // namespace limen::io
