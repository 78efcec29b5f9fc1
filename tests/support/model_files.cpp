#include "tests/support/model_files.h"

#include <QBuffer>
#include <QImage>

#include "editor/engine/level/value_text.h"
#include "editor/engine/level/warp.h"
#include "editor/io/file_io.h"
#include "tests/support/entry_factories.h"

namespace limen::test {

std::string surfaceObj(const Surface& surface, int squares) {
  std::string text;
  for (int square = 0; square < squares * squares; ++square) {
    for (const glm::ivec2& step : {glm::ivec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
      const glm::dvec2 fraction = glm::dvec2(glm::ivec2(square % squares, square / squares) + step) / double(squares);
      const glm::dvec3 point = glm::round(surface(fraction) * 1e4) / 1e4;
      text += "v " + numberText(point.x) + ' ' + numberText(point.y) + ' ' + numberText(point.z) + '\n';
    }
    text += "f -4 -3 -2\nf -4 -2 -1\n";
  }
  return text;
}

std::string gridObj(const glm::dvec3& corner, const glm::dvec3& across, const glm::dvec3& up, int squares) {
  return surfaceObj([&](const glm::dvec2& at) { return corner + across * at.x + up * at.y; }, squares);
}

std::string rockObj(double radius, int squares) {
  const auto surface = [&](const glm::dvec2& at) {
    const glm::dvec3 out = rotationMatrix({180 - 180 * at.y, 360 * at.x, 0})[1];
    return out * radius * (1 + 0.08 * std::sin(9 * out.x) * std::sin(11 * out.y + 7 * out.z));
  };
  return surfaceObj(surface, squares);
}

std::string boxObj(const glm::dvec3& min, const glm::dvec3& max) {
  glm::dmat3 edges(0);
  for (int axis = 0; axis < 3; ++axis) edges[axis][axis] = max[axis] - min[axis];
  std::string text;
  for (int axis = 0; axis < 3; ++axis) {
    const glm::dvec3& one = edges[(axis + 1) % 3];
    const glm::dvec3& other = edges[(axis + 2) % 3];
    text += gridObj(min + edges[axis], one, other) + gridObj(min, other, one);
  }
  return text;
}

std::filesystem::path AssetFolder::write(const std::string& name, const std::string& bytes) const {
  std::filesystem::path path = std::filesystem::path(folder_.path().toStdString()) / name;
  create_directories(path.parent_path());
  if (!writeFile(path, bytes)) qFatal("cannot write %s", path.c_str());
  return path;
}

Object AssetFolder::mesh(const std::string& name, const std::string& text) const { return meshFrom(write(name, text)); }

Object meshFrom(const std::filesystem::path& file) {
  Object mesh = makeObject(file.stem().string(), Shape::mesh, {}, {});
  mesh.edit().file.path = file.string();
  mesh.edit().file.asset = loadAsset({AssetKind::model, file});
  return mesh;
}

std::string quartersPng() {
  QImage image(2, 2, QImage::Format_ARGB32);
  image.setPixel(0, 0, 0xffff0000);
  image.setPixel(1, 0, 0xff00ff00);
  image.setPixel(0, 1, 0xff0000ff);
  image.setPixel(1, 1, 0);
  QBuffer png;
  image.scaled(32, 32).save(&png, "PNG");
  return png.data().toStdString();
}

}  // namespace limen::test
