#include "formats/reports/cpp/expressions.h"

#include "formats/base/overloaded.h"
#include "formats/model/scope_name.h"
#include "formats/model/window_name.h"
#include "formats/reports/cpp/literals.h"
#include "formats/reports/source/role_methods.h"

#include <map>

namespace reprise::cpp {
namespace {

std::string chained(const std::string& method, const std::string& arguments) {
    return "." + method + "(" + arguments + ")";
}

std::string listOfOffsets(const std::vector<Offset>& offsets) {
    Strings items;
    for (const Offset offset : offsets)
        items.push_back("{" + std::to_string(offset.x) + ", " + std::to_string(offset.y) + "}");
    return "{" + joined(items, ", ") + "}";
}

} // namespace

std::string Expressions::valueNamed(const std::string& name) const {
    if (const auto clock = parseClockName(name))
        return "ui" + chained(clock->isDate ? "run_date" : "run_time",
                              clock->format.empty() ? "" : literal(clock->format));
    if (name.starts_with(casePrefix))
        return caseVariable + chained("at", literal(name.substr(name.find('.') + 1)));
    if (name.starts_with("run."))
        return "ui.run_" + name.substr(4) + "()";
    return variables_.contains(name) ? variables_.at(name) : "ui.value(" + literal(name) + ")";
}

std::string Expressions::text(std::string_view text, TextUse use) const {
    Strings terms;
    for (const auto& piece : piecesOf(text)) {
        if (!piece.isName)
            terms.push_back(literal(piece.text));
        else if (use == TextUse::Pattern)
            terms.push_back("reprise::quote_pattern(" + valueNamed(piece.text) + ")");
        else
            terms.push_back(valueNamed(piece.text));
    }
    return terms.empty() ? "\"\"" : joined(terms, " + ");
}

std::string Expressions::list(const Strings& texts) const {
    Strings items;
    for (const auto& item : texts)
        items.push_back(text(item));
    return "{" + joined(items, ", ") + "}";
}

std::string Expressions::pairs(const Parameters& values) const {
    Strings items;
    for (const auto& [name, value] : values) {
        const bool isText = parameterTypeOf(value) == ParameterType::Text;
        items.push_back("{" + literal(name) + ", " + (isText ? text(spelt(value)) : spelt(value)) + "}");
    }
    return "{" + joined(items, ", ") + "}";
}

std::string Expressions::argument(const CallArgument& value) const {
    return std::visit(
        Overloaded{[&](const std::string& words) { return text(words); },
                   [&](const PatternArgument& pattern) { return text(pattern.source, TextUse::Pattern); },
                   [](std::int64_t number) { return spelt(number); },
                   [](double number) { return spelt(number); }, [](bool flag) { return spelt(flag); },
                   [&](const Strings& texts) { return list(texts); },
                   [&](const Target& target) { return locator(target); },
                   [&](const Parameters& values) { return pairs(values); },
                   [](const std::vector<Offset>& offsets) { return listOfOffsets(offsets); }},
        value);
}

std::string Expressions::call(const Call& call) const {
    Strings arguments;
    for (const auto& value : call.arguments)
        arguments.push_back(argument(value));
    Strings options;
    for (const auto& [name, value] : call.options)
        options.push_back("." + name + " = " + argument(value));
    if (!options.empty())
        arguments.push_back("{" + joined(options, ", ") + "}");
    return call.method + "(" + joined(arguments, ", ") + ")";
}

std::string Expressions::window(const std::string& window) const {
    const WindowName name = WindowName::parse(window);
    if (name.kind == WindowKind::Any)
        return "ui";
    const std::string method = name.kind == WindowKind::Main ? "main_window" : nameOf(name.kind);
    return "ui" + chained(method, name.title ? text(*name.title) : "");
}

std::string Expressions::element(const Target& target) const {
    if (!target.role && !target.name)
        return chained("id", text(target.id.value_or("")));
    const std::string name = target.name ? text(*target.name) : "";
    std::string chain;
    if (!target.role)
        chain = chained("named", name);
    else if (const std::string finder = source::finderOf(*target.role); !finder.empty())
        chain = chained(finder, name);
    else
        chain = chained("find", literal(nameOf(*target.role)) + (name.empty() ? "" : ", " + name));
    if (target.match == NameMatch::Contains)
        chain += chained("partly", "");
    if (target.id)
        chain += chained("with_id", text(*target.id));
    return chain;
}

std::string Expressions::part(const Target& target) const {
    std::string chain;
    if (target.className)
        chain += chained("of_class", text(*target.className));
    if (target.has)
        chain += chained("having", text(*target.has));
    if (target.nth)
        chain += chained("nth", std::to_string(*target.nth));
    if (target.row) {
        Parameters cells;
        for (const auto& [column, content] : target.rowCells())
            cells[column] = content;
        const int* number = std::get_if<int>(&*target.row);
        chain += chained("row", number ? std::to_string(*number) : pairs(cells));
    }
    if (target.item)
        chain += chained("item", argument(callArgument(*target.item)));
    if (target.column) {
        const auto header = target.columnName();
        chain += chained(target.namesRow() ? "cell" : "column",
                         header ? text(*header) : std::to_string(std::get<int>(*target.column)));
    }
    if (target.point)
        chain += chained("at", std::to_string(target.point->x) + ", " + std::to_string(target.point->y));
    if (const auto& caret = target.caret)
        chain += caret->isAtEnd()
                     ? chained("at_end", "")
                     : chained("between", text(caret->after) + ", " + text(caret->before) +
                                              (caret->nth ? ", " + std::to_string(*caret->nth) : ""));
    if (target.subControl)
        chain += chained("part", literal(nameOf(*target.subControl)));
    return chain;
}

std::string Expressions::locator(const Target& target) const {
    std::string chain = window(target.window);
    // A popup is spelt out, as `ui.popup().find("popup")`.
    if (target.isWholeWindow() && target.role != Role::Popup)
        return chain;
    for (const auto& entry : target.scope) {
        const ScopeName scope = ScopeName::parse(entry);
        chain += chained(nameOf(scope.kind), text(scope.name));
    }
    return chain + element(target) + part(target);
}

std::string Expressions::declare(const std::string& name) {
    const std::string stem = identifier(name);
    std::string variable = stem;
    while (declared_[variable]++ > 0)
        variable = stem + "_" + std::to_string(declared_[stem]++);
    return variables_[name] = variable;
}

} // namespace reprise::cpp
