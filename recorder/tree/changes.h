#pragma once

#include "recorder/tree/refs.h"

namespace reprise::probe {

/// What was on screen at one moment, to tell later what a step changed.
class Scene {
public:
    struct Change {
        /// '+', '-' or '~'.
        char kind;
        ElementPtr element;
        QString line;
    };

    /// Looks at the screen now.
    Scene();

    void each(const std::function<void(const ElementPtr&, const QString& line)>& visit) const {
        for (const auto& seen : seen_)
            visit(seen.element, seen.line);
    }

    bool has(const Element& element) const { return index_.contains(element.identity()); }
    /// What appeared inside something new, or went with its container, is left out.
    std::vector<Change> changesSince(const Scene& before) const;

private:
    struct Seen {
        ElementPtr element;
        Identity identity;
        QString line;
        int depth = 0;
    };

    void add(const ElementPtr& element, int depth);
    const Seen* find(const Seen& other) const;

    std::vector<Seen> seen_;
    std::map<Identity, std::size_t> index_;
};

/// A few lines for a step's result.
QStringList summarise(const std::vector<Scene::Change>& changes, Refs& refs);

} // namespace reprise::probe
