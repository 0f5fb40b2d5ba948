#include "recorder/ui/screen_state.h"

#include "recorder/runtime/context.h"
#include "recorder/ui/outline.h"
#include "recorder/ui/screen.h"

namespace reprise::probe {

namespace {

/// The outline lines of one state, in order. A subtree that the other state shares unchanged is left out.
struct Lines {
    struct Line {
        const CachedElement* seen;
        int depth;
    };
    std::vector<Line> all;
    std::map<Identity, const CachedElement*> index;

    Lines(const std::vector<CachedElement::Ptr>& windows, const std::vector<CachedElement::Ptr>& others) {
        add(windows, others, 0);
    }

    void add(const std::vector<CachedElement::Ptr>& own, const std::vector<CachedElement::Ptr>& others,
             int depth) {
        for (std::size_t at = 0; at < own.size(); ++at) {
            const CachedElement& seen = *own[at];
            const CachedElement* twin = seen.twinAmong(others, at);
            if (twin == &seen)
                continue;
            if (!seen.line.isEmpty()) {
                index[seen.identity] = &seen;
                all.push_back({&seen, depth});
            }
            static const std::vector<CachedElement::Ptr> none;
            const int inner = depth + (seen.line.isEmpty() ? 0 : 1);
            add(seen.children, twin ? twin->children : none, inner);
            add(seen.rows, none, inner);
        }
    }
};

void visitNew(const CachedElement& seen, bool again,
              const std::function<void(const ElementPtr&, const QString&)>& visit) {
    if (std::exchange(seen.visited, true) && !again)
        return;
    if (!seen.line.isEmpty())
        visit(seen.element, seen.line);
    for (const auto* inner : {&seen.children, &std::as_const(seen.rows)})
        for (const auto& each : *inner)
            visitNew(*each, again, visit);
}

} // namespace

ScreenState::ScreenState() {
    Elements roots = screen::windows();
    std::ranges::move(screen::trayItems(), std::back_inserter(roots));
    for (const auto& window : roots)
        windows_.emplace_back(context().elementCache().of(window, false))->describe(true);
}

void ScreenState::eachNew(bool again,
                          const std::function<void(const ElementPtr&, const QString&)>& visit) const {
    for (const auto& window : windows_)
        visitNew(*window, again, visit);
}

bool ScreenState::has(const Element& element) const {
    bool found = false;
    const Identity wanted = element.identity();
    for (const auto& window : windows_)
        window->each([&](const CachedElement& seen) {
            found = found || (seen.identity == wanted && !seen.line.isEmpty());
        });
    return found;
}

std::vector<ScreenState::Change> ScreenState::changesSince(const ScreenState& before) const {
    std::vector<Change> changes;
    const auto compare = [&](const Lines& from, const Lines& to, char kind) {
        int skipBelow = INT_MAX;
        for (const auto& [seen, depth] : from.all) {
            if (depth > skipBelow)
                continue;
            const auto twin = to.index.find(seen->identity);
            const bool same =
                twin != to.index.end() && twin->second->element->alive() && seen->element->alive();
            skipBelow = same ? INT_MAX : depth;
            if (!same)
                changes.push_back({kind, seen->element, seen->line});
            else if (kind == '+' && twin->second->line != seen->line)
                changes.push_back({'~', seen->element, seen->line});
        }
    };
    const Lines now(windows_, before.windows_);
    const Lines then(before.windows_, windows_);
    compare(now, then, '+');
    compare(then, now, '-');
    // A view that is refilled has new rows that look like the old ones. Those are no change.
    std::map<QString, std::pair<int, int>> counts;
    for (const auto& change : changes)
        if (change.kind != '~')
            ++(change.kind == '+' ? counts[change.line].first : counts[change.line].second);
    std::erase_if(changes, [&](const Change& change) {
        return change.kind != '~' && counts[change.line].first == counts[change.line].second;
    });
    // Texts matter most, then the states of buttons, and rows least.
    std::ranges::stable_sort(changes, {}, [](const Change& change) {
        return change.line.startsWith("row")                            ? 2
               : change.kind == '~' && change.line.startsWith("button") ? 1
                                                                        : 0;
    });
    return changes;
}

QStringList summarise(const std::vector<ScreenState::Change>& changes, Refs* refs) {
    constexpr std::size_t most = 8;
    QStringList lines;
    for (std::size_t index = 0; index < std::min(changes.size(), most); ++index) {
        const auto& change = changes[index];
        lines << QChar(change.kind) + u' ' + change.line +
                     (change.kind == '-' || !refs ? "" : " [" + refs->refFor(change.element) + u']');
    }
    if (changes.size() > most)
        lines << QString("… and %1 more").arg(changes.size() - most);
    return lines;
}

} // namespace reprise::probe
