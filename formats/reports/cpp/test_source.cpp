#include "formats/reports/cpp/test_source.h"

#include "formats/base/text.h"
#include "formats/files/test_file.h"
#include "formats/reports/cpp/expressions.h"
#include "formats/reports/cpp/literals.h"
#include "formats/steps/base/sentence.h"

#include <algorithm>

namespace reprise {
namespace {

using namespace cpp;
using Lines = std::vector<std::string>;

std::string within(const std::optional<std::chrono::milliseconds>& timeout) {
    return timeout ? ".within(" + std::to_string(timeout->count()) + "ms)" : "";
}

/// Writes steps as statements. It remembers the variables that earlier steps have declared.
class StatementWriter {
public:
    Lines statementsOf(const Step& step) {
        Lines lines;
        if (const auto call = callOf(step))
            lines.push_back(action(step, *call));
        // The comment above a step that is one check says that check's sentence already.
        const bool checksNeedComments = step.acts() || step.say || step.checks.size() > 1;
        for (const auto& check : step.checks) {
            if (check.say && checksNeedComments)
                lines.push_back("// " + commentText(*check.say));
            lines.push_back(expectation(check, check.timeout ? check.timeout : step.timeout));
        }
        return lines;
    }

private:
    std::string action(const Step& step, const Call& call) {
        const std::string subject =
            step.target() ? expressions_.locator(*step.target()) : expressions_.window(call.window);
        std::string statement = subject + within(step.timeout) + "." + expressions_.call(call) + ";";
        if (call.resultName.empty())
            return statement;
        return "const std::string " + expressions_.declare(call.resultName) + " = " + statement;
    }

    std::string mask(const PictureMask& mask) const {
        const auto* rect = std::get_if<Rect>(&mask);
        if (!rect)
            return expressions_.locator(std::get<Target>(mask));
        Lines numbers;
        for (const int number : {rect->x, rect->y, rect->width, rect->height})
            numbers.push_back(std::to_string(number));
        return "{" + joined(numbers, ", ") + "}";
    }

    std::string pictureClaim(const std::string& picture, const Check& check) const {
        Lines options;
        if (check.tolerance)
            options.push_back(".tolerance = " + shortestDigits(*check.tolerance));
        Lines masks;
        for (const auto& each : check.mask)
            masks.push_back(mask(each));
        if (!masks.empty())
            options.push_back(".masks = {" + joined(masks, ", ") + "}");
        return "to_look_like(" + expressions_.text(picture) +
               (options.empty() ? "" : ", {" + joined(options, ", ") + "}") + ")";
    }

    static Call stateClaim(const std::vector<ExpectedState>& states) {
        if (states.size() == 1)
            return {states.front().negated ? "not_to_be" : "to_be", {nameOf(states.front().state)}};
        Strings texts;
        for (const auto& state : states)
            texts.push_back(state.text());
        return {"to_be", {texts}};
    }

    Lines claimsOf(const Check& check) const {
        Lines claims;
        const auto claim = [&](const Call& call) { claims.push_back(expressions_.call(call)); };
        if (check.text)
            claim({"to_have_text", {*check.text}});
        if (check.contains)
            claim({"to_contain", {*check.contains}});
        if (check.matches)
            claim({"to_match", {PatternArgument{*check.matches}}});
        if (check.rows)
            claim({"to_have_rows", {*check.rows}});
        if (check.values)
            claim({"to_have_values", {*check.values}});
        if (check.sorted)
            claim({"to_be_sorted", {nameOf(*check.sorted)}});
        if (!check.state.empty())
            claim(stateClaim(check.state));
        if (check.picture)
            claims.push_back(pictureClaim(*check.picture, check));
        if (claims.empty())
            claim({std::string(check.expectsShown() ? "" : "not_") +
                   (check.file ? "to_exist" : "to_be_shown")});
        return claims;
    }

    std::string expectation(const Check& check,
                            const std::optional<std::chrono::milliseconds>& timeout) const {
        const std::string subject = check.file ? "ui.file(" + expressions_.text(*check.file) + ")"
                                               : expressions_.locator(check.target.value_or(Target()));
        return "expect(" + subject + within(timeout) + ")." + joined(claimsOf(check), ".") + ";";
    }

    Expressions expressions_;
};

std::string shellWord(const std::string& word) {
    const auto isPlain = [](unsigned char letter) {
        return std::isalnum(letter) || std::string_view("-_./=:,+").find(letter) != std::string_view::npos;
    };
    return !word.empty() && std::ranges::all_of(word, isPlain) ? word
                                                               : inQuotes(replaced(word, "'", "'\\''"));
}

std::string howToRun(const AppConfig& app) {
    if (app.command.empty())
        return {};
    Lines words{"reprise", "launch", "--fresh"};
    if (app.files)
        words.insert(words.end(), {"--files", shellWord(*app.files)});
    for (const auto& variable : app.env)
        words.insert(words.end(), {"--env", shellWord(variable.first + "=" + variable.second)});
    for (const auto& plugin : app.plugins)
        words.insert(words.end(), {"--plugin", shellWord(plugin)});
    words.emplace_back("--");
    std::ranges::transform(app.command, std::back_inserter(words), shellWord);
    return "// Runs against: " + commentText(joined(words, " ")) + "\n";
}

std::string listOfLiterals(const Strings& texts) {
    Lines items;
    std::ranges::transform(texts, std::back_inserter(items),
                           [](const std::string& text) { return literal(text); });
    return "{" + joined(items, ", ") + "}";
}

/// The client makes each check by itself, so it waives a rule for all the statements of a step.
Strings rulesWaivedBy(const Step& step, const Step* next) {
    Strictness all = Strictness().waiving(step.waive);
    for (const Check& check : step.checks)
        all = all.waiving(check.waive);
    if (next && includesRule(next->waive, StrictRule::EarlierTimers))
        addRule(all.waived, StrictRule::Timers);
    Strings names;
    for (const StrictRule rule : all.waived)
        if (rule != StrictRule::EarlierTimers && rule != StrictRule::SameMoment)
            names.push_back(nameOf(rule));
    return names;
}

std::string bodyOf(const Test& test) {
    const std::string indent = "    ";
    Lines blocks;
    if (test.header.isStrict())
        blocks.push_back(indent + "ui.strict(" +
                         (test.header.allow.empty() ? "" : listOfLiterals(test.header.allow)) + ");\n");
    for (const auto& plugin : pluginsNeededBy(test.header, test.entries))
        blocks.push_back(indent + "ui.require_plugin(" + literal(plugin) + ");\n");
    StatementWriter writer;
    std::vector<Group> groups;
    for (const auto& entry : test.entries) {
        std::string block;
        for (auto group = std::ranges::mismatch(entry.groups, groups).in1; group != entry.groups.end();
             ++group)
            block += comment("--- " + group->say + " ---", indent);
        groups = entry.groups;
        block += comment(describeStep(entry.step), indent);
        Lines lines = writer.statementsOf(entry.step);
        const Step* next = &entry == &test.entries.back() ? nullptr : &(&entry + 1)->step;
        if (const Strings waived = rulesWaivedBy(entry.step, next); !waived.empty()) {
            lines.insert(lines.begin(), "ui.waive(" + listOfLiterals(waived) + ");");
            lines.emplace_back("ui.waive({});");
        }
        for (const auto& line : lines)
            block.append(indent).append(line).append("\n");
        blocks.push_back(std::move(block));
    }

    return joined(blocks, "\n");
}

} // namespace

std::string writeCppTest(const Test& test) {
    const std::string body = bodyOf(test);
    const std::string preface = comment(test.header.description.value_or(""), "") + howToRun(test.header.app);
    return preface + (preface.empty() ? "" : "\n") + "#include <reprise/doctest.h>\n\n" +
           (body.find("ms)") == std::string::npos ? "" : "using namespace std::chrono_literals;\n\n") +
           "UI_TEST(" + literal(commentText(test.header.name.value_or(""))) +
           (test.endsInDialog() ? ", .ends_in_dialog = true" : "") + ") {\n" + body + "}\n";
}

} // namespace reprise
