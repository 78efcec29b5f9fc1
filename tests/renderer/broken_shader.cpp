#include "tests/renderer/broken_shader.h"

#include "renderer/gl/gl_objects.h"

namespace limen::test {

bool buildBrokenShader() {
  return renderer::ShaderProgram({"screen_polygon.vert"}, {"solid_color.frag"}, "#error on purpose\n").isLinked();
}

}  // namespace limen::test
