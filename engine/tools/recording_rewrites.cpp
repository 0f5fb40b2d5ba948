// The ops of the `recording` tool that change several steps at once.
#include "engine/record/rewrites.h"
#include "engine/tools/recording_tool.h"
#include "formats/base/text.h"
#include "formats/steps/step_texts.h"

#include <charconv>

namespace reprise {
namespace {

template <class Op>
std::size_t wholeStepOf(const Op& op) {
    const std::optional<StepPlace> place = op.n ? parsePlace(*op.n) : std::nullopt;
    if (!place || place->check)
        throw badInput(inQuotes(Op::op) + " needs 'n': a step's number, from 1.");
    return place->step;
}

ParameterValue numberOrText(const std::string& text) {
    std::int64_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return std::to_string(number) == text ? ParameterValue(number) : ParameterValue(text);
}

/// "Add {qty=2} × {product=Stapler}", which is how a person gives a sentence and its values in one line.
struct SentenceWithValues {
    /// "Add {qty} × {product}".
    std::string sentence;
    /// What stands outside the braces.
    std::string plainWords;
    Parameters values;
};

SentenceWithValues parseSentence(const std::string& say, Parameters values) {
    SentenceWithValues parsed{.values = std::move(values)};
    parsed.plainWords = withBracesFilled(say, [](const std::string&) { return std::string(); });
    parsed.sentence = withBracesFilled(say, [&](const std::string& inside) {
        const std::string name = inside.substr(0, inside.find('='));
        if (name != inside)
            parsed.values[name] = numberOrText(inside.substr(name.size() + 1));
        return "{" + name + "}";
    });
    return parsed;
}

bool callsDomainStep(const Entry& entry, const std::string& name) {
    const auto* call = entry.step.as<steps::Do>();
    return call && call->step == name;
}

} // namespace

DefineReply RecordingTool::run(const Caller& caller, const recording_op::Define& op) const {
    requireEditable(caller);
    const std::size_t first = wholeStepOf(op);
    const std::size_t end = op.to.value_or(first + 1);
    if (end <= first || (op.say.value_or("").empty() && op.name.value_or("").empty()))
        throw badInput(
            R"('define' needs the steps 'n' to 'to', and 'say', such as "Add {qty=2} × {product=Stapler} to the cart".)");
    const SentenceWithValues parsed = parseSentence(op.say.value_or(op.name.value_or("")), op.params);
    const std::string name = op.name.value_or(slug(parsed.plainWords, '-'));
    if (name.empty())
        throw badInput("that sentence gives the step no name. Add a word in Latin letters, or give 'name'.");

    fs::path file;
    journal.edit(caller.actor, op.rev, [&](const Recording& recording) {
        const std::size_t count = end - first;
        requireApplicable(recording, events::Deleted{first, count});
        const auto entries = std::span(recording.entries).subspan(first, count);
        if (std::ranges::any_of(entries, [&](const Entry& entry) { return callsDomainStep(entry, name); }))
            throw badInput("a domain step cannot use itself. Choose another name than " + inQuotes(name) +
                           ".");
        const reprise::steps::Do call{name, generalised(parsed.values, {})};
        events::Rewritten change = replacedBy(recording, first, count, call,
                                              sentenceWith(parsed.sentence, parsed.values), caller.actor);
        file = steps.vocabulary().add(domainStepFrom(entries, name, parsed.sentence, parsed.values));
        return change;
    });
    return {name, file.string(), summary()};
}

RecordingSummary RecordingTool::run(const Caller& caller, const recording_op::Unique& op) const {
    requireEditable(caller);
    const std::size_t at = wholeStepOf(op);
    std::string typed;
    journal.edit(caller.actor, op.rev, [&](const Recording& recording) {
        events::Rewritten change = madeUnique(recording, at);
        typed = std::get<reprise::steps::Type>(recording.entries[at].step.action).text.value_or("");
        return change;
    });
    linker.noteUniqueText(typed);
    return summary();
}

RecordingSummary RecordingTool::run(const Caller& caller, const recording_op::Unlink& op) const {
    requireEditable(caller);
    const std::size_t at = wholeStepOf(op);
    journal.edit(caller.actor, op.rev, [&](const Recording& recording) { return unlinked(recording, at); });
    return summary();
}

} // namespace reprise
