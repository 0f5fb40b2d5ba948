#pragma once
#include <QList>
#include <QPointer>

namespace reprise::probe {

/// The fields that have ever hidden their text. One stays a password field while it is switched to show its
/// text.
template <class Field>
class PasswordFields {
public:
    /// Tells whether it is a password field, and remembers that.
    bool note(Field* field, bool hidesTextNow) {
        if (fields_.contains(field))
            return true;
        if (hidesTextNow) {
            fields_.removeAll(nullptr);
            fields_ << field;
        }
        return hidesTextNow;
    }

    /// Some may be null.
    const QList<QPointer<Field>>& all() const { return fields_; }

private:
    QList<QPointer<Field>> fields_;
};

} // namespace reprise::probe
