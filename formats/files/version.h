#pragma once

#include "formats/codec/codec.h"

namespace reprise {

/// A file's `version`, or 0. It is read before anything else, because a newer file may have unknown fields.
inline std::int64_t formatVersionOf(const json::value& file) {
    const json::value* version = file.is_object() ? file.get_object().if_contains("version") : nullptr;
    return version ? fromJson<std::int64_t>(*version) : 0;
}

} // namespace reprise
