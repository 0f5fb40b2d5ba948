#pragma once

#include "engine/app/command_runner.h"
#include "engine/app/process_group.h"

namespace reprise {

/// Drives a real app, and starts it again for each reset. The project's commands run around each start in a
/// new home.
class AppDriver : public Driver {
public:
    explicit AppDriver(AppSpec spec) : spec_(std::move(spec)) {}
    /// Runs the project's `after` commands if they are still owed, and prints a failure.
    ~AppDriver() override;
    AppDriver(const AppDriver&) = delete;
    AppDriver& operator=(const AppDriver&) = delete;

    /// `cancelled` also ends the wait for any later start. Throws Unreachable, or Refusal for a command.
    void start(AppListener listener, const Cancelled& cancelled);
    /// For an app that was started with none.
    void setListener(AppListener listener);
    /// The listener is not called once this has returned.
    void silence();
    std::shared_ptr<AppRun> current() const;
    /// What the app runs in.
    World world() const;
    /// Set while the app is gone and no restart is under way.
    std::optional<Exit> ending() const;

    AppResponse request(wire::Request request, const Cancelled& cancelled) override {
        return group()->request(request, cancelled);
    }
    void listen(const wire::Listen& settings) override { group()->listen(settings); }
    bool isFresh() const override { return spec_.fresh; }
    void restart(const AppSeed& seed) override;
    StepResult relaunch(const Cancelled& cancelled) override;
    StepResult finishCommands() override;
    std::vector<CommandOutput> commandOutput() const override;
    AppEnd quit() override { return group()->quit(); }
    std::vector<AppError> takeErrors(const Strings& allow) override {
        return group()->errors([&](AppFaults& faults) { return faults.takeErrors(allow); });
    }
    std::vector<AppError> peekNewErrors(const Strings& allow) override {
        return group()->errors([&](AppFaults& faults) { return faults.peekNewErrors(allow); });
    }
    std::vector<AppError> startupErrors(const Strings& allow) override {
        return current()->faults().startupErrors(allow);
    }
    void dropErrors(bool asIfStarted) override {
        group()->dropErrors(asIfStarted);
        if (asIfStarted)
            current()->forgetWholeOutput();
    }
    Variables variables() const override { return current()->launchConfig().variables; }
    std::string outputTail() const override { return current()->process().outputTail(); }
    std::size_t outputBytes() const override { return current()->process().outputBytes(); }
    std::string wholeOutput() const override { return current()->process().wholeOutput(); }
    std::optional<Strings> openedUrls() const override {
        return spec_.fresh ? std::optional(current()->launchConfig().openedUrls()) : std::nullopt;
    }
    AppInfo appInfo() const override;
    std::vector<PluginInfo> loadedPlugins() const override { return current()->plugins(); }

private:
    void launchFirst();
    std::shared_ptr<ProcessGroup> group() const;
    /// Makes a new home, runs what comes before the app, and starts the app there.
    std::shared_ptr<ProcessGroup> launch(const AppSpec& spec, const std::string& refPrefix);
    /// For commands whose failure has no test to fail.
    void finishCommandsAloud();
    std::string nextRefPrefix() { return "r" + std::to_string(++runs_) + "e"; }

    AppSpec spec_;
    Cancelled interrupted_;
    std::unique_ptr<PrivateScreen> screen_;
    std::mutex listening_;
    AppListener listener_;
    /// Passes on to `listener_` until that is silenced.
    AppListener relay_;
    mutable std::mutex mutex_;
    /// Keeps the working folder for the `after` commands, even if the app has not started.
    std::shared_ptr<LaunchConfig> config_;
    std::shared_ptr<CommandRunner> commands_;
    std::shared_ptr<ProcessGroup> run_;
    int runs_ = 1;
    std::atomic<bool> restarting_ = false;
};

} // namespace reprise
