#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <array>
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

} // namespace reprise
