#pragma once

#include "tests/support/launched.h"

namespace reprise::testing {

/// A step that clicks a button, with these checks.
std::string clicking(const std::string& button, const std::string& checks = {});
/// A step of checks alone.
std::string checksOf(const std::string& checks);

/// An app, and the verdicts that `reprise test` gives tests of it.
class Trial : public Sandbox {
public:
    explicit Trial(Words app) : app_(std::move(app)) {}

    /// `header` is further members of the test file, each followed by a comma.
    Finished test(int version, const std::string& steps, const std::string& header = {}) const;

    /// With no warning, in both versions.
    void passes(const std::string& steps) const;
    /// In both versions, with these words.
    void fails(const std::string& steps, const std::string& words) const;
    /// Version 2 fails with these words. Version 1 passes with a warning.
    void failsInVersion2(const std::string& steps, const std::string& words) const;
    /// As live calls the steps pass with a warning, and their export passes as version 2. It gives that file.
    std::string exportThatPasses(const std::string& steps) const;

private:
    Words app_;
};

} // namespace reprise::testing
