// The models and textures of the samples. A level can only refer to real files, so they are unpacked to a folder.
#pragma once

#include <filesystem>

#include "editor/engine/level/failure.h"
#include "editor/engine/level/level.h"

namespace limen::inline document {

/// In the user's data folder. An open sample counts as lying in it, and its art is in `art/` there.
std::filesystem::path sampleFolder();

/// Copies of files, as their new paths and their bytes.
using ArtCopies = std::vector<std::pair<std::filesystem::path, std::string>>;

/// The copies of sample art that a level needs beside its file. Their folder is `art`, or `art-2` and so on if a
/// different file has one of the names there.
ArtCopies artCopiesFor(const Level& level, const std::filesystem::path& levelFile);
/// The level with its paths to sample art pointing at these copies.
Level withCopiedArt(const Level& level, const std::filesystem::path& levelFile, const ArtCopies& copies);

Result<> writeArtCopies(const ArtCopies& copies);

}  // namespace limen::inline document
