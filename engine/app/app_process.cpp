#include "engine/app/app_process.h"

#include "engine/base/errors.h"

#include <cstdio>

namespace reprise {

AppProcess::AppProcess(const AppSpec& spec, const LaunchConfig& config, std::function<void(Exit)> onExit)
    : output_(spec.output) {
    const bool sharesTerminal = spec.output == AppSpec::Output::PassThrough && !spec.fresh;
    try {
        child_ = std::make_unique<ChildProcess>(ProcessOptions{
            .command = config.command,
            .program = config.program,
            .environment = config.environment,
            .workingFolder = config.runDir,
            .input = sharesTerminal ? ProcessOptions::Input::Inherited : ProcessOptions::Input::Empty,
            .lifetime = spec.fresh ? ProcessOptions::Lifetime::OwnedWithDescendants
                                   : ProcessOptions::Lifetime::Independent,
            .onOutput = [this](OutputStream stream, std::string_view bytes) { onOutput(stream, bytes); },
            .onExit = std::move(onExit)});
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

void AppProcess::startStep() {
    const std::lock_guard lock(mutex_);
    kept_.startStep();
}

} // namespace reprise
