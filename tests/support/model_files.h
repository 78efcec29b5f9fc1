// Small model files for tests, and a folder to hold them.
#pragma once

#include <QTemporaryDir>

#include "editor/io/models/asset_binding.h"
#include "tests/support/namespaces.h"

namespace limen::test {

/// Where Debian's assimp-testmodels puts its files.
inline const std::filesystem::path kTestModels = "/usr/share/assimp/models";

/// OBJ text of a parallelogram in squares of two triangles each. It faces along `across` × `up`. Several may be joined.
std::string sheetObj(const glm::dvec3& corner, const glm::dvec3& across, const glm::dvec3& up, int squares = 1);
std::string boxObj(const glm::dvec3& low, const glm::dvec3& high);

class ArtFolder {
 public:
  std::filesystem::path write(const std::string& name, const std::string& bytes) const;
  /// A mesh in "here", with its model loaded from this text.
  Object mesh(const std::string& name, const std::string& text) const;

 private:
  QTemporaryDir folder_;
};

/// The same from a file that is there already.
Object meshFrom(const std::filesystem::path& file);

/// A PNG file in quarters: red and green above, blue and clear below.
std::string quartersPng();

}  // namespace limen::test
