#pragma once

#include <functional>
#include <string>

namespace reprise {

/// Is told, in a few words, what a long call is doing now. It never blocks. It is empty if nobody listens.
using OnProgress = std::function<void(const std::string&)>;

} // namespace reprise
