// Small model files for tests, and a folder to hold them.
#pragma once

#include <QTemporaryDir>

#include "editor/io/models/asset_binding.h"
#include "tests/support/namespaces.h"

namespace limen::test {

/// Where Debian's assimp-testmodels puts its files.
inline const std::filesystem::path kTestModels = "/usr/share/assimp/models";

/// OBJ text of a parallelogram made of `squares`² quads, with normal `across` × `up`. Texts may be concatenated.
std::string gridObj(const glm::dvec3& corner, const glm::dvec3& across, const glm::dvec3& up, int squares = 1);
std::string boxObj(const glm::dvec3& min, const glm::dvec3& max);

/// A parametric surface over the unit square. It faces ∂/∂x × ∂/∂y.
using Surface = std::function<glm::dvec3(const glm::dvec2&)>;
/// Coordinates are rounded to 0.1 mm, so that a surface that meets itself is closed.
std::string surfaceObj(const Surface& surface, int squares);
/// A closed, lumpy ball around the origin, with 2 × `squares`² triangles.
std::string rockObj(double radius, int squares);

class AssetFolder {
 public:
  std::filesystem::path write(const std::string& name, const std::string& bytes) const;
  /// A mesh in "here", with its model loaded from this text.
  Object mesh(const std::string& name, const std::string& text) const;

 private:
  QTemporaryDir folder_;
};

/// A mesh in "here", with its model loaded from an existing file.
Object meshFrom(const std::filesystem::path& file);

/// A PNG file in quarters: red and green above, blue and transparent below.
std::string quartersPng();

}  // namespace limen::test
