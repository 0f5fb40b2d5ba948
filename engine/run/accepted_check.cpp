#include "engine/run/accepted_check.h"

#include "formats/model/placeholders.h"
#include "formats/steps/links.h"

namespace reprise {
namespace {

/// How the check at this place has failed, whether it is soft or not.
std::optional<StepResult> failureOfCheck(const StepPlace& place, const StepResult& result) {
    for (const SoftFailure& soft : result.softFailures)
        if (soft.check == place.number())
            return failedResult(soft.reason, soft.message, soft.details);
    return !result.passed && result.check == place.number() ? std::optional(result) : std::nullopt;
}

/// Looks at one expectation of a check at a time, and replaces those that fail.
class ShownAcceptor {
public:
    ShownAcceptor(const Check& check, StepRunner& steps) : check_(check), steps_(steps) {
        subject_.target = check.target;
        subject_.file = check.file;
        subject_.clipboard = check.clipboard;
        subject_.waive = check.waive;
    }

    StepOutcome look(Check check) const {
        check.timeout = std::chrono::milliseconds(300);
        check.stays.reset();
        check.soft = false;
        // A replay has judged the app's errors, and will again.
        return steps_.run(expectStep(check), {.leavesErrors = [] { return true; }});
    }

    Check accepted(const fs::path& picturesFolder) {
        if (!check_.expectsShown()) {
            check_.shown.reset();
            return check_;
        }
        acceptText();
        acceptStates();
        acceptProperties();
        if (const auto count = shownFor<std::int64_t>(&Check::rows))
            check_.rows = static_cast<int>(*count);
        for (const auto list : {&Check::values, &Check::selection})
            if (auto texts = shownFor<Strings>(list)) {
                std::ranges::transform(*texts, texts->begin(), [&](auto& text) { return spelling(text); });
                check_.*list = texts;
            }
        acceptContent(picturesFolder);
        return check_;
    }

private:
    /// Nothing if it holds.
    template <class Value>
    std::optional<Value> shownFor(const Check& part) const {
        const StepResult result = part == subject_ ? StepResult() : look(part).result;
        const Value* shown = result.actual ? std::get_if<Value>(&*result.actual) : nullptr;
        return !result.passed && shown ? std::optional(*shown) : std::nullopt;
    }

    template <class Value, class... Fields>
    std::optional<Value> shownFor(Fields Check::*... fields) const {
        Check part = subject_;
        ((part.*fields = check_.*fields), ...);
        return shownFor<Value>(part);
    }

    /// As a test holds it: a value that each run has its own of keeps its name.
    std::string spelling(const std::string& shown) const {
        const Variables values = steps_.values().all();
        std::string text = generalisedText(shown, values.at("run.dir"));
        text = replaced(std::move(text), values.at("run.id"), "${run.id}");
        for (const std::string& name : placeholdersOf(check_))
            if (values.contains(name) && !values.at(name).empty())
                text = withTextIn(text, TextUse::Data, values.at(name), std::string("${").append(name) + "}");
        return text;
    }

    void acceptText() {
        const auto shown =
            shownFor<std::string>(&Check::text, &Check::contains, &Check::matches, &Check::number);
        if (!shown)
            return;
        check_.text = spelling(*shown);
        check_.contains.reset();
        check_.matches.reset();
        check_.number.reset();
    }

    void acceptStates() {
        for (ExpectedState& state : check_.state) {
            Check part = subject_;
            part.state = {state};
            state.negated = state.negated != shownFor<Strings>(part).has_value();
        }
    }

    void acceptProperties() {
        if (!check_.properties)
            return;
        for (const auto& [name, expected] : Parameters(*check_.properties)) {
            Check part = subject_;
            part.properties.emplace()[name] = expected;
            if (const auto shown = shownFor<std::string>(part))
                (*check_.properties)[name] = spelling(*shown);
        }
    }

    void acceptContent(const fs::path& picturesFolder) {
        if (check_.picture && !look(check_).result.passed) {
            const std::string stem = *check_.picture;
            for (int number = 2; fs::exists(picturesFolder / (*check_.picture + ".png")); ++number)
                check_.picture = stem + "-" + std::to_string(number);
        } else if (!check_.table && !check_.outline) {
            return;
        }
        Check updating = check_;
        updating.update = true;
        const Check updated = look(updating).step.checks.at(0);
        check_.table = updated.table;
        check_.outline = updated.outline;
    }

    Check check_;
    /// What the check looks at, with no expectation.
    Check subject_;
    StepRunner& steps_;
};

} // namespace

bool mayAcceptShown(const Check& check, const StepPlace& place, const StepResult& result) {
    const std::optional<StepResult> failure = failureOfCheck(place, result);
    // One case's value would be expected of all.
    const bool isOfCase = std::ranges::any_of(
        placeholdersOf(check), [](const std::string& name) { return name.starts_with(casePrefix); });
    return failure && failure->reason == Reason::Expectation && !isOfCase && !check.output &&
           !check.openedUrl && !check.sorted && !check.stays;
}

Check withShownAccepted(const Check& check, const StepPlace& place, const StepResult& result,
                        StepRunner& steps, const fs::path& picturesFolder) {
    const std::string name = "check " + place.number();
    if (!mayAcceptShown(check, place, result))
        throw badInput(name + " has not failed on a value that could be accepted. Replay, or edit it.");
    ShownAcceptor acceptor(check, steps);
    const StepResult before = failureOfCheck(place, result).value_or(StepResult());
    const StepResult now = acceptor.look(check).result;
    if (now.message != before.message || (!check.picture && now.details != before.details))
        throw conflict("the app no longer shows what " + name +
                       " saw, so nothing is changed. Replay, and accept then.");
    Check accepted = acceptor.accepted(picturesFolder);
    if (const StepResult after = acceptor.look(accepted).result; !after.passed)
        throw conflict(name + " is not changed, because it would still fail: " + after.message + ".");
    return accepted;
}

} // namespace reprise
