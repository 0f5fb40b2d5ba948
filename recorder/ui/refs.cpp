#include "recorder/ui/refs.h"

#include "recorder/runtime/strings.h"
#include "recorder/ui/durable.h"

namespace reprise::probe {
namespace {

// The ref of a row costs the app's model a persistent index, which it must update on every change.
constexpr std::size_t mostRowRefs = 10'000;

} // namespace

QString Refs::refFor(const ElementPtr& element) {
    if (elements_.size() >= tidyAt_)
        tidy();
    QString& ref = refs_[element->identity()];
    if (const auto known = elements_.find(ref); known != elements_.end() && known->second->alive())
        return ref;
    ref = prefix_ + QString::number(++last_);
    elements_[ref] = element;
    if (element->owner()) {
        rowRefs_.push_back(ref);
        if (rowRefs_.size() > mostRowRefs) {
            elements_.erase(rowRefs_.front());
            rowRefs_.pop_front();
        }
    }
    return ref;
}

void Refs::tidy() {
    std::erase_if(elements_, [](const auto& entry) { return !entry.second->alive(); });
    std::erase_if(refs_, [&](const auto& entry) { return !elements_.contains(entry.second); });
    tidyAt_ = 2 * elements_.size() + 1024;
}

Target Refs::durable(const Target& target, Naming naming) const {
    if (!target.ref)
        return target;
    const QString ref = toQt(*target.ref);
    const auto known = elements_.find(ref);
    if (known == elements_.end() || !known->second->alive())
        throw refused("ref " + quote(ref) +
                      " is stale or unknown: no element has it now. Take a new snapshot");
    const ElementPtr& element = known->second;
    element->requireShown();
    Target result = durableTarget(element, naming).withPartOf(target);
    if (result.row && result.item)
        throw refused("ref " + quote(ref) + " is a row already. Leave out 'row' and 'item'");
    return result;
}

} // namespace reprise::probe
