#pragma once

#include "engine/os/environment.h"
#include "engine/os/linux/descriptor.h"

namespace reprise {

/// A child and all its descendants. A variable marks them, so that those which leave its process group can be
/// found.
class Family {
public:
    Family();

    void mark(Environment& environment) const;
    /// It allocates nothing.
    void killMembers() const;

private:
    std::string id_;
    /// The variable as it stands in /proc.
    std::string assignment_;
};

/// A process that kills a family and its process group if this process dies while the guard lives.
class FamilyGuard {
public:
    /// Throws std::system_error.
    FamilyGuard(const Family& family, int group);
    ~FamilyGuard();
    FamilyGuard(const FamilyGuard&) = delete;
    FamilyGuard& operator=(const FamilyGuard&) = delete;

private:
    /// The guard sleeps while this is open.
    Descriptor lifeline_;
    int pid_ = 0;
};

} // namespace reprise
