#include "editor/io/export/export_metadata.h"

#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/level/entity_values.h"
#include "editor/engine/level/file_layout.h"
#include "editor/engine/level/mask_ids.h"
#include "editor/engine/level/motion_hierarchy.h"
#include "editor/engine/level/value_text.h"
#include "editor/engine/level/warp.h"

namespace limen::io {
namespace {

struct ValueAsJson {
  QJsonValue operator()(std::monostate /*nothing*/) const { return QJsonValue::Undefined; }
  QJsonValue operator()(bool flag) const { return flag; }
  QJsonValue operator()(double number) const { return number; }
  QJsonValue operator()(const glm::dvec2& two) const { return numbersOf(two); }
  QJsonValue operator()(const glm::dvec3& three) const { return numbersOf(three); }
  QJsonValue operator()(Color color) const { return QString::fromStdString(colorText(color)); }
  QJsonValue operator()(const std::string& text) const { return QString::fromStdString(text); }
  template <class Item>
  QJsonValue operator()(const std::vector<Item>& items) const {
    QJsonArray list;
    for (const Item& item : items) list.append((*this)(item));
    return list;
  }
  QJsonValue operator()(int integer) const { return integer; }
};

QJsonObject propertiesAsJson(Kind kind, const Entry& entry) {
  constexpr std::array kLeftOut{"position", "rotation",          "hidden",     "locked",     "cut", "texture_folder",
                                "points",   "intended_problems", "mounted_on", "entity_file"};
  std::map<std::string_view, QJsonObject> sections;  // the entry's own keys are under ""
  for (const Property& property : propertiesOf(kind)) {
    if (property.type == PropertyType::section || !property.applies(entry) || sectionOf(property) == "spawn") continue;
    const Value value = property.get(entry);
    if (value == Value(std::string()) || std::ranges::count(kLeftOut, property.key) > 0) continue;
    sections[sectionOf(property)][QString::fromUtf8(leafKeyOf(property))] = std::visit(ValueAsJson(), value);
  }
  for (const auto& [key, text] : entry.properties)
    sections[kCustomKey][QString::fromStdString(key)] = QString::fromStdString(text);
  QJsonObject json = sections[""];
  for (const auto& [name, section] : sections) {
    if (!name.empty()) json[QString::fromUtf8(name)] = section;
  }
  return json;
}

/// A choice is a number if all its choices are.
QJsonValue fieldAsJson(const Entity& entity, const EntityField& field) {
  const Value value = valueOf(entity, field);
  const auto isNumber = [](const std::string& choice) { return parseNumber(choice).has_value(); };
  if (field.type == FieldType::choice && std::ranges::all_of(field.choices, isNumber))
    return parseNumber(std::get<std::string>(value)).value_or(0);
  return std::visit(ValueAsJson(), value);
}

void addEntityValues(const Level& level, const Entity& entity, QJsonObject& json) {
  QJsonObject values = json.value(kCustomKey).toObject();
  for (const EntityField& field : fieldsOf(level, entity))
    values[QString::fromStdString(field.name)] = fieldAsJson(entity, field);
  json[kCustomKey] = values;
  const EntityType* type = level.entityTypes.find(entity.type);
  if (type && type->isVolume) json["size"] = numbersOf(localBoundsOf(level, entity).size());
}

}  // namespace

ExportMetadata::ExportMetadata(const ExportScene& scene) : scene_(scene), maskIds_(maskIdsOf(scene.level)) {}

QJsonObject ExportMetadata::of(const Ref& ref) const {
  const Level& level = scene_.level;
  const Entry& entry = *findEntry(level, ref);
  QJsonObject json = propertiesAsJson(ref.kind, entry);
  json["kind"] = nameOf(ref.kind);
  if (ref.kind == Kind::settings) {
    json["version"] = kDataVersion;
    // An importer may know only the two `at_limit` modes that need no feedback texture.
    QJsonObject recursion = json.value("recursion").toObject();
    recursion["feedback"] = level.settings.recursion.atLimit == AtLimit::feedback;
    if (recursion.value("feedback").toBool()) recursion["at_limit"] = "fade";
    json["recursion"] = recursion;
    addLists(json);
    return json;
  }
  json["id"] = QString::fromStdString(entry.id);
  if (const SpaceEntry* member = findSpaceEntry(level, ref)) json["space"] = QString::fromStdString(member->space);
  if (const Object* object = ref.kind == Kind::object ? level.objects.find(ref.key) : nullptr) {
    QJsonArray surfaces;
    for (const SurfaceStyle& surface : object->surfaces()) surfaces.append(propertiesAsJson(Kind::surface, surface));
    if (!surfaces.empty()) json["surfaces"] = surfaces;
  }
  if (ref.kind == Kind::entity) addEntityValues(level, static_cast<const Entity&>(entry), json);
  if (const Group* group = ref.kind == Kind::group ? level.groups.find(ref.key) : nullptr) {
    json["orientation"] = numbersOf(glm::quat_cast(rotationMatrix(group->rotation)));
    if (group->isInstance())
      json["position"] = numbersOf(transformPoint(scene_.spaceToWorld(group->space), group->position));
  }
  if (ref.kind == Kind::portal) addPortal(static_cast<const Portal&>(entry), json);
  if (ref.kind == Kind::space) {
    renderer::Space environment;
    scene::setEnvironment(environment, static_cast<const Space&>(entry));
    QJsonObject sun = json.value("sun").toObject();
    sun["direction"] = numbersOf(environment.sun.direction);
    json["sun"] = sun;
    if (const Lattice& lattice = environment.lattice; lattice.isPeriodic()) {
      QJsonObject wrap = json.value("wrap").toObject();
      wrap["periods"] = QJsonArray{numbersOf(lattice.offsetOf({1, 0, 0})), numbersOf(lattice.offsetOf({0, 1, 0})),
                                   numbersOf(lattice.offsetOf({0, 0, 1}))};
      json["wrap"] = wrap;
    }
  }
  return json;
}

void ExportMetadata::addLists(QJsonObject& json) const {
  const Level& level = scene_.level;
  const auto placedEntriesOf = [&](Kind kind) {
    QJsonArray list;
    for (const Entry* entry : entriesOf(level, kind)) {
      const auto& placed = static_cast<const PlacedEntry&>(*entry);
      QJsonObject item = of({kind, placed.id});
      item["position"] = numbersOf(transformPoint(scene_.spaceToWorld(placed.space), placed.position));
      item["orientation"] = numbersOf(glm::quat_cast(rotationMatrix(placed.rotation)));
      list.append(item);
    }
    return list;
  };
  QJsonArray rules;
  for (const Rule* rule : level.rules.inOrder()) {
    QJsonArray actions;
    for (const Action& action : rule->then) {
      QJsonObject entry = propertiesAsJson(Kind::action, action);
      const auto* relink = action.as<RelinkAction>();
      const Portal* one = relink ? level.portals.find(relink->portal) : nullptr;
      const Portal* other = relink ? level.portals.find(relink->to) : nullptr;
      if (one && other) entry["warp"] = numbersOf(warpOf(*one, *other));
      actions.append(entry);
    }
    QJsonObject entry = of(refOf(*rule));
    entry["then"] = actions;
    rules.append(entry);
  }
  QJsonArray groups;
  const MotionHierarchy motion(level);
  for (const Group* group : level.groups.inOrder()) {
    QJsonObject entry = of(refOf(*group));
    if (const std::optional<std::size_t> node = motion.findMover(refOf(*group)))
      entry["pivot"] = numbersOf(glm::dvec3(motion.nodes()[*node].pivot[3]));
    groups.append(entry);
  }
  json["groups"] = groups;
  json["volumes"] = placedEntriesOf(Kind::volume);
  json["entities"] = placedEntriesOf(Kind::entity);
  json["rules"] = rules;
}

glm::dmat4 ExportMetadata::warpOf(const Portal& portal, const Portal& exit) const {
  return scene_.spaceToWorld(exit.space) * limen::warpOf(portal, exit) *
         glm::inverse(scene_.spaceToWorld(portal.space));
}

void ExportMetadata::addPortal(const Portal& portal, QJsonObject& json) const {
  const Portal* exit = exitOf(scene_.level, portal);
  json["link"] = exit ? QString::fromStdString(exit->id) : "";
  json["shape"] = json.value("outline");
  json["outline"] = ValueAsJson()(outlineOf(portal));
  json["mask_id"] = maskIds_.at(portal.id);
  json["carry_gravity"] = portal.carryGravity;
  const int limit = scene_.level.settings.recursion.maxDepth;
  json["max_depth"] = std::min(portal.maxDepth.value_or(limit), limit);
  if (portal.isMirror) json["reflection"] = numbersOf(warpOf(portal, portal));
  if (!exit) return;
  json["warp"] = numbersOf(warpOf(portal, *exit));
  json["warp_scale"] = warpScale(portal, *exit);
}

QJsonObject plugsOf(const ColliderGroup& group) {
  QJsonObject plugs;
  for (const PortalEntrance& entrance : group.plugs) {
    const QString key = entrance.isBack ? "back_plugs" : "plugs";
    plugs[key] = plugs.value(key).toArray() + QString::fromStdString(entrance.portal);
  }
  return plugs;
}

QJsonArray jsonOf(std::span<const double> numbers) {
  QJsonArray list;
  for (const double number : numbers) list.append(std::round(number * 1e12) / 1e12 + 0.0);
  return list;
}

}  // namespace limen::io
