#pragma once

#include "formats/wire/notifications.h"

#include <functional>

namespace reprise::probe {

/// Sends a notification to the host.
using Notifier = std::function<void(wire::Notification)>;

} // namespace reprise::probe
