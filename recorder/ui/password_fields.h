#pragma once
#include <QList>
#include <QPainter>
#include <QPointer>
#include <QVariant>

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

    /// Paints over those that show their text now. `placeOf` gives a field's rectangle in the image, or an
    /// empty one if it is not there.
    template <class PlaceOf>
    void blackOutRevealed(QImage& image, const PlaceOf& placeOf) const {
        // QLineEdit and Qt Quick's TextInput have the same value for it.
        constexpr int passwordEchoMode = 2;
        for (const auto& field : fields_)
            if (field && field->isVisible() && field->property("echoMode").toInt() != passwordEchoMode)
                if (const QRectF place = placeOf(field.data()); !place.isEmpty())
                    QPainter(&image).fillRect(place, Qt::black);
    }

private:
    QList<QPointer<Field>> fields_;
};

} // namespace reprise::probe
