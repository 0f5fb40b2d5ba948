#pragma once

#include "formats/base/enum_names.h"

namespace reprise {

/// Why a step or a test failed, or why a call was refused. Replies spell these as "NOT_FOUND".
BOOST_DEFINE_ENUM_CLASS(Reason,
                        // A step failed.
                        NotFound, Ambiguous, NotActionable, Expectation, AppCrashed, AppUnresponsive,
                        AppError, Cancelled,
                        // A whole test failed.
                        Timeout, Unproved, NoApp, NoHost, Missing, Failed, Internal,
                        // A call was refused.
                        Busy, BadInput, Conflict, Unsupported, Storage)

constexpr EnumSpelling enumSpelling(Reason /*value*/) {
    return {.separator = "_", .upperCase = true};
}

} // namespace reprise
