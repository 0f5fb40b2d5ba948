#include "recorder/tree/mirror.h"

#include "recorder/core/strings.h"
#include "recorder/tree/outline.h"

namespace reprise::probe {

Reflection::Reflection(ElementPtr original)
    : element(std::move(original)), identity(element->identity()), role(element->role()) {}

Reflection::Ptr Reflection::of(const ElementPtr& window, bool withHidden) {
    // Never destroyed: it would outlive the application.
    static auto& known = *new std::map<std::pair<Identity, bool>, Ptr>;
    std::erase_if(known, [](const auto& entry) {
        return !entry.second->element->alive() || !entry.second->element->whyHidden().isEmpty();
    });
    const std::pair key(window->identity(), withHidden);
    const auto old = known.find(key);
    Ptr now = refreshed(window, old == known.end() ? nullptr : old->second, withHidden);
    if (now->stamp_ != 0)
        known[key] = now;
    return now;
}

Reflection::Ptr Reflection::refreshed(const ElementPtr& element, const Ptr& old, bool withHidden) {
    const quint64 stamp = element->stamp();
    const bool same = old && stamp != 0 && old->stamp_ == stamp;
    if (same && old->steady_)
        return old;

    const auto now = std::make_shared<Reflection>(element);
    now->stamp_ = stamp;
    now->steady_ = stamp != 0;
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
    for (const auto& child : element->children(withHidden)) {
        now->children.push_back(refreshed(child, earlier(child->identity()), withHidden));
        now->steady_ = now->steady_ && now->children.back()->steady_;
    }
    return now;
}

const QString& Reflection::id() const {
    return id_ ? *id_ : id_.emplace(element->id());
}

const QStringList& Reflection::spellings() const {
    if (!spellings_) {
        QStringList all = element->names();
        for (qsizetype at = all.size() - 1; at >= 0; --at)
            all << bareName(all[at]);
        return spellings_.emplace(std::move(all));
    }
    return *spellings_;
}

const std::optional<std::string>& Reflection::peerLabel() const {
    return peerLabel_ ? *peerLabel_
                      : peerLabel_.emplace(element->captioned() || element->isPlain()
                                               ? std::nullopt
                                               : std::optional(peerLabelOf(*element)));
}

void Reflection::describe(bool isWindow) const {
    if (described_)
        return;
    if (isWindow || (role != u"header" && isListed(*element)))
        line = outlineLine(*element, false);
    for (const auto& child : children)
        child->describe(false);
    rows.clear();
    for (const auto& row : element->rows({}))
        rows.emplace_back(std::make_shared<Reflection>(row))->describe(false);
    described_ = true;
}

std::string peerLabelOf(const Element& element) {
    const QString name = element.name();
    return (name.isEmpty() || (element.namedByValue() && !element.id().isEmpty()) ? element.id() : name)
        .toStdString();
}

} // namespace reprise::probe
