#include "engine/prove/file_edits.h"

#include "engine/repair/step_text.h"
#include "formats/base/text.h"
#include "formats/codec/json_edit.h"
#include "formats/codec/json_source.h"
#include "formats/files/step_list.h"

namespace reprise {
namespace {

/// `step` is the text of one step, and `line` what starts a new line at its indent.
std::string withMoreChecks(std::string step, const Strings& checks, const std::string& line) {
    const json::object members = JsonSource(step, {}).value().as_object();
    const std::string between = "," + line + "  ";
    const std::string list = line + "  " + joined(checks, between);
    const json::value* own = members.if_contains("checks");
    if (!own) {
        const std::string last = pointerInto("", std::prev(members.end())->key());
        return step.insert(spanAt(step, last).end, R"(, "checks": [)" + list + line + "]");
    }
    if (own->as_array().empty())
        return step.insert(spanAt(step, "/checks").begin + 1, list + line);
    return step.insert(spanAt(step, "/checks/" + std::to_string(own->as_array().size() - 1)).end, "," + list);
}

} // namespace

std::string withHealedStep(const std::string& bytes, const std::vector<Entry>& entries,
                           const Healing& healing) {
    const std::string text = decodeFile(bytes);
    const std::string pointer = stepPointersIn(JsonSource(bytes, {}).value()).at(healing.at);
    Strings steps;
    for (const Entry& entry : healedEntries(entries.at(healing.at), healing.literal))
        steps.push_back(flatJson(toJsonValue(entry.step)));
    return edited(bytes, {{pointer, joined(steps, separatorAt(text, spanAt(text, pointer).begin)), {}}});
}

std::string withAcceptedChecks(const std::string& bytes, const std::vector<ProposedCheck>& accepted) {
    std::map<std::size_t, Strings> checksByStep;
    for (const ProposedCheck& proposal : accepted)
        checksByStep[proposal.step - 1].push_back(flatJson(toJsonValue(proposal.check)));
    const std::string text = decodeFile(bytes);
    const Strings pointers = stepPointersIn(JsonSource(bytes, {}).value());
    std::vector<JsonEdit> edits;
    for (const auto& [at, checks] : checksByStep) {
        const JsonSpan span = spanAt(text, pointers.at(at));
        const std::string step = replaced(text.substr(span.begin, span.end - span.begin), "\r\n", "\n");
        edits.push_back(
            {pointers[at], withMoreChecks(step, checks, separatorAt(text, span.begin).substr(1)), {}});
    }
    return edited(bytes, edits);
}

} // namespace reprise
