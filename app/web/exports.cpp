// The functions that the WebAssembly module exports to the page.
#include "app/web/requests.h"
#include "editor/io/runtime/level_archive.h"

namespace {

std::optional<limen::web::RequestHandler> handler;

}  // namespace

extern "C" {

/// Call it once, with a level archive.
void limenLoad(const char* bytes, std::size_t size) { handler.emplace(limen::io::readLevelArchive({bytes, size})); }

/// Takes JSON, and returns `{"reply": …}` or `{"error": "…"}`. The text is valid until the next call.
const char* limenRequest(const char* name, const char* request) {
  using Json = nlohmann::json;
  static std::string text;
  const Json parsed = Json::parse(request, nullptr, false);
  const limen::Result<Json> reply =
      handler && !parsed.is_discarded() ? handler->handle(name, parsed) : limen::fail("the request cannot be read");
  text = (reply ? Json{{"reply", *reply}} : Json{{"error", reply.error().cause}})
             .dump(-1, ' ', false, Json::error_handler_t::replace);
  return text.c_str();
}
}
