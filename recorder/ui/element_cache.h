#pragma once

#include "recorder/ui/element.h"

#include <map>

namespace reprise::probe {

/// What has been learnt about an element and all that is in it. It is kept for as long as the element's
/// revision stays the same, so a look at a large app costs only as much as has changed. It finds candidates
/// and tells what a step changed. What a step acts on, checks or reads always comes from the app itself.
class CachedElement {
public:
    using Ptr = std::shared_ptr<const CachedElement>;

    explicit CachedElement(ElementPtr original);

    const QString& id() const;
    /// Its names, and then each without its decoration.
    const QStringList& nameVariants() const;
    /// What stands for it among its peers. Nothing for a caption or a wrapper, which are no peers.
    const std::optional<std::string>& peerLabel() const;
    /// Works out `line` and `rows`, here and in all that is inside.
    void describe(bool isWindow) const;

    /// The same element among those of another look, or null. It is most likely still at `position`.
    const CachedElement* twinAmong(const std::vector<Ptr>& others, std::size_t position) const;

    template <class Visit>
    void each(const Visit& visit) const {
        visit(*this);
        for (const auto& child : children)
            child->each(visit);
    }

    const ElementPtr element;
    const Identity identity;
    const Role role;
    std::vector<Ptr> children;

    /// Empty for one that an outline leaves out.
    mutable QString line;
    /// Those that are on screen, and whether there may be others.
    mutable std::vector<Ptr> rows;
    mutable bool hasRowsOffScreen = false;
    /// Whether `ScreenState::eachNew` has been here.
    mutable bool visited = false;

private:
    friend class ElementCache;

    static Ptr refreshed(const ElementPtr& element, const Ptr& old, bool withHidden);

    quint64 revision_ = 0;
    /// It and everything in it has a revision, so it can be reused whole.
    bool reusable_ = false;
    mutable bool described_ = false;
    mutable std::optional<QString> id_;
    mutable std::optional<QStringList> nameVariants_;
    mutable std::optional<std::optional<std::string>> peerLabel_;
};

/// Keeps what is known of each shown window from one look to the next.
class ElementCache {
public:
    /// Up to date for this window. With `withHidden` it also has what is not shown.
    CachedElement::Ptr of(const ElementPtr& window, bool withHidden);
    /// Whether it is this cache that is asking the elements.
    bool isRefreshing() const { return isRefreshing_; }

private:
    bool isRefreshing_ = false;
    std::map<std::pair<Identity, bool>, CachedElement::Ptr> known_;
};

/// An element's name, or its id where that lasts longer.
std::string peerLabelOf(const Element& element);

} // namespace reprise::probe
