#include "formats/files/cases.h"

#include "formats/base/text.h"
#include "formats/files/step_list.h"
#include "formats/steps/step_texts.h"

#include <set>

namespace reprise {
namespace {

constexpr const char* caseNameKey = "name";

/// Like piecesOf, but only a `${case.KEY}` is a name, and nothing is refused.
std::vector<Piece> casePiecesOf(std::string_view word) {
    const std::string opening = std::string("${") + casePrefix;
    std::vector<Piece> pieces;
    for (std::size_t start = word.find(opening); start != std::string_view::npos;
         start = word.find(opening)) {
        const std::size_t end = word.find('}', start);
        if (end == std::string_view::npos)
            break;
        pieces.push_back({false, std::string(word.substr(0, start))});
        pieces.push_back({true, std::string(word.substr(start + 2, end - start - 2))});
        word.remove_prefix(end + 1);
    }
    pieces.push_back({false, std::string(word)});
    return pieces;
}

Strings caseValuesUsedIn(std::string_view word) {
    Strings names;
    for (const Piece& piece : casePiecesOf(word))
        if (piece.isName)
            names.push_back(piece.text);
    return names;
}

void requireCaseNames(const std::vector<Parameters>& cases) {
    std::set<std::string> names;
    for (std::size_t at = 0; at < cases.size(); ++at) {
        const std::string pointer = "/cases/" + std::to_string(at);
        const std::string which = "case " + std::to_string(at + 1);
        const std::string name = caseNameOf(cases[at]);
        if (name.find_first_not_of(' ') == std::string::npos)
            throw SchemaError(pointer, which + " has no name. Give it a 'name', by which reports tell it.");
        if (std::ranges::any_of(name, [](unsigned char byte) { return byte < ' '; }))
            throw SchemaError(pointer, "the name of " + which + " has a control character. Take it out.");
        if (!names.insert(name).second)
            throw SchemaError(pointer, which + " has the name " + inQuotes(name) +
                                           ", as an earlier one has. Give each case a name of its own.");
    }
}

/// `user` says what uses the names, and `pointer` where that is.
void requireInEveryCase(const std::vector<Parameters>& cases, const Strings& names, const std::string& user,
                        const std::string& pointer) {
    for (const std::string& name : names) {
        if (!name.starts_with(casePrefix))
            continue;
        const std::string key = name.substr(std::string_view(casePrefix).size());
        const std::string use = std::string(user).append(" uses ${").append(name).append("}, but ");
        if (cases.empty())
            throw SchemaError(pointer, use + "the test has no 'cases'. Add them, or write the value here.");
        const auto lacks = [&](const Parameters& values) { return !values.contains(key); };
        const auto lacking = std::ranges::find_if(cases, lacks);
        if (lacking == cases.end())
            continue;
        // A key that no case has is misspelt where it is used.
        if (std::ranges::all_of(cases, lacks))
            throw SchemaError(pointer, use + "no case has " + inQuotes(key) + ". " +
                                           suggestion(key, lacking->names()));
        throw SchemaError("/cases/" + std::to_string(lacking - cases.begin()),
                          use + "the case " + inQuotes(caseNameOf(*lacking)) + " has no " + inQuotes(key) +
                              ". Give it one.");
    }
}

} // namespace

std::string caseNameOf(const Parameters& values) {
    const ParameterValue* name = values.find(caseNameKey);
    return name ? spelt(*name) : "";
}

std::string soleCaseOf(const TestHeader& header) {
    return header.cases.size() == 1 ? caseNameOf(header.cases.front()) : "";
}

std::vector<TestHeader> headersOfCases(const TestHeader& header) {
    TestHeader common = header;
    common.cases.clear();
    std::vector<TestHeader> headers(std::max<std::size_t>(header.cases.size(), 1), common);
    for (std::size_t at = 0; at < header.cases.size(); ++at)
        headers[at].cases.push_back(header.cases[at]);
    return headers;
}

bool dependsOnCase(const AppConfig& app) {
    const auto usesCase = [](const std::string& word) { return !caseValuesUsedIn(word).empty(); };
    return std::ranges::any_of(app.command, usesCase) ||
           std::ranges::any_of(app.env, [&](const auto& variable) { return usesCase(variable.second); });
}

std::string withCaseValues(std::string_view word, const Variables& values) {
    std::string filled;
    for (const Piece& piece : casePiecesOf(word)) {
        if (piece.isName && !values.contains(piece.text))
            throw badInput("the app's command or 'env' uses ${" + piece.text +
                           "}, which this test does not have. Give it to each of the test's 'cases'.");
        filled += piece.isName ? values.at(piece.text) : piece.text;
    }
    return filled;
}

void requireUsableCases(const Test& test, const json::value& file) {
    const TestHeader& header = test.header;
    requireCaseNames(header.cases);
    for (const std::string& word : header.app.command)
        requireInEveryCase(header.cases, caseValuesUsedIn(word), "the app's command", "/app/command");
    for (const auto& [name, value] : header.app.env)
        requireInEveryCase(header.cases, caseValuesUsedIn(value), "the variable " + name,
                           pointerInto("/app/env", name));
    for (std::size_t at = 0; at < header.handlers.size(); ++at)
        requireInEveryCase(header.cases, placeholdersOf(header.handlers[at]),
                           "handler " + std::to_string(at + 1), "/handlers/" + std::to_string(at));
    const Strings pointers = stepPointersIn(file);
    for (std::size_t at = 0; at < test.entries.size(); ++at)
        requireInEveryCase(header.cases, placeholdersOf(test.entries[at].step),
                           "step " + std::to_string(at + 1), pointers.at(at));
}

} // namespace reprise
