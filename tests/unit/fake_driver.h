#pragma once

#include "engine/record/linker.h"
#include "engine/run/replay.h"
#include "formats/steps/step_json.h"
#include "tests/support/sandbox.h"

#include <deque>

namespace reprise::testing {

/// An app that is only a script. It passes every request, unless a response has been queued or `onStep` says
/// otherwise, and keeps what it was asked.
class FakeDriver : public Driver {
public:
    explicit FakeDriver(fs::path runDir) : runDir_(std::move(runDir)) {}

    /// For the next steps, in order.
    std::deque<AppResponse> stepResponses;
    std::function<AppResponse(const wire::RunStep&)> onStep;
    std::function<AppResponse(const wire::Operation&)> onOtherRequest;
    std::function<AppInfo()> onAppInfo;
    std::vector<wire::RunStep> steps;
    std::vector<PluginInfo> pluginList;
    std::string output;
    std::optional<Strings> urls;
    /// Raised, and not taken yet.
    std::vector<AppError> errors;
    AppEnd end;
    bool fresh = true;
    int relaunches = 0;
    StepResult relaunchResult;

    AppResponse request(wire::Request request, const Cancelled& /*cancelled*/) override {
        const auto* step = std::get_if<wire::RunStep>(&request.operation);
        if (!step)
            return onOtherRequest ? onOtherRequest(request.operation) : AppResponse();
        steps.push_back(*step);
        if (!stepResponses.empty()) {
            AppResponse response = std::move(stepResponses.front());
            stepResponses.pop_front();
            return response;
        }
        return onStep ? onStep(*step) : AppResponse{{.delivered = step->step.acts()}};
    }
    void listen(const wire::Listen& /*settings*/) override {}
    AppInfo appInfo() const override { return onAppInfo ? onAppInfo() : AppInfo(); }
    std::vector<PluginInfo> loadedPlugins() const override { return pluginList; }
    bool isFresh() const override { return fresh; }
    void restart(const AppSeed& /*seed*/) override {}
    StepResult relaunch(const Cancelled& /*cancelled*/) override {
        ++relaunches;
        return relaunchResult;
    }
    StepResult finishCommands() override { return {}; }
    std::vector<CommandOutput> commandOutput() const override { return {}; }
    AppEnd quit() override { return end; }
    std::vector<AppError> takeErrors(const Strings& allow) override {
        std::erase_if(errors, [&](const AppError& error) { return isAllowed(allow, error.text); });
        return std::exchange(errors, {});
    }
    std::vector<AppError> peekNewErrors(const Strings& /*allow*/) override { return {}; }
    std::vector<AppError> startupErrors(const Strings& /*allow*/) override { return {}; }
    void dropErrors(bool /*asIfStarted*/) override { errors.clear(); }
    Variables variables() const override { return runVariables(runDir_.string(), "5eed1234"); }
    std::string outputTail() const override { return output; }
    std::size_t outputBytes() const override { return output.size(); }
    std::string wholeOutput() const override { return output; }
    std::optional<Strings> openedUrls() const override { return urls; }

private:
    fs::path runDir_;
};

inline Step stepFrom(const std::string& text) {
    return parseAs<Step>(parseJson(text));
}

template <class T>
std::string jsonOf(const T& value) {
    return compactJson(toJsonValue(value));
}

/// The engine's core on a fake app, with its files in a folder of its own and a clock that the test sets.
struct FakeSession : Sandbox {
    std::int64_t now = 0;
    FakeDriver driver{folder};
    Secrets secrets{folder / ".reprise/users.json"};
    StepRunner runner{driver, secrets, folder / "uitest"};
    Replayer replayer{driver, secrets, runner, [this] { return now; }};
    EventLog log{folder / "log.sqlite", [this] { return now; }};
    Journal journal{log, {RecordingPurpose::Record, "gone", folder, folder / "uitest"}};
    Linker linker{journal, runner.values(), secrets};

    StepOutcome runStep(const std::string& step, const RunOptions& options = {}) {
        return runner.run(stepFrom(step), options);
    }
    void respond(wire::Response response, AppState app = AppState::Running) {
        driver.stepResponses.push_back({std::move(response), app});
    }
    Linker::Joined join(const std::string& step) { return linker.join({stepFrom(step)}).value(); }
    std::vector<Entry> entries() const {
        return journal.read([](const Recording& recording) { return recording.entries; });
    }
    /// Everything that the log holds of the recording.
    std::string logged() const {
        std::string text;
        for (const auto& event : journal.events())
            text += kindOf(event.change) + encodePayload(event.change) + "\n";
        return text;
    }
};

} // namespace reprise::testing
