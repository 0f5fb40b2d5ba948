#include "engine/repair/successor.h"

#include "formats/fingerprint.h"
#include "formats/steps/sentence.h"
#include "formats/steps/target.h"
#include "formats/steps/text_check.h"
#include "formats/text.h"
#include <set>

namespace reprise {
namespace {

json::value literal(const json::value& value) {
    return generaliseStep({{"name", value}}, {}).at("name");
}

json::object withColumn(json::object target, const std::string& old, const std::string& now) {
    if (textAt(target, "column") == old)
        target["column"] = literal(json::value(now));
    json::object row;
    for (const auto& cell : objectAt(target, "row"))
        row[cell.key() == old ? now : std::string(cell.key())] = cell.value();
    if (!row.empty())
        target["row"] = std::move(row);
    return target;
}

/// For a menu entry, tab or column, which the failure lists the others of.
std::optional<Mend> amongChoices(const json::object& part, const json::object& choices,
                                 const json::object& fingerprints) {
    const std::string kind = textAt(choices, "kind");
    const std::string wanted = textAt(choices, "wanted");
    const json::object& target = objectAt(part, "target");
    const std::string key =
        kind == "column" ? columnKey(target, wanted) : fingerprintKey(namedTarget(kind, wanted));
    const auto renamed = successorName(wanted, arrayAt(fingerprints, key), textsAt(choices, "names"));
    if (kind == "menuitem") {
        std::vector<std::string> path = textsAt(part, "path");
        const auto level = std::ranges::find(path, wanted);
        if (const auto& moved = arrayAt(choices, "elsewhere");
            moved.size() == 1 && (!renamed || level + 1 == path.end()))
            return Mend{"/path", part.at("path"), literal(moved.front())};
        if (!renamed || level == path.end())
            return std::nullopt;
        *level = literal(json::value(*renamed)).as_string();
        return Mend{"/path", part.at("path"), toArray(path)};
    }
    if (!renamed)
        return std::nullopt;
    if (kind == "column")
        return Mend{"/target", target, withColumn(target, wanted, *renamed)};
    return part.contains("item")
               ? std::optional(Mend{"/item", part.at("item"), literal(json::value(*renamed))})
               : std::nullopt;
}

/// A title and a check's captions say what the test expects of the app, so they stay as they are.
void keepExpectedPlace(json::object& now, const json::object& target, bool isCheck) {
    if (textAt(target, "window").find(':') != std::string::npos)
        now["window"] = target.at("window");
    if (isCheck && target.contains("scope"))
        now["scope"] = target.at("scope");
}

std::optional<Mend> amongElements(const json::object& part, const char* field, bool isCheck,
                                  const json::object& fingerprints, StepRunner& steps) {
    const bool answers = textAt(part, "action") == "answer";
    const json::object target =
        answers ? namedTarget("button", textAt(part, "button")) : objectAt(part, field);
    json::object whole = target;
    json::object within;
    for (const char* key : {"row", "item", "column", "point"})
        if (whole.erase(key) > 0)
            within[key] = target.at(key);
    const std::string role = textAt(whole, "role");
    if (whole.empty() || !namesIn(whole).empty() || role == "row" || role == "cell" ||
        !flagAt(part, "shown", true))
        return std::nullopt;
    const json::object found = steps.ask({"successor",
                                          {{"target", expandStep(whole, {})},
                                           {"toAct", !isCheck},
                                           {"fingerprints", arrayAt(fingerprints, fingerprintKey(target))}}});
    if (!found.contains("target"))
        return std::nullopt;
    if (answers)
        return Mend{"/button", part.at("button"), literal(found.at("name"))};
    json::object now = literal(found.at("target")).as_object();
    keepExpectedPlace(now, target, isCheck);
    const auto same = [&](const char* key) {
        return !target.contains(key) || textAt(target, key) == textAt(now, key);
    };
    if ((isFragile(now) && !isFragile(whole)) ||
        (isCheck && expectsItsName(part) &&
         !(same("name") && same("window") && (same("id") || target.contains("name")))))
        return std::nullopt;
    mergeInto(now, within);
    return Mend{std::string("/") + field, target, conform(now, targetShape())};
}

} // namespace

bool expectsItsName(const json::object& check) {
    const bool ofContent =
        checksText(check) || check.contains("rows") || check.contains("values") || check.contains("sorted");
    const json::object& target = objectAt(check, "target");
    const bool ofPart = target.contains("row") || target.contains("item");
    // Their text often is their state, as in Start and Stop.
    static const std::set<std::string> telling{"label", "dialog", "window", "button", "menuitem"};
    return !ofContent && !ofPart &&
           (!check.contains("state") || telling.contains(textAt(target, "role", "label")));
}

std::optional<Mend> successorFor(const Entry& entry, const json::object& failure,
                                 std::optional<std::size_t> check, StepRunner& steps) {
    const std::string reason = textAt(failure, "reason");
    const json::object& part = check ? arrayAt(entry.step, "checks").at(*check).as_object() : entry.step;
    if ((reason != "NOT_FOUND" && reason != "AMBIGUOUS" && reason != "NOT_ACTIONABLE") ||
        textAt(part, "action") == "do")
        return std::nullopt;
    std::optional<Mend> mend;
    if (failure.contains("choices"))
        mend = amongChoices(part, objectAt(failure, "choices"), entry.fingerprints);
    else if (check || !flagAt(failure, "delivered"))
        for (const char* field : {"target", "to"})
            mend = mend ? mend : amongElements(part, field, check.has_value(), entry.fingerprints, steps);
    if (!mend || mend->before == mend->after)
        return std::nullopt;
    if (check)
        mend->pointer.insert(0, "/checks/" + std::to_string(*check));
    return mend;
}

void nameSuccessor(json::object& failure, const Entry& entry, StepRunner& steps) {
    const std::string number = textAt(failure, "check");
    const auto check =
        number.empty() ? std::nullopt : std::optional(std::stoul(number.substr(number.find('.') + 1)) - 1);
    try {
        if (const auto mend = successorFor(entry, failure, check, steps))
            failure["successor"] = mend->after;
    } catch (const Refusal&) {
        // The failure stands without a hint.
    }
    failure.erase("choices");
}

} // namespace reprise
