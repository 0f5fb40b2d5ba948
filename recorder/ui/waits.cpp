#include "recorder/ui/waits.h"

#include "formats/base/text.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/locate.h"
#include "recorder/ui/translations.h"
#include "recorder/ui/web_views.h"

#include <QThreadPool>

namespace reprise::probe {
namespace {

Failure stillWaiting(const Element& element, const QString& why) {
    return {.reason = Reason::Expectation,
            .message = "waited in vain: " + element.describe() + u' ' + why +
                       ". If the app is only slow, give the step a longer 'timeout'"};
}

void requireOtherText(const Element& element, const steps::Wait& wait) {
    if (element.isPassword())
        throw refused(passwordIsNeverRead);
    const QString shown = textToWaitFor(element);
    Translations& translations = context().translations();
    QStringList spellings{shown};
    if (translations.areInUse())
        spellings << translations.sourcesOfShown(shown);
    const auto isLike = [&](const std::string& passing) {
        const QStringList allWanted =
            translations.sourcesOfWanted(toQt(passing)) + QStringList{toQt(passing)};
        for (const QString& wanted : allWanted)
            for (const QString& spelling : spellings)
                if (differOnlyInNumbers(spelling.toStdString(), wanted.toStdString()))
                    return true;
        return false;
    };
    if ((wait.then.empty() || !areSameTexts({shown.toStdString()}, {wait.then})) &&
        std::ranges::any_of(wait.passing, isLike))
        throw stillWaiting(element, "still shows " + quote(shown));
}

/// A text is waited for in every match, since an element that has no name of its own is known only by its
/// role.
Elements watchedBy(const Target& target) {
    if (!target.nth && !target.namesPart())
        return matchesOf(target);
    try {
        return {locate(target)};
    } catch (const Failure& failure) {
        if (failure.cause != Failure::Cause::Absent && failure.cause != Failure::Cause::PartAbsent)
            throw;
        return {};
    }
}

} // namespace

QString textToWaitFor(const Element& element) {
    constexpr qsizetype longest = 200;
    const std::optional<QString> own = element.text();
    const QString text = own ? own->trimmed() : element.name();
    return shortened(element.role() == Role::Text ? text.mid(text.lastIndexOf(u'\n') + 1) : text, longest);
}

bool threadPoolIsBusy() {
    const QThreadPool* pool = QThreadPool::globalInstance();
    return pool && pool->activeThreadCount() > 0;
}

void requireWaitIsOver(const steps::Wait& wait) {
    using enum steps::WaitGoal;
    if (!wait.until || wait.until == Gone) {
        requirePagesRead(wait.target);
        for (const ElementPtr& element : watchedBy(wait.target)) {
            if (wait.until)
                throw stillWaiting(*element, "is still shown");
            requireOtherText(*element, wait);
        }
        return;
    }
    if (wait.until == Shown && !watchedBy(wait.target).empty())
        return;
    const ElementPtr element = locate(wait.target);
    if (wait.until == Enabled && element->is(ElementState::Disabled))
        throw stillWaiting(*element, "is still disabled");
    if (wait.until == Filled && element->rowCount().value_or(0) == 0)
        throw stillWaiting(*element, "still has no rows");
    if (wait.until == Idle && threadPoolIsBusy())
        throw stillWaiting(*element, "is not idle, since the app's thread pool still has work");
}

} // namespace reprise::probe
