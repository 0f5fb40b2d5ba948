#include "recorder/steps/interruptions.h"

#include "formats/model/walk.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/expected_windows.h"
#include "recorder/ui/locate.h"

namespace reprise::probe {
namespace {

/// The titles in its `window` fields, and the name of a target that is a dialog.
template <class Waiting>
QStringList titlesNamedBy(const Waiting& waiting) {
    QStringList titles;
    forEach<const std::string>(
        waiting, [&](const std::string& text, const FieldSpec&, const FieldPath& path) {
            if (const auto title = path.name == "window" ? WindowName::parse(text).title : std::nullopt)
                titles << toQt(*title);
        });
    forEach<const Target>(waiting, [&](const Target& target, const FieldSpec&, const FieldPath&) {
        if (target.role == Role::Dialog && target.name)
            titles << toQt(*target.name);
    });
    return titles;
}

void requireNoneBut(const wire::RunStep& request, const QStringList& namedTitles, bool checksAbsence) {
    for (std::size_t position = 0; position < request.interruptions.size(); ++position) {
        Target when = request.interruptions[position].when;
        const bool yields = !checksAbsence || request.interruptions[position].yieldsToAbsenceCheck;
        // This spares each step a search through the main window.
        if (when.role == Role::Dialog && when.window.empty())
            when.window = WindowName{WindowKind::Dialog}.text();
        Elements shown = matchesOf(when);
        if (!shown.empty() && (when.namesPart() || when.nth))
            shown = {locateIfThere(when)};
        for (const ElementPtr& element : shown) {
            if (!element || element->blocker() || !element->whyUnseen().isEmpty())
                continue;
            const ElementPtr window = element->window();
            const auto namesIt = [&](const QString& title) { return titleMatches(title, window->name()); };
            if (yields && window->role() == Role::Dialog && std::ranges::any_of(namedTitles, namesIt))
                continue;
            // The handler names it, so its steps may dismiss it even if it is an error box.
            context().expectedWindows().add(*window);
            throw Failure{
                .message = element->describe() + " is in the way", .final = true, .interruption = position};
        }
    }
}

} // namespace

void requireNoInterruption(const wire::RunStep& request, const Action& waiting) {
    if (!request.interruptions.empty())
        requireNoneBut(request, titlesNamedBy(waiting), false);
}

void requireNoInterruption(const wire::RunStep& request, const Check& waiting) {
    if (!request.interruptions.empty())
        requireNoneBut(request, titlesNamedBy(waiting), !waiting.expectsShown());
}

} // namespace reprise::probe
