#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <system_error>
#include <utility>

namespace reprise {

/// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    ~Descriptor() { reset(); }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    int get() const { return number_; }
    int release() { return std::exchange(number_, -1); }
    void reset(int number = -1) {
        if (number_ >= 0)
            close(number_);
        number_ = number;
    }

private:
    int number_;
};

struct Pipe {
    /// Throws std::system_error.
    Pipe() {
        std::array<int, 2> ends{};
        if (pipe2(ends.data(), O_CLOEXEC) != 0)
            throw std::system_error(errno, std::generic_category());
        readEnd.reset(ends[0]);
        writeEnd.reset(ends[1]);
    }

    Descriptor readEnd;
    Descriptor writeEnd;
};

inline void closeFilesBetween(int first, int last) {
    // Kernels before 5.9 lack close_range.
    if (first <= last && close_range(first, last, 0) != 0)
        for (int file = first; file <= std::min(last, 4095); ++file)
            close(file);
}

/// For a fork that runs no new program. It allocates nothing.
template <std::size_t Count>
void closeFilesExcept(std::array<int, Count> kept) {
    std::ranges::sort(kept);
    int first = 0;
    for (const int file : kept) {
        closeFilesBetween(first, file - 1);
        first = file + 1;
    }
    closeFilesBetween(first, INT32_MAX);
}

} // namespace reprise
