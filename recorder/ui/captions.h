#pragma once
#include <QString>

namespace reprise::probe {

// Which labels count as the caption of a control that they merely stand next to.

/// What stands next to the label.
enum class CaptionedKind {
    Field,
    /// Another label, which shows a value.
    Value,
    Button,
    /// A button that the toolkit's apps caption as they do a field, such as a switch in Qt Quick.
    Switch
};

/// `ownText` is what a value or a button shows itself.
bool captionFits(const QString& caption, CaptionedKind kind, const QString& ownText = {});
QString withoutColon(const QString& text);
/// Whether a control has its name from this label, which has no colon to show that it is a caption.
inline bool isGuessedCaption(const QString& labelText, const QString& name) {
    return labelText.simplified() == name;
}

} // namespace reprise::probe
