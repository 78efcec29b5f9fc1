// Meshes, whose models are not loaded.
#include "editor/checks/checks.h"

namespace limen {

void checkMeshes(const Level& level, Problems& problems) {
  level.objects.forEach([&](const Object& object) {
    if (object.shape != Shape::mesh) return;
    problems.push_back(problemWith(object, Severity::note, "mesh-as-box",
                                   "is shown as its box; the model " + inQuotes(object.file) + " is not loaded"));
  });
}

}  // namespace limen
