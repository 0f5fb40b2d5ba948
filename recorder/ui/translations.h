#pragma once

#include "formats/wire/operations.h"
#include "recorder/platform/translator_watch.h"

#include <QHash>
#include <QRegularExpression>

namespace reprise::probe {

/// Lets a test's texts match those of an app that runs in another language. Two texts match if the app's
/// translators have made them from the same source text.
class Translations {
public:
    /// For the length of a step. With nothing, or if the app runs in the test's language, no text is
    /// translated.
    void setTestTexts(const std::optional<SourceTexts>& texts);
    bool areInUse() const { return test_.has_value(); }

    /// The source texts that the app has translated into this one.
    QStringList sourcesOfShown(const QString& shown);
    /// Those of a text of the test, or else that text itself.
    QStringList sourcesOfWanted(const QString& wanted) const;
    /// Whether the test is in a translated language, and does not know what this text was translated from.
    bool lacksSourceOf(const QString& wanted) const;
    /// Whether what is shown is the wanted text in the app's language. With `partly` it need only contain
    /// that.
    bool translates(const QString& wanted, const QString& shown, bool partly = false);
    /// For an export: the sources of those texts of the step that the app has translated.
    SourceTexts sourcesIn(const Step& step);

    /// True once, after the first match that needed a translation.
    bool takeFirstUse();
    void noteUse() { wasUsed_ = true; }
    /// Of the machine's setting, such as "de".
    static std::string appLanguage();

private:
    /// A text with places for arguments, such as "Delete %1?".
    struct Template {
        QString source;
        /// Its longest fixed part, which is quicker to look for than the pattern.
        QString landmark;
        QRegularExpression pattern;
        /// Such as "%1", for each group of the pattern.
        QStringList places;
    };

    void learnNewTexts();
    void addTemplate(const QString& source, const QString& translation);

    TranslatorWatch watch_;
    std::optional<SourceTexts> test_;
    /// By the bare name of the translation.
    QHash<QString, QStringList> sources_;
    QHash<std::pair<QString, QString>, Template> templates_;
    QHash<QString, QStringList> found_;
    bool wasUsed_ = false;
    bool wasUseTaken_ = false;
};

/// Whether the two are the same name, apart from their decoration or their language.
bool isSameName(const QString& shown, const QString& wanted);
/// Whether these are the wanted texts, each as it stands or in the app's language.
bool areSameTexts(const Strings& shown, const Strings& wanted);

} // namespace reprise::probe
