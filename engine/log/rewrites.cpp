#include "engine/log/rewrites.h"

#include "formats/fingerprint.h"
#include "formats/steps/links.h"
#include "formats/steps/step.h"
#include "formats/steps/variables.h"
#include "formats/text.h"

#include <algorithm>

namespace reprise {
namespace {

events::Rewritten tailFrom(const Recording& recording, std::size_t at, const std::string& why) {
    requireApplicable(recording, events::Edited{at, {}});
    const auto tail = std::span(recording.entries).subspan(at);
    return {at, tail.size(), {tail.begin(), tail.end()}, why};
}

void setChecks(json::object& step, const json::array& checks) {
    step.erase("checks");
    if (!checks.empty())
        step["checks"] = checks;
}

} // namespace

events::Rewritten linked(const Recording& recording, std::size_t source, const Entry& remember) {
    const std::string value = textAt(remember.step, "recorded");
    const std::string name = textAt(remember.step, "name");
    events::Rewritten change = tailFrom(recording, source, "linked");
    std::vector<Entry>& entries = change.entries;

    // The source's own checks of the value can be made only once it is known.
    const json::array checks = arrayAt(entries.front().step, "checks");
    const auto* moved = std::ranges::find_if(
        checks, [&](const json::value& check) { return mentions(check.as_object(), value); });
    Entry keeper = remember;
    keeper.groups = entries.front().groups;
    keeper.leavesDialog = entries.front().leavesDialog;
    addFingerprints(keeper.fingerprints, entries.front().fingerprints);
    setChecks(keeper.step,
              arrayAt(withName({{"checks", json::array(moved, checks.end())}}, value, name), "checks"));
    setChecks(entries.front().step, json::array(checks.begin(), moved));
    for (auto& later : std::span(entries).subspan(1))
        later.step = withName(later.step, value, name);
    entries.insert(entries.begin() + 1, keeper);
    if (!entries.front().step.contains("action") && !entries.front().step.contains("checks"))
        entries.erase(entries.begin());
    change.what = "linked " + inQuotes(value) + ", which appeared after step " + std::to_string(source + 1) +
                  ", as ${" + name + "}";
    return change;
}

events::Rewritten unlinked(const Recording& recording, std::size_t at) {
    requireApplicable(recording, events::Edited{at, {}});
    const json::object& remember = recording.entries[at].step;
    if (textAt(remember, "action") != "remember" || !remember.contains("recorded"))
        throw badInput("step " + std::to_string(at + 1) +
                       " is no link. Name the `remember` step that a link added.");
    const std::string name = textAt(remember, "name");
    events::Rewritten change = tailFrom(recording, at - std::min<std::size_t>(at, 1), "unlinked");
    const auto own = change.entries.begin() + (at > 0 ? 1 : 0);
    for (auto later = own; later != change.entries.end(); ++later)
        later->step = withValue(later->step, name, textAt(remember, "recorded"));
    json::array checks = at > 0 ? arrayAt(change.entries.front().step, "checks") : json::array();
    std::ranges::copy(arrayAt(own->step, "checks"), std::back_inserter(checks));
    if (at == 0 && !checks.empty()) {
        own->step = {{"checks", checks}};
    } else {
        setChecks(change.entries.front().step, checks);
        change.entries.erase(own);
    }
    change.what = "put " + inQuotes(textAt(remember, "recorded")) + " back in place of ${" + name + "}";
    return change;
}

std::string uniqueText(const std::string& text) {
    return std::string(text).insert(std::min(text.find('@'), text.size()), "-${run.id}");
}

events::Rewritten madeUnique(const Recording& recording, std::size_t at) {
    events::Rewritten change = tailFrom(recording, at, "unique");
    const json::object typing = change.entries.front().step;
    const std::string text = textAt(typing, "text");
    if (textAt(typing, "action") != "type" || text.empty() || text.find("${") != std::string::npos)
        throw badInput("step " + std::to_string(at + 1) + " types no plain text that could be made unique.");
    for (auto& entry : change.entries)
        entry.step = withText(entry.step, text, uniqueText(text));
    // What it is typed into was there before the text.
    change.entries.front().step["target"] = typing.at("target");
    change.what = "made " + inQuotes(clipped(text, 60)) + " unique to each run, from step " +
                  std::to_string(at + 1) + " on";
    return change;
}

events::Rewritten replacedBy(const Recording& recording, std::size_t at, std::size_t count, json::object step,
                             const std::string& author) {
    const auto old = std::span(recording.entries).subspan(at, count);
    const std::string name = textAt(step, "step");
    Entry entry{conformStep(std::move(step)), author, old.front().groups, old.back().leavesDialog};
    for (const auto& each : old) {
        entry.groups.erase(std::ranges::mismatch(entry.groups, each.groups).in1, entry.groups.end());
        entry.plugins.insert(entry.plugins.end(), each.plugins.begin(), each.plugins.end());
    }
    return {at,
            count,
            {entry},
            "defined",
            "turned " + counted(count, "step") + " into the domain step " + inQuotes(name)};
}

} // namespace reprise
