// Reads the overrides of instances.
#pragma once

#include "editor/io/yaml/entry_reader.h"

namespace limen::io {

/// Adds the reader's pending overrides to their instances. All prefabs must have been read, those in files too.
void readPendingOverrides(EntryReader& reader);

}  // namespace limen::io
