// A value that its copies share until one of them changes it.
#pragma once

#include <memory>

namespace limen::inline level {

/// It starts as T's default, which takes no memory. Another thread may use a copy.
template <class T>
class CopyOnWrite {
 public:
  const T& operator*() const { return value_ ? *value_ : defaultValue(); }
  const T* operator->() const { return &**this; }

  /// Returns a value that no copy shares.
  T& detach() {
    if (value_.use_count() != 1) value_ = std::make_shared<T>(**this);
    return *value_;
  }

  bool operator==(const CopyOnWrite& other) const { return value_ == other.value_ || **this == *other; }

 private:
  static const T& defaultValue() {
    static const T value;
    return value;
  }

  std::shared_ptr<T> value_;
};

}  // namespace limen::inline level
