#pragma once

#include "formats/model/resource_info.h"

#include <optional>

namespace reprise {

/// Where a claim on a shared resource stands, with what its owner must know about all its leases.
struct ClaimStatus {
    bool granted = false;
    std::string expiresAt;
    std::optional<std::int64_t> remainingMs;
    /// Its place in line, from 1. 0 if it is not waiting.
    std::size_t position = 0;
    /// Whom it waits for.
    std::optional<std::vector<ClaimInfo>> holders;
    std::string message;
    /// Which of the owner's leases end soon.
    std::string warning;
    /// What the owner has lost since its last call.
    std::string lost;
    bool released = false;
    bool left = false;

    static void fields(auto& self, auto& field) {
        field("granted", self.granted);
        field("expiresAt", self.expiresAt, unlessEmpty);
        field("remainingMs", self.remainingMs);
        field("position", self.position, unlessEmpty);
        field("holders", self.holders);
        field("message", self.message, unlessEmpty);
        field("warning", self.warning, unlessEmpty);
        field("lost", self.lost, unlessEmpty);
        field("released", self.released, unlessEmpty);
        field("left", self.left, unlessEmpty);
    }
};

struct ResourceStatus {
    ResourceInfo resource;
    /// Of the owner that was asked about, if any.
    std::optional<ClaimStatus> claim;

    static void fields(auto& self, auto& field) {
        field(flattened, self.resource);
        field(flattened, self.claim);
    }
};

/// The names of the resources that one owner has claims on.
struct OwnerClaims {
    Strings holds;
    Strings awaits;

    static void fields(auto& self, auto& field) {
        field("holds", self.holds);
        field("awaits", self.awaits);
    }
};

} // namespace reprise
