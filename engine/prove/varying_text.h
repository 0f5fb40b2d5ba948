#pragma once

#include "formats/model/fields.h"

#include <optional>

/// The parts of a text that are others in each run.
namespace reprise {

/// With a mark in place of each time of day.
std::string withoutTimes(const std::string& text);
/// With that mark in place of each date too, and of each year and English name of a day or a month.
std::string withoutTimesAndDates(const std::string& text);
bool hasTimeOrDate(const std::string& text);

/// Whether `text` could be one more of `seen`, which are readings of a text that varies. Where two of them
/// differ only in words with digits, it must have the words that they share.
bool mayBeVariantOf(const std::string& text, const Strings& seen);

/// A regular expression for all that two readings of one text share, without times and dates. Nothing if that
/// is too little to be worth a check.
std::optional<std::string> patternOfBoth(const std::string& first, const std::string& second);

} // namespace reprise
