#include "recorder/ui/screen_deltas.h"

#include "recorder/runtime/strings.h"
#include "recorder/ui/outline.h"
#include "recorder/ui/screen.h"
#include "recorder/ui/toolkit.h"

#include <QRegularExpression>

namespace reprise::probe {
namespace {

/// The role with the id, or else with a name that is no value.
QString ownPlaceOf(const CachedElement& seen) {
    using enum Role;
    const OutlineParts parts(seen.line);
    const bool isNamedByValue =
        Roles{Label, StatusBar, Progress, Window, Dialog, SubWindow}.contains(seen.role);
    return enumText(seen.role) + (!parts.id.isEmpty() || isNamedByValue ? parts.id : parts.name);
}

/// What lies around an element.
struct Surroundings {
    QString window;
    /// The place of the rows of the view that it is in.
    QString rows;

    QString placeOf(const CachedElement& seen) const {
        if (!rows.isEmpty())
            return rows;
        return window.isEmpty() ? ownPlaceOf(seen) : window + " / " + ownPlaceOf(seen);
    }

    Surroundings inside(const CachedElement& seen) const {
        if (window.isEmpty())
            return {placeOf(seen)};
        return isViewRole(seen.role) && rows.isEmpty() ? Surroundings{window, placeOf(seen) + " / row"}
                                                       : *this;
    }

    bool operator==(const Surroundings&) const = default;
};

/// Lines that stand in any order would not tell that a view has been sorted.
QString orderOf(const std::vector<CachedElement::Ptr>& rows) {
    // The cells stay as they are quoted, which is how a secret in one is found and masked.
    static const QRegularExpression firstCell(R"re("((?:[^"\\]|\\.)*?)(?: \| |"))re");
    QStringList cells;
    for (const CachedElement::Ptr& row : rows)
        cells << u'"' + firstCell.match(row->line).captured(1) + u'"';
    return "rows in the order " + cells.join(", ");
}

/// Adds the lines of `own`, but for what `others` shares unchanged.
void addLines(ScreenLines& lines, const ComparedWindows& own, const Surroundings& around,
              const ComparedWindows& others, const Surroundings& aroundOthers) {
    static const QRegularExpression rowsOnScreen(R"( \(\d+ on screen\))");
    const auto add = [&](const QString& place, const QString& text) {
        lines.insert({place.toStdString(), text.toStdString()});
    };
    for (std::size_t at = 0; at < own.size(); ++at) {
        const CachedElement& seen = *own[at];
        const CachedElement* twin = seen.twinAmong(others, at);
        if (twin == &seen && around == aroundOthers)
            continue;
        if (!seen.line.isEmpty())
            add(around.placeOf(seen),
                seen.hasRowsOffScreen ? QString(seen.line).remove(rowsOnScreen) : seen.line);
        const Surroundings inside = around.inside(seen);
        if (twin)
            addLines(lines, seen.children, inside, twin->children, aroundOthers.inside(*twin));
        else
            addLines(lines, seen.children, inside, {}, {});
        addLines(lines, seen.rows, inside, {}, {});
        if (seen.hasRowsOffScreen)
            add(inside.rows, ScreenLine::moreRows);
        else if (seen.rows.size() > 1)
            add(inside.rows, orderOf(seen.rows));
    }
}

} // namespace

ComparedWindows comparedWindows(const ScreenState& screen) {
    ComparedWindows windows;
    for (const CachedElement::Ptr& window : screen.windows()) {
        if (window->element->toolkit().describeFileChooser(*window->element).open)
            windows.clear();
        else if (!screen::isPopup(*window->element))
            windows.push_back(window);
    }
    return windows;
}

ScreenDelta screenDelta(const ComparedWindows& before, const ComparedWindows& after) {
    ScreenLines then;
    ScreenLines now;
    addLines(then, before, {}, after, {});
    addLines(now, after, {}, before, {});
    return deltaBetween(then, now);
}

ScreenDelta ReportedScreen::moveTo(ComparedWindows now) {
    ScreenDelta delta = screenDelta(reported_.value_or(ComparedWindows()), now);
    delta.isWhole = !reported_;
    reported_ = std::move(now);
    return delta;
}

} // namespace reprise::probe
