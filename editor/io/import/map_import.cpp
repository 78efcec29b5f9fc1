#include "editor/io/import/map_import.h"

#include "editor/edits/naming.h"
#include "editor/edits/property_edits.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/brush.h"
#include "editor/engine/level/assets/asset_paths.h"
#include "editor/engine/level/value_text.h"
#include "editor/engine/level/warp.h"
#include "editor/io/file_io.h"
#include "editor/io/import/map_textures.h"
#include "editor/io/map_entities.h"
#include "editor/io/yaml/level_file.h"
#include "editor/io/yaml/linked_files.h"
#include "editor/io/yaml/property_reader.h"

namespace limen::io {
namespace {

/// In metres. A brush that reaches this far is open on one side.
constexpr double kWorldLimit = 1e5;
// Quake 2's flags.
constexpr std::uint32_t kLiquidContents = 0x78;
constexpr std::uint32_t kClipContents = 0x10000;
constexpr std::uint32_t kIntangibleContents = 0x1008000;
constexpr std::uint32_t kUndrawnFlags = 0x384;

TextureRole roleOf(const MapFace& face) {
  if (face.contents & kIntangibleContents) return TextureRole::intangible;
  const TextureRole role = textureRoleOf(face.texture);
  if (role != TextureRole::drawn) return role;
  if (face.contents & kClipContents || face.flags & kUndrawnFlags) return TextureRole::undrawn;
  return face.contents & kLiquidContents ? TextureRole::liquid : role;
}

/// The keys that Limen does not turn into something else.
CustomProperties keptKeysOf(const MapEntity& entity) {
  CustomProperties kept;
  std::set<std::string_view> known{"mapversion"};
  if (entity.brushes.empty()) known.insert("origin");
  for (const auto& [key, value] : entity.keys) {
    if (!key.starts_with("_tb_") && !key.starts_with(kLimenKeyPrefix) && checkId(key) && known.insert(key).second)
      kept.emplace_back(key, value);
  }
  return kept;
}

/// The rotation whose −Z is where the entity looks. A map's angles count from its +X.
glm::dvec3 headingOf(const MapEntity& entity) {
  const double yaw = entity.vector("angles").value_or(glm::dvec3(parseNumber(entity.value("angle")).value_or(0))).y;
  return {0, std::remainder(yaw - 90, 360) + 0.0, 0};
}

/// Half-Life's `_light` is a colour and a brightness, or either alone.
double brightnessOf(const MapEntity& light) {
  const QStringList parts = QString::fromStdString(light.value("_light")).split(' ', Qt::SkipEmptyParts);
  return parseNumber(parts.size() == 1 || parts.size() == 4 ? parts.back().toStdString() : light.value("light"))
      .value_or(300);
}

class MapImporter {
 public:
  MapImporter(const MapFile& map, const MapImportRequest& request)
      : map_(map),
        request_(request),
        toLevel_(mapToLevel(request.unitsPerMetre)),
        textures_(request, map.entities[0], result_) {}

  Result<ImportedMap> run() && {
    const MapEntity& world = map_.entities[0];
    level_.settings.name = world.value("message");
    if (world.value("classname") == "worldspawn") level_.settings.properties = keptKeysOf(world);
    std::erase_if(level_.settings.properties,
                  [](const auto& pair) { return pair.first == "classname" || pair.first == "message"; });
    readLimenKeys(world, Kind::settings, level_.settings);
    if (const Result<> valid = checkEntry(Kind::settings, level_.settings); !valid) refuse(world, valid.error().cause);
    if (const Result<> read = readEntityTypes(world); !read) return tl::unexpected(read.error());
    world_ = addSpace(world);
    for (const MapEntity& entity : map_.entities) {
      if (!entity.value("_tb_id").empty()) containerEntities_.emplace(entity.value("_tb_id"), &entity);
    }
    for (const MapEntity& entity : map_.entities) {
      addEntity(entity);
      if (entryCountOf(level_) > kMaxEntries)
        refuse(entity, "a level may hold at most " + std::to_string(kMaxEntries) + " entries");
      if (failure_) return tl::unexpected(*failure_);
    }
    if (!level_.settings.spawn) level_.settings.spawn = otherSpawn_;
    textures_.warnOfMissing();
    const auto noteCount = [&](int count, const std::string& what) {
      if (count > 0) result_.notes.push_back(what + ": " + std::to_string(count) + ".");
    };
    noteCount(emptyBrushes_, "Brushes that enclose no volume, and are left out");
    noteCount(map_.patches, "Patches and brushes of later games, which are left out");
    noteCount(inexactTriggers_, "Trigger brushes that became the box around them");
    noteCount(inertEntities_, "Entities that keep their keys as custom properties, but do nothing in play");
    return checkChanges({{}, level_}).map([&] { return std::move(result_); }).map_error([&](Failure failure) {
      failure.file = request_.map.string();
      return failure;
    });
  }

 private:
  /// Where the contents of a TrenchBroom group or layer go.
  struct Container {
    Id space;
    Id group;
    glm::dvec3 origin{0};  ///< of the space, in the map
  };

  void refuse(const MapEntity& entity, const std::string& cause) {
    if (!failure_) failure_ = Failure{cause, request_.map.string(), entity.location};
  }

  Result<> readEntityTypes(const MapEntity& world) {
    constexpr std::string_view kExternal = "external:";
    std::filesystem::path file = request_.entityFile;
    if (const std::string& named = world.value("_tb_def"); file.empty() && named.starts_with(kExternal))
      file = request_.map.parent_path() / named.substr(kExternal.size());
    if (file.empty()) return {};
    std::error_code error;
    Settings& settings = level_.settings;
    settings.entityFile = relativeAssetPath(assetFolderOf(request_.levelFile), absolute(file, error));
    readEntityFile(level_, request_.levelFile);
    if (settings.entityFileError.empty()) return {};
    if (!request_.entityFile.empty()) return fail(settings.entityFileError);
    result_.warnings.push_back("The map's entity definitions are not used: " + settings.entityFileError);
    settings.entityFile = settings.entityFileError = {};
    return {};
  }

  void addGameEntity(const MapEntity& source, const EntityType& type, const Container& container,
                     const std::optional<Aabb>& volume = {}) {
    auto entity = entryAt<Entity>(source, Kind::entity, container);
    entity.type = type.id;
    // An `angle` of −1 is up, and of −2 down.
    const double angle = parseNumber(source.value("angle")).value_or(0);
    const glm::dvec3 angles = angle == -1   ? glm::dvec3(-90, 0, 0)
                              : angle == -2 ? glm::dvec3(90, 0, 0)
                                            : glm::dvec3(0, angle, 0);
    if (volume) {
      entity.position = roundNoise(volume->centre());
      entity.size = roundNoise(volume->size());
    } else {
      entity.rotation = rotationOfMapAngles(source.vector("angles").value_or(angles));
    }
    std::erase_if(entity.properties, [&](const auto& pair) {
      return pair.first == "classname" || (pair.first == "targetname" && pair.second == entity.id) ||
             (!volume && (pair.first == "angle" || pair.first == "angles"));
    });
    entity.properties = entityValuesOf(type, entity.properties);
    add(source, level_.entities, std::move(entity));
  }

  /// Reads the keys that an export of Limen's has written.
  void readLimenKeys(const MapEntity& entity, Kind kind, Entry& entry) {
    for (const Property& property : propertiesOf(kind)) {
      const std::string& text = entity.value(std::string(kLimenKeyPrefix) + property.key);
      if (text.empty()) continue;
      const auto tree = parseYaml(text, {});
      const Result<Value> value =
          tree ? readValue(property, tree->root) : fail(inQuotes(property.key) + " cannot be read");
      if (const Id* id = value ? std::get_if<Id>(&*value) : nullptr; id && property.refKind == Kind::material) {
        property.set(entry, textures_.materialFor(*id));
        continue;
      }
      value ? property.set(entry, *value) : refuse(entity, value.error().cause);
    }
  }

  Id idFor(Kind kind, const std::string& wanted, const char* fallback) const {
    return uniqueId(level_, kind, wanted.empty() ? fallback : toSingleLine(wanted, kMaxKeyBytes - 20));
  }

  Container addSpace(const MapEntity& entity) {
    Space space{{idFor(Kind::space, entity.value("_limen_space"), "main")}};
    readLimenKeys(entity, Kind::space, space);
    level_.spaces.put(space);
    return {space.id, {}, entity.vector("_limen_origin").value_or(glm::dvec3(0))};
  }

  Container addGroup(Container outer, const std::string& name, CustomProperties properties = {}) {
    const Id id = idFor(Kind::group, name, "group");
    level_.groups.put({{{id, std::move(properties)}, outer.space, outer.group}});
    outer.group = id;
    return outer;
  }

  Container containerOf(const MapEntity& entity, int depth = 0) {
    constexpr int kMaxGroupDepth = 100;
    const auto found =
        containerEntities_.find(entity.value(entity.value("_tb_group").empty() ? "_tb_layer" : "_tb_group"));
    return found == containerEntities_.end() || depth > kMaxGroupDepth ? world_ : contentsOf(*found->second, depth + 1);
  }

  /// For an entity that is a group or a layer.
  Container contentsOf(const MapEntity& entity, int depth = 0) {
    if (const auto known = containers_.find(&entity); known != containers_.end()) return known->second;
    containers_[&entity] = world_;  // in case it contains itself
    const bool isSpace = !entity.value("_limen_space").empty();
    CustomProperties keys = keptKeysOf(entity);
    std::erase(keys, CustomProperties::value_type("classname", "func_group"));
    const Container contents =
        isSpace ? addSpace(entity) : addGroup(containerOf(entity, depth), entity.value("_tb_name"), keys);
    return containers_[&entity] = contents;
  }

  template <class T>
  T entryAt(const MapEntity& entity, Kind kind, const Container& container) const {
    T entry;
    const std::string& classname = entity.value("classname");
    const std::string& name = entity.value("targetname");
    entry.id = idFor(kind, name.empty() ? classname : name, "entity");
    entry.space = container.space;
    entry.group = container.group;
    entry.position =
        roundNoise(transformPoint(toLevel_, entity.vector("origin").value_or(container.origin) - container.origin));
    entry.properties = keptKeysOf(entity);
    if (classname.starts_with("limen_"))
      std::erase_if(entry.properties,
                    [](const auto& pair) { return pair.first == "classname" || pair.first == "targetname"; });
    return entry;
  }

  template <class T>
  void add(const MapEntity& entity, Table<T>& table, T entry) {
    readLimenKeys(entity, refOf(entry).kind, entry);
    if (const Result<> valid = checkEntry(refOf(entry).kind, entry); !valid) refuse(entity, valid.error().cause);
    table.put(std::move(entry));
  }

  void addEntity(const MapEntity& entity) {
    const std::string& classname = entity.value("classname");
    if (classname == "worldspawn") return addBrushes(entity, world_);
    if (!entity.value("_tb_id").empty()) return addBrushes(entity, contentsOf(entity));
    const Container container = containerOf(entity);
    const EntityType* type = level_.entityTypes.find(classname);
    const auto isUnseen = [](const std::vector<MapFace>& faces) {
      return !faces.empty() && roleOf(faces[0]) == TextureRole::intangible;
    };
    const bool isTrigger = classname.starts_with("trigger_") || (type && std::ranges::all_of(entity.brushes, isUnseen));
    if (isTrigger && !entity.brushes.empty()) return addTrigger(entity, container, type);
    if (!entity.brushes.empty()) {
      inertEntities_ +=
          classname.starts_with("func_detail") || classname == "func_group" || classname.ends_with("illusionary") ? 0
                                                                                                                  : 1;
      const std::string& name = entity.value("targetname");
      return addBrushes(entity, addGroup(container, name.empty() ? classname : name, keptKeysOf(entity)));
    }
    if (classname == "limen_portal")
      return add(entity, level_.portals, entryAt<Portal>(entity, Kind::portal, container));
    if ((classname == "light" || classname.starts_with("light_")) && brightnessOf(entity) > 0)
      return addLight(entity, container);
    auto volume = entryAt<Volume>(entity, Kind::volume, container);
    if (classname.starts_with("info_player_")) {
      const Spawn spawn{container.space,
                        roundNoise(volume.position - glm::dvec3(0, kPlayerOriginHeight / request_.unitsPerMetre, 0)),
                        headingOf(entity)};
      if (!otherSpawn_) otherSpawn_ = spawn;
      if (classname == "info_player_start" && !level_.settings.spawn) {
        level_.settings.spawn = spawn;
        const auto isInSpawn = [](const auto& pair) {
          return pair.first == "classname" || pair.first == "angle" || pair.first == "angles";
        };
        // Its other keys need a volume to hold them.
        if (std::ranges::all_of(volume.properties, isInSpawn)) return;
      }
    }
    if (type && classname != "info_player_start") return addGameEntity(entity, *type, container);
    if (classname != "limen_volume") volume.size = glm::dvec3(kPointEntitySize);
    inertEntities_ += classname == "limen_volume" ? 0 : 1;
    add(entity, level_.volumes, std::move(volume));
  }

  void addLight(const MapEntity& entity, const Container& container) {
    auto light = entryAt<Light>(entity, Kind::light, container);
    light.id = uniqueId(level_, Kind::light, light.id, light.space);
    const std::optional<glm::dvec3> halfLifeColor = entity.vector("_light");
    // A Quake light fades evenly, to nothing at as many units as it is bright. This one matches it a third of the way.
    const double units = std::clamp(brightnessOf(entity), 1.0, 3000.0);
    light.range = roundNoise(units / request_.unitsPerMetre);
    light.intensity = std::min(1e4, std::round(units / 255 * 2 / 3 * light.range * light.range / 9 * 100) / 100);
    if (const std::optional<glm::dvec3> color = halfLifeColor ? halfLifeColor : entity.vector("_color")) {
      const glm::u8vec3 bytes =
          glm::clamp(*color * (std::max({color->r, color->g, color->b}) > 1 ? 1.0 : 255.0) + 0.5, 0.0, 255.0);
      light.color = {bytes.r, bytes.g, bytes.b};
    }
    std::erase_if(light.properties, [](const auto& pair) {
      return pair.first == "light" || pair.first == "_light" || pair.first == "_color" ||
             pair == CustomProperties::value_type("classname", "light");
    });
    add(entity, level_.lights, std::move(light));
  }

  std::optional<Brush> brushOf(const std::vector<MapFace>& faces, const Container& container, bool needsStyles) {
    const glm::dmat4 toSpace = toLevel_ * translation(-container.origin);
    Brush source;
    std::vector<Plane> planes;
    for (const MapFace& face : faces) {
      const Plane& plane = planes.emplace_back(transformed(face.plane, toSpace));
      const UvAxes uv =
          followedBy(transformed(face.texels, toSpace), glm::dmat3(glm::dmat2(1 / request_.unitsPerMetre)));
      const UvAxes usual = planarUvAxes(plane.normal);
      const bool isUsual = glm::distance(uv.u, usual.u) + glm::distance(uv.v, usual.v) + glm::length(uv.shift) < 1e-9;
      const TextureRole role = roleOf(face);
      source.solid.faces.push_back({plane});
      source.styles.push_back({needsStyles ? textures_.materialFor(face.texture) : Id(),
                               role == TextureRole::drawn || role == TextureRole::liquid,
                               isUsual ? std::nullopt : std::optional(uv)});
    }
    const Solid solid = intersectionOf(planes, Aabb{{}, {}}.grown(kWorldLimit));
    const Aabb allowed = Aabb{{}, {}}.grown(kWorldLimit - 1);
    const Aabb bounds = boundsOf(solid);
    Result<Brush> brush =
        allowed.contains(bounds.min) && allowed.contains(bounds.max) ? hullOf(verticesOf(solid), {source}) : fail({});
    emptyBrushes_ += brush ? 0 : 1;
    return brush ? std::optional(std::move(*brush)) : std::nullopt;
  }

  void addBrushes(const MapEntity& entity, const Container& container) {
    for (const std::vector<MapFace>& faces : entity.brushes) {
      std::optional<Brush> brush = entryCountOf(level_) > kMaxEntries ? std::nullopt : brushOf(faces, container, true);
      if (!brush) continue;
      Object object;
      object.id = uniqueId(level_, Kind::object, "brush-" + std::to_string(++brushCount_));
      object.space = container.space;
      object.group = container.group;
      object.position = roundNoise(boundsOf(brush->solid).centre());
      object.edit().isVisible = std::ranges::any_of(brush->styles, &FaceStyle::isDrawn);
      object.edit().isSolid =
          !entity.value("classname").ends_with("illusionary") && std::ranges::none_of(faces, [](const MapFace& face) {
            return roleOf(face) == TextureRole::liquid || roleOf(face) == TextureRole::intangible;
          });
      for (FaceStyle& style : brush->styles) style.isDrawn = style.isDrawn || !object.isVisible();
      setBrush(object, *brush);
      level_.objects.put(std::move(object));
    }
  }

  /// With a type, each brush becomes an entity. Without, several become a group, which holds the entity's keys.
  void addTrigger(const MapEntity& entity, Container container, const EntityType* type) {
    const bool isGroup = entity.brushes.size() > 1 && !type;
    if (isGroup) container = addGroup(container, entity.value("classname"), keptKeysOf(entity));
    for (const std::vector<MapFace>& faces : entity.brushes) {
      const std::optional<Brush> brush = brushOf(faces, container, false);
      if (!brush) continue;
      const Aabb box = boundsOf(brush->solid);
      auto volume = entryAt<Volume>(entity, Kind::volume, container);
      if (isGroup) volume.properties.clear();
      volume.position = roundNoise(box.centre());
      volume.size = roundNoise(box.size());
      inexactTriggers_ += volumeOf(brush->solid) < 0.999 * box.size().x * box.size().y * box.size().z ? 1 : 0;
      type ? addGameEntity(entity, *type, container, box) : add(entity, level_.volumes, std::move(volume));
    }
    inertEntities_ += type ? 0 : 1;
  }

  const MapFile& map_;
  const MapImportRequest& request_;
  glm::dmat4 toLevel_;
  ImportedMap result_;
  Level& level_ = result_.level;
  MapTextures textures_;
  Container world_;
  std::map<std::string, const MapEntity*> containerEntities_;  // by their `_tb_id`
  std::map<const MapEntity*, Container> containers_;
  std::optional<Spawn> otherSpawn_;  // for a map without info_player_start
  std::optional<Failure> failure_;
  int brushCount_ = 0;
  int emptyBrushes_ = 0;
  int inexactTriggers_ = 0;
  int inertEntities_ = 0;
};

}  // namespace

Result<ImportedMap> importMap(std::string_view bytes, const MapImportRequest& request) {
  return parseMap(bytes, request.map.string()).and_then([&](const MapFile& map) {
    return MapImporter(map, request).run();
  });
}

Result<ImportedMap> importMapFile(const MapImportRequest& request) {
  std::error_code error;
  if (equalsIgnoreCase(request.levelFile.extension().string(), ".map") ||
      std::filesystem::equivalent(request.map, request.levelFile, error))
    return failIn(request.levelFile, "that is a map's name; choose one that ends in .yaml for the level");
  Result<ImportedMap> imported =
      readFile(request.map).and_then([&](const std::string& bytes) { return importMap(bytes, request); });
  if (!imported) return imported;
  if (!imported->images.empty()) std::filesystem::create_directory(imported->images[0].first.parent_path(), error);
  return writeFiles({imported->images.begin(), imported->images.end()})
      .and_then([&] { return saveLevel(imported->level, request.levelFile); })
      .map([&] { return std::move(*imported); });
}

}  // namespace limen::io
