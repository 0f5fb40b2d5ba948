#pragma once

#include "formats/model/fields.h"

/// Python code, broken into lines much as the usual formatters would.
namespace reprise::python {

/// An expression or a statement: a row of texts and bracketed lists.
class Code {
public:
    enum class Breaking {
        /// They stay together on a line of their own if they fit there.
        Arguments,
        /// Each gets a line, unless the whole list fits in place.
        Collection,
        /// Each gets a line.
        Rows
    };

    Code() = default;
    Code(std::string text);                             // NOLINT(google-explicit-constructor)
    Code(const char* text) : Code(std::string(text)) {} // NOLINT(google-explicit-constructor)

    /// `brackets` is the opening and the closing one.
    static Code bracketed(std::string_view brackets, std::vector<Code> items, Breaking breaking);
    static Code call(const std::string& function, std::vector<Code> arguments = {});
    static Code list(std::vector<Code> items) {
        return bracketed("[]", std::move(items), Breaking::Collection);
    }
    static Code tuple(std::vector<Code> items) {
        return bracketed("()", std::move(items), Breaking::Collection);
    }

    friend Code operator+(Code left, const Code& right);
    /// With a call of this method after it.
    Code then(const std::string& method, std::vector<Code> arguments = {}) const {
        return *this + call("." + method, std::move(arguments));
    }

    std::string flat() const;
    /// Its lines, each starting with so many levels of indentation and ending with a line break.
    std::string lines(std::size_t level) const;

private:
    /// A text, and after it perhaps a list and the bracket that closes that.
    struct Part {
        std::string text;
        std::vector<Code> items;
        std::string closing;
        Breaking breaking = Breaking::Arguments;
    };

    static std::string flat(const Part& part);
    bool hasRows() const;
    static bool hasRows(const Part& part);
    static std::string linesOfItems(const Part& part, std::size_t level);

    std::vector<Part> parts_;
};

/// Lines of `# text`, wrapped.
std::string comment(std::string_view text, std::size_t level);
/// Empty for a text with no words.
std::string docstring(std::string_view text, std::size_t level);

} // namespace reprise::python
