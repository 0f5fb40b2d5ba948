#include "engine/record/picked_offers.h"

#include "formats/base/pattern.h"
#include "formats/base/text.h"
#include "formats/steps/identifiers.h"
#include "formats/steps/step_texts.h"

namespace reprise {
namespace {

using wire::CheckOffer;
using wire::OfferGroup;

std::string withAnyNumbers(std::string_view text) {
    constexpr std::string_view digits = "0123456789";
    std::string pattern;
    while (true) {
        const std::size_t first = text.find_first_of(digits);
        pattern += Pattern::quote(text.substr(0, first));
        if (first == std::string_view::npos)
            return pattern;
        pattern += "\\d+";
        text.remove_prefix(std::min(text.find_first_not_of(digits, first), text.size()));
    }
}

/// Where a person starts from who wants to check a part of a text: its last line that says anything.
std::string lastLineOf(const std::string& text) {
    const std::size_t last = text.find_last_not_of(" \t\r\n");
    if (last == std::string::npos)
        return {};
    const std::size_t start = text.rfind('\n', last) + 1;
    return text.substr(start, last + 1 - start);
}

/// The newest first, relative to the folder.
std::vector<fs::path> filesWrittenSince(const fs::path& folder, fs::file_time_type since) {
    constexpr int mostLookedAt = 20'000;
    constexpr std::size_t most = 3;
    std::vector<std::pair<fs::file_time_type, fs::path>> written;
    std::error_code error;
    fs::recursive_directory_iterator each(folder, fs::directory_options::skip_permission_denied, error);
    for (int looked = 0; !error && each != fs::recursive_directory_iterator() && looked < mostLookedAt;
         ++looked, each.increment(error)) {
        const std::string name = each->path().filename().string();
        std::error_code gone;
        // Hidden files are an app's locks and caches, and the file of secrets.
        if (name.starts_with('.') || validUtf8(name) != name)
            each.disable_recursion_pending();
        else if (fs::is_regular_file(each->symlink_status(gone)) && each->last_write_time(gone) >= since)
            written.emplace_back(each->last_write_time(gone), each->path().lexically_relative(folder));
    }
    std::ranges::sort(written, std::greater());
    std::vector<fs::path> files;
    for (std::size_t index = 0; index < std::min(written.size(), most); ++index)
        files.push_back(written[index].second);
    return files;
}

/// Nothing for a file that is large, is no text, or cannot be read.
std::optional<std::string> textOfFile(const fs::path& file) {
    constexpr std::uintmax_t largest = 1 << 20;
    try {
        std::string content = fs::file_size(file) <= largest ? readFile(file) : std::string(1, '\0');
        if (content.find('\0') == std::string::npos && validUtf8(content) == content)
            return content;
    } catch (const std::exception&) {
        // That it exists can still be checked.
    }
    return std::nullopt;
}

void addOffersOfText(std::vector<CheckOffer>& offers, const Target& target, const std::string& text) {
    const std::string line = lastLineOf(text);
    offers.push_back({.check = {.target = target, .contains = line}, .group = OfferGroup::Contains});
    const std::string pattern = line == text ? "^" + patternLike(line) + "$" : patternLike(line);
    offers.push_back({.check = {.target = target, .matches = pattern}, .group = OfferGroup::Pattern});

    const std::string name = slug(target.columnName().value_or(target.nameOrId()), '_');
    CheckOffer remember{.check = {.target = target},
                        .group = OfferGroup::Remember,
                        .rememberAs = name.empty() || std::isdigit(name.front()) ? "value" : name};
    // A value that the app has made up is more likely meant than the words around it.
    const std::vector<Identifier> made =
        placeholdersIn(text).empty() ? identifiersIn(text) : std::vector<Identifier>();
    if (made.size() == 1 && made.front().value != text) {
        CheckOffer value = remember;
        value.check.matches = made.front().pattern;
        offers.push_back(std::move(value));
    }
    offers.push_back(std::move(remember));
}

bool showsSecret(const Check& check, const SecretMask& mask) {
    const auto isSecret = [&](const auto& property) { return mask.isShownIn(spelt(property.second)); };
    return std::ranges::any_of(check.properties.value_or(Parameters()), isSecret) ||
           mask.isShownIn(check.contains.value_or(""));
}

} // namespace

std::string patternLike(const std::string& text) {
    std::vector<Piece> pieces = piecesOf(text);
    for (Piece& piece : pieces)
        if (!piece.isName)
            piece.text = withAnyNumbers(piece.text);
    return textOf(pieces);
}

void PickedOffers::noteWorkingFolder(const fs::path& runDir) {
    const std::lock_guard lock(mutex_);
    if (std::exchange(runDir_, runDir) != runDir)
        since_ = fs::file_time_type::clock::now();
}

std::vector<CheckOffer> PickedOffers::offersOfFiles(const fs::path& runDir) const {
    constexpr std::size_t longestOffered = 2000;
    std::unique_lock lock(mutex_);
    const fs::file_time_type since = since_;
    lock.unlock();
    std::vector<CheckOffer> offers;
    for (const fs::path& file : filesWrittenSince(runDir, since)) {
        const std::string name = file.generic_string();
        const std::optional<std::string> text = textOfFile(runDir / file);
        if (text && text->size() <= longestOffered)
            offers.push_back({.check = {.file = name, .text = text}, .group = OfferGroup::File});
        if (const std::string line = lastLineOf(text.value_or(""));
            !line.empty() && line.size() <= longestOffered)
            offers.push_back({.check = {.file = name, .contains = line}, .group = OfferGroup::File});
        offers.push_back({.check = {.file = name}, .group = OfferGroup::File});
    }
    return offers;
}

wire::ElementPicked PickedOffers::completed(wire::ElementPicked picked, const fs::path& runDir) const {
    const SecretMask mask = secrets_.mask();
    const SecretNames names = secrets_.names();
    std::ranges::move(offersOfFiles(runDir), std::back_inserter(picked.checks));
    // A number, a pattern or an edited part would give away what a `${secret_…}` hides.
    const bool textIsSecret = picked.text && mask.isShownIn(picked.text->content);
    std::erase_if(picked.checks, [&](const CheckOffer& offer) {
        return showsSecret(offer.check, mask) || (textIsSecret && offer.group == OfferGroup::Number);
    });

    const std::string what = mask.text(picked.what);
    picked = names.named(generalised(std::move(picked), runDir.string()));
    picked.what = what;
    const std::optional<wire::PickedText> text = std::exchange(picked.text, std::nullopt);
    if (text && !textIsSecret && !lastLineOf(text->content).empty())
        addOffersOfText(picked.checks, text->target, text->content);
    std::erase_if(picked.checks,
                  [&](const CheckOffer& offer) { return names.isLeftIn(expectStep(offer.check)); });
    return picked;
}

} // namespace reprise
