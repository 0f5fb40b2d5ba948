#include "engine/tools/recording_rewrites.h"

#include "engine/log/rewrites.h"
#include "engine/repair/patch.h"
#include "engine/tools/recording_edits.h"
#include "formats/text.h"

#include <charconv>

namespace reprise {
namespace {

std::size_t stepIn(const json::object& arguments) {
    const std::string digits = arguments.contains("n") ? spelt(arguments.at("n")) : "";
    std::size_t number = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ptr !=
            digits.data() + digits.size() ||
        number == 0)
        throw badInput("'" + textAt(arguments, "op") + "' needs 'n': a step's number, from 1.");
    return number - 1;
}

/// Takes the values out of "Add {qty=2} × {product=Stapler}", which is how a person gives them in one line.
std::string sentenceOf(const std::string& say, json::object& values, std::string& plainWords) {
    std::string sentence;
    for (std::size_t at = 0; at < say.size(); ++at) {
        const auto end = say[at] == '{' ? say.find('}', at) : std::string::npos;
        if (end == std::string::npos) {
            sentence += say[at];
            plainWords += say[at];
            continue;
        }
        const std::string inner = say.substr(at + 1, end - at - 1);
        const std::string name = inner.substr(0, inner.find('='));
        if (name != inner) {
            const std::string text = inner.substr(name.size() + 1);
            std::int64_t number = 0;
            std::from_chars(text.data(), text.data() + text.size(), number);
            values[name] = std::to_string(number) == text ? json::value(number) : json::value(text);
        }
        sentence.append("{").append(name).append("}");
        at = end;
    }
    return sentence;
}

json::object define(Session& session, const Caller& caller, const json::object& arguments) {
    const std::size_t first = stepIn(arguments);
    const auto last =
        static_cast<std::size_t>(numberAt(arguments, "to", static_cast<std::int64_t>(first + 1)));
    if (last <= first || (textAt(arguments, "say").empty() && textAt(arguments, "name").empty()))
        throw badInput(
            R"('define' needs the steps 'n' to 'to', and 'say', such as "Add {qty=2} × {product=Stapler} to the cart".)");
    json::object values = objectAt(arguments, "params");
    std::string plainWords;
    const std::string sentence =
        sentenceOf(textAt(arguments, "say", textAt(arguments, "name")), values, plainWords);
    const std::string name = textAt(arguments, "name", slug(plainWords, '-'));
    if (name.empty())
        throw badInput("that sentence gives the step no name. Add a word in Latin letters, or give 'name'.");
    json::object result{{"step", name}};
    session.journal.edit(caller.actor, revisionIn(arguments), [&](const Recording& recording) {
        requireApplicable(recording, events::Deleted{first, last - first});
        json::object step{{"action", "do"}, {"step", name}, {"say", sentenceWith(sentence, values)}};
        if (!values.empty())
            step["params"] = objectAt(generaliseStep({{"params", values}}, {}), "params");
        const auto entries = std::span(recording.entries).subspan(first, last - first);
        if (std::ranges::any_of(entries,
                                [&](const Entry& entry) { return textAt(entry.step, "step") == name; }))
            throw badInput("a domain step cannot use itself. Choose another name than " + inQuotes(name) +
                           ".");
        events::Rewritten change = replacedBy(recording, first, last - first, std::move(step), caller.actor);
        result["path"] =
            session.steps.vocabulary.add(domainStepFrom(entries, name, sentence, values)).string();
        return change;
    });
    return result;
}

} // namespace

json::object rewriteRecording(Session& session, const Caller& caller, const json::object& arguments) {
    const std::string op = textAt(arguments, "op");
    if (op == "define")
        return define(session, caller, arguments);
    const std::size_t at = stepIn(arguments);
    std::string typed;
    session.journal.edit(caller.actor, revisionIn(arguments), [&](const Recording& recording) {
        events::Rewritten change = op == "unlink" ? unlinked(recording, at) : madeUnique(recording, at);
        typed = textAt(recording.entries[at].step, "text");
        return change;
    });
    if (op == "unique")
        session.linker.standsForUnique(typed);
    return {};
}

json::object repairRecording(Session& session, const Caller& caller, const json::object& arguments,
                             const std::function<json::object()>& reset) {
    const ReplayTurn turn(session, caller, "recording repair");
    session.requirePersonIdle(caller);
    const Recording recording = session.journal.read([](const Recording& now) {
        return Recording{.id = now.id, .rev = now.rev, .origin = now.origin, .entries = now.entries};
    });
    if (recording.entries.empty())
        throw badInput("the recording has no steps to repair. Load a test first.");
    // What is accepted is what was shown, and is not worked out again.
    std::optional<Session::Proposed>& kept = session.proposed;
    if (!flagAt(arguments, "apply") || !kept || kept->recording != recording.id ||
        kept->rev != recording.rev) {
        session.replayer.requireRunnable(recording.origin.header, recording.entries);
        const Manner manner{.cancelled = caller.cancelled,
                            .patience =
                                std::chrono::milliseconds(numberAt(arguments, "timeout", defaultTimeoutMs))};
        kept = {recording.id, recording.rev,
                proposeRepairs(recording.entries, session.steps, session.replayer, reset, manner)};
    }
    const Proposal proposal = kept->proposal;
    json::object result = proposal.result;
    result["repairs"] = describeRepairs(proposal);
    result["applied"] = flagAt(arguments, "apply") && !proposal.repairs.empty();
    if (!flagAt(result, "applied"))
        return result;
    const std::vector<Patch> patches = patchesFor(proposal);
    session.journal.edit(caller.actor, revisionIn(arguments).value_or(recording.rev), [&](const Recording&) {
        std::ranges::for_each(patches, applyPatch);
        return repairEvent(recording.entries, proposal);
    });
    return result;
}

} // namespace reprise
