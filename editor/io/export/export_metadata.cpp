#include "editor/io/export/export_metadata.h"

#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/level/file_layout.h"
#include "editor/engine/level/mask_ids.h"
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
  constexpr std::array kLeftOut{"position", "rotation",          "hidden",    "locked", "cut", "texture_folder",
                                "points",   "intended_problems", "mounted_on"};
  QJsonObject facts;
  for (const Property& property : propertiesOf(kind)) {
    if (property.type == PropertyType::section || !property.applies(entry) || sectionOf(property) == "spawn") continue;
    const Value value = property.get(entry);
    if (value == Value(std::string()) || std::ranges::count(kLeftOut, property.key) > 0) continue;
    const QString section = QString::fromUtf8(sectionOf(property));
    QJsonObject holder = section.isEmpty() ? facts : facts.value(section).toObject();
    holder[QString::fromUtf8(leafOf(property))] = std::visit(ValueAsJson(), value);
    if (section.isEmpty()) {
      facts = holder;
    } else {
      facts[section] = holder;
    }
  }
  QJsonObject custom;
  for (const auto& [key, text] : entry.properties) custom[QString::fromStdString(key)] = QString::fromStdString(text);
  if (!custom.empty()) facts[kCustomKey] = custom;
  return facts;
}

}  // namespace

ExportMetadata::ExportMetadata(const ExportScene& bundle) : bundle_(bundle), maskIds_(maskIdsOf(bundle.level)) {}

QJsonObject ExportMetadata::of(const Ref& ref) const {
  const Level& level = bundle_.level;
  const Entry& entry = *findEntry(level, ref);
  QJsonObject facts = propertiesAsJson(ref.kind, entry);
  facts["kind"] = nameOf(ref.kind);
  if (ref.kind == Kind::settings) {
    facts["version"] = kDataVersion;
    // An importer may know only the two ways to end that need no picture.
    QJsonObject recursion = facts.value("recursion").toObject();
    recursion["feedback"] = level.settings.recursion.atLimit == AtLimit::feedback;
    if (recursion.value("feedback").toBool()) recursion["at_limit"] = "fade";
    facts["recursion"] = recursion;
    addLists(facts);
    return facts;
  }
  facts["id"] = QString::fromStdString(entry.id);
  if (const SpaceEntry* member = findMember(level, ref)) facts["space"] = QString::fromStdString(member->space);
  if (ref.kind == Kind::portal) addPortal(static_cast<const Portal&>(entry), facts);
  if (ref.kind == Kind::space) {
    renderer::Space drawn;
    scene::setWeather(drawn, static_cast<const Space&>(entry));
    QJsonObject sun = facts.value("sun").toObject();
    sun["direction"] = numbersOf(drawn.sun.direction);
    facts["sun"] = sun;
  }
  return facts;
}

void ExportMetadata::addLists(QJsonObject& facts) const {
  const Level& level = bundle_.level;
  QJsonArray volumes;
  for (const Volume* volume : level.volumes.inOrder()) {
    QJsonObject entry = of(refOf(*volume));
    entry["position"] = numbersOf(transformPoint(bundle_.placeOf(volume->space), volume->position));
    entry["orientation"] = numbersOf(glm::quat_cast(rotationMatrix(volume->rotation)));
    volumes.append(entry);
  }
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
    if (QJsonObject when = entry.value("when").toObject(); when.contains("body") && !when.contains("who")) {
      when["who"] = "body";
      entry["when"] = when;
    }
    entry["then"] = actions;
    rules.append(entry);
  }
  QJsonArray groups;
  for (const Group* group : level.groups.inOrder()) groups.append(of(refOf(*group)));
  facts["groups"] = groups;
  facts["volumes"] = volumes;
  facts["rules"] = rules;
}

glm::dmat4 ExportMetadata::warpOf(const Portal& portal, const Portal& exit) const {
  return bundle_.placeOf(exit.space) * limen::warpOf(portal, exit) * glm::inverse(bundle_.placeOf(portal.space));
}

void ExportMetadata::addPortal(const Portal& portal, QJsonObject& facts) const {
  const Portal* exit = exitOf(bundle_.level, portal);
  facts["link"] = exit ? QString::fromStdString(exit->id) : "";
  facts["shape"] = facts.value("outline");
  facts["outline"] = ValueAsJson()(outlineOf(portal));
  facts["mask_id"] = maskIds_.at(portal.id);
  const int deepest = bundle_.level.settings.recursion.maxDepth;
  facts["max_depth"] = std::min(portal.maxDepth.value_or(deepest), deepest);
  if (!exit) return;
  facts["warp"] = numbersOf(warpOf(portal, *exit));
  facts["warp_scale"] = warpScale(portal, *exit);
}

QJsonObject plugsOf(const ColliderGroup& piece) {
  QJsonObject plugs;
  for (const PortalEntrance& entrance : piece.plugs) {
    const QString key = entrance.isBack ? "back_plugs" : "plugs";
    QJsonArray portals = plugs.value(key).toArray();
    portals.append(QString::fromStdString(entrance.portal));
    plugs[key] = portals;
  }
  return plugs;
}

QJsonArray jsonOf(std::span<const double> numbers) {
  QJsonArray list;
  for (const double number : numbers) list.append(std::round(number * 1e12) / 1e12 + 0.0);
  return list;
}

}  // namespace limen::io
