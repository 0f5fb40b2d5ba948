#include "engine/base/errors.h"
#include "engine/os/desktop.h"
#include "formats/base/text.h"

#include <clocale>

namespace reprise {
namespace {

/// The value of the first of these variables that is set and not empty.
std::string firstSetIn(const Environment& environment, std::initializer_list<const char*> names) {
    for (const char* name : names)
        if (const auto found = environment.find(name); found != environment.end() && !found->second.empty())
            return found->second;
    return {};
}

/// "sr_RS.UTF-8@latin" is "sr_RS@latin".
std::string withoutCodeset(std::string locale) {
    if (const std::size_t dot = locale.find('.'); dot != std::string::npos)
        locale.erase(dot, locale.find('@') - dot);
    return locale.empty() || locale == "POSIX" ? "C" : locale;
}

std::string withUtf8(std::string locale) {
    locale = withoutCodeset(std::move(locale));
    return locale.insert(std::min(locale.find('@'), locale.size()), ".UTF-8");
}

bool isInstalledLocale(const std::string& name) {
    const locale_t locale = newlocale(LC_ALL_MASK, name.c_str(), nullptr);
    if (locale)
        freelocale(locale);
    return locale != nullptr;
}

std::string timezoneIn(const Environment& environment) {
    constexpr std::string_view folder = "zoneinfo/";
    std::string zone = firstSetIn(environment, {"TZ"});
    if (zone.starts_with(':'))
        zone.erase(0, 1);
    if (!zone.empty() && !zone.starts_with('/'))
        return zone;
    std::error_code error;
    const fs::path file = zone.empty() ? "/etc/localtime" : zone;
    const std::string path = fs::is_symlink(file, error) ? fs::read_symlink(file, error) : file;
    const std::size_t at = path.rfind(folder);
    return at == std::string::npos ? "" : path.substr(at + folder.size());
}

void applyLocale(Environment& environment, const std::string& locale) {
    std::erase_if(environment, [](const auto& variable) {
        return variable.first.starts_with("LC_") || variable.first == "LANGUAGE";
    });
    environment["LANG"] = withUtf8(locale);
    // Qt has every locale built in. Where the C library lacks this one, text must still be UTF-8.
    if (!isInstalledLocale(environment["LANG"]))
        environment["LC_CTYPE"] = "C.UTF-8";
}

void applyTimezone(Environment& environment, const std::string& zone) {
    // The C library takes a zone that it does not know for UTC. A rule such as "CET-1" needs no file.
    const std::string folder = firstSetIn(environment, {"TZDIR"});
    const bool needsFile =
        zone != "UTC" && zone != "Etc/UTC" && zone.find_first_of("0123456789") == std::string::npos;
    if (std::error_code error;
        needsFile &&
        !fs::is_regular_file(fs::path(folder.empty() ? "/usr/share/zoneinfo" : folder) / zone, error))
        throw Unreachable("this machine does not know the test's time zone " + inQuotes(zone) +
                          ". Check its spelling, or install the package tzdata.");
    environment["TZ"] = zone;
}

} // namespace

World regionOf(const Environment& environment) {
    World world{.locale = withoutCodeset(firstSetIn(environment, {"LC_ALL", "LC_NUMERIC", "LANG"}))};
    if (std::string language =
            withoutCodeset(firstSetIn(environment, {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"}));
        language != world.locale)
        world.language = std::move(language);
    if (std::string zone = timezoneIn(environment); !zone.empty())
        world.timezone = std::move(zone);
    return world;
}

void applyWorld(Environment& environment, const World& world) {
    if (world.locale)
        applyLocale(environment, *world.locale);
    if (world.language) {
        environment["LANGUAGE"] = *world.language;
        environment["LC_MESSAGES"] = withUtf8(world.language->substr(0, world.language->find(':')));
    }
    if (world.timezone)
        applyTimezone(environment, *world.timezone);
    if (!world.scale)
        return;
    for (const char* name : {"QT_SCALE_FACTOR", "QT_SCREEN_SCALE_FACTORS", "QT_FONT_DPI"})
        environment.erase(name);
    if (world.scale != 1)
        environment["QT_SCALE_FACTOR"] = shortestDigits(*world.scale);
}

} // namespace reprise
