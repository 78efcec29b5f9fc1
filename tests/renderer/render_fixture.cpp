#include "tests/renderer/render_fixture.h"

#include "editor/engine/level/warp.h"

namespace limen::test {

Level twoRooms(double sunk) {
  std::vector<Object> rooms;
  for (const char* space : {"here", "there"}) {
    Object& room = rooms.emplace_back(makeObject(Id(space) + "-room", Shape::room, {0, 1.5, 0}, {6, 3, 6}, space));
    room.edit().material = space;
    room.edit().faces[static_cast<std::size_t>(Face::bottom)] = "floor";
  }
  Portal in = makePortal("in", {0, 1, -3 - sunk}, {0, 0, 0}, {2, 2}, "out");
  Portal out = makePortal("out", {0, 1, 3 + sunk}, {0, 180, 0}, {2, 2}, "in", "there");
  in.maskId = 37;
  out.maskId = 90;
  Level level = levelWith(rooms, {in, out});
  for (const auto& [id, color] : {std::pair{"floor", kFloorColor}, {"here", kHereColor}, {"there", kThereColor}}) {
    level.materials.put({{id}, {color.r, color.g, color.b}});
  }
  return level;
}

Level endlessCorridor() {
  Level level = twoRooms();
  level.portals.edit("out", [](Portal& out) { out.space = "here"; });
  return level;
}

Light lightAt(const Id& id, const Id& space, const glm::dvec3& position, double intensity) {
  Light light;
  light.id = id;
  light.space = space;
  light.position = position;
  light.intensity = intensity;
  return light;
}

RenderFixture::RenderFixture(const Level& level, renderer::Mode mode) : geometry(level), scene(geometry) {
  frame.size = {160, 120};
  frame.mode = mode;
  scene.applySettings(frame);
  setCamera({0, 1, 0});
}

void RenderFixture::setCamera(const glm::dvec3& eye, const glm::dvec3& rotation, const Id& space) {
  frame.camera.space = scene.spaceIndex(space);
  frame.camera.pose = poseOf(eye, rotation);
}

renderer::ViewTree RenderFixture::viewTree() const {
  return renderer::buildViewTree(scene.scene(), frame.camera, frame.size, frame.limits);
}

renderer::RgbImage RenderFixture::draw(const renderer::Scene& other) {
  // One for all tests, as compiling shaders is slow. It is never destroyed: the driver may be gone by then.
  static renderer::HeadlessRenderer* const headless = renderer::HeadlessRenderer::create().value().release();
  stats = headless->draw(other, frame).value().stats;
  return headless->readImage();
}

renderer::RgbImage RenderFixture::drawFrom(const glm::dvec3& eye, const glm::dvec3& rotation, const Id& space) {
  setCamera(eye, rotation, space);
  return draw();
}

renderer::RgbImage renderLit(const Level& level, const glm::dvec3& eye, const glm::dvec3& rotation, double seconds) {
  RenderFixture fixture(level, renderer::Mode::lit);
  fixture.frame.seconds = seconds;
  return fixture.drawFrom(eye, rotation);
}

renderer::Scene withoutOccluders(renderer::Scene scene, bool keepsFlatFaces) {
  // Meshes stay shared as before, so that coplanar faces are drawn in the same order.
  std::map<const renderer::Mesh*, std::shared_ptr<renderer::Mesh>> copies;
  for (renderer::Space& space : scene.spaces) {
    for (renderer::Instance& instance : space.instances) {
      std::shared_ptr<renderer::Mesh>& copy = copies[instance.mesh.get()];
      if (!copy) copy = std::make_shared<renderer::Mesh>(*instance.mesh);
      if (!keepsFlatFaces) copy->occluders.clear();
      copy->occluderMesh.reset();
      instance.mesh = copy;
    }
  }
  return scene;
}

double randomFraction() { return *rc::gen::resize(100, rc::gen::inRange(0, 1000)) / 999.3; }

int countOf(const renderer::RgbImage& image, const renderer::Rgb& color) {
  return static_cast<int>(std::ranges::count(image.pixels, color));
}

renderer::Rgb centrePixel(const renderer::RgbImage& image) { return image.at(image.size.x / 2, image.size.y / 2); }

int differences(const renderer::RgbImage& a, const renderer::RgbImage& b, int tolerance) {
  int count = 0;
  for (std::size_t index = 0; index < a.pixels.size(); ++index) {
    const renderer::Rgb& one = a.pixels[index];
    const renderer::Rgb& other = b.pixels[index];
    count += std::max({std::abs(one.r - other.r), std::abs(one.g - other.g), std::abs(one.b - other.b)}) > tolerance;
  }
  return count;
}

}  // namespace limen::test
