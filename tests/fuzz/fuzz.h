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

void mayRefuse(const auto& work) {
    try {
        work();
    } catch (const reprise::Refusal&) {
        // As it should for most.
    }
}

/// An exception ends the program.
void mustNotRefuse(const auto& work) noexcept {
    work();
}

// NOLINTNEXTLINE(misc-definitions-in-headers): each target is a program of its own.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    mayRefuse([&] { fuzz({reinterpret_cast<const char*>(data), size}); });
    return 0;
}
