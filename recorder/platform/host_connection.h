#pragma once
#include "recorder/runtime/transport.h"

#include <memory>
#include <string>

namespace reprise::probe {

/// Null when no host is waiting at this address. Each system defines it in its own folder.
std::unique_ptr<Transport> connectToHost(const std::string& address);

} // namespace reprise::probe
