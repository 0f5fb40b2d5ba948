#include "engine/tools/resource_tools.h"

#include "formats/codec/codec.h"

namespace reprise {
namespace {

struct ResourceArguments {
    enum class Op { Acquire, Extend, Release, Leave, Status };
    BOOST_DESCRIBE_NESTED_ENUM(Op, Acquire, Extend, Release, Leave, Status)

    Op op = Op::Status;
    std::string name;
    std::string owner;
    std::optional<std::int64_t> ttlMs;
    std::optional<std::chrono::milliseconds> wait;

    static void fields(auto& self, auto& field) {
        field("op", self.op);
        field("name", self.name);
        field("owner", self.owner, {.about = "The same in every call", .optional = true});
        static_assert(usualLeaseMs == std::int64_t{30} * 60'000 &&
                          longestLeaseMs == std::int64_t{4} * 3'600'000,
                      "The help below names them.");
        field("ttlMs", self.ttlMs, {.about = "Default 30 minutes", .least = 1, .most = INT64_MAX});
        field("waitMs", self.wait);
    }

    Claim claim() const {
        requireName(owner, "an 'owner'");
        return {owner, owner, ttlMs.value_or(usualLeaseMs)};
    }
};

ResourceList listResources(const ResourceTools& tools, const Caller& /*caller*/,
                           const NoArguments& /*arguments*/) {
    return {tools.resources.list()};
}

Reply useResource(const ResourceTools& tools, const Caller& caller, const ResourceArguments& arguments) {
    Resources& resources = tools.resources;
    switch (arguments.op) {
    case ResourceArguments::Op::Acquire:
        return replyOf(resources.acquire(arguments.name, arguments.claim(),
                                         std::min(arguments.wait.value_or(longestWait), longestWait),
                                         caller.cancelled));
    case ResourceArguments::Op::Extend:
        return replyOf(resources.extend(arguments.name, arguments.claim()));
    case ResourceArguments::Op::Release:
        return replyOf(resources.release(arguments.name, arguments.claim()));
    case ResourceArguments::Op::Leave:
        return replyOf(resources.leave(arguments.name, arguments.claim()));
    case ResourceArguments::Op::Status:
        break;
    }
    return replyOf(resources.status(arguments.name, arguments.owner));
}

} // namespace

const ToolDefinitions<ResourceTools>& ResourceTools::definitions() {
    static_assert(longestWaitMs == 45'000, "The help below names it.");
    static const ToolDefinitions<ResourceTools> all{
        defineTool({.name = "list_resources",
                    .about = "What this machine's agents share, with holders and lines.",
                    .readOnly = true,
                    .needsHost = false},
                   listResources),
        defineTool(
            {.name = "resource",
             .about =
                 "Take turns on a resource of any name. acquire waits in line up to 45 s, and keeps your "
                 "place if not granted. leave gives that up.",
             .needsHost = false},
            useResource)};
    return all;
}

} // namespace reprise
