#include "recorder/ui/carets.h"

#include "recorder/runtime/strings.h"

namespace reprise::probe {
namespace {

/// Where the part starts, also where it overlaps itself.
QList<qsizetype> placesOf(const QString& part, const QString& text) {
    QList<qsizetype> places;
    for (qsizetype at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1))
        places << at;
    return places;
}

/// Goes over any spaces and then over a word, in the direction of `step`.
qsizetype pastNextWord(const QString& text, qsizetype position, int step) {
    constexpr qsizetype longest = 24;
    const qsizetype start = position;
    const auto isNext = [&](bool space) {
        const qsizetype next = step < 0 ? position - 1 : position;
        return next >= 0 && next < text.size() && text.at(next).isSpace() == space &&
               std::abs(position - start) < longest;
    };
    for (const bool space : {true, false})
        while (isNext(space))
            position += step;
    return position < text.size() && text.at(position).isLowSurrogate() ? position + step : position;
}

} // namespace

Caret caretAt(const QString& text, qsizetype position) {
    if (position >= text.size())
        return {};
    constexpr int mostWordsEachSide = 4;
    qsizetype start = position;
    qsizetype end = position;
    QList<qsizetype> places;
    for (int words = 0; words < mostWordsEachSide && places.size() != 1; ++words) {
        start = pastNextWord(text, start, -1);
        end = pastNextWord(text, end, 1);
        places = placesOf(text.mid(start, end - start), text);
    }
    Caret caret{text.mid(start, position - start).toStdString(),
                text.mid(position, end - position).toStdString()};
    if (places.size() > 1)
        caret.nth = static_cast<int>(places.indexOf(start)) + 1;
    return caret;
}

WindowPoint pointOfCaret(const Element& element, const Caret& caret) {
    const TextLayout* layout = element.textLayout();
    if (!layout)
        throw element.cannot("has no text that a 'caret' could be in. Use a 'point'");
    const QString text = element.text().value_or(QString());
    if (caret.isAtEnd())
        return layout->pointOf(static_cast<int>(text.size()));
    const QString after = toQt(caret.after);
    const QString words = after + toQt(caret.before);
    const QList<qsizetype> places = placesOf(words, text);
    if (places.size() > 1 && !caret.nth)
        throw ambiguous(element.describe() + " shows " + quote(words) +
                            " more than once. Give the 'caret' more words, or an 'nth'",
                        {});
    if (places.size() < caret.nth.value_or(1))
        throw notFound(element.describe() + " does not show " + quote(words) +
                           (places.isEmpty() ? "" : " that often"),
                       {"it shows " + quote(text, 300)});
    return layout->pointOf(static_cast<int>(places[caret.nth.value_or(1) - 1] + after.size()));
}

} // namespace reprise::probe
