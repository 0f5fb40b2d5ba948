#pragma once

#include "recorder/widgets/widget_element.h"

namespace reprise::probe {

/// A control that is typed into: focus it, select what is there, type over it, and verify.
class TextField : public Control {
public:
    using Control::Control;

    QStringList states() const override;
    Task<> type(Job& job, QString text, bool commit) override;

protected:
    virtual bool isReadOnly() const = 0;
    virtual void selectAll() const = 0;
    virtual bool isMultiLine() const { return false; }
    /// The keys that enter this text. May refuse text that the field cannot hold.
    virtual std::vector<Key> keysFor(const QString& text) const { return input::keysFor(text); }
    virtual bool holds(const QString& typed) const;
};

} // namespace reprise::probe
