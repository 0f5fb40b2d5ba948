#include "recorder/runtime/strings.h"

#include "formats/base/text.h"
#include "formats/codec/model_json.h"

#include <QTextDocument>
#include <QTextDocumentFragment>

#include <map>

namespace reprise::probe {

QStringList toQt(const Strings& texts) {
    QStringList list;
    list.reserve(std::ssize(texts));
    for (const auto& text : texts)
        list << toQt(text);
    return list;
}

Strings toStd(const QStringList& texts) {
    Strings list;
    list.reserve(texts.size());
    for (const auto& text : texts)
        list.push_back(text.toStdString());
    return list;
}

QString jsonText(const QString& text) {
    return toQt(compactJson(toJsonValue(text.toStdString())));
}

QString jsonText(const QStringList& texts) {
    return toQt(compactJson(toJsonValue(toStd(texts))));
}

QString jsonText(const Cells& cells) {
    return toQt(compactJson(toJsonValue(cells)));
}

QString jsonText(const Target& target) {
    return toQt(compactJson(toJsonValue(target)));
}

QString shortened(const QString& text, qsizetype most) {
    return text.size() > most ? text.left(most - (text.at(most - 1).isHighSurrogate() ? 1 : 0)) + QChar(u'…')
                              : text;
}

QString quote(const QString& text, qsizetype most) {
    return u'\'' + shortened(text, most).replace(u'\n', u' ') + u'\'';
}

QString withoutMnemonic(const QString& text) {
    if (!text.contains(u'&'))
        return text;
    QString plain;
    for (qsizetype at = 0; at < text.size(); ++at) {
        // Chinese and Japanese append the mnemonic in brackets: "(&F)".
        if (QStringView(text).mid(at).startsWith(u"(&") && at + 3 < text.size() && text.at(at + 3) == u')')
            at += 3;
        else if (text.at(at) != u'&' || ++at < text.size())
            plain += text.at(at);
    }
    return plain;
}

QString withoutMarkup(const QString& text) {
    if (!text.contains(u'<') || !Qt::mightBeRichText(text))
        return text;
    return QTextDocumentFragment::fromHtml(text)
        .toPlainText()
        .remove(QChar::ObjectReplacementCharacter)
        .trimmed();
}

QString bareName(const QString& name) {
    static constexpr QStringView decoration = u" :：.…*<>";
    const QString simple = composed(name.simplified());
    QStringView bare = simple;
    while (!bare.isEmpty() && decoration.contains(bare.back()))
        bare.chop(1);
    while (!bare.isEmpty() && QStringView(u" <*").contains(bare.front()))
        bare = bare.mid(1);
    return bare.isEmpty() || bare.size() == simple.size() ? simple : bare.toString();
}

int nameDistance(const QString& wanted, const QString& text) {
    if (text.isEmpty() || wanted.isEmpty())
        return -1;
    if (text.contains(wanted, Qt::CaseInsensitive) ||
        (text.size() > 2 && wanted.contains(text, Qt::CaseInsensitive)))
        return text.size() == wanted.size() ? 0 : 2;
    const auto allowed = std::max<qsizetype>(2, wanted.size() / 3);
    if (std::abs(text.size() - wanted.size()) > allowed)
        return -1;
    const auto distance = static_cast<int>(editDistance(wanted.toStdString(), text.toStdString()));
    return distance <= allowed ? distance : -1;
}

QString nearestHint(const QString& wanted, const QStringList& texts) {
    constexpr int far = 1000;
    std::multimap<int, QString> ranked;
    for (const auto& text : texts) {
        const int distance = nameDistance(wanted, text);
        if (!text.isEmpty())
            ranked.emplace(distance < 0 ? far : distance, text);
    }
    QStringList best;
    for (const auto& entry : ranked)
        if (best.size() < 5 && !best.contains(quote(entry.second)))
            best << quote(entry.second);
    return "near: " + best.join(", ");
}

bool isWellGrouped(const QString& number, const QLocale& locale) {
    const QStringList groups = number.section(locale.decimalPoint(), 0, 0).split(locale.groupSeparator());
    // In India only the last group has three digits.
    const auto isGroup = [](const QString& group) { return group.size() == 2 || group.size() == 3; };
    return !number.section(locale.decimalPoint(), 1).contains(locale.groupSeparator()) &&
           (groups.size() == 1 ||
            (groups.back().size() == 3 && std::all_of(groups.begin() + 1, groups.end(), isGroup)));
}

bool containsAsSubsequence(const QString& shown, const QString& typed) {
    const QString haystack = shown.toCaseFolded();
    qsizetype from = 0;
    for (const QChar letter : typed.toCaseFolded()) {
        if (letter.isSpace())
            continue;
        from = haystack.indexOf(letter, from) + 1;
        if (from == 0)
            return false;
    }
    return true;
}

} // namespace reprise::probe
