#include "engine/record/rewrites.h"

#include "formats/steps/links.h"
#include "formats/steps/step_json.h"

namespace reprise {
namespace {

/// A change that replaces every step from `at` on with a copy of itself, for the caller to alter.
events::Rewritten rewriteFrom(const Recording& recording, std::size_t at, RewriteKind why) {
    requireStep(recording, at);
    const auto tail = std::span(recording.entries).subspan(at);
    return {at, tail.size(), {tail.begin(), tail.end()}, why};
}

} // namespace

events::Rewritten linked(const Recording& recording, std::size_t source, Entry remember) {
    remember.step = validated(remember.step);
    const auto action = std::get<steps::Remember>(remember.step.action);
    const std::string value = action.recorded.value_or("");
    events::Rewritten change = rewriteFrom(recording, source, RewriteKind::Linked);
    std::vector<Entry>& entries = change.entries;
    for (auto& later : std::span(entries).subspan(1))
        later.step = withName(std::move(later.step), value, action.name);

    // The source's own checks of the value can be made only once it is known, so they move to the new step.
    Entry& first = entries.front();
    std::vector<Check>& checks = first.step.checks;
    const auto firstMoved =
        std::ranges::find_if(checks, [&](const Check& check) { return mentions(check, value); });
    for (auto check = firstMoved; check != checks.end(); ++check)
        remember.step.checks.push_back(withName(*check, value, action.name));
    checks.erase(firstMoved, checks.end());
    remember.groups = first.groups;
    remember.leavesDialog = first.leavesDialog;
    addFingerprints(remember.fingerprints, first.fingerprints);

    if (first.step.acts() || !checks.empty())
        entries.insert(entries.begin() + 1, std::move(remember));
    else
        first = std::move(remember);
    change.what = "linked " + inQuotes(value) + ", which appeared after step " + std::to_string(source + 1) +
                  ", as ${" + action.name + "}";
    return change;
}

events::Rewritten unlinked(const Recording& recording, std::size_t at) {
    requireStep(recording, at);
    if (!recording.entries[at].step.isLink())
        throw badInput("step " + std::to_string(at + 1) +
                       " is no link. Name the `remember` step that a link added.");

    const auto& remember = std::get<steps::Remember>(recording.entries[at].step.action);
    const std::string value = remember.recorded.value_or("");

    // The step before it is rewritten too, because it takes over the checks.
    const bool isFirst = at == 0;
    events::Rewritten change = rewriteFrom(recording, isFirst ? at : at - 1, RewriteKind::Unlinked);
    const auto own = change.entries.begin() + (isFirst ? 0 : 1);
    for (auto later = own; later != change.entries.end(); ++later)
        later->step = withValue(std::move(later->step), remember.name, value);
    const std::vector<Check> checks = own->step.checks;
    if (!isFirst)
        std::ranges::copy(checks, std::back_inserter(change.entries.front().step.checks));
    if (isFirst && !checks.empty())
        own->step = {steps::Expect(), checks};
    else
        change.entries.erase(own);
    change.what = "put " + inQuotes(value) + " back in place of ${" + remember.name + "}";
    return change;
}

std::string uniqueText(const std::string& text) {
    return std::string(text).insert(std::min(text.find('@'), text.size()), "-${run.id}");
}

bool canBeMadeUnique(const Step& step) {
    const auto* typing = step.as<steps::Type>();
    const std::string text = typing ? typing->text.value_or("") : "";
    return !text.empty() && text.find("${") == std::string::npos;
}

events::Rewritten madeUnique(const Recording& recording, std::size_t at) {
    events::Rewritten change = rewriteFrom(recording, at, RewriteKind::Unique);
    if (!canBeMadeUnique(recording.entries[at].step))
        throw badInput("step " + std::to_string(at + 1) + " types no plain text that could be made unique.");
    const auto& typing = std::get<steps::Type>(recording.entries[at].step.action);
    const std::string text = typing.text.value_or("");
    for (auto& entry : change.entries)
        entry.step = withText(std::move(entry.step), text, uniqueText(text));
    // The field existed before the text was typed, so its target stays as it was.
    *change.entries.front().step.target() = typing.target;
    change.what = "made " + inQuotes(clipped(text, 60)) + " unique to each run, from step " +
                  std::to_string(at + 1) + " on";
    return change;
}

events::Rewritten replacedBy(const Recording& recording, std::size_t at, std::size_t count,
                             const steps::Do& call, const std::string& say, Actor author) {
    const auto old = std::span(recording.entries).subspan(at, count);
    Entry entry{validated({.action = call, .say = say}), author, old.front().groups, old.back().leavesDialog};
    for (const auto& each : old) {
        entry.groups.erase(std::ranges::mismatch(entry.groups, each.groups).in1, entry.groups.end());
        entry.plugins.insert(entry.plugins.end(), each.plugins.begin(), each.plugins.end());
    }
    return {at,
            count,
            {entry},
            RewriteKind::Defined,
            "turned " + counted(count, "step") + " into the domain step " + inQuotes(call.step)};
}

} // namespace reprise
