// Wavefront OBJ, with geometry and colours alone.
#include <QCryptographicHash>
#include <charconv>

#include "editor/engine/level/warp.h"
#include "editor/io/export/exporters.h"
#include "editor/io/export/safe_names.h"
#include "editor/io/file_io.h"

namespace limen::io {
namespace {

void addStatement(std::string& text, const char* keyword, std::initializer_list<float> numbers) {
  text += keyword;
  for (const float number : numbers) {
    std::array<char, 64> digits{};
    char* end =
        std::to_chars(digits.data(), digits.data() + digits.size(), number + 0.0F, std::chars_format::fixed).ptr;
    text.append(" ").append(digits.data(), end);
  }
  text += '\n';
}

/// `firstVertex` counts from 1.
void addMesh(std::string& text, const Primitive& primitive, const glm::dmat4& pose, std::size_t firstVertex) {
  for (const renderer::Vertex& vertex : primitive.vertices) {
    const glm::vec3 position = transformPoint(pose, vertex.position);
    const glm::vec3 normal = transformVector(pose, vertex.normal);
    addStatement(text, "v", {position.x, position.y, position.z});
    addStatement(text, "vt", {vertex.uv.x, 1 - vertex.uv.y});
    addStatement(text, "vn", {normal.x, normal.y, normal.z});
  }
  for (std::size_t corner = 0; corner < primitive.indices.size(); ++corner) {
    const std::string number = std::to_string(firstVertex + primitive.indices[corner]);
    text.append(corner % 3 == 0 ? "f " : " ").append(number).append("/").append(number).append("/").append(number);
    if (corner % 3 == 2) text += '\n';
  }
}

std::string objText(const ExportScene& scene, const std::string& libraryName) {
  std::string text = "# Exported by Limen\nmtllib " + libraryName + '\n';
  std::size_t nextVertex = 1;
  for (const Ref& ref : scene.order) {
    const ExportNode& node = scene.nodes.at(ref);
    if (!node.primitives) continue;
    text += "g " + node.name + '\n';
    for (const Primitive& primitive : *node.primitives) {
      text += "usemtl " + scene.materials[primitive.material].name + '\n';
      addMesh(text, primitive, scene.worldPoseOf(ref), nextVertex);
      nextVertex += primitive.vertices.size();
    }
  }
  return text;
}

std::string mtlText(const ExportScene& scene) {
  std::string text;
  for (const ExportMaterial& material : scene.materials) {
    const glm::vec3 color = glm::vec3(material.shading->color) / 255.0F;
    text += "\nnewmtl " + material.name + '\n';
    addStatement(text, "Kd", {color.r, color.g, color.b});
    addStatement(text, "d", {material.shading->opacity});
  }
  return text;
}

/// The first line of a material library: a hash which shows that the rest was exported for this OBJ and is unedited.
std::string signatureOf(std::string_view rest, const std::filesystem::path& objFile) {
  const QByteArray signedBytes = QByteArray::fromStdString(objFile.filename().string().append(rest));
  return "# Exported by Limen " +
         QCryptographicHash::hash(signedBytes, QCryptographicHash::Sha256).toHex().toStdString() + '\n';
}

/// The user did not choose this name, so take the first one that is free or holds this OBJ file's own library.
std::filesystem::path libraryPathFor(const std::filesystem::path& objFile) {
  const std::string stem = safeName(objFile.stem().string());
  for (int number = 1;; ++number) {
    auto path = objFile.parent_path() / (stem + (number == 1 ? "" : '-' + std::to_string(number)) + ".mtl");
    std::error_code error;
    if (!exists(symlink_status(path, error))) return path;
    const std::string existing = is_regular_file(path, error) ? readFile(path).value_or("") : "";
    if (existing.starts_with(signatureOf(std::string_view(existing).substr(existing.find('\n') + 1), objFile)))
      return path;
  }
}

}  // namespace

Result<ExportFiles> exportObj(const ExportScene& scene, const ExportRequest& request) {
  const std::filesystem::path& file = request.destination;
  if (scene.materials.empty()) return failIn(file, kNoGeometry);
  const std::filesystem::path library = libraryPathFor(file);
  const std::string libraryName = library.filename().string();
  const std::string materials = mtlText(scene);
  ExportFiles output{{{file, objText(scene, libraryName)}, {library, signatureOf(materials, file) + materials}}};
  if (library.stem() != file.stem()) output.notes.push_back("Its materials are in " + libraryName + '.');
  return output;
}

}  // namespace limen::io
