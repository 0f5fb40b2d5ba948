#include "recorder/ui/translations.h"

#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"

namespace reprise::probe {
namespace {

/// Source code is in English, unless a test says otherwise.
constexpr const char* sourceLanguage = "en";

const QRegularExpression& argumentPlace() {
    static const QRegularExpression place(R"(%L?\d\d?)");
    return place;
}

/// As an element is named by it.
QString asShown(const QString& text) {
    return withoutMnemonic(withoutMarkup(text)).remove("[*]").section(u'\t', 0, 0).trimmed();
}

} // namespace

std::string Translations::appLanguage() {
    // Qt takes longer to work this out than a step takes to find its target, and it lasts as long as the
    // process.
    static const std::string known = [] {
        const QString language = QLocale::system().uiLanguages().value(0).section(u'-', 0, 0);
        return language.size() < 2 ? sourceLanguage : language.toStdString();
    }();
    return known;
}

void Translations::setTestTexts(const std::optional<SourceTexts>& texts) {
    const bool differs =
        texts && (texts->language.empty() ? sourceLanguage : texts->language) != appLanguage();
    test_ = differs ? texts : std::nullopt;
}

void Translations::addTemplate(const QString& source, const QString& translation) {
    Template made{source};
    QStringList parts;
    for (const QString& fixed : translation.split(argumentPlace())) {
        parts << QRegularExpression::escape(fixed);
        if (fixed.trimmed().size() > made.landmark.size())
            made.landmark = fixed.trimmed();
    }
    for (auto places = argumentPlace().globalMatch(translation); places.hasNext();)
        made.places << places.next().captured();
    made.pattern = QRegularExpression(QRegularExpression::anchoredPattern(parts.join("(.*?)")),
                                      QRegularExpression::DotMatchesEverythingOption);
    if (!made.landmark.isEmpty())
        templates_.insert({source, translation}, made);
}

void Translations::learnNewTexts() {
    for (const TranslatedText& text : watch_.takeNew()) {
        found_.clear();
        const QString source = asShown(text.source);
        const QString translation = asShown(text.translation);
        // Even a template that is not translated, such as "%1 - %2", may be filled with texts that are.
        if (translation.contains(argumentPlace()))
            addTemplate(source, translation);
        else if (translation != source && !translation.isEmpty() &&
                 !sources_.value(bareName(translation)).contains(source))
            sources_[bareName(translation)] << source;
    }
}

QStringList Translations::sourcesOfShown(const QString& shown) {
    constexpr qsizetype mostRemembered = 50'000;
    constexpr qsizetype longestFilledText = 2000;
    learnNewTexts();
    if (const auto known = found_.constFind(shown); known != found_.constEnd())
        return *known;
    QStringList sources = sources_.value(bareName(shown));
    for (const Template& each : std::as_const(templates_)) {
        const bool mayFit = shown.size() <= longestFilledText && shown.contains(each.landmark);
        const QRegularExpressionMatch match = mayFit ? each.pattern.match(shown) : QRegularExpressionMatch();
        if (!match.hasMatch())
            continue;
        // An argument is data, or a text that was translated by itself.
        QString withData = each.source;
        QString withSources = each.source;
        for (int group = 1; group <= each.places.size(); ++group) {
            const QString argument = match.captured(group);
            withData.replace(each.places[group - 1], argument);
            withSources.replace(each.places[group - 1],
                                sources_.value(bareName(argument)).value(0, argument));
        }
        sources << withData << withSources;
    }
    sources.removeAll(shown);
    sources.removeDuplicates();
    sources.sort();
    if (found_.size() >= mostRemembered)
        found_.clear();
    return found_[shown] = sources;
}

QStringList Translations::sourcesOfWanted(const QString& wanted) const {
    const Strings* sources = test_ ? test_->texts.find(wanted.toStdString()) : nullptr;
    return sources ? toQt(*sources) : QStringList{wanted};
}

bool Translations::lacksSourceOf(const QString& wanted) const {
    return test_ && !test_->language.empty() && test_->language != sourceLanguage &&
           !test_->texts.contains(wanted.toStdString());
}

bool Translations::translates(const QString& wanted, const QString& shown, bool partly) {
    if (!test_ || wanted.isEmpty() || shown.isEmpty())
        return false;
    const QStringList shownSources = sourcesOfShown(shown) << shown;
    for (const QString& ofWanted : sourcesOfWanted(wanted))
        for (const QString& ofShown : shownSources) {
            const bool isTranslated = ofWanted != wanted || ofShown != shown;
            if (isTranslated &&
                (partly ? ofShown.contains(ofWanted) : bareName(ofShown) == bareName(ofWanted))) {
                noteUse();
                return true;
            }
        }
    return false;
}

SourceTexts Translations::sourcesIn(const Step& step) {
    SourceTexts all;
    learnNewTexts();
    if (sources_.isEmpty())
        return all;
    all.language = appLanguage();
    forEach<const std::string>(
        step, [&](const std::string& text, const FieldSpec& spec, const FieldPath& path) {
            if (spec.use != TextUse::Data || spec.mayBePassword)
                return;
            const bool hasKind = path.name == "window" || (path.isItem && path.parent->name == "scope");
            const std::string name = hasKind ? text.substr(text.find(':') + 1) : text;
            if (const QStringList sources = sourcesOfShown(toQt(name)); !sources.isEmpty())
                all.texts[name] = toStd(sources);
        });
    return all;
}

bool Translations::takeFirstUse() {
    return wasUsed_ && !std::exchange(wasUseTaken_, true);
}

bool isSameName(const QString& shown, const QString& wanted) {
    return bareName(shown) == bareName(wanted) || context().translations().translates(wanted, shown);
}

bool areSameTexts(const Strings& shown, const Strings& wanted) {
    return std::ranges::equal(shown, wanted, [](const std::string& ofShown, const std::string& ofWanted) {
        return ofShown == ofWanted || context().translations().translates(toQt(ofWanted), toQt(ofShown));
    });
}

} // namespace reprise::probe
