#pragma once

#include "recorder/ui/durable.h"

#include <deque>
#include <map>
#include <unordered_map>

namespace reprise::probe {

/// The handles that snapshots give out. One is never given out twice.
class Refs {
public:
    explicit Refs(QString prefix) : prefix_(std::move(prefix)) {}

    void setPrefix(QString prefix) { prefix_ = std::move(prefix); }
    QString refFor(const ElementPtr& element);

    /// The target itself, or for a `ref` the durable target of its element. Refuses a stale `ref`.
    Target durable(const Target& target, Naming naming = Naming::ToCheck) const;

private:
    void tidy();

    QString prefix_;
    qint64 last_ = 0;
    struct Hash {
        std::size_t operator()(const Identity& identity) const {
            return qHash(qMakePair(identity.owner, identity.part));
        }
    };
    std::unordered_map<QString, ElementPtr> elements_;
    std::unordered_map<Identity, QString, Hash> refs_;
    std::deque<QString> rowRefs_;
    std::size_t tidyAt_ = 1024;
};

} // namespace reprise::probe
