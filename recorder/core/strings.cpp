#include "recorder/core/strings.h"

#include "formats/text.h"

#include <QTextDocument>
#include <QTextDocumentFragment>

#include <map>

namespace reprise::probe {

QString stringAt(const json::object& object, std::string_view key) {
    return QString::fromStdString(textAt(object, key));
}

QStringList stringsAt(const json::object& object, std::string_view key) {
    QStringList texts;
    for (const auto& text : textsAt(object, key))
        texts << QString::fromStdString(text);
    return texts;
}

json::array toJson(const QStringList& texts) {
    json::array array;
    for (const auto& text : texts)
        array.emplace_back(text.toStdString());
    return array;
}

QString jsonText(const json::value& value) {
    return QString::fromStdString(compactJson(value));
}

QString quote(const QString& text, qsizetype most) {
    QString line =
        text.size() > most ? text.left(most - (text[most - 1].isHighSurrogate() ? 1 : 0)) + u'…' : text;
    return u'\'' + line.replace(u'\n', u' ') + u'\'';
}

QString withoutMnemonic(const QString& text) {
    if (!text.contains(u'&'))
        return text;
    QString plain;
    for (qsizetype at = 0; at < text.size(); ++at) {
        // Chinese and Japanese append the mnemonic in brackets: "(&F)".
        if (QStringView(text).mid(at).startsWith(u"(&") && at + 3 < text.size() && text[at + 3] == u')')
            at += 3;
        else if (text[at] != u'&' || ++at < text.size())
            plain += text[at];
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
    const QString simple = name.simplified();
    QStringView bare = simple;
    while (!bare.isEmpty() && decoration.contains(bare.back()))
        bare.chop(1);
    while (!bare.isEmpty() && QStringView(u" <*").contains(bare.front()))
        bare = bare.mid(1);
    return bare.isEmpty() || bare.size() == simple.size() ? simple : bare.toString();
}

int nearness(const QString& wanted, const QString& text) {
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

QStringList nearest(const QString& wanted, const QStringList& texts) {
    constexpr int far = 1000;
    std::multimap<int, QString> ranked;
    for (const auto& text : texts) {
        const int distance = nearness(wanted, text);
        if (!text.isEmpty())
            ranked.emplace(distance < 0 ? far : distance, text);
    }
    QStringList best;
    for (const auto& entry : ranked)
        if (best.size() < 5 && !best.contains(quote(entry.second)))
            best << quote(entry.second);
    return best;
}

bool reflects(const QString& shown, const QString& typed) {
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
