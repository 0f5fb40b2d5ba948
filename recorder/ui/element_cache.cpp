#include "recorder/ui/element_cache.h"

#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/outline.h"
#include "recorder/ui/toolkit.h"

#include <QScopedValueRollback>

namespace reprise::probe {
namespace {

/// Counting the rows of a tree would visit them all. One with room to spare below its rows shows them all.
bool mayScroll(const Element& tree, const std::vector<CachedElement::Ptr>& rows) {
    if (rows.empty())
        return false;
    const QRect last = rows.back()->element->bounds();
    return std::cmp_greater_equal(rows.size(), RowRange().most) ||
           last.bottom() + 2 * last.height() > tree.bounds().bottom();
}

} // namespace

CachedElement::CachedElement(ElementPtr original)
    : element(std::move(original)), identity(element->identity()), role(element->role()) {}

CachedElement::Ptr ElementCache::of(const ElementPtr& window, bool withHidden) {
    std::erase_if(known_, [](const auto& entry) {
        return !entry.second->element->alive() || !entry.second->element->whyHidden().isEmpty();
    });
    std::ranges::for_each(context().toolkits().all(), &Toolkit::noteChanges);
    const QScopedValueRollback refreshing(isRefreshing_, true);
    const std::pair key(window->identity(), withHidden);
    const auto old = known_.find(key);
    CachedElement::Ptr now =
        CachedElement::refreshed(window, old == known_.end() ? nullptr : old->second, withHidden);
    if (now->revision_ != 0)
        known_[key] = now;
    return now;
}

CachedElement::Ptr CachedElement::refreshed(const ElementPtr& element, const Ptr& old, bool withHidden) {
    const quint64 revision = element->revision();
    const bool same = old && revision != 0 && old->revision_ == revision;
    if (same && old->reusable_)
        return old;

    const auto now = std::make_shared<CachedElement>(element);
    now->revision_ = revision;
    now->reusable_ = revision != 0;
    std::map<Identity, Ptr> moved;
    const auto earlier = [&](const Identity& identity) -> Ptr {
        const std::size_t at = now->children.size();
        if (old && at < old->children.size() && old->children[at]->identity == identity)
            return old->children[at];
        if (old && moved.empty())
            for (const auto& child : old->children)
                moved[child->identity] = child;
        return moved.contains(identity) ? moved[identity] : nullptr;
    };
    const Elements children = element->children(withHidden);
    now->children.reserve(children.size());
    for (const auto& child : children) {
        now->children.push_back(refreshed(child, earlier(child->identity()), withHidden));
        now->reusable_ = now->reusable_ && now->children.back()->reusable_;
    }
    return now;
}

const QString& CachedElement::id() const {
    return id_ ? *id_ : id_.emplace(element->id());
}

const QStringList& CachedElement::nameVariants() const {
    if (!nameVariants_) {
        QStringList all = element->names();
        for (qsizetype at = all.size() - 1; at >= 0; --at)
            all << bareName(all[at]);
        return nameVariants_.emplace(std::move(all));
    }
    return *nameVariants_;
}

const std::optional<std::string>& CachedElement::peerLabel() const {
    return peerLabel_ ? *peerLabel_
                      : peerLabel_.emplace(element->captioned() || element->isWrapper()
                                               ? std::nullopt
                                               : std::optional(peerLabelOf(*element)));
}

void CachedElement::describe(bool isWindow) const {
    if (described_)
        return;
    if (isWindow || (role != Role::Header && isListed(*element)))
        line = outlineLine(*element, false);
    for (const auto& child : children)
        child->describe(false);
    rows.clear();
    for (const auto& row : element->rows({}))
        rows.emplace_back(std::make_shared<CachedElement>(row))->describe(false);
    hasRowsOffScreen = line.contains(" on screen)") || (role == Role::Tree && mayScroll(*element, rows));
    described_ = true;
}

const CachedElement* CachedElement::twinAmong(const std::vector<Ptr>& others, std::size_t position) const {
    if (position < others.size() && others[position]->identity == identity)
        return others[position].get();
    const auto twin = std::ranges::find(others, identity, &CachedElement::identity);
    return twin == others.end() ? nullptr : twin->get();
}

std::string peerLabelOf(const Element& element) {
    const QString name = element.lastingName();
    return (name.isEmpty() ? element.id() : name).toStdString();
}

} // namespace reprise::probe
