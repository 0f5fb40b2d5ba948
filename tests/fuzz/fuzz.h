#pragma once

#include "formats/base/refusal.h"

#include <cstdint>
#include <cstdlib>
#include <string_view>

/// A target is `void fuzz(std::string_view)`. It may refuse its input, and nothing else may go wrong.
void fuzz(std::string_view input);

inline void require(bool holds) {
    if (!holds)
        std::abort();
}

// NOLINTNEXTLINE(misc-definitions-in-headers): each target is a program of its own.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        fuzz({reinterpret_cast<const char*>(data), size});
    } catch (const reprise::Refusal&) {
        // As it should for most.
    }
    return 0;
}
