// Makes, places, unpacks and removes prefabs.
#pragma once

#include <filesystem>

#include "editor/edits/selection.h"
#include "editor/edits/transform/surface_placement.h"
#include "editor/engine/geometry/geometry.h"

namespace limen::inline edits {

/// The direction away from the wall that the selection stands against, if it stands against just one.
std::optional<glm::dvec3> wallFrontOf(const Geometry& geometry, const Selection& selection);

/// An unused id, based on the selected entries' names.
Id suggestPrefabName(const Level& level, const Selection& selection);

/// Replaces the selection and its dependants with an instance of a new prefab, and selects that. The prefab's origin is
/// at the middle of their base, and its +Z is `front`. A name that is taken gets a number.
Result<> makePrefab(Draft& draft, const std::optional<glm::dvec3>& front = {}, const Id& name = {});

/// Gives a level's models their loaded data, so that they can be measured.
using AssetBinder = std::function<Level(const Level&)>;

/// A level with one instance of the prefab, in a space of its own.
Level previewOf(const Level& level, const Id& prefab);

/// Adds an instance that rests on a floor, or has its back to a wall, and selects it.
Result<> placeInstance(Draft& draft, const Id& prefab, const SurfaceTarget& surface,
                       const AssetBinder& bindAssets = {});

/// The instances that are selected, or that hold a selected copy.
Selection instancesOf(const Level& level, const Selection& selection);

/// Makes the selected instances, and those nested in them, plain groups. Every id stays.
Result<> unpackInstances(Level& level, const Selection& selection);

/// The level's prefab for a file, which is added if there is none.
Result<Id> linkPrefabFile(Level& level, const std::filesystem::path& file, const std::filesystem::path& levelFile);
/// Makes a prefab follow a file that has just been written for it.
Result<> setPrefabFile(Level& level, const Id& prefab, const std::filesystem::path& file,
                       const std::filesystem::path& levelFile);
/// The level keeps the prefab itself from now on, with its materials.
Result<> embedPrefab(Level& level, const Id& prefab);

/// Nested ones count too.
std::size_t instanceCountOf(const Level& level, const Id& prefab);
/// Refuses one that has instances.
Result<> removePrefab(Level& level, const Id& prefab);

}  // namespace limen::inline edits
