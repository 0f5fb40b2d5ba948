#pragma once

#include "recorder/widgets/widget_element.h"

namespace reprise::probe {

/// A control that is typed into.
class TextField : public Control, public Editable {
public:
    using Control::Control;

    States states() const override;
    const Editable* editable() const override { return this; }
    bool showsCompletionAfter(const QString& typed) const override;
};

} // namespace reprise::probe
