// It is compiled by itself, because epoxy's GL header cannot be mixed with Qt's.
#pragma once

namespace limen::test {

/// Builds solid_color.frag with an error in it, in the current GL context. Returns whether it linked.
bool buildBrokenShader();

}  // namespace limen::test
