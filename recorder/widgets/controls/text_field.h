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

/// Whether it asks for hidden text, and is no QLineEdit.
bool isCustomPasswordField(const QWidget* widget);

} // namespace reprise::probe
