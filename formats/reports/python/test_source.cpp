#include "formats/reports/python/test_source.h"

#include "formats/files/cases.h"
#include "formats/files/test_file.h"
#include "formats/reports/python/literals.h"
#include "formats/reports/python/statements.h"

namespace reprise::python {
namespace {

/// Keyword arguments, without those that have no value.
struct Keywords {
    std::vector<Code> all;

    void add(const char* name, const std::optional<std::string>& text) {
        if (text)
            all.push_back(keyword(name, literal(*text)));
    }
    void add(const char* name, const Strings& texts) {
        if (!texts.empty())
            all.push_back(keyword(name, listOfLiterals(texts)));
    }
};

std::vector<Code> worldArguments(const TestHeader& header) {
    const World& world = header.world;
    std::optional<WorldScreen> screen = world.screen;
    if (header.app.screen)
        screen = header.app.screen == ScreenKind::Xvfb ? WorldScreen::X11 : WorldScreen::Offscreen;
    Keywords keywords;
    if (screen)
        keywords.add("screen", nameOf(*screen));
    if (world.size.size() == 2)
        keywords.all.push_back(
            keyword("size", Code::tuple({std::to_string(world.size[0]), std::to_string(world.size[1])})));
    if (world.scale)
        keywords.all.push_back(keyword("scale", shortestDigits(*world.scale)));
    keywords.add("locale", world.locale);
    keywords.add("language", world.language);
    keywords.add("timezone", world.timezone);
    keywords.add("clock", world.clock);
    if (world.session)
        keywords.add("session", nameOf(*world.session));
    if (world.tray)
        keywords.all.push_back(keyword("tray", std::string(*world.tray ? "True" : "False")));
    return keywords.all;
}

/// The part of the app's start that a case can change.
Keywords commandArguments(const AppConfig& app, const Variables& ofCase) {
    Strings command;
    for (const std::string& word : app.command)
        command.push_back(withCaseValues(word, ofCase));
    OrderedMap<Code> env;
    for (const auto& [name, value] : app.env)
        env[name] = literal(withCaseValues(value, ofCase));
    Keywords keywords;
    keywords.add("default_app", command);
    if (!env.empty())
        keywords.all.push_back(keyword("env", dictionary(env)));
    return keywords;
}

std::vector<Code> settingsArguments(const Test& test, Imports& imports) {
    const TestHeader& header = test.header;
    Keywords keywords = dependsOnCase(header.app) ? Keywords() : commandArguments(header.app, {});
    keywords.add("plugins", header.app.plugins);
    keywords.add("files", header.app.files);
    keywords.add("home", header.app.home);
    if (header.app.children)
        keywords.all.push_back(keyword("children", *header.app.children ? "True" : "False"));
    if (std::vector<Code> world = worldArguments(header); !world.empty()) {
        imports.insert(Import::World);
        keywords.all.push_back(keyword("world", Code::call("World", std::move(world))));
    }
    keywords.add("requires", pluginsNeededBy(header, test.entries));
    keywords.add("allow", header.allow);
    keywords.add("tags", header.tags);
    keywords.add("exclusive", header.exclusive);
    if (header.timeout)
        keywords.all.push_back(keyword("timeout", std::to_string(header.timeout->count())));
    if (test.endsInDialog())
        keywords.all.push_back(keyword("ends_in_dialog", "True"));
    return keywords.all;
}

/// `keys` are the `case.KEY` of each of the function's `arguments`.
Code parametrize(const TestHeader& header, const Strings& keys, const Strings& arguments) {
    std::vector<Code> cases;
    for (const TestHeader& ofCase : headersOfCases(header)) {
        Variables values = ofCase.caseVariables();
        std::vector<Code> row;
        for (const std::string& key : keys)
            row.emplace_back(literal(values[key]));
        row.push_back(keyword("id", literal(soleCaseOf(ofCase))));
        if (dependsOnCase(header.app))
            row.push_back(keyword(
                "marks", Code::call("pytest.mark.reprise", commandArguments(header.app, values).all)));
        cases.push_back(Code::call("pytest.param", std::move(row)));
    }
    std::vector<Code> names;
    std::ranges::transform(arguments, std::back_inserter(names), literal);
    return Code::call("@pytest.mark.parametrize",
                      {names.size() == 1 ? names.front() : Code::tuple(names),
                       Code::bracketed("[]", std::move(cases), Code::Breaking::Rows)});
}

std::vector<Code> decoratorsOf(const Test& test, Imports& imports) {
    const TestHeader& header = test.header;
    std::vector<Code> decorators;
    if (header.skip)
        decorators.push_back(Code::call("@pytest.mark.skip", {keyword("reason", literal(*header.skip))}));
    if (header.knownFailure) {
        imports.insert(Import::Failure);
        decorators.push_back(
            Code::call("@pytest.mark.xfail", {keyword("reason", literal(*header.knownFailure)),
                                              keyword("raises", "Failure"), keyword("strict", "True")}));
    }
    if (std::vector<Code> settings = settingsArguments(test, imports); !settings.empty())
        decorators.push_back(Code::call("@pytest.mark.reprise", std::move(settings)));
    return decorators;
}

std::string importLines(const Imports& imports) {
    const auto ifNeeded = [&](Import name, const char* text) { return imports.contains(name) ? text : ""; };
    return std::string(ifNeeded(Import::Re, "import re\n\n")) + ifNeeded(Import::Pytest, "import pytest\n") +
           "from reprise import " + ifNeeded(Import::Failure, "Failure, ") + "Ui" +
           ifNeeded(Import::World, ", World") + ifNeeded(Import::Expect, ", expect") + "\n";
}

} // namespace
} // namespace reprise::python

namespace reprise {

std::string writePythonTest(const Test& test) {
    using python::Code;
    python::Imports imports;
    python::StatementWriter writer(test, imports);
    std::vector<Code> decorators = python::decoratorsOf(test, imports);

    Strings keys;
    for (const auto& value : test.header.cases.empty() ? Parameters() : test.header.cases.front())
        if (writer.uses(casePrefix + value.first))
            keys.push_back(casePrefix + value.first);
    // pytest needs something to tell the cases apart.
    if (keys.empty() && !test.header.cases.empty())
        keys.push_back(casePrefix + std::string("name"));
    Strings arguments;
    std::vector<Code> signature{"ui: Ui"};
    for (const std::string& key : keys) {
        arguments.push_back(writer.declare(key));
        signature.emplace_back(arguments.back() + ": str");
    }
    if (!keys.empty())
        decorators.push_back(python::parametrize(test.header, keys, arguments));

    std::string function;
    for (const Code& decorator : decorators) {
        imports.insert(python::Import::Pytest);
        function += decorator.lines(0);
    }
    const std::string name = slug(test.header.name.value_or(""), '_');
    function +=
        (Code::call("def test_" + (name.empty() ? "recording" : name), std::move(signature)) + " -> None:")
            .lines(0);
    function += python::docstring(test.header.description.value_or(""), 1) + writer.body();
    return python::importLines(imports) + "\n\n" + function;
}

} // namespace reprise
