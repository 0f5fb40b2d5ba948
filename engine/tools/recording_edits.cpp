#include "engine/tools/recording_edits.h"

#include "engine/log/recording.h"
#include "formats/steps/step.h"
#include "formats/steps/target.h"
#include "formats/text.h"

#include <charconv>

namespace reprise {
namespace {

/// Where `n` points, counted from 0.
struct Place {
    std::size_t step = 0;
    std::optional<std::size_t> check;
};

Place placeOf(const json::object& arguments) {
    if (!arguments.contains("n"))
        throw badInput("missing field 'n': a step's number, or \"n.k\" for check k of step n.");
    const std::string text =
        arguments.at("n").is_string() ? textAt(arguments, "n") : compactJson(arguments.at("n"));
    const auto number = [&](std::string_view digits) {
        std::size_t value = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
        if (error != std::errc() || end != digits.data() + digits.size() || value == 0)
            throw badInput("'n' is a step's number from 1, or \"n.k\" for check k of step n.");
        return value - 1;
    };
    const auto dot = text.find('.');
    if (dot == std::string::npos)
        return {number(text)};
    return {number(text.substr(0, dot)), number(text.substr(dot + 1))};
}

json::object stepAt(const Recording& recording, const Place& place, std::size_t spareChecks = 0) {
    requireApplicable(recording, events::Edited{place.step, {}});
    json::object step = recording.entries[place.step].step;
    const std::size_t checks = arrayAt(step, "checks").size();
    if (place.check && *place.check >= checks + spareChecks)
        throw badInput("step " + std::to_string(place.step + 1) + " has " + counted(checks, "check") + ".");
    if (place.check && checks == 0)
        step["checks"].emplace_array();
    return step;
}

/// A step as `list` gives it can be sent back as it is.
json::object withoutListing(json::object step) {
    for (const char* key : {"n", "author", "group", "result"})
        step.erase(key);
    return step;
}

json::object patched(json::object object, const json::object& changes) {
    for (const auto& change : changes) {
        if (change.value().is_null())
            object.erase(change.key());
        else
            object[change.key()] = change.value();
    }
    return object;
}

json::object fitToLog(json::object given, Secrets& secrets) {
    if (given.contains("target") && !leansOnPosition(given))
        given.erase("fragile");
    json::object step = conformStep(given);
    requireDurable(step);
    if (leansOnPosition(step)) {
        step["fragile"] = true;
        step = conformStep(step);
    }
    return secrets.withholdIfPassword(std::move(step));
}

json::object checkIn(const json::object& arguments) {
    json::object check = objectAt(arguments, arguments.contains("check") ? "check" : "step");
    if (textAt(check, "action") == "expect")
        check.erase("action");
    return check;
}

Change insert(const json::object& arguments, const Recording& recording, const std::string& actor,
              Secrets& secrets) {
    Place place = arguments.contains("n") ? placeOf(arguments) : Place{recording.entries.size()};
    if (!arguments.contains("step") && !arguments.contains("check"))
        throw badInput("'insert' needs a 'step' or a 'check'.");
    if (!place.check && !arguments.contains("check"))
        return events::Inserted{place.step,
                                {fitToLog(withoutListing(objectAt(arguments, "step")), secrets), actor}};
    if (!arguments.contains("n") && place.step > 0)
        --place.step;
    place.check = place.check.value_or(arrayAt(stepAt(recording, {place.step}), "checks").size());
    json::object step = stepAt(recording, place, 1);
    json::array& checks = step["checks"].as_array();
    checks.insert(checks.begin() + *place.check, checkIn(arguments));
    return events::Edited{place.step, fitToLog(step, secrets)};
}

Change edit(const json::object& arguments, const Recording& recording, Secrets& secrets) {
    const Place place = placeOf(arguments);
    json::object step = stepAt(recording, place);
    json::object changes = place.check ? checkIn(arguments) : withoutListing(objectAt(arguments, "step"));
    if (arguments.contains("say"))
        changes["say"] = textAt(arguments, "say").empty() ? json::value() : arguments.at("say");
    if (changes.empty())
        throw badInput("'edit' needs a 'step' with the fields to change, or a 'say'.");
    if (place.check) {
        json::value& check = step["checks"].as_array()[*place.check];
        check = patched(changes.contains("target") && changes.size() > 1 ? json::object() : check.as_object(),
                        changes);
        return events::Edited{place.step, fitToLog(step, secrets)};
    }
    const bool hadSecret = step.contains("secret") && !changes.contains("target");
    if (changes.contains("text") || changes.contains("secret")) {
        step.erase("text");
        step.erase("secret");
    }
    // A domain step's sentence holds its values.
    if (changes.contains("params") || changes.contains("step"))
        step.erase("say");
    // A step with its action replaces the old one. Only the checks carry over.
    if (changes.contains("action"))
        step = {{"checks", arrayAt(step, "checks")}};
    step = fitToLog(patched(step, changes), secrets);
    return events::Edited{
        place.step, hadSecret ? secrets.withhold(step, textAt(objectAt(step, "target"), "name")) : step};
}

std::size_t countFrom(const Place& place, const json::object& arguments) {
    const auto last =
        static_cast<std::size_t>(numberAt(arguments, "to", static_cast<std::int64_t>(place.step + 1)));
    if (place.check || last <= place.step)
        throw badInput("give whole steps: 'n' is the first and 'to' the last.");
    return last - place.step;
}

Change remove(const json::object& arguments, const Recording& recording) {
    const Place place = placeOf(arguments);
    if (!place.check)
        return events::Deleted{place.step, countFrom(place, arguments)};
    json::object step = stepAt(recording, place);
    json::array& checks = step["checks"].as_array();
    checks.erase(checks.begin() + *place.check);
    if (checks.empty() && !step.contains("action"))
        return events::Deleted{place.step, 1};
    return events::Edited{place.step, conformStep(step)};
}

} // namespace

std::optional<std::int64_t> revisionIn(const json::object& arguments) {
    return arguments.contains("rev") ? std::optional(numberAt(arguments, "rev")) : std::nullopt;
}

Change editFor(const json::object& arguments, const Recording& recording, const std::string& actor,
               Secrets& secrets) {
    const std::string op = textAt(arguments, "op");
    if (op == "undo")
        return events::Undone{};
    if (op == "insert")
        return insert(arguments, recording, actor, secrets);
    if (op == "edit")
        return edit(arguments, recording, secrets);
    if (op == "delete")
        return remove(arguments, recording);
    const Place place = placeOf(arguments);
    if (op == "group") {
        if (!arguments.contains("say"))
            throw badInput("'group' needs 'say': what the steps do, or \"\" to ungroup them.");
        return events::Grouped{place.step, countFrom(place, arguments), textAt(arguments, "say")};
    }
    if (place.check || !arguments.contains("to"))
        throw badInput("'move' takes a whole step 'n', and the number 'to' that it is to have.");
    return events::Moved{place.step, static_cast<std::size_t>(numberAt(arguments, "to") - 1)};
}

} // namespace reprise
