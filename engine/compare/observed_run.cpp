#include "engine/compare/observed_run.h"

#include "engine/prove/varying_text.h"

namespace reprise {
namespace {

Strings outcomeInWords(const StepResult& result) {
    Strings lines;
    for (const SoftFailure& failure : result.softFailures)
        lines.push_back("a check fails: " + failure.message);
    const std::optional<int> code = result.exited ? result.exited : result.exitCode;
    if (!result.passed)
        lines.push_back("fails: " + result.message);
    else if (code)
        lines.push_back("the app exits with code " + std::to_string(*code));
    else if (result.skipped)
        lines.emplace_back("is skipped, because what it acts on did not come");
    // These tell of a handler that has fired, and of an app that would not quit.
    if (!result.skipped)
        lines.insert(lines.end(), result.notes.begin(), result.notes.end());
    return lines.empty() ? Strings{"passes"} : lines;
}

ScreenDelta withNamesApplied(ScreenDelta delta, const TextNames& names) {
    for (std::vector<ScreenLine>* lines : {&delta.added, &delta.removed})
        for (ScreenLine& line : *lines)
            line = {names.applied(line.place), names.applied(line.text)};
    return delta;
}

} // namespace

ObservedRun observedRunOf(std::span<const Event> events, const TextNames& names) {
    ObservedRun run;
    ScreenLines screen;
    FileTexts files;
    for (const Event& event : events) {
        const auto* seen = std::get_if<events::StepObserved>(&event.change);
        if (!seen)
            continue;
        ObservedStep step{.sentence = seen->sentence,
                          .passed = seen->result.passed && seen->result.softFailures.empty(),
                          .endsRun = seen->endsRun,
                          .hasCrashed = !seen->result.signal.empty(),
                          .time = seen->time,
                          .png = seen->png};
        for (const std::string& line : outcomeInWords(seen->result))
            step.outcome.insert({"", names.applied(line)});
        if (seen->screen) {
            withNamesApplied(*seen->screen, names).applyTo(screen);
            step.screen = screen;
        }
        for (const events::ObservedFile& file : seen->files) {
            if (file.content)
                files[names.applied(file.name)] = std::make_shared<std::string>(names.applied(*file.content));
            else
                files.erase(names.applied(file.name));
        }
        step.files = files;
        // A time on screen may be the app's data. In a log it is a time stamp.
        for (const auto& [kind, lines] :
             {std::pair(DifferenceKind::Output, &seen->output),
              std::pair(DifferenceKind::Errors, &seen->errors), std::pair(DifferenceKind::Urls, &seen->urls)})
            for (const std::string& line : *lines)
                if (const std::string text = names.applied(line); text != TextNames::ignored)
                    step.emitted[kind].push_back(kind == DifferenceKind::Urls ? text : withoutTimes(text));
        run.push_back(std::move(step));
    }
    return run;
}

} // namespace reprise
