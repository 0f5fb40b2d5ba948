#pragma once

#include "engine/base/limits.h"
#include "engine/tools/strict_arguments.h"
#include "formats/base/enum_names.h"
#include "formats/model/fields.h"

#include <optional>

namespace reprise {

/// The arguments of the `session` tool.
struct SessionArguments {
    enum class Op { Info, Reset, Lease, Renew, Release, Login, Verify };
    BOOST_DESCRIBE_NESTED_ENUM(Op, Info, Reset, Lease, Renew, Release, Login, Verify)

    static constexpr std::int64_t usualTtlMs = 120'000;

    Op op = Op::Info;
    std::optional<std::string> alias;
    std::optional<std::string> owner;
    std::optional<std::int64_t> ttlMs;
    std::int64_t waitMs = 0;
    std::optional<std::string> token;
    /// For a program that goes on with the remembered values.
    bool exactValues = false;
    /// For `verify`.
    StrictArguments strictness;

    static void fields(auto& self, auto& field) {
        field("op", self.op, unlessEmpty);
        field("alias", self.alias);
        field("owner", self.owner);
        static_assert(usualTtlMs == 120'000 && longestWaitMs == 45'000, "The help below names them.");
        field("ttlMs", self.ttlMs, {.about = "With no call; default 120000", .least = 1});
        field("waitMs", self.waitMs, {.about = "Wait in line, up to 45 s", .optional = true});
        field("token", self.token);
        field("exactValues", self.exactValues, unlessEmpty);
        field(flattened, self.strictness);
    }
};

} // namespace reprise
