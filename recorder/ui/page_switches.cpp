#include "recorder/ui/page_switches.h"

#include "recorder/ui/durable.h"
#include "recorder/ui/screen.h"

#include <set>

namespace reprise::probe {
namespace {

constexpr int mostPages = 40;

bool isChosenPage(const ElementPtr& entry) {
    return entry->is(ElementState::Selected) || entry->is(ElementState::Checked);
}

class PageFinder {
public:
    explicit PageFinder(std::vector<wire::PageSwitch>& found) : found_(found) {}

    void addWindow(const ElementPtr& window) {
        std::set<Identity> inTabs;
        walk(window, false, [&](const ElementPtr& element) {
            if (element->role() == Role::Tabs)
                for (const auto& child : element->children(false))
                    inTabs.insert(child->identity());
            if (isStackOfPages(*element) && !inTabs.contains(element->identity()))
                stackSizes_.insert(element->children(true).size());
        });
        walk(window, false, [&](const ElementPtr& element) { addSwitchesIn(*element); });
    }

private:
    void addSwitchesIn(const Element& element) {
        if (element.role() == Role::Tabs && element.paged())
            return addGroup(element.paged()->pages(), false);
        if (element.role() == Role::List || element.role() == Role::Tree) {
            if (!stackSizes_.empty())
                addGroupOfStack(element.rows({1, mostPages}), false);
            return;
        }
        Elements headings;
        Elements exclusive;
        for (const auto& child : element.children(false)) {
            if (child->role() != Role::Button && child->role() != Role::Tab)
                continue;
            if (child->selectable())
                headings.push_back(child);
            else if (child->isExclusive())
                exclusive.push_back(child);
        }
        addGroup(headings, false);
        addGroupOfStack(exclusive, true);
    }

    /// Any other list holds data, and choosing in it would change what the test does.
    void addGroupOfStack(const Elements& entries, bool isClicked) {
        if (stackSizes_.contains(entries.size()))
            addGroup(entries, isClicked);
    }

    void addGroup(const Elements& entries, bool isClicked) {
        auto current = std::ranges::find_if(entries, isChosenPage);
        // A list beside a stack often starts with nothing selected, and with the first page shown.
        if (current == entries.end() && !entries.empty() && entries.front()->owner())
            current = entries.begin();
        if (current == entries.end() || entries.size() < 2)
            return;
        const Target shown = durableTarget(*current);
        for (const auto& entry : entries)
            if (entry != *current && !entry->is(ElementState::Disabled))
                found_.push_back({durableTarget(entry), shown, isClicked});
    }

    std::vector<wire::PageSwitch>& found_;
    std::set<std::size_t> stackSizes_;
};

} // namespace

bool isStackOfPages(const Element& element) {
    const QString kind = element.className();
    return kind.contains(u"Stacked") || kind == u"StackLayout" || kind == u"SwipeView";
}

std::vector<wire::PageSwitch> pageSwitches() {
    std::vector<wire::PageSwitch> found;
    for (const auto& window : screen::windows())
        if (!window->blocker())
            PageFinder(found).addWindow(window);
    return found;
}

} // namespace reprise::probe
