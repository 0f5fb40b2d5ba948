#include "formats/reports/cpp/test_source.h"

#include "formats/base/text.h"
#include "formats/files/test_file.h"
#include "formats/reports/cpp/expectations.h"
#include "formats/reports/cpp/expressions.h"
#include "formats/reports/cpp/literals.h"
#include "formats/reports/source/test_plan.h"
#include "formats/steps/base/sentence.h"

#include <algorithm>

namespace reprise {
namespace {

using namespace cpp;
using Lines = std::vector<std::string>;

Lines indented(Lines lines) {
    for (std::string& line : lines)
        line = "    " + replaced(line, "\n", "\n    ");
    return lines;
}

/// A call whose last argument but `more` is a function with these statements.
Lines callWithBlock(const std::string& opening, const Lines& statements, const std::string& more = {}) {
    Lines lines = indented(statements);
    lines.insert(lines.begin(), opening + "[&] {");
    lines.push_back("}" + more + ");");
    return lines;
}

std::string listOfLiterals(const Strings& texts) {
    Lines items;
    std::ranges::transform(texts, std::back_inserter(items),
                           [](const std::string& text) { return literal(text); });
    return "{" + joined(items, ", ") + "}";
}

/// Writes steps as statements. It remembers the variables that earlier steps have declared.
class StatementWriter {
public:
    Lines statementsOf(const Step& step, const source::Waivers& waivers) {
        Lines lines;
        Strings waived;
        const auto waive = [&](const Strings& rules) {
            if (std::exchange(waived, rules) != rules)
                lines.push_back("ui.waive(" + listOfLiterals(rules) + ");");
        };
        if (const auto call = callOf(step)) {
            waive(waivers.ofAction);
            lines.push_back(action(step, *call));
        }
        // The comment above a step that is one check says that check's sentence already.
        const bool checksNeedComments = step.acts() || step.say || step.checks.size() > 1;
        for (std::size_t at = 0; at < step.checks.size(); ++at) {
            const Check& check = step.checks[at];
            waive(waivers.ofChecks[at]);
            if (check.say && checksNeedComments)
                lines.push_back("// " + commentText(*check.say));
            lines.push_back(expectation(expressions_, check, check.timeout ? check.timeout : step.timeout));
        }
        // A skipped step leaves its block at once, so the waiver ends outside it.
        if (step.optional)
            lines = callWithBlock("ui.optionally(", lines);
        if (!waived.empty() || (step.optional && !waivers.ofAction.empty()))
            lines.emplace_back("ui.waive({});");
        return lines;
    }

    Lines statementsOf(const Handler& handler) const {
        // What a handler declares is not seen outside it.
        StatementWriter inner = *this;
        Lines lines;
        for (const Step& step : handler.steps)
            std::ranges::move(inner.statementsOf(step, source::waiversOf(step)), std::back_inserter(lines));
        return callWithBlock("ui.on(" + expressions_.locator(handler.when) + ", ", lines,
                             handler.times ? ", " + std::to_string(*handler.times) : "");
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

    Expressions expressions_;
};

std::string shellWord(const std::string& word) {
    const auto isPlain = [](unsigned char letter) {
        return std::isalnum(letter) || std::string_view("-_./=:,+").find(letter) != std::string_view::npos;
    };
    return !word.empty() && std::ranges::all_of(word, isPlain) ? word
                                                               : inQuotes(replaced(word, "'", "'\\''"));
}

std::string howToRun(const TestHeader& header) {
    const AppConfig& app = header.app;
    if (app.command.empty())
        return {};
    Lines words{"reprise", "launch", "--fresh"};
    if (app.files)
        words.insert(words.end(), {"--files", shellWord(*app.files)});
    if (app.home)
        words.insert(words.end(), {"--home", shellWord(*app.home)});
    if (app.children.value_or(false))
        words.emplace_back("--children");
    if (header.world.clock)
        words.insert(words.end(), {"--clock", shellWord(*header.world.clock)});
    if (header.world.tray.value_or(false))
        words.emplace_back("--tray");
    for (const auto& variable : app.env)
        words.insert(words.end(), {"--env", shellWord(variable.first + "=" + variable.second)});
    for (const auto& plugin : app.plugins)
        words.insert(words.end(), {"--plugin", shellWord(plugin)});
    words.emplace_back("--");
    std::ranges::transform(app.command, std::back_inserter(words), shellWord);
    return "// Runs against: " + commentText(joined(words, " ")) + "\n";
}

std::string bodyOf(const Test& test) {
    const std::string indent = "    ";
    Lines blocks;
    if (test.header.isStrict())
        blocks.push_back(indent + "ui.strict(" +
                         (test.header.allow.empty() ? "" : listOfLiterals(test.header.allow)) + ");\n");
    for (const auto& plugin : pluginsNeededBy(test.header, test.entries))
        blocks.push_back(indent + "ui.require_plugin(" + literal(plugin) + ");\n");
    if (const SourceTexts& sources = test.header.sourceTexts; !sources.empty()) {
        std::string block = indent + "ui.written_in(" + literal(sources.language) + ", {\n";
        for (const auto& [text, ofText] : sources.texts)
            block.append(indent).append(indent).append("{" + literal(text) + ", " + listOfLiterals(ofText) +
                                                       "},\n");
        blocks.push_back(block + indent + "});\n");
    }
    StatementWriter writer;
    source::HandlersByStep handlers = source::handlersByStep(test);
    const auto addHandlers = [&](std::size_t at) {
        for (const Handler& handler : handlers[at])
            blocks.push_back(joined(indented(writer.statementsOf(handler)), "\n") + "\n");
    };
    std::vector<Group> groups;
    for (std::size_t at = 0; at < test.entries.size(); ++at) {
        const Entry& entry = test.entries[at];
        addHandlers(at);
        std::string block;
        for (auto group = std::ranges::mismatch(entry.groups, groups).in1; group != entry.groups.end();
             ++group)
            block += comment("--- " + group->say + " ---", indent);
        groups = entry.groups;
        block += comment(describeStep(entry.step), indent);
        const Lines lines = writer.statementsOf(entry.step, source::waiversAt(test, at));
        blocks.push_back(block + joined(indented(lines), "\n") + "\n");
    }
    addHandlers(test.entries.size());
    return joined(blocks, "\n");
}

std::string testOpening(const Test& test, const std::string& caseName) {
    const TestHeader& header = test.header;
    std::string opening;
    std::string decorators;
    if (header.skip) {
        opening += comment("Skipped: " + *header.skip, "");
        decorators += " * doctest::skip()";
    }
    if (header.knownFailure) {
        opening += comment("Known failure: " + *header.knownFailure, "");
        decorators += " * doctest::should_fail()";
    }
    return opening + "UI_TEST(" + literal(commentText(header.name.value_or("") + caseName)) + decorators +
           (test.endsInDialog() ? ", .ends_in_dialog = true" : "") + ") {\n";
}

/// One function with the steps, and a test for each case that calls it.
std::string testsForCases(const Test& test, const std::string& body) {
    std::string code = std::string("namespace {\n\nusing Case = std::map<std::string, std::string>;\n\n"
                                   "void runCase(const reprise::Ui& ui, [[maybe_unused]] const Case& ") +
                       caseVariable + ") {\n" + body + "}\n\n} // namespace\n";
    for (Parameters values : test.header.cases) {
        Lines pairs;
        for (const auto& [key, value] : values)
            pairs.push_back("{" + literal(key) + ", " + literal(spelt(value)) + "}");
        code += "\n" + testOpening(test, "[" + spelt(values["name"]) + "]") + "    runCase(ui, Case{" +
                joined(pairs, ", ") + "});\n}\n";
    }
    return code;
}

} // namespace

std::string writeCppTest(const Test& test) {
    const std::string body = bodyOf(test);
    const std::string preface = comment(test.header.description.value_or(""), "") + howToRun(test.header);
    return preface + (preface.empty() ? "" : "\n") + "#include <reprise/doctest.h>\n\n" +
           (body.find("ms)") == std::string::npos ? "" : "using namespace std::chrono_literals;\n\n") +
           (test.header.cases.empty() ? testOpening(test, "") + body + "}\n" : testsForCases(test, body));
}

} // namespace reprise
