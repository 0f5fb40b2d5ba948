#pragma once
#include "recorder/ui/element.h"

namespace reprise::probe {

/// The windows that some step has addressed. A dialog that is not among them is a surprise to the test.
class ExpectedWindows {
public:
    void add(const Element& window);
    /// For a window that is being shown anew, by the owner in its identity.
    void forget(const void* window);
    bool contains(const Element& window) const;

    /// A step has pressed one of the dialog's buttons.
    void noteAnswered(const Element& dialog);
    bool wasAnswered(const Element& dialog) const;

private:
    Elements windows_;
    Elements answered_;
};

} // namespace reprise::probe
