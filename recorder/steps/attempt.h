#pragma once

#include "recorder/tree/refs.h"

namespace reprise::probe {

/// One try at a step's action.
struct Attempt {
    Job& job;
    const json::object& step;
    const Refs& refs;

    /// A `ref` is acted on through its durable target, so that what is recorded is what ran.
    ElementPtr element(const char* key = "target") const;
    std::optional<QPoint> point(const char* key = "target") const;
    Click click() const;
};

// The gestures of a pointer that are more than a click.
Task<> hover(const Attempt& attempt);
Task<> drag(const Attempt& attempt);
Task<> drop(const Attempt& attempt);
Task<> wheel(const Attempt& attempt);
Task<> resize(const Attempt& attempt);

} // namespace reprise::probe
