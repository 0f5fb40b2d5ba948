#pragma once

#include "engine/app/driver.h"
#include "formats/wire/wire.h"

#include <memory>
#include <mutex>

namespace reprise {

/// The app's own process or one of its children, as the routing between them sees it. Thread-safe.
class DrivenProcess {
public:
    using Exchange = std::function<AppResponse(const wire::Request&, const Cancelled&)>;

    /// The app's own has no `refPrefix`, because it gets every ref that is no child's.
    DrivenProcess(std::string refPrefix, Exchange exchange)
        : refPrefix_(std::move(refPrefix)), exchange_(std::move(exchange)) {}

    AppResponse request(const wire::Request& request, const Cancelled& cancelled) const {
        return exchange_(request, cancelled);
    }
    bool hasGivenOut(const std::string& ref) const {
        return !refPrefix_.empty() && ref.starts_with(refPrefix_);
    }

    void note(const wire::WindowsShown& shown);
    /// As in wire::WindowsShown.
    Strings windows() const;
    /// When one of its windows last came to the front. The earliest time if it shows none.
    wire::Clock::time_point cameToFrontAt() const;

private:
    const std::string refPrefix_;
    const Exchange exchange_;
    mutable std::mutex mutex_;
    Strings windows_;
    wire::Clock::time_point cameToFrontAt_;
};

using ProcessPtr = std::shared_ptr<DrivenProcess>;
using Processes = std::vector<ProcessPtr>;

Processes frontFirst(Processes processes);

/// The processes of one app.
struct ProcessSource {
    /// Those that can be driven now, oldest first. It is never empty: an app that has ended tells how.
    std::function<Processes()> running;
    /// Waits for the children that are on their way.
    std::function<void(const Cancelled&)> awaitStarting;
};

/// Whether the process has given no response, for a reason that is no fault.
bool isAbsentOrExcused(const AppResponse& response);

} // namespace reprise
