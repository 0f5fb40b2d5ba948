#include "engine/app/command_runner.h"

#include "engine/base/errors.h"
#include "engine/os/tcp_ports.h"
#include "formats/base/pattern.h"
#include "formats/base/text.h"

#include <thread>

namespace reprise {
namespace {

/// How long a `before` or `after` command may take, unless it says otherwise.
constexpr std::chrono::milliseconds usualCommandTimeout = std::chrono::minutes(1);
constexpr std::chrono::milliseconds commandPollInterval{10};

Refusal commandFailure(const std::string& name, const ProjectCommand& command, const std::string& what,
                       const std::string& output = {}) {
    std::string message = "reprise.json's " + name + " (" + clipped(command.text(), 120) + ") " + what;
    if (!output.empty())
        message += ". Its last output:\n" + output.substr(0, output.find_last_not_of('\n') + 1);
    return {Reason::Failed, message};
}

/// Finds a line that holds a text, or matches it as a pattern.
class ReadyLine {
public:
    explicit ReadyLine(std::string text) : text_(std::move(text)) {
        try {
            pattern_.emplace(text_);
        } catch (const Refusal&) {
            // Then it is only a text.
        }
    }

    bool isAmong(const Strings& lines) const {
        return std::ranges::any_of(lines, [this](const std::string& line) {
            return line.find(text_) != std::string::npos || (pattern_ && pattern_->find(line));
        });
    }

private:
    std::string text_;
    std::optional<Pattern> pattern_;
};

} // namespace

CommandRunner::CommandRunner(const AppSpec& spec, const Cancelled& cancelled)
    : commands_(spec.commands), folder_(spec.projectFolder), startTimeout_(spec.startTimeout),
      ports_(commands_.services, cancelled) {}

void CommandRunner::start(Variables values, const Cancelled& cancelled) {
    values_ = std::move(values);
    owesAfter_ = true;
    for (const auto& [name, service] : commands_.services)
        startService(name, service, cancelled);
    for (std::size_t index = 0; index < commands_.before.size(); ++index)
        runToEnd("before " + std::to_string(index + 1), commands_.before[index], cancelled);
}

CommandProcess& CommandRunner::startProcess(const std::string& name, const ProjectCommand& command) {
    try {
        const auto process = std::make_shared<CommandProcess>(command, folder_, values_);
        const std::lock_guard lock(mutex_);
        started_.push_back({name, process});
        return *process;
    } catch (const Unreachable& error) {
        const std::string_view cause = error.what();
        throw commandFailure(name, command,
                             "did not start: " + std::string(cause.substr(0, cause.size() - 1)));
    }
}

void CommandRunner::startService(const std::string& name, const Service& service,
                                 const Cancelled& cancelled) {
    const std::string title = "service " + name;
    const int port = ports_.of(name);
    // Another server would be taken for this one.
    if (service.ready.port && isListeningOn(port))
        throw commandFailure(title, service,
                             "needs port " + std::to_string(port) +
                                 ", which is in use. End what listens there, or use ${" + portNameOf(name) +
                                 "}");
    CommandProcess& process = startProcess(title, service);

    const ReadyLine line(expandKnownNames(service.ready.line.value_or(""), values_));
    bool lacksLine = service.ready.line.has_value();
    const bool needsPort = service.ready.port || !lacksLine;
    const auto timeout = service.timeout.value_or(startTimeout_);
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    while (true) {
        const std::optional<Exit> exit = process.waitFor(commandPollInterval);
        // A command that has ended with 0 may have left a daemon, which holds its output open.
        const bool hasDied = exit && (exit->shellCode() != 0 || !process.outputStillOpen());
        lacksLine = lacksLine && !line.isAmong(process.takeLines());
        if (!(exit && exit->shellCode() != 0) && !lacksLine && (!needsPort || isListeningOn(port)))
            break;
        if (exit && hasDied)
            throw commandFailure(title, service, exit->describe() + " before it was ready",
                                 process.outputTail());
        if (isCancelled(cancelled))
            throw callerGaveUp();
        if (std::chrono::steady_clock::now() > deadline)
            throw commandFailure(
                title, service,
                (lacksLine ? "has printed no line with " + inQuotes(service.ready.line.value_or(""))
                           : "does not listen on port " + std::to_string(port)) +
                    " after " + std::to_string(timeout.count()) +
                    " ms. If it is only slow, give it a longer 'timeout'",
                process.outputTail());
        if (exit)
            std::this_thread::sleep_for(commandPollInterval);
    }
    const std::lock_guard lock(mutex_);
    started_.back().isReadyService = true;
}

void CommandRunner::runToEnd(const std::string& name, const ProjectCommand& command,
                             const Cancelled& cancelled) {
    CommandProcess& process = startProcess(name, command);
    const auto timeout = command.timeout.value_or(usualCommandTimeout);
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    std::optional<Exit> exit;
    while (!exit && !isCancelled(cancelled) && std::chrono::steady_clock::now() < deadline)
        exit = process.waitFor(commandPollInterval);
    if (exit && exit->shellCode() == 0)
        return;
    if (exit)
        throw commandFailure(name, command, exit->describe(), process.outputTail());
    process.end();
    if (isCancelled(cancelled))
        throw callerGaveUp();
    throw commandFailure(name, command,
                         "has not ended after " + std::to_string(timeout.count()) +
                             " ms. Give it a longer 'timeout', or list a server under 'services'",
                         process.outputTail());
}

StepResult CommandRunner::finish() {
    StepResult result;
    if (!owesAfter_.exchange(false)) {
        ports_.release();
        return result;
    }
    for (const Started& each : started())
        if (const auto exit = each.process->waitFor({});
            each.isReadyService && exit && exit->shellCode() != 0)
            result.warnings.push_back("the " + each.name + " " + exit->describe() + " during the test");
    for (std::size_t index = 0; index < commands_.after.size(); ++index) {
        try {
            runToEnd("after " + std::to_string(index + 1), commands_.after[index], {});
        } catch (const Refusal& refusal) {
            if (result.passed)
                result.fail(refusal.reason(), refusal.what());
            else
                result.details.push_back(std::string("also, ") + refusal.what());
        }
    }
    const std::vector<Started> all = started();
    std::for_each(all.rbegin(), all.rend(), [](const Started& each) { each.process->end(); });
    ports_.release();
    return result;
}

std::vector<CommandRunner::Started> CommandRunner::started() const {
    const std::lock_guard lock(mutex_);
    return started_;
}

std::vector<CommandOutput> CommandRunner::output() const {
    std::vector<CommandOutput> all;
    for (const Started& each : started())
        if (std::string text = each.process->outputTail(); !text.empty())
            all.push_back({each.name, std::move(text)});
    return all;
}

} // namespace reprise
