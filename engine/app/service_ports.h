#pragma once

#include "engine/base/cancellation.h"
#include "formats/files/project_commands.h"

namespace reprise {

/// The ports of one test's services. No other test of this process gets them while this object lives.
class ServicePorts {
public:
    /// A service whose `ready` names a port has that one, and this waits until no other test has it. Throws
    /// Refusal if the caller gives up.
    ServicePorts(const OrderedMap<Service>& services, const Cancelled& cancelled);
    ~ServicePorts();
    ServicePorts(const ServicePorts&) = delete;
    ServicePorts& operator=(const ServicePorts&) = delete;

    int of(const std::string& service) const { return ports_.at(service); }
    /// What each `${service.NAME.port}` stands for.
    Variables variables() const;
    void release();

private:
    std::map<std::string, int> ports_;
    bool isHeld_ = true;
};

} // namespace reprise
