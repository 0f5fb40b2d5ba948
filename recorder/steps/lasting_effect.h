#pragma once

#include "recorder/ui/element.h"

namespace reprise::probe {

/// Tells whether a timer has put back what a step had changed in a field, a check box or a combo.
class LastingEffect {
public:
    /// Before the step's input.
    void begin(const ElementPtr& element);
    /// After it, and before the timers that it has started.
    void noteActed();
    /// Throws Failure.
    void requireKept() const;

private:
    /// Nothing once the element has gone, or waits behind a dialog.
    std::optional<QString> value() const;

    ElementPtr element_;
    std::optional<QString> before_;
    bool hasChanged_ = false;
};

} // namespace reprise::probe
