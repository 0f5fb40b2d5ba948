#include "engine/tools/step_patch.h"

#include "engine/log/history.h"
#include "formats/steps/step_json.h"

namespace reprise {
namespace {

json::object withoutListing(json::object step) {
    const auto erase = [&](std::string_view name, const auto& /*member*/, const FieldSpec& /*spec*/ = {}) {
        if (name != flattened)
            step.erase(name);
    };
    const ListedStep sample;
    ListedStep::fields(sample, erase);
    return step;
}

/// Replies spell a check as {"action":"expect", …}, so callers may too.
json::object withoutExpectAction(json::object check) {
    if (isSpeltAsExpect(check))
        check.erase("action");
    return check;
}

json::object fieldsOf(const StepPatch& patch) {
    return patch.fields ? patch.fields->as_object() : json::object();
}

json::object withSay(json::object changes, const StepPatch& patch) {
    if (patch.say)
        changes["say"] = patch.say->empty() ? json::value() : json::value(*patch.say);
    if (changes.empty())
        throw badInput("'edit' needs a 'step' with the fields to change, or a 'say'.");
    return changes;
}

void applyChanges(json::object& object, const json::object& changes) {
    for (const auto& change : changes) {
        if (change.value().is_null())
            object.erase(change.key());
        else
            object[change.key()] = change.value();
    }
}

/// The check is read at its place in the step, so that a fault in it is told as one of that step.
Step withCheckReplaced(const Step& step, std::size_t at, json::value check) {
    json::value written = toJsonValue(step);
    written.at("checks").at(at) = std::move(check);
    return parseAs<Step>(written);
}

} // namespace

bool StepPatch::changesTarget() const {
    return fieldsOf(*this).contains("target");
}

Step parseListedStep(const json::value& given) {
    return parseAs<Step>(withoutListing(given.as_object()));
}

Step patched(const Step& step, const StepPatch& patch) {
    const json::object changes = withSay(withoutListing(fieldsOf(patch)), patch);
    Step kept = changes.contains("action") ? Step{steps::Expect(), step.checks} : step;
    // A step types either a text or a secret, so a new one of either kind replaces both.
    if (auto* typing = kept.as<steps::Type>();
        typing && (changes.contains("text") || changes.contains("secret"))) {
        typing->text.reset();
        typing->secret.reset();
    }
    // The sentence of a domain step holds its values.
    if (changes.contains("params") || changes.contains("step"))
        kept.say.reset();
    json::value written = toJsonValue(kept);
    applyChanges(written.as_object(), changes);
    return parseAs<Step>(written);
}

Step withCheckPatched(const Step& step, std::size_t at, const StepPatch& patch) {
    const json::object changes = withSay(withoutExpectAction(fieldsOf(patch)), patch);
    const bool replaces = changes.contains("target") && changes.size() > 1;
    json::value check = toJsonValue(replaces ? Check() : step.checks.at(at));
    applyChanges(check.as_object(), changes);
    return withCheckReplaced(step, at, std::move(check));
}

Step withCheckInserted(const Step& step, std::size_t at, const json::value& check) {
    Step longer = step;
    longer.checks.emplace(longer.checks.begin() + at);
    return withCheckReplaced(longer, at, withoutExpectAction(check.as_object()));
}

} // namespace reprise
