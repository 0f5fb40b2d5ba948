#include "formats/cpp/test_source.h"

#include "formats/cpp/expressions.h"
#include "formats/cpp/literals.h"
#include "formats/steps/sentence.h"
#include "formats/test_file.h"
#include "formats/text.h"

#include <algorithm>

namespace reprise {
namespace {

using namespace cpp;
using Lines = std::vector<std::string>;

std::string within(const json::object& step) {
    return step.contains("timeout") ? ".within(" + std::to_string(numberAt(step, "timeout")) + "ms)" : "";
}

class Writer {
public:
    Lines step(const json::object& step) {
        Lines lines;
        if (step.contains("action"))
            lines.push_back(action(step));
        for (const auto& item : arrayAt(step, "checks")) {
            json::object check = item.as_object();
            if (step.contains("timeout"))
                check.emplace("timeout", step.at("timeout"));
            if (check.contains("say") &&
                (step.contains("action") || step.contains("say") || arrayAt(step, "checks").size() > 1))
                lines.push_back("// " + commentText(textAt(check, "say")));
            lines.push_back(this->check(check));
        }
        return lines;
    }

private:
    std::string pointer(const json::object& step) const {
        const std::string button = textAt(step, "button", "left");
        const auto count = numberAt(step, "count", 1);
        if (textAt(step, "action") == "hover")
            return "hover(" + (step.contains("modifiers") ? in_.list(step, "modifiers") : "") + ")";
        if (!step.contains("modifiers") && button == "left" && count < 3)
            return count == 1 ? "click()" : "double_click()";
        if (!step.contains("modifiers") && button == "right" && count == 1)
            return "right_click()";
        Lines options;
        if (button != "left")
            options.push_back(".button = " + literal(button));
        if (count > 1)
            options.push_back(".count = " + std::to_string(count));
        if (step.contains("modifiers"))
            options.push_back(".modifiers = " + in_.list(step, "modifiers"));
        return "click({" + joined(options, ", ") + "})";
    }

    std::string gesture(const json::object& step) const {
        Lines options;
        for (const std::string key : {"side", "button", "sideways", "modifiers"})
            if (step.contains(key))
                options.push_back(std::string(".").append(key).append(" = ").append(in_.field(step, key)));
        const std::string how = options.empty() ? ")" : ", {" + joined(options, ", ") + "})";
        if (step.contains("notches"))
            return "wheel(" + in_.field(step, "notches") + how;
        if (const auto& by = arrayAt(step, "by"); by.size() == 2)
            return "drag_by(" + compactJson(by[0]) + ", " + compactJson(by[1]) + how;
        return "drag_to(" + in_.locator(objectAt(step, "to")) + how;
    }

    /// The call, without what it is called on.
    std::string verb(const json::object& step) const {
        const std::string action = textAt(step, "action");
        const auto with = [&](const std::string& method, const char* key) {
            return method + "(" + (step.contains(key) ? in_.field(step, key) : "") + ")";
        };
        if (action == "click" || action == "hover")
            return pointer(step);
        if (action == "type") {
            const std::string method = flagAt(step, "commit") ? "submit" : "type";
            return step.contains("secret") ? with(method + "_secret", "secret") : with(method, "text");
        }
        if (action == "check")
            return flagAt(step, "checked", true) ? "check()" : "uncheck()";
        if (action == "expand")
            return flagAt(step, "expanded", true) ? "expand()" : "collapse()";
        if (action == "answer" && textAt(step, "button") == "escape")
            return "dismiss()";
        if (action == "choose_file")
            return !step.contains("path")
                       ? "cancel_file_dialog()"
                       : with(step.at("path").is_array() ? "choose_files" : "choose_file", "path");
        if (action == "drag" || action == "wheel")
            return gesture(step);
        if (action == "resize")
            return "resize(" + std::to_string(numberAt(step, "width")) + ", " +
                   std::to_string(numberAt(step, "height")) + ")";
        if (action == "drop")
            return with("drop_files", "path");
        if (action == "scroll")
            return "scroll_to(" +
                   (step.at("to").is_object() ? in_.locator(objectAt(step, "to")) : in_.field(step, "to")) +
                   ")";
        if (action == "do")
            return "perform(" + in_.field(step, "step") +
                   (objectAt(step, "params").empty() ? "" : ", " + in_.pairs(objectAt(step, "params"))) + ")";
        if (action == "gap")
            return "fail(" + literal("Not recorded: " + textAt(step, "gesture")) + ")";
        static const std::map<std::string, const char*> argument{
            {"press", "keys"},         {"select", "item"},   {"menu", "path"},
            {"context_menu", "path"},  {"answer", "button"}, {"close", ""},
            {"set_clipboard", "text"}, {"login", "alias"},   {"remember", "matches"}};
        return with(action, argument.at(action));
    }

    std::string action(const json::object& step) {
        const std::string subject = step.contains("target") ? in_.locator(objectAt(step, "target"))
                                                            : in_.window(textAt(step, "window"));
        std::string statement = subject + within(step) + "." + verb(step) + ";";
        if (textAt(step, "action") == "remember")
            return "const std::string " + in_.declare(textAt(step, "name")) + " = " + statement;
        return statement;
    }

    std::string picture(const json::object& check) const {
        Lines options;
        if (check.contains("tolerance"))
            options.push_back(".tolerance = " + in_.field(check, "tolerance"));
        Lines masks;
        for (const auto& mask : arrayAt(check, "mask"))
            masks.push_back(
                mask.is_object()
                    ? in_.locator(mask.get_object())
                    : "{" + replaced(compactJson(mask).substr(1, compactJson(mask).size() - 2), ",", ", ") +
                          "}");
        if (!masks.empty())
            options.push_back(".masks = {" + joined(masks, ", ") + "}");
        return "to_look_like(" + in_.field(check, "picture") +
               (options.empty() ? "" : ", {" + joined(options, ", ") + "}") + ")";
    }

    std::string check(const json::object& check) const {
        const bool ofFile = check.contains("file");
        Lines claims;
        for (const auto& [key, method] : {std::pair("text", "to_have_text"),
                                          {"contains", "to_contain"},
                                          {"matches", "to_match"},
                                          {"rows", "to_have_rows"},
                                          {"values", "to_have_values"},
                                          {"sorted", "to_be_sorted"}})
            if (check.contains(key))
                claims.push_back(method + ("(" + in_.field(check, key) + ")"));
        if (const Lines states = textsAt(check, "state"); !states.empty())
            claims.push_back(states.size() > 1          ? "to_be(" + in_.list(check, "state") + ")"
                             : states[0].front() == '!' ? "not_to_be(" + literal(states[0].substr(1)) + ")"
                                                        : "to_be(" + literal(states[0]) + ")");
        if (check.contains("picture"))
            claims.push_back(picture(check));
        if (claims.empty())
            claims.push_back(std::string(flagAt(check, "shown", true) ? "" : "not_") +
                             (ofFile ? "to_exist()" : "to_be_shown()"));
        const std::string subject =
            ofFile ? "ui.file(" + in_.field(check, "file") + ")" : in_.locator(objectAt(check, "target"));
        return "expect(" + subject + within(check) + ")." + joined(claims, ".") + ";";
    }

    Expressions in_;
};

std::string shellWord(const std::string& word) {
    const auto isPlain = [](unsigned char letter) {
        return std::isalnum(letter) || std::string_view("-_./=:,+").find(letter) != std::string_view::npos;
    };
    return !word.empty() && std::ranges::all_of(word, isPlain) ? word
                                                               : inQuotes(replaced(word, "'", "'\\''"));
}

std::string howToRun(const json::object& app) {
    if (!app.contains("command"))
        return {};
    Lines words{"reprise", "launch", "--fresh"};
    if (app.contains("files"))
        words.insert(words.end(), {"--files", shellWord(textAt(app, "files"))});
    for (const auto& variable : objectAt(app, "env"))
        words.insert(words.end(), {"--env", shellWord(std::string(variable.key()) + "=" +
                                                      textAt(objectAt(app, "env"), variable.key()))});
    for (const auto& plugin : textsAt(app, "plugins"))
        words.insert(words.end(), {"--plugin", shellWord(plugin)});
    words.emplace_back("--");
    std::ranges::transform(textsAt(app, "command"), std::back_inserter(words), shellWord);
    return "// Runs against: " + commentText(joined(words, " ")) + "\n";
}

std::string bodyOf(const Test& test) {
    const std::string indent = "    ";
    Lines blocks;
    for (const auto& plugin : pluginsNeededBy(test))
        blocks.push_back(indent + "ui.require_plugin(" + literal(plugin) + ");\n");
    Writer writer;
    std::vector<Group> groups;
    for (const auto& entry : test.entries) {
        std::string block;
        for (auto group = std::ranges::mismatch(entry.groups, groups).in1; group != entry.groups.end();
             ++group)
            block += comment("--- " + group->say + " ---", indent);
        groups = entry.groups;
        block += comment(describeStep(entry.step), indent);
        for (const auto& line : writer.step(entry.step))
            block.append(indent).append(line).append("\n");
        blocks.push_back(std::move(block));
    }

    return joined(blocks, "\n");
}

} // namespace

std::string writeCppTest(const Test& test) {
    const std::string body = bodyOf(test);
    const std::string preface =
        comment(textAt(test.header, "description"), "") + howToRun(objectAt(test.header, "app"));
    return preface + (preface.empty() ? "" : "\n") + "#include <reprise/doctest.h>\n\n" +
           (body.find("ms)") == std::string::npos ? "" : "using namespace std::chrono_literals;\n\n") +
           "UI_TEST(" + literal(commentText(textAt(test.header, "name"))) +
           (!test.entries.empty() && test.entries.back().leavesDialog ? ", .ends_in_dialog = true" : "") +
           ") {\n" + body + "}\n";
}

} // namespace reprise
