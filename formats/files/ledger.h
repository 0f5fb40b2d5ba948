#pragma once

#include "formats/model/fields.h"

#include <map>

namespace reprise {

constexpr std::int64_t ledgerVersion = 1;

/// A lease, or a place in line for one. Times are milliseconds since 1970.
struct Claim {
    /// What its holder is known by: a token for the app's lease, and otherwise mostly the owner.
    std::string key;
    std::string owner;
    std::int64_t ttl = 0;
    /// It ends when all of these processes have. Empty ties it to none.
    std::vector<std::string> processes;
    /// While it waits, it leaves the line when this process ends.
    std::string waiter;
    std::int64_t since = 0;
    std::int64_t until = 0;
    std::int64_t lastSeen = 0;
    /// How many of its calls are running.
    int calls = 0;

    static void fields(auto& self, auto& field) {
        field("key", self.key);
        field("owner", self.owner);
        field("ttl", self.ttl);
        field("processes", self.processes);
        field("waiter", self.waiter);
        field("since", self.since);
        field("until", self.until);
    }
    bool operator==(const Claim&) const = default;
};

struct Resource {
    std::size_t capacity = 1;
    std::string about;
    /// "declared" or "app" for one that is listed even when free.
    std::string kind;
    /// An app is listed while this process runs.
    std::string process;
    std::vector<Claim> holders;
    std::vector<Claim> line;
    /// Nothing is granted for now.
    bool closed = false;

    static void fields(auto& self, auto& field) {
        field("capacity", self.capacity);
        field("about", self.about);
        field("kind", self.kind);
        field("process", self.process);
        field("holders", self.holders);
        field("line", self.line);
    }
    bool operator==(const Resource&) const = default;
};

/// Why a claim ended, kept until its owner has been told.
struct Loss {
    std::string resource;
    std::string key;
    std::string owner;
    std::string why;

    static void fields(auto& self, auto& field) {
        field("resource", self.resource);
        field("key", self.key);
        field("owner", self.owner);
        field("why", self.why);
    }
    bool operator==(const Loss&) const = default;
};

struct Ledger {
    std::map<std::string, Resource> resources;
    std::vector<Loss> losses;

    static void fields(auto& self, auto& field) {
        field("resources", self.resources);
        field("losses", self.losses);
    }
    bool operator==(const Ledger&) const = default;
};

std::string writeLedger(const Ledger& ledger);
/// Throws Refusal for a store that is damaged or too new.
Ledger readLedger(std::string_view bytes);

} // namespace reprise
