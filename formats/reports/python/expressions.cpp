#include "formats/reports/python/expressions.h"

#include "formats/base/overloaded.h"
#include "formats/model/scope_name.h"
#include "formats/model/window_name.h"
#include "formats/reports/python/literals.h"
#include "formats/reports/source/role_methods.h"

namespace reprise::python {
namespace {

Code numberCode(std::int64_t number) {
    return std::to_string(number);
}

Code offsetsCode(const std::vector<Offset>& offsets) {
    std::vector<Code> items;
    items.reserve(offsets.size());
    for (const Offset offset : offsets)
        items.push_back(Code::tuple({numberCode(offset.x), numberCode(offset.y)}));
    return Code::list(std::move(items));
}

} // namespace

Code keyword(const std::string& name, const Code& value) {
    return name + "=" + value;
}

Code listOfLiterals(const Strings& texts) {
    std::vector<Code> items;
    std::ranges::transform(texts, std::back_inserter(items), literal);
    return Code::list(std::move(items));
}

Code dictionary(const OrderedMap<Code>& members) {
    std::vector<Code> items;
    for (const auto& [key, value] : members)
        items.push_back(literal(key) + ": " + value);
    return Code::bracketed("{}", std::move(items), Code::Breaking::Collection);
}

std::string Expressions::valueNamed(const std::string& name) const {
    constexpr std::string_view secretPrefix = "secret_";
    if (variables_.contains(name))
        return variables_.at(name);
    if (const auto clock = parseClockName(name))
        return std::string(clock->isDate ? "ui.run_date(" : "ui.run_time(") +
               (clock->format.empty() ? "" : literal(clock->format)) + ")";
    if (name.starts_with("run."))
        return "ui.run_" + name.substr(4) + "()";
    if (name.starts_with(secretPrefix))
        return "ui.secret(" + literal(name.substr(secretPrefix.size())) + ")";
    return "ui.value(" + literal(name) + ")";
}

Code Expressions::text(std::string_view text, TextUse use) const {
    std::vector<Piece> pieces = piecesOf(text);
    for (Piece& piece : pieces) {
        if (!piece.isName)
            continue;
        piece.text = valueNamed(piece.text);
        if (use == TextUse::Pattern) {
            imports_.insert(Import::Re);
            piece.text = "re.escape(" + piece.text + ")";
        }
    }
    return joinedText(pieces);
}

std::vector<Code> Expressions::texts(const Strings& texts) const {
    std::vector<Code> items;
    items.reserve(texts.size());
    for (const std::string& item : texts)
        items.push_back(text(item));
    return items;
}

Code Expressions::value(const ParameterValue& value) const {
    if (const bool* flag = std::get_if<bool>(&value))
        return *flag ? "True" : "False";
    return parameterTypeOf(value) == ParameterType::Text ? text(spelt(value)) : Code(spelt(value));
}

Code Expressions::argument(const CallArgument& argument) const {
    const auto parameters = [this](const Parameters& values) {
        OrderedMap<Code> members;
        for (const auto& [name, each] : values)
            members[name] = value(each);
        return dictionary(members);
    };
    return std::visit(
        Overloaded{[&](const std::string& words) { return text(words); },
                   [&](const PatternArgument& pattern) { return text(pattern.source, TextUse::Pattern); },
                   [](std::int64_t number) { return numberCode(number); },
                   [&](double number) { return value(number); }, [&](bool flag) { return value(flag); },
                   [&](const Strings& items) { return Code::list(texts(items)); },
                   [&](const Target& target) { return locator(target); }, parameters,
                   [](const std::vector<Offset>& offsets) { return offsetsCode(offsets); }},
        argument);
}

Code Expressions::window(const std::string& window) const {
    const WindowName name = WindowName::parse(window);
    if (name.kind == WindowKind::Any)
        return "ui";
    return Code("ui").then(name.kind == WindowKind::Main ? "main_window" : nameOf(name.kind),
                           name.title ? texts({*name.title}) : texts({}));
}

Code Expressions::withElement(const Code& scope, const Target& target) const {
    if (!target.role && !target.name)
        return scope.then("id", {text(target.id.value_or(""))});
    std::vector<Code> arguments = target.name ? texts({*target.name}) : texts({});
    std::string finder = target.role ? source::finderOf(*target.role) : "named";
    if (finder.empty()) {
        finder = "find";
        arguments.insert(arguments.begin(), literal(nameOf(target.role.value_or(Role::Widget))));
    }
    Code element = scope.then(finder, std::move(arguments));
    if (target.match == NameMatch::Contains)
        element = element.then("partly");
    return target.id ? element.then("with_id", {text(*target.id)}) : element;
}

Code Expressions::withPart(Code element, const Target& target) const {
    const auto add = [&](const char* method, std::vector<Code> arguments) {
        element = element.then(method, std::move(arguments));
    };
    if (target.className)
        add("of_class", {text(*target.className)});
    if (target.has)
        add("having", {text(*target.has)});
    if (target.nth)
        add("nth", {numberCode(*target.nth)});
    if (target.row) {
        OrderedMap<Code> cells;
        for (const auto& [column, content] : target.rowCells())
            cells[column] = text(content);
        const int* number = std::get_if<int>(&*target.row);
        add("row", {number ? numberCode(*number) : dictionary(cells)});
    }
    if (target.item)
        add("item", texts(textsOf(target.item)));
    if (target.column) {
        const auto header = target.columnName();
        add(target.namesRow() ? "cell" : "column",
            {header ? text(*header) : numberCode(std::get<int>(*target.column))});
    }
    if (target.point)
        add("at", {numberCode(target.point->x), numberCode(target.point->y)});
    if (const auto& caret = target.caret) {
        std::vector<Code> place = texts({caret->after, caret->before});
        if (caret->nth)
            place.push_back(keyword("nth", numberCode(*caret->nth)));
        add(caret->isAtEnd() ? "at_end" : "between", caret->isAtEnd() ? texts({}) : place);
    }
    if (target.subControl)
        add("part", {literal(nameOf(*target.subControl))});
    return element;
}

Code Expressions::locator(const Target& target) const {
    Code chain = window(target.window);
    if (target.isWholeWindow())
        return chain;
    for (const auto& entry : target.scope) {
        const ScopeName scope = ScopeName::parse(entry);
        chain = chain.then(nameOf(scope.kind), {text(scope.name)});
    }
    return withPart(withElement(chain, target), target);
}

std::string Expressions::declare(const std::string& name) {
    const std::string stem = identifier(name.substr(name.find('.') + 1));
    std::string variable = stem;
    for (int number = 2; !declared_.insert(variable).second; ++number)
        variable = stem + "_" + std::to_string(number);
    return variables_[name] = variable;
}

} // namespace reprise::python
