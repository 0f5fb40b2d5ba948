#include "formats/steps/step.h"

#include "formats/steps/target.h"
#include "formats/steps/variables.h"
#include "formats/text.h"

namespace reprise {
namespace {

using namespace shapes;

const Action* actionOf(const json::object& step, const std::string& pointer) {
    if (!step.contains("action"))
        return nullptr;
    static const Shape names = [] {
        std::vector<std::string> all;
        for (const auto& action : actions())
            all.push_back(action.name);
        return oneOf(all);
    }();
    conform(step.at("action"), names, pointer + "/action");
    return &*std::ranges::find(actions(), textAt(step, "action"), &Action::name);
}

const Shape& cachedStepFields(const Action* action) {
    static const std::map<const Action*, Shape> all = [] {
        std::map<const Action*, Shape> shapes{{nullptr, stepFields(nullptr)}};
        for (const auto& each : actions())
            shapes[&each] = stepFields(&each);
        return shapes;
    }();
    return all.at(action);
}

void requireAction(const json::object& step, const std::string& pointer) {
    for (const auto& member : step)
        if (editDistance(member.key(), "action") <= 2)
            throw ShapeError(pointer + "/" + std::string(member.key()),
                             "unknown field " + inQuotes(member.key()) + ". Did you mean 'action'?");
    if (step.contains("target") || step.contains("path") || step.contains("keys") || step.contains("button"))
        throw badInput("missing field 'action', such as \"click\" or \"type\".");
}

void stepRule(json::value& value, const std::string& pointer) {
    const Action* action = actionOf(value.get_object(), pointer);
    if (!action)
        requireAction(value.get_object(), pointer);
    json::object step = conform(value, cachedStepFields(action), pointer).as_object();
    rewriteStep(
        step, [](std::string_view /*key*/, std::string_view words) { return textOf(piecesOf(words)); },
        pointer);
    if (action && action->name == "expect") {
        json::array checks = arrayAt(step, "checks");
        json::object check;
        for (const auto& member : step)
            if (member.key() != "action" && member.key() != "checks" && member.key() != "fragile")
                check[member.key()] = member.value();
        checks.insert(checks.begin(), check);
        step = {{"checks", checks}};
    }
    if (arrayAt(step, "checks").empty()) {
        if (!action)
            throw badInput("a step needs an 'action' or at least one of 'checks'.");
        step.erase("checks");
    }
    value = std::move(step);
}

} // namespace

const Shape& stepShape() {
    static const Shape shape = [] {
        Shape step = anyObject();
        step.name = "step";
        step.rule = stepRule;
        return step;
    }();
    return shape;
}

json::object conformStep(const json::value& step) {
    return conform(step, stepShape()).as_object();
}

bool namesFiles(const json::object& step) {
    return textAt(step, "action") == "choose_file" || textAt(step, "action") == "drop";
}

bool leansOnPosition(const json::object& step) {
    return isFragile(objectAt(step, "target")) || isFragile(objectAt(step, "to")) || step.contains("by");
}

void requireDurable(const json::object& step, const std::string& pointer) {
    for (const char* key : {"target", "to"})
        if (objectAt(step, key).contains("ref"))
            throw ShapeError(
                pointer + "/" + key + "/ref",
                "a 'ref' lasts only as long as its element. Use the 'target' that `read` gives for it.");
    if (step.contains("update"))
        throw ShapeError(
            pointer + "/update",
            "a stored check that updates its picture could never fail. Run with --update-pictures instead.");
    for (const auto& mask : arrayAt(step, "mask"))
        if (mask.is_object() && mask.get_object().contains("ref"))
            throw ShapeError(pointer + "/mask",
                             "a mask takes no 'ref'. Use the 'target' that `read` gives for it.");
    std::size_t index = 0;
    for (const auto& check : arrayAt(step, "checks"))
        requireDurable(check.as_object(), pointer + "/checks/" + std::to_string(index++));
}

} // namespace reprise
