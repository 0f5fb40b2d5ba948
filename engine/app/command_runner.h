#pragma once

#include "engine/app/app_spec.h"
#include "engine/app/command_process.h"
#include "engine/app/service_ports.h"
#include "formats/model/result.h"

#include <atomic>

namespace reprise {

/// Runs a project's services and its `before` and `after` commands around one fresh app. Whatever any of them
/// has started lives until `finish`. Any thread may call the const functions.
class CommandRunner {
public:
    /// Chooses the ports. Throws Refusal if the caller gives up.
    CommandRunner(const AppSpec& spec, const Cancelled& cancelled);

    Variables ports() const { return ports_.variables(); }
    /// Starts each service once the one before it is ready, and then runs `before`. Throws Refusal.
    void start(Variables values, const Cancelled& cancelled);
    /// Runs every `after`, even if `start` has failed, and ends the services. It fails if one of those
    /// commands does. A second call does nothing.
    StepResult finish();

    /// Of those that have printed something.
    std::vector<CommandOutput> output() const;

private:
    struct Started {
        /// Such as "service api" or "before 1".
        std::string name;
        std::shared_ptr<CommandProcess> process;
        bool isReadyService = false;
    };

    CommandProcess& startProcess(const std::string& name, const ProjectCommand& command);
    void startService(const std::string& name, const Service& service, const Cancelled& cancelled);
    void runToEnd(const std::string& name, const ProjectCommand& command, const Cancelled& cancelled);
    std::vector<Started> started() const;

    const ProjectCommands commands_;
    const fs::path folder_;
    const std::chrono::milliseconds startTimeout_;
    ServicePorts ports_;
    Variables values_;
    std::atomic<bool> owesAfter_ = false;
    mutable std::mutex mutex_;
    std::vector<Started> started_;
};

} // namespace reprise
