#include "formats/ledger.h"

#include "formats/refusal.h"

namespace reprise {
namespace {

json::array encode(const std::vector<Claim>& claims) {
    json::array list;
    for (const auto& claim : claims)
        list.push_back(json::object{{"key", claim.key},
                                    {"owner", claim.owner},
                                    {"ttl", claim.ttl},
                                    {"processes", toArray(claim.processes)},
                                    {"waiter", claim.waiter},
                                    {"since", claim.since},
                                    {"until", claim.until}});
    return list;
}

std::vector<Claim> decode(const json::array& list) {
    std::vector<Claim> claims;
    for (const auto& item : list) {
        const json::object& claim = item.as_object();
        claims.push_back({textAt(claim, "key"), textAt(claim, "owner"), numberAt(claim, "ttl"),
                          textsAt(claim, "processes"), textAt(claim, "waiter"), numberAt(claim, "since"),
                          numberAt(claim, "until")});
    }
    return claims;
}

Ledger decode(const json::object& store) {
    if (numberAt(store, "version") > ledgerVersion)
        throw storageError("it was written by a newer Reprise");
    if (numberAt(store, "version") < 1)
        throw storageError("it has no version");
    Ledger ledger;
    for (const auto& entry : objectAt(store, "resources")) {
        const json::object& resource = entry.value().as_object();
        ledger.resources[entry.key()] = {static_cast<std::size_t>(numberAt(resource, "capacity", 1)),
                                         textAt(resource, "about"),
                                         textAt(resource, "kind"),
                                         textAt(resource, "process"),
                                         decode(arrayAt(resource, "holders")),
                                         decode(arrayAt(resource, "line"))};
    }
    for (const auto& item : arrayAt(store, "losses")) {
        const json::object& loss = item.as_object();
        ledger.losses.push_back(
            {textAt(loss, "resource"), textAt(loss, "key"), textAt(loss, "owner"), textAt(loss, "why")});
    }
    return ledger;
}

} // namespace

std::string writeLedger(const Ledger& ledger) {
    json::object resources;
    for (const auto& [name, resource] : ledger.resources)
        resources[name] = json::object{{"capacity", resource.capacity},
                                       {"about", resource.about},
                                       {"kind", resource.kind},
                                       {"process", resource.process},
                                       {"holders", encode(resource.holders)},
                                       {"line", encode(resource.line)}};
    json::array losses;
    for (const auto& loss : ledger.losses)
        losses.push_back(json::object{
            {"resource", loss.resource}, {"key", loss.key}, {"owner", loss.owner}, {"why", loss.why}});
    return compactJson(json::object{{"version", ledgerVersion},
                                    {"resources", std::move(resources)},
                                    {"losses", std::move(losses)}}) +
           "\n";
}

Ledger readLedger(std::string_view bytes) {
    try {
        return decode(parseJson(bytes).as_object());
    } catch (const Refusal&) {
        throw;
    } catch (const std::exception&) {
        // What a value of the wrong kind throws depends on Boost's version.
        throw storageError("it is not a lease store");
    }
}

} // namespace reprise
