#include "editor/level/remarks.h"

namespace limen {

bool SharedRemarks::operator==(const SharedRemarks& other) const {
  return data == other.data || (data && other.data && *data == *other.data);
}

const Remarks& remarksOf(const Entry& entry) {
  static const Remarks none;
  return entry.remarks.data ? *entry.remarks.data : none;
}

void changeRemarks(Entry& entry, const std::function<void(Remarks&)>& change) {
  Remarks remarks = remarksOf(entry);
  change(remarks);
  entry.remarks.data = remarks == Remarks() ? nullptr : std::make_shared<const Remarks>(std::move(remarks));
}

}  // namespace limen
