#include "editor/io/export/zip_file.h"

#include <zip.h>

#include <memory>

namespace limen::io {

Result<std::string> zipOf(const std::string& name, std::string_view contents) {
  constexpr zip_uint16_t kFirstDayOf1980 = 1 << 5 | 1;
  constexpr zip_uint32_t kReadableFile = 0100644U << 16;
  const auto noMemory = [] { return fail("there is not enough memory for the ZIP file"); };
  const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> output(zip_source_buffer_create(nullptr, 0, 0, nullptr),
                                                                      zip_source_free);
  zip_t* zip = output ? zip_open_from_source(output.get(), ZIP_TRUNCATE, nullptr) : nullptr;
  if (!zip) return noMemory();
  zip_source_keep(output.get());
  zip_source_t* file = zip_source_buffer(zip, contents.data(), contents.size(), 0);
  if (zip_file_add(zip, name.c_str(), file, 0) < 0 || zip_file_set_dostime(zip, 0, 0, kFirstDayOf1980, 0) < 0 ||
      zip_file_set_external_attributes(zip, 0, 0, ZIP_OPSYS_UNIX, kReadableFile) < 0 || zip_close(zip) < 0) {
    zip_discard(zip);
    return noMemory();
  }
  zip_stat_t status;
  if (zip_source_stat(output.get(), &status) < 0 || zip_source_open(output.get()) < 0) return noMemory();
  std::string bytes(status.size, '\0');
  zip_source_read(output.get(), bytes.data(), bytes.size());
  return bytes;
}

}  // namespace limen::io
