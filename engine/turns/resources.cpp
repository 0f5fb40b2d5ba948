#include "engine/turns/resources.h"

#include "engine/system/process_id.h"
#include "engine/turns/known_resources.h"
#include "formats/refusal.h"
#include "formats/text.h"

namespace reprise {
namespace {

constexpr std::int64_t warningMs = std::int64_t{5} * 60'000;

json::array shown(const std::vector<Claim>& claims) {
    json::array list;
    for (const auto& claim : claims) {
        json::object entry{{"owner", claim.owner}, {"since", isoTime(claim.since)}};
        if (claim.until > 0)
            entry["expiresAt"] = isoTime(claim.until);
        list.push_back(std::move(entry));
    }
    return list;
}

json::object shown(const std::string& name, const Resource& resource) {
    return {{"name", name},
            {"kind", resource.kind.empty() ? "other" : resource.kind},
            {"about", resource.about},
            {"capacity", resource.capacity},
            {"holders", shown(resource.holders)},
            {"line", shown(resource.line)}};
}

std::map<std::string, Resource> everything(const Ledger& ledger) {
    std::map<std::string, Resource> all = ledger.resources;
    for (const auto& known : knownResources()) {
        Resource& resource = all[known.name];
        if (resource.kind.empty()) {
            resource.kind = known.kind;
            resource.about = known.about;
        }
    }
    return all;
}

json::array listed(const Ledger& ledger) {
    json::array list;
    for (const auto& [name, resource] : everything(ledger))
        list.push_back(shown(name, resource));
    return list;
}

/// What this owner has lost since its last call. It is told once.
std::vector<std::string> takeLosses(Coordinator& now, const std::string& owner) {
    std::vector<std::string> told;
    std::erase_if(now.ledger().losses, [&](const Loss& loss) {
        if (loss.owner == owner)
            told.push_back("You lost your claim on " + inQuotes(loss.resource) + ": " + loss.why + ".");
        return loss.owner == owner;
    });
    return told;
}

/// Where the claim stands, with what its owner must know about all its leases.
json::object standing(Coordinator& now, const std::string& name, const Claim& claim) {
    const Claim* held = now.holding(name, claim.key);
    json::object result{{"granted", held != nullptr}};
    if (held) {
        result["expiresAt"] = isoTime(held->until);
        result["remainingMs"] = held->until - now.now();
    } else if (const std::size_t position = now.position(name, claim.key); position > 0) {
        result["position"] = position;
        result["holders"] = shown(now.ledger().resources[name].holders);
        result["message"] = "You are still in line, and keep your place. Acquire again, or run `reprise "
                            "lease wait`; `leave` gives it up.";
    }
    std::vector<std::string> warnings;
    for (const auto& [other, resource] : now.ledger().resources)
        for (const auto& holder : resource.holders)
            if (holder.owner == claim.owner && holder.until - now.now() <= warningMs)
                warnings.push_back("Your lease on " + inQuotes(other) + " ends at " +
                                   localTime(holder.until, "%T") + ". Extend or release it.");
    if (!warnings.empty())
        result["warning"] = joined(warnings, " ");
    if (const auto lost = takeLosses(now, claim.owner); !lost.empty())
        result["lost"] = joined(lost, " ");
    return result;
}

Refusal notYours(Coordinator& now, const Claim& claim, const std::string& what) {
    const auto lost = takeLosses(now, claim.owner);
    return conflict(claim.owner + " " + what + ". " +
                    (lost.empty() ? "See `list_resources`." : joined(lost, " ")));
}

} // namespace

void requireName(const std::string& name, const std::string& what) {
    const auto isControl = [](unsigned char byte) { return byte < ' ' || byte == 0x7F; };
    if (name.find_first_not_of(' ') == std::string::npos || name.size() > 200 ||
        std::ranges::any_of(name, isControl) || validUtf8(name) != name)
        throw badInput(what + " is needed, as one line of text of at most 200 bytes.");
}

Resources::Resources(const fs::path& stateFolder, EventLog& log, EventLog::Clock clock)
    : store_(stateFolder / "leases", log, std::move(clock)) {}

Resources::Resources(EventLog& log) : Resources(stateFolder(), log, wallClock) {}

json::object Resources::acquire(const std::string& name, Claim claim, std::chrono::milliseconds wait,
                                const Cancelled& cancelled) {
    requireName(name, "the resource's 'name'");
    requireName(claim.owner, "an 'owner'");
    claim.ttl = std::min(claim.ttl, longestLeaseMs);
    store_.transact("agent", [&](Coordinator& now) { now.acquire(name, claim, true); });
    return await(name, claim, wait, cancelled);
}

json::object Resources::await(const std::string& name, const Claim& claim, std::chrono::milliseconds wait,
                              const Cancelled& cancelled) {
    json::object result;
    const auto isSettled = [&](Coordinator& now) {
        if (now.position(name, claim.key) > 0)
            return false;
        result = standing(now, name, claim);
        return true;
    };
    if (!store_.waitUntil("agent", wait, cancelled, isSettled))
        store_.transact("agent", [&](Coordinator& now) { result = standing(now, name, claim); });
    return result;
}

json::object Resources::extend(const std::string& name, const Claim& claim) {
    json::object result;
    store_.transact("agent", [&](Coordinator& now) {
        if (!now.extend(name, claim.key, std::min(claim.ttl, longestLeaseMs)))
            throw notYours(now, claim, "does not hold " + inQuotes(name));
        result = standing(now, name, claim);
    });
    return result;
}

json::object Resources::release(const std::string& name, const Claim& claim) {
    json::object result;
    store_.transact("agent", [&](Coordinator& now) {
        if (!now.release(name, claim.key))
            throw notYours(now, claim, "does not hold " + inQuotes(name));
        result = standing(now, name, claim);
    });
    result["released"] = true;
    return result;
}

json::object Resources::leave(const std::string& name, const Claim& claim) {
    json::object result;
    store_.transact("agent", [&](Coordinator& now) {
        if (now.holding(name, claim.key))
            throw conflict(claim.owner + " has been granted " + inQuotes(name) +
                           " meanwhile. Release it instead.");
        if (!now.leave(name, claim.key))
            throw notYours(now, claim, "is not in line for " + inQuotes(name));
        result = standing(now, name, claim);
    });
    result["left"] = true;
    return result;
}

json::object Resources::status(const std::string& name, const std::string& owner) {
    json::object result;
    store_.transact("agent", [&](Coordinator& now) {
        result = shown(name, everything(now.ledger())[name]);
        if (!owner.empty())
            mergeInto(result, standing(now, name, {owner, owner}));
    });
    return result;
}

json::array Resources::list() {
    json::array list;
    store_.transact("host", [&](Coordinator& now) { list = listed(now.ledger()); });
    return list;
}

json::object Resources::owners() {
    json::object owners;
    for (const auto& item : list()) {
        const json::object& resource = item.as_object();
        for (const auto& [claims, verb] : {std::pair("holders", "holds"), {"line", "awaits"}}) {
            for (const auto& claim : arrayAt(resource, claims)) {
                json::value& owner = owners[textAt(claim.as_object(), "owner")];
                if (owner.is_null())
                    owner = json::object{{"holds", json::array()}, {"awaits", json::array()}};
                owner.as_object()[verb].as_array().push_back(resource.at("name"));
            }
        }
    }
    return owners;
}

void Resources::watch(const std::function<void(const json::array&)>& show, const Cancelled& cancelled) {
    // Shown outside the transaction: a reader that stalls must not hold up everyone's leases.
    for (json::array last; !cancelled();)
        if (store_.waitUntil("host", std::chrono::hours(1), cancelled, [&](Coordinator& now) {
                return std::exchange(last, listed(now.ledger())) != last;
            }))
            show(last);
}

void Resources::declare(const std::string& name, std::size_t holders, const std::string& about) {
    requireName(name, "the resource's name");
    if (holders < 1 || holders > 1000 || about.size() > 1000 || validUtf8(about) != about)
        throw badInput("a resource has from 1 to 1000 holders, and a description of at most 1000 bytes.");
    store_.transact("person", [&](Coordinator& now) {
        now.change(name, [&](Resource& resource) {
            resource = {holders, about, "declared", {}, resource.holders, resource.line};
        });
    });
}

void Resources::undeclare(const std::string& name) {
    store_.transact("person", [&](Coordinator& now) {
        if (everything(now.ledger())[name].kind != "declared")
            throw badInput(inQuotes(name) + " is not declared. See `reprise resources`.");
        now.change(name, [](Resource& resource) {
            resource = {.holders = resource.holders, .line = resource.line};
        });
    });
}

void Resources::end(const std::string& name, const std::string& owner) {
    store_.transact("person", [&](Coordinator& now) {
        if (now.end(name, owner) == 0)
            throw badInput((owner.empty() ? "nobody holds " : owner + " does not hold ") + inQuotes(name) +
                           ".");
    });
}

void Resources::drop(const std::string& name, const std::string& owner) {
    store_.transact("person", [&](Coordinator& now) {
        if (now.drop(name, owner) == 0)
            throw badInput((owner.empty() ? "nobody is" : owner + " is not") + " in line for " +
                           inQuotes(name) + ".");
    });
}

void Resources::announceApp(const std::string& name, const std::string& about) {
    store_.transact("host", [&](Coordinator& now) {
        now.change(name, [&](Resource& resource) {
            if (resource.kind != "declared")
                resource = {1, validUtf8(about), "app", ownProcessId(), resource.holders, resource.line};
        });
    });
}

std::string declaredResourcesNote() {
    std::vector<std::string> declared;
    try {
        EventLog log;
        for (const auto& item : Resources(log).list())
            if (textAt(item.as_object(), "kind") == "declared")
                declared.push_back(inQuotes(textAt(item.as_object(), "name")) + " (" +
                                   textAt(item.as_object(), "about") + ")");
    } catch (const std::exception&) {
        // The tools say what is wrong with the store; a client must still be able to connect.
    }
    return declared.empty() ? ""
                            : " The person has declared these resources: " + joined(declared, ", ") + ".";
}

} // namespace reprise
