#include "recorder/ui/seen_places.h"

#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/locate.h"
#include "recorder/ui/scopes.h"
#include "recorder/ui/screen.h"
#include "recorder/ui/translations.h"

namespace reprise::probe {
namespace {

/// A title may hold a clock, so the set is bounded.
constexpr qsizetype mostSeenPlaces = 10'000;

Elements windowsShownOrNot() {
    Elements all = screen::windows();
    std::ranges::move(screen::hiddenWindows(), std::back_inserter(all));
    return all;
}

} // namespace

void SeenPlaces::observe(QObject* receiver, const QEvent* event) {
    // A progress dialog may come and go between two looks.
    const bool showsOrHides = event->type() == QEvent::Show || event->type() == QEvent::Hide;
    if (showsOrHides && receiver->isWindowType() && titles_.size() < mostSeenPlaces)
        titles_ << static_cast<const QWindow*>(receiver)->title();
}

void SeenPlaces::noteWindows() {
    for (const auto& window : screen::windows())
        if (titles_.size() < mostSeenPlaces)
            titles_ << window->name();
}

void SeenPlaces::noteScopesOf(const Element& element) {
    for (const QString& scope : element.scopes())
        scopes_ << bareName(scope);
}

void SeenPlaces::noteAllScopes() {
    for (const auto& window : windowsShownOrNot()) {
        walk(window, true, [&](const ElementPtr& element) {
            noteScopesOf(*element);
            // A container with nothing in it is in nobody's scopes.
            QStringList own;
            addScope(own, ScopeKind::Id, element->id());
            if (isSection(element->role()) || element->role() == Role::Tab)
                addScope(own, element->role() == Role::Tab ? ScopeKind::Tab : ScopeKind::Section,
                         element->name());
            for (const QString& scope : own)
                scopes_ << bareName(scope);
        });
    }
}

void SeenPlaces::lookFor(const Strings& scopes) {
    const auto isSeen = [&](const std::string& scope) { return scopes_.contains(bareName(toQt(scope))); };
    if (!std::ranges::all_of(scopes, isSeen))
        noteAllScopes();
}

void SeenPlaces::add(const QStringList& titles, const QStringList& scopes) {
    for (const QString& title : titles)
        titles_ << title;
    for (const QString& scope : scopes)
        scopes_ << bareName(scope);
}

void SeenPlaces::clear() {
    titles_.clear();
    scopes_.clear();
}

bool SeenPlaces::hasBeenWindow(const QString& titlePattern) {
    const auto matches = [&](const QString& title) { return titleMatches(titlePattern, title); };
    return std::ranges::any_of(titles_, matches) ||
           std::ranges::any_of(namesOf(windowsShownOrNot()), matches);
}

bool SeenPlaces::hasBeenScope(const std::string& scope) {
    lookFor({scope});
    const QString name = toQt(scope).section(u':', 1);
    const auto isTranslation = [&](const QString& seen) {
        return context().translations().translates(name, seen.section(u':', 1));
    };
    return scopes_.contains(bareName(toQt(scope))) || std::ranges::any_of(scopes_, isTranslation);
}

} // namespace reprise::probe
