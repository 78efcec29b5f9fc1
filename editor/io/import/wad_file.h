// Reads the textures of a WAD2 (Quake) or WAD3 (Half-Life) file.
#pragma once

#include <QImage>
#include <map>

#include "editor/engine/level/failure.h"

namespace limen::io {

class WadFile {
 public:
  static Result<WadFile> parse(std::string bytes);

  /// The name must be in lower case. Null if it has no such texture, or if that is damaged.
  QImage texture(const std::string& name) const;

 private:
  std::string bytes_;
  bool hasOwnPalettes_ = false;  // as WAD3 has
  QByteArray palette_;
  std::map<std::string, std::size_t> offsets_;
};

}  // namespace limen::io
