#pragma once

#include "cli/base/exit_code.h"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace reprise {

using Words = std::vector<std::string>;

struct Option {
    std::string name;
    /// What its value is called. Empty for a flag.
    std::string value;
    std::string about;
};

/// Thrown once --help has been printed.
struct HelpShown {};

/// A command's arguments. Every fault is a UsageError.
class Options {
public:
    Options(const Words& arguments, const std::string& usage, const std::string& about,
            const std::vector<Option>& known);

    bool has(const std::string& name) const { return values_.contains(name); }
    std::string text(const std::string& name, const std::string& fallback = {}) const;
    Words all(const std::string& name) const { return has(name) ? values_.at(name) : Words(); }
    /// The first choice is the default.
    std::string choice(const std::string& name, const Words& choices) const;
    std::int64_t number(const std::string& name, std::int64_t fallback, std::int64_t least,
                        std::int64_t most) const;
    /// The words of a command that is given as one text. Quotes and backslashes keep spaces in a word, and no
    /// shell is run. An error calls it the command of `what`.
    Words command(const std::string& name, const std::string& what) const;
    void setDefault(const std::string& name, const std::string& value) {
        values_.emplace(name, Words{value});
    }
    /// --port, or else the usual port.
    int port() const;

    /// What is not an option, and what follows `--`.
    Words words;
    Words app;

private:
    std::map<std::string, Words> values_;
};

std::int64_t parseNumber(const std::string& text, const std::string& what, std::int64_t least,
                         std::int64_t most);

} // namespace reprise
