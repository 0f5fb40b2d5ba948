#pragma once

#include "formats/base/enum_names.h"
#include "formats/base/refusal.h"
#include "formats/model/fields.h"

#include <optional>

namespace reprise {

BOOST_DEFINE_ENUM_CLASS(WorldScreen, Offscreen, X11)
constexpr EnumSpelling enumSpelling(WorldScreen /*value*/) {
    return {.separator = ""};
}

BOOST_DEFINE_ENUM_CLASS(WorldSession, Private, Desktop)

/// Throws Refusal unless the text is a date, with or without a time, such as "2026-03-14T09:00:00".
void requireClockMoment(const std::string& moment);

/// What the machine was like when a test was recorded, and so is like in its replay.
struct World {
    std::optional<WorldScreen> screen;
    /// Width and height, as the app measures them. Empty if they do not matter.
    std::vector<int> size;
    std::optional<double> scale;
    /// Such as "de_DE".
    std::optional<std::string> locale;
    /// The language of the app's texts, where that is not the locale's.
    std::optional<std::string> language;
    std::optional<std::string> timezone;
    std::optional<WorldSession> session;
    /// Where the app's wall clock starts, in its own time zone.
    std::optional<std::string> clock;
    /// What the app is told when it asks for a system tray.
    std::optional<bool> tray;

    static void fields(auto& self, auto& field) {
        field("screen", self.screen, {.about = "x11 is an X server of the app's own, with software OpenGL"});
        field("size", self.size,
              {.about = "[width, height] of the screen", .optional = true, .least = 100, .most = 16'000});
        field("scale", self.scale, {.about = "Pixels of the screen for each of the app's"});
        field("locale", self.locale, {.about = "Such as de_DE"});
        field("language", self.language, {.about = "Of the app's texts, if it is not the locale's"});
        field("timezone", self.timezone, {.about = "Such as Europe/Berlin"});
        field("clock", self.clock,
              {.about = "When the app starts, such as 2026-03-14T09:00:00", .check = requireClockMoment});
        field("session", self.session,
              {.about = "desktop lets the app use the desktop's D-Bus session, theme and browser"});
        field("tray", self.tray, {.about = "Whether the app is told that there is a system tray"});
    }

    void validate() const {
        if (!size.empty() && size.size() != 2)
            throw badInput("'size' is [width, height], as in [1600, 1000].");
        if (scale && (*scale < 0.5 || *scale > 8))
            throw badInput("'scale' is a number from 0.5 to 8.");
    }

    bool empty() const { return *this == World(); }
    bool operator==(const World&) const = default;
};

} // namespace reprise
