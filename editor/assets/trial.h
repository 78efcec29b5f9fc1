// Tries out, in a process of its own, work that may crash or never end.
#pragma once

#include <functional>

namespace limen {

/// False if the work crashed, or ran for more than so many seconds of the processor's time. Whatever else it does is
/// lost. Where there is no way to try it out, it is taken on trust.
bool survivesTrial(const std::function<void()>& work, unsigned seconds);

}  // namespace limen
