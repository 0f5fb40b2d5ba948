#include "engine/app/command_process.h"

#include "engine/app/app_spec.h"
#include "engine/base/errors.h"
#include "formats/base/text.h"
#include "formats/model/secret.h"

#include <thread>

namespace reprise {

std::string withShellVariables(std::string_view line, const Variables& values, Environment& environment) {
    std::string result;
    // The quote that is open, if one is.
    char quote = 0;
    while (!line.empty()) {
        const auto value = std::ranges::find_if(
            values, [&](const auto& each) { return line.starts_with("${" + each.first + "}"); });
        if (value != values.end()) {
            const std::string variable =
                "REPRISE_VALUE_" + std::to_string(std::distance(values.begin(), value));
            environment[variable] = value->second;
            const std::string reference = "${" + variable + "}";
            result += quote == '"'    ? reference
                      : quote == '\'' ? "'\"" + reference + "\"'"
                                      : '"' + reference + '"';
            line.remove_prefix(value->first.size() + 3);
            continue;
        }
        const char letter = line.front();
        const std::string_view plain = line.substr(0, letter == '\\' && quote != '\'' ? 2 : 1);
        if (letter == quote)
            quote = 0;
        else if (quote == 0 && (letter == '"' || letter == '\''))
            quote = letter;
        result += plain;
        line.remove_prefix(plain.size());
    }
    return result;
}

CommandProcess::CommandProcess(const ProjectCommand& command, const fs::path& folder,
                               const Variables& values) {
    ProcessOptions options{.workingFolder = folder,
                           .lifetime = ProcessOptions::Lifetime::OwnedWithDescendants,
                           .guardsDescendants = true,
                           .onOutput = [this](OutputStream /*stream*/, std::string_view bytes) {
                               const std::lock_guard lock(mutex_);
                               kept_.append(bytes);
                           }};
    // Python holds back what it prints to a pipe, and so would never be seen to be ready.
    options.environment.emplace("PYTHONUNBUFFERED", "1");
    for (const auto& [name, value] : command.env)
        options.environment[name] = expandKnownNames(value, values);
    if (const auto* line = std::get_if<std::string>(&command.command)) {
        options.command = {"/bin/sh", "-c", withShellVariables(*line, values, options.environment)};
    } else {
        for (const std::string& word : std::get<Strings>(command.command))
            options.command.push_back(expandKnownNames(word, values));
        options.program = findProgram(options.command.front(), {folder});
    }
    try {
        child_ = std::make_unique<ChildProcess>(std::move(options));
    } catch (const std::system_error& error) {
        throw Unreachable(error.code().message() + ".");
    }
}

void CommandProcess::end() {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 2s;
    child_->terminate();
    // A shell goes at once, while the server that it has started may still be cleaning up.
    while ((!child_->waitFor(0ms) || child_->outputStillOpen()) &&
           std::chrono::steady_clock::now() < deadline)
        std::this_thread::sleep_for(2ms);
    child_->kill();
}

std::string CommandProcess::outputTail() const {
    std::unique_lock lock(mutex_);
    std::string text = kept_.text();
    lock.unlock();
    for (const auto& [name, value] : currentEnvironment())
        if (name.starts_with(secretVariablePrefix) && !value.empty())
            text = replaced(std::move(text), value, "•••");
    return text;
}

Strings CommandProcess::takeLines() {
    const std::lock_guard lock(mutex_);
    const std::string all = kept_.whole();
    // The log drops its start once it holds megabytes.
    if (takenBytes_ > all.size())
        takenBytes_ = 0;
    Strings lines;
    for (auto end = all.find('\n', takenBytes_); end != std::string::npos;
         end = all.find('\n', takenBytes_)) {
        lines.push_back(all.substr(takenBytes_, end - takenBytes_));
        takenBytes_ = end + 1;
    }
    return lines;
}

} // namespace reprise
