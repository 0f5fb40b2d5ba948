#pragma once

#include "formats/reports/python/expressions.h"
#include "formats/reports/source/test_plan.h"

namespace reprise::python {

/// Writes the body of a test function. It remembers the variables that earlier steps have declared.
class StatementWriter {
public:
    StatementWriter(const Test& test, Imports& imports);

    /// Whether any step has `${name}`.
    bool uses(const std::string& name) const { return usedNames_.contains(name); }
    /// For a value that the function gets as an argument. Gives that argument's name.
    std::string declare(const std::string& name) { return expressions_.declare(name); }
    std::string body();

private:
    std::string sourceTexts() const;
    std::string statementsOf(const Handler& handler) const;
    std::string statementsOf(const Step& step, const source::Waivers& waivers, std::size_t level);
    Code action(const Step& step, Call call);

    const Test& test_;
    Imports& imports_;
    Expressions expressions_;
    std::set<std::string> usedNames_;
    bool hasRemembered_ = false;
};

} // namespace reprise::python
