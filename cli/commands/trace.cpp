#include "engine/run/trace.h"
#include "cli/base/exit_code.h"
#include "cli/base/project.h"
#include "cli/commands/commands.h"
#include "cli/runner/selection.h"
#include "formats/base/text.h"
#include "formats/files/test_file.h"

#include <iostream>

namespace reprise::commands {
namespace {

std::int64_t newestRun(EventLog& log, const std::string& name, bool failed) {
    for (const auto& start : log.starts(RecordingPurpose::Run, SIZE_MAX)) {
        const auto events = log.eventsOf(start.recording);
        const Recording::Origin origin = fold(events).origin;
        const StepResult* last = nullptr;
        for (const auto& event : events)
            if (std::holds_alternative<events::TestEnded>(event.change) ||
                std::holds_alternative<events::AppExited>(event.change))
                last = resultOf(event.change);
        const bool hasName = name.empty() || name == origin.header.name ||
                             name == testNameOf(origin.header, origin.file) ||
                             name == fs::path(origin.file).stem();
        if (last && hasName && !(failed && last->passed))
            return start.recording;
    }
    throw badInput(std::string("the log has no ") + (failed ? "failed " : "") + "run" +
                   (name.empty() ? "" : " of " + inQuotes(name)) + ". See `reprise log list --all`.");
}

} // namespace

int trace(const Words& arguments) {
    const Options options(
        arguments, "trace [ID | NAME] [OPTIONS]",
        "Write a run from the log as one HTML page: the newest, the one with this id, or a test's newest.",
        {{"failed", "", "The newest run that failed"},
         {"out", "FILE", std::string("Where it goes (") + defaultOutFolder + "/trace-ID.html)"}});
    if (options.words.size() > 1)
        throw UsageError("name one run: reprise trace [ID | NAME]");
    EventLog log;
    const std::string word = options.words.empty() ? "" : options.words.front();
    const bool isId = !word.empty() && word.find_first_not_of("0123456789") == std::string::npos;
    const std::int64_t id =
        isId ? parseNumber(word, "a run's id", 1, INT64_MAX) : newestRun(log, word, options.has("failed"));
    const auto events = log.eventsOf(id);
    if (events.empty())
        throw badInput("the log has no recording " + word +
                       ". Old test runs are pruned. See `reprise log list --all`.");
    const fs::path file = options.text("out", outFolderFor(options, projectDefaults()) /
                                                  ("trace-" + std::to_string(id) + ".html"));
    if (fs::exists(file) && file.extension() != ".html")
        throw badInput(file.string() +
                       " exists and is not an .html file, so it is left alone. Choose another name.");
    writeAtomically(file, traceOf(events), Existing::Replace);
    std::cout << file.string() << "\n";
    return exit_code::fine;
}

} // namespace reprise::commands
