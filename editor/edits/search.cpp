#include "editor/edits/search.h"

#include <QString>
#include <QStringList>

#include "editor/edits/add_remove.h"
#include "editor/edits/grouping.h"
#include "editor/edits/transform/resize.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/prefabs/members.h"
#include "editor/engine/level/references.h"
#include "editor/engine/level/warp.h"

namespace limen::inline edits {
namespace {

std::vector<std::string> likenessOf(const Level& level, const Ref& ref) {
  std::vector<std::string> likeness = kindsOf(level, ref);
  if (const Object* object = ref.kind == Kind::object ? level.objects.find(ref.key) : nullptr)
    likeness.insert(likeness.end(), {object->material(), object->file().path});
  return likeness;
}

/// An object as a solid block: a room is filled in.
struct Container {
  Id space;
  glm::dmat4 toLocal{1};
  Aabb bounds;
  std::vector<Solid> solids;
  double margin = kFlushTolerance;

  Container(const Level& level, const Ref& ref) : space(spaceOf(level, ref)) {
    Object shape;
    if (ref.kind == Kind::object) shape = *level.objects.find(ref.key);
    if (ref.kind == Kind::volume) shape.edit().size = level.volumes.find(ref.key)->size;
    toLocal = glm::inverse(poseOf(*findPlaced(level, ref)));
    bounds = localBoundsOf(shape).grown(kFlushTolerance);
    if (shape.isRoom()) {
      margin += shape.thickness();
      shape.edit().shape = shape.shape() == Shape::room ? Shape::box : Shape::prism;
    }
    solids = shape.shape() == Shape::mesh ? std::vector{boxSolid(bounds)} : solidsOf(shape);
  }

  bool holds(const Level& level, const Ref& ref) const {
    if (spaceOf(level, ref) != space) return false;
    SelectionBox box = selectionBoxOf(level, {ref}, space, glm::dmat3(1));
    if (const Object* object = ref.kind == Kind::object ? level.objects.find(ref.key) : nullptr)
      box = {poseOf(*object), localBoundsOf(*object)};
    for (int corner = 0; corner < 8; ++corner) {
      const glm::bvec3 isMax(corner & 1, corner & 2, corner & 4);
      if (!bounds.contains(transformPoint(toLocal * box.pose, glm::mix(box.box.min, box.box.max, isMax)))) return false;
    }
    // A trim runs round the walls, so its middle may be anywhere.
    if (ref.kind == Kind::object && level.objects.find(ref.key)->shape() == Shape::trim) return true;
    const glm::dvec3 centre = transformPoint(toLocal * box.pose, box.box.centre());
    return std::ranges::any_of(solids, [&](const Solid& solid) { return contains(solid, centre, margin); });
  }
};

}  // namespace

bool EntryFilter::matches(const Level& level, const Ref& ref) const {
  const std::vector<std::string> kinds = kindsOf(level, ref);
  if (!kind.empty() && std::ranges::count(kinds, kind) == 0) return false;
  if (!material.empty() &&
      (!isSpaceEntry(ref.kind) || ref.kind == Kind::group ||
       std::ranges::count(referencesOf(level, ref.kind, *findEntry(level, ref)), Ref{Kind::material, material}) == 0))
    return false;
  QString text = QString::fromStdString(idOf(ref));
  for (const std::string& name : kinds) text += ' ' + QString::fromStdString(name);
  return std::ranges::all_of(QString::fromStdString(words).split(' ', Qt::SkipEmptyParts),
                             [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

std::vector<std::string> kindsOf(const Level& level, const Ref& ref) {
  const Entry& entry = *findEntry(level, ref);
  std::vector<std::string> kinds{kindNameOf(ref.kind, entry)};
  if (ref.kind == Kind::object) {
    const auto& object = static_cast<const Object&>(entry);
    kinds.emplace_back(object.cut() ? "cut" : object.isEffectVolume() ? "effect" : nameOf(object.shape()));
    if (object.body()) kinds.emplace_back("body");
  } else if (ref.kind == Kind::entity) {
    kinds.push_back(static_cast<const Entity&>(entry).type);
  } else if (ref.kind == Kind::light) {
    kinds.emplace_back(static_cast<const Light&>(entry).type == LightType::spot ? "spot" : "point");
  } else if (ref.kind == Kind::group && static_cast<const Group&>(entry).isInstance()) {
    kinds.push_back(static_cast<const Group&>(entry).prefab);
  }
  return kinds;
}

Selection similarTo(const Level& level, const Selection& selection) {
  std::set<std::vector<std::string>> wanted;
  bool wantsMembers = false;
  for (const Ref& ref : selection) {
    if (const SpaceEntry* entry = findSpaceEntry(level, ref)) {
      wanted.insert(likenessOf(level, ref));
      wantsMembers = wantsMembers || !entry->owner.empty();
    }
  }
  Selection similar;
  for (const Kind kind : kSpaceEntryKinds) {
    for (const Entry* entry : entriesOf(level, kind)) {
      const auto& placed = static_cast<const SpaceEntry&>(*entry);
      const Ref ref = refOf(kind, placed);
      if ((wantsMembers || placed.owner.empty()) && !isHidden(level, placed) && !isLocked(level, placed) &&
          wanted.contains(likenessOf(level, ref)))
        similar.push_back(ref);
    }
  }
  return similar;
}

Selection entriesInside(const Level& level, const Selection& shapes) {
  const Selection contents = withContents(level, shapes);
  const std::set<Ref> given(contents.begin(), contents.end());
  std::vector<Container> containers;
  for (const Ref& ref : contents) {
    if (ref.kind == Kind::object || ref.kind == Kind::volume) containers.emplace_back(level, ref);
  }
  // An instance is found whole, unless one of the shapes is in it.
  std::set<Id> entered{Id()};
  for (const Ref& ref : contents) {
    for (const Group* instance : instancesAround(level, *findEntry(level, ref))) entered.insert(instance->id);
  }
  Selection inside;
  std::map<Id, bool> areGroupsInside;
  for (const Kind kind : kSpaceEntryKinds) {
    for (const Entry* entry : kind == Kind::group ? std::vector<const Entry*>() : entriesOf(level, kind)) {
      const Ref ref = refOf(kind, *entry);
      const auto holds = [&](const Container& container) { return container.holds(level, ref); };
      const bool isInside = !given.contains(ref) && std::ranges::any_of(containers, holds);
      if (isInside && entered.contains(entry->owner)) inside.push_back(ref);
      for (const Group* group : ancestorGroups(level, static_cast<const SpaceEntry&>(*entry)))
        areGroupsInside.try_emplace(group->id, true).first->second &= isInside;
    }
  }
  for (const auto& [id, isInside] : areGroupsInside) {
    if (isInside && entered.contains(level.groups.find(id)->owner)) inside.push_back({Kind::group, id});
  }
  return outermostOf(level, inside);
}

}  // namespace limen::inline edits
