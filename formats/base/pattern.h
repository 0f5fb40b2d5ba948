#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace reprise {

/// A Perl-style regular expression, in which `\w`, `\d`, `\b` and `(?i)` know all of Unicode.
/// Threads may share one.
class Pattern {
public:
    /// Throws Refusal unless `source` is a regular expression.
    explicit Pattern(std::string_view source);

    /// A pattern's source that matches `text` literally.
    static std::string quote(std::string_view text);

    /// What the first group matches, or the whole match if there is no group.
    /// Throws Refusal if the search reaches the match limit, because the answer is then unknown.
    std::optional<std::string> find(std::string_view text) const;
    /// With `replacement`, which is plain text, in place of every match. It is for Reprise's own patterns,
    /// and has no limit of time.
    std::string replaceAll(std::string_view text, std::string_view replacement) const;

private:
    struct Compiled;
    std::shared_ptr<const Compiled> compiled_;
};

} // namespace reprise
