#include "recorder/steps/absence.h"

#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/steps/content_checks.h"
#include "recorder/ui/locate.h"
#include "recorder/ui/screen.h"
#include "recorder/ui/seen_places.h"
#include "recorder/ui/text_reading.h"
#include "recorder/ui/web_views.h"

namespace reprise::probe {
namespace {

/// A name alone never finds a row, so a check that a row has gone could not fail without this.
bool mayMeanRow(const Target& target) {
    return target.name && !target.role && !target.id && !target.nth && !target.namesPart();
}

bool namesWindow(const Target& target) {
    return target.role == Role::Window || target.role == Role::Dialog || target.role == Role::Popup;
}

/// Those that are not hidden. Throws if that cannot be known.
Elements matchesIfAny(const Target& target) {
    const bool mayBeInTray =
        (target.role == Role::Tray || target.role == Role::Popup) && target.window.empty();
    if (windowsNamed(target.windowName()).empty() && !mayBeInTray)
        return {};
    if (mayMeanRow(target)) {
        Target asRow = target;
        asRow.role = Role::Row;
        if (Elements rows = matchesOf(asRow); !rows.empty())
            return rows;
    }
    try {
        return {locate(target)};
    } catch (const Failure& failure) {
        if (failure.reason == Reason::Ambiguous && !target.namesPart())
            return matchesOf(target);
        // A row is not known to be absent from a view that is itself missing, or has more to load.
        if (failure.cause == Failure::Cause::PartAbsent ||
            (failure.cause == Failure::Cause::Absent && !target.namesRow()))
            return {};
        throw;
    }
}

Failure stillShown(const QString& what) {
    return unmet("expected " + what + " not to be shown, but it is", false, true);
}

void requireKnownPlace(const Target& target) {
    SeenPlaces& seen = context().seenPlaces();
    const QString advice = " in this run, so nothing could be shown in it. Check its spelling";
    // A check that a certain dialog does not open has that dialog as its subject, and not as a place.
    if (const auto title = target.windowName().title;
        title && !namesWindow(target) && !seen.hasBeenWindow(toQt(*title)))
        throw underRule(StrictRule::Absence,
                        notFound("there has been no window " + quote(toQt(*title)) + advice,
                                 {nearestHint(toQt(*title), seen.titles())}));
    for (const std::string& scope : target.scope)
        if (!seen.hasBeenScope(scope))
            throw underRule(StrictRule::Absence,
                            notFound("there has been no scope " + quote(toQt(scope)) + advice,
                                     {nearestHint(toQt(scope), seen.scopes())}));
}

/// Looks where a text may be shown that is no element's name.
void requireNothingOverlooked(const Target& target, const Element& element) {
    const bool mayBeMessage =
        !target.id && (!target.role || target.role == Role::Label || target.role == Role::StatusBar);
    if (element.role() == Role::StatusBar && mayBeMessage && !target.namesPart()) {
        if (const QString message = element.text().value_or(QString());
            !message.isEmpty() && nameMatches(target, message))
            throw underRule(StrictRule::Absence, stillShown("the status bar's message " + quote(message)));
    }
    if (!target.id && (!target.role || target.role == Role::Label))
        for (const QString& text : element.innerTexts())
            if (nameMatches(target, text) && element.whyUnseen().isEmpty())
                throw underRule(StrictRule::Absence, stillShown(quote(text) + " in " + element.describe()));
    if (!target.id && element.hidesContent() && element.whyUnseen().isEmpty())
        throw underRule(
            StrictRule::Absence,
            notActionable("Reprise cannot see into " + element.opaqueContent() +
                          ", where this may be shown. Name an 'id', or a 'scope' that leaves it out"));
    if (element.tabular() && (mayMeanRow(target) || target.role == Role::Row || target.role == Role::Cell))
        requireAllRowsLoaded(element, StrictRule::Absence);
}

} // namespace

void verifyAbsence(const Target& target, const StrictRules& without) {
    for (const ElementPtr& element : matchesIfAny(target)) {
        if (!element->whyUnseen().isEmpty())
            continue;
        const Failure failure = stillShown(element->describe());
        throw context().textReading().matchedLoosely ? underRule(StrictRule::Absence, failure) : failure;
    }
    requirePagesRead(target);
    if (includesRule(without, StrictRule::Absence))
        return;
    requireKnownPlace(target);
    // A dialog is found by its title, and people know it by its message.
    for (const ElementPtr& dialog :
         target.role == Role::Dialog ? windowsNamed(target.windowName()) : Elements())
        if (const QString message = screen::dialogMessage(*dialog);
            !message.isEmpty() && !target.id && nameMatches(target, message))
            throw underRule(StrictRule::Absence, stillShown(screen::describeBlocker(*dialog)));
    if (namesWindow(target) || target.role == Role::ToolTip || target.role == Role::Tray ||
        target.namesPart())
        return;
    for (const ElementPtr& window : windowsNamed(target.windowName())) {
        walk(window, false, [&](const ElementPtr& element) {
            const bool mayOverlook = element->role() == Role::StatusBar || element->tabular() ||
                                     element->hidesContent() || element->pressable();
            if (mayOverlook && isInScopeOf(target, *element))
                requireNothingOverlooked(target, *element);
        });
    }
}

} // namespace reprise::probe
