#include "engine/app/app_process.h"

#include "engine/base/errors.h"
#include "formats/wire/wire.h"

#include <cstdio>

namespace reprise {

AppProcess::AppProcess(const AppSpec& spec, std::function<void(Exit)> onExit)
    : output_(spec.output), isFresh_(spec.fresh), onExit_(std::move(onExit)) {}

std::shared_ptr<ChildProcess> AppProcess::child() const {
    const std::lock_guard lock(mutex_);
    return child_;
}

void AppProcess::start(const LaunchConfig& config, const std::string& refPrefix) {
    const bool sharesTerminal = output_ == AppSpec::Output::PassThrough && !isFresh_;
    Environment environment = config.environment;
    environment[wire::refPrefixVariable] = refPrefix;
    try {
        auto child = std::make_shared<ChildProcess>(ProcessOptions{
            .command = config.command,
            .program = config.program,
            .environment = std::move(environment),
            .workingFolder = config.runDir,
            .input = sharesTerminal ? ProcessOptions::Input::Inherited : ProcessOptions::Input::Empty,
            .lifetime = isFresh_ ? ProcessOptions::Lifetime::OwnedWithDescendants
                                 : ProcessOptions::Lifetime::Independent,
            .guardsDescendants = true,
            .onOutput = [this](OutputStream stream, std::string_view bytes) { onOutput(stream, bytes); },
            .onExit = onExit_});
        // The earlier one goes after the lock has, because it may still pass on output.
        const std::lock_guard lock(mutex_);
        child_.swap(child);
    } catch (const std::system_error& error) {
        throw Unreachable("cannot start " + config.program.string() + ": " + error.code().message() + ".");
    }
}

void AppProcess::onOutput(OutputStream stream, std::string_view bytes) {

    {
        const std::lock_guard lock(mutex_);
        kept_.append(bytes);
    }
    if (output_ == AppSpec::Output::Kept)
        return;
    const bool isStandard = stream == OutputStream::Standard && output_ == AppSpec::Output::PassThrough;
    std::FILE* sink = isStandard ? stdout : stderr;
    std::fwrite(bytes.data(), 1, bytes.size(), sink);
    std::fflush(sink);
}

std::string AppProcess::outputTail() const {
    const std::lock_guard lock(mutex_);
    return kept_.text();
}

std::size_t AppProcess::outputBytes() const {
    const std::lock_guard lock(mutex_);
    return kept_.size();
}

std::string AppProcess::wholeOutput() const {
    const std::lock_guard lock(mutex_);
    return kept_.whole();
}

void AppProcess::forgetWholeOutput() {
    const std::lock_guard lock(mutex_);
    kept_.forgetWhole();
}

void AppProcess::startStep() {
    const std::lock_guard lock(mutex_);
    kept_.startStep();
}

} // namespace reprise
