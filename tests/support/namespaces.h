// Lets tests name the editor's types without their namespaces. The renderer's and the physics' stay qualified.
#pragma once

namespace limen {
namespace gameplay {}
namespace scene {}
namespace io {}
namespace checks {}
namespace tools {}
namespace ui {}
namespace app {}
}  // namespace limen

namespace limen::test {
using namespace gameplay;
using namespace scene;
using namespace io;
using namespace checks;
using namespace tools;
using namespace ui;
using namespace app;
}  // namespace limen::test
