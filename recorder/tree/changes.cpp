#include "recorder/tree/changes.h"

#include "recorder/tree/outline.h"
#include "recorder/tree/screen.h"

namespace reprise::probe {

Scene::Scene() {
    for (const auto& window : screen::windows())
        add(window, 0);
}

void Scene::add(const ElementPtr& element, int depth) {
    if (depth == 0 || (isListed(*element) && element->role() != "header")) {
        index_[element->identity()] = seen_.size();
        seen_.push_back({element, element->identity(), outlineLine(*element, false), depth++});
    }
    for (const auto& child : element->children(false))
        add(child, depth);
    for (const auto& row : element->rows({}))
        add(row, depth);
}

const Scene::Seen* Scene::find(const Seen& other) const {
    const auto found = index_.find(other.identity);
    return found == index_.end() ? nullptr : &seen_[found->second];
}

std::vector<Scene::Change> Scene::changesSince(const Scene& before) const {
    std::vector<Change> changes;
    const auto compare = [&](const Scene& from, const Scene& to, char kind) {
        int skipBelow = INT_MAX;
        for (const auto& seen : from.seen_) {
            if (seen.depth > skipBelow)
                continue;
            const Seen* twin = to.find(seen);
            const bool same = twin && twin->element->alive() && seen.element->alive();
            skipBelow = same ? INT_MAX : seen.depth;
            if (!same)
                changes.push_back({kind, seen.element, seen.line});
            else if (kind == '+' && twin->line != seen.line)
                changes.push_back({'~', seen.element, seen.line});
        }
    };
    compare(*this, before, '+');
    compare(before, *this, '-');
    // A view that is filled anew has new rows that look as the old ones did.
    std::map<QString, std::pair<int, int>> counts;
    for (const auto& change : changes)
        if (change.kind != '~')
            ++(change.kind == '+' ? counts[change.line].first : counts[change.line].second);
    std::erase_if(changes, [&](const Change& change) {
        return change.kind != '~' && counts[change.line].first == counts[change.line].second;
    });
    // What the app says comes before which buttons it has enabled, and rows come last.
    std::ranges::stable_sort(changes, {}, [](const Change& change) {
        return change.line.startsWith("row")                            ? 2
               : change.kind == '~' && change.line.startsWith("button") ? 1
                                                                        : 0;
    });
    return changes;
}

QStringList summarise(const std::vector<Scene::Change>& changes, Refs& refs) {
    constexpr std::size_t most = 8;
    QStringList lines;
    for (std::size_t index = 0; index < std::min(changes.size(), most); ++index) {
        const auto& change = changes[index];
        lines << QChar(change.kind) + u' ' + change.line +
                     (change.kind == '-' ? "" : " [" + refs.refFor(change.element) + u']');
    }
    if (changes.size() > most)
        lines << QString("… and %1 more").arg(changes.size() - most);
    return lines;
}

} // namespace reprise::probe
