#include "formats/steps/sentence.h"

#include "formats/text.h"

#include <map>

namespace reprise {
namespace {

std::string shown(const std::string& text) {
    return inQuotes(clipped(replaced(text, "\n", " ↵ "), 80));
}

std::string pathAt(const json::object& object, std::string_view key) {
    return joined(textsAt(object, key), " › ");
}

std::string describePart(const json::object& target) {
    std::string part;
    if (const auto* row = target.if_contains("row")) {
        std::vector<std::string> values;
        for (const auto& cell : objectAt(target, "row"))
            values.emplace_back(cell.value().as_string());
        part = "row " + (row->is_number() ? compactJson(*row) : shown(joined(values, ", ")));
    } else if (target.contains("item")) {
        part = "item " + shown(pathAt(target, "item"));
    }
    if (const auto* column = target.if_contains("column")) {
        const std::string name = column->is_string() ? shown(textAt(target, "column")) : compactJson(*column);
        part = part.empty() ? "column " + name : "cell " + name + " of " + part;
    }
    return part;
}

std::string describeClick(const json::object& step) {
    std::vector<std::string> words = textsAt(step, "modifiers");
    if (const std::string button = textAt(step, "button", "left"); button != "left")
        words.push_back(button);
    if (const auto count = numberAt(step, "count", 1); count > 1)
        words.emplace_back(count == 2 ? "double" : "triple");
    words.emplace_back("click");
    std::string verb = joined(words, "-");
    verb[0] = static_cast<char>(std::toupper(verb[0]));
    return verb;
}

std::string describeAction(const json::object& step) {
    std::string action = textAt(step, "action");
    const bool aimed = step.contains("target");
    const std::string target = describeTarget(objectAt(step, "target"));
    if (action == "click")
        return describeClick(step) + " " + target;
    if (action == "hover")
        return "Point at " + target;
    if (const std::string role = textAt(objectAt(step, "target"), "role");
        action == "type" && (role == "slider" || role == "calendar"))
        return "Set " + target + " to " + textAt(step, "text");
    if (action == "type") {
        const std::string text = step.contains("secret") ? "the secret " + shown(textAt(step, "secret"))
                                 : step.contains("text") ? shown(textAt(step, "text"))
                                                         : "text";
        return (text == "''" ? "Clear " : "Type " + text + " into ") + target +
               (flagAt(step, "commit") ? " and press Enter" : "");
    }
    if (action == "press")
        return "Press " + textAt(step, "keys") + (aimed ? " in " + target : "");
    if (action == "check")
        return (flagAt(step, "checked", true) ? "Turn on " : "Turn off ") + target;
    if (action == "select")
        return "Select " + (step.contains("item") ? shown(pathAt(step, "item")) + " in " : "") + target;
    if (action == "expand")
        return (flagAt(step, "expanded", true) ? "Expand " : "Collapse ") + target;
    if (action == "menu")
        return "Choose " + pathAt(step, "path") + (aimed ? " from " + target : "");
    if (action == "context_menu")
        return "Right-click " + target + " and choose " + pathAt(step, "path");
    if (action == "answer")
        return textAt(step, "button") == "escape" ? "Dismiss the dialog"
                                                  : "Answer " + shown(textAt(step, "button"));
    if (action == "choose_file")
        return step.contains("path") ? "Choose the file " + shown(joined(textsAt(step, "path"), ", "))
                                     : "Cancel the file dialog";
    if (action == "scroll") {
        const auto& to = step.at("to");
        return "Scroll " + target + " to " +
               (to.is_object()   ? describeTarget(to.get_object())
                : to.is_string() ? "the " + textAt(step, "to")
                                 : compactJson(to) + "%");
    }
    if (action == "remember")
        return "Remember " +
               (step.contains("recorded") ? "the value like " + shown(textAt(step, "recorded")) + " in "
                                          : "what ") +
               target + (step.contains("recorded") ? "" : " shows") + " as ${" + textAt(step, "name") + "}";
    if (action == "do")
        return "Do " + textAt(step, "step") +
               (objectAt(step, "params").empty() ? "" : " with " + compactJson(step.at("params")));
    if (action == "login")
        return "Log in as " + shown(textAt(step, "alias"));
    if (action == "drag")
        return "Drag " + target +
               (step.contains("by")
                    ? " by " + flatJson(step.at("by"))
                    : " " + textAt(step, "side", "to") + " " + describeTarget(objectAt(step, "to")));
    if (action == "drop")
        return "Drop " + shown(joined(textsAt(step, "path"), ", ")) + " on " + target;
    if (action == "wheel")
        return "Turn the wheel by " + std::to_string(numberAt(step, "notches")) + " over " + target +
               (step.contains("modifiers") ? " with " + joined(textsAt(step, "modifiers"), "+") : "");
    if (action == "resize")
        return "Make " + target +
               (step.contains("width") ? " " + std::to_string(numberAt(step, "width")) + " wide" : "") +
               (step.contains("height") ? " " + std::to_string(numberAt(step, "height")) + " high" : "");
    if (action == "gap")
        return "Not recorded: " + textAt(step, "gesture");
    if (action == "close")
        return "Close " + target;
    if (action == "set_clipboard")
        return "Put " + shown(textAt(step, "text")) + " on the clipboard";
    return action;
}

} // namespace

std::string describeTarget(const json::object& target) {
    static const std::map<std::string, std::string> nouns{{"text", "field"},
                                                          {"password", "password field"},
                                                          {"spin", "number field"},
                                                          {"date", "date field"},
                                                          {"checkbox", "check box"},
                                                          {"radio", "option"},
                                                          {"combo", "drop-down"},
                                                          {"menuitem", "menu entry"},
                                                          {"tabs", "tab bar"},
                                                          {"mdi", "MDI area"},
                                                          {"subwindow", "MDI window"},
                                                          {"statusbar", "status bar"},
                                                          {"progress", "progress bar"},
                                                          {"scroll", "scroll area"},
                                                          {"menubar", "menu bar"}};
    std::string words = textAt(target, "role", "element");
    if (const auto noun = nouns.find(words); noun != nouns.end())
        words = noun->second;
    if (target.contains("name"))
        words +=
            (textAt(target, "match") == "contains" ? " containing " : " ") + shown(textAt(target, "name"));
    else if (target.contains("id"))
        words += " #" + textAt(target, "id");
    else if (target.contains("ref"))
        words += " [" + textAt(target, "ref") + "]";
    if (target.contains("nth"))
        words += " (match " + std::to_string(numberAt(target, "nth")) + ")";
    if (const auto scopes = textsAt(target, "scope"); !scopes.empty())
        words += " in " + scopes.back().substr(scopes.back().find(':') + 1);
    const std::string part = describePart(target);
    return part.empty() ? words : part + " in " + words;
}

std::string describeCheck(const json::object& check) {
    if (check.contains("say"))
        return textAt(check, "say");
    const bool ofFile = check.contains("file");
    std::vector<std::string> claims;
    if (check.contains("text"))
        claims.push_back(textAt(check, "text").empty() ? "is empty"
                                                       : "shows " + shown(textAt(check, "text")));
    if (check.contains("contains"))
        claims.push_back("contains " + shown(textAt(check, "contains")));
    if (check.contains("matches"))
        claims.push_back("matches /" + textAt(check, "matches") + "/");
    for (const auto& state : textsAt(check, "state"))
        claims.push_back("is " + replaced(state, "!", "not "));
    if (check.contains("rows"))
        claims.push_back("has " + counted(numberAt(check, "rows"), "row"));
    if (check.contains("values"))
        claims.push_back("lists " + shown(joined(textsAt(check, "values"), ", ")));
    if (check.contains("sorted"))
        claims.push_back("is sorted " + textAt(check, "sorted"));
    if (check.contains("picture"))
        claims.push_back("looks like the picture " + shown(textAt(check, "picture")));
    if (claims.empty() && flagAt(check, "shown", true))
        claims.emplace_back(ofFile ? "exists" : "is shown");
    else if (claims.empty())
        claims.emplace_back(ofFile ? "does not exist" : "is not shown");
    return "Check that " +
           (ofFile ? "the file " + shown(textAt(check, "file")) : describeTarget(objectAt(check, "target"))) +
           " " + joined(claims, " and ");
}

std::string describeStep(const json::object& step) {
    if (step.contains("say"))
        return textAt(step, "say");
    if (step.contains("action"))
        return describeAction(step);
    const auto& checks = arrayAt(step, "checks");
    return checks.size() == 1 ? describeCheck(checks.front().as_object())
                              : "Make " + counted(checks.size(), "check");
}

} // namespace reprise
