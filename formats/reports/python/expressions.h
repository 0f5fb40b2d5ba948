#pragma once

#include "formats/reports/python/layout.h"
#include "formats/steps/base/kind.h"

#include <set>

namespace reprise::python {

using Timeout = std::optional<std::chrono::milliseconds>;

/// What a file must import.
enum class Import { Re, Pytest, Expect, Failure, World };
using Imports = std::set<Import>;

/// `name=value`.
Code keyword(const std::string& name, const Code& value);
Code listOfLiterals(const Strings& texts);
/// `{"key": value}`.
Code dictionary(const OrderedMap<Code>& members);

/// Writes the parts of a step in the Python client's words.
class Expressions {
public:
    explicit Expressions(Imports& imports) : imports_(imports) {}

    /// A text of a step, with a variable for each `${name}`.
    Code text(std::string_view text, TextUse use = TextUse::Data) const;
    std::vector<Code> texts(const Strings& texts) const;
    Code value(const ParameterValue& value) const;
    Code argument(const CallArgument& value) const;
    /// `ui.dialog().button("OK")`.
    Code locator(const Target& target) const;
    /// `ui.dialog("Title")`, for a target's `window`.
    Code window(const std::string& window) const;

    /// Gives the value a new variable, by which later steps use it.
    std::string declare(const std::string& name);

private:
    std::string valueNamed(const std::string& name) const;
    Code withElement(const Code& scope, const Target& target) const;
    Code withPart(Code element, const Target& target) const;

    Imports& imports_;
    std::map<std::string, std::string> variables_;
    std::set<std::string> declared_;
};

} // namespace reprise::python
