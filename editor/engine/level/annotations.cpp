#include "editor/engine/level/annotations.h"

namespace limen::inline level {

bool SharedAnnotations::operator==(const SharedAnnotations& other) const {
  return data == other.data || (data && other.data && *data == *other.data);
}

const Annotations& annotationsOf(const Entry& entry) {
  static const Annotations none;
  return entry.annotations.data ? *entry.annotations.data : none;
}

void changeAnnotations(Entry& entry, const std::function<void(Annotations&)>& change) {
  Annotations annotations = annotationsOf(entry);
  change(annotations);
  entry.annotations.data =
      annotations == Annotations() ? nullptr : std::make_shared<const Annotations>(std::move(annotations));
}

}  // namespace limen::inline level
