#include "cli/setup/ignore_rules.h"

#include "formats/base/text.h"

#include <boost/algorithm/string/trim.hpp>

namespace reprise {
namespace {

/// Nothing for a path that a rule in this folder cannot name.
std::optional<std::string> ruleFor(const fs::path& path, const std::string& ending) {
    const fs::path relative = fs::absolute(path).lexically_normal().lexically_relative(fs::current_path());
    const std::string name = boost::trim_right_copy_if(relative.string(), boost::is_any_of("/"));
    if (name.empty() || name == "." || *relative.begin() == ".." || name.find('\n') != std::string::npos)
        return std::nullopt;
    std::string rule = "/";
    for (const char letter : name)
        rule += std::string(std::string_view("\\*?[ ").find(letter) == std::string_view::npos ? "" : "\\") +
                letter;
    return rule + ending;
}

/// A line that takes a path out of the rules is the user's choice too.
std::string pathNamedBy(const std::string& rule) {
    return boost::trim_copy_if(rule, boost::is_any_of("!/*"));
}

Amendment amendIgnoreRules(const std::string& bytes, const Strings& rules) {
    const Strings lines = trimmedLinesOf(bytes);
    std::string missing;
    for (const std::string& rule : rules)
        if (std::ranges::count(lines, pathNamedBy(rule), pathNamedBy) == 0)
            missing += rule + "\n";
    if (isUtf16(bytes))
        return {Amendment::Kind::LeaveToUser,
                "Git cannot read UTF-16. Save it as UTF-8, with these lines:\n" + joined(rules, "\n")};
    return missing.empty() ? Amendment()
                           : Amendment{Amendment::Kind::Extend, withLinesAppended(bytes, missing)};
}

} // namespace

SetupFile ignoreRulesFor(const ProjectConfig& project) {
    Strings rules;
    for (const auto& rule : {ruleFor(project.outDir.value_or(defaultOutFolder), "/"),
                             ruleFor(".reprise", "/"), ruleFor(project.junit.value_or("."), "")})
        if (rule)
            rules.push_back(*rule);
    return {".gitignore", joined(rules, "\n") + "\n",
            [rules](const std::string& bytes) { return amendIgnoreRules(bytes, rules); }};
}

} // namespace reprise
