#pragma once

#include "formats/wire/operations.h"

#include <functional>

namespace reprise::wire {

/// The lines of an outline that the snapshot's `offset` and `maxBytes` leave, and how to get the others.
/// `lineAt` is called only for those, and for one more.
std::string pageOfOutline(const Snapshot& snapshot, std::size_t lines,
                          const std::function<std::string(std::size_t)>& lineAt);

} // namespace reprise::wire
