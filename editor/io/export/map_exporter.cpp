// Writes a level as a Quake map in the Valve 220 format. Groups and spaces become TrenchBroom's groups and layers.
#include <QRegularExpression>
#include <deque>

#include "editor/engine/geometry/brush.h"
#include "editor/engine/level/assets/asset.h"
#include "editor/engine/level/entity_values.h"
#include "editor/engine/level/rules/rule_analysis.h"
#include "editor/engine/level/value_text.h"
#include "editor/engine/level/warp.h"
#include "editor/io/export/exporters.h"
#include "editor/io/map_entities.h"
#include "editor/io/yaml/yaml_writer.h"

namespace limen::io {
namespace {

/// In metres.
constexpr double kMapSpaceGap = 16;

std::string mapNumber(double number, double steps = 1e6) {
  return numberText(std::round(number * steps) / steps + 0.0);
}
std::string mapVector(const glm::dvec3& vector, double steps = 1e6) {
  return mapNumber(vector.x, steps) + ' ' + mapNumber(vector.y, steps) + ' ' + mapNumber(vector.z, steps);
}

/// A value holds no line break. Many tools do not know escaped quotes, so only those that came from a map are kept.
std::string mapText(const std::string& text) {
  static const QRegularExpression unescapedQuote(R"re((?<!\\)")re");
  QString line = QString::fromStdString(toSingleLine(text, std::string::npos / 2));
  return '"' + line.replace(unescapedQuote, "'").toStdString() + '"';
}

/// The material's id, unless a Quake tool would take that to say something else of the face.
std::string textureNameOf(const Object& object, const FaceStyle& style) {
  const TextureRole role = textureRoleOf(style.material);
  const bool nameSaysDrawn = role == TextureRole::drawn || role == TextureRole::liquid;
  const bool nameSaysNotSolid = role == TextureRole::liquid || role == TextureRole::intangible;
  const bool isDrawn = style.isDrawn && object.isVisible();
  if (nameSaysDrawn == isDrawn && !(nameSaysNotSolid && object.isSolid())) return style.material;
  if (!isDrawn) return object.isVisible() ? "skip" : "clip";
  return std::string(style.material).insert(style.material.rfind('/') + 1, "limen_");
}

struct MapEntityText {
  CustomProperties keys;
  std::string brushes;

  /// The first value of a key is the one that is written.
  void set(const std::string& key, const std::string& value) {
    if (std::ranges::count(keys, key, &CustomProperties::value_type::first) == 0) keys.emplace_back(key, value);
  }
  void setAll(const CustomProperties& properties) {
    for (const auto& [key, value] : properties) set(key, value);
  }

  /// Writes the entry's properties as YAML values. It leaves out its position, paths, and ids that import cannot
  /// restore.
  void setLimenKeys(Kind kind, const Entry& entry, const std::set<std::string>& skipped = {}) {
    for (const Property& property : propertiesOf(kind)) {
      const Value value = property.get(entry);
      const bool namesOtherEntry = (property.type == PropertyType::id || property.type == PropertyType::ids) &&
                                   property.key != "link" && property.refKind != Kind::material;
      if (value == defaultOf(kind, property) || property.key == "position" || property.type == PropertyType::path ||
          namesOtherEntry || skipped.contains(property.key))
        continue;
      const auto* text = std::get_if<std::string>(&value);
      set(std::string(kLimenKeyPrefix) + property.key,
          text ? "'" + QString::fromStdString(*text).replace('"', '\'').replace("'", "''").toStdString() + "'"
               : yamlValue(value));
    }
  }
};

class MapWriter {
 public:
  MapWriter(const Level& level, double unitsPerMetre) : level_(level), geometry_(level), units_(unitsPerMetre) {}

  Result<std::string> write(const Progress& progress) && {
    addSpaces();
    for (const Group* group : level_.groups.inOrder())
      containerIds_[refOf(*group)] = std::to_string(containerIds_.size() + 1);
    for (const Group* group : level_.groups.inOrder()) addGroup(*group);
    double done = 0;
    for (const Object* object : level_.objects.inOrder()) {
      if (!progress(0.9 * done++ / static_cast<double>(level_.objects.size()))) return fail("the export was cancelled");
      if (!object->cut()) addObject(*object);
    }
    addSpawn();
    for (const Portal* portal : level_.portals.inOrder()) addLimenEntity("limen_portal", Kind::portal, *portal);
    for (const Light* light : level_.lights.inOrder()) addLight(*light);
    for (const Volume* volume : level_.volumes.inOrder()) {
      if (volume != spawnVolume_) addVolume(*volume);
    }
    for (const Entity* entity : level_.entities.inOrder()) addGameEntity(*entity);
    std::string text = "// Game: Generic\n// Format: Valve\n";
    for (const MapEntityText& entity : entities_) {
      text += "{\n";
      for (const auto& [key, value] : entity.keys)
        text.append(mapText(key)).append(" ").append(mapText(value)).append("\n");
      text.append(entity.brushes).append("}\n");
    }
    return text;
  }

 private:
  glm::dmat4 toMap(const Id& space) const { return glm::inverse(mapToLevel(units_)) * translation(offsets_.at(space)); }

  /// The spaces stand in a row along X. The first is the world, and each of the others is a layer.
  void addSpaces() {
    double end = 0;
    for (const Space* space : level_.spaces.inOrder()) {
      Aabb bounds = geometry_.boundsOf(space->id);
      bounds.include(glm::dvec3(0));
      const bool isWorld = entities_.empty();
      const glm::dvec3 offset(isWorld ? 0 : std::ceil((end - bounds.min.x) / kMapSpaceGap + 1) * kMapSpaceGap, 0, 0);
      end = offset.x + bounds.max.x;
      offsets_[space->id] = offset;
      MapEntityText& entity = *(owners_[refOf(*space)] = &entities_.emplace_back());
      if (isWorld) {
        entity.keys = {{"classname", "worldspawn"}, {"mapversion", "220"}};
        if (!level_.settings.name.empty()) entity.set("message", level_.settings.name);
        entity.setAll(level_.settings.properties);
        std::set<std::string> heldElsewhere{"name", "properties"};
        for (const Property& property : propertiesOf(Kind::settings)) {
          if (property.key.starts_with("spawn")) heldElsewhere.insert(property.key);
        }
        entity.setLimenKeys(Kind::settings, level_.settings, heldElsewhere);
      } else {
        const std::string id = containerIds_[refOf(*space)] = std::to_string(containerIds_.size() + 1);
        entity.keys = {{"classname", "func_group"},
                       {"_tb_type", "_tb_layer"},
                       {"_tb_name", space->id},
                       {"_tb_id", id},
                       {"_limen_origin", mapVector(toMap(space->id)[3])}};
      }
      entity.set("_limen_space", space->id);
      entity.setLimenKeys(Kind::space, *space);
    }
  }

  /// It lies in the innermost of its groups that is not an entity of the game, or else in its space.
  MapEntityText& addEntity(const std::string& classname, const SpaceEntry& entry) {
    MapEntityText& entity = entities_.emplace_back(MapEntityText{{{"classname", classname}}});
    for (const Group* group : ancestorGroups(level_, entry)) {
      if (customValueOf(*group, "classname")) continue;
      entity.set("_tb_group", containerIds_.at(refOf(*group)));
      return entity;
    }
    if (const auto layer = containerIds_.find({Kind::space, entry.space}); layer != containerIds_.end())
      entity.set("_tb_layer", layer->second);
    return entity;
  }

  MapEntityText& addPointEntity(const std::string& classname, const PlacedEntry& entry) {
    MapEntityText& entity = addEntity(classname, entry);
    entity.set("origin", mapVector(transformPoint(toMap(entry.space), entry.position)));
    return entity;
  }

  void addLimenEntity(const std::string& classname, Kind kind, const PlacedEntry& entry) {
    MapEntityText& entity = addPointEntity(classname, entry);
    entity.set("targetname", entry.id);
    entity.setLimenKeys(kind, entry);
    entity.setAll(entry.properties);
  }

  void addGroup(const Group& group) {
    const std::string* classname = customValueOf(group, "classname");
    MapEntityText& entity = *(owners_[refOf(group)] = &addEntity(classname ? *classname : "func_group", group));
    if (!classname)
      entity.setAll({{"_tb_type", "_tb_group"}, {"_tb_name", group.id}, {"_tb_id", containerIds_.at(refOf(group))}});
    entity.setAll(group.properties);
  }

  void addSpawn() {
    const std::optional<Spawn>& spawn = level_.settings.spawn;
    if (!spawn || !level_.spaces.contains(spawnOf(level_).space)) return;
    PlacedEntry entry;
    entry.space = spawnOf(level_).space;
    entry.position = spawn->position + glm::dvec3(0, kPlayerOriginHeight / units_, 0);
    MapEntityText& entity = addPointEntity("info_player_start", entry);
    entity.set("angle", mapNumber(std::remainder(spawn->rotation.y - 90, 360) + 180));
    // Import leaves the start's other keys in a volume at the spawn.
    for (const Volume* volume : level_.volumes.inOrder()) {
      const std::string* classname = customValueOf(*volume, "classname");
      if (!classname || *classname != "info_player_start") continue;
      entity.setAll(volume->properties);
      spawnVolume_ = volume;
      break;
    }
  }

  void addLight(const Light& light) {
    const std::string* classname = customValueOf(light, "classname");
    MapEntityText& entity = addPointEntity(classname ? *classname : "light", light);
    entity.set("light", mapNumber(light.range * units_));
    entity.set("_color", mapVector(glm::dvec3(light.color.red, light.color.green, light.color.blue) / 255.0, 1e4));
    entity.setLimenKeys(Kind::light, light, {"range", "color"});
    entity.setAll(light.properties);
  }

  std::string triggerBrushText(const PlacedEntry& entry, const Aabb& localBox) const {
    const Solid box = transformed(boxSolid(localBox), poseOf(entry));
    return brushText({box, std::vector(box.faces.size(), FaceStyle{"trigger"})}, entry.space);
  }

  void addGameEntity(const Entity& source) {
    const EntityType* type = level_.entityTypes.find(source.type);
    const bool isVolume = source.size || (type && type->isVolume);
    MapEntityText& entity = isVolume ? addEntity(source.type, source) : addPointEntity(source.type, source);
    CustomProperties keys = mapKeysOf(level_, source);
    if (!isVolume)
      std::erase_if(keys, [](const auto& pair) { return pair.first == "angle" || pair.first == "angles"; });
    entity.setAll(keys);
    entity.set("targetname", source.id);
    const glm::dvec3 angles = mapAnglesOf(source.rotation);
    if (isVolume) {
      entity.brushes = triggerBrushText(source, localBoundsOf(level_, source));
    } else if (angles.x == 0 && angles.z == 0) {
      entity.set("angle", mapNumber(angles.y));
    } else {
      entity.set("angles", mapVector(angles));
    }
  }

  void addVolume(const Volume& volume) {
    const std::string* classname = customValueOf(volume, "classname");
    const Group* group = level_.groups.find(volume.group);
    const std::string* groupClassname = group ? customValueOf(*group, "classname") : nullptr;
    const std::string brush = triggerBrushText(volume, {-volume.size / 2.0, volume.size / 2.0});
    if (!classname && groupClassname && groupClassname->starts_with("trigger_")) {
      owners_.at(refOf(*group))->brushes += brush;
    } else if (!classname) {
      addLimenEntity("limen_volume", Kind::volume, volume);
    } else if (!classname->starts_with("trigger_") || volume.size == glm::dvec3(kPointEntitySize)) {
      addPointEntity(*classname, volume).setAll(volume.properties);
    } else {
      MapEntityText& entity = addEntity(*classname, volume);
      entity.setAll(volume.properties);
      entity.brushes = brush;
    }
  }

  void addObject(const Object& object) {
    std::string text;
    bool namesSaySolid = true;
    const glm::dmat4 pose = poseOf(object);
    for (Brush& brush : brushesOf(geometry_, object)) {
      for (std::size_t index = 0; index < brush.styles.size(); ++index) {
        FaceStyle& style = brush.styles[index];
        if (!style.uv && (object.body() || geometry_.movesInPlay(object.id)))
          style.uv = transformed(planarUvAxes(brush.solid.faces[index].plane.normal * glm::dmat3(pose)), pose);
        style.material = textureNameOf(object, style);
        const TextureRole role = textureRoleOf(style.material);
        namesSaySolid = namesSaySolid && role != TextureRole::liquid && role != TextureRole::intangible;
      }
      text += brushText(brush, object.space);
    }
    const Group* group = level_.groups.find(object.group);
    const std::string* classname = group ? customValueOf(*group, "classname") : nullptr;
    if (!object.isSolid() && namesSaySolid && !(classname && classname->ends_with("illusionary"))) {
      addEntity("func_illusionary", object).brushes = text;
    } else {
      owners_.at(group ? refOf(*group) : Ref{Kind::space, object.space})->brushes += text;
    }
  }

  /// From metres on a material's texture to its pixels. Without an image, a pixel counts as one map unit.
  glm::dmat3 toTexelsOf(const Id& id) const {
    const Material* material = level_.materials.find(id);
    const SharedImage image = material && material->texture.asset ? material->texture.asset->image : nullptr;
    if (!image) return glm::dmat3(glm::dmat2(units_));
    return glm::dmat3(glm::dmat2(image->size.x, 0, 0, image->size.y)) * matrixOf(material->mapping);
  }

  std::string brushText(const Brush& brush, const Id& space) const {
    const glm::dmat4 matrix = toMap(space);
    std::string text = "{\n";
    for (std::size_t index = 0; index < brush.styles.size(); ++index) {
      const Polygon& face = brush.solid.faces[index];
      const FaceStyle& style = brush.styles[index];
      // Three vertices that lie far apart give the plane most exactly. A map lists them clockwise.
      const glm::dvec3& first = face.vertices[0];
      glm::dvec3 second =
          std::ranges::max(face.vertices, {}, [&](const glm::dvec3& point) { return glm::distance(point, first); });
      const auto areaWith = [&](const glm::dvec3& point) {
        return glm::dot(glm::cross(second - first, point - first), face.plane.normal);
      };
      glm::dvec3 third =
          std::ranges::max(face.vertices, {}, [&](const glm::dvec3& point) { return std::abs(areaWith(point)); });
      // Those of a sliver would give no plane once they are rounded.
      if (std::abs(areaWith(third)) < 1e-4) {
        const UvAxes tangents = planarUvAxes(face.plane.normal);
        second = first + glm::cross(face.plane.normal, tangents.u);
        third = first + glm::cross(face.plane.normal, second - first);
      }
      if (areaWith(third) > 0) std::swap(second, third);
      for (const glm::dvec3& point : {first, second, third})
        text.append("( ").append(mapVector(transformPoint(matrix, point))).append(" ) ");
      const std::string name = style.material.empty() ? std::string(kNoTexture) : style.material;
      text += name.find_first_of(" \"") != std::string::npos || name.starts_with("//") ? mapText(name) : name;
      const UvAxes texels = transformed(
          followedBy(style.uv.value_or(planarUvAxes(face.plane.normal)), toTexelsOf(style.material)), matrix);
      const glm::dvec2 density = glm::max(glm::dvec2(glm::length(texels.u), glm::length(texels.v)), 1e-6);
      text.append(" [ ")
          .append(mapVector(texels.u / density.x, 1e8))
          .append(" ")
          .append(mapNumber(texels.shift.x, 1e4));
      text.append(" ] [ ")
          .append(mapVector(texels.v / density.y, 1e8))
          .append(" ")
          .append(mapNumber(texels.shift.y, 1e4));
      text.append(" ] 0 ")
          .append(mapNumber(1 / density.x, 1e8))
          .append(" ")
          .append(mapNumber(1 / density.y, 1e8))
          .append("\n");
    }
    return text + "}\n";
  }

  const Level& level_;
  Geometry geometry_;
  double units_;
  const Volume* spawnVolume_ = nullptr;
  std::deque<MapEntityText> entities_;
  std::map<Id, glm::dvec3> offsets_;         // of the spaces
  std::map<Ref, std::string> containerIds_;  // of the groups, and of the spaces that are layers
  std::map<Ref, MapEntityText*> owners_;     // that hold the brushes of each group and space
};

}  // namespace

Result<ExportFiles> exportMap(const Level& level, const ExportRequest& request, const Progress& progress) {
  const Level start = withoutAbsentEntries(level);
  return MapWriter(start, request.unitsPerMetre).write(progress).map([&](std::string text) {
    return ExportFiles{{{request.destination, std::move(text)}}};
  });
}

}  // namespace limen::io
