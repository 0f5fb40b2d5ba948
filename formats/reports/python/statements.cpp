#include "formats/reports/python/statements.h"

#include "formats/reports/python/expectations.h"
#include "formats/reports/python/literals.h"
#include "formats/steps/step_texts.h"

namespace reprise::python {
namespace {

/// Where a kind's call is not how Python would say it: that has arguments by name.
Call withKeywords(const Step& step, Call call) {
    const auto name = [&](const std::string& keyword, const CallArgument& value, std::size_t position) {
        call.options[keyword] = value;
        call.arguments.resize(std::min(position, call.arguments.size()));
    };
    if (const auto* resize = step.as<steps::Resize>()) {
        if (resize->width)
            name("width", *resize->width, 0);
        if (resize->height)
            name("height", *resize->height, 0);
    }
    if (const auto* wait = step.as<steps::Wait>(); wait && !wait->until && !wait->then.empty())
        name("then", wait->then, 1);
    if (const auto* choice = step.as<steps::ChooseFile>(); choice && choice->path) {
        call.method = "choose_file";
        if (choice->filter)
            name("filter", *choice->filter, 1);
    }
    if (const auto* hover = step.as<steps::Hover>(); hover && !hover->modifiers.empty())
        name("modifiers", hover->modifiers, 0);
    const auto isKeyword = [](const auto& parameter) {
        return identifier(parameter.first) == parameter.first && parameter.first != "timeout";
    };
    if (const auto* domain = step.as<steps::Do>(); domain && std::ranges::all_of(domain->params, isKeyword))
        call.arguments.resize(1);
    return call;
}

} // namespace

StatementWriter::StatementWriter(const Test& test, Imports& imports)
    : test_(test), imports_(imports), expressions_(imports) {
    const auto note = [this](const Strings& names) { usedNames_.insert(names.begin(), names.end()); };
    for (const Entry& entry : test.entries)
        note(placeholdersOf(entry.step));
    for (const Handler& handler : test.header.handlers)
        note(placeholdersOf(handler));
}

Code StatementWriter::action(const Step& step, Call call) {
    if (step.is<steps::Gap>()) {
        imports_.insert(Import::Pytest);
        return Code::call("pytest.fail", {literal(step.as<steps::Gap>()->sentence())});
    }
    call = withKeywords(step, std::move(call));
    std::vector<Code> arguments;
    for (const CallArgument& argument : call.arguments) {
        // A path in a menu or a tree, or a list of files, is given word by word.
        if (const auto* words = std::get_if<Strings>(&argument))
            std::ranges::move(expressions_.texts(*words), std::back_inserter(arguments));
        else
            arguments.push_back(expressions_.argument(argument));
    }
    if (const auto* domain = step.as<steps::Do>(); domain && arguments.size() == 1)
        for (const auto& [name, value] : domain->params)
            arguments.push_back(keyword(name, expressions_.value(value)));
    for (const auto& [name, value] : call.options)
        arguments.push_back(keyword(name, expressions_.argument(value)));
    if (step.isLink() && hasRemembered_)
        arguments.push_back(keyword("new", "True"));
    if (step.timeout)
        arguments.push_back(keyword("timeout", std::to_string(step.timeout->count())));
    hasRemembered_ = hasRemembered_ || step.is<steps::Remember>() || step.isDomainStep();

    const Code subject =
        step.target() ? expressions_.locator(*step.target()) : expressions_.window(call.window);
    Code statement = subject.then(call.method, std::move(arguments));
    if (!uses(call.resultName))
        return statement;
    return expressions_.declare(call.resultName) + " = " + statement;
}

std::string StatementWriter::statementsOf(const Step& step, const source::Waivers& waivers,
                                          std::size_t level) {
    std::string lines = comment(step.say.value_or(""), level);
    if (step.optional)
        lines += Code("with ui.optionally():").lines(level++);
    Strings waived;
    // Opens a block for these rules unless the last statement is in one, and gives the level inside it.
    const auto waiving = [&](const Strings& rules) {
        if (std::exchange(waived, rules) != rules && !rules.empty())
            lines += (Code::call("with ui.waiving", expressions_.texts(rules)) + ":").lines(level);
        return rules.empty() ? level : level + 1;
    };
    if (auto call = callOf(step)) {
        const std::size_t inside = waiving(waivers.ofAction);
        lines += action(step, std::move(*call)).lines(inside);
    }
    for (std::size_t at = 0; at < step.checks.size(); ++at) {
        const Check& check = step.checks[at];
        const std::size_t inside = waiving(waivers.ofChecks[at]);
        imports_.insert(Import::Expect);
        lines += comment(check.say.value_or(""), inside);
        for (const Code& statement :
             expectations(expressions_, check, check.timeout ? check.timeout : step.timeout))
            lines += statement.lines(inside);
    }
    return lines;
}

std::string StatementWriter::statementsOf(const Handler& handler) const {
    std::vector<Code> arguments{expressions_.locator(handler.when)};
    if (handler.times)
        arguments.push_back(keyword("times", std::to_string(*handler.times)));
    std::string lines = (Code::call("with ui.whenever", std::move(arguments)) + ":").lines(1);
    // What a handler declares has no value outside it.
    StatementWriter inner = *this;
    for (const Step& step : handler.steps)
        lines += inner.statementsOf(step, source::waiversOf(step), 2);
    return lines;
}

std::string StatementWriter::sourceTexts() const {
    const SourceTexts& sources = test_.header.sourceTexts;
    if (sources.empty())
        return {};
    OrderedMap<Code> members;
    for (const auto& [text, ofText] : sources.texts)
        members[text] = ofText.size() == 1 ? Code(literal(ofText.front())) : listOfLiterals(ofText);
    return Code::call("ui.written_in", {literal(sources.language), dictionary(members)}).lines(1);
}

std::string StatementWriter::body() {
    Strings paragraphs{sourceTexts()};
    source::HandlersByStep handlers = source::handlersByStep(test_);
    const auto addHandlers = [&](std::size_t at) {
        for (const Handler& handler : handlers[at])
            paragraphs.push_back(statementsOf(handler));
    };
    std::vector<Group> groups;
    bool lastStepChecked = true;
    for (std::size_t at = 0; at < test_.entries.size(); ++at) {
        const Entry& entry = test_.entries[at];
        addHandlers(at);
        // A paragraph is what a person does, and then what they look at.
        if ((lastStepChecked && entry.step.acts()) || at == 0 || entry.groups != groups ||
            !handlers[at].empty())
            paragraphs.emplace_back();
        for (auto group = std::ranges::mismatch(entry.groups, groups).in1; group != entry.groups.end();
             ++group)
            paragraphs.back() += comment(group->say, 1);
        paragraphs.back() += statementsOf(entry.step, source::waiversAt(test_, at), 1);
        groups = entry.groups;
        lastStepChecked = !entry.step.checks.empty();
    }
    addHandlers(test_.entries.size());
    std::erase(paragraphs, "");
    return joined(paragraphs, "\n");
}

} // namespace reprise::python
