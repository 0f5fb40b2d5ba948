#include "recorder/tree/tab_bar.h"

#include "recorder/core/strings.h"
#include "recorder/tree/traits.h"
#include "recorder/tree/witness.h"

namespace reprise::probe {

Task<> selectTab(Job& job, const Element& bar, Elements tabs, QString title) {
    std::erase_if(tabs, [&](const ElementPtr& tab) { return bareName(tab->name()) != bareName(title); });
    const QStringList names = bar.values().value_or(QStringList());
    if (tabs.empty())
        throw withChoices(notFound(bar.describe() + " has no tab " + quote(title),
                                   {"near: " + nearest(title, names).join(", ")}),
                          "tab", title, names);
    if (tabs.size() > 1)
        throw ambiguous(
            "several tabs are called " + quote(title) + ". Name one with the role 'tab' and 'nth'", {});
    witness(job, tabs.front(), "tab", names);
    co_await tabs.front()->select(job, QStringList());
}

} // namespace reprise::probe
