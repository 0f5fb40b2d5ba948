#include "recorder/ui/captions.h"

#include <algorithm>

namespace reprise::probe {
namespace {

bool endsInColon(const QString& text) {
    return text.endsWith(u':') || text.endsWith(u'：');
}

/// A label with no colon may be a status or a count, which would make a name that changes.
bool looksLikeFixedCaption(const QString& text) {
    constexpr qsizetype longestCaption = 60;
    return text.size() <= longestCaption && !text.endsWith(u'.') &&
           std::ranges::none_of(text, [](QChar c) { return c.isDigit() || c == u':'; });
}

} // namespace

bool captionFits(const QString& caption, CaptionedKind kind, const QString& ownText) {
    if (kind == CaptionedKind::Value)
        return endsInColon(caption) && !endsInColon(ownText.trimmed());
    if (!ownText.isEmpty())
        return false;
    return endsInColon(caption) || (kind != CaptionedKind::Button && looksLikeFixedCaption(caption));
}

QString withoutColon(const QString& text) {
    return endsInColon(text) ? text.chopped(1) : text;
}

} // namespace reprise::probe
