#include "cli/base/options.h"

#include "engine/mcp/client.h"
#include "formats/base/text.h"

// Its regular expressions would be compiled at every start of the program.
#define CXXOPTS_NO_REGEX
#include <cxxopts.hpp>

#include <boost/tokenizer.hpp>

#include <charconv>
#include <iostream>

namespace reprise {

Options::Options(const Words& arguments, const std::string& usage, const std::string& about,
                 const std::vector<Option>& known) {
    cxxopts::Options parser("reprise", about + "\n");
    parser.custom_help(usage).set_width(100).allow_unrecognised_options().add_options()("h,help",
                                                                                        "Show this help");
    Words names;
    for (const auto& option : known) {
        names.push_back("--" + option.name);
        if (option.value.empty())
            parser.add_options()(option.name, option.about);
        else
            parser.add_options()(option.name, option.about, cxxopts::value<std::string>(), option.value);
    }
    const auto split = std::ranges::find(arguments, "--");
    if (split != arguments.end())
        app.assign(split + 1, arguments.end());
    std::vector<const char*> argv{"reprise"};
    for (auto word = arguments.begin(); word != split; ++word)
        argv.push_back(word->c_str());
    try {
        const auto result = parser.parse(static_cast<int>(argv.size()), argv.data());
        for (const auto& given : result.arguments())
            values_[given.key()].push_back(given.value());
        words = result.unmatched();
    } catch (const cxxopts::exceptions::exception& error) {
        throw UsageError(std::string(error.what()) + ". Usage: reprise " + usage);
    }
    if (has("help")) {
        std::cout << parser.help();
        throw HelpShown();
    }
    for (const auto& word : words)
        if (word.size() > 1 && word.starts_with('-'))
            throw UsageError("unknown option " + inQuotes(word) + ". " + suggestion(word, names));
}

std::string Options::text(const std::string& name, const std::string& fallback) const {
    return has(name) ? values_.at(name).back() : fallback;
}

std::string Options::choice(const std::string& name, const Words& choices) const {
    std::string chosen = text(name, choices.front());
    if (std::ranges::find(choices, chosen) == choices.end())
        throw UsageError("--" + name + " takes " + joined(choices, " or ") + ", not " + inQuotes(chosen) +
                         ".");
    return chosen;
}

std::int64_t Options::number(const std::string& name, std::int64_t fallback, std::int64_t least,
                             std::int64_t most) const {
    return has(name) ? parseNumber(text(name), "--" + name, least, most) : fallback;
}

Words Options::command(const std::string& name, const std::string& what) const {
    const std::string given = text(name);
    Words parts;
    try {
        for (const auto& word :
             boost::tokenizer(given, boost::escaped_list_separator<char>("\\", " ", "\"'")))
            if (!word.empty())
                parts.push_back(word);
    } catch (const boost::escaped_list_error&) {
        parts.clear();
    }
    if (parts.empty())
        throw UsageError("--" + name + " takes the command of " + what + ", such as --" + name +
                         " 'old/app --demo'.");
    return parts;
}

int Options::port() const {
    return static_cast<int>(parseNumber(text("port", usualPort()), "the port", 0, 65535));
}

std::int64_t parseNumber(const std::string& text, const std::string& what, std::int64_t least,
                         std::int64_t most) {
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || value < least || value > most)
        throw UsageError(what + " must be a whole number from " + std::to_string(least) + " to " +
                         std::to_string(most) + ", not " + inQuotes(text) + ".");
    return value;
}

} // namespace reprise
