#include "editor/io/fgd/fgd_file.h"

#include <QStringDecoder>
#include <QStringList>

#include "editor/engine/level/assets/asset_paths.h"
#include "editor/engine/level/entity_values.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/fgd/fgd_tokenizer.h"
#include "editor/io/file_io.h"
#include "editor/io/map_conventions.h"

namespace limen::io {
namespace {

namespace fs = std::filesystem;
using Tokens = std::span<const FgdToken>;

constexpr std::size_t kMaxFgdFiles = 100;
constexpr std::size_t kMaxFgdFields = 500000;

std::string lowercase(const std::string& text) { return QString::fromStdString(text).toLower().toStdString(); }

FieldType fieldTypeOf(const std::string& name) {
  static const std::map<std::string, FieldType> types{
      {"integer", FieldType::integer}, {"int", FieldType::integer},  {"float", FieldType::number},
      {"boolean", FieldType::flag},    {"bool", FieldType::flag},    {"choices", FieldType::choice},
      {"color255", FieldType::color},  {"color1", FieldType::color}, {"vector", FieldType::vector},
      {"origin", FieldType::vector},   {"angle", FieldType::vector}, {"target_destination", FieldType::reference}};
  const auto found = types.find(name);
  return found == types.end() ? FieldType::text : found->second;
}

std::vector<double> numbersIn(Tokens tokens) {
  std::vector<double> numbers;
  for (const FgdToken& token : tokens) {
    if (const std::optional<double> number = parseNumber(token.text)) numbers.push_back(*number);
  }
  return numbers;
}

/// A map's entity faces its +X, and Limen's its −Z.
void setMarkerSize(EntityType& type, const std::vector<double>& numbers) {
  if (numbers.size() != 3 && numbers.size() != 6) return;
  const auto cornerAt = [&](std::size_t first) {
    return glm::dvec3(-numbers[first + 1], numbers[first + 2], -numbers[first]) / kDefaultUnitsPerMetre;
  };
  const bool hasCorners = numbers.size() == 6;
  type.size = glm::max(glm::abs(hasCorners ? cornerAt(3) - cornerAt(0) : cornerAt(0)), 0.01);
  type.centre = hasCorners ? (cornerAt(0) + cornerAt(3)) / 2.0 + 0.0 : glm::dvec3(0);
}

/// A field takes the place of an inherited one with its name, or with its bit.
void putField(EntityType& type, EntityField field) {
  const auto isSameBit = [&](const EntityField& other) {
    return !field.packedIn.empty() && other.packedIn == field.packedIn && other.bit == field.bit;
  };
  std::erase_if(type.fields, isSameBit);
  const auto same = std::ranges::find(type.fields, field.name, &EntityField::name);
  if (same != type.fields.end() && field.packedIn.empty()) {
    *same = std::move(field);
    return;
  }
  if (same != type.fields.end()) field.name += '_' + std::to_string(field.bit);
  type.fields.push_back(std::move(field));
}

/// What the files that include each other share.
struct FgdDefinitions {
  fs::path folder;
  Table<EntityType> types;
  std::map<std::string, EntityType> bases;  // every class, by its lowercase name
  std::set<fs::path> files;
  std::size_t fieldCount = 0;
};

Result<> readFgd(std::string_view bytes, const fs::path& file, FgdDefinitions& definitions);

/// After the first failure it sees only the end of the file.
class FgdParser {
 public:
  FgdParser(Tokens tokens, fs::path file, FgdDefinitions& definitions)
      : rest_(tokens), file_(std::move(file)), definitions_(definitions) {}

  Result<> run() {
    while (!isAtEnd()) {
      const FgdToken& token = next();
      const std::string directive = lowercase(token.text);
      if (token.type != FgdToken::Type::word || !directive.starts_with('@')) {
        refuse(token, "expected a class such as @PointClass, not " + inQuotes(token.text));
      } else if (directive == "@include") {
        include(next());
      } else if (directive.ends_with("class")) {
        readClass(directive);
      } else {
        while (!isAtEnd() && !(peek().type == FgdToken::Type::word && peek().text.starts_with('@'))) next();
      }
    }
    return failure_ ? Result<>(tl::unexpected(*failure_)) : Result<>();
  }

 private:
  const FgdToken& peek() const { return rest_.front(); }
  bool isAtEnd() const { return peek().type == FgdToken::Type::end; }

  const FgdToken& next() {
    const FgdToken& token = peek();
    if (!isAtEnd()) rest_ = rest_.subspan(1);
    return token;
  }

  bool accept(char punctuation) {
    if (!peek().is(punctuation)) return false;
    next();
    return true;
  }

  void stop(const Failure& failure) {
    if (!failure_) failure_ = failure;
    rest_ = rest_.last(1);
  }

  void refuse(const FgdToken& token, const std::string& cause) { stop({cause, file_.string(), token.location}); }

  void refuseNext(const std::string& expected) {
    refuse(peek(), "expected " + expected + ", not " + (isAtEnd() ? "the end of the file" : inQuotes(peek().text)));
  }

  void expect(char punctuation) {
    if (!accept(punctuation)) refuseNext(inQuotes(std::string(1, punctuation)));
  }

  std::string expectValue(const std::string& what) {
    if (isAtEnd() || peek().type == FgdToken::Type::punctuation) refuseNext(what);
    return next().text;
  }

  /// What lies between a pair of parentheses, if they come next.
  Tokens readArguments() {
    if (!accept('(')) return {};
    const Tokens start = rest_;
    for (int depth = 0; !isAtEnd() && (depth > 0 || !peek().is(')')); next())
      depth += static_cast<int>(peek().is('(')) - static_cast<int>(peek().is(')'));
    const Tokens arguments = start.first(start.size() - rest_.size());
    expect(')');
    return arguments;
  }

  /// The values that follow colons, padded with empty ones.
  std::array<std::string, 3> readDetails() {
    std::array<std::string, 3> details;
    for (std::size_t index = 0; peek().is(':'); ++index) {
      const int line = next().location.line;
      // A word on a later line starts the next property.
      const bool hasValue = peek().type == FgdToken::Type::string ||
                            (peek().type == FgdToken::Type::word && peek().location.line == line);
      std::string value = hasValue ? next().text : "";
      if (index < details.size()) details[index] = std::move(value);
    }
    return details;
  }

  void include(const FgdToken& name) {
    const fs::path path = (file_.parent_path() / name.text).lexically_normal();
    if (!definitions_.files.insert(path).second) return;
    if (definitions_.files.size() > kMaxFgdFiles)
      return refuse(name, "more than " + std::to_string(kMaxFgdFiles) + " files are included");
    const Result<std::string> bytes = readLinkedFile(path);
    if (!bytes) return refuse(name, "cannot include " + inQuotes(name.text) + ": " + bytes.error().cause);
    if (const Result<> read = readFgd(*bytes, path, definitions_); !read) stop(read.error());
  }

  /// The first of these strings that names a file.
  std::string existingPathIn(Tokens arguments) const {
    for (const FgdToken& token : arguments) {
      std::error_code error;
      const fs::path path = file_.parent_path() / token.text;
      if (token.type == FgdToken::Type::string && is_regular_file(path, error))
        return relativeAssetPath(definitions_.folder, path);
    }
    return {};
  }

  void inherit(EntityType& type, const FgdToken& name) {
    const auto found = definitions_.bases.find(lowercase(name.text));
    if (found == definitions_.bases.end())
      return refuse(name, "the base class " + inQuotes(name.text) + " is not defined above");
    const EntityType& base = found->second;
    const EntityType unset;
    if (base.size != unset.size || base.centre != unset.centre)
      std::tie(type.size, type.centre) = std::tie(base.size, base.centre);
    if (base.color != unset.color) type.color = base.color;
    if (!base.icon.path.empty()) type.icon = base.icon;
    if (!base.model.path.empty()) type.model = base.model;
    for (const EntityField& field : base.fields) addField(type, field);
  }

  void addField(EntityType& type, EntityField field) {
    constexpr std::size_t kMaxFieldsOfType = 1000;
    if (++definitions_.fieldCount > kMaxFgdFields || type.fields.size() >= kMaxFieldsOfType)
      return refuse(peek(), "there are more than " + std::to_string(kMaxFieldsOfType) + " properties in a class, or " +
                                std::to_string(kMaxFgdFields) + " in all");
    putField(type, std::move(field));
  }

  /// The base classes come first, wherever they are named, so that the class's own size and colour win.
  void readClassHeader(EntityType& type) {
    std::vector<std::pair<std::string, Tokens>> attributes;
    while (!isAtEnd() && !peek().is('=')) {
      std::string name = lowercase(expectValue("'='"));
      attributes.emplace_back(std::move(name), readArguments());
    }
    std::ranges::stable_partition(attributes, [](const auto& attribute) { return attribute.first == "base"; });
    for (const auto& [name, arguments] : attributes) {
      const std::vector<double> numbers = numbersIn(arguments);
      if (name == "base") {
        for (const FgdToken& base : arguments) {
          if (!base.is(',')) inherit(type, base);
        }
      } else if (name == "size") {
        setMarkerSize(type, numbers);
      } else if (name == "color" && numbers.size() == 3) {
        const glm::dvec3 color(numbers[0], numbers[1], numbers[2]);
        const glm::u8vec3 bytes = glm::clamp(color * (std::ranges::max(numbers) > 1 ? 1.0 : 255.0), 0.0, 255.0);
        type.color = {bytes.r, bytes.g, bytes.b};
      } else if (name == "model" || name == "studio" || name == "iconsprite" || name == "sprite") {
        const std::string path = existingPathIn(arguments);
        const bool isImage = QStringList{".png", ".jpg", ".jpeg", ".tga", ".bmp", ".webp"}.contains(
            QString::fromStdString(fs::path(path).extension().string()), Qt::CaseInsensitive);
        (isImage ? type.icon : type.model).path = path;
      }
    }
    expect('=');
  }

  void readClass(const std::string& directive) {
    EntityType type;
    readClassHeader(type);
    const FgdToken& name = peek();
    type.id = expectValue("the class's name");
    type.help = readDetails()[0];
    type.isVolume = directive == "@solidclass";
    if (type.isVolume) type.size = glm::dvec3(2);
    expect('[');
    while (!isAtEnd() && !peek().is(']')) readProperty(type);
    expect(']');
    if (const Result<> valid = checkEntry(Kind::entityType, type); !valid) return refuse(name, valid.error().cause);
    if (directive != "@baseclass" && type.id != "worldspawn") definitions_.types.put(type);
    definitions_.bases.insert_or_assign(lowercase(type.id), type);
  }

  void readProperty(EntityType& type) {
    EntityField field;
    field.name = expectValue("a property's name");
    // Inputs and outputs are Source's own kind of signal.
    const bool isConnection = (field.name == "input" || field.name == "output") && !peek().is('(');
    if (isConnection) next();
    expect('(');
    const std::string typeName = lowercase(expectValue("the property's type"));
    expect(')');
    while (peek().type == FgdToken::Type::word && (peek().text == "readonly" || peek().text == "report")) next();
    const std::array<std::string, 3> details = readDetails();
    field.type = fieldTypeOf(typeName);
    field.label = details[0];
    field.defaultText = details[1];
    field.help = details[2];
    field.isFractional = typeName == "color1";
    if (accept('=')) readOptions(type, field, typeName == "flags");
    if (field.type == FieldType::choice) {
      if (!field.defaultText.empty() && std::ranges::count(field.choices, field.defaultText) == 0) {
        field.choices.push_back(field.defaultText);
        field.choiceLabels.push_back(field.defaultText);
      }
      if (field.choices.empty()) field.type = FieldType::text;
    }
    // Games are lenient about these types, so the default says what the property really holds.
    if (field.type == FieldType::integer && !parseFieldValue(field, field.defaultText)) field.type = FieldType::number;
    if (!parseFieldValue(field, field.defaultText)) field.type = FieldType::text;
    // An entity's id is its name.
    if (!isConnection && typeName != "flags" && field.name != "targetname") addField(type, std::move(field));
  }

  /// Each flag becomes a field, which is named after its label.
  void readOptions(EntityType& type, EntityField& field, bool areFlags) {
    expect('[');
    while (!isAtEnd() && !peek().is(']')) {
      const FgdToken& start = peek();
      const std::string value = expectValue("a value");
      const std::array<std::string, 3> details = readDetails();
      field.choices.push_back(value);
      field.choiceLabels.push_back(details[0].empty() ? value : details[0]);
      if (!areFlags) continue;
      const std::optional<double> bit = parseNumber(value);
      if (!bit) return refuse(start, "a flag's value must be a number, not " + inQuotes(value));
      if (*bit < 1 || *bit > 1 << 30) continue;
      QString name = QString::fromStdString(details[0]).toLower().left(40);
      std::ranges::replace_if(name, [](QChar character) { return !character.isLetterOrNumber(); }, ' ');
      name = name.simplified().replace(' ', '_');
      addField(type, {.name = name.isEmpty() ? "flag_" + value : name.toStdString(),
                      .type = FieldType::flag,
                      .label = details[0],
                      .help = details[2],
                      .defaultText = parseNumber(details[1]).value_or(0) != 0 ? "true" : "",
                      .packedIn = field.name,
                      .bit = static_cast<int>(*bit)});
    }
    expect(']');
  }

  Tokens rest_;
  fs::path file_;
  FgdDefinitions& definitions_;
  std::optional<Failure> failure_;
};

Result<> readFgd(std::string_view bytes, const fs::path& file, FgdDefinitions& definitions) {
  QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
  const Result<std::vector<FgdToken>> tokens = tokenizeFgd(QString(decoder(QByteArrayView(bytes))).toStdString());
  if (!tokens) return tl::unexpected(Failure{tokens.error().cause, file.string(), tokens.error().location});
  return FgdParser(*tokens, file, definitions).run();
}

}  // namespace

Result<Table<EntityType>> parseFgd(std::string_view bytes, const fs::path& file) {
  FgdDefinitions definitions{.folder = file.parent_path(), .files = {file.lexically_normal()}};
  return readFgd(bytes, file, definitions).map([&] { return std::move(definitions.types); });
}

std::set<fs::path> filesOfFgd(const fs::path& file) {
  FgdDefinitions definitions{.folder = file.parent_path(), .files = {file.lexically_normal()}};
  std::ignore = readFgd(readLinkedFile(file).value_or(""), file, definitions);
  return definitions.files;
}

}  // namespace limen::io
