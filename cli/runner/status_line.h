#pragma once

#include <cstdio>
#include <string>

namespace reprise {

/// Prints lines, and on a terminal keeps one more under them that tells what goes on now.
class StatusLine {
public:
    /// With `aside` it prints to standard error.
    explicit StatusLine(bool aside);

    bool isLive() const { return isLive_; }
    /// An empty status leaves no live line.
    void print(const std::string& lines, const std::string& status = {}) const;

private:
    std::FILE* file_;
    bool isLive_;
};

/// What an app has written must not steer the terminal.
std::string withoutControlCharacters(std::string text);

} // namespace reprise
