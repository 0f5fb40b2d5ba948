#include "engine/app/service_ports.h"

#include "engine/os/tcp_ports.h"
#include "formats/base/refusal.h"

#include <condition_variable>
#include <mutex>
#include <set>
#include <utility>

namespace reprise {
namespace {

struct HeldPorts {
    std::mutex mutex;
    std::condition_variable released;
    std::set<int> ports;
};

HeldPorts& heldPorts() {
    static HeldPorts held;
    return held;
}

} // namespace

ServicePorts::ServicePorts(const OrderedMap<Service>& services, const Cancelled& cancelled) {
    HeldPorts& held = heldPorts();
    const auto isHeldByOther = [&](const auto& service) {
        return held.ports.contains(service.second.ready.port.value_or(0));
    };
    std::unique_lock lock(held.mutex);
    while (!held.released.wait_for(lock, cancellationInterval,
                                   [&] { return std::ranges::none_of(services, isHeldByOther); }))
        if (isCancelled(cancelled))
            throw callerGaveUp();
    std::set<int> taken = held.ports;
    for (const auto& [name, service] : services) {
        int port = service.ready.port.value_or(0);
        // The system may offer a port again until its service listens there.
        while (!service.ready.port && (port == 0 || taken.contains(port)))
            port = freeTcpPort();
        taken.insert(port);
        ports_[name] = port;
    }
    held.ports = std::move(taken);
}

ServicePorts::~ServicePorts() {
    release();
}

void ServicePorts::release() {
    HeldPorts& held = heldPorts();
    const std::lock_guard lock(held.mutex);
    if (!std::exchange(isHeld_, false))
        return;
    for (const auto& each : ports_)
        held.ports.erase(each.second);
    held.released.notify_all();
}

Variables ServicePorts::variables() const {
    Variables variables;
    for (const auto& [name, port] : ports_)
        variables[portNameOf(name)] = std::to_string(port);
    return variables;
}

} // namespace reprise
