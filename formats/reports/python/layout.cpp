#include "formats/reports/python/layout.h"

#include "formats/base/text.h"
#include "formats/reports/source/characters.h"

#include <algorithm>

namespace reprise::python {
namespace {

constexpr std::size_t lineWidth = 88;

std::string indentation(std::size_t level) {
    std::string spaces(4 * level, ' ');
    return spaces;
}

bool fitsOnLine(const std::string& line) {
    return source::characters(line).size() <= lineWidth;
}

std::string flatItems(const std::vector<Code>& items) {
    Strings texts;
    std::ranges::transform(items, std::back_inserter(texts), [](const Code& item) { return item.flat(); });
    return joined(texts, ", ");
}

} // namespace

Code::Code(std::string text) : parts_{{std::move(text)}} {}

Code Code::bracketed(std::string_view brackets, std::vector<Code> items, Breaking breaking) {
    Code code;
    code.parts_.push_back(
        {std::string(brackets.substr(0, 1)), std::move(items), std::string(brackets.substr(1)), breaking});
    return code;
}

Code Code::call(const std::string& function, std::vector<Code> arguments) {
    return function + bracketed("()", std::move(arguments), Breaking::Arguments);
}

Code operator+(Code left, const Code& right) {
    left.parts_.insert(left.parts_.end(), right.parts_.begin(), right.parts_.end());
    return left;
}

std::string Code::flat(const Part& part) {
    return part.text + flatItems(part.items) + part.closing;
}

std::string Code::flat() const {
    std::string text;
    for (const Part& part : parts_)
        text += flat(part);
    return text;
}

bool Code::hasRows(const Part& part) {
    return (part.breaking == Breaking::Rows && part.items.size() > 1) ||
           std::ranges::any_of(part.items, [](const Code& item) { return item.hasRows(); });
}

bool Code::hasRows() const {
    return std::ranges::any_of(parts_, [](const Part& part) { return hasRows(part); });
}

std::string Code::linesOfItems(const Part& part, std::size_t level) {
    const std::string together = indentation(level) + flatItems(part.items);
    if (part.breaking == Breaking::Arguments && part.items.size() == 1)
        return part.items.front().lines(level);
    if (part.breaking == Breaking::Arguments && !hasRows(part) && fitsOnLine(together))
        return together + "\n";
    std::string text;
    for (const Code& item : part.items)
        text += (item + ",").lines(level);
    return text;
}

std::string Code::lines(std::size_t level) const {
    std::string done;
    std::string line = indentation(level);
    for (auto part = parts_.begin(); part != parts_.end(); ++part) {
        // A list stays on the line if that then still reaches the next place where it could break.
        std::string reach = line + flat(*part);
        auto next = std::next(part);
        for (; next != parts_.end() && next->items.empty(); ++next)
            reach += flat(*next);
        if (next != parts_.end())
            reach += next->text;
        if (part->items.empty() || (!hasRows(*part) && fitsOnLine(reach))) {
            line += flat(*part);
            continue;
        }
        done += line + part->text + "\n" + linesOfItems(*part, level + 1);
        line = indentation(level) + part->closing;
    }
    return done + line + "\n";
}

std::string comment(std::string_view text, std::size_t level) {
    const std::string start = indentation(level) + "# ";
    std::string lines;
    for (const std::string& line : source::wrapped(text, lineWidth - start.size()))
        lines.append(start).append(line).append("\n");
    return lines;
}

std::string docstring(std::string_view text, std::size_t level) {
    const std::string quotes = R"(""")";
    const std::string start = indentation(level);
    Strings lines = source::wrapped(replaced(replaced(std::string(text), "\\", "\\\\"), "\"", "\\\""),
                                    lineWidth - start.size() - 2 * quotes.size());
    if (lines.empty())
        return {};
    if (lines.size() > 1)
        lines.emplace_back();
    return start + quotes + joined(lines, "\n" + start) + quotes + "\n";
}

} // namespace reprise::python
