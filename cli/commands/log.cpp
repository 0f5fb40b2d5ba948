#include "cli/commands/commands.h"
#include "engine/base/clock.h"
#include "engine/log/event_log.h"
#include "engine/log/history.h"
#include "engine/os/process_id.h"
#include "engine/run/secrets.h"
#include "engine/run/test_export.h"
#include "engine/tools/workspace.h"
#include "formats/base/refusal.h"
#include "formats/base/text.h"
#include "formats/steps/step_json.h"

#include <iomanip>
#include <iostream>

namespace reprise::commands {
namespace {

constexpr Actor actor = Actor::Person;

struct RecordingRow {
    std::int64_t recording = 0;
    std::string started;
    std::string state;
    std::int64_t rev = 0;
    std::size_t count = 0;
    std::string app;
    std::string name;
    /// Only `show` has these two.
    std::optional<std::vector<ListedStep>> steps;
    std::optional<std::vector<HistoryItem>> events;

    static void fields(auto& self, auto& field) {
        field("recording", self.recording);
        field("started", self.started);
        field("state", self.state);
        field("rev", self.rev);
        field("count", self.count);
        field("app", self.app);
        field("name", self.name);
        field("steps", self.steps);
        field("events", self.events);
    }
};

struct LeaseRow {
    std::int64_t seq = 0;
    std::string time;
    events::LeaseChanged change;

    static void fields(auto& self, auto& field) {
        field("seq", self.seq);
        field("time", self.time);
        field(flattened, self.change);
    }
};

std::vector<Event> eventsNamed(EventLog& log, const std::string& id) {
    auto events = log.eventsOf(parseNumber(id, "a recording's id", 1, INT64_MAX));
    if (events.empty())
        throw badInput("the log has no recording " + id + ". See `reprise log list`.");
    return events;
}

std::string stateOf(const Recording& recording) {
    if (recording.purpose == RecordingPurpose::Run)
        return "run";
    if (recording.open && isRunning(recording.host))
        return "recording";
    return recording.saved ? "exported" : isUnfinished(recording) ? "unfinished" : "stopped";
}

RecordingRow summaryOf(const Recording& recording) {
    const TestHeader& header = recording.origin.header;
    return {recording.id,
            localTime(recording.startedAt, "%F %T"),
            stateOf(recording),
            recording.rev,
            recording.entries.size(),
            joined(header.app.command, " "),
            header.name.value_or("")};
}

int list(EventLog& log, const Options& options) {
    std::vector<RecordingRow> rows;
    for (const auto& start :
         log.starts(options.has("all") ? std::nullopt : std::optional(RecordingPurpose::Record), SIZE_MAX))
        if (const Recording recording = fold(log.eventsOf(start.recording));
            recording.id != 0 && (options.has("all") || recording.rev > 0))
            rows.push_back(summaryOf(recording));
    if (options.has("json")) {
        std::cout << compactJson(toJsonValue(rows)) << "\n";
        return exit_code::fine;
    }
    std::cout << (rows.empty() ? "The log has no recordings. --all lists test runs too.\n"
                               : "ID     STARTED              STATE       STEPS  APP\n");
    for (const auto& row : rows)
        std::cout << std::left << std::setw(7) << row.recording << std::setw(21) << row.started
                  << std::setw(12) << row.state << std::setw(7) << row.count << row.app
                  << (row.name.empty() ? "" : " (" + row.name + ")") << "\n";
    return exit_code::fine;
}

int show(EventLog& log, const Options& options) {
    if (options.words.size() != 2)
        throw UsageError("name one recording: reprise log show ID");
    const auto events = eventsNamed(log, options.words[1]);
    const Recording recording = fold(events, options.number("at", INT64_MAX, 0, fold(events).rev));
    const auto history = listHistory(events);
    if (options.has("json")) {
        RecordingRow result = summaryOf(recording);
        result.steps = listSteps(recording);
        result.events = history;
        std::cout << compactJson(toJsonValue(result)) << "\n";
        return exit_code::fine;
    }
    std::cout << "Recording " << recording.id << ", " << stateOf(recording) << ", rev " << recording.rev
              << "\n\n";
    for (std::size_t at = 0; at < recording.entries.size(); ++at) {
        const Entry& entry = recording.entries[at];
        std::cout << std::setw(4) << at + 1 << "  " << describeStep(entry.step) << "  ("
                  << nameOf(entry.author) << ")\n";
        if (!entry.step.soleCheck())
            for (const auto& check : entry.step.checks)
                std::cout << "        " << describeCheck(check) << "\n";
    }
    std::cout << "\nEvents\n";
    for (const auto& item : history)
        std::cout << "  " << clockTimeOf(item.time) << "  rev " << item.rev << "  " << nameOf(item.actor)
                  << " " << item.what << "\n";
    return exit_code::fine;
}

int leases(EventLog& log, const Options& options) {
    std::vector<LeaseRow> rows;
    for (const auto& event : log.eventsOf(0)) {
        const auto* lease = std::get_if<events::LeaseChanged>(&event.change);
        if (!lease)
            continue;
        rows.push_back({event.seq, isoTime(event.time), *lease});
        if (!options.has("json"))
            std::cout << localTime(event.time, "%F %T") << "  " << lease->resource << "  " << lease->owner
                      << "  " << lease->what << "\n";
    }
    if (options.has("json"))
        std::cout << compactJson(toJsonValue(rows)) << "\n";
    return exit_code::fine;
}

int prune(EventLog& log, const Options& options) {
    const bool byRule = options.has("older-than") || options.has("runs");
    if (byRule == (options.words.size() > 1))
        throw UsageError("name what to prune: either ids, or --older-than DAYS and --runs.");
    std::vector<std::int64_t> doomed;
    for (std::size_t at = 1; at < options.words.size(); ++at) {
        const Recording recording = fold(eventsNamed(log, options.words[at]));
        if (isRunning(recording.host))
            throw busy("recording " + options.words[at] +
                       " belongs to a Reprise that is still running. Nothing was pruned.");
        doomed.push_back(recording.id);
    }
    constexpr std::int64_t day = 86'400'000;
    const std::int64_t before = wallClock() - day * options.number("older-than", 0, 0, 36'500);
    for (const auto& start :
         byRule
             ? log.starts(options.has("runs") ? std::optional(RecordingPurpose::Run) : std::nullopt, SIZE_MAX)
             : std::vector<Event>()) {
        const auto events = log.eventsOf(start.recording);
        const Recording recording = fold(events);
        // Unfinished work goes only when it is named.
        if (!events.empty() && events.back().time <= before && !isRunning(recording.host) &&
            !isUnfinished(recording))
            doomed.push_back(recording.id);
    }
    for (const auto id : doomed)
        log.prune(actor, id);
    log.sync();
    std::cout << "Pruned " << counted(doomed.size(), "recording") << ".\n" << std::flush;
    log.compact(EventLog::Effort::Whole);
    return exit_code::fine;
}

Recording newestWithSteps(EventLog& log) {
    for (const auto& start : log.starts(RecordingPurpose::Record, SIZE_MAX))
        if (Recording recording = fold(log.eventsOf(start.recording)); !recording.entries.empty())
            return recording;
    throw badInput("the log has no recording with steps. Record one first.");
}

void warnAboutExport(const Recording& recording) {
    Strings warnings = exportWarningsFor(recording);
    try {
        const Secrets secrets(Workspace{recording.projectFolder}.usersFile());
        if (const Strings variables = secrets.variablesToSet(recording.entries); !variables.empty())
            warnings.push_back("Before running the test, set " + joined(variables, ", ") + ".");
    } catch (const std::exception& error) {
        // The test has been written, so a users file that cannot be read does not fail the command.
        warnings.emplace_back(error.what());
    }
    for (const std::string& warning : warnings)
        std::cerr << "reprise: " << warning << "\n";
}

} // namespace

int log(const Words& arguments) {
    const Options options(
        arguments, "log [list | show ID | leases | prune ID…] [OPTIONS]",
        "Look at the recordings in the log, or remove whole ones.",
        {{"all", "", "list: test runs and empty recordings too"},
         {"at", "REV", "show: the steps as they were at this revision"},
         {"json", "", "list, show: print JSON"},
         {"older-than", "DAYS", "prune: all that have not changed for this long, except unfinished ones"},
         {"runs", "", "prune: only test runs"}});
    const std::string op = options.words.empty() ? "list" : options.words[0];
    const Words ops{"list", "show", "leases", "prune"};
    if (std::ranges::find(ops, op) == ops.end())
        throw UsageError("unknown word " + inQuotes(op) + ". " + suggestion(op, ops));
    EventLog log;
    if (op == "leases")
        return leases(log, options);
    return op == "list" ? list(log, options) : op == "show" ? show(log, options) : prune(log, options);
}

int exportTest(const Words& arguments) {
    const Options options(
        arguments, "export NAME [OPTIONS]", "Write a recording from the log as a test. No app needs to run.",
        {{"recording", "ID", "Which one (the newest with steps)"},
         {"cpp", "", "As a C++ test, which a NAME that ends in .cpp also asks for"},
         {"python", "", "As test_NAME.py for pytest, which a NAME that ends in .py also asks for"},
         {"at", "REV", "As it was at this revision"},
         {"description", "TEXT", "What the test shows"},
         {"tests-dir", "DIR", "Where tests go (the folder of the launch that recorded it)"}});
    if (options.words.size() != 1)
        throw UsageError("name the test: reprise export NAME [--recording ID]");
    if (options.has("cpp") && options.has("python"))
        throw UsageError("an export is in one language. Give --cpp or --python.");
    EventLog log;
    Recording recording =
        options.has("recording") ? fold(eventsNamed(log, options.text("recording"))) : newestWithSteps(log);
    const std::int64_t newest = recording.rev;
    if (options.has("at"))
        recording = fold(log.eventsOf(recording.id), options.number("at", 0, 0, newest));
    const fs::path folder = options.text("tests-dir", recording.testsFolder);
    const std::string& name = options.words[0];
    const ExportFormat format = exportFormatFor(name, options.has("cpp")      ? ExportFormat::Cpp
                                                      : options.has("python") ? ExportFormat::Python
                                                                              : ExportFormat::Json);
    const events::Exported exported =
        exportInFormat(format, recording, folder, name, options.text("description"));
    if (recording.rev == newest)
        log.append(actor, recording.id, Change(exported));
    std::cout << "Exported recording " << recording.id << " (" << counted(recording.entries.size(), "step")
              << ") to " << exported.file << "\n";
    warnAboutExport(recording);
    return exit_code::fine;
}

} // namespace reprise::commands
