#pragma once

#include <stdexcept>

namespace reprise {

namespace exit_code {
constexpr int fine = 0;
constexpr int refused = 1;
constexpr int badUsage = 2;
constexpr int unreachable = 3;
constexpr int failed = 4;
} // namespace exit_code

class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace reprise
