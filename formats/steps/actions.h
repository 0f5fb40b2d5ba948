#pragma once

#include "formats/shape.h"

namespace reprise {

/// A kind of step. Each is also a tool of the same name and arguments.
struct Action {
    std::string name;
    std::string about;
    Shape arguments;
    bool isTool = true;
};

const std::vector<Action>& actions();

/// The arguments of `expect`.
const Shape& checkShape();

/// The fields of a step with this action, or with none.
Shape stepFields(const Action* action);

} // namespace reprise
