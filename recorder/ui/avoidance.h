#pragma once

#include "formats/model/result.h"
#include "recorder/ui/element.h"

#include <set>

namespace reprise::probe {

/// Tells what a project's `avoid` names in the app as it is now. In doubt it avoids more.
class Avoidance {
public:
    explicit Avoidance(const std::vector<Aim>& avoid);

    /// `menus` are the titles of the menus above an entry.
    bool names(const Element& element, const QStringList& menus = {});
    /// For an item of a combo, or a cell.
    bool namesText(const QString& text);
    /// The positions of the entries that have named something.
    std::vector<std::size_t> used() const { return {used_.begin(), used_.end()}; }
    /// Whether it has named anything but a menu entry with no shortcut.
    bool mayBeReachedByKeys() const { return mayBeReachedByKeys_; }

private:
    struct Rule {
        /// A name is a path of one. Each part is as `comparableName` gives it.
        QStringList path;
        std::optional<Target> target;
        /// What that target matches.
        Elements matches;

        bool names(const Element& element, const QStringList& ownNames, const QStringList& menus) const;
    };

    template <class Passes>
    bool anyRule(const Passes& passes);

    std::vector<Rule> rules_;
    std::set<std::size_t> used_;
    bool mayBeReachedByKeys_ = false;
};

} // namespace reprise::probe
