#include "formats/steps/actions.h"

#include "formats/steps/keys.h"
#include "formats/steps/target.h"
#include "formats/steps/text_check.h"
#include "formats/steps/variables.h"
#include "formats/text.h"

namespace reprise {
namespace {

using namespace shapes;

Shape checkedText(void (*check)(const std::string&)) {
    Shape shape = text();
    shape.rule = [check](json::value& value, const std::string&) { check(std::string(value.get_string())); };
    return shape;
}

Shape arguments(std::vector<Field> fields, void (*rule)(const json::object&) = nullptr) {
    fields.push_back({"timeout", integer(0, 3'600'000)});
    fields.push_back({"say", text()});
    Shape shape = record(std::move(fields));
    if (rule)
        shape.rule = [rule](json::value& value, const std::string&) { rule(value.get_object()); };
    return shape;
}

void typeRule(const json::object& step) {
    if (step.contains("text") == step.contains("secret"))
        throw badInput("'type' needs either 'text' or 'secret'.");
}

void chooseFileRule(const json::object& step) {
    if (step.contains("path") != flagAt(step, "approve", true))
        throw badInput("'choose_file' needs either 'path' or \"approve\":false.");
}

void dragRule(const json::object& step) {
    if (step.contains("to") == step.contains("by") ||
        (step.contains("by") && arrayAt(step, "by").size() != 2))
        throw badInput("'drag' needs either 'to', a target, or 'by', which is [x, y] in pixels.");
}

void wheelRule(const json::object& step) {
    if (numberAt(step, "notches") == 0)
        throw badInput("'notches' is positive for a turn away from you, and negative for one towards you.");
}

void resizeRule(const json::object& step) {
    if (!step.contains("width") && !step.contains("height"))
        throw badInput("'resize' needs 'width' or 'height'.");
}

void scrollRule(const json::object& step) {
    if (step.at("to").is_object())
        return;
    if (step.at("to").is_string())
        conform(step.at("to"), oneOf({"top", "bottom", "left", "right"}), "/to");
}

void checkRule(const json::object& check) {
    if (check.contains("target") == check.contains("file"))
        throw badInput("a check needs either 'target' or 'file'.");
    const bool ofElement = check.contains("state") || check.contains("rows") || check.contains("values") ||
                           check.contains("sorted") || check.contains("picture");
    if (!check.contains("picture") &&
        (check.contains("tolerance") || check.contains("mask") || check.contains("update")))
        throw badInput("'tolerance', 'mask' and 'update' go with 'picture'.");
    if (check.contains("file") && ofElement)
        throw badInput("a check of a file takes only 'text', 'contains', 'matches' and 'shown'.");
    if (!flagAt(check, "shown", true) && (ofElement || checksText(check)))
        throw badInput("\"shown\":false cannot go with other expectations: what is not shown has none.");
    if (textAt(objectAt(check, "target"), "role") == "password" && checksText(check))
        throw badInput("a password field's content is never read or checked. Check what the login leads to.");
}

Shape stateShape() {
    std::vector<std::string> words = stateNames();
    for (const auto& state : stateNames())
        words.push_back(std::string("!").append(state));
    Shape shape = text();
    shape.rule = [known = oneOf(words)](json::value& value, const std::string& pointer) {
        conform(value, known, pointer);
    };
    return listOf(shape, 1);
}

void requireSomething(const std::string& text) {
    if (text.empty())
        throw badInput("an empty 'contains' or 'matches' could never fail. Use \"text\":\"\" for no text.");
}

Shape patternShape() {
    return checkedText([](const std::string& pattern) {
        requireSomething(pattern);
        validatePattern(expandText(pattern, samplesFor({{"matches", pattern}})));
    });
}

Shape toleranceShape() {
    Shape shape = number();
    shape.rule = [](json::value& value, const std::string&) {
        if (value.to_number<double>() < 0 || value.to_number<double>() >= 100)
            throw badInput("'tolerance' is the percentage of pixels that may differ, from 0 to below 100.");
    };
    return shape;
}

Shape maskShape() {
    Shape shape = either(targetShape(), listOf(integer()));
    shape.name = "mask";
    shape.rule = [](json::value& value, const std::string& pointer) {
        if (value.is_object())
            targetShape().rule(value, pointer);
        else if (value.get_array().size() != 4)
            throw badInput("a mask is a target, or [x, y, width, height] in the picture.");
    };
    return listOf(shape);
}

Shape parameterShape() {
    return mapOf(either(either(text(), number()), flag()));
}

Shape makeCheckShape() {
    Shape shape = arguments(
        {{"target", targetShape()},
         {"file", text(), "Instead of target: a file under ${run.dir}"},
         {"text", text(), "The whole text"},
         {"contains", checkedText(requireSomething)},
         {"matches", patternShape(), "A regular expression"},
         {"state", stateShape(), joined(stateNames(), ", ") + "; a leading ! negates"},
         {"rows", integer(), "How many rows or items"},
         {"values", listOf(text()), "Every text of a column, list or combo, in order"},
         {"sorted", oneOf({"ascending", "descending"})},
         {"picture", checkedText(requireSomething), "It looks like pictures/NAME.png in the tests folder"},
         {"tolerance", toleranceShape(), "Percent of pixels that may differ"},
         {"mask", maskShape(), "Targets or [x,y,w,h] to ignore"},
         {"update", flag(), "Store the picture now"},
         {"shown", flag(), "false: it is absent or hidden"}},
        checkRule);
    shape.name = "check";
    return shape;
}

std::vector<Action> makeActions() {
    const Field target{"target", targetShape(), "", true};
    const Field modifiers{"modifiers",
                          listOf(checkedText([](const std::string& name) { modifierNamed(name); })),
                          "Ctrl, Shift, Alt, Meta"};
    const Field held{modifiers.name, modifiers.shape};
    const Field path{"path", listOf(text(), 1), "Such as [\"File\",\"Save\"]", true};
    Shape destination = either(either(targetShape(), text()), integer(0, 100));
    destination.name = "destination";
    destination.rule = [](json::value& value, const std::string& pointer) {
        if (value.is_object())
            targetShape().rule(value, pointer);
    };
    return {
        {"click", "Click an element. A click on a column's header sorts by it.",
         arguments({target,
                    {"count", integer(1, 3), "2 is a double click"},
                    {"button", oneOf({"left", "right", "middle"})},
                    modifiers})},
        {"hover", "Move the pointer onto target.", arguments({target, held})},
        {"type", "Replace the content of a field, spin box, date or cell, or set a slider's value.",
         arguments({target,
                    {"text", text()},
                    {"secret", text(), "For a password field: an alias, read from REPRISE_SECRET_<ALIAS>"},
                    {"commit", flag(), "Press Enter afterwards"}},
                   typeRule)},
        {"press", "Press keys in the front window, or in target after giving it the focus.",
         arguments({{"keys", checkedText([](const std::string& keys) {
                         parseKeys(expandText(keys, samplesFor({{"keys", keys}})));
                     }),
                     "Such as \"Ctrl+S\" or \"Tab, Enter\"", true},
                    {"target", targetShape()},
                    {"window", windowShape(), "Wait until this window is in front"}})},
        {"check", "Set a check box, radio button, toggle button or checkable item.",
         arguments({target, {"checked", flag(), "Default true"}})},
        {"select", "Choose an item of a combo, list, tree, tab bar or MDI area; without item, target itself.",
         arguments(
             {target, {"item", either(text(), listOf(text())), "Its exact text, or a path in a tree"}})},
        {"expand", "Open or close a branch.", arguments({target, {"expanded", flag(), "Default true"}})},
        {"menu",
         "Choose an entry of the menu bar, of the open menu, or of target's menu if that is a button.",
         arguments({path, {"target", targetShape()}})},
        {"context_menu", "Right-click target and choose an entry.", arguments({target, path})},
        {"answer", "Press a button of the front dialog, message box or wizard.",
         arguments({{"button", text(), "Its text, or \"escape\"", true}})},
        {"choose_file", "Answer the open file dialog.",
         arguments({{"path", either(text(), listOf(text())), "A relative path starts at ${run.dir}"},
                    {"approve", flag(), "false cancels"}},
                   chooseFileRule)},
        {"scroll", "Scroll a view. Other steps scroll by themselves.",
         arguments({target, {"to", destination, "top, bottom, left, right, a percentage or a target", true}},
                   scrollRule)},
        {"drag", "Drag target onto to, or by [x,y] pixels.",
         arguments({target,
                    {"to", targetShape()},
                    {"side", oneOf({"before", "after"}), "Of the row to"},
                    {"by", listOf(integer(-100'000, 100'000))},
                    {"button", oneOf({"left", "right", "middle"})},
                    held},
                   dragRule)},
        {"drop", "Drop files on target.",
         arguments({target, {"path", either(text(), listOf(text())), "", true}})},
        {"wheel", "Turn the wheel over target; positive notches are up.",
         arguments({target, {"notches", integer(-1000, 1000), "", true}, {"sideways", flag()}, held},
                   wheelRule)},
        {"resize", "Resize a window or a column.",
         arguments({target, {"width", integer(1, 32'000)}, {"height", integer(1, 32'000)}}, resizeRule)},
        {"close", "Close a window, dialog, dock, MDI window or tab.", arguments({target})},
        {"set_clipboard", "Put text on the clipboard.", arguments({{"text", text(), "", true}})},
        {"remember",
         "Keep what target shows, or what the first group of matches finds in it. Later steps use it as "
         "${name}.",
         arguments({target,
                    {"name", checkedText(requireValueName), "", true},
                    {"matches", patternShape()},
                    {"recorded", text(), "Never used in a run"}})},
        {"do", "A domain step, as `vocabulary` lists them.",
         arguments({{"step", text(), "Its name", true}, {"params", parameterShape()}}), false},
        {"login", "Log in as an alias of .reprise/users.json.", arguments({{"alias", text(), "", true}}),
         false},
        {"gap", "A gesture that could not be recorded. It fails on replay, until it is deleted or replaced.",
         arguments({{"gesture", text(), "", true}}), false},
        {"expect",
         "Check an element or file, retrying until timeout. With only target: that it is shown. "
         "It is recorded as a check of the last step.",
         checkShape()},
    };
}

} // namespace

const Shape& checkShape() {
    static const Shape shape = makeCheckShape();
    return shape;
}

const std::vector<Action>& actions() {
    static const std::vector<Action> all = makeActions();
    return all;
}

Shape stepFields(const Action* action) {
    Shape shape = action ? action->arguments : arguments({});
    shape.name.clear();
    if (action)
        shape.fields.insert(shape.fields.begin(), {"action", oneOf({action->name}), "", true});
    shape.fields.push_back({"fragile", flag(), "The step leans on a position"});
    shape.fields.push_back({"checks", listOf(checkShape()), "What must hold after the step"});
    return shape;
}

} // namespace reprise
