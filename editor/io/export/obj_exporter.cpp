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
void addMesh(std::string& text, const Primitive& skin, const glm::dmat4& pose, std::size_t firstVertex) {
  for (const renderer::Vertex& vertex : skin.vertices) {
    const glm::vec3 position = transformPoint(pose, vertex.position);
    const glm::vec3 normal = transformVector(pose, vertex.normal);
    addStatement(text, "v", {position.x, position.y, position.z});
    addStatement(text, "vt", {vertex.uv.x, 1 - vertex.uv.y});
    addStatement(text, "vn", {normal.x, normal.y, normal.z});
  }
  for (std::size_t corner = 0; corner < skin.indices.size(); ++corner) {
    const std::string number = std::to_string(firstVertex + skin.indices[corner]);
    text.append(corner % 3 == 0 ? "f " : " ").append(number).append("/").append(number).append("/").append(number);
    if (corner % 3 == 2) text += '\n';
  }
}

std::string objText(const ExportScene& bundle, const std::string& libraryName) {
  std::string text = "# Exported by Limen\nmtllib " + libraryName + '\n';
  std::size_t nextVertex = 1;
  for (const Ref& ref : bundle.order) {
    const ExportNode& thing = bundle.things.at(ref);
    if (!thing.skins) continue;
    text += "g " + thing.node + '\n';
    for (const Primitive& skin : *thing.skins) {
      text += "usemtl " + bundle.finishes[skin.finish].name + '\n';
      addMesh(text, skin, bundle.worldPoseOf(ref), nextVertex);
      nextVertex += skin.vertices.size();
    }
  }
  return text;
}

std::string mtlText(const ExportScene& bundle) {
  std::string text;
  for (const ExportMaterial& finish : bundle.finishes) {
    const glm::vec3 color = glm::vec3(finish.look->color) / 255.0F;
    text += "\nnewmtl " + finish.name + '\n';
    addStatement(text, "Kd", {color.r, color.g, color.b});
    addStatement(text, "d", {finish.look->opacity});
  }
  return text;
}

/// The first line of a material library. It shows that the rest was exported for this OBJ file, and is unchanged.
std::string signatureOf(std::string_view rest, const std::filesystem::path& objFile) {
  const QByteArray signedBytes = QByteArray::fromStdString(objFile.filename().string().append(rest));
  return "# Exported by Limen " +
         QCryptographicHash::hash(signedBytes, QCryptographicHash::Sha256).toHex().toStdString() + '\n';
}

/// Nobody named the library, so it takes the first name that is free or holds this OBJ file's own.
std::filesystem::path libraryPathFor(const std::filesystem::path& objFile) {
  const std::string stem = safeName(objFile.stem().string());
  for (int number = 1;; ++number) {
    std::filesystem::path path =
        objFile.parent_path() / (stem + (number == 1 ? "" : '-' + std::to_string(number)) + ".mtl");
    std::error_code error;
    if (!exists(symlink_status(path, error))) return path;
    const std::string present = is_regular_file(path, error) ? readFile(path).value_or("") : "";
    if (present.starts_with(signatureOf(std::string_view(present).substr(present.find('\n') + 1), objFile)))
      return path;
  }
}

}  // namespace

Result<ExportFiles> asObj(const ExportScene& bundle, const ExportRequest& request) {
  const std::filesystem::path& file = request.destination;
  if (bundle.finishes.empty()) return tl::unexpected(Failure{kNoGeometry, file.string()});
  const std::filesystem::path library = libraryPathFor(file);
  const std::string materials = mtlText(bundle);
  ExportFiles output{
      {{file, objText(bundle, library.filename().string())}, {library, signatureOf(materials, file) + materials}}};
  if (library.stem() != file.stem())
    output.notes.push_back("Its materials are in " + library.filename().string() + '.');
  return output;
}

}  // namespace limen::io
