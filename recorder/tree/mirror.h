#pragma once

#include "recorder/tree/element.h"

namespace reprise::probe {

/// What has been learnt about an element and all that is in it. It is kept for as long as the element's stamp
/// stays the same, so a look at a large app costs only as much as has changed. It finds candidates and tells
/// what a step changed. What a step acts on, checks or reads always comes from the app itself.
class Reflection {
public:
    using Ptr = std::shared_ptr<const Reflection>;

    /// Up to date for this window. With `withHidden` it has what is not shown too.
    static Ptr of(const ElementPtr& window, bool withHidden);
    explicit Reflection(ElementPtr original);

    const QString& id() const;
    /// Its names, and then each without its decoration.
    const QStringList& spellings() const;
    /// What stands for it among its peers. Nothing for a caption or a wrapper, which are no peers.
    const std::optional<std::string>& peerLabel() const;
    /// Works out `line` and `rows`, here and in all that is inside.
    void describe(bool isWindow) const;

    template <class Visit>
    void each(const Visit& visit) const {
        visit(*this);
        for (const auto& child : children)
            child->each(visit);
    }

    const ElementPtr element;
    const Identity identity;
    const QString role;
    std::vector<Ptr> children;

    /// Empty for one that an outline leaves out.
    mutable QString line;
    mutable std::vector<Ptr> rows;
    /// Whether `Scene::eachNew` has been here.
    mutable bool visited = false;

private:
    static Ptr refreshed(const ElementPtr& element, const Ptr& old, bool withHidden);

    quint64 stamp_ = 0;
    /// Everything in it has a stamp.
    bool steady_ = false;
    mutable bool described_ = false;
    mutable std::optional<QString> id_;
    mutable std::optional<QStringList> spellings_;
    mutable std::optional<std::optional<std::string>> peerLabel_;
};

/// An element's name, or its id where that lasts longer.
std::string peerLabelOf(const Element& element);

} // namespace reprise::probe
